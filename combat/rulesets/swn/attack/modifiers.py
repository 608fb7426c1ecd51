"""One attack on one target: its modifiers, its odds and its roll all come from here."""

from typing import Literal, NamedTuple

from combat.engine.checks import AttackRoll, Modifier, Odds
from combat.engine.fight import Fight
from combat.engine.knowledge import knows_defences, knows_sheet
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.hexes.arcs import Arc
from combat.hexes.sight import Post
from combat.kit.attacks import AttackAction
from combat.rulesets.swn.actions.costs import in_hexes
from combat.rulesets.swn.attack.cover import cover_modifier
from combat.rulesets.swn.checks import attribute_modifier, listed, skill_modifier, total_of
from combat.rulesets.swn.damage.calculation import (
    Damage,
    armor_against,
    immunity,
    inflict,
    loss_from,
    share_taken,
    weapon_damage,
)
from combat.rulesets.swn.house_rules import CoverLevel, HouseRules
from combat.rulesets.swn.movement.facing import arc_facing
from combat.rulesets.swn.sheet.model import Fighter, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

Manner = Literal["plain", "charge", "free"]

_BURST = Modifier("burst", "Burst fire", +2)
_CHARGE = Modifier("charge", "Charging", +2)
_FREE = Modifier("free_attack", "Free attack", -2)
_VERBS: dict[Manner, tuple[str, str]] = {
    "plain": (" hits ", " misses "),
    "charge": ("'s charge hits ", "'s charge misses "),
    "free": ("'s free attack hits ", "'s free attack misses "),
}


class Declaration(AttackAction[Sheet], frozen=True, kw_only=True):
    """What an attacker chooses. `cover` overrides the map for this shot."""

    burst: bool = False
    cover: CoverLevel | None = None


def armour_class(sheet: Sheet) -> int:
    """Lower is better. A charger's is 2 worse until its next action (S10)."""
    return sheet.ac - sheet.attributes.dexterity + (2 if "charging" in sheet.statuses else 0)


def hits(scene: Scene[Sheet], face: int, added: int) -> bool:
    """`added` is every modifier and the AC. A natural 1 misses and a natural 20 hits."""
    return face == 20 or (face > 1 and face + added >= scene.rules(HouseRules).to_hit)


def lowest_hit(scene: Scene[Sheet], added: int) -> int:
    return next(face for face in range(1, 21) if hits(scene, face, added))


def attribute_for(sheet: Sheet, weapon: Weapon) -> Modifier | None:
    if weapon.attribute != "usual":
        return attribute_modifier(sheet, weapon.attribute)
    options = ("strength", "dexterity") if weapon.is_melee else ("dexterity",)
    return attribute_modifier(sheet, max(options, key=sheet.attributes.of))


def own_modifiers(sheet: Sheet, weapon: Weapon) -> tuple[Modifier, ...]:
    """What the attacker brings to every attack with this weapon."""
    return listed(
        Modifier("attack_bonus", "Attack bonus", sheet.attack_bonus) if sheet.attack_bonus else None,
        skill_modifier(sheet, weapon.skill, untrained=-2),
        attribute_for(sheet, weapon),
        Modifier("weapon", "The weapon's bonus", weapon.to_hit) if weapon.to_hit else None,
        Modifier("energy", "Energy weapon", +2) if weapon.skill == "energy" else None,
    )


def own_damage(sheet: Sheet, weapon: Weapon) -> tuple[Modifier, ...]:
    """What the attacker adds to every hit with this weapon. A blast is the same whoever throws it."""
    if weapon.blast:
        return ()
    level = sheet.melee_level if weapon.is_melee else 0
    return listed(attribute_for(sheet, weapon), Modifier("skill", "Melee skill", level) if level else None)


def long_range(scene: Scene[Sheet], weapon: Weapon, distance: int) -> Modifier | None:
    if not weapon.range or distance <= in_hexes(scene, weapon.range):
        return None
    return Modifier("range", f"Long range (past {weapon.range} m)", scene.rules(HouseRules).long_range)


def from_behind(scene: Scene[Sheet], unit: Fighter, weapon: Weapon, target: Fighter) -> Modifier | None:
    """Melee is easier against a foe who faces away. Shots gain nothing (S6)."""
    if not weapon.is_melee:
        return None
    match arc_facing(scene, target, unit):
        case Arc.FLANK:
            return Modifier("flank", "Attacking the flank", +2)
        case Arc.REAR:
            return Modifier("rear", "Attacking from behind", +4)
    return None


