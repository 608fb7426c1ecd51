"""Structure and Stress checks: a d6 for each point lost so far, read by the lowest."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from combat.abilities.records import Event, Result
from combat.abilities.resolution.conditions import give_condition
from combat.abilities.resolution.events import RollStep, announce
from combat.engine.display import Choice
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.steps import Step
from combat.rulesets.lancer.abilities.nhp import CascadeRoll, has_nhp
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.house_rules import HouseRules
from combat.rulesets.lancer.sheet.custom_weapons import as_built
from combat.rulesets.lancer.sheet.fields import Status
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

Part = Literal["mount", "system"]

_GLANCING = 5


def start_meltdown(fight: Fight[Sheet], unit: Combatant, turns: int, avoidable: bool = False) -> None:
    """The meltdown comes after `turns` more of the unit's turns, unless an earlier one is already due."""
    sheet = fight.unit(unit.id).sheet
    count = turns + (fight.is_active(unit) or unit.id in fight.state.turn.suspended)
    if sheet.meltdown is not None:
        count, avoidable = min(count, sheet.meltdown), avoidable and sheet.meltdown_avoidable
    fight.write(unit, meltdown=count, meltdown_avoidable=avoidable)
    when = "at the end of its next turn" if turns == 1 else f"in {turns} turns"
    fight.tell(unit, f"'s reactor will melt down {when}.", tone="danger")


def _add_and_log_condition(fight: Fight[Sheet], unit: Combatant, status: Status) -> None:
    if not give_condition(fight, unit, status, "scene" if status == "exposed" else "targets_next_turn"):
        return
    until = "" if status == "exposed" else " to the end of its next turn"
    fight.tell(unit, f" is {status.title()}{until}.", tone="warn")


class TableRoll(RollStep, frozen=True, kw_only=True):
    """The roll of a check, with `left` points remaining. Its total is the lowest die, or 0 for several 1s."""

    left: int
    dice: int

    track: ClassVar[str]

    def roll(self, fight: Fight[Sheet]) -> Result:
        faces = fight.roll(f"{max(1, self.dice)}d6", "check").dice
        total = 0 if faces.count(1) > 1 else min(faces)
        return Result(min(faces), total, total - _GLANCING)

    def finish(self, fight: Fight[Sheet]) -> None:
        unit, result = fight.unit(self.unit), self.event.result
        assert result
        lowest = result.total if result.fixed is None else 6 if result.fixed else 1
        rolled = f"a {lowest}" if lowest > 0 else "several 1s"
        fight.tell(unit, f" loses 1 {self.track}, and rolls {rolled}.", kind="check", tone="danger")
        self.follow(fight, unit, lowest)
        announce(fight, Event(f"lost_{self.track.lower()}", unit.id))
        if has_nhp(unit.sheet):
            fight.then(CascadeRoll(unit=unit.id))

    def follow(self, fight: Fight[Sheet], unit: Combatant, lowest: int) -> None:
        raise NotImplementedError


class StructureCheck(Step[Sheet], frozen=True, tag="structure_check"):
    left: int

    def run(self, fight: Fight[Sheet]) -> None:
        sheet = fight.unit(self.unit).sheet
        if not sheet.destroyed:
            event, lost = Event("structure_check", self.unit), sheet.max_structure - self.left
            run_now(fight, StructureRoll(unit=self.unit, event=event, left=self.left, dice=lost))


