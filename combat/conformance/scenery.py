"""The two-worlds check for secret doors, keys, hidden props and pins."""

from typing import Any

from msgspec.structs import replace

from combat.conformance.playing import RandomPlay
from combat.conformance.two_worlds import (
    ALL_BUT_THE_GM,
    questions_before,
    require_different_for_gm,
    require_same_replies,
    require_same_views,
)
from combat.engine.state import PARTY, Item, State
from combat.hexes.board import Edge, Pin
from combat.hexes.challenges import Lock
from combat.scenarios.scenario import Scenario

_BEYOND_ANY_SEARCH = 50


def scenery_keeps_its_secrets(scenario: Scenario, seed: int, commands: int) -> None:
    """Where one world has walls, the other has secret doors. It also has another key, a hidden prop and a pin."""
    plays = [
        RandomPlay(scenario._replace(state=_furnished(scenario.state, is_secretive)), seed)
        for is_secretive in (False, True)
    ]
    require_different_for_gm(plays)
    for index, decision in plays[0].decisions(commands):
        require_same_replies(plays, "the scenery", questions_before(decision))
        for play in plays:
            play.send(index, decision)
        require_same_views(plays, "the scenery", decision.command, ALL_BUT_THE_GM)


def _furnished(state: State[Any], is_secretive: bool) -> State[Any]:
    """It all stands round the players' units, where it is most in the way."""
    board = state.board
    places = [unit.at for unit in state.units.values() if unit.side == PARTY and unit.aboard is None]
    for at in places:
        for direction in (0, 3):
            secret = Edge(at, direction, "secret_door", find=_BEYOND_ANY_SEARCH)
            board = board.with_side(secret if is_secretive else Edge(at, direction))
        board = board.with_side(Edge(at, 1, "locked_door", lock=Lock(key=f"Key {is_secretive}")))
    if not is_secretive:
        return replace(state, board=board)
    prop = Item("cache", "Cache", places[0], use="Open", portable=True, hidden=True, find=_BEYOND_ANY_SEARCH)
    return replace(state, board=replace(board, pins=(Pin(places[0], "Trap"),)), items=(*state.items, prop))
