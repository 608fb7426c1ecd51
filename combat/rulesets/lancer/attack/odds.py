"""An attack's chances against each target. The preview and the roll both use them."""

from math import ceil
from typing import NamedTuple

from combat.dice.odds import average
from combat.engine.checks import Odds, Share
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.boons import boons_on
from combat.rulesets.lancer.attack.modifiers import attack_modifiers, defence
from combat.rulesets.lancer.attack.targeting import AimedAttack, Declaration
from combat.rulesets.lancer.checks import D20
from combat.rulesets.lancer.conditions import has_condition
from combat.rulesets.lancer.damage.calculation import Amounts, damage_taken, damage_text
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Profile

CRITICAL = 20


class AttackOdds(NamedTuple):
    """The roll against one target, the total that it needs, and the odds that are shown for it."""

    target: Combatant
    d20: D20
    needed: int
    odds: Odds


def bonus_dice(scene: Scene[Sheet], declared: Declaration, aimed: AimedAttack, auxiliary: bool) -> list[str]:
    if auxiliary or aimed.mode.attack_type == "tech":
        return []
    boons = boons_on(scene, aimed.attacker, aimed.mode.attack_type) if aimed.mode.profile.damage else []
    return [dice for dice in (str(declared.bonus_damage).strip(), *(b.bonus_damage for b in boons)) if dice]


def attack_odds(
    scene: Scene[Sheet], declared: Declaration, aimed: AimedAttack, target: Combatant, auxiliary: bool
) -> AttackOdds:
    unit, profile = aimed.attacker, aimed.mode.profile
    modifiers = (
        *attack_modifiers(scene, aimed, target, declared.consume_lock),
        *filter(None, [declared.by_hand()]),
    )
    base = unit.sheet.tech_attack if aimed.mode.attack_type == "tech" else unit.sheet.grit
    d20 = D20(base + profile.attack_bonus, modifiers)
    name, needed = defence(aimed, target)
    seen = 0.5 if has_condition(target, "invisible") else 1
    chance = declared.forced_chance(d20.chance(needed) * seen)
    critical = (
        d20.chance(max(CRITICAL, needed)) * seen if can_be_critical(aimed) and not declared.force else 0
    )
    bonuses = [f"{dice} bonus" for dice in bonus_dice(scene, declared, aimed, auxiliary)]
    odds = Odds(
        unit.id,
        target.id,
        aimed.mode.label,
        modifiers,
        chance,
        roll=str(d20),
        against=f"{name} {needed}",
        damage=" + ".join(filter(None, [damage_text(profile.damage), *bonuses])),
        spread=(Share("Critical hit", critical),) if critical else (),
        harm=chance * _share_of_health(target, profile),
        origin=None if aimed.origin.hexes == scene.hexes(unit) else aimed.origin.hexes[0],
    )
    return AttackOdds(target, d20, needed, odds)


def can_be_critical(aimed: AimedAttack) -> bool:
    return (
        aimed.mode.attack_type != "tech"
        and aimed.attacker.sheet.npc is None
        and bool(aimed.mode.profile.damage)
    )


def _share_of_health(target: Combatant, profile: Profile) -> float:
    """Estimate the share of the target's health that an average hit takes.

    Heat counts for half, and a lucky roll may always get something through.
    """
    usual: Amounts = {kind: max(0, ceil(average(dice))) for kind, dice in profile.damage.items()}
    taken = damage_taken(target, usual, profile.tags.ap)
    return min(1, max(taken.damage + taken.heat / 2, 0.2 * bool(usual)) / max(1, target.sheet.total_hp))
