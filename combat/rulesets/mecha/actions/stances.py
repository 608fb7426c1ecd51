"""The actions that change how a unit stands: dodge, brace, drop prone, stand and break free."""

from typing import ClassVar

from combat.abilities.records import Result
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.mecha.actions.costs import (
    require_able,
    require_action,
    require_not_entangled,
    spend_action,
)
from combat.rulesets.mecha.checks import SkillRoll
from combat.rulesets.mecha.conditions import add_condition, immobilized_by, is_flying
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.body_parts import all_lost
from combat.rulesets.mecha.sheet.fields import Status
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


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
            cause = immobilized_by(scene, unit)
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
        return self._roll(scene).preview(scene)

    def perform(self, fight: Fight[Sheet]) -> None:
        spend_action(fight, fight.unit(self.unit))
        run_now(fight, self._roll(fight))

    def _roll(self, scene: Scene[Sheet]) -> SkillRoll:
        return BreakFreeRoll.of(scene, scene.unit(self.unit), "melee", scene.rules(HouseRules).break_free)


class BreakFreeRoll(SkillRoll, frozen=True, tag="break_free_roll"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        fight.tell(
            fight.clear(unit, "entangled") if result.succeeds else unit,
            " breaks free." if result.succeeds else " struggles, but is held fast.",
            check=CheckRoll(unit.id, result.total, result.succeeds, self.modifiers),
            details=[Detail("Total", self.shortfall(result))],
        )
