"""Locks, searches and props take a quick action, and a mech skill check."""

from collections.abc import Iterable

from combat.engine.actions import Action
from combat.engine.checks import CheckRoll
from combat.engine.fight import Fight
from combat.engine.handling.attempts import conclude
from combat.engine.handling.rules import Attempt, CheckOdds, HandlingRules, Price, by_hand
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.hexes.challenges import Approach
from combat.rulesets.lancer.actions.costs import require_able, require_action, spend_action
from combat.rulesets.lancer.checks import D20, RollCheck, check_event, skill_d20
from combat.rulesets.lancer.sheet.fields import Skill
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_SKILLS: dict[Approach, Skill] = {
    "pick": "engineering",
    "hack": "systems",
    "force": "hull",
    "notice": "systems",
}


class HandlingCheck(RollCheck, frozen=True, kw_only=True, tag="handling_check"):
    attempt: Attempt

    def finish(self, fight: Fight[Sheet]) -> None:
        result = self.event.result
        assert result
        conclude(fight, self.attempt, CheckRoll(self.unit, result.total, result.succeeds, self.d20.modifiers))


class LancerHandling(HandlingRules):
    action_cost = "Quick"
    by_hand_label = "Extra Accuracy"
    offers_search = True

    def require_price(self, scene: Scene[Sheet], action: Action[Sheet], price: Price, name: str) -> None:
        if price == "action":
            require_action(scene, action, "quick", name)
        else:
            require_able(scene.unit(action.unit))

    def pay_action(self, fight: Fight[Sheet], action: Action[Sheet], name: str) -> None:
        spend_action(fight, action, "quick", name)

    def belongings(self, sheet: Sheet) -> Iterable[str]:
        gear = (each.name for each in sheet.features if each.kind in ("gear", "reserve"))
        return *super().belongings(sheet), *gear

    def odds(self, scene: Scene[Sheet], unit: Combatant, attempt: Attempt) -> CheckOdds:
        skill = _SKILLS[attempt.approach]
        d20 = skill_d20(scene, unit, skill, by_hand(attempt))
        return CheckOdds(f"{skill.title()} check, {d20}", d20.modifiers, d20.chance(attempt.needed))

    def roll(self, fight: Fight[Sheet], unit: Combatant, attempt: Attempt) -> None:
        skill = _SKILLS[attempt.approach]
        check = HandlingCheck(
            unit=unit.id,
            event=check_event(unit, skill, is_save=False),
            skill=skill,
            needed=attempt.needed,
            d20=D20(0, by_hand(attempt)),
            attempt=attempt,
        )
        run_now(fight, check)
