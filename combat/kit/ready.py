"""Readying an action, to take it on someone else's turn."""

from typing import Annotated

from msgspec import Meta

from combat.engine.actions import Preview
from combat.engine.display import Input, TextInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S
from combat.kit.common_actions import CommonAction


class Ready(CommonAction[S], frozen=True, kw_only=True):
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
