"""Who can fly, and in which ways a unit can make its standard move or a Boost."""

from typing import Literal

from combat.abilities.queries.standing import Standing, granted, standing
from combat.engine.scene import Scene
from combat.rulesets.lancer.conditions import can_fly, has_condition, is_grounded
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

# "fly" is a flier's own flight, and "take off" one that a system offers at a price. A "hop" is a flight that
# must land, and a "jump" one that is also limited in height.
Way = Literal["walk", "fly", "take off", "hop", "jump", "teleport"]


# A wall between hexes has no height of its own.
_WALL_HEIGHT = 2


def _traits(scene: Scene[Sheet], unit: Combatant) -> Standing:
    traits, owner = standing(scene, unit), scene.state.units.get(unit.deployed_by)
    return traits + standing(scene, owner) if owner and traits.trait("moves_like_owner") else traits


def _flight(unit: Combatant, traits: Standing) -> Way | None:
    if is_grounded(unit) or traits.trait("cannot_fly"):
        return None
    if can_fly(unit) or traits.trait("hovers"):
        return "fly"
    return "take off" if traits.trait("may_fly") else None


def flight_of(scene: Scene[Sheet], unit: Combatant) -> Way | None:
    """How it can stay in the air, if it can."""
    return _flight(unit, _traits(scene, unit))


def is_airborne(scene: Scene[Sheet], unit: Combatant) -> bool:
    return bool(unit.altitude and flight_of(scene, unit))


def hovers(scene: Scene[Sheet], unit: Combatant) -> bool:
    """Whether it may turn in flight, and stay in one place."""
    sheet = unit.sheet
    is_exempt = sheet.hovers or sheet.kind in ("drone", "deployable")
    return (
        is_exempt or not scene.rules(HouseRules).strict_flight or bool(standing(scene, unit).trait("hovers"))
    )


def ways_of(scene: Scene[Sheet], unit: Combatant, boost: bool, fly: bool | None) -> list[Way]:
    """The best first. `fly` demands flight or rules out one that has a price, which is otherwise the last resort."""
    traits = _traits(scene, unit)
    if traits.trait("teleports") and not traits.trait("cannot_teleport"):
        return ["teleport"]
    flight = _flight(unit, traits)
    if flight and (unit.altitude or (flight == "fly" and hovers(scene, unit))):
        return [flight]
    free: list[Way] = ["fly"] if flight == "fly" else []
    # A standard move is one leap, however it is split.
    may_leap = not is_grounded(unit) and (boost or not unit.sheet.turn.moved)
    if (
        may_leap
        and not traits.trait("cannot_fly")
        and traits.trait("flies_on_boost" if boost else "flies_on_move")
    ):
        free.append("hop")
    if may_leap and not boost and traits.trait("jumps"):
        free.append("jump")
    paid: list[Way] = ["take off"] if flight == "take off" and fly is not False else []
    return [*free, *paid] if fly else [*free, "walk", *paid]


def highest_hold(scene: Scene[Sheet], unit: Combatant) -> int:
    """The greatest altitude at which it can cling to a wall or to higher ground beside it."""
    if not granted(scene, unit, "clings") or has_condition(unit, "prone"):
        return 0
    board, hexes = scene.board, scene.hexes(unit)
    ground = scene.level(unit) - unit.altitude
    sides = [
        (at, near) for at in hexes for near in at.neighbours() if near in board.cells and near not in hexes
    ]
    return max(
        (
            max(board.cells[near].surface - ground, _WALL_HEIGHT * ((at, near) in board.closed))
            for at, near in sides
        ),
        default=0,
    )
