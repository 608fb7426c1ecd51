"""What a fight has changed, and carrying that back to the roster.

The roster holds one result for each series of fights. So carrying back takes off whatever the series has carried
before, and puts on all that this fight has changed. Doing it twice changes nothing.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from combat.engine.missions.presence import is_named, objectives_of
from combat.engine.scene import Scene
from combat.engine.sheets.applying import changed, comparable, plain, summed, value_at
from combat.engine.sheets.changes import Change, changes_between
from combat.engine.state import PARTY, State, Unit
from combat.missions.definition import Escort, Protect, Whom, whom_of
from combat.missions.sitreps import OBJECTIVE_UNIT
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry, SheetEvent
from vtt.play import history, roster
from vtt.play.tokens import Tokens

REVERSED = "Reversed the results of"
_JOINED = "Joined the roster from"


@dataclass(frozen=True)
class Item:
    """One thing that the GM may carry back or not. With no `change`, it is the unit's joining the roster."""

    id: str
    change: Change | None
    is_usual: bool
    is_left_behind: bool = False

    @property
    def text(self) -> str:
        if self.change is None:
            return "Add to the roster"
        return f"Leave the {self.change.path[-1]} behind" if self.is_left_behind else self.change.text


@dataclass(frozen=True)
class UnitResult:
    """`sheet` is what its `items` would be applied to, and `bookkeeping` goes with them."""

    unit: Unit[Any]
    entry: RosterEntry | None
    sheet: Any = None
    items: tuple[Item, ...] = ()
    bookkeeping: tuple[Change, ...] = ()

    @property
    def usual_items(self) -> list[Item]:
        return [item for item in self.items if item.is_usual]


# For an item that is taken, how much the GM has added to its number. For one that is not, None.
Choose = Callable[[UnitResult, Item], int | None]


def as_usual(result: UnitResult, item: Item) -> int | None:
    return 0 if item.is_usual else None


def status_of(state: State[Any]) -> str:
    if state.phase == "ended":
        undecided = "No winner" if state.progress.verdict else "Ended"
        return f"Won by the {state.winner}" if state.winner else undecided
    if state.phase == "setup":
        return "Deploying"
    if state.turn.mode == "free":
        return "Free play"
    limit = state.settings.round_limit
    return "Overtime" if limit and state.turn.round > limit else f"Round {state.turn.round}"


def unit_results(tokens: Tokens) -> list[UnitResult]:
    """The party comes first. A character who was removed from the map is listed if the fight changed them."""
    units = sorted(tokens.state.units.values(), key=lambda unit: (unit.side != PARTY, unit.side))
    found = (result_for(tokens, unit) for unit in units)
    return [
        each
        for each in found
        if each.unit.id not in tokens.removed
        or each.items
        or _events_of(tokens.fight).filter(entry=each.entry).exists()
    ]


def has_usual_items(results: list[UnitResult]) -> bool:
    return any(result.usual_items for result in results)


def result_for(tokens: Tokens, unit: Unit[Any]) -> UnitResult:
    game, fight, entry = tokens.game, tokens.fight, tokens.entries.get(unit.id)
    joins = _may_join(tokens, unit, entry)
    if fight.is_draft or _is_unrecorded(fight) or not (joins or (entry and not entry.binned)):
        return UnitResult(unit, entry)
    now = tokens.caught_up(unit, entry)
    baseline = tokens.baseline(now)
    as_it_stands = game.after_fight(now.sheet)
    gathered = game.after_fight(game._gathered(Scene(game, tokens.state), now))
    if entry and entry.is_character and gathered != as_it_stands:
        gathered = _with_missed_edits(tokens, unit, entry, as_it_stands, gathered)
    sheet = history.sheet_of(entry) if entry else game.after_fight(tokens.commit_log.on_arrival(unit).sheet)
    began = baseline if entry else comparable(game, sheet)
    if entry is None and unit.baseline:
        sheet, began = changed(game, sheet, changes_between(game.sheet_type, began, baseline)), baseline
    earlier = history.reversal(entry, fight.series) if entry else []
    wanted = changed(
        game, sheet, [*earlier, *changes_between(game.sheet_type, began, comparable(game, gathered))]
    )
    changes = history.changes_to(fight.campaign, sheet, wanted)
    left_behind = [
        each
        for each in history.changes_to(fight.campaign, gathered, as_it_stands)
        if each.kind == "item" and value_at(comparable(game, sheet), each.path)
    ]
    is_usual = _joins_as_a_rule(tokens, unit, entry) if joins else bool(entry and entry.is_character)
    items = (
        *([Item(_id(unit), None, is_usual)] if joins else ()),
        *(Item(_id(unit, each), each, is_usual) for each in changes if each.label),
        *(Item(_id(unit, each, "left"), each, False, True) for each in left_behind if each.label),
    )
    return UnitResult(unit, entry, sheet, items, tuple(each for each in changes if not each.label))


