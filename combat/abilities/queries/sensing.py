"""What a side learns of the units inside its sensor fields."""

from typing import Any

from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.holding import PASSIVE, concerning, is_heard
from combat.engine.scene import Scene
from combat.engine.state import Unit

_TRAITS = ("shows_sheet", "shows_figures")


def sensed_by(scene: Scene[Any], side: str) -> frozenset[str]:
    if not any(is_heard(scene, each) for each in _TRAITS):
        return frozenset()
    return scene.state.remember(
        ("sensed", side), lambda: frozenset(unit.id for unit in scene.units if shown_to(scene, side, unit))
    )


def shown_to(scene: Scene[Any], side: str | None, unit: Unit[Any]) -> str | None:
    """The trait that shows the most. Its ability's tests are not made, since they could rest on what is seen."""
    if side is None or unit.side == side or not any(is_heard(scene, each) for each in _TRAITS):
        return None
    given = [
        each for held in concerning(scene, unit, PASSIVE) if held.side == side for each in held.ability.do
    ]
    return next((trait for trait in _TRAITS if Grant(trait) in given), None)
