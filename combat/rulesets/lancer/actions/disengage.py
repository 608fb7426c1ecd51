"""Getting away from an enemy: Disengage, and breaking a grapple."""

from combat.engine.actions import Preview
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import PaidAction, update_turn
from combat.rulesets.lancer.checks import roll_contest
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Disengage(PaidAction, frozen=True, tag="disengage"):
    can_be_taken_back = True

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Disengage"

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        fight.tell(update_turn(fight, unit, disengaged=True), " disengages.")


class BreakGrapple(PaidAction, frozen=True, tag="break_grapple"):
    """Whoever began a grapple lets go freely. The other must win a contest of Hull."""

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        grabbed = any(each.defender.id == self.unit for each in grapples_of(scene, scene.unit(self.unit)))
        return ("quick", "Break free") if grabbed else ("free", "Let go")

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if not grapples_of(scene, unit):
            raise Refusal("no_grapple", f"{unit.name} is not in a grapple.")
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        for grapple in grapples_of(fight, unit):
            if grapple.attacker.id == unit.id or roll_contest(fight, unit, "hull", grapple.attacker, "hull"):
                fight.write(grapple.attacker, grappling=None)
                fight.tell(unit, " ends the grapple with ", grapple.other(unit), ".")
            else:
                fight.tell(unit, " cannot break free of ", grapple.attacker, ".")


class ContestGrapple(PaidAction, frozen=True, tag="contest_grapple"):
    """Between equals, whoever wins a contest of Hull counts as the larger until the next."""

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "protocol", "Contest the grapple"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if all(each.lead for each in grapples_of(scene, unit)):
            raise Refusal("no_grapple", f"{unit.name} is not in a grapple with an equal.")
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        even = [each for each in grapples_of(fight, unit) if not each.lead]
        won = roll_contest(fight, unit, "hull", even[0].other(unit), "hull")
        for each in even:
            fight.write(each.attacker, outwrestled=won != (each.attacker.id == unit.id))
        winner, loser = (unit, even[0].other(unit))[:: 1 if won else -1]
        fight.tell(winner, " has the upper hand: ", loser, " is Immobilized.", tone="warn")
