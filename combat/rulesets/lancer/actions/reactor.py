"""The remaining actions of a turn: Stabilize, Overcharge, Disengage, the reactor, and checks."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from combat.engine.actions import Action, Preview
from combat.engine.checks import Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.kit import errands
from combat.kit.areas import Placement, place
from combat.kit.attacks import entered_by_hand
from combat.rulesets.lancer.actions.costs import Deed, note_turn, pay, require, require_time
from combat.rulesets.lancer.checks import CHECK_TARGET, check, contest, skill_roll
from combat.rulesets.lancer.conditions import AILMENTS, BADGES, forbid, has, inflict
from combat.rulesets.lancer.damage.structure import start_meltdown
from combat.rulesets.lancer.damage.taking import OwnHeat
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.movement.move import require_movement, spend_movement
from combat.rulesets.lancer.movement.terrain import MELTDOWN
from combat.rulesets.lancer.sheet.model import Mech, Sheet
from combat.rulesets.lancer.sheet.weapons import Bonus, Cost, Skill

_OVERCHARGE_HEAT = ("1", "1d3", "1d6", "1d6+4")


def overcharge_heat(sheet: Sheet) -> str:
    return _OVERCHARGE_HEAT[min(sheet.overcharges, len(_OVERCHARGE_HEAT) - 1)]


class _MechDeed(Deed, frozen=True, kw_only=True):
    def afford(self, scene: Scene[Sheet]) -> None:
        if scene.unit(self.unit).sheet.kind != "mech":
            raise Refusal("not_a_mech", "Only a mech can do that.")
        super().afford(scene)


class Overcharge(_MechDeed, frozen=True, tag="overcharge"):
    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "free", "Overcharge"

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        sheet = unit.sheet
        if sheet.npc:
            raise Refusal("npc", "An NPC cannot Overcharge.")
        if sheet.turn.overcharged and scene.rationed(unit):
            raise Refusal("repeated", f"{unit.name} has already overcharged this turn.")
        cost = f"It costs {overcharge_heat(sheet)} heat, on top of {sheet.heat} of {sheet.heat_cap}."
        return Preview(notes=("Take one more quick action, even one already used this turn.", cost))

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        if fight.rationed(unit):
            note_turn(fight, unit, overcharged=True, extra_action=True)
        fight.tell(
            fight.write(unit, overcharges=min(9, unit.sheet.overcharges + 1)), " overcharges.", tone="warn"
        )
        fight.then(OwnHeat(unit=unit.id, amount=overcharge_heat(unit.sheet), cause="overcharging"))


class Disengage(Deed, frozen=True, tag="disengage"):
    can_be_taken_back = True

    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Disengage"

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        fight.tell(note_turn(fight, unit, disengaged=True), " disengages.")


class Stabilize(_MechDeed, frozen=True, tag="stabilize"):
    """`also` is "reload", "burn" or a condition of its own, or `UNIT:condition` for an adjacent ally's."""

    first: Literal["cool", "repair"] = "cool"
    also: Annotated[str, Meta(max_length=100)] = "reload"

    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Stabilize"

    def seconds(self, scene: Scene[Sheet]) -> dict[str, str]:
        """What `also` can be, most useful first."""
        unit = scene.unit(self.unit)
        options = {"burn": "Clear burn"} if unit.sheet.burn else {}
        options |= {"reload": "Reload"} if any(not weapon.loaded for weapon in unit.sheet.weapons) else {}
        options |= {each: f"Clear {BADGES[each].label}" for each in AILMENTS if each in unit.sheet.statuses}
        for ally in scene.units:
            if ally.side == unit.side and ally.id != unit.id and scene.distance(unit, ally) <= 1:
                ailments = [each for each in AILMENTS if each in ally.sheet.statuses]
                options |= {
                    f"{ally.id}:{each}": f"Clear {ally.name}'s {BADGES[each].label}" for each in ailments
                }
        return options | {"reload": "Reload"}

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        if self.first == "repair" and not unit.sheet.repairs:
            raise Refusal("no_repairs", f"{unit.name} has no repairs left.")
        if self.also not in (options := self.seconds(scene)):
            raise Refusal(
                "no_choice", f"There is nothing of that kind to clear. Choose from: {', '.join(options)}."
            )
        return Preview()

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        sheet, second = unit.sheet, self.seconds(fight)[self.also]
        if self.first == "cool":
            fight.clear(fight.write(unit, heat=0), "exposed")
        else:
            fight.write(unit, hp=sheet.max_hp, repairs=sheet.repairs - 1)
        patient, _, ailment = self.also.rpartition(":")
        if self.also == "reload":
            fight.write(unit, weapons=tuple(replace(weapon, loaded=True) for weapon in sheet.weapons))
        elif self.also == "burn":
            fight.write(unit, burn=0)
        else:
            fight.clear(fight.unit(patient or unit.id), ailment)
        words = f" stabilizes: it {'vents its heat' if self.first == 'cool' else 'spends a repair'} and "
        if patient:
            fight.tell(
                unit, f"{words}clears {ailment.replace('_', ' ').title()} from ", fight.unit(patient), "."
            )
        else:
            fight.tell(unit, words, second.replace("Clear", "clears").replace("Reload", "reloads"), ".")

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        repairs = scene.unit(self.unit).sheet.repairs
        firsts = (
            Choice("cool", "Clear heat and Exposed"),
            Choice("repair", f"Full HP for 1 of {repairs} repairs"),
        )
        seconds = tuple(Choice(key, label) for key, label in self.seconds(scene).items())
        return ChoiceInput("first", "First", self.first, firsts), ChoiceInput(
            "also", "And", self.also, seconds
        )