def carry_back(fight: CampaignEncounter, author: str, choose: Choose = as_usual) -> int:
    """Returns how many sheets changed."""
    with history.locked(fight.campaign):
        fight.refresh_from_db(fields=["carried", "settled"])
        tokens = Tokens(fight).with_the_removed()
        # Whoever took part only in another playing of the fight was never there.
        absent = _carried_to(fight).exclude(pk__in=[each.pk for each in tokens.entries.values()])
        count = sum(_take_off(fight, entry, author) for entry in absent)
        count += sum(carry_unit(tokens, result, author, choose) for result in unit_results(tokens))
        series = fight.campaign.encounters.filter(series=fight.series)
        goes_on = fight.encounter_id == fight.campaign.current_id and tokens.state.phase != "ended"
        if not _is_unrecorded(fight):
            series.update(carried=False, settled=True)
            series.filter(pk=fight.pk).update(carried=_events_of(fight).exists(), settled=not goes_on)
        roster.spread_changes(fight.campaign)
    return count


def carry_unit(tokens: Tokens, result: UnitResult, author: str, choose: Choose) -> bool:
    """Within a transaction in which the campaign is `locked`. It says whether the roster changed."""
    fight, entry = tokens.fight, result.entry
    taken = [(item, added) for item in result.items if (added := choose(result, item)) is not None]
    joins = any(item.change is None for item, _ in taken)
    if joins:
        entry = _joined(tokens, result, author)
    if not taken or entry is None or entry.binned:
        return False
    changes = [_adjusted(item.change, added) for item, added in taken if item.change]
    sheet = changed(tokens.game, result.sheet, [*changes, *result.bookkeeping])
    stored = history.store(
        entry, sheet, reason=f"The fight “{fight.name}”", author=author, series=fight.series
    )
    return joins or bool(stored)


def reverse(fight: CampaignEncounter, author: str) -> int:
    """Take the series' results off the roster again. Whoever joined it from them goes to the bin."""
    campaign, count = fight.campaign, 0
    with history.locked(campaign):
        record_released_results(fight)
        for entry in _carried_to(fight):
            has_changed = _take_off(fight, entry, author)
            if not entry.binned and _joined_from(entry, fight):
                has_changed = entry.revise(None, binned=timezone.now())
            count += has_changed
        campaign.encounters.filter(series=fight.series).update(carried=False)
        campaign.encounters.filter(pk=fight.pk).update(settled=False)
        roster.spread_changes(campaign)
    return count


def leave(fight: CampaignEncounter) -> None:
    """Stop asking about its results. They can still be carried back from its page."""
    CampaignEncounter.objects.filter(pk=fight.pk).update(settled=True)


def waiting(campaign: Campaign, but: str = "") -> Mapping[CampaignEncounter, list[UnitResult]]:
    """The fights, outside the series `but`, whose results the GM has yet to decide about. The oldest comes first."""
    found = {}
    for fight in campaign.encounters.not_binned().filter(settled=False).exclude(series=but).order_by("pk"):
        results = unit_results(Tokens(fight).with_the_removed())
        if any(item.change for result in results for item in result.usual_items):
            found[fight] = results
        elif fight.encounter_id != campaign.current_id:
            leave(fight)
    return found


def record_released_results(fight: CampaignEncounter) -> None:
    """Format 1 carried results back without a record. This takes them to have been all that the fight changed."""
    if not _is_unrecorded(fight):
        return
    tokens = Tokens(fight)
    game, reason = tokens.game, f"The fight “{fight.name}”, which was carried back before"
    for key, entry in tokens.entries.items():
        unit = tokens.state.units[key]
        now = comparable(game, game.after_fight(unit.sheet))
        if entry.is_character and (changes := changes_between(game.sheet_type, tokens.baseline(unit), now)):
            entry.revise(None)
            history.record(entry, changes, reason=reason, author="", series=fight.series)


def before_the_bin_is_emptied(campaign: Campaign) -> None:
    """A fight whose results all go with their sheets must not be taken for one that format 1 carried back."""
    events = SheetEvent.objects.filter(entry__campaign=campaign)
    going, staying = (events.filter(entry__binned__isnull=stays).values("series") for stays in (False, True))
    campaign.encounters.filter(series__in=going).exclude(series__in=staying).update(carried=False)


