"""Preparing an encounter, and bringing a copy of it to the table."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Max
from msgspec.structs import replace

from combat.battlefields import Starts
from combat.dice.rolling import RandomDice
from combat.engine import copies
from combat.engine.commands import GM, AddUnits, Command, EditUnit, NewUnit
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.engine.resolve import resolve
from combat.engine.scene import Scene
from combat.engine.state import (
    PARTY,
    Fog,
    Preparation,
    Settings,
    State,
    Zone,
)
from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.service import CommitLog, begin, submit
from vtt.campaigns.models import Campaign, CampaignEncounter, RosterEntry
from vtt.campaigns.signals import announce
from vtt.drawings.models import copy_for_gms
from vtt.play.roster import matched_to_roster

_DEPLOYMENT_HEXES = 19


def state_of(encounter: CampaignEncounter) -> State[Any]:
    return CommitLog(encounter.encounter_id).head.state


def free_name(campaign: Campaign, name: str) -> str:
    return numbered(name[:195], set(campaign.encounters.not_binned().values_list("name", flat=True)))


def new_state(campaign: Campaign, name: str, board: Board, starts: Starts, fog: Fog) -> State[Any]:
    """A new encounter: the party on a map, with a deployment zone for each side that has `starts`."""
    ours, theirs = starts
    zones = (
        Zone("deployment", ours or _default_deployment(board)),
        Zone("deployment", theirs, side="enemies"),
    )
    state = State[Any](
        name=name,
        ruleset=campaign.game,
        house_rules=campaign.rules,
        board=board,
        zones=tuple(zone for zone in zones if zone.hexes),
        settings=Settings(fog=fog),
        draft=Preparation(),
    )
    return _with_characters(campaign, state, list(campaign.characters))


@transaction.atomic
def prepare(campaign: Campaign, state: State[Any]) -> CampaignEncounter:
    """Make a draft from any state. Of a fight that has begun it keeps the map, the units and the settings."""
    state = copies.for_preparing(campaign.ruleset, replace(state, name=free_name(campaign, state.name)))
    latest = campaign.roster.aggregate(latest=Max("pk"))["latest"] or 0
    return campaign.encounters.create(name=state.name, encounter=begin(state), is_draft=True, enrolled=latest)


def duplicate(encounter: CampaignEncounter) -> CampaignEncounter:
    commit_log = CommitLog(encounter.encounter_id)
    state = commit_log.head.state if encounter.is_draft else commit_log.moment(0).state
    copy = prepare(encounter.campaign, replace(state, name=encounter.name))
    if encounter.is_draft:
        copy.revise(None, enrolled=encounter.enrolled)
        copy_for_gms(encounter.encounter_id, copy.encounter_id)
    return copy


def as_it_would_start(draft: CampaignEncounter) -> State[Any]:
    state = _with_todays_party(draft, state_of(draft))
    return copies.for_the_table(draft.campaign.ruleset, replace(state, name=draft.name))


@transaction.atomic
def put_on_table(encounter: CampaignEncounter) -> CampaignEncounter:
    """Returns the fight that the campaign's links now lead to: a copy of a draft, or an earlier fight as it was
    left.
    """
    campaign = encounter.campaign
    if encounter.is_draft:
        copy = begin(as_it_would_start(encounter))
        copy_for_gms(encounter.encounter_id, copy.pk)
        encounter = campaign.encounters.create(name=encounter.name, encounter=copy)
    else:
        state = state_of(encounter)
        for key, unit in _with_todays_seats(campaign, state).units.items():
            if unit.controller != state.units[key].controller:
                submit(
                    encounter.encounter_id,
                    GM,
                    {"do": "edit_unit", "unit": key, "controller": unit.controller},
                )
    move_table_to(campaign, encounter)
    return encounter


@transaction.atomic
def play_again(fight: CampaignEncounter) -> CampaignEncounter:
    """The same fight from the moment that it came to the table, the party's health included."""
    opening = CommitLog(fight.encounter_id).moment(0)
    state = _with_todays_seats(fight.campaign, replace(opening.state, name=fight.name))
    again = fight.campaign.encounters.create(name=fight.name, encounter=begin(state, opening.entries))
    move_table_to(fight.campaign, again)
    return again


