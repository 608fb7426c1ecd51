"""Stabilize: cool or repair, and then reload or clear a condition."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.engine.actions import Preview
from combat.engine.display import Choice, ChoiceInput, Input
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import MechAction
from combat.rulesets.lancer.actions.uses import reload_all
from combat.rulesets.lancer.conditions import BADGES, CLEARABLE, clear_heat
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Stabilize(MechAction, frozen=True, tag="stabilize"):
    """`also` is "reload", "burn" or a condition of its own, or `UNIT:condition` for an adjacent ally's."""

    first: Literal["cool", "repair"] = "cool"
    also: Annotated[str, Meta(max_length=100)] = "reload"

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Stabilize"

    def kinds(self) -> tuple[str, ...]:
        return (self.first,)

    def second_choices(self, scene: Scene[Sheet]) -> dict[str, str]:
        """What `also` can be, most useful first."""
        unit = scene.unit(self.unit)
        options = {"burn": "Clear burn"} if unit.sheet.burn else {}
        options |= {"reload": "Reload"} if any(not weapon.loaded for weapon in unit.sheet.weapons) else {}
        options |= {each: f"Clear {BADGES[each].label}" for each in CLEARABLE if each in unit.sheet.statuses}
        for ally in scene.units:
            if ally.side == unit.side and ally.id != unit.id and scene.distance(unit, ally) <= 1:
                clearable = [each for each in CLEARABLE if each in ally.sheet.statuses]
                options |= {
                    f"{ally.id}:{each}": f"Clear {ally.name}'s {BADGES[each].label}" for each in clearable
                }
        return options | {"reload": "Reload"}

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if self.first == "repair" and unit.sheet.holds_together:
            raise Refusal(
                "no_structure", f"{unit.name} has no Structure, and cannot regain HP until it rests."
            )
        if self.first == "repair" and not unit.sheet.repairs:
            raise Refusal("no_repairs", f"{unit.name} has no repairs left.")
        if self.also not in (options := self.second_choices(scene)):
            raise Refusal(
                "no_choice", f"There is nothing of that kind to clear. Choose from: {', '.join(options)}."
            )
        return Preview()

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        sheet, second = unit.sheet, self.second_choices(fight)[self.also]
        if self.first == "cool":
            fight.clear(clear_heat(fight, unit), "exposed")
        else:
            fight.write(unit, hp=sheet.max_hp, repairs=sheet.repairs - 1)
        patient, _, condition = self.also.rpartition(":")
        if self.also == "reload":
            reload_all(fight, unit)
        elif self.also == "burn":
            fight.write(unit, burn=0)
        else:
            fight.clear(fight.unit(patient or unit.id), condition)
        words = f" stabilizes: it {'vents its heat' if self.first == 'cool' else 'spends a repair'} and "
        if patient:
            fight.tell(
                unit, f"{words}clears {condition.replace('_', ' ').title()} from ", fight.unit(patient), "."
            )
        else:
            fight.tell(unit, words, second.replace("Clear", "clears").replace("Reload", "reloads"), ".")

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        repairs = scene.unit(self.unit).sheet.repairs
        firsts = (
            Choice("cool", "Clear heat and Exposed"),
            Choice("repair", f"Full HP for 1 of {repairs} repairs"),
        )
        seconds = tuple(Choice(key, label) for key, label in self.second_choices(scene).items())
        return ChoiceInput("first", "First", self.first, firsts), ChoiceInput(
            "also", "And", self.also, seconds
        )
