"""Jockey: a pilot on foot climbs onto an enemy mech, rides it and attacks it."""

from typing import Literal

from combat.abilities.resolution.conditions import give_condition
from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import PaidAction
from combat.rulesets.lancer.attack.valid_targets import require_within, target_named
from combat.rulesets.lancer.checks import roll_contest
from combat.rulesets.lancer.conditions import end_hidden
from combat.rulesets.lancer.damage.taking import deal_damage
from combat.rulesets.lancer.movement.riders import get_off, riders_of
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_OPTIONS = {
    "distract": "It is Impaired and Slowed until the end of its next turn.",
    "shred": "It takes 2 heat.",
    "damage": "It takes 4 kinetic damage.",
}


class Jockey(PaidAction, frozen=True, tag="jockey"):
    """A pilot who is already riding needs no contest."""

    target: str
    option: Literal["distract", "shred", "damage"] = "distract"

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Jockey"

    def require_available(self, scene: Scene[Sheet]) -> None:
        if scene.unit(self.unit).sheet.kind != "pilot":
            raise Refusal("not_a_pilot", "Only a pilot on foot can Jockey.")
        super().require_available(scene)

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        mech = target_named(scene, unit, self.target)
        if mech.sheet.kind != "mech" or mech.side == unit.side:
            raise Refusal("no_target", f"{mech.name} is not an enemy mech.")
        require_within(scene, unit, mech, 1, "a reach of")
        if unit.sheet.riding == mech.id:
            return Preview(notes=(f"You are riding {mech.name}, so there is no contest.",))
        return Preview(notes=(f"To climb onto {mech.name}: your Grit against its Hull. You win a tie.",))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        choices = tuple(Choice(each, each.title()) for each in _OPTIONS)
        return (ChoiceInput("option", "Option", self.option, choices, hint=_OPTIONS[self.option]),)

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        mech = fight.unit(self.target)
        end_hidden(fight, unit)
        if unit.sheet.riding != mech.id:
            if not roll_contest(fight, unit, "grit", mech, "hull"):
                fight.tell(unit, " fails to climb onto ", mech, ".")
                return
            fight.update(fight.write(unit, riding=mech.id), at=mech.at, altitude=mech.altitude)
            fight.tell(unit, " climbs onto ", mech, ".", tone="warn")
        if self.option != "distract":
            deal_damage(
                fight, mech, {"heat": 2} if self.option == "shred" else {"kinetic": 4}, cause="its rider"
            )
            return
        for condition in ("impaired", "slowed"):
            if give_condition(fight, mech, condition, user=unit, cause="Jockey"):
                fight.tell(mech, f" is now {condition.title()}.", tone="warn")


class ShakeOff(PaidAction, frozen=True, tag="shake_off"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Shake off"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if not riders_of(scene, unit):
            raise Refusal("no_rider", f"Nobody is riding {unit.name}.")
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        for rider in riders_of(fight, unit):
            if roll_contest(fight, unit, "hull", rider, "grit"):
                get_off(fight, rider)
            else:
                fight.tell(unit, " cannot shake off ", rider, ".")
