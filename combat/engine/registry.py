"""Finding the installed games."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset

_GROUP = "hexfront.rulesets"


def installed() -> dict[str, Ruleset[Any]]:
    return {name: ruleset_named(name) for name in _names()}


@cache
def ruleset_named(name: str) -> Ruleset[Any]:
    if name not in _names():
        raise Refusal("no_ruleset", f'There is no game called "{name}". Choose from: {", ".join(_names())}.')
    ruleset: Ruleset[Any] = entry_points(group=_GROUP)[name].load()
    return ruleset


@cache
def _names() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group=_GROUP).names))
