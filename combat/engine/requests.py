"""Who may use the hand tools on whom. A player's change to someone else's unit waits for the GM as a request."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine import hand_tools
from combat.engine.acting import commands, require_hand_tools, require_no_pause
from combat.engine.commands import Actor, Command, GiveEffect, HandCommand, SettleRequests
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import known_state, knows_sheet
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import PARTY, Request, S, Unit

MOST_FROM_A_SEAT = 10
_MOST_UNITS = 20


def change_or_ask(fight: Fight[S], actor: Actor, command: HandCommand) -> None:
    if actor.is_gm:
        hand_tools.apply(fight, actor, command)
        return
    require_hand_tools(fight, actor)
    require_no_pause(fight, actor)
    if len(command.units) > _MOST_UNITS:
        raise Refusal("too_many", f"Change at most {_MOST_UNITS} units at once.")
    # A unit that the side does not see is refused as if it did not exist.
    known = Scene(fight.ruleset, known_state(fight, actor.side or PARTY))
    units = [known.unit(unit_id) for unit_id in dict.fromkeys(command.units)]
    if isinstance(command, GiveEffect) and command.source and not commands(actor, known.unit(command.source)):
        raise Refusal("not_yours", f"You do not command {known.unit(command.source).name}.")
    # Only the GM's word raises the dead, so even a player's own dead are changed by request.
    if all(commands(actor, unit) and not fight.ruleset._is_dead(unit.sheet) for unit in units):
        hand_tools.apply(fight, actor, command)
    else:
        _ask(fight, known, actor, command, units)


def settle(fight: Fight[S], actor: Actor, command: SettleRequests, read: Callable[[Any], Command]) -> None:
    """The GM accepts or declines. A player can only withdraw their own."""
    if command.accept and not actor.is_gm:
        raise Refusal("gm_only", "Only the GM can accept a request.")
    theirs = {each.id: each for each in fight.state.requests if actor.is_gm or each.seat == actor.seat}
    if not theirs.keys() >= set(command.requests):
        raise Refusal("stale", "That request is no longer open.")
    fight.change(requests=tuple(each for each in fight.state.requests if each.id not in command.requests))
    for request in (each for each in theirs.values() if each.id in command.requests):
        if not actor.is_gm:
            told = f"{actor.name} withdraws a request: {request.change}."
        else:
            told = f"The GM {'accepts' if command.accept else 'declines'} {request.name}'s request: {request.change}."
        fight.tell(told, kind="gm", only_side=request.side)
        if command.accept:
            _carry_out(fight, request, read(request.command))


def _ask(fight: Fight[S], known: Scene[S], actor: Actor, command: HandCommand, units: list[Unit[S]]) -> None:
    side, state = actor.side or PARTY, fight.state
    if sum(each.seat == actor.seat for each in state.requests) >= MOST_FROM_A_SEAT:
        raise Refusal(
            "too_many", f"You have {MOST_FROM_A_SEAT} requests open. Wait for the GM, or withdraw one."
        )
    for unit in units if isinstance(command, hand_tools.OF_THE_SHEET) else ():
        if not knows_sheet(side, unit):
            raise Refusal("secret", f"You cannot read {unit.name}'s sheet. Ask the GM in the chat.")
    changes = [hand_tools.describe(known, command, unit) for unit in units]
    request = Request(
        id=f"request-{state.requests_made + 1}",
        seat=actor.seat,
        side=side,
        name=actor.name,
        units=tuple(unit.id for unit in units),
        change=changes[0],
        command=msgspec.json.decode(msgspec.json.encode(command)),
    )
    fight.change(requests=(*state.requests, request), requests_made=state.requests_made + 1)
    whom: list[str | Unit[S]] = [word for unit in units for word in (" and ", unit)]
    fight.tell(
        f"{actor.name} asks the GM to change ", *whom[1:], f": {request.change}.", kind="gm", only_side=side
    )


def _carry_out(fight: Fight[S], request: Request, command: Command) -> None:
    assert isinstance(command, HandCommand)
    player = Actor("player", request.seat, request.side, request.name)
    hand_tools.apply(fight, player, replace(command, units=request.units))
