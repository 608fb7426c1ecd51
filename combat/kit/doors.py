"""Opening and shutting a door."""

from combat.engine.actions import Preview
from combat.engine.doors import open_door, shut_door
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.board import Edge
from combat.hexes.coords import Hex
from combat.kit.common_actions import CommonAction


class UseDoor(CommonAction[S], frozen=True, kw_only=True):
    """Open or shut the door between the unit and the hex `beyond`. A walk opens doors on its way by itself."""

    beyond: Hex

    def preview(self, scene: Scene[S]) -> Preview:
        unit = scene.unit(self.unit)
        door = self._door(scene, unit)
        self.check_price(scene, unit)
        return Preview(hexes=door.between)

    def perform(self, fight: Fight[S]) -> None:
        unit = fight.unit(self.unit)
        door = self._door(fight, unit)
        self.pay(fight, unit)
        opens = door.kind != "open_door"
        (open_door if opens else shut_door)(fight, door, unit)
        fight.tell(unit, " opens a door." if opens else " shuts a door.")

    def _door(self, scene: Scene[S], unit: Unit[S]) -> Edge:
        door = doors_beside(scene, unit).get(self.beyond)
        if door is None:
            raise Refusal("no_door", f"{unit.name} is not beside a door there.")
        if door.is_locked:
            raise Refusal("locked", "That door is locked.")
        return door


def doors_beside(scene: Scene[S], unit: Unit[S]) -> dict[Hex, Edge]:
    """The doors at a unit's edge, by the hex beyond each."""
    hexes = scene.hexes(unit)
    return {
        beyond: edge
        for at in hexes
        for beyond in at.neighbours()
        if beyond not in hexes and (edge := scene.board.edge_between(at, beyond)) and edge.is_door
    }
