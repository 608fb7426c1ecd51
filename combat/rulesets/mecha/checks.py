"""The exploding d10, what Reflexes and skill add to it, and the checks and saves that a unit rolls."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from combat.abilities.queries.standing import Standing, standing
from combat.abilities.records import Event, Result
from combat.abilities.resolution.effects import record_save
from combat.abilities.resolution.events import RollStep, announce
from combat.abilities.resolution.odds import final_odds
from combat.abilities.resolution.paying import count
from combat.dice.odds import chances
from combat.engine.actions import Action, Preview
from combat.engine.checks import CheckRoll, Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.kit.crew import credited_to_pilot, crewed_sheet
from combat.rulesets.mecha.house_rules import HouseRules
from combat.rulesets.mecha.sheet.fields import Skill
from combat.rulesets.mecha.sheet.model import Combatant, Sheet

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


def own_modifiers(scene: Scene[Sheet], unit: Combatant, skill: Skill | None = None) -> Sequence[Modifier]:
    """Reflexes and any skill. A crewed machine has its pilot's, and they say so."""
    sheet = crewed_sheet(scene, unit)
    modifiers = reflex_modifiers(sheet) if skill is None else skill_modifiers(sheet, skill)
    return credited_to_pilot(scene, unit, modifiers, ("reflexes", "skill"))


def defence_skill(sheet: Sheet) -> Skill:
    return "dodge" if sheet.is_person else "piloting"


class OwnRoll(RollStep, frozen=True, kw_only=True):
    """A check or a save. A subclass says what follows from it."""

    needed: int
    modifiers: tuple[Modifier, ...] = ()

    die: ClassVar[str] = DIE

    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        raise NotImplementedError

    def result_of(self, face: int) -> Result:
        total = face + total_of(self.modifiers)
        return Result(face, total, total - self.needed)

    def shortfall(self, result: Result) -> str:
        return f"{result.total}, needing {self.needed}"

    def with_abilities(self, scene: Scene[Sheet]) -> tuple[Self, Standing]:
        helping = standing(scene, scene.unit(self.unit), self.event)
        return replace(self, modifiers=(*self.modifiers, *helping.modifiers(self.event.phase))), helping

    def chance(self, scene: Scene[Sheet]) -> float:
        roll, _ = self.with_abilities(scene)
        outcomes = {roll.result_of(face): chance for face, chance in chances(self.die).items()}
        if final := final_odds(scene, self.event, lambda: outcomes):
            return final.chance()
        return min(1.0, sum(chance for result, chance in outcomes.items() if result.succeeds))

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        roll, helping = self.with_abilities(fight)
        count(fight, helping)
        return roll

    def roll(self, fight: Fight[Sheet]) -> Result:
        return self.result_of(fight.roll(self.die, "check").total)

    def question(self, fight: Fight[Sheet], asked: Combatant, name: str) -> Sequence[str | Combatant]:
        unit, result = fight.unit(self.unit), self.event.result
        if result is None or unit.side != asked.side:
            return super().question(fight, asked, name)
        return unit, f" is about to fail a {self.event.phase}: {self.shortfall(result)}."

    def finish(self, fight: Fight[Sheet]) -> None:
        assert self.event.result
        self.follow(fight, fight.unit(self.unit), self.event.result)
        if self.event.phase == "save":
            announce(fight, replace(self.event, phase="saved"))


class SkillRoll(OwnRoll, frozen=True, kw_only=True, tag="check_roll"):
    skill: Skill

    @classmethod
    def of(
        cls, scene: Scene[Sheet], unit: Combatant, skill: Skill, needed: int, *extra: Modifier, **fields: Any
    ) -> Self:
        modifiers = (*own_modifiers(scene, unit, skill), *extra)
        fields = {"event": Event("check", unit.id, kinds=(skill,))} | fields
        return cls(unit=unit.id, skill=skill, needed=needed, modifiers=modifiers, **fields)

    def preview(self, scene: Scene[Sheet]) -> Preview:
        roll, _ = self.with_abilities(scene)
        reasons = (f"{each.label}: {each.value:+}" for each in roll.modifiers[len(self.modifiers) :])
        odds = f"{roll_text(total_of(roll.modifiers))}, needing {self.needed}: {self.chance(scene):.0%}."
        return Preview(notes=(odds, *reasons))

    def name(self) -> str:
        return f"a {self.skill.title()} check"

    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        fight.tell(
            unit,
            f" {'passes' if result.succeeds else 'fails'} {self.name()} with {result.total}.",
            tone="good" if result.succeeds else "warn",
            check=CheckRoll(unit.id, result.total, result.succeeds, self.modifiers),
            details=[Detail("Total", self.shortfall(result))],
        )


class EvasionSave(SkillRoll, frozen=True, kw_only=True, tag="evasion_save"):
    """A defence roll against a fixed number, which an ability has called for."""

    cause: str

    @classmethod
    def against(cls, scene: Scene[Sheet], unit: Combatant, cause: str) -> Self:
        skill = defence_skill(unit.sheet)
        event = Event("save", unit.id, kinds=("evasion", skill))
        return cls.of(scene, unit, skill, scene.rules(HouseRules).evasion_save, event=event, cause=cause)

    def name(self) -> str:
        return f"an Evasion save against {self.cause}"

    def follow(self, fight: Fight[Sheet], unit: Combatant, result: Result) -> None:
        super().follow(fight, unit, result)
        record_save(fight, unit.id, result.succeeds)


class SkillCheck(Action[Sheet], frozen=True, tag="check"):
    """A roll from the sheet, for whatever the rules of combat do not cover."""

    skill: Skill = "piloting"
    difficulty: Annotated[int, Meta(ge=1, le=50)] = 15
    modifier: Annotated[int, Meta(ge=-30, le=30)] = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        return self._roll(scene).preview(scene)

    def perform(self, fight: Fight[Sheet]) -> None:
        run_now(fight, self._roll(fight))

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        skills = tuple(Choice(skill, skill.title()) for skill in get_args(Skill))
        return (
            ChoiceInput("skill", "Skill", self.skill, skills),
            NumberInput("difficulty", "Difficulty", self.difficulty, 1, 50),
            NumberInput("modifier", "Extra modifier", self.modifier, -30, 30),
        )

    def _roll(self, scene: Scene[Sheet]) -> SkillRoll:
        by_hand = [Modifier("by_hand", "Entered by hand", self.modifier)] if self.modifier else []
        return SkillRoll.of(scene, scene.unit(self.unit), self.skill, self.difficulty, *by_hand)
