"""Locks, searches and props take the turn's action, and a skill check."""

from collections.abc import Mapping

from combat.abilities.records import Event
from combat.engine.actions import Action
from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.engine.handling.attempts import conclude
from combat.engine.handling.rules import Attempt, CheckOdds, HandlingRules, Price, by_hand
from combat.engine.interruptions import run_now
from combat.engine.scene import Scene
from combat.hexes.challenges import Approach, Grade
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.actions.costs import require_able, require_action, spend_action
from combat.rulesets.swn.checks import RollCheck, check_event, check_modifiers, expected, total_of
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.skills import spellings
from combat.rulesets.swn.sheet.weapons import Attribute

# The first edition's skill, then the Revised edition's. A unit rolls the better.
_SKILLS: dict[Approach, tuple[tuple[str, ...], Attribute]] = {
    "pick": (("security", "sneak"), "dexterity"),
    "hack": (("computer", "program"), "intelligence"),
    "force": (("athletics", "exert"), "strength"),
    "notice": (("perception", "notice"), "wisdom"),
}


class HandlingCheck(RollCheck, frozen=True, kw_only=True, tag="handling_check"):
    attempt: Attempt

    def finish(self, fight: Fight[Sheet]) -> None:
        conclude(fight, self.attempt, self.check)


class SwnHandling(HandlingRules):
    difficulties: Mapping[Grade, int] = {"easy": 6, "normal": 8, "hard": 10, "very_hard": 12}
    action_cost = "Action"
    offers_search = True

    def require_price(self, scene: Scene[Sheet], action: Action[Sheet], price: Price, name: str) -> None:
        (require_action if price == "action" else require_able)(scene, scene.unit(action.unit))

    def pay_action(self, fight: Fight[Sheet], action: Action[Sheet], name: str) -> None:
        spend_action(fight, fight.unit(action.unit))

    def odds(self, scene: Scene[Sheet], unit: Combatant, attempt: Attempt) -> CheckOdds:
        event, modifiers = _check(scene, unit, attempt)
        dice = expected(scene, event, modifiers, attempt.needed)
        return CheckOdds(
            f"{dice.dice} {total_of(dice.modifiers):+}", dice.modifiers, dice.chance(scene, event)
        )

    def roll(self, fight: Fight[Sheet], unit: Combatant, attempt: Attempt) -> None:
        event, modifiers = _check(fight, unit, attempt)
        run_now(
            fight,
            HandlingCheck(
                unit=unit.id, event=event, modifiers=modifiers, needed=attempt.needed, attempt=attempt
            ),
        )


def _check(scene: Scene[Sheet], unit: Combatant, attempt: Attempt) -> tuple[Event, tuple[Modifier, ...]]:
    (skills, attribute), sheet = _SKILLS[attempt.approach], crewed_sheet(scene, unit)
    trained = {skill: level for skill in skills if (level := sheet.level_in(skill)) is not None}
    skill = max(trained, key=trained.__getitem__, default=skills[0])
    event = check_event(unit, "skill check", *(name for each in skills for name in spellings(each)))
    return event, (*check_modifiers(scene, unit, skill, attribute), *by_hand(attempt))
