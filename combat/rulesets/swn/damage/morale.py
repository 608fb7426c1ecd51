"""Morale: tested at the first loss and at half. A mob counts its own hit dice, and anyone else its group.

Those of a side who have no group count as one. Only those in the fight count, or check.
"""

from combat.abilities.queries.standing import standing
from combat.abilities.resolution.paying import count
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll
from combat.engine.contact import wake_the_attacked
from combat.engine.display import Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, is_idle
from combat.engine.steps import Step
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.checks import total_of
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.fields import Bonus
from combat.rulesets.swn.sheet.model import Combatant, Sheet

_REASONS = ("", "The first loss", "Half are lost")


def check_morale(fight: Fight[Sheet], unit: Combatant, score: int, reason: str) -> None:
    helping = standing(fight, unit)
    modifiers = helping.modifiers("morale")
    count(fight, helping)
    total, score = fight.roll("2d6", "check").total, score + total_of(modifiers)
    holds = total <= score
    routs = fight.rules(HouseRules).failed_morale == "routs"
    if not holds:
        add_condition(fight, unit, "routed" if routs else "shaken")
    fight.tell(
        unit,
        " passes a morale check." if holds else f" fails morale and {'gives up' if routs else 'wavers'}.",
        tone="neutral" if holds else "warn",
        check=CheckRoll(unit.id, total, holds),
        details=[
            Detail("Why", reason, of=unit.id),
            *(Detail(each.label, f"{each.value:+} to morale", of=unit.id) for each in modifiers),
            Detail("Holds on", f"{score} or less", of=unit.id),
        ],
    )


class CheckMoraleAfterLoss(Step[Sheet], frozen=True, tag="count_losses"):
    """This runs once the attack that hurt `unit` is over, so that one blast causes one check."""

    def run(self, fight: Fight[Sheet]) -> None:
        wake_the_attacked(fight)
        hurt = fight.unit(self.unit)
        if fight.rules(HouseRules).failed_morale == "no automatic checks" or hurt.hidden or hurt.dormant:
            return
        if not fight.defeated(hurt):
            sheet = hurt.sheet
            if sheet.is_mob:
                _check_if_due(fight, hurt, sheet.full_health - sheet.health, sheet.full_health)
            return
        by_group = fight.rules(HouseRules).morale_by_group
        group = [
            unit
            for unit in fight.state.units.values()
            if unit.side == hurt.side
            and (unit.group == hurt.group or not by_group)
            and not (unit.hidden or unit.dormant)
            and (fight.defeated(unit) or not is_idle(fight, unit))
        ]
        lost = sum(map(fight.defeated, group))
        for unit in group:
            if fight.in_play(unit) and not unit.sheet.is_mob:
                _check_if_due(fight, unit, lost, len(group))


def _check_if_due(fight: Fight[Sheet], unit: Combatant, lost: int, strength: int) -> None:
    stage = 2 if lost * 2 >= strength else min(1, lost)
    score = crewed_sheet(fight, unit).morale
    if score is not None and stage > unit.sheet.morale_tested:
        check_morale(fight, fight.write(unit, morale_tested=stage), score, _REASONS[stage])


class RollMorale(Action[Sheet], frozen=True, tag="morale"):
    """The roll must stay low, so `modifier` goes on the score: a bonus helps."""

    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        self._score(scene)
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        reason = f"Called for, at {self.modifier:+} entered by hand" if self.modifier else "Called for"
        check_morale(fight, fight.unit(self.unit), self._score(fight) + self.modifier, reason)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (NumberInput("modifier", "Extra modifier", self.modifier, -30, 30, "Added to the score."),)

    def _score(self, scene: Scene[Sheet]) -> int:
        unit = scene.unit(self.unit)
        if (score := crewed_sheet(scene, unit).morale) is None:
            raise Refusal("no_morale", f"{unit.name} has no morale score. Give it one on its sheet.")
        if scene.defeated(unit):
            raise Refusal("defeated", f"{unit.name} is out of the fight.")
        return score
