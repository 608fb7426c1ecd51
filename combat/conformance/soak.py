"""Whole fights, checked after every command for what must always hold."""

import random
from typing import Any

from msgspec.structs import replace

from combat.conformance.playing import require
from combat.conformance.random_play import random_decision
from combat.engine.scene import Scene
from combat.engine.storage.encoding import decode_state, encode_state
from combat.projection.audiences import GM_AUDIENCE, PUBLIC
from combat.projection.projecting import view_for
from combat.scenarios.scenario import Scenario
from combat.tactics.autopilot import decide
from combat.tactics.simulation import played_out

_ROUNDS = 10


def soak(scenario: Scenario, seed: int) -> int:
    """Play one fight and count its commands. By the seed, it is the autopilot's, a random one, or under fog."""
    chooser = random.Random(seed)

    def player(scene: Scene[Any]) -> dict[str, Any] | None:
        _check(scene, seed)
        if seed % 3 == 1:
            decision = random_decision(scene, chooser)
            return decision.command if decision else None
        return decide(scene)

    settings = replace(scenario.state.settings, round_limit=_ROUNDS, fog="sight" if seed % 3 == 2 else "off")
    table = played_out(scenario._replace(state=replace(scenario.state, settings=settings)), str(seed), player)
    _check(table.scene, seed)
    require(
        decode_state(scenario.ruleset, encode_state(table.state)) == table.state, "The end does not load."
    )
    for audience in (GM_AUDIENCE, PUBLIC):
        for unit in view_for(scenario.ruleset, table.state, audience).units.values():
            require(0 <= unit.health <= 1, f"Fight {seed}: {unit.id} has the health {unit.health}.")
    return len(table.commits) - 1


def _check(scene: Scene[Any], seed: int) -> None:
    state = scene.state
    require(bool(state.stack) == (state.prompt is not None), f"Fight {seed}: a step is left with no prompt.")
    require(state.turn.active in (None, *state.units), f"Fight {seed}: the turn is nobody's.")
    # A walker may be inside an ally while it waits for an answer.
    for unit in scene.units if state.prompt is None else ():
        require(
            scene.fits(unit) or not scene.body(unit).solid,
            f"Fight {seed}: {unit.id} stands where it does not fit.",
        )
