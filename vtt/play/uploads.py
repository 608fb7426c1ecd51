"""Uploading a character's file again. Only what has changed in the file since the last time reaches the sheet."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from combat.engine.sheets.applying import changed, comparable, value_at
from combat.engine.sheets.changes import Change
from combat.engine.storage import upgrades
from vtt.campaigns.models import RosterEntry
from vtt.play import history, roster

# Where a file's silence does not mean that something has been taken away.
_USUALLY_ADDED_HERE = ("abilities", "counters", "gear", "notes")


def store(entry: RosterEntry, sheet: str, finish: Callable[[Any], Any], *, author: str) -> None:
    """`sheet` is the upload's JSON text, and `finish` adds what the campaign has for the merged sheet.

    A character in the bin comes back. The campaign must be `locked`.
    """
    uploaded = entry.campaign.ruleset.read_sheet(msgspec.json.decode(sheet))
    roster.restore(entry)
    history.store(entry, finish(merged(entry, uploaded)), reason="Uploaded again", author=author)
    entry.revise(None, uploaded=sheet, uploaded_format=upgrades.FORMAT)


def merged(entry: RosterEntry, uploaded: Any) -> Any:
    """Damage in the file is ignored. With no record of the last upload, edits cannot be told from the old file."""
    game, sheet = entry.campaign.ruleset, history.sheet_of(entry)
    if entry.uploaded_format:
        raw = upgrades.upgraded_sheet(game, msgspec.json.decode(entry.uploaded), entry.uploaded_format)
        changes = history.changes_to(entry.campaign, game.rested(game.read_sheet(raw)), game.rested(uploaded))
    else:
        whole = game.rested(game._revived(sheet) if game._is_dead(sheet) else sheet)
        changes = history.changes_to(entry.campaign, whole, game.rested(uploaded))
        changes = [each for each in changes if each.path[0] not in _USUALLY_ADDED_HERE or not each.old]
    now = comparable(game, sheet)
    return changed(game, sheet, [kept for change in changes for kept in _around_edits(now, change)])


def _around_edits(now: dict[str, Any], change: Change) -> Iterator[Change]:
    """What was edited by hand stays, or is added to. A figure that has a most keeps its distance from that."""
    *owner, field = change.path
    value = value_at(now, change.path)
    if change.kind == "number":
        if value == change.new or value_at(now, (*owner, f"max_{field}")) is not None:
            return
        left = (*owner, field.removeprefix("max_"))
        if (
            field.startswith("max_")
            and type(current := value_at(now, left)) is int
            and (current or not value)
        ):
            yield Change("number", left, current, max(1, current + change.new - change.old))
        yield change
    elif change.kind == "name" or (change.kind == "item" and change.new is None) or value == change.old:
        yield change
