"""Opening and shutting a door."""

from combat.engine.actions import Preview
from combat.engine.doors import open_door, shut_door
from combat.engine.fight import Fight
from combat.engine.handling.locks import door_towards, doors_beside, key_for, locked_refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.board import Edge
from combat.hexes.coords import Hex
from combat.kit.common_actions import CommonAction

__all__ = ["UseDoor", "doors_beside"]


class UseDoor(CommonAction[S], frozen=True, kw_only=True):
    """Open or shut the door between the unit and the hex `beyond`. A locked one needs its key.

    A walk opens the doors on its way by itself.
    """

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
        verb = "unlocks and opens" if door.is_locked else "opens" if opens else "shuts"
        (open_door if opens else shut_door)(fight, door, unit)
        fight.tell(unit, f" {verb} a {'secret ' * (door.kind == 'secret_door')}door.")

    def _door(self, scene: Scene[S], unit: Unit[S]) -> Edge:
        door = door_towards(scene, unit, self.beyond)
        if door.is_locked and key_for(scene, unit, door) is None:
            raise locked_refusal(door)
        return door
