"""A unit's look, as far as one audience may know it."""

import math

from combat.engine.looks import Look, TokenState, silhouette_of
from combat.engine.scene import Scene
from combat.engine.state import S, Unit

_FIGURES_A_HEX = 3
_MOST_FIGURES = 36


def look_of(scene: Scene[S], unit: Unit[S], health: float, is_gm: bool) -> Look:
    """`health` is what the audience is shown, so that counting a crowd tells them no more than its bar does."""
    rules, body = scene.ruleset._looks, scene.ruleset.body(unit)
    state: TokenState | None = "dormant" if is_gm and unit.dormant else None
    if body.defeated:
        state = rules.defeated_state(unit, body)
    figures = 0
    if body.icon == "crowd":
        whole = min(_MOST_FIGURES, _FIGURES_A_HEX * len(scene.hexes(unit)))
        figures = max(1, math.ceil(whole * health))
    return Look(
        silhouette_of(scene.ruleset, unit),
        state,
        rules.rounds_left(scene, unit) if state == "dying" else None,
        figures,
    )
