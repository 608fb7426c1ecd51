"""What becomes of a unit at 0 HP: it is wrecked, knocked out, killed or dying, and may be stabilised."""

from combat.engine.actions import Action, Preview
from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import PARTY
from combat.rulesets.swn.actions.costs import require_action, spend_action
from combat.rulesets.swn.checks import check_chance, check_details, check_modifiers, roll_check
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet


def defeat(fight: Fight[Sheet], unit: Combatant, non_lethal: bool) -> None:
    sheet = unit.sheet
    if sheet.kind != "person":
        fight.tell(unit, " is scattered." if sheet.is_mob else " is wrecked.", tone="danger")
    elif non_lethal:
        fight.tell(add_condition(fight, unit, "unconscious"), " is knocked out.", tone="danger")
    elif sheet.character == "player" or (sheet.character == "by side" and unit.side == PARTY):
        limit = rounds_text(fight.rules(HouseRules).dying_rounds)
        fight.tell(
            add_condition(fight, unit, "dying"), f" is dying, with {limit} to be stabilised.", tone="danger"
        )
    else:
        fight.tell(add_condition(fight, unit, "dead"), " is killed.", tone="danger")


def count_down_dying(fight: Fight[Sheet]) -> None:
    """Each dying unit loses one of its rounds, and dies when none is left."""
    limit = fight.rules(HouseRules).dying_rounds
    for unit in fight.state.units.values():
        if "dying" in unit.sheet.statuses:
            left = limit - fight.write(unit, rounds_dying=unit.sheet.rounds_dying + 1).sheet.rounds_dying
            if left > 0:
                fight.tell(unit, f" is dying: {rounds_text(left)} left.", tone="danger")
            else:
                fight.tell(add_condition(fight, unit, "dead"), " dies.", tone="danger")


def rounds_text(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"


class Stabilise(Action[Sheet], frozen=True, tag="stabilise"):
    target: str

    can_be_readied = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit, patient = scene.unit(self.unit), scene.unit(self.target)
        require_action(scene, unit)
        if "dying" not in patient.sheet.statuses:
            raise Refusal("not_dying", f"{patient.name} is not dying.")
        if scene.distance(unit, patient) > 1 or not scene.sees(unit, patient):
            raise Refusal("out_of_reach", f"Stand beside {patient.name} to stabilise them.")
        difficulty = scene.rules(HouseRules).stabilise_check
        chance = check_chance(self._modifiers(scene), difficulty)
        return Preview(notes=(f"Medical and Intelligence against {difficulty}: {chance:.0%}.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit, patient = fight.unit(self.unit), fight.unit(self.target)
        spend_action(fight, unit)
        difficulty = fight.rules(HouseRules).stabilise_check
        check = roll_check(fight, unit, self._modifiers(fight), difficulty)
        if check.passed:
            add_condition(fight, patient, "stable")
        fight.tell(
            unit,
            " stabilises " if check.passed else " fails to stabilise ",
            patient,
            ".",
            tone="good" if check.passed else "warn",
            check=check,
            details=check_details(check, difficulty),
        )

    def _modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        return check_modifiers(scene, scene.unit(self.unit), "medical", "intelligence")
