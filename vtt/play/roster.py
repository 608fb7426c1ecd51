"""A campaign's sheets: adding them, resting them, and assigning them to players."""

from typing import Any

import msgspec
from django.db import transaction
from msgspec.structs import replace

from combat.engine.commands import GM, Actor
from combat.engine.gm.units import numbered
from combat.engine.state import PARTY, State, Unit
from combat.scenarios.scenario import read_scenario
from combat.service import CommitLog, submit
from vtt.campaigns.models import Campaign, RosterEntry, Seat
from vtt.play import lobby

MOST_CHARACTERS_A_PLAYER = 6


def stored_sheet(campaign: Campaign, raw: dict[str, Any]) -> str:
    """The sheet as the JSON text to store. A wrong one raises a `Refusal` that names the field."""
    return msgspec.json.encode(campaign.ruleset.read_sheet(raw)).decode()


def plain(sheet: object) -> dict[str, Any]:
    """A sheet as it reads after storage, with lists for tuples, so that two can be compared."""
    return msgspec.json.decode(msgspec.json.encode(sheet), type=dict[str, Any])


def enrol(campaign: Campaign, part: str, name: str, sheet: dict[str, Any], **fields: Any) -> RosterEntry:
    """A name that is taken gets a number. Raises a `Refusal` if the sheet is wrong."""
    taken = set(campaign.roster.not_binned().values_list("name", flat=True))
    name = numbered(name[:76], taken) if name[:80] in taken else name[:80]
    entry = campaign.roster.create(part=part, name=name, sheet=stored_sheet(campaign, sheet), **fields)
    if entry.is_character:
        lobby.refresh(campaign)
    return entry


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


def rest(campaign: Campaign, entry: RosterEntry | None, actor: Actor) -> None:
    """Heal, repair and rearm one sheet, or with None the whole party's."""
    game = campaign.ruleset
    for each in [entry] if entry else campaign.characters:
        while True:
            sheet = msgspec.json.encode(game.rested(game.read_sheet(each.values))).decode()
            if each.revise(each.revision, sheet=sheet):
                break
    if entry is None or entry.is_character:
        lobby.refresh(campaign)
        lobby.say(campaign, actor, f"rests {entry or 'the party'}: healed, repaired and rearmed.")


def assign(entry: RosterEntry, seat: Seat | None) -> None:
    entry.revise(None, seat=seat)
    follow_assignment(entry)
    lobby.refresh(entry.campaign)


def matched_to_roster(campaign: Campaign, state: State[Any]) -> State[Any]:
    """A party unit from outside the roster stands for the character of the same name, if no other unit does."""
    known = set(campaign.roster.values_list("source", flat=True))
    present = {unit.source for unit in state.units.values()}
    absent = {entry.name: entry.source for entry in campaign.characters if entry.source not in present}
    units = {
        key: replace(unit, source=absent.pop(unit.name))
        for key, unit in state.units.items()
        if unit.side == PARTY and unit.source not in known and unit.name in absent
    }
    return replace(state, units=state.units | units)


def copies_on_table(entry: RosterEntry) -> list[Unit[Any]]:
    fight = entry.campaign.current_id
    units = CommitLog(fight).head.state.units.values() if fight else ()
    return [unit for unit in units if unit.source == entry.source]


def follow_assignment(entry: RosterEntry) -> None:
    """Whoever plays a character commands it in the fight on the table too."""
    controller = entry.seat.key if entry.seat else None
    for unit in copies_on_table(entry):
        if (fight := entry.campaign.current_id) and unit.controller != controller:
            submit(fight, GM, {"do": "edit_unit", "unit": unit.id, "controller": controller})
