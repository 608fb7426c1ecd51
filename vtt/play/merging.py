"""Merging two people's changes to one value."""

from typing import Any, NamedTuple

_ABSENT: Any = object()


class Clash(NamedTuple):
    path: tuple[str, ...]
    old: Any
    new: Any


def merged(
    base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any], path: tuple[str, ...] = ()
) -> tuple[dict[str, Any], list[Clash]]:
    """Both sets of changes to `base`. Where they clash mine wins, and the clash is listed, from theirs to mine."""
    result: dict[str, Any] = {}
    clashes: list[Clash] = []
    for key in mine | theirs:
        was, ours, other = (values.get(key, _ABSENT) for values in (base, mine, theirs))
        value = other if ours == was else ours
        if ours not in (was, other) and other != was:
            if all(isinstance(each, dict) for each in (was, ours, other)):
                value, inner = merged(was, ours, other, (*path, key))
                clashes += inner
            else:
                clashes.append(Clash((*path, key), *(None if v is _ABSENT else v for v in (other, ours))))
        if value is not _ABSENT:
            result[key] = value
    return result, clashes


def nested(path: list[str], value: Any) -> Any:
    """The smallest nest of dicts that holds `value` at `path`."""
    return {path[0]: nested(path[1:], value)} if path else value