class StructureRoll(TableRoll, frozen=True, tag="structure_roll"):
    track = "Structure"

    def follow(self, fight: Fight[Sheet], unit: Combatant, lowest: int) -> None:
        if lowest < 1:
            destroy(fight, unit)
        elif lowest >= _GLANCING:
            _add_and_log_condition(fight, unit, "impaired")
        elif lowest == 1 or not self._lose_mount_or_system(fight, unit):
            if self.left >= 3:
                _add_and_log_condition(fight, unit, "stunned")
            elif self.left == 2:
                run_now(fight, DirectHitCheck.of(unit, "hull", "to hold together"))
            else:
                destroy(fight, unit)

    def _lose_mount_or_system(self, fight: Fight[Sheet], unit: Combatant) -> bool:
        """Return whether this ends the check. If nothing of the kind rolled is left, the other kind is lost."""
        order: tuple[Part, Part] = (
            ("mount", "system") if fight.roll("d6", "check").total <= 3 else ("system", "mount")
        )
        for part in order:
            if _losable(unit.sheet, part):
                fight.tell(unit, f" must give up a {part}.", tone="warn")
                fight.then(LosePart(unit=unit.id, part=part))
                return True
        fight.tell(unit, " has no mount or system left to lose.")
        return not fight.rules(HouseRules).nothing_left_to_lose


class DirectHitCheck(RollCheck, frozen=True, tag="direct_hit_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if passed:
            _add_and_log_condition(fight, unit, "stunned")
        else:
            destroy(fight, unit)


def _losable(sheet: Sheet, part: Part) -> dict[str, str]:
    """The label of each mount or system that could be lost, by its name. What is used up does not count."""
    if part == "system":
        return {
            feature.part_of or feature.name: feature.part_of or feature.name
            for feature in sheet.features
            if feature.kind == "system"
            and not feature.destroyed
            and "indestructible" not in feature.tags
            and not (feature.per == "mission" and 0 < feature.uses <= feature.used)
        }
    whole = [
        weapon
        for weapon in sheet.weapons
        if not (weapon.destroyed or 0 < as_built(weapon).tags.limited <= weapon.used)
    ]
    return {
        weapon.mount_name: " and ".join(each.name for each in whole if each.mount_name == weapon.mount_name)
        for weapon in whole
    }


class LosePart(Step[Sheet], frozen=True, tag="lose_part"):
    part: Part

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        choices = [
            Choice(f"{self.part}:{name}", label) for name, label in _losable(unit.sheet, self.part).items()
        ]
        if choices:
            fight.ask(
                self, unit, unit, f" has lost Structure. Which {self.part} is destroyed?", choices=choices
            )

    def answered(self, fight: Fight[Sheet], choice: str) -> None:
        unit, name = fight.unit(self.unit), choice.partition(":")[2]
        sheet = unit.sheet
        if self.part == "mount":
            weapons = (
                replace(each, destroyed=True) if each.mount_name == name else each for each in sheet.weapons
            )
            fight.write(unit, weapons=tuple(weapons))
        else:
            features = (
                replace(each, destroyed=True) if name in (each.name, each.part_of) else each
                for each in sheet.features
            )
            fight.write(unit, features=tuple(features))
        fight.tell(unit, f" loses its {_losable(sheet, self.part).get(name, name)}.", tone="danger")


class StressCheck(Step[Sheet], frozen=True, tag="stress_check"):
    left: int

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        if self.left == 0:
            fight.tell(unit, " loses the last of its Stress.", tone="danger")
            start_meltdown(fight, unit, 1)
            announce(fight, Event("lost_stress", unit.id))
            return
        event, lost = Event("overheating_check", unit.id), unit.sheet.max_stress - self.left
        run_now(fight, StressRoll(unit=unit.id, event=event, left=self.left, dice=lost))


class StressRoll(TableRoll, frozen=True, tag="stress_roll"):
    track = "Stress"

    def follow(self, fight: Fight[Sheet], unit: Combatant, lowest: int) -> None:
        if lowest < 1 or (lowest == 1 and self.left == 1):
            start_meltdown(fight, unit, 1)
        elif lowest >= _GLANCING:
            _add_and_log_condition(fight, unit, "impaired")
        elif lowest > 1 or self.left >= 3:
            _add_and_log_condition(fight, unit, "exposed")
        else:
            run_now(fight, ReactorCheck.of(unit, "engineering", "to hold its reactor"))


class ReactorCheck(RollCheck, frozen=True, tag="reactor_check"):
    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        if passed:
            _add_and_log_condition(fight, unit, "exposed")
        else:
            start_meltdown(fight, unit, fight.roll("d6", "check").total, avoidable=True)
