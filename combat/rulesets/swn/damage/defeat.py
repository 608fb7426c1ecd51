"""What becomes of a unit at 0 HP: it is wrecked, knocked out, killed or dying, and may be stabilised."""

from combat.abilities.records import Event
from combat.engine.actions import Action, Preview
from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost
from combat.engine.touch import is_within_arms_reach
from combat.rulesets.swn.actions.costs import require_action, spend_action
from combat.rulesets.swn.checks import (
    RollCheck,
    check_event,
    check_modifiers,
    expected,
)
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet, is_player_character
from combat.rulesets.swn.sheet.skills import spellings


def defeat(fight: Fight[Sheet], unit: Combatant, non_lethal: bool) -> None:
    sheet = unit.sheet
    if sheet.kind != "person":
        fight.tell(unit, " is scattered." if sheet.is_mob else " is wrecked.", tone="danger")
    elif non_lethal:
        fight.tell(add_condition(fight, unit, "unconscious"), " is knocked out.", tone="danger")
    elif is_player_character(unit):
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


def _stabilising(unit: Combatant) -> Event:
    return check_event(unit, "stabilising", *spellings("medical"))


class StabiliseCheck(RollCheck, frozen=True, kw_only=True, tag="stabilise_check"):
    patient: str

    def finish(self, fight: Fight[Sheet]) -> None:
        patient, passed = fight.unit(self.patient), self.check.passed
        if passed and "dying" in patient.sheet.statuses:
            add_condition(fight, patient, "stable")
        self.tell(
            fight, fight.unit(self.unit), " stabilises " if passed else " fails to stabilise ", patient, "."
        )


class Stabilise(Action[Sheet], frozen=True, tag="stabilise"):
    target: str

    can_be_readied = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        unit, patient = scene.unit(self.unit), scene.unit(self.target)
        place = outermost(scene, patient)
        require_action(scene, unit)
        if "dying" not in patient.sheet.statuses:
            raise Refusal("not_dying", f"{patient.name} is not dying.")
        if not is_within_arms_reach(scene, unit, place):
            raise Refusal("out_of_reach", f"Stand beside {patient.name} to stabilise them.")
        difficulty = scene.rules(HouseRules).stabilise_check
        event = _stabilising(unit)
        chance = expected(scene, event, self._modifiers(scene), difficulty).chance(scene, event)
        return Preview(notes=(f"Medical and Intelligence against {difficulty}: {chance:.0%}.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        spend_action(fight, unit)
        check = StabiliseCheck(
            unit=unit.id,
            event=_stabilising(unit),
            modifiers=self._modifiers(fight),
            needed=fight.rules(HouseRules).stabilise_check,
            patient=self.target,
        )
        run_now(fight, check)

    def _modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        return check_modifiers(scene, scene.unit(self.unit), "medical", "intelligence")
