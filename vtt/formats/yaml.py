"""YAML as plain data, within stated limits. `name` is only for messages."""

import warnings
from typing import Any

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent, ScalarEvent

from combat.scenarios.errors import BadInput
from vtt.formats.decoding import json_of, too_deep
from vtt.formats.limits import MAX_DEPTH, MAX_YAML_BYTES, MB


def yaml_of(text: str, name: str) -> Any:
    """What the same document would be in JSON. A tag that names a program's own type is refused."""
    text = text.rstrip("\x1a\x00")
    try:
        with warnings.catch_warnings(action="ignore"):
            _check_growth(text, name)
            return json_of(msgspec.json.encode(_loader().load(text)).decode(), name)
    except YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or error
        place = f"{name}, line {mark.line + 1}" if mark else name
        raise BadInput(f"{place}: this is not valid YAML: {str(cause).splitlines()[0][:200]}.") from None
    except RecursionError:
        raise too_deep(name) from None
    # The library lets these out for such things as an impossible date, or a list as a key.
    except (ValueError, TypeError, LookupError, AssertionError, OverflowError) as error:
        raise BadInput(f"{name}: this YAML holds a value that cannot be read: {str(error)[:200]}.") from None


def _loader() -> YAML:
    return YAML(typ="safe", pure=True)


def _check_growth(text: str, name: str) -> None:
    """Measure the document with its aliases written out, before anything is built."""
    size, sizes = 0, dict[str | None, int]()
    opened: list[tuple[str | None, int]] = []
    for event in _loader().parse(text):
        if isinstance(event, CollectionStartEvent):
            sizes.pop(event.anchor, None)
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        elif isinstance(event, ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value)
            size += sizes[event.anchor]
        elif isinstance(event, AliasEvent):
            if event.anchor not in sizes:
                line = event.start_mark.line + 1
                raise BadInput(f"{name}, line {line}: an alias must come after the whole of what it names.")
            size += sizes[event.anchor]
        if len(opened) > MAX_DEPTH:
            raise too_deep(name)
        if size > MAX_YAML_BYTES:
            raise BadInput(
                f"{name}: with its aliases written out, YAML may be at most {MAX_YAML_BYTES // MB} MB."
            )
