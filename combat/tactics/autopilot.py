"""Plays any unit of any game through its offers and previews, knowing only what its side knows.

It keeps no plan. Each decision is one command worked out from the state, so it can be stopped or undone at any
point, and carried on by another process.
"""

from heapq import nsmallest
from statistics import median_low
from typing import Any

import msgspec

from combat.engine import turns
from combat.engine.acting import ActingUnit
from combat.engine.actions import Action
from combat.engine.commands import AUTOPILOT
from combat.engine.fog.knowledge import known_state
from combat.engine.scene import Scene
from combat.engine.state import AutopilotSettings, S, Unit
from combat.hexes.coords import Hex
from combat.tactics.answers import answer
from combat.tactics.policy import Policy
from combat.tactics.turn_planner import TurnPlanner

# In a larger fight, only the nearest enemies decide who acts first.
_ENEMIES_WEIGHED = 24


def deciding_side(scene: Scene[S]) -> str | None:
    """The side that the table is waiting for."""
    state = scene.state
    unit = state.units.get(state.prompt.unit if state.prompt else state.turn.active or "")
    return unit.side if unit else state.turn.choosing


def is_due(scene: Scene[S]) -> bool:
    """Whether the GM has left the next decision to the autopilot."""
    state = scene.state
    if state.piloting == AutopilotSettings() or state.phase != "running" or state.paused or scene.free_play:
        return False
    if (side := deciding_side(scene)) is None or (state.prompt is None and turns.reason_to_end(scene)):
        return False
    active = state.units.get(state.turn.active or "")
    has_the_turn = side == (active.side if active else state.turn.choosing)
    if side in state.piloting.sides or (state.piloting.one_turn and has_the_turn):
        return True
    deciding = state.units.get(state.prompt.unit) if state.prompt else active
    return state.piloting.plays(deciding) if deciding else bool(_own_choosable(scene))


def _own_choosable(scene: Scene[S]) -> list[Unit[S]]:
    """Those of its units that it could activate now."""
    state = scene.state
    own = (unit for unit in scene.units if state.piloting.plays(unit) and unit.id not in state.turn.passing)
    return [unit for unit in own if turns.is_choosable(scene, unit)]


def decide(truth: Scene[S], policy: Policy = Policy.FULL) -> dict[str, Any] | None:
    """The next command for whoever has the prompt, the turn or the choice of who acts."""
    state = truth.state
    if state.prompt is not None:
        return {"do": "answer", "choice": answer(truth, state.prompt, policy), "token": state.prompt.token}
    if state.turn.active is None:
        unit = _next_to_activate(truth)
        return None if unit is None else {"do": "activate", "unit": unit.id}
    unit = truth.unit(state.turn.active)
    action = None if truth.defeated(unit) else _planner(truth, unit, policy).action()
    if (action := action or _followers_action(truth, unit, policy)) is None:
        return {"do": "end_turn", "token": turns.turn_token(state)}
    command: dict[str, Any] = msgspec.to_builtins(action)
    return command


def _planner(truth: Scene[S], unit: Unit[S], policy: Policy) -> TurnPlanner[S]:
    return TurnPlanner(ActingUnit(truth, AUTOPILOT, unit.id, override=False, activate=False), policy)


def _followers_action(truth: Scene[S], owner: Unit[S], policy: Policy) -> Action[S] | None:
    """The next action of an armed unit that acts in its owner's turn."""
    for follower in turns.followers(truth, owner.id):
        planner = _planner(truth, follower, policy)
        if planner.positions.is_armed and (action := planner.action()):
            return action
    return None


def _next_to_activate(truth: Scene[S]) -> Unit[S] | None:
    """Its own units go before the GM's, and whoever is nearest the enemy acts first."""
    if truth.state.turn.choosing is None:
        return None
    known = Scene(truth.ruleset, known_state(truth, truth.state.turn.choosing))
    choosable = [unit for unit in known.state.units.values() if turns.is_choosable(known, unit)]
    waiting = _own_choosable(known) or choosable
    if not waiting:
        return None
    middle = Hex(median_low(unit.at.q for unit in waiting), median_low(unit.at.r for unit in waiting))
    enemies = nsmallest(
        _ENEMIES_WEIGHED, (each.at for each in known.enemies_of(waiting[0])), key=middle.distance
    )
    return min(waiting, key=lambda unit: min(map(unit.at.distance, enemies), default=0))
