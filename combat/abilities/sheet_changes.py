"""The changes that are made on a sheet while reading it: gear, counters and notes.

Each says what to do and not what to end up with, so two people's changes add up in either order.
"""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.counters import HIGHEST_COUNT, Counter
from combat.abilities.resolution.paying import SheetType
from combat.engine.belongings import MOST_OF_AN_ITEM, GearItem, Notes
from combat.engine.refusals import Refusal
from combat.engine.state import Name

_Named = TypeVar("_Named", GearItem, Counter)
_List = Literal["gear", "counters"]


class _Change(Struct, frozen=True, tag_field="change", forbid_unknown_fields=True):
    pass


class AddToSheet(_Change, frozen=True, tag="add"):
    """A counter that is added this way has no most."""

    list: _List
    name: Name
    count: Annotated[int, Meta(ge=0, le=HIGHEST_COUNT)]
    note: str = ""


class RemoveFromSheet(_Change, frozen=True, tag="remove"):
    list: _List
    name: Name


class ChangeCount(_Change, frozen=True, tag="count"):
    list: _List
    name: Name
    by: int


class RewriteNote(_Change, frozen=True, tag="note"):
    """Of the `item` of gear, or else the sheet's own notes. `was` is the text that the writer began with."""

    was: Notes
    text: Notes
    item: Name | None = None


SheetChange = AddToSheet | RemoveFromSheet | ChangeCount | RewriteNote


def changed(sheet: SheetType, change: SheetChange) -> SheetType:
    """The caller reads the result as a sheet, which checks the lengths of lists and texts."""
    match change:
        case RewriteNote(item=None):
            return replace(sheet, notes=_rewritten(sheet.notes, change))
        case RewriteNote(item=str(name)):
            item = _listed(sheet.gear, name)
            return replace(sheet, gear=_with(sheet.gear, replace(item, note=_rewritten(item.note, change))))
        case RemoveFromSheet(list="gear", name=name):
            return replace(sheet, gear=tuple(each for each in sheet.gear if not _is(each, name)))
        case RemoveFromSheet(name=name):
            return replace(sheet, counters=tuple(each for each in sheet.counters if not _is(each, name)))
        case AddToSheet():
            return _added(sheet, change)
        case ChangeCount(list="gear"):
            item = _listed(sheet.gear, change.name)
            count = _counted(item.name, item.count, change.by, MOST_OF_AN_ITEM)
            return replace(sheet, gear=_with(sheet.gear, replace(item, count=count)))
        case ChangeCount():
            counter = _listed(sheet.counters, change.name)
            value = _counted(counter.name, counter.now, change.by, counter.ceiling)
            return replace(sheet, counters=_with(sheet.counters, replace(counter, value=value)))
    raise TypeError(change)


def _added(sheet: SheetType, change: AddToSheet) -> SheetType:
    if not (name := " ".join(change.name.split())):
        raise Refusal("malformed", "Give it a name.")
    if any(_is(each, name) for each in getattr(sheet, change.list)):
        raise Refusal("listed", f"{name} is listed already. Change its count instead.")
    if change.list == "counters":
        return replace(sheet, counters=(*sheet.counters, Counter(name, None, change.count, resets="never")))
    count = _counted(name, 0, change.count, MOST_OF_AN_ITEM)
    return replace(sheet, gear=(*sheet.gear, GearItem(name, count, change.note)))


def _is(each: GearItem | Counter, name: str) -> bool:
    same = normalised if isinstance(each, Counter) else lambda text: text.strip().casefold()
    return same(each.name) == same(name)


def _listed(listed: tuple[_Named, ...], name: str) -> _Named:
    if (found := next((each for each in listed if _is(each, name)), None)) is None:
        raise Refusal("not_listed", f"{name} is no longer on this sheet.")
    return found


def _with(listed: tuple[_Named, ...], new: _Named) -> tuple[_Named, ...]:
    return tuple(new if each.name == new.name else each for each in listed)


def _counted(name: str, now: int, by: int, most: int) -> int:
    if now + by < 0:
        raise Refusal("too_few", f"{name} is at {now:,}, so {-by:,} cannot be taken from it.")
    if now + by > most:
        raise Refusal("too_many", f"{name} can be {most:,} at most.")
    return now + by


def _rewritten(now: str, change: RewriteNote) -> str:
    if now not in (change.was, change.text):
        raise Refusal("rewritten", "Someone else has just changed this. Save again to replace theirs.")
    return change.text
