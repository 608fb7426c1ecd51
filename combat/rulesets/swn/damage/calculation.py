"""How much health a damage roll takes: mobs (S7), Armor and AP (S17), and special weapons (S16, S18)."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.dice.notation import Expression, parse
from combat.dice.odds import average
from combat.engine.checks import Modifier
from combat.engine.fight import Fight, Rolled
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.rulesets.swn.abilities.vocabulary import LETHAL, NON_LETHAL
from combat.rulesets.swn.checks import total_of
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

_SPIKE_PROOF_AC = 4


class Damage(Struct, frozen=True, omit_defaults=True):
    """The dice to roll and the rules that apply to them. `straight` damage skips a mob's conversion.

    `halved_by`, `doubled_by` and `maximised_by` name a cause. `sources` tell of the rest that abilities have added.
    """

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
    halved_by: str = ""
    doubled_by: str = ""
    maximised_by: str = ""
    sources: tuple[Detail, ...] = ()

    @property
    def whole(self) -> Expression:
        return self.dice._replace(bonus=self.dice.bonus + total_of(self.bonuses))

    def __str__(self) -> str:
        changes = ((self.maximised_by, "maximum"), (self.doubled_by, "doubled"), (self.halved_by, "halved"))
        return ", ".join((str(self.whole), *(f"{change} ({cause})" for cause, change in changes if cause)))

    def roll(self, fight: Fight[Sheet], purpose: str = "damage") -> Rolled:
        return self.highest if self.maximised_by else fight.roll(self.whole, purpose)

    @property
    def highest(self) -> Rolled:
        whole = self.whole
        dice = tuple(
            term.sides if term.sign > 0 else -1
            for term in whole.terms
            for _ in range(min(term.number, abs(term.keep or term.number)))
        )
        return Rolled(sum(dice) + whole.bonus, dice)

    @property
    def type(self) -> str:
        return NON_LETHAL if self.non_lethal else LETHAL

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


def with_abilities(damage: Damage, standing: Standing) -> Damage:
    """With the attacker's abilities, and whatever has been bent by hand."""
    if not standing.applied:
        return damage
    terms, bonuses, sources = list(damage.dice.terms), list(damage.bonuses), list[Detail]()
    for each, amount in standing.amounts("damage"):
        terms += amount.terms
        sources += [Detail(f"Damage: {each.label}", str(amount._replace(bonus=0)))] * bool(amount.terms)
        bonuses += [Modifier(each.id, each.label, amount.bonus)] * bool(amount.bonus)
    piercing, pierced_by = standing.modifiers("ap"), standing.trait("ignores_armor")
    sources += (Detail(f"AP: {each.label}", f"{each.value:+}") for each in piercing)
    sources += [Detail("Ignores Armor", pierced_by)] if pierced_by else []
    damage_type = standing.damage_type()
    return replace(
        damage,
        dice=damage.dice._replace(terms=tuple(terms)),
        bonuses=tuple(bonuses),
        piercing=max(0, damage.piercing + total_of(piercing)),
        ignores_armor=damage.ignores_armor or bool(pierced_by),
        non_lethal=damage_type == NON_LETHAL if damage_type else damage.non_lethal,
        halved_by=standing.trait("half_damage") or "",
        doubled_by=standing.trait("double_damage") or "",
        maximised_by=standing.trait("max_damage") or "",
        sources=tuple(sources),
    )


def immunity(damage: Damage, sheet: Sheet) -> str | None:
    if damage.spares_ships and sheet.ship_system:
        return "This weapon cannot harm a ship's systems."
    if sheet.needs_gunnery and not (damage.gunnery or damage.ignores_armor):
        return "Only gunnery can harm this target."
    return None


def armor_of(sheet: Sheet, defences: Standing | None = None) -> int:
    """Only a machine has Armor of its own, but an ability can give it to anyone."""
    return max(0, (sheet.armor if sheet.is_machine else 0) + (defences.total("armor") if defences else 0))


def armor_against(damage: Damage, sheet: Sheet, defences: Standing | None = None) -> int:
    if damage.bypasses_armor(sheet):
        return 0
    return max(0, armor_of(sheet, defences) - _piercing(damage, defences))


def _piercing(damage: Damage, defences: Standing | None) -> int:
    return (
        max(0, damage.piercing + defences.total("ap_against"))
        if defences and damage.piercing
        else damage.piercing
    )


