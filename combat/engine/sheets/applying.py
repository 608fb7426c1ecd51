"""Applying changes to a sheet that may have been changed in other ways meanwhile."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.engine.sheets.changes import Change, Path, by_name
from combat.engine.sheets.schemas import Field, Json, field_of
from combat.engine.state import S


def plain(sheet: object) -> Json:
    """A sheet as it reads after storage, with lists for tuples, so that two can be compared."""
    return msgspec.json.decode(msgspec.json.encode(sheet), type=Json)


def comparable(ruleset: Ruleset[S], sheet: S) -> Json:
    """The form that changes are taken from and applied to."""
    return ruleset._abilities.with_counts(plain(sheet))


def summed(sheet: Json, changes: Iterable[Change]) -> Json:
    """No number is kept within its bounds, so the order of two changes to one makes no difference."""
    for change in changes:
        sheet = _applied(sheet, change.path, change)
    return sheet


def value_at(sheet: Any, path: Path) -> Any:
    for key in path:
        members = by_name(sheet) if isinstance(sheet, list) else sheet
        sheet = members.get(key) if isinstance(members, dict) else None
    return sheet


def changed(ruleset: Ruleset[S], sheet: S, changes: Sequence[Change]) -> S:
    """A change that would leave a sheet that the game refuses is left out."""
    start = comparable(ruleset, sheet)
    try:
        return _read(ruleset, start, changes) if changes else sheet
    except Refusal:
        kept: list[Change] = []
    for change in changes:
        try:
            sheet = _read(ruleset, start, [*kept, change])
        except Refusal:
            continue
        kept.append(change)
    return sheet


def _read(ruleset: Ruleset[S], start: Json, changes: Sequence[Change]) -> S:
    raw = summed(start, changes)
    if any(each.kind == "number" and value_at(start, each.path) != each.old for each in changes):
        try:
            raw = ruleset._combined(raw)
        except TypeError:
            # A value of the wrong type, which reading the sheet names.
            return ruleset.read_sheet(raw)
    sheet_type: type = ruleset.sheet_type
    return ruleset.read_sheet(ruleset._abilities.with_sound_counts(_bounded(field_of(sheet_type), raw)))


def _applied(value: Any, path: Path, change: Change) -> Any:
    """What has been taken away is not brought back by a change within it."""
    if isinstance(value, list):
        items = by_name(value)
        return value if items is None else list(_applied(items, path, change).values())
    if not isinstance(value, dict):
        return value
    key, now = path[0], value.get(path[0])
    if len(path) > 1:
        return value if now is None else value | {key: _applied(now, path[1:], change)}
    match change.kind:
        case "number":
            return value | {key: now + change.new - change.old if type(now) is int else change.new}
        case "name":
            return value | {key: now | {"name": change.new}} if isinstance(now, dict) else value
        case "tally":
            return value | {key: _tallied(now if isinstance(now, dict) else {}, change)}
        case "item" if change.new is None:
            return {other: member for other, member in value.items() if other != key}
    return value | {key: change.new}


def _tallied(now: Json, change: Change) -> Json:
    old, new = change.old or {}, change.new or {}
    counts = {
        key: sum(
            sign * each[key] for sign, each in ((1, now), (-1, old), (1, new)) if type(each.get(key)) is int
        )
        for key, value in (now | old | new).items()
        if type(value) is int
    }
    return old | now | new | counts


def _bounded(field: Field, value: Any) -> Any:
    """Within its type's bounds, and no more than a figure beside it whose name adds "max_" to its own."""
    if isinstance(value, list):
        item = field.item
        return [_bounded(item, each) for each in value]
    if type(value) is int:
        value = max(value, field.schema.get("minimum", value))
        return min(value, field.schema.get("maximum", value))
    if not isinstance(value, dict):
        return value
    members = {key: _bounded(field.member(key), each) for key, each in value.items()}
    return {
        key: min(each, most) if type(each) is type(most := members.get(f"max_{key}")) is int else each
        for key, each in members.items()
    }
