"""An attack's chance to hit one target. The preview and the roll both use it."""

from combat.engine.checks import Modifier, Odds
from combat.engine.fog.knowledge import knows_defences, knows_sheet
from combat.engine.scene import Scene
from combat.rulesets.swn.attack.modifiers import armour_class, attack_damage, attack_modifiers
from combat.rulesets.swn.attack.targeting import AimedAttack, Declaration
from combat.rulesets.swn.checks import total_of
from combat.rulesets.swn.damage.calculation import Damage, armor_against, immunity, share_of_health
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon


def hits(scene: Scene[Sheet], face: int, added: int) -> bool:
    """`added` is every modifier and the AC. A natural 1 misses and a natural 20 hits."""
    return face == 20 or (face > 1 and face + added >= scene.rules(HouseRules).to_hit)


def lowest_hit(scene: Scene[Sheet], added: int) -> int:
    return next(face for face in range(1, 21) if hits(scene, face, added))


def odds_against(
    scene: Scene[Sheet],
    declared: Declaration,
    weapon: Weapon,
    target: Combatant,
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
        harm=chance * share_of_health(damage, target.sheet),
    )


def attack_odds(scene: Scene[Sheet], aimed: AimedAttack) -> Odds:
    sheet = aimed.target.sheet
    ac = armour_class(sheet)
    description = f"AC {ac}" + (" (2 worse for charging)" if "charging" in sheet.statuses else "")
    known = knows_defences(scene.state, aimed.unit.side, aimed.target)
    modifiers, damage = attack_modifiers(scene, aimed), attack_damage(scene, aimed, known)
    return odds_against(
        scene, aimed.declared, aimed.weapon, aimed.target, modifiers, damage, (description, ac)
    )


def damage_notes(scene: Scene[Sheet], aimed: AimedAttack) -> tuple[str, ...]:
    damage, sheet = attack_damage(scene, aimed), aimed.target.sheet
    if reason := immunity(damage, sheet):
        return (reason,)
    if sheet.is_mob and not damage.straight:
        return ("Against a mob, each damage die takes 0, 1, 2 or 4 hit dice.",)
    armor = armor_against(damage, sheet)
    if armor and knows_sheet(aimed.unit.side, aimed.target):
        return (f"Armor takes {armor} off the damage.",)
    return ()
