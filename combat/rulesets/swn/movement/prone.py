"""Dropping prone, which is free, and rising, which is a move."""

from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.swn.actions.costs import require_able, require_unmoved, spend_move
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.sheet.model import Sheet


def can_drop_prone(sheet: Sheet) -> bool:
    return sheet.kind in ("person", "suit_mech")


class DropProne(Action[Sheet], frozen=True, tag="drop_prone"):
    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_able(scene, unit)
        if not can_drop_prone(unit.sheet):
            raise Refusal("cannot_drop", "Only a person or a suit mech can drop prone.")
        if "prone" in unit.sheet.statuses:
            raise Refusal("prone", f"{unit.name} is prone already.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        fight.tell(add_condition(fight, fight.unit(self.unit), "prone"), " drops prone.")


class Stand(Action[Sheet], frozen=True, tag="stand"):
    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        if "prone" not in unit.sheet.statuses:
            raise Refusal("standing", f"{unit.name} is not prone.")
        require_unmoved(scene, unit)
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        spend_move(fight, fight.unit(self.unit))
        fight.tell(fight.clear(fight.unit(self.unit), "prone"), " stands up.")
