"""The table that `serve --demo` and `serve --scenario` open."""

from dataclasses import dataclass

import msgspec
from django.db import transaction
from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine.gm.units import numbered
from combat.engine.state import PARTY, AutopilotSettings
from combat.engine.storage import upgrades
from combat.scenarios.opening import opened
from combat.scenarios.scenario import Scenario
from combat.service import begin
from vtt.access.links import open_links
from vtt.campaigns.models import Campaign, CampaignEncounter, Seat
from vtt.maps.pictures import PreparedPicture
from vtt.maps.scenario_pictures import with_own_pictures
from vtt.play import history
from vtt.play.encounters import play_again
from vtt.play.tokens import Tokens

_SOLO = ":solo"


@dataclass(frozen=True)
class OpenTable:
    """`links` are paths, by the label that is printed before them."""

    links: dict[str, str]
    resumed: bool


def open_solo(origin: str, scenario: Scenario, *, afresh: bool) -> str:
    """The player's link to a second copy of the fight, in which the autopilot plays every other side."""
    state = scenario.state
    others = tuple(dict.fromkeys(unit.side for unit in state.units.values() if unit.side != PARTY))
    alone = replace(
        state, piloting=AutopilotSettings(others), settings=replace(state.settings, ends_itself=True)
    )
    return open_table(origin + _SOLO, scenario._replace(state=alone), afresh=afresh).links["Player"]


def is_solo(campaign: Campaign) -> bool:
    return (campaign.origin or "").endswith(_SOLO)


def play_solo_again(campaign: Campaign) -> None:
    """Does nothing until the fight is over, so asking twice starts one fight."""
    with history.locked(campaign):
        campaign.refresh_from_db()
        fight = campaign.encounters.filter(encounter=campaign.current_id or 0).first()
        if fight and Tokens(fight).state.phase == "ended":
            play_again(fight)


@transaction.atomic
def open_table(
    origin: str, scenario: Scenario, *, afresh: bool, art: PreparedPicture | None = None
) -> OpenTable:
    """Each origin has one campaign. Starting afresh keeps its links, and the old fight too.

    `art` is the picture of the scenario's map file.
    """
    campaign = Campaign.objects.filter(origin=origin).first() or Campaign(
        origin=origin, game=scenario.ruleset.id
    )
    if campaign.binned:
        campaign.revise(None, binned=None)
    resumed = campaign.current_id is not None and not afresh
    if not resumed:
        campaign.save()
        scenario = scenario._replace(state=with_own_pictures(campaign, scenario.state, art))
        outcome = opened(scenario, RandomDice())
        campaign.current = encounter = begin(outcome.state, outcome.entries)
        campaign.name, campaign.game = encounter.name, encounter.ruleset
        campaign.house_rules = msgspec.to_builtins(outcome.state.house_rules)
        campaign.format = upgrades.FORMAT
        campaign.save()
        CampaignEncounter.objects.create(
            campaign=campaign, encounter=encounter, name=encounter.name, settled=False
        )
    watch = open_links().filter(campaign=campaign).first() or campaign.spectator_links.create()
    paths = {role.label: _seat(campaign, role).get_absolute_url() for role in Seat.Role}
    return OpenTable(paths | {"Spectator": watch.get_absolute_url()}, resumed)


def _seat(campaign: Campaign, role: Seat.Role) -> Seat:
    """The first seat may have been given another role since, and it keeps its key."""
    if seat := campaign.seats.filter(role=role).first():
        return seat
    key = numbered(f"{role}-1", set(campaign.seats.values_list("key", flat=True)), "-")
    return campaign.seats.create(role=role, name=role.label, key=key)
