"""The exploding d10, what Reflexes and skill add to it, and skill checks."""

from collections.abc import Iterable
from typing import Annotated, get_args

from msgspec import Meta

from combat.dice.odds import at_least
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll, Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.rulesets.mecha.sheet.fields import Skill
from combat.rulesets.mecha.sheet.model import Sheet

DIE = "d10!"


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def roll_text(bonus: int) -> str:
    return f"d10 {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else "d10"


def skill_modifiers(sheet: Sheet, skill: Skill) -> list[Modifier]:
    level = sheet.skills.get(skill, 0)
    return reflex_modifiers(sheet) + ([Modifier("skill", skill.title(), level)] if level else [])


def reflex_modifiers(sheet: Sheet) -> list[Modifier]:
    modifiers = (
        Modifier("reflexes", "Reflexes", sheet.reflexes),
        Modifier("maneuver", "Manoeuvre value", 0 if sheet.is_person else sheet.maneuver),
    )
    return [modifier for modifier in modifiers if modifier.value]


class SkillCheck(Action[Sheet], frozen=True, tag="check"):
    """A roll from the sheet, for whatever the rules of combat do not cover."""

    skill: Skill = "piloting"
    difficulty: Annotated[int, Meta(ge=1, le=50)] = 15
    modifier: Annotated[int, Meta(ge=-30, le=30)] = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        bonus = total_of(self._modifiers(scene))
        chance = at_least(DIE, self.difficulty - bonus)
        return Preview(notes=(f"{roll_text(bonus)}, needing {self.difficulty}: {chance:.0%}.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit, modifiers = fight.unit(self.unit), self._modifiers(fight)
        rolled = fight.roll(DIE, "check").total + total_of(modifiers)
        passed = rolled >= self.difficulty
        fight.tell(
            unit,
            f" {'passes' if passed else 'fails'} a {self.skill.title()} check with {rolled}.",
            tone="good" if passed else "warn",
            check=CheckRoll(unit.id, rolled, passed, modifiers),
            details=[Detail("Total", f"{rolled}, needing {self.difficulty}")],
        )

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        skills = tuple(Choice(skill, skill.title()) for skill in get_args(Skill))
        return (
            ChoiceInput("skill", "Skill", self.skill, skills),
            NumberInput("difficulty", "Difficulty", self.difficulty, 1, 50),
            NumberInput("modifier", "Extra modifier", self.modifier, -30, 30),
        )

    def _modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        by_hand = [Modifier("by_hand", "Entered by hand", self.modifier)] if self.modifier else []
        return (*skill_modifiers(scene.unit(self.unit).sheet, self.skill), *by_hand)