@transaction.atomic
def play_on(campaign: Campaign, state: State[Any]) -> CampaignEncounter:
    """A new fight on the table that goes on from `state`, in the middle of a turn or a prompt if need be."""
    state = copies.for_a_fork(state)
    fight = campaign.encounters.create(name=state.name, encounter=begin(_with_todays_seats(campaign, state)))
    move_table_to(campaign, fight)
    return fight


def move_table_to(campaign: Campaign, fight: CampaignEncounter | None) -> None:
    """Move every open page to this fight, or with None to the lobby."""
    campaign.current = fight.encounter if fight else None
    Campaign.objects.filter(pk=campaign.pk).update(current=campaign.current)
    announce(campaign.pk)


def _with_todays_party(draft: CampaignEncounter, state: State[Any]) -> State[Any]:
    """Characters come as the roster has them now. So do any who have joined since the draft was made."""
    campaign = draft.campaign
    state = matched_to_roster(campaign, state)
    characters = {entry.source: entry for entry in campaign.roster.filter(part=RosterEntry.Part.CHARACTER)}
    gone = {source for source, entry in characters.items() if entry.binned}
    state = replace(state, units={key: unit for key, unit in state.units.items() if unit.source not in gone})
    for unit in state.units.values():
        if entry := characters.pop(unit.source, None):
            edit = EditUnit(unit=unit.id, name=entry.name, picture=entry.picture, sheet=entry.values)
            state = _after(campaign, state, edit)
    newcomers = [entry for entry in characters.values() if entry.pk > draft.enrolled and not entry.binned]
    return _with_todays_seats(campaign, _with_characters(campaign, state, newcomers))


def _with_todays_seats(campaign: Campaign, state: State[Any]) -> State[Any]:
    """A character goes to whoever plays it now, and no unit stays with a player who has left."""
    keys = set(campaign.seats.values_list("key", flat=True))
    players = {entry.source: entry.seat.key if entry.seat else None for entry in campaign.characters}
    units = {}
    for key, unit in state.units.items():
        controller = players.get(unit.source, unit.controller)
        units[key] = replace(unit, controller=controller if controller in keys else None)
    return replace(state, units=units)


def _with_characters(campaign: Campaign, state: State[Any], characters: Sequence[RosterEntry]) -> State[Any]:
    zones = [zone for zone in state.zones if zone.kind == "deployment" and zone.side == PARTY]
    places = [at for zone in zones for at in zone.hexes if at in state.board.cells]
    places = (
        places
        or [unit.at for unit in state.units.values() if unit.side == PARTY]
        or [*_default_deployment(state.board)]
    )
    hexes = state.board.cells
    middle = Hex(sum(at.q for at in hexes) // len(hexes), sum(at.r for at in hexes) // len(hexes))
    for entry in characters:
        scene = Scene(campaign.ruleset, state)
        at = next((at for at in places if not scene.occupant(at)), places[0])
        facing = 0 if at == middle else at.directions_to(middle)[0]
        unit = msgspec.convert(entry.as_unit() | {"at": at, "facing": facing}, NewUnit)
        state = _after(campaign, state, AddUnits(units=(unit,)))
    return state


def _default_deployment(board: Board) -> tuple[Hex, ...]:
    """Open ground near the middle of the left-hand edge."""
    ground = [at for at, cell in board.cells.items() if cell.terrain in ("clear", "road")] or [*board.cells]
    places = {
        at: (at.q, 2 * at.r + at.q) if board.orientation == "flat" else (2 * at.q + at.r, at.r)
        for at in ground
    }
    level = sum(y for _, y in places.values()) / len(places)
    edge = min(ground, key=lambda at: places[at][0] + 2 * abs(places[at][1] - level))
    return tuple(sorted(ground, key=edge.distance)[:_DEPLOYMENT_HEXES])


def _after(campaign: Campaign, state: State[Any], command: Command) -> State[Any]:
    """A character for whom a tiny map has no room is left for the GM to place."""
    outcome = resolve(campaign.ruleset, state, command, RandomDice())
    return state if isinstance(outcome, Refusal) else outcome.state
