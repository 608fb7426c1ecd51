"""Locks, searches and props take one action. Force is a Melee check, and the rest are rolled on Reflexes alone."""

from collections.abc import Mapping

from combat.abilities.records import Event, Result
from combat.engine.actions import Action
from combat.engine.checks import CheckRoll
from combat.engine.fight import Fight
from combat.engine.handling.attempts import conclude
from combat.engine.handling.rules import Attempt, CheckOdds, HandlingRules, Price, by_hand
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.hexes.challenges import Grade
from combat.rulesets.mecha.actions.costs import require_able, require_action, spend_action
from combat.rulesets.mecha.checks import OwnRoll, own_modifiers, roll_text, total_of
from combat.rulesets.mecha.sheet.fields import Skill
from combat.rulesets.mecha.sheet.model import Combatant, Sheet


class HandlingCheck(OwnRoll, frozen=True, kw_only=True, tag="handling_check"):
    attempt: Attempt

    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        conclude(fight, self.attempt, CheckRoll(unit.id, result.total, result.succeeds, self.modifiers))


class MechaHandling(HandlingRules):
    difficulties: Mapping[Grade, int] = {"easy": 9, "normal": 12, "hard": 15, "very_hard": 18}
    action_cost = "1 action"
    offers_search = True

    def require_price(self, scene: Scene[Sheet], action: Action[Sheet], price: Price, name: str) -> None:
        (require_action if price == "action" else require_able)(scene, scene.unit(action.unit))

    def pay_action(self, fight: Fight[Sheet], action: Action[Sheet], name: str) -> None:
        spend_action(fight, fight.unit(action.unit))

    def odds(self, scene: Scene[Sheet], unit: Combatant, attempt: Attempt) -> CheckOdds:
        check = _check(scene, unit, attempt)
        modifiers = check.with_abilities(scene)[0].modifiers
        return CheckOdds(roll_text(total_of(modifiers)), modifiers, check.chance(scene))

    def roll(self, fight: Fight[Sheet], unit: Combatant, attempt: Attempt) -> None:
        run_now(fight, _check(fight, unit, attempt))


def _check(scene: Scene[Sheet], unit: Combatant, attempt: Attempt) -> HandlingCheck:
    skill: Skill | None = "melee" if attempt.approach == "force" else None
    return HandlingCheck(
        unit=unit.id,
        event=Event("check", unit.id, kinds=(skill,) if skill else ()),
        needed=attempt.needed,
        modifiers=(*own_modifiers(scene, unit, skill), *by_hand(attempt)),
        attempt=attempt,
    )
