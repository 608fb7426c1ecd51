"""Saving throws and skill checks."""

from collections.abc import Sequence
from typing import Annotated, get_args

from msgspec import Meta

from combat.dice.odds import at_least
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll, Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.kit.attacks import entered_by_hand
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.fields import Bonus, Name
from combat.rulesets.swn.sheet.model import Combatant, Save, Sheet
from combat.rulesets.swn.sheet.reading import normalised
from combat.rulesets.swn.sheet.weapons import Attribute

_UNTRAINED = "untrained"


def total_of(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def applicable(*modifiers: Modifier | None) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier)


def skill_modifier(sheet: Sheet, skill: str, untrained: int) -> Modifier:
    if skill in sheet.skills:
        return Modifier("skill", f"{skill.title()} skill", sheet.skills[skill])
    return Modifier(
        "skill", "Untrained" if skill == _UNTRAINED else f"Untrained in {skill.title()}", untrained
    )


def attribute_modifier(sheet: Sheet, attribute: str) -> Modifier | None:
    value = sheet.attributes.of(attribute)
    return Modifier("attribute", attribute.title(), value) if value else None


def check_modifiers(
    scene: Scene[Sheet], unit: Combatant, skill: str, attribute: Attribute | None = None
) -> tuple[Modifier, ...]:
    return applicable(
        skill_modifier(unit.sheet, skill, scene.rules(HouseRules).untrained_check),
        attribute_modifier(unit.sheet, attribute) if attribute else None,
    )


def check_chance(modifiers: Sequence[Modifier], difficulty: int) -> float:
    return at_least("2d6", difficulty - total_of(modifiers))


def roll_check(
    fight: Fight[Sheet], unit: Combatant, modifiers: tuple[Modifier, ...], difficulty: int
) -> CheckRoll:
    """Roll a skill check. The caller logs it."""
    total = fight.roll("2d6", "check").total + total_of(modifiers)
    return CheckRoll(unit.id, total, total >= difficulty, modifiers)


def check_details(check: CheckRoll, difficulty: int) -> tuple[Detail, ...]:
    return (Detail("Total", str(check.total)), Detail("Difficulty", str(difficulty)))


def roll_save(fight: Fight[Sheet], unit: Combatant, save: Save, by_hand: int = 0) -> bool:
    score = unit.sheet.saves.of(save)
    total = fight.roll("d20", "check").total + by_hand
    passed = total >= score
    article = "an" if save == "evasion" else "a"
    fight.tell(
        unit,
        f" {'makes' if passed else 'fails'} {article} {save.title()} save with {total}.",
        tone="good" if passed else "warn",
        check=CheckRoll(unit.id, total, passed, applicable(entered_by_hand(by_hand))),
        details=[Detail("Needs", f"{score} or more", of=unit.id)],
    )
    return passed


class RollSave(Action[Sheet], frozen=True, tag="save"):
    save: Save
    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        roll_save(fight, fight.unit(self.unit), self.save, self.modifier)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        saves = tuple(Choice(save, save.title()) for save in get_args(Save))
        return (
            ChoiceInput("save", "Save", self.save, saves),
            NumberInput("modifier", "Extra modifier", self.modifier, -30, 30),
        )


class SkillCheck(Action[Sheet], frozen=True, tag="check"):
    skill: Name = _UNTRAINED
    attribute: Attribute | None = None
    difficulty: Annotated[int, Meta(ge=1, le=30)] = 8
    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        modifiers = self._modifiers(scene)
        chance = check_chance(modifiers, self.difficulty)
        return Preview(notes=(f"2d6 {total_of(modifiers):+} against {self.difficulty}: {chance:.0%}.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        check = roll_check(fight, unit, self._modifiers(fight), self.difficulty)
        fight.tell(
            unit,
            f" {'passes' if check.passed else 'fails'} a check ({self.skill.title()}) with {check.total}.",
            tone="good" if check.passed else "warn",
            check=check,
            details=check_details(check, self.difficulty),
        )

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        names = dict.fromkeys((*scene.unit(self.unit).sheet.skills, _UNTRAINED))
        attributes = (Choice("", "None"), *(Choice(name, name.title()) for name in get_args(Attribute)))
        return (
            ChoiceInput("skill", "Skill", self.skill, tuple(Choice(name, name.title()) for name in names)),
            ChoiceInput("attribute", "Attribute", self.attribute or "", attributes),
            NumberInput("difficulty", "Difficulty", self.difficulty, 1, 30),
            NumberInput("modifier", "Extra modifier", self.modifier, -30, 30),
        )

    def _modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        unit, by_hand = scene.unit(self.unit), entered_by_hand(self.modifier)
        return applicable(*check_modifiers(scene, unit, normalised(self.skill), self.attribute), by_hand)
