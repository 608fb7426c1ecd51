"""The state that a fight leaves its units in, and carrying that back to the roster."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from combat.engine.display import Card
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import PARTY, State, Unit
from combat.service import CommitLog
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry
from vtt.play import lobby, roster
from vtt.play.differences import differences
from vtt.play.merging import merged_by_name


@dataclass(frozen=True)
class UnitResult:
    """One unit as it stands. `sheet` is what would be stored: in `entry`, or as a new character if it has none.

    `is_likely` is false for what a GM seldom keeps: an opponent's wounds, or a drone that the party put out.
    """

    unit: Unit[Any]
    card: Card
    defeated: bool
    entry: RosterEntry | None
    sheet: dict[str, Any] | None
    is_likely: bool

    @property
    def part(self) -> str:
        return RosterEntry.Part.CHARACTER if self.unit.side == PARTY else RosterEntry.Part.OPPONENT

    @property
    def changes(self) -> list[str]:
        if self.entry is None or self.sheet is None:
            return []
        return differences(type(self.unit.sheet), self.entry.values, self.sheet)


def status_of(state: State[Any]) -> str:
    if state.phase == "ended":
        return f"Won by the {state.winner}" if state.winner else "Ended"
    if state.phase == "setup":
        return "Deploying"
    return "Free play" if state.turn.mode == "free" else f"Round {state.turn.round}"


def unit_results(encounter: CampaignEncounter, commit_log: CommitLog) -> list[UnitResult]:
    """The party comes first. Several copies of one opponent cannot all go back to its sheet, so none does."""
    game, opening = commit_log.ruleset, commit_log.moment(0).state
    state = roster.matched_to_roster(encounter.campaign, commit_log.head.state)
    scene = Scene(game, state)
    entries = {entry.source: entry for entry in encounter.campaign.roster.all()}
    copies = Counter(unit.source for unit in state.units.values())
    found = []
    for unit in sorted(state.units.values(), key=lambda unit: (unit.side != PARTY, unit.side)):
        entry = entries.get(unit.source)
        now = roster.plain(game.after_fight(unit.sheet))
        if entry is None:
            sheet = now if unit.side == PARTY else None
        elif copies[unit.source] == 1 and not entry.binned:
            first = opening.units.get(unit.id)
            is_same = first and first.source == commit_log.head.state.units[unit.id].source
            began = roster.plain(game.after_fight(first.sheet)) if first and is_same else None
            sheet = _merged_sheet(encounter.campaign, began, now, entry)
        else:
            sheet = None
        is_likely = entry.is_character if entry else unit.id in opening.units
        card = game.describe(unit, scene).private
        found.append(UnitResult(unit, card, scene.defeated(unit), entry, sheet, is_likely))
    return found


def _merged_sheet(
    campaign: Campaign, began: dict[str, Any] | None, now: dict[str, Any], entry: RosterEntry
) -> dict[str, Any] | None:
    """Takes only what the fight changed, so that an edit made to the roster meanwhile stays."""
    sheet = merged_by_name(began or entry.values, now, entry.values)
    try:
        sheet = roster.plain(campaign.ruleset.read_sheet(sheet))
    except Refusal:
        sheet = now
    return None if sheet == entry.values else sheet


@transaction.atomic
def carry_back(encounter: CampaignEncounter, units: Collection[str]) -> int:
    """This happens at most once for each fight. It returns how many sheets changed."""
    if not CampaignEncounter.objects.filter(pk=encounter.pk, carried=False).update(carried=True):
        return 0
    campaign, count = encounter.campaign, 0
    for result in unit_results(encounter, CommitLog(encounter.encounter_id)):
        unit = result.unit
        if unit.id not in units or result.sheet is None:
            continue
        count += 1
        if result.entry:
            result.entry.revise(None, sheet=roster.stored_sheet(campaign, result.sheet))
        else:
            seat = campaign.seats.filter(key=unit.controller or "").first()
            roster.enrol(
                campaign, RosterEntry.Part.CHARACTER, unit.name, result.sheet, picture=unit.picture, seat=seat
            )
    lobby.refresh(campaign)
    return count
