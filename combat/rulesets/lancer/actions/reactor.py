"""The actions that work a mech's reactor: Overcharge, Shut down, Boot up, Self-destruct and averting a meltdown."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.abilities.queries.standing import granted
from combat.abilities.resolution.conditions import give_condition, lift
from combat.engine.actions import Preview
from combat.engine.display import Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.kit.areas import Placement, place
from combat.rulesets.lancer.actions.costs import MechAction, PaidAction, require_actions_left, update_turn
from combat.rulesets.lancer.checks import CHECK_TARGET, RollCheck, skill_d20
from combat.rulesets.lancer.conditions import clear_heat, has_condition, refuse_if
from combat.rulesets.lancer.damage.meltdown import MELTDOWN
from combat.rulesets.lancer.damage.structure import start_meltdown
from combat.rulesets.lancer.damage.taking import TakeSelfHeat
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_OVERCHARGE_HEAT = ("1", "1d3", "1d6", "1d6+4")
_AVERT = "Avert meltdown"


def overcharge_heat(scene: Scene[Sheet], unit: Combatant) -> str:
    steps = _OVERCHARGE_HEAT[:-1] if granted(scene, unit, "mild_overcharge") else _OVERCHARGE_HEAT
    return steps[min(unit.sheet.overcharges, len(steps) - 1)]


class Overcharge(MechAction, frozen=True, tag="overcharge"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "free", "Overcharge"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        sheet = unit.sheet
        if sheet.npc:
            raise Refusal("npc", "An NPC cannot Overcharge.")
        if sheet.turn.overcharged and scene.rationed(unit):
            raise Refusal("repeated", f"{unit.name} has already overcharged this turn.")
        cost = f"It costs {overcharge_heat(scene, unit)} heat, on top of {sheet.heat} of {sheet.heat_cap}."
        return Preview(notes=("Take one more quick action, even one already used this turn.", cost))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        if fight.rationed(unit):
            update_turn(fight, unit, overcharged=True, extra_action=True)
        fight.tell(
            fight.write(unit, overcharges=min(9, unit.sheet.overcharges + 1)), " overcharges.", tone="warn"
        )
        fight.then(TakeSelfHeat(unit=unit.id, amount=overcharge_heat(fight, unit), cause="overcharging"))


class ShutDown(MechAction, frozen=True, tag="shut_down"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Shut down"

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        fight.clear(fight.clear(clear_heat(fight, unit), "exposed"), "lock_on")
        for condition in dict.fromkeys(each.condition for each in unit.timers if "tech" in each.kinds):
            lift(fight, unit, condition, lambda timer: "tech" not in timer.kinds)
        give_condition(fight, unit, "shut_down", "scene")
        fight.tell(unit, " shuts down, and sheds its heat.")


class BootUp(PaidAction, frozen=True, tag="boot_up"):
    can_be_readied = False

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Boot up"

    def require_available(self, scene: Scene[Sheet]) -> None:
        unit = scene.unit(self.unit)
        if not has_condition(unit, "shut_down"):
            raise Refusal("running", f"{unit.name} is not shut down.")
        awake = tuple(status for status in unit.sheet.statuses if status != "shut_down")
        refuse_if(replace(unit, sheet=replace(unit.sheet, statuses=awake)), "boot up", "unmanned", "stunned")
        if scene.rationed(unit):
            require_actions_left(unit, *self.cost_and_name(scene))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        fight.tell(fight.clear(unit, "shut_down"), " boots up.")


class SelfDestruct(MechAction, frozen=True, tag="self_destruct"):
    """The reactor blows at the end of the unit's next turn, or of one of the two after."""

    turns: Annotated[int, Meta(ge=1, le=3)] = 1

    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Self-destruct"

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if scene.free_play:
            raise Refusal("no_turns", "The countdown runs in turns, so start the fight first.")
        note = f"{unit.name} is destroyed. Burst 2, 4d6 explosive; an Agility save halves it."
        return Preview(hexes=place(scene, unit, MELTDOWN, Placement()).hexes, notes=(note,))

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        start_meltdown(fight, unit, self.turns)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (NumberInput("turns", "After this many more turns", self.turns, 1, 3),)


class AvertMeltdown(PaidAction, frozen=True, tag="avert_meltdown"):
    def cost_and_name(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "free" if scene.rules(HouseRules).free_meltdown_check else "full", _AVERT

    def preview_effect(self, scene: Scene[Sheet], unit: Combatant) -> Preview:
        if unit.sheet.meltdown is None or not unit.sheet.meltdown_avoidable:
            raise Refusal("no_meltdown", f"{unit.name} has no meltdown that can be stopped.")
        if _AVERT in unit.sheet.turn.taken and scene.rationed(unit):
            raise Refusal("repeated", f"{unit.name} has already tried that this turn.")
        return Preview(
            notes=(f"Engineering check: {skill_d20(scene, unit, 'engineering').chance(CHECK_TARGET):.0%}.",)
        )

    def perform_effect(self, fight: Fight[Sheet], unit: Combatant) -> None:
        run_now(fight, MeltdownCheck.of(unit, "engineering", "to stop the meltdown"))


class MeltdownCheck(RollCheck, frozen=True, tag="meltdown_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if passed:
            fight.write(unit, meltdown=None, meltdown_avoidable=False)
