"""Prepare, which holds a quick action to take later as a reaction."""

from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.kit import ready
from combat.rulesets.lancer.actions.costs import drop_prepared, require_action, spend_action
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Prepare(ready.Ready[Sheet], frozen=True, tag="ready"):
    def check_price(self, scene: Scene[Sheet], unit: Combatant) -> None:
        require_action(scene, self, "quick", "Prepare")

    def pay(self, fight: Fight[Sheet], unit: Combatant) -> None:
        spend_action(fight, self, "quick", "Prepare")

    def preview(self, scene: Scene[Sheet]) -> Preview:
        preview = super().preview(scene)
        warning = (
            "Do this last: while it is held, there is no moving, acting or other reaction."
            if scene.rules(HouseRules).strict_prepare
            else "Do this last: moving or acting gives it up, and there are no other reactions while it is held."
        )
        return replace(preview, notes=(*preview.notes, warning))


class DropPrepared(Action[Sheet], frozen=True, tag="drop_prepared"):
    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        if (unit := scene.unit(self.unit)).readied is None:
            raise Refusal("not_readied", f"{unit.name} has no prepared action.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        drop_prepared(fight, fight.unit(self.unit))
