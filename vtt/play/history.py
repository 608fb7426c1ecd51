"""A sheet's history. Every change to a roster's sheet is recorded here, with what made it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import transaction

from combat.engine.sheets.applying import comparable
from combat.engine.sheets.changes import Change, changes_between
from vtt.campaigns.models import Campaign, RosterEntry


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction that waits for any other that changes the campaign's sheets or what is on its table."""
    with transaction.atomic():
        row = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk)
        campaign.current_id = row.values_list("current", flat=True).get()
        yield


def sheet_of(entry: RosterEntry) -> Any:
    return entry.campaign.ruleset.read_sheet(entry.values)


def changes_to(campaign: Campaign, before: Any, after: Any) -> list[Change]:
    game = campaign.ruleset
    return changes_between(game.sheet_type, comparable(game, before), comparable(game, after))


def store(entry: RosterEntry, sheet: Any, *, reason: str, author: str, series: str = "") -> list[Change]:
    """For an entry that was read while its campaign is `locked`."""
    if changes := changes_to(entry.campaign, sheet_of(entry), sheet):
        entry.revise(None, sheet=msgspec.json.encode(sheet).decode())
        record(entry, changes, reason=reason, author=author, series=series)
    return changes


def record(entry: RosterEntry, changes: list[Change], *, reason: str, author: str, series: str = "") -> None:
    """These changes made the entry's present revision."""
    entry.history.create(
        revision=entry.revision,
        reason=reason[:300],
        author=author[:80],
        series=series,
        recorded=msgspec.json.encode(changes).decode(),
    )


def reversal(entry: RosterEntry, series: str) -> list[Change]:
    """What would take a series' results off the sheet. Apart from numbers, what has been set since stays."""
    if (first := entry.history.filter(series=series).first()) is None:
        return []
    game = entry.campaign.ruleset
    undoing, later = list[Change](), list[Change]()
    for event in entry.history.filter(revision__gte=first.revision).reverse():
        for change in reversed(event.changes(game)):
            if event.series != series:
                later.append(change)
            elif change.adds_up or not any(other.path == change.path for other in later):
                undoing.append(change.reverse)
    return undoing
