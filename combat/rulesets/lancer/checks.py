"""The d20, and the checks, saves and contests that are rolled with it.

Accuracy and Difficulty cancel, and the highest of the d6s that are left is added or taken away.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from combat.abilities.queries.standing import (
    Standing,
    standing,
)
from combat.abilities.records import Event, Result
from combat.abilities.resolution.effects import record_save
from combat.abilities.resolution.events import RollStep, announce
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
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.sheet.fields import Bonus, Skill
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

CHECK_TARGET = 10
_MAX_DICE = 60


class D20(NamedTuple):
    bonus: int
    modifiers: tuple[Modifier, ...]
    # The outcome of a check that cannot fail, or cannot pass.
    fixed: bool | None = None

    @property
    def accuracy(self) -> int:
        return max(-_MAX_DICE, min(_MAX_DICE, sum(modifier.value for modifier in self.modifiers)))

    def __str__(self) -> str:
        text = f"d20 {'−' if self.bonus < 0 else '+'} {abs(self.bonus)}" if self.bonus else "d20"
        count = abs(self.accuracy)
        dice = "d6" if count == 1 else f"highest of {count}d6"
        return f"{text} {'+' if self.accuracy > 0 else '−'} {dice}" if count else text

    def chance(self, needed: int) -> float:
        if self.fixed is not None:
            return float(self.fixed)
        return at_least(f"d20{self.accuracy:+}d6kh1" if self.accuracy else "d20", needed - self.bonus)

    def odds_text(self, needed: int) -> str:
        return f"{self} against {needed}: {self.chance(needed):.0%}."

    def roll(self, fight: Fight[Sheet], purpose: str, needed: int = 0) -> Result:
        face = fight.roll("d20", purpose).total
        added = fight.roll(f"{self.accuracy}d6kh1", "accuracy").total if self.accuracy else 0
        return self._result(face, added, needed)

    def outcomes(self, needed: int) -> dict[Result, float]:
        added = chances(f"{self.accuracy}d6kh1") if self.accuracy else {0: 1.0}
        return {
            self._result(face, extra, needed): chance / 20
            for face in range(1, 21)
            for extra, chance in added.items()
        }

    def _result(self, face: int, added: int, needed: int) -> Result:
        total = face + self.bonus + added
        return Result(face, total, total - needed, self.fixed)


def tell_check(
    fight: Fight[Sheet], unit: Combatant, what: str, d20: D20, result: Result, needed: int
) -> None:
    fight.tell(
        unit,
        f" {'passes' if result.succeeds else 'fails'} {what}.",
        tone="good" if result.succeeds else "warn",
        check=CheckRoll(unit.id, result.total, result.succeeds, d20.modifiers),
        details=[
            Detail("Roll", str(d20), unit.id),
            Detail("Total", f"{result.total} against {needed}", unit.id),
        ],
    )


def extra_accuracy_input(modifier: int) -> NumberInput:
    return NumberInput("modifier", "Extra Accuracy", modifier, -20, 20, "Below 0 is Difficulty.")


def impaired(unit: Combatant) -> list[Modifier]:
    return [Modifier("impaired", "Impaired", -1)] if has_condition(unit, "impaired") else []


def check_event(unit: Combatant, skill: str, is_save: bool) -> Event:
    return Event("save" if is_save else "check", unit.id, kinds=(skill, "save") if is_save else (skill,))


def _d20_and_standing(
    scene: Scene[Sheet], unit: Combatant, skill: str, event: Event, extra: Sequence[Modifier]
) -> tuple[D20, Standing]:
    helping = standing(scene, unit, event)
    modifiers, fixed = [*impaired(unit), *helping.modifiers(event.phase), *extra], None
    if cause := helping.trait("cannot_fail"):
        modifiers, fixed = [*modifiers, Modifier("feature", f"{cause}: it cannot fail", 0)], True
    elif skill in ("hull", "agility") and has_condition(unit, "stunned"):
        modifiers, fixed = [*modifiers, Modifier("stunned", "Stunned: it fails", 0)], False
    return D20(getattr(unit.sheet, skill), tuple(modifiers), fixed), helping


def skill_d20(
    scene: Scene[Sheet], unit: Combatant, skill: Skill, extra: Sequence[Modifier] = (), is_save: bool = False
) -> D20:
    return _d20_and_standing(scene, unit, skill, check_event(unit, skill, is_save), extra)[0]


class RollCheck(RollStep, frozen=True, kw_only=True, tag="check_roll"):
    """A check, or a save against a Save Target. A subclass says what follows from it."""

    skill: Skill
    needed: int = CHECK_TARGET
    reason: str = ""
    d20: D20 = D20(0, ())

    @classmethod
    def of(
        cls, unit: Combatant, skill: Skill, reason: str = "", save: int | None = None, **fields: Any
    ) -> Self:
        event, needed = check_event(unit, skill, save is not None), CHECK_TARGET if save is None else save
        return cls(unit=unit.id, event=event, skill=skill, needed=needed, reason=reason, **fields)

    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        return

    def before_roll(self, fight: Fight[Sheet]) -> Self:
        d20, helping = _d20_and_standing(
            fight, fight.unit(self.unit), self.skill, self.event, self.d20.modifiers
        )
        count(fight, helping)
        return replace(self, d20=d20)

    def roll(self, fight: Fight[Sheet]) -> Result:
        return self.d20.roll(fight, "check", self.needed)

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, result, d20 = fight.unit(self.unit), self.event.result, self.d20
        assert result
        name = f"{'an' if self.skill[0] in 'ae' else 'a'} {self.skill.title()} {self.event.phase}"
        tell_check(fight, unit, f"{name} {self.reason}" if self.reason else name, d20, result, self.needed)
        self.follow(fight, unit, result.succeeds)
        if self.event.phase == "save":
            announce(fight, replace(self.event, phase="saved"))


class AbilitySave(RollCheck, frozen=True, tag="ability_save"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        record_save(fight, unit.id, passed)


def roll_contest(
    fight: Fight[Sheet],
    unit: Combatant,
    skill: Skill | Literal["grit"],
    other: Combatant,
    against: Skill | Literal["grit"],
    extra: Sequence[Modifier] = (),
) -> bool:
    """Whether `unit`, who began it and so wins a tie, comes out ahead."""
    totals = []
    for roller, rolled, given in ((unit, skill, extra), (other, against, ())):
        d20, helping = _d20_and_standing(
            fight, fight.unit(roller.id), rolled, Event("check", roller.id, kinds=(rolled, "contest")), given
        )
        count(fight, helping)
        total = d20.roll(fight, "check").total
        details = [Detail("Roll", str(d20), roller.id), Detail("Total", str(total), roller.id)]
        fight.tell(roller, f" rolls {rolled.title()}.", kind="roll", modifiers=d20.modifiers, details=details)
        totals.append(({False: -1, None: 0, True: 1}[d20.fixed], total))
    return totals[0] >= totals[1]


class Check(Action[Sheet], frozen=True, tag="check"):
    """A check that the table calls for, or a save if it is `against` a Save Target."""

    skill: Skill = "hull"
    against: Annotated[int, Meta(ge=1, le=50)] = CHECK_TARGET
    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        d20 = skill_d20(scene, scene.unit(self.unit), self.skill, self._extra(), self.against != CHECK_TARGET)
        reasons = (f"{each.label}: {each.value:+}" for each in d20.modifiers)
        return Preview(notes=(d20.odds_text(self.against), *reasons))

    def perform(self, fight: Fight[Sheet]) -> None:
        save = None if self.against == CHECK_TARGET else self.against
        run_now(
            fight,
            RollCheck.of(fight.unit(self.unit), self.skill, save=save, d20=D20(0, tuple(self._extra()))),
        )

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (
            ChoiceInput(
                "skill", "Skill", self.skill, tuple(Choice(each, each.title()) for each in get_args(Skill))
            ),
            NumberInput("against", "Against", self.against, 1, 50, "10 for a check, or the Save Target."),
            extra_accuracy_input(self.modifier),
        )

    def _extra(self) -> list[Modifier]:
        return [extra] if (extra := entered_by_hand(self.modifier)) else []