def require_reach(scene: Scene[Sheet], unit: Fighter, weapon: Weapon, target: Fighter) -> None:
    distance = scene.distance(unit, target)
    if weapon.is_melee and distance > 1:
        raise Refusal("out_of_range", f"{target.name} is {distance} hexes away; melee needs a neighbour.")
    if not weapon.is_melee and distance > in_hexes(scene, weapon.max_range):
        metres = distance * scene.board.metres_per_hex
        raise Refusal(
            "out_of_range",
            f"{target.name} is {metres:g} m away; the {weapon.name} reaches {weapon.max_range} m.",
        )
    if not scene.sees(unit, target):
        raise Refusal("no_sight", f"{unit.name} has no line of sight to {target.name}.")


def odds_against(
    scene: Scene[Sheet],
    declared: Declaration,
    weapon: Weapon,
    target: Fighter,
    modifiers: tuple[Modifier, ...],
    damage: Damage,
    defence: tuple[str, int],
) -> Odds:
    """`defence` is the AC that the roll is made against, with its description."""
    description, ac = defence
    added = total_of(modifiers)
    needed = lowest_hit(scene, added + ac)
    chance = declared.forced_chance((21 - needed) / 20)
    return Odds(
        declared.unit,
        target.id,
        weapon.name,
        modifiers,
        chance,
        roll=f"d20 {'−' if added < 0 else '+'} {abs(added)}",
        against=f"{description}, needing {needed}+",
        damage=str(damage.whole) + (" straight" if damage.straight and target.sheet.is_mob else ""),
        harm=chance * share_taken(damage, target.sheet),
    )


class Blow(NamedTuple):
    """`origin` is where a pattern's cover is judged from."""

    declared: Declaration
    unit: Fighter
    weapon: Weapon
    target: Fighter
    manner: Manner = "plain"
    origin: Post | None = None


def attack_modifiers(scene: Scene[Sheet], blow: Blow) -> tuple[Modifier, ...]:
    declared, unit, weapon, target, manner, origin = blow
    return listed(
        *own_modifiers(unit.sheet, weapon),
        _BURST if declared.burst else None,
        _CHARGE if manner == "charge" else _FREE if manner == "free" else None,
        from_behind(scene, unit, weapon, target),
        long_range(scene, weapon, scene.distance(unit, origin or target)),
        cover_modifier(scene, origin or scene.post(unit), target, weapon, declared.cover),
        declared.by_hand(),
    )


def attack_damage(scene: Scene[Sheet], blow: Blow, armour_known: bool = True) -> Damage:
    bonuses = listed(
        *own_damage(blow.unit.sheet, blow.weapon),
        _BURST if blow.declared.burst else None,
        _CHARGE if blow.manner == "charge" else None,
    )
    return weapon_damage(scene, blow.weapon, bonuses, blow.target.sheet if armour_known else None)


def attack_odds(scene: Scene[Sheet], blow: Blow) -> Odds:
    sheet = blow.target.sheet
    ac = armour_class(sheet)
    description = f"AC {ac}" + (" (2 worse for charging)" if "charging" in sheet.statuses else "")
    known = knows_defences(scene.state, blow.unit.side, blow.target)
    modifiers, damage = attack_modifiers(scene, blow), attack_damage(scene, blow, known)
    return odds_against(scene, blow.declared, blow.weapon, blow.target, modifiers, damage, (description, ac))


def damage_notes(scene: Scene[Sheet], blow: Blow) -> tuple[str, ...]:
    damage, sheet = attack_damage(scene, blow), blow.target.sheet
    if reason := immunity(damage, sheet):
        return (reason,)
    if sheet.is_mob and not damage.straight:
        return ("Against a mob, each damage die takes 0, 1, 2 or 4 hit dice.",)
    armor = armor_against(damage, sheet)
    if armor and knows_sheet(blow.unit.side, blow.target):
        return (f"Armor takes {armor} off the damage.",)
    return ()


def roll_attack(fight: Fight[Sheet], blow: Blow) -> None:
    declared, unit, weapon, target, manner, _ = blow
    odds = attack_odds(fight, blow)
    added = odds.modifier + armour_class(target.sheet)
    face = fight.roll("d20", "attack").total
    roll = AttackRoll(odds, face + added, declared.forced_hit(hits(fight, face, added)))
    means = " unarmed" if weapon.name == "unarmed" else f" with the {weapon.name}"
    words = (unit, _VERBS[manner][not roll.hit], target, means)
    if roll.hit:
        damage = attack_damage(fight, blow)
        loss = loss_from(fight, damage, fight.roll(damage.whole, "damage"), target)
        inflict(fight, target, damage, loss, *words, attack=roll, details=declared.forced_details())
    else:
        fight.tell(*words, ".", attack=roll, details=declared.forced_details())
