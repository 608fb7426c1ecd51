"""How much health a damage roll takes: mobs (S7), Armor and AP (S17), and special weapons (S16, S18)."""

from typing import NamedTuple

from combat.dice.notation import Expression, parse
from combat.dice.odds import average
from combat.engine.checks import Modifier
from combat.engine.fight import Rolled
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.rulesets.swn.checks import total_of
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_SPIKE_PROOF_AC = 4


class Damage(NamedTuple):
    """The dice to roll and the rules that apply to them. `straight` damage skips a mob's conversion."""

    dice: Expression
    bonuses: tuple[Modifier, ...] = ()
    gunnery: bool = False
    ignores_light_armor: bool = False
    piercing: int = 0
    straight: bool = False
    ignores_armor: bool = False
    non_lethal: bool = False
    tears_suits: bool = False
    spares_ships: bool = False
    remark: str = ""

    @property
    def whole(self) -> Expression:
        return self.dice._replace(bonus=self.dice.bonus + total_of(self.bonuses))

    def bypasses_armor(self, sheet: Sheet) -> bool:
        return self.ignores_armor or (self.ignores_light_armor and not sheet.needs_gunnery)


class DamageTaken(NamedTuple):
    amount: int
    working: tuple[Detail, ...]


def weapon_damage(
    scene: Scene[Sheet], weapon: Weapon, bonuses: tuple[Modifier, ...] = (), target: Sheet | None = None
) -> Damage:
    dice, remark = parse(weapon.damage), ""
    if weapon.spikes and target and dice.terms and (target.is_machine or target.ac <= _SPIKE_PROOF_AC):
        first, fewer = dice.terms[0], 2 if target.is_machine else 1
        dice = dice._replace(
            terms=(first._replace(number=max(1, first.number - fewer), keep=None), *dice.terms[1:])
        )
        remark = (
            "two dice less against a machine" if target.is_machine else "one die less against good armour"
        )
    rules = scene.rules(HouseRules)
    return Damage(
        dice,
        bonuses,
        gunnery=weapon.is_gunnery,
        ignores_light_armor=weapon.is_gunnery and rules.gunnery_ignores_light_armor,
        piercing=weapon.piercing,
        straight=weapon.rocket == "anti-personnel" or (weapon.is_area and rules.areas_hit_mobs_straight),
        non_lethal=weapon.non_lethal,
        tears_suits=weapon.tears_suits,
        spares_ships=weapon.spares_ships,
        remark=remark,
    )


def immunity(damage: Damage, sheet: Sheet) -> str | None:
    if damage.spares_ships and sheet.ship_system:
        return "This weapon cannot harm a ship's systems."
    if sheet.needs_gunnery and not (damage.gunnery or damage.ignores_armor):
        return "Only gunnery can harm this target."
    return None


def armor_against(damage: Damage, sheet: Sheet) -> int:
    if not sheet.is_machine or damage.bypasses_armor(sheet):
        return 0
    return max(0, sheet.armor - damage.piercing)


def hit_dice_lost(scene: Scene[Sheet], value: int) -> int:
    """How many of a mob's hit dice one damage die takes."""
    rules = scene.rules(HouseRules)
    steps = ((4, rules.mob_loses_4_on), (2, rules.mob_loses_2_on), (1, rules.mob_loses_1_on))
    return next((lost for lost, least in steps if value >= least), 0)


def damage_taken(
    scene: Scene[Sheet], damage: Damage, rolled: Rolled, target: Combatant, halved: bool = False
) -> DamageTaken:
    """`rolled` is a roll of `damage.whole`."""
    sheet = target.sheet
    working = [Detail("Damage", f"{damage.whole} = {rolled.total}")]
    working += [Detail(f"Damage: {bonus.label}", f"{bonus.value:+}") for bonus in damage.bonuses]
    if damage.remark:
        working.append(Detail("Blunted", damage.remark, of=target.id))
    if reason := immunity(damage, sheet):
        return DamageTaken(0, (*working, Detail("No effect", reason)))
    if sheet.is_mob and not damage.straight:
        dice = sorted(rolled.dice, reverse=True) or [0]
        dice[0] += rolled.total - sum(rolled.dice)
        amount = sum(hit_dice_lost(scene, die) for die in dice)
        working.append(
            Detail("Against a mob", ", ".join(f"{die} → {hit_dice_lost(scene, die)}" for die in dice))
        )
    else:
        amount = max(1, rolled.total)
        if amount != rolled.total:
            working.append(Detail("A hit deals at least", "1"))
        if sheet.is_mob:
            working.append(Detail("Against a mob", "straight, with no conversion"))
    if halved:
        amount = max(min(1, amount), amount // 2)
        working.append(Detail("Halved by the save", str(amount)))
    if sheet.is_machine and sheet.armor:
        stopped = f"−{armor_against(damage, sheet)}"
        working.append(Detail(_armor_label(damage, sheet), stopped, of=target.id, outside=""))
    return DamageTaken(max(0, amount - armor_against(damage, sheet)), tuple(working))


def share_of_health(damage: Damage, sheet: Sheet) -> float:
    """Estimate the share of the target's health that one hit takes."""
    if immunity(damage, sheet):
        return 0
    mean = max(1, average(damage.whole))
    # Over the usual dice, the conversion comes to a little under a third.
    mean = mean * 0.3 if sheet.is_mob and not damage.straight else mean - armor_against(damage, sheet)
    return min(1, max(0, mean) / max(1, sheet.health))


def _armor_label(damage: Damage, sheet: Sheet) -> str:
    if damage.bypasses_armor(sheet):
        return f"Armor {sheet.armor}, which does not stop this"
    return f"Armor {sheet.armor}, less AP {damage.piercing}" if damage.piercing else f"Armor {sheet.armor}"