def hit_dice_lost(scene: Scene[Sheet], value: int) -> int:
    """How many of a mob's hit dice one damage die takes."""
    rules = scene.rules(HouseRules)
    steps = ((4, rules.mob_loses_4_on), (2, rules.mob_loses_2_on), (1, rules.mob_loses_1_on))
    return next((lost for lost, least in steps if value >= least), 0)


def damage_taken(
    scene: Scene[Sheet], damage: Damage, rolled: Rolled, target: Combatant, halved: bool, defences: Standing
) -> DamageTaken:
    """`rolled` is a roll of `damage.whole`."""
    sheet = target.sheet
    working = [Detail("Damage", f"{damage.whole} = {rolled.total}")]
    working += [Detail(f"Damage: {bonus.label}", f"{bonus.value:+}") for bonus in damage.bonuses]
    working += damage.sources
    working += [Detail("Maximum damage", damage.maximised_by)] * bool(damage.maximised_by)
    if damage.remark:
        working.append(Detail("Blunted", damage.remark, of=target.id))
    is_harmless = target.is_scenery and damage.non_lethal
    if reason := "It is not alive to be knocked out." * is_harmless or immunity(damage, sheet):
        return DamageTaken(0, (*working, Detail("No effect", reason)))
    if sheet.is_mob and not damage.straight:
        dice = _with_modifier(scene, rolled)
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
    if damage.doubled_by:
        amount *= 2
        working.append(Detail(f"Doubled by {damage.doubled_by}", str(amount)))
    for cause in filter(None, ("the save" * halved, damage.halved_by)):
        amount = _half(amount)
        working.append(Detail(f"Halved by {cause}", str(amount)))
    if armor_of(sheet, defences):
        stopped = armor_against(damage, sheet, defences)
        amount = max(0, amount - stopped)
        working.append(Detail(_armor_label(damage, sheet, defences), f"−{stopped}", of=target.id, outside=""))
    return _defended(damage, target, DamageTaken(amount, tuple(working)), defences)


def _half(amount: int) -> int:
    return max(min(1, amount), amount // 2)


def _with_modifier(scene: Scene[Sheet], rolled: Rolled) -> list[int]:
    """The dice against a mob, highest first, with the modifier on one of them."""
    dice, modifier = sorted(rolled.dice, reverse=True) or [0], rolled.total - sum(rolled.dice)
    places = range(len(dice) if scene.rules(HouseRules).best_die_against_mobs else 1)
    best = max(
        places, key=lambda at: hit_dice_lost(scene, dice[at] + modifier) - hit_dice_lost(scene, dice[at])
    )
    dice[best] += modifier
    return dice


def _defended(damage: Damage, target: Combatant, taken: DamageTaken, defences: Standing) -> DamageTaken:
    """The target's abilities count after its Armor."""
    if not (taken.amount and defences.applied):
        return taken
    amount, working = taken.amount, list(taken.working)
    if cause := defences.trait("no_damage"):
        return DamageTaken(0, (*working, Detail("No effect", cause)))
    if cause := defences.resistance(damage.type):
        amount = _half(amount)
        working.append(Detail(f"Halved by {cause}", str(amount)))
    changes = defences.modifiers("damage_taken")
    working += (Detail(each.label, f"{each.value:+}") for each in changes)
    amount = max(0, amount + total_of(changes))
    if amount >= target.sheet.health and (cause := defences.trait("keeps_1_hp")):
        amount = max(0, target.sheet.health - 1)
        working.append(Detail(cause, "leaves 1"))
    return DamageTaken(amount, tuple(working))


def share_of_health(damage: Damage, sheet: Sheet) -> float:
    """Estimate the share of the target's health that one hit takes."""
    if immunity(damage, sheet):
        return 0
    mean = max(1, average(damage.whole)) * (2 if damage.doubled_by else 1) / (2 if damage.halved_by else 1)
    # Over the usual dice, the conversion comes to a little under a third.
    mean = mean * 0.3 if sheet.is_mob and not damage.straight else mean - armor_against(damage, sheet)
    return min(1, max(0, mean) / max(1, sheet.health))


def _armor_label(damage: Damage, sheet: Sheet, defences: Standing) -> str:
    def with_causes(text: str, stat: str) -> str:
        return text + "".join(f" ({each.label} {each.value:+})" for each in defences.modifiers(stat))

    armor = with_causes(f"Armor {armor_of(sheet, defences)}", "armor")
    if damage.bypasses_armor(sheet):
        return f"{armor}, which does not stop this"
    if not damage.piercing:
        return armor
    return with_causes(f"{armor}, less AP {_piercing(damage, defences)}", "ap_against")
