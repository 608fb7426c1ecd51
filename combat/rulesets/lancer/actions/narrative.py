"""What a pilot does from the sheet, at any time and at no cost: a skill check, and spending gear or a reserve."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Annotated

from msgspec import Meta

from combat.engine.actions import Action, Preview
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.offers import Direct, Offer
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.kit.attacks import entered_by_hand
from combat.rulesets.lancer.actions.uses import change_feature
from combat.rulesets.lancer.checks import CHECK_TARGET, D20, extra_accuracy_input, tell_check
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.fields import Bonus, Words
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def spendable(sheet: Sheet) -> list[Feature]:
    return [each for each in sheet.features if each.uses and (each.on_foot or each.kind == "reserve")]


def narrative_offers(unit: Combatant) -> Iterator[Offer[Sheet]]:
    if unit.sheet.pilot.triggers:
        check = Direct(SkillCheck(unit=unit.id))
        yield Offer("skill_check", "Skill check", "dice", "roll", check, confirm=True)
    if first := next((each for each in spendable(unit.sheet) if each.used < each.uses), None):
        spend = Direct(Spend(unit=unit.id, feature=first.name))
        yield Offer("spend", "Spend gear or a reserve", "item", "roll", spend, confirm=True)


class SkillCheck(Action[Sheet], frozen=True, tag="skill_check"):
    """The pilot's own roll, which nothing of the mech's helps or hinders."""

    trigger: Words = ""
    modifier: Bonus = 0
    against: Annotated[int, Meta(ge=1, le=50)] = CHECK_TARGET

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        d20 = self._d20(scene)
        return Preview(notes=(d20.odds_text(self.against),))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit, d20 = fight.unit(self.unit), self._d20(fight)
        result = d20.roll(fight, "check", self.against)
        trigger = f" ({self.trigger})" * bool(self.trigger)
        tell_check(fight, unit, f"a skill check{trigger}", d20, result, self.against)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        triggers = scene.unit(self.unit).sheet.pilot.triggers
        choices = (
            Choice("", "None"),
            *(Choice(each.name, f"{each.name} {each.bonus:+}") for each in triggers),
        )
        return (
            ChoiceInput("trigger", "Trigger", self.trigger, choices),
            extra_accuracy_input(self.modifier),
            NumberInput(
                "against",
                "Against",
                self.against,
                1,
                50,
                "10 for a check, 20 if it is heroic, or a Save Target.",
            ),
        )

    def _d20(self, scene: Scene[Sheet]) -> D20:
        unit = scene.unit(self.unit)
        bonuses = {"": 0} | {each.name.casefold(): each.bonus for each in unit.sheet.pilot.triggers}
        if (bonus := bonuses.get(self.trigger.casefold())) is None:
            raise Refusal("no_trigger", f'{unit.name} has no trigger called "{self.trigger}".')
        return D20(bonus, tuple(filter(None, [entered_by_hand(self.modifier)])))


class Spend(Action[Sheet], frozen=True, tag="spend"):
    """It counts the use and tells the table. What comes of it is the GM's to say."""

    feature: Words = ""

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        thing = self._thing(scene)
        return Preview(notes=tuple(filter(None, (f"{thing.uses - thing.used} left.", _text(thing)))))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit, thing = fight.unit(self.unit), self._thing(fight)
        change_feature(fight, unit, thing.name, used=thing.used + 1)
        details = [Detail("Text", _text(thing), unit.id)] * bool(thing.text)
        fight.tell(
            unit, f" spends {'a use of ' * (thing.uses > 1)}{thing.name}.", tone="info", details=details
        )

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        choices = tuple(Choice(each.name, each.name) for each in spendable(scene.unit(self.unit).sheet))
        return (ChoiceInput("feature", "What", self.feature, choices),)

    def _thing(self, scene: Scene[Sheet]) -> Feature:
        unit = scene.unit(self.unit)
        named = (each for each in spendable(unit.sheet) if each.name.casefold() == self.feature.casefold())
        if (thing := next(named, None)) is None:
            raise Refusal(
                "no_feature", f'{unit.name} has no gear or reserve called "{self.feature}" to spend.'
            )
        if thing.on_foot and "unmanned" in unit.sheet.statuses:
            raise Refusal("unmanned", f"The pilot has taken {thing.name} along.")
        if thing.used >= thing.uses:
            raise Refusal("used_up", f"{thing.name} has no uses left.")
        return thing


def _text(thing: Feature) -> str:
    return shorten(thing.text, 600, placeholder="…")
