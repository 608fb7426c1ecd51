"""Items and psychic powers, as a sheet defines them."""

from msgspec.structs import replace

from combat.dice.notation import parse
from combat.engine.actions import Action, Preview
from combat.engine.fight import Fight, Rolled
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.areas import Placement, caught, covered, place
from combat.rulesets.swn.actions.costs import require_action, spend_action
from combat.rulesets.swn.attack.free_attacks import provocation_notes, provoke
from combat.rulesets.swn.attack.targeting import blast_spread, centred
from combat.rulesets.swn.checks import roll_save
from combat.rulesets.swn.conditions import add_condition
from combat.rulesets.swn.damage.calculation import Damage, damage_taken
from combat.rulesets.swn.damage.taking import heal, take_damage
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.sheet.model import Combatant, Power, Sheet
from combat.rulesets.swn.sheet.reading import named


def power_summary(power: Power) -> str:
    parts = [
        f"{power.range} m" if power.range else "self",
        f"blast {power.blast} m" if power.blast else "",
        f"{power.dice} {power.does}".removesuffix(" roll only") if power.dice else "",
        power.condition,
        f"{power.save.title()} save {'halves' if power.save_halves else 'stops it'}" * (power.save != "none"),
        "distracting" * power.distracting,
    ]
    return ", ".join(filter(None, parts))


def reach_of(scene: Scene[Sheet], power: Power) -> int:
    return max(1, in_hexes(scene, power.range)) if power.range else 0


def can_receive(unit: Combatant, power: Power) -> bool:
    """Healing reaches a fallen person too, but not the dead, the fled or a wreck."""
    sheet = unit.sheet
    can_rise = sheet.kind == "person" and {"dead", "routed"}.isdisjoint(sheet.statuses)
    return not sheet.is_out or (power.does == "healing" and can_rise)


class UsePower(Action[Sheet], frozen=True, tag="use"):
    """With neither `target` nor `aim`, the power affects its user."""

    power: str
    target: str | None = None
    aim: Hex | None = None

    can_be_readied = True

    def usable_power(self, scene: Scene[Sheet]) -> Power:
        unit = scene.unit(self.unit)
        power = self.chosen(unit)
        require_action(scene, unit)
        if power.uses and power.used >= power.uses:
            raise Refusal("none_left", f"{unit.name} has no uses of {power.name} left.")
        return power

    def preview(self, scene: Scene[Sheet]) -> Preview:
        power = self.usable_power(scene)
        hexes, targets = self.area_and_targets(scene, power)
        names = ", ".join(target.name for target in targets) or "nobody"
        notes = (f"On {names}: {power_summary(power)}.", power.effect)
        warnings = provocation_notes(scene, scene.unit(self.unit)) if power.distracting else ()
        return Preview(hexes=hexes, notes=(*filter(None, notes), *warnings))

    def perform(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        spend_action(fight, unit)
        if self.chosen(unit).distracting:
            provoke(fight, unit, "distracted")
        fight.then(TakeEffect(unit=unit.id, use=self))

    def chosen(self, unit: Combatant) -> Power:
        if (power := named(unit.sheet.powers, self.power)) is None:
            raise Refusal("no_power", f'{unit.name} has no item or power called "{self.power[:60]}".')
        return power

    def area_and_targets(self, scene: Scene[Sheet], power: Power) -> tuple[tuple[Hex, ...], list[Combatant]]:
        """The area, if there is one, and whom it affects."""
        unit = scene.unit(self.unit)
        if power.blast:
            spread = blast_spread(scene, power.blast, power.range)
            area = place(scene, unit, spread, centred(scene, unit, spread, Placement(self.target, self.aim)))
            if power.does != "healing":
                return area.hexes, caught(scene, area)
            return area.hexes, [each for each in covered(scene, area) if can_receive(each, power)]
        if self.aim is not None and self.target is None:
            raise Refusal("no_target", f"Choose a target: {power.name} has no blast to aim at a hex.")
        target = scene.unit(self.target or self.unit)
        if not can_receive(target, power):
            raise Refusal("no_target", f"{target.name} is out of the fight.")
        if target.id != unit.id:
            if not power.range:
                raise Refusal("out_of_range", f"{unit.name} can use {power.name} on nobody else.")
            if scene.distance(unit, target) > reach_of(scene, power):
                raise Refusal("out_of_range", f"{target.name} is past the {power.range} m of {power.name}.")
            if not scene.sees(unit, target):
                raise Refusal("no_sight", f"{unit.name} has no line of sight to {target.name}.")
        return (), [target]


class TakeEffect(Step[Sheet], frozen=True, tag="take_effect"):
    use: UsePower

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if fight.defeated(unit):
            return
        power = self.use.chosen(unit)
        hexes, targets = self.use.area_and_targets(fight, power)
        if power.uses:
            spent = replace(power, used=power.used + 1)
            fight.write(unit, powers=tuple(spent if each is power else each for each in unit.sheet.powers))
        rolled = (
            fight.roll(power.dice, "damage" if power.does == "damage" else "effect") if power.dice else None
        )
        whom = () if hexes or targets[0].id == unit.id else (" on ", targets[0])
        result = f", rolling {rolled.total}" if rolled and power.does == "roll only" else ""
        fight.tell(
            unit,
            f" uses {power.name}",
            *whom,
            f"{result}. {power.effect}".strip(),
            tone="info",
            area=hexes,
            details=[Detail("Rule", power_summary(power))],
        )
        for target in targets:
            _affect(fight, power, rolled, fight.unit(target.id))


def _affect(fight: Fight[Sheet], power: Power, rolled: Rolled | None, target: Combatant) -> None:
    saved = power.save != "none" and roll_save(fight, target, power.save)
    if rolled and (power.save_halves or not saved):
        if power.does == "healing":
            heal(fight, target, max(0, rolled.total) // (2 if saved else 1))
        elif power.does == "damage":
            straight = bool(power.blast) and fight.rules(HouseRules).areas_hit_mobs_straight
            damage = Damage(parse(power.dice), straight=straight, ignores_armor=power.ignores_armor)
            opening = f"{power.name[0].upper()}{power.name[1:]} strikes "
            take_damage(
                fight, target, damage, damage_taken(fight, damage, rolled, target, saved), opening, target
            )
    if power.condition and not saved and not fight.defeated(fight.unit(target.id)):
        if power.turns:
            fight.time(target, power.condition, turns=power.turns)
        else:
            add_condition(fight, target, power.condition)
        fight.tell(target, f" is {power.condition.replace('_', ' ')}.", tone="warn")
