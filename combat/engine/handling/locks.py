"""The doors beside a unit, and the keys that it has for them."""

from combat.engine.handling.props import held_by
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, pilot_of
from combat.engine.state import S, Unit
from combat.hexes.board import Edge
from combat.hexes.coords import Hex


def doors_beside(scene: Scene[S], unit: Unit[S]) -> dict[Hex, Edge]:
    """The doors at a unit's edge, by the hex beyond each."""
    hexes = scene.hexes(unit)
    return {
        beyond: edge
        for at in hexes
        for beyond in at.neighbours()
        if beyond not in hexes and (edge := scene.board.edge_between(at, beyond)) and edge.is_door
    }


def door_towards(scene: Scene[S], unit: Unit[S], beyond: Hex) -> Edge:
    if (door := doors_beside(scene, unit).get(beyond)) is None:
        raise Refusal("no_door", f"{unit.name} is not beside a door there.")
    return door


def key_for(scene: Scene[S], unit: Unit[S], door: Edge) -> str | None:
    """The name of what the unit has that fits. A machine has its pilot's things too."""
    if door.lock is None or not (wanted := _plain(door.lock.key)):
        return None
    names = [item.name for item in held_by(scene, unit)]
    for owner in filter(None, (unit, pilot_of(scene, unit))):
        names += scene.ruleset._handling.belongings(owner.sheet)
    return next((name for name in names if _plain(name) == wanted), None)


def locked_refusal(door: Edge) -> Refusal:
    """It never names the key."""
    if door.lock is None or not (door.lock.check or door.lock.key):
        return Refusal("locked", "That door is locked.")
    if door.lock.check is None:
        return Refusal("locked", "That door is locked, and needs a key.")
    return Refusal("locked", "That door is locked, but its lock can be tried.")


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
