"""The name under which `Job.work` stores each job's function."""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import import_string

# A stored name never changes once it is released, so a function that moves is listed here with its present path.
_PATHS = {
    "vtt.imports.work.look": "vtt.imports.work.preview_upload",
    "vtt.imports.work.send_out": "vtt.imports.work.export_archive",
    "vtt.imports.work.store": "vtt.imports.work.import_upload",
    "vtt.trials.work.play": "vtt.simulations.work.simulate",
}
_NAMES = {path: name for name, path in _PATHS.items()}


def stored_name(function: Callable[..., object]) -> str:
    path = f"{function.__module__}.{function.__name__}"
    return _NAMES.get(path, path)


def function_named(name: str) -> Any:
    return import_string(_PATHS.get(name, name))
