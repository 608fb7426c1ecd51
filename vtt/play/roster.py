"""A campaign's sheets: adding them, and assigning them to players."""

import re
from itertools import chain, count
from typing import Any

import msgspec
from django.db import transaction

from combat.engine.commands import GM
from combat.engine.scene import Scene
from combat.engine.sheets.applying import plain as plain
from combat.engine.state import PARTY, State, Unit
from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.scenarios.scenario import read_scenario
from vtt.campaigns.models import Campaign, RosterEntry, Seat
from vtt.play import lobby
from vtt.play.tokens import on_the_table

MOST_CHARACTERS_A_PLAYER = 6


def stored_sheet(campaign: Campaign, raw: dict[str, Any]) -> str:
    """The sheet as the JSON text to store. A wrong one raises a `Refusal` that names the field."""
    return msgspec.json.encode(campaign.ruleset.read_sheet(raw)).decode()


def is_taken(campaign: Campaign, name: str) -> bool:
    return name.casefold() in _names(campaign)


def free_name(campaign: Campaign, name: str) -> str:
    """A name that is taken gets a number."""
    taken, stem = _names(campaign), re.sub(r" [0-9]+$", "", name[:76])
    numbered = (f"{stem} {number}" for number in count(2))
    return next(each for each in chain((name[:80], name[:76]), numbered) if each.casefold() not in taken)


def _names(campaign: Campaign) -> set[str]:
    return {name.casefold() for name in campaign.roster.not_binned().values_list("name", flat=True)}


def create(campaign: Campaign, part: str, name: str, sheet: dict[str, Any], **fields: Any) -> RosterEntry:
    """Raises a `Refusal` if the sheet is wrong."""
    name = free_name(campaign, name)
    return campaign.roster.create(part=part, name=name, sheet=stored_sheet(campaign, sheet), **fields)


def scene_with(entry: RosterEntry, sheet: Any) -> Scene[Any]:
    """The entry alone on an empty board, to be described. Its unit's id is its `source`."""
    campaign = entry.campaign
    unit = Unit(
        id=entry.source,
        source=entry.source,
        name=entry.name,
        side=PARTY if entry.is_character else "enemies",
        controller=entry.seat.key if entry.seat else None,
        picture=entry.picture,
        at=Hex(0, 0),
        sheet=sheet,
    )
    state = State(
        name="", ruleset=campaign.game, house_rules=campaign.rules, board=Board(), units={unit.id: unit}
    )
    return Scene(campaign.ruleset, state)


def enrol(campaign: Campaign, part: str, name: str, sheet: dict[str, Any], **fields: Any) -> RosterEntry:
    """As `create`, and a character appears in the lobby."""
    entry = create(campaign, part, name, sheet, **fields)
    if entry.is_character:
        lobby.refresh(campaign)
    return entry


def restore(entry: RosterEntry) -> None:
    """From the bin, with a number if its name has been taken meanwhile."""
    if entry.binned:
        entry.revise(None, binned=None, name=free_name(entry.campaign, entry.name))


def spread_changes(campaign: Campaign) -> None:
    """Call this after any change to a character's sheet. The lobby and the fight on the table follow it."""
    if tokens := on_the_table(campaign):
        tokens.follow()
    lobby.refresh(campaign)


@transaction.atomic
def enrol_samples(campaign: Campaign) -> None:
    """Add the party of the game's demo, and one of each kind of its opponents."""
    seen = []
    for unit in read_scenario(campaign.ruleset.demo).state.units.values():
        if unit.side == PARTY:
            enrol(campaign, RosterEntry.Part.CHARACTER, unit.name, plain(unit.sheet))
        elif unit.sheet not in seen:
            seen.append(unit.sheet)
            name = unit.name.rstrip(" 0123456789") or unit.name
            enrol(campaign, RosterEntry.Part.OPPONENT, name, plain(unit.sheet))


def assign(entry: RosterEntry, seat: Seat | None) -> None:
    entry.revise(None, seat=seat)
    follow_assignment(entry)
    lobby.refresh(entry.campaign)


def follow_assignment(entry: RosterEntry) -> None:
    """Whoever plays a character commands it in the fight on the table too."""
    controller = entry.seat.key if entry.seat else None
    tokens = on_the_table(entry.campaign)
    if tokens and (unit := tokens.unit_of(entry)) and unit.controller != controller:
        tokens.commit_log.send(GM, {"do": "edit_unit", "unit": unit.id, "controller": controller})
