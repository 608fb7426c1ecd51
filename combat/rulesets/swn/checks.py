"""Saving throws and skill checks."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from combat.abilities.definition import amounts
from combat.abilities.queries.standing import Standing, standing
from combat.abilities.records import Event, Result
from combat.abilities.resolution.effects import record_save
from combat.abilities.resolution.events import RollStep, announce
from combat.abilities.resolution.odds import final_odds
from combat.abilities.resolution.paying import count
from combat.dice.odds import at_least, chances
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll, Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.kit.attacks import entered_by_hand
from combat.kit.crew import credited_to_pilot, crewed_sheet, pilots_name
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.fields import Bonus, Name
from combat.rulesets.swn.sheet.model import Combatant, Save, Sheet
from combat.rulesets.swn.sheet.skills import skill_key, spellings
from combat.rulesets.swn.sheet.weapons import Attribute

_UNTRAINED = "untrained"


def total_of(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def applicable(*modifiers: Modifier | None) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier)


def personal(scene: Scene[Sheet], unit: Combatant, *modifiers: Modifier | None) -> tuple[Modifier, ...]:
    """Those that are `applicable`. On a crewed machine, those that come from the pilot say so."""
    return credited_to_pilot(scene, unit, applicable(*modifiers), ("attack_bonus", "skill", "attribute"))


def skill_modifier(sheet: Sheet, skill: str, untrained: int) -> Modifier:
    if (level := sheet.level_in(skill)) is not None:
        return Modifier("skill", f"{skill.title()} skill", level)
    return Modifier(
        "skill", "Untrained" if skill == _UNTRAINED else f"Untrained in {skill.title()}", untrained
    )


def attribute_modifier(sheet: Sheet, attribute: str) -> Modifier | None:
    value = sheet.attributes.of(attribute)
    return Modifier("attribute", attribute.title(), value) if value else None


def check_modifiers(
    scene: Scene[Sheet], unit: Combatant, skill: str, attribute: Attribute | None = None
) -> tuple[Modifier, ...]:
    sheet = crewed_sheet(scene, unit)
    return personal(
        scene,
        unit,
        skill_modifier(sheet, skill, scene.rules(HouseRules).untrained_check),
        attribute_modifier(sheet, attribute) if attribute else None,
    )


def check_event(unit: Combatant, *kinds: str) -> Event:
    return Event("check", unit.id, kinds=tuple(map(amounts.normalised, kinds)))


def save_event(unit: Combatant, save: str, cause: str = "") -> Event:
    """`cause` names the weapon or the ability that calls for it."""
    return Event("save", unit.id, kinds=tuple(map(amounts.normalised, filter(None, (save, cause)))))


class CheckDice(NamedTuple):
    """All that decides a save or a check."""

    dice: str
    modifiers: tuple[Modifier, ...]
    needed: int

    def result(self, face: int) -> Result:
        total = face + total_of(self.modifiers)
        return Result(face, total, total - self.needed)

    def chance(self, scene: Scene[Sheet], event: Event) -> float:
        """With whatever abilities will do to the roll unasked."""
        final = final_odds(
            scene, event, lambda: {self.result(face): chance for face, chance in chances(self.dice).items()}
        )
        return final.chance() if final else at_least(self.dice, self.needed - total_of(self.modifiers))


def with_abilities(helping: Standing, event: Event, modifiers: Sequence[Modifier], needed: int) -> CheckDice:
    modifiers = (*modifiers, *helping.modifiers(event.phase))
    if event.phase == "save":
        return CheckDice("d20", modifiers, needed)
    if cause := helping.trait("best_of_3d6"):
        return CheckDice(
            "3d6kh2", (*modifiers, Modifier("ability", f"{cause}: the best two of 3d6", 0)), needed
        )
    return CheckDice("2d6", modifiers, needed)


def expected(scene: Scene[Sheet], event: Event, modifiers: Sequence[Modifier], needed: int) -> CheckDice:
    return with_abilities(standing(scene, scene.unit(event.target), event), event, modifiers, needed)


def save_chance(scene: Scene[Sheet], unit: Combatant, save: Save) -> float:
    event = save_event(unit, save)
    return expected(scene, event, (), crewed_sheet(scene, unit).saves.of(save)).chance(scene, event)


class _Rolling(RollStep, frozen=True, kw_only=True):
    """Abilities add to the `modifiers` as it is rolled."""

    modifiers: tuple[Modifier, ...] = ()
    needed: int = 0
    dice: str = ""

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        helping = standing(fight, fight.unit(self.unit), self.event)
        dice, modifiers, _ = with_abilities(helping, self.event, self.modifiers, self.needed)
        count(fight, helping)
        return replace(self, dice=dice, modifiers=modifiers)

    def roll(self, fight: Fight[Sheet]) -> Result:
        return CheckDice(self.dice, self.modifiers, self.needed).result(fight.roll(self.dice, "check").total)

    @property
    def check(self) -> CheckRoll:
        assert self.event.result
        return CheckRoll(self.unit, self.event.result.total, self.event.result.succeeds, self.modifiers)


class RollCheck(_Rolling, frozen=True, kw_only=True):
    """A skill check. A subclass says what follows from it, and tells of it through `tell`."""

    def tell(self, fight: Fight[Sheet], *words: str | Combatant) -> None:
        check = self.check
        details = (Detail("Total", str(check.total)), Detail("Difficulty", str(self.needed)))
        fight.tell(*words, tone="good" if check.passed else "warn", check=check, details=details)


class PlainCheck(RollCheck, frozen=True, kw_only=True, tag="check_roll"):
    skill: str

    def finish(self, fight: Fight[Sheet]) -> None:
        verb = "passes" if self.check.passed else "fails"
        self.tell(
            fight, fight.unit(self.unit), f" {verb} a check ({self.skill.title()}) with {self.check.total}."
        )


class SavingThrow(_Rolling, frozen=True, kw_only=True, tag="save_roll"):
    """A subclass says what follows from it."""

    save: Save

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        saves = crewed_sheet(fight, fight.unit(self.unit)).saves
        return replace(super().before_roll(fight), needed=saves.of(self.save))

    def follow(self, fight: Fight[Sheet], passed: bool) -> None:
        return

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, check, article = fight.unit(self.unit), self.check, "an" if self.save == "evasion" else "a"
        whose = f" ({name})" if (name := pilots_name(fight, unit)) else ""
        fight.tell(
            unit,
            f" {'makes' if check.passed else 'fails'} {article} {self.save.title()} save with {check.total}.",
            tone="good" if check.passed else "warn",
            check=check,
            details=[Detail("Needs", f"{self.needed} or more{whose}", of=unit.id)],
        )
        self.follow(fight, check.passed)
        announce(fight, replace(self.event, phase="saved"))


class AbilitySave(SavingThrow, frozen=True, tag="ability_save"):
    def follow(self, fight: Fight[Sheet], passed: bool) -> None:
        record_save(fight, self.unit, passed)


class RollSave(Action[Sheet], frozen=True, tag="save"):
    save: Save
    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        return Preview()

    def perform(self, fight: Fight[Sheet]) -> None:
        event, modifiers = (
            save_event(fight.unit(self.unit), self.save),
            applicable(entered_by_hand(self.modifier)),
        )
        run_now(fight, SavingThrow(unit=self.unit, event=event, save=self.save, modifiers=modifiers))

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
        event = self._event(scene)
        dice = expected(scene, event, self._modifiers(scene), self.difficulty)
        roll, chance = f"{dice.dice} {total_of(dice.modifiers):+}", dice.chance(scene, event)
        return Preview(notes=(f"{roll} against {self.difficulty}: {chance:.0%}.",))

    def perform(self, fight: Fight[Sheet]) -> None:
        check = PlainCheck(
            unit=self.unit,
            event=self._event(fight),
            modifiers=self._modifiers(fight),
            needed=self.difficulty,
            skill=self.skill,
        )
        run_now(fight, check)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        names = dict.fromkeys((*crewed_sheet(scene, scene.unit(self.unit)).skills, _UNTRAINED))
        attributes = (Choice("", "None"), *(Choice(name, name.title()) for name in get_args(Attribute)))
        return (
            ChoiceInput("skill", "Skill", self.skill, tuple(Choice(name, name.title()) for name in names)),
            ChoiceInput("attribute", "Attribute", self.attribute or "", attributes),
            NumberInput("difficulty", "Difficulty", self.difficulty, 1, 30),
            NumberInput("modifier", "Extra modifier", self.modifier, -30, 30),
        )

    def _modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        unit, by_hand = scene.unit(self.unit), entered_by_hand(self.modifier)
        return applicable(*check_modifiers(scene, unit, skill_key(self.skill), self.attribute), by_hand)

    def _event(self, scene: Scene[Sheet]) -> Event:
        return check_event(scene.unit(self.unit), "skill check", *spellings(self.skill))
