"""Tech actions that need no roll. Invade is an attack."""

from typing import ClassVar

from combat.abilities.queries.standing import (
    with_bonus,
)
from combat.abilities.records import Context
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.giving import apply
from combat.engine.actions import Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.abilities.vocabulary import BOLSTERED
from combat.rulesets.lancer.actions.costs import PaidAction, update_turn
from combat.rulesets.lancer.attack.senses import tech_barrier, tech_immunity
from combat.rulesets.lancer.attack.valid_targets import require_within, target_named
from combat.rulesets.lancer.conditions import end_hidden, has_condition
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class QuickTech(PaidAction, frozen=True, kw_only=True):
    target: str

    title: ClassVar[str]

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick_tech", self.title

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if unit.sheet.kind != "mech":
            raise Refusal("no_systems", "Only a mech can take tech actions.")
        target = target_named(scene, unit, self.target)
        require_within(scene, unit, target, with_bonus(scene, unit, "sensors", unit.sheet.sensors), "Sensors")
        if has_condition(target, "shut_down"):
            raise Refusal("immune", f"{target.name} is shut down, and immune to tech actions.")
        if cause := tech_immunity(scene, target):
            raise Refusal("immune", f"{target.name} is immune to tech actions, because of {cause}.")
        return Preview()


class LockOn(QuickTech, frozen=True, tag="lock_on"):
    title = "Lock On"

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        target = fight.unit(self.target)
        fight.tell(unit, " locks on to ", target, ".", tone="info")
        give_condition(fight, target, "lock_on", "scene", unit)
        end_hidden(fight, unit)


class Bolster(QuickTech, frozen=True, tag="bolster"):
    title = "Bolster"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        preview, target = super().preview_effect(scene, unit), scene.unit(self.target)
        if cause := tech_barrier(scene, target):
            raise Refusal("immune", f"{target.name} cannot benefit from tech actions, because of {cause}.")
        return preview

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        target = fight.unit(self.target)
        fight.tell(unit, " bolsters ", target, ": +2 Accuracy on its next check or save.", tone="info")
        apply(fight, unit, Context(unit.id, unit.side, "Bolster"), BOLSTERED, target)


class Scan(QuickTech, frozen=True, tag="scan"):
    title = "Scan"

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        target = fight.unit(self.target)
        fight.update(target, scanned_by=tuple(dict.fromkeys((*target.scanned_by, unit.side))))
        fight.tell(unit, " scans ", target, ", and can read its sheet.", tone="info")


class FullTech(PaidAction, frozen=True, tag="full_tech"):
    """Two quick tech options follow, which may be the same one."""

    can_be_taken_back = True

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full_tech", "Full Tech"

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        fight.tell(update_turn(fight, unit, techs=2 * fight.rationed(unit)), " begins a Full Tech action.")
