"""The actions that change how a unit stands: dodge, brace, drop prone, stand and break free."""

from typing import ClassVar

from combat.dice.odds import at_least
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.mecha.actions.costs import (
    require_able,
    require_action,
    require_not_entangled,
    spend_action,
)
from combat.rulesets.mecha.checks import DIE, roll_text, skill_modifiers, total_of
from combat.rulesets.mecha.conditions import add_condition, immobilized_by, is_flying
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import all_lost
from combat.rulesets.mecha.sheet.fields import Status
from combat.rulesets.mecha.sheet.model import Sheet


class Stance(Action[Sheet], frozen=True):
    status: ClassVar[Status]
    log_text: ClassVar[str]

    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_action(scene, unit)
        if self.status in unit.sheet.statuses:
            raise Refusal("already", f"{unit.name} is already {self.status}.")
        if self.status == "dodging":
            cause = immobilized_by(unit)
            return Preview(notes=(f"Dodging has no effect while {cause}.",) if cause else ())
        if is_flying(unit):
            raise Refusal("flying", f"A flier cannot be {self.status}. Land first.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        fight.tell(
            add_condition(fight, spend_action(fight, fight.unit(self.unit)), self.status), self.log_text
        )


class Dodge(Stance, frozen=True, tag="dodge"):
    status = "dodging"
    log_text = " starts dodging."


class Brace(Stance, frozen=True, tag="brace"):
    status = "braced"
    log_text = " braces and takes aim."


class Drop(Stance, frozen=True, tag="drop"):
    status = "prone"
    log_text = " drops prone."


class Stand(Action[Sheet], frozen=True, tag="stand"):
    can_be_readied = True
    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_action(scene, unit)
        if "prone" not in unit.sheet.statuses:
            raise Refusal("not_prone", f"{unit.name} is not prone.")
        require_not_entangled(unit)
        if all_lost(unit.sheet, "leg"):
            raise Refusal("no_legs", f"{unit.name} has no leg left to stand on.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        fight.tell(fight.clear(spend_action(fight, fight.unit(self.unit)), "prone"), " stands up.")


class Relax(Action[Sheet], frozen=True, tag="relax"):
    """End a brace or a dodge early, at no cost."""

    can_be_taken_back = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_able(scene, unit)
        if not {"braced", "dodging"}.intersection(unit.sheet.statuses):
            raise Refusal("at_ease", f"{unit.name} is neither braced nor dodging.")
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        status = "braced" if "braced" in unit.sheet.statuses else "dodging"
        fight.tell(fight.clear(unit, status), f" is no longer {status}.")


class BreakFree(Action[Sheet], frozen=True, tag="break_free"):
    can_be_readied = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit = scene.unit(self.unit)
        require_action(scene, unit)
        if "entangled" not in unit.sheet.statuses:
            raise Refusal("not_entangled", f"{unit.name} is not entangled.")
        bonus, needed = total_of(skill_modifiers(unit.sheet, "melee")), scene.rules(HouseRules).break_free
        return Preview(notes=(f"{roll_text(bonus)}, needing {needed}: {at_least(DIE, needed - bonus):.0%}.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = spend_action(fight, fight.unit(self.unit))
        modifiers, needed = skill_modifiers(unit.sheet, "melee"), fight.rules(HouseRules).break_free
        rolled = fight.roll(DIE, "check").total + total_of(modifiers)
        freed = rolled >= needed
        fight.tell(
            fight.clear(unit, "entangled") if freed else unit,
            " breaks free." if freed else " struggles, but is held fast.",
            check=CheckRoll(unit.id, rolled, freed, tuple(modifiers)),
            details=[Detail("Total", f"{rolled}, needing {needed}")],
        )