def _carried_to(fight: CampaignEncounter) -> QuerySet[RosterEntry]:
    return fight.campaign.roster.filter(history__series=fight.series).distinct()


def _take_off(fight: CampaignEncounter, entry: RosterEntry, author: str) -> bool:
    sheet = changed(fight.campaign.ruleset, history.sheet_of(entry), history.reversal(entry, fight.series))
    reason = f"{REVERSED} “{fight.name}”"
    return bool(history.store(entry, sheet, reason=reason, author=author, series=fight.series))


def _events_of(fight: CampaignEncounter) -> QuerySet[SheetEvent]:
    return SheetEvent.objects.filter(entry__campaign=fight.campaign_id, series=fight.series)


def _is_unrecorded(fight: CampaignEncounter) -> bool:
    return fight.carried and not _events_of(fight).exists()


def _joined_from(entry: RosterEntry, fight: CampaignEncounter) -> bool:
    return entry.history.filter(series=fight.series, reason__startswith=_JOINED).exists()


def _with_missed_edits(tokens: Tokens, unit: Unit[Any], entry: RosterEntry, held: Any, gathered: Any) -> Any:
    """What lay on the ground did not follow the roster. A change that it has had no longer finds its old value."""
    lying = {each.path for each in history.changes_to(entry.campaign, held, gathered) if each.kind == "item"}
    start, missed = comparable(tokens.game, gathered), list[Change]()
    for change in tokens.edits_since_arrival(unit, entry):
        if any(change.path[: len(path)] == path for path in lying):
            now = value_at(summed(start, missed), change.path)
            if now == change.old or (change.path in lying and change.old is not None):
                missed.append(change)
                lying |= {change.reverse.path} if change.kind == "name" else set()
    return changed(tokens.game, gathered, missed)


def _may_join(tokens: Tokens, unit: Unit[Any], entry: RosterEntry | None) -> bool:
    """A character who has been deleted does not come back this way, and a sitrep's objective is no character."""
    if entry:
        return bool(entry.binned) and _joined_from(entry, tokens.fight) and not tokens.fight.carried
    if unit.id == OBJECTIVE_UNIT and _is_guarded(tokens, unit):
        return False
    is_new = unit.side == PARTY and unit.roster_revision is None
    return is_new and not tokens.game._crew.is_part_of_machine(Scene(tokens.game, tokens.state), unit)


def _joins_as_a_rule(tokens: Tokens, unit: Unit[Any], entry: RosterEntry | None) -> bool:
    """The players would read the sheet of an ally with a secret, so that one waits for the GM's tick.

    So does one whom the party was to escort or protect.
    """
    is_new = not (unit.source or tokens.fight.carried or roster.is_taken(tokens.fight.campaign, unit.name))
    is_secret = bool(unit.hidden or unit.secret_name or unit.notes)
    if not is_new or is_secret:
        return False
    return entry is not None or (tokens.came_with_the_party(unit) and not _is_guarded(tokens, unit))


def _is_guarded(tokens: Tokens, unit: Unit[Any]) -> bool:
    """Whether the mission names it to be escorted or protected, or did as the fight came to the table."""
    return any(
        isinstance(each, Escort | Protect) and is_named(unit, whom_of(each) or Whom())
        for state in (tokens.state, tokens.commit_log.opening)
        for each in objectives_of(state)
    )


def _joined(tokens: Tokens, result: UnitResult, author: str) -> RosterEntry:
    fight, unit = tokens.fight, result.unit
    if result.entry:
        roster.restore(result.entry)
        return result.entry
    entry = roster.create(
        fight.campaign,
        RosterEntry.Part.CHARACTER,
        unit.name,
        plain(result.sheet),
        source=tokens.source_for(unit),
        picture=unit.picture,
        seat=fight.campaign.seats.filter(key=unit.controller or "").first(),
    )
    history.record(entry, [], reason=f"{_JOINED} “{fight.name}”", author=author, series=fight.series)
    return entry


def _adjusted(change: Change, added: int) -> Change:
    return replace(change, new=change.new + added) if change.kind == "number" else change


def _id(unit: Unit[Any], change: Change | None = None, note: str = "") -> str:
    named = msgspec.json.encode([unit.id, change and change.path, note])
    return hashlib.blake2s(named, digest_size=6).hexdigest()
