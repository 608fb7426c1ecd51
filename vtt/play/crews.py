"""Which of a campaign's characters usually crews which machine."""

from collections.abc import Iterable

from combat.engine.display import Badge
from vtt.campaigns.models import Campaign, RosterEntry
from vtt.play.history import sheet_of


def machines(campaign: Campaign) -> list[RosterEntry]:
    """Those of the party that need a pilot."""
    return [entry for entry in campaign.characters if campaign.ruleset._crew.needs_pilot(sheet_of(entry))]


def crew_marks(entries: Iterable[RosterEntry]) -> dict[int, tuple[Badge, ...]]:
    """For each entry, by its key: what it usually crews, or who usually crews it, among these entries."""
    party = {entry.pk: entry for entry in entries if entry.is_character}
    marks: dict[int, tuple[Badge, ...]] = {}
    for pilot in party.values():
        if machine := party.get(pilot.machine_id or 0):
            for key, label in ((pilot.pk, f"Crews {machine}"), (machine.pk, f"Usual pilot: {pilot}")):
                marks[key] = (*marks.get(key, ()), Badge(label, "person", "info"))
    return marks
