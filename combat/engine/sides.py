"""Which sides are still in the fight."""

from msgspec.structs import replace

from combat.engine.scene import Scene, is_due_later, is_idle
from combat.engine.state import S, Unit


def standing_sides(scene: Scene[S]) -> set[str]:
    """The sides with a unit in play, or one whose round is still to come. An event may never happen."""
    coming = (unit for unit in scene.state.units.values() if is_due_later(unit) and unit.arrives is not None)
    return {unit.side for unit in (*scene.units, *coming) if not is_inert(scene, unit)}


def is_inert(scene: Scene[S], unit: Unit[S]) -> bool:
    """It does not act for itself: a barrier, an empty machine, a pilot aboard, or a unit that is led."""
    return scene.body(unit).inert or is_idle(scene, unit)


def without_dormant(scene: Scene[S]) -> Scene[S]:
    awake = {key: unit for key, unit in scene.state.units.items() if not unit.dormant}
    return Scene(scene.ruleset, replace(scene.state, units=awake))
