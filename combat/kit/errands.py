"""Two things that a unit can do in every game, at a price that each game sets: ready an action, and use a door."""

from typing import Annotated

from msgspec import Meta

from combat.engine.actions import Action, Preview
from combat.engine.display import Input, TextInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.board import Edge
from combat.hexes.coords import Hex


class Errand(Action[S], frozen=True, kw_only=True):
    def check_price(self, scene: Scene[S], unit: Unit[S]) -> None:
        """Raise a `Refusal` if the unit cannot pay."""
        raise NotImplementedError

    def pay(self, fight: Fight[S], unit: Unit[S]) -> None:
        raise NotImplementedError


class Ready(Errand[S], frozen=True, kw_only=True):
    """Until its next turn, the unit may take one action that `can_be_readied`. The table judges the trigger."""

    trigger: Annotated[str, Meta(max_length=200)] = ""

    def preview(self, scene: Scene[S]) -> Preview:
        unit = scene.unit(self.unit)
        if scene.free_play:
            raise Refusal("no_turns", "Outside a fight there is no need to ready an action.")
        if unit.readied is not None:
            raise Refusal("readied", f"{unit.name} already has an action ready.")
        self.check_price(scene, unit)
        return Preview(notes=("When the trigger comes, select this unit and act, on anyone's turn.",))

    def perform(self, fight: Fight[S]) -> None:
        self.pay(fight, fight.unit(self.unit))
        unit = fight.update(fight.unit(self.unit), readied=self.trigger.strip())
        fight.tell(unit, " readies an action.")
        if unit.readied:
            fight.tell(unit, f"'s trigger: {unit.readied}", only_side=unit.side)

    def inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        return (
            TextInput("trigger", "Trigger", self.trigger, "Such as: when someone comes through the door."),
        )


class UseDoor(Errand[S], frozen=True, kw_only=True):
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
        opens = door.kind == "door"
        fight.change(board=fight.board.with_edge(door.at, door.direction, "open_door" if opens else "door"))
        fight.tell(unit, " opens a door." if opens else " shuts a door.")

    def _door(self, scene: Scene[S], unit: Unit[S]) -> Edge:
        door = doors_beside(scene, unit).get(self.beyond)
        if door is None:
            raise Refusal("no_door", f"{unit.name} is not beside a door there.")
        if door.kind == "locked_door":
            raise Refusal("locked", "That door is locked.")
        return door


def doors_beside(scene: Scene[S], unit: Unit[S]) -> dict[Hex, Edge]:
    """The doors at a unit's edge, by the hex beyond each."""
    hexes = scene.hexes(unit)
    return {
        beyond: edge
        for at in hexes
        for beyond in at.neighbours()
        if beyond not in hexes and (edge := scene.board.edge_between(at, beyond)) and edge.kind != "wall"
    }
