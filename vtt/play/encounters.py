"""Preparing an encounter, and bringing a copy of it to the table."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from msgspec.structs import replace

from combat.battlefields import Starts
from combat.dice.rolling import RandomDice
from combat.engine import copies
from combat.engine.commands import GM, ROSTER, RemoveUnits
from combat.engine.gm.units import numbered
from combat.engine.log import Entry
from combat.engine.missions.problems import require_playable
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.resolve import resolve
from combat.engine.scene import Scene
from combat.engine.state import (
    Fog,
    Preparation,
    Settings,
    State,
    Zone,
)
from combat.hexes.board import Board
from combat.service import CommitLog, begin
from vtt.campaigns.models import Campaign, CampaignEncounter
from vtt.campaigns.signals import announce
from vtt.drawings.models import copy_for_gms
from vtt.play import history, results
from vtt.play.drafts import PartyLookup, default_deployment
from vtt.play.logs import CampaignLog
from vtt.play.tokens import Tokens


def state_of(encounter: CampaignEncounter) -> State[Any]:
    return CampaignLog(encounter.encounter_id).head.state


def free_name(campaign: Campaign, name: str) -> str:
    return numbered(name[:195], set(campaign.encounters.not_binned().values_list("name", flat=True)))


def new_state(campaign: Campaign, name: str, board: Board, starts: Starts, fog: Fog) -> State[Any]:
    """A new encounter on a map, with a deployment zone for each side that has `starts`.

    A dark map hides nothing without fog, so it gets fog by sight in place of none.
    """
    ours, theirs = starts
    zones = (
        Zone("deployment", ours or default_deployment(board)),
        Zone("deployment", theirs, side="enemies"),
    )
    return State[Any](
        name=name,
        ruleset=campaign.game,
        house_rules=campaign.rules,
        board=board,
        zones=tuple(zone for zone in zones if zone.hexes),
        settings=Settings(fog="sight" if fog == "off" and board.lighting == "dark" else fog),
        draft=Preparation(),
    )


@transaction.atomic
def prepare(campaign: Campaign, state: State[Any]) -> CampaignEncounter:
    """Make a draft from any state. Of a fight that has begun it keeps the map, the units and the settings.

    The party joins it, unless it is a draft or a fight of the campaign's that they were left out of.
    """
    party = PartyLookup(campaign)
    if state.draft is None and any(unit.roster_revision is not None for unit in state.units.values()):
        present = {unit.source for unit in state.units.values()}
        left_out = tuple(entry.source for entry in campaign.characters if entry.source not in present)
    else:
        left_out = state.draft.left_out if state.draft else ()
    state = copies.for_preparing(campaign.ruleset, replace(state, name=free_name(campaign, state.name)))
    state = replace(state, draft=replace(state.draft or Preparation(), left_out=left_out))
    encounter = begin(party.references(party.filled_in(state)))
    return campaign.encounters.create(name=state.name, encounter=encounter, is_draft=True)


def duplicate(encounter: CampaignEncounter) -> CampaignEncounter:
    commit_log = CampaignLog(encounter.encounter_id)
    state = commit_log.head.state if encounter.is_draft else commit_log.moment(0).state
    copy = prepare(encounter.campaign, replace(state, name=encounter.name))
    if encounter.is_draft:
        copy_for_gms(encounter.encounter_id, copy.encounter_id)
    return copy


def as_it_would_start(draft: CampaignEncounter) -> State[Any]:
    state = _with_todays_seats(draft.campaign, replace(state_of(draft), name=draft.name))
    return copies.for_the_table(draft.campaign.ruleset, state)


def why_unplayable(draft: CampaignEncounter, to_start: bool) -> str | None:
    """A character whom its mission names may have died or been deleted since it was prepared."""
    scene = Scene(draft.campaign.ruleset, state_of(draft))
    return refusal_of(lambda: require_playable(scene, to_start))


def put_on_table(encounter: CampaignEncounter) -> CampaignEncounter:
    """Returns the fight that the campaign's links now lead to: a copy of a draft, or an earlier fight.

    That is as it was left, but for what has happened to its characters since.
    """
    campaign = encounter.campaign
    with history.locked(campaign):
        if encounter.is_draft:
            copy = begin(as_it_would_start(encounter))
            copy_for_gms(encounter.encounter_id, copy.pk)
            encounter = campaign.encounters.create(name=encounter.name, encounter=copy)
        else:
            results.record_released_results(encounter)
            tokens = Tokens(encounter)
            tokens.follow()
            for key, unit in _with_todays_seats(campaign, tokens.state).units.items():
                if unit.controller != tokens.state.units[key].controller:
                    tokens.commit_log.send(
                        GM, {"do": "edit_unit", "unit": key, "controller": unit.controller}
                    )
        move_table_to(campaign, encounter)
    return encounter


def play_again(fight: CampaignEncounter) -> CampaignEncounter:
    """The same fight from the moment that it came to the table, the party's health included.

    A character who has since been deleted stays away.
    """
    campaign, opening = fight.campaign, CommitLog(fight.encounter_id).moment(0)
    state, party = opening.state, set(campaign.characters.values_list("source", flat=True))
    characters = (unit for unit in state.units.values() if unit.roster_revision is not None)
    if gone := tuple(unit.id for unit in characters if unit.source not in party):
        outcome = resolve(campaign.ruleset, state, RemoveUnits(units=gone), RandomDice(), ROSTER)
        state = state if isinstance(outcome, Refusal) else outcome.state
    return play_on(fight, replace(state, name=fight.name), opening.entries)


def play_on(
    fight: CampaignEncounter, state: State[Any], entries: tuple[Entry, ...] = ()
) -> CampaignEncounter:
    """A new fight on the table that goes on from one of this one's states, within a turn or a prompt if need be."""
    campaign = fight.campaign
    with history.locked(campaign):
        results.record_released_results(fight)
        state = _with_todays_seats(campaign, Tokens(fight).forked(copies.for_a_fork(state)))
        fork = campaign.encounters.create(
            name=state.name, encounter=begin(state, entries), series=fight.series
        )
        move_table_to(campaign, fork)
    return fork


def move_table_to(campaign: Campaign, fight: CampaignEncounter | None) -> None:
    """Move every open page to this fight, or with None to the lobby. Of its series, this one's results then count."""
    if fight:
        campaign.encounters.filter(series=fight.series).update(settled=~Q(pk=fight.pk))
    campaign.current = fight.encounter if fight else None
    Campaign.objects.filter(pk=campaign.pk).update(current=campaign.current)
    announce(campaign.pk)


def _with_todays_seats(campaign: Campaign, state: State[Any]) -> State[Any]:
    """A character and any machine that it crews go to whoever plays it now. No unit stays with one who has left."""
    keys = set(campaign.seats.values_list("key", flat=True))
    players = {entry.source: entry.seat.key if entry.seat else None for entry in campaign.characters}
    units = {}
    for key, unit in state.units.items():
        controller = players.get(unit.source, unit.controller)
        units[key] = replace(unit, controller=controller if controller in keys else None)
    for pilot in [unit for unit in units.values() if unit.aboard in units]:
        machine = units[pilot.aboard or ""]
        units[machine.id] = replace(machine, controller=pilot.controller)
    return replace(state, units=units)
