"""An attack's chances against each target. The preview and the roll both use them."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from combat.abilities.queries.standing import (
    Standing,
)
from combat.abilities.records import Event, Result
from combat.abilities.resolution.odds import changes_on_a_hit, final_odds
from combat.dice.odds import average
from combat.dice.rolling import Roll
from combat.engine.checks import Modifier, Odds, Share, ToHit
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.rulesets.lancer.abilities.attack_words import GRANTED_TAGS
from combat.rulesets.lancer.attack.changes import Addition, additions, with_tags
from combat.rulesets.lancer.attack.damage_roll import with_own_damage
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.modes import base_bonus
from combat.rulesets.lancer.attack.modifiers import attack_modifiers, defence
from combat.rulesets.lancer.attack.senses import is_invisible
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.checks import D20
from combat.rulesets.lancer.damage.calculation import Amounts, damage_taken, damage_text
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Profile

CRITICAL = 20
_DAMAGE_TRAITS = {
    "ignores_armor": "AP",
    "half_damage": "halved",
    "irreducible": "never reduced",
    "max_damage": "at its most",
    "average_damage": "averaged",
}


class AttackDice(NamedTuple):
    """All that decides one roll. Half of all attacks on a target that `is_unseen` miss, whatever the d20 shows."""

    d20: D20
    needed: int
    is_unseen: bool
    critical_at: int | None
    forced: bool | None
    is_rolled: bool = True

    def roll(self, fight: Fight[Sheet]) -> Result:
        if not self.is_rolled:
            return Result(0, 0, 0, self.forced)
        goes_wide = self.is_unseen and fight.roll("d2", "invisible").total == 1
        return self._settled(self.d20.roll(fight, "attack", self.needed), goes_wide)

    def shown(self, result: Result) -> ToHit | None:
        return (
            ToHit(result.face - result.margin, Roll("attack", 20, (result.face,))) if self.is_rolled else None
        )

    def outcomes(self) -> dict[Result, float]:
        sides = (False, True) if self.is_unseen and self.forced is None else (False,)
        return {
            self._settled(result, goes_wide): chance / len(sides)
            for result, chance in self.d20.outcomes(self.needed).items()
            for goes_wide in sides
        }

    def _settled(self, result: Result, goes_wide: bool) -> Result:
        fixed = False if goes_wide and self.forced is None else self.forced
        return replace(result, fixed=fixed, critical_at=self.critical_at)


class AttackOdds(NamedTuple):
    """The roll against one target, and the odds that are shown for it."""

    dice: AttackDice
    odds: Odds


def added_damage(
    declared: Declaration, aimed: AimedAttack, auxiliary: bool, standing: Standing
) -> list[Addition]:
    """Only the hand tools give bonus damage to a tech attack, or to an Auxiliary that follows."""
    allowed = not (auxiliary or aimed.mode.attack_type == "tech" or standing.trait("no_bonus_damage"))
    typed = str(declared.bonus_damage).strip() if allowed else ""
    by_hand = [Addition("", typed, "burn" if standing.trait("bonus_as_burn") else None)] if typed else []
    return [*by_hand, *additions(standing, allowed and bool(aimed.mode.profile.damage))]


def attack_odds(
    scene: Scene[Sheet],
    declared: Declaration,
    aimed: AimedAttack,
    target: Combatant,
    auxiliary: bool,
    standing: Standing | None = None,
    event: Event | None = None,
) -> AttackOdds:
    """`standing` and `event` are for an attack that has begun, and so has paid for its switches."""
    unit, profile, plan = aimed.attacker, aimed.mode.profile, declared.plan(scene, aimed.mode, aimed.targets)
    standing = standing or plan.standing(target)
    origin = dict(aimed.origins).get(target.id, aimed.origin)
    aimed = aimed._replace(mode=with_tags(aimed.mode, standing), origin=origin)
    profile = with_own_damage(profile, standing)
    event, flat = event or plan.with_switches(target), standing.modifiers("attack_bonus")
    modifiers = (
        *attack_modifiers(scene, declared, aimed, target, standing),
        *filter(None, [declared.by_hand()]),
    )
    if (net := sum(each.value for each in modifiers)) < 0 and (cause := standing.trait("no_difficulty")):
        modifiers = (*modifiers, Modifier("feature", f"{cause}: Difficulty has no effect", -net))
    if sure := standing.trait("always_hits") if declared.force is None else None:
        modifiers = (Modifier("feature", f"{sure}: it hits with no roll", 0),)
    base = base_bonus(unit, aimed.mode)
    d20 = D20(base + profile.attack_bonus + sum(each.value for each in flat), modifiers)
    against, needed = defence(aimed, target, standing)
    forced = None if declared.force is None else declared.force == "hit"
    must_miss = forced is None and bool(standing.trait("attacks_miss"))
    forced, is_unseen = (False, False) if must_miss else (forced, is_invisible(target, standing))
    dice = AttackDice(d20, needed, is_unseen, CRITICAL if can_be_critical(aimed) else None, forced)
    if sure and not must_miss:
        dice, final, chance, critical = AttackDice(d20, needed, False, None, True, False), None, 1.0, 0.0
    elif final := final_odds(scene, event, dice.outcomes):
        chance, critical = final.chance(), final.chance(lambda result: result.is_critical)
    else:
        seen = 0 if must_miss else 0.5 if dice.is_unseen else 1
        chance = declared.forced_chance(d20.chance(needed) * seen)
        critical = d20.chance(max(CRITICAL, needed)) * seen if dice.critical_at and forced is None else 0
    bonuses = map(str, added_damage(declared, aimed, auxiliary, standing))
    # A modifier's value is Accuracy, so whatever else there is to say goes in its label.
    notes = (
        *(Modifier(each.id, f"{each.label}: {each.value:+} to the roll", 0) for each in flat),
        *(Modifier("feature", text, 0) for text in _tag_notes(standing)),
    )
    damage = " + ".join(filter(None, [damage_text(profile.damage), *bonuses])) + _changes(standing)
    odds = Odds(
        unit.id,
        target.id,
        aimed.mode.label,
        (*modifiers, *notes, *(final.reasons if final else ())),
        chance,
        roll=str(d20) if dice.is_rolled else "No roll",
        against=against,
        damage=". ".join(filter(None, [damage, *changes_on_a_hit(scene, event, dice.critical_at)])),
        spread=(Share("Critical hit", critical),) if critical else (),
        harm=chance * _share_of_health(target, profile),
        origin=None if aimed.origin.hexes == scene.hexes(unit) else aimed.origin.hexes[0],
    )
    return AttackOdds(dice, odds)


def _tag_notes(standing: Standing) -> Iterator[str]:
    for tag in GRANTED_TAGS if standing.applied else ():
        if cause := standing.trait(tag):
            yield f"{cause}: {tag.title()}"
    for tag in ("knockback", "reliable"):
        yield from (f"{each.label}: {tag.title()} {each.value}" for each in standing.modifiers(tag))


def _changes(standing: Standing) -> str:
    """What else abilities do to the damage."""
    if not standing.applied:
        return ""
    traits = [(change, standing.trait(name)) for name, change in _DAMAGE_TRAITS.items()]
    retyped = f", as {kind}" if (kind := standing.damage_type()) else ""
    return retyped + "".join(f", {change} ({cause})" for change, cause in traits if cause)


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
