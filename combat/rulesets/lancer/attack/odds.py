"""An attack's chances against each target. The preview and the roll both use them."""

from math import ceil
from typing import NamedTuple

from combat.dice.odds import average
from combat.engine.checks import Odds, Share
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.boons import boons_on
from combat.rulesets.lancer.attack.modifiers import attack_modifiers, defence
from combat.rulesets.lancer.attack.targeting import Declaration, Shot
from combat.rulesets.lancer.checks import D20
from combat.rulesets.lancer.conditions import has
from combat.rulesets.lancer.damage.calculation import Amounts, spelled, toll_on
from combat.rulesets.lancer.sheet.model import Mech, Sheet
from combat.rulesets.lancer.sheet.weapons import Profile

CRITICAL = 20


class Reckoning(NamedTuple):
    target: Mech
    d20: D20
    needed: int
    odds: Odds


def bonus_dice(scene: Scene[Sheet], declared: Declaration, shot: Shot, auxiliary: bool) -> list[str]:
    if auxiliary or shot.arm.manner == "tech":
        return []
    boons = boons_on(scene, shot.attacker, shot.arm.manner) if shot.arm.profile.damage else []
    return [dice for dice in (str(declared.bonus_damage).strip(), *(b.bonus_damage for b in boons)) if dice]


def reckon(
    scene: Scene[Sheet], declared: Declaration, shot: Shot, target: Mech, auxiliary: bool
) -> Reckoning:
    unit, profile = shot.attacker, shot.arm.profile
    modifiers = (
        *attack_modifiers(scene, shot, target, declared.consume_lock),
        *filter(None, [declared.by_hand()]),
    )
    base = unit.sheet.tech_attack if shot.arm.manner == "tech" else unit.sheet.grit
    d20 = D20(base + profile.attack_bonus, modifiers)
    name, needed = defence(shot, target)
    seen = 0.5 if has(target, "invisible") else 1
    chance = declared.forced_chance(d20.chance(needed) * seen)
    critical = d20.chance(max(CRITICAL, needed)) * seen if can_be_critical(shot) and not declared.force else 0
    odds = Odds(
        unit.id,
        target.id,
        shot.arm.label,
        modifiers,
        chance,
        roll=str(d20),
        against=f"{name} {needed}",
        damage=" + ".join(
            filter(
                None,
                [
                    spelled(profile.damage),
                    *(f"{b} bonus" for b in bonus_dice(scene, declared, shot, auxiliary)),
                ],
            )
        ),
        spread=(Share("Critical hit", critical),) if critical else (),
        harm=chance * _share_taken(target, profile),
        origin=None if shot.origin.hexes == scene.hexes(unit) else shot.origin.hexes[0],
    )
    return Reckoning(target, d20, needed, odds)


def can_be_critical(shot: Shot) -> bool:
    return shot.arm.manner != "tech" and shot.attacker.sheet.npc is None and bool(shot.arm.profile.damage)


def _share_taken(target: Mech, profile: Profile) -> float:
    """Roughly, for an average hit. Heat counts for half, and a lucky roll may always get something through."""
    usual: Amounts = {kind: max(0, ceil(average(dice))) for kind, dice in profile.damage.items()}
    toll = toll_on(target, usual, profile.tags.ap)
    return min(1, max(toll.damage + toll.heat / 2, 0.2 * bool(usual)) / max(1, target.sheet.hp_in_all))