class ShutDown(_MechDeed, frozen=True, tag="shut_down"):
    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Shut down"

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        fight.clear(fight.clear(fight.write(unit, heat=0), "exposed"), "lock_on")
        inflict(fight, unit, "shut_down", "scene")
        fight.tell(unit, " shuts down, and sheds its heat.")


class BootUp(Deed, frozen=True, tag="boot_up"):
    can_be_readied = False

    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Boot up"

    def afford(self, scene: Scene[Sheet]) -> None:
        unit = scene.unit(self.unit)
        if not has(unit, "shut_down"):
            raise Refusal("running", f"{unit.name} is not shut down.")
        awake = tuple(status for status in unit.sheet.statuses if status != "shut_down")
        forbid(replace(unit, sheet=replace(unit.sheet, statuses=awake)), "boot up", "unmanned", "stunned")
        if scene.rationed(unit):
            require_time(unit, *self.price(scene))

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        fight.tell(fight.clear(unit, "shut_down"), " boots up.")


class SelfDestruct(_MechDeed, frozen=True, tag="self_destruct"):
    """The reactor blows at the end of the unit's next turn, or of the one after."""

    turns: Annotated[int, Meta(ge=1, le=2)] = 1

    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "quick", "Self-destruct"

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        if scene.free_play:
            raise Refusal("no_turns", "The countdown runs in turns, so start the fight first.")
        note = f"{unit.name} is destroyed. Burst 2, 4d6 explosive; an Agility save halves it."
        return Preview(hexes=place(scene, unit, MELTDOWN, Placement()).hexes, notes=(note,))

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        start_meltdown(fight, unit, self.turns)

    def inputs(self, scene: Scene[Sheet]) -> tuple[Input, ...]:
        return (NumberInput("turns", "After this many more turns", self.turns, 1, 2),)


class AvertMeltdown(Deed, frozen=True, tag="avert_meltdown"):
    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        return "full", "Avert meltdown"

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        if unit.sheet.meltdown is None or not unit.sheet.meltdown_avoidable:
            raise Refusal("no_meltdown", f"{unit.name} has no meltdown that can be stopped.")
        return Preview(
            notes=(f"Engineering check: {skill_roll(scene, unit, 'engineering').chance(CHECK_TARGET):.0%}.",)
        )

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        if check(fight, unit, "engineering", "to stop the meltdown"):
            fight.write(unit, meltdown=None, meltdown_avoidable=False)


class BreakGrapple(Deed, frozen=True, tag="break_grapple"):
    """Whoever began a grapple lets go freely. The other must win a contest of Hull."""

    def price(self, scene: Scene[Sheet]) -> tuple[Cost, str]:
        grabbed = any(each.defender.id == self.unit for each in grapples_of(scene, scene.unit(self.unit)))
        return ("quick", "Break free") if grabbed else ("free", "Let go")

    def foresee(self, scene: Scene[Sheet], unit: Mech) -> Preview:
        if not grapples_of(scene, unit):
            raise Refusal("no_grapple", f"{unit.name} is not in a grapple.")
        return Preview()

    def happen(self, fight: Fight[Sheet], unit: Mech) -> None:
        for grapple in grapples_of(fight, unit):
            if grapple.attacker.id == unit.id or contest(fight, unit, "hull", grapple.attacker, "hull"):
                fight.write(grapple.attacker, grappling=None)
                fight.tell(unit, " ends the grapple with ", grapple.other(unit), ".")
            else:
                fight.tell(unit, " cannot break free of ", grapple.attacker, ".")


class Check(Action[Sheet], frozen=True, tag="check"):
    """A check that the table calls for, or a save if it is `against` a Save Target."""

    skill: Skill = "hull"
    against: Annotated[int, Meta(ge=1, le=50)] = CHECK_TARGET
    modifier: Bonus = 0

    any_time = True

    def preview(self, scene: Scene[Sheet]) -> Preview:
        d20 = skill_roll(scene, scene.unit(self.unit), self.skill, self._extra())
        reasons = (f"{each.label}: {each.value:+}" for each in d20.modifiers)
        return Preview(notes=(f"{d20} against {self.against}: {d20.chance(self.against):.0%}.", *reasons))

    def perform(self, fight: Fight[Sheet]) -> None:
        save = None if self.against == CHECK_TARGET else self.against
        check(fight, fight.unit(self.unit), self.skill, save=save, extra=self._extra())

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


class Prepare(errands.Ready[Sheet], frozen=True, tag="ready"):
    def check_price(self, scene: Scene[Sheet], unit: Mech) -> None:
        require(scene, self, "quick", "Prepare")

    def pay(self, fight: Fight[Sheet], unit: Mech) -> None:
        pay(fight, self, "quick", "Prepare")


class UseDoor(errands.UseDoor[Sheet], frozen=True, tag="door"):
    def check_price(self, scene: Scene[Sheet], unit: Mech) -> None:
        require_movement(scene, unit)

    def pay(self, fight: Fight[Sheet], unit: Mech) -> None:
        spend_movement(fight, unit, 1)
