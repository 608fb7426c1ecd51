"""Merging two people's changes to one value."""

from typing import Any, NamedTuple

_ABSENT: Any = object()


class Change(NamedTuple):
    path: tuple[str, ...]
    old: Any
    new: Any


def merged(
    base: dict[str, Any], mine: dict[str, Any], theirs: dict[str, Any], path: tuple[str, ...] = ()
) -> tuple[dict[str, Any], list[Change]]:
    """Both sets of changes to `base`. Where they clash mine wins, and the clash is listed, from theirs to mine."""
    result: dict[str, Any] = {}
    clashes: list[Change] = []
    for key in mine | theirs:
        was, ours, other = (values.get(key, _ABSENT) for values in (base, mine, theirs))
        value = other if ours == was else ours
        if ours not in (was, other) and other != was:
            if all(isinstance(each, dict) for each in (was, ours, other)):
                value, inner = merged(was, ours, other, (*path, key))
                clashes += inner
            else:
                clashes.append(Change((*path, key), *(None if v is _ABSENT else v for v in (other, ours))))
        if value is not _ABSENT:
            result[key] = value
    return result, clashes


def merged_by_name(base: Any, mine: Any, theirs: Any) -> Any:
    """Like `merged`, for when nobody can be asked about a clash: lists of named things merge item by item."""
    sides = (base, mine, theirs)
    if mine in (base, theirs) or theirs == base:
        return theirs if mine == base else mine
    if all(isinstance(side, dict) for side in sides):
        values = {key: merged_by_name(*(side.get(key, _ABSENT) for side in sides)) for key in theirs | mine}
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if all(isinstance(side, list) and len(names_of(side)) == len(side) for side in sides):
        return list(merged_by_name(*map(_by_name, sides)).values())
    # What they have taken away is not brought back by a change to it.
    return theirs if theirs is _ABSENT else mine


def nested(path: list[str], value: Any) -> Any:
    """The smallest nest of dicts that holds `value` at `path`."""
    return {path[0]: nested(path[1:], value)} if path else value


def names_of(value: Any) -> list[str]:
    named = isinstance(value, list) and all(isinstance(item, dict) and "name" in item for item in value)
    return [str(item["name"]) for item in value] if named else []


def _by_name(items: list[Any]) -> dict[tuple[str, int], Any]:
    """Two of one name are told apart by their order."""
    names = names_of(items)
    return {(name, names[:index].count(name)): items[index] for index, name in enumerate(names)}
