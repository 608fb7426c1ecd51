"""The d20, and the checks, saves and contests that are rolled with it.

Accuracy and Difficulty cancel, and the highest of the d6s that are left is added or taken away.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, get_args

from msgspec import Meta

from combat.dice.odds import at_least
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll, Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.kit.attacks import entered_by_hand
from combat.rulesets.lancer.actions.boons import boons_on, spend_boons
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.fields import Bonus, RollKind, Skill
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

CHECK_TARGET = 10
_MAX_DICE = 60


class D20(NamedTuple):
    bonus: int
    modifiers: tuple[Modifier, ...]

    @property
    def accuracy(self) -> int:
        return max(-_MAX_DICE, min(_MAX_DICE, sum(modifier.value for modifier in self.modifiers)))

    def __str__(self) -> str:
        text = f"d20 {'−' if self.bonus < 0 else '+'} {abs(self.bonus)}" if self.bonus else "d20"
        count = abs(self.accuracy)
        dice = "d6" if count == 1 else f"highest of {count}d6"
        return f"{text} {'+' if self.accuracy > 0 else '−'} {dice}" if count else text

    def chance(self, needed: int) -> float:
        return at_least(f"d20{self.accuracy:+}d6kh1" if self.accuracy else "d20", needed - self.bonus)

    def roll(self, fight: Fight[Sheet], purpose: str) -> int:
        total = fight.roll("d20", purpose).total + self.bonus
        return total + (fight.roll(f"{self.accuracy}d6kh1", "accuracy").total if self.accuracy else 0)


def own_modifiers(scene: Scene[Sheet], unit: Combatant, roll: RollKind) -> list[Modifier]:
    """The modifiers that come from the unit itself: being Impaired, and its boons."""
    impaired = [Modifier("impaired", "Impaired", -1)] if has_condition(unit, "impaired") else []
    boons = boons_on(scene, unit, roll)
    return impaired + [Modifier("feature", boon.name, boon.accuracy) for boon in boons if boon.accuracy]


def skill_d20(scene: Scene[Sheet], unit: Combatant, skill: Skill, extra: Sequence[Modifier] = ()) -> D20:
    return D20(getattr(unit.sheet, skill), (*own_modifiers(scene, unit, "checks"), *extra))


def roll_check(
    fight: Fight[Sheet],
    unit: Combatant,
    skill: Skill,
    reason: str = "",
    *,
    save: int | None = None,
    extra: Sequence[Modifier] = (),
) -> bool:
    """Roll a check, or a save against a Save Target, and log it."""
    needed = CHECK_TARGET if save is None else save
    d20, total = _roll_skill(fight, unit, skill, extra)
    passed = total >= needed
    name = f"{'an' if skill[0] in 'ae' else 'a'} {skill.title()} {'check' if save is None else 'save'}"
    fight.tell(
        unit,
        f" {'passes' if passed else 'fails'} {name}{f' {reason}' if reason else ''}.",
        tone="good" if passed else "warn",
        check=CheckRoll(unit.id, total, passed, d20.modifiers),
        details=[Detail("Roll", str(d20), unit.id), Detail("Total", f"{total} against {needed}", unit.id)],
    )
    return passed


def roll_contest(
    fight: Fight[Sheet], unit: Combatant, skill: Skill, other: Combatant, against: Skill
) -> bool:
    """Whether `unit`, who began it and so wins a tie, comes out ahead."""
    totals = []
    for roller, rolled in ((unit, skill), (other, against)):
        d20, total = _roll_skill(fight, roller, rolled)
        details = [Detail("Roll", str(d20), roller.id), Detail("Total", str(total), roller.id)]
        fight.tell(roller, f" rolls {rolled.title()}.", kind="roll", modifiers=d20.modifiers, details=details)
        totals.append(total)
    return totals[0] >= totals[1]


def _roll_skill(
    fight: Fight[Sheet], unit: Combatant, skill: Skill, extra: Sequence[Modifier] = ()
) -> tuple[D20, int]:
    d20 = skill_d20(fight, fight.unit(unit.id), skill, extra)
    spend_boons(fight, unit, "checks")
    return d20, d20.roll(fight, "check")


class Check(Action[Sheet], frozen=True, tag="check"):
    """A check that the table calls for, or a save if it is `against` a Save Target."""

    skill: Skill = "hull"
    against: Annotated[int, Meta(ge=1, le=50)] = CHECK_TARGET
    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        d20 = skill_d20(scene, scene.unit(self.unit), self.skill, self._extra())
        reasons = (f"{each.label}: {each.value:+}" for each in d20.modifiers)
        return Preview(notes=(f"{d20} against {self.against}: {d20.chance(self.against):.0%}.", *reasons))

    def perform(self, fight: Fight[Sheet]) -> None:
        save = None if self.against == CHECK_TARGET else self.against
        roll_check(fight, fight.unit(self.unit), self.skill, save=save, extra=self._extra())

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (
            ChoiceInput(
                "skill", "Skill", self.skill, tuple(Choice(each, each.title()) for each in get_args(Skill))
            ),
            NumberInput("against", "Against", self.against, 1, 50, "10 for a check, or the Save Target."),
            NumberInput("modifier", "Extra Accuracy", self.modifier, -20, 20, "Below 0 is Difficulty."),
        )

    def _extra(self) -> list[Modifier]:
        return [extra] if (extra := entered_by_hand(self.modifier)) else []
