"""An attack's chance to hit one target. The preview and the roll both use it."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import against_damage
from combat.abilities.records import Event, Result
from combat.abilities.resolution.odds import final_odds
from combat.dice.rolling import Roll
from combat.engine.checks import Modifier, Odds, ToHit
from combat.engine.fight import Fight
from combat.engine.fog.knowledge import knows_defences, knows_sheet
from combat.engine.scene import Scene
from combat.rulesets.swn.attack.modifiers import armour_class, attack_damage, attack_modifiers
from combat.rulesets.swn.attack.targeting import AimedAttack, Declaration
from combat.rulesets.swn.checks import total_of
from combat.rulesets.swn.damage.calculation import Damage, armor_against, immunity, share_of_health
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

ROLL_EVENTS = ("about_to_hit", "about_to_miss", "about_to_be_hit")
# Any total is a critical hit, for abilities that ask, when the die shows 20.
_ALWAYS = -1_000_000


class AttackDie(NamedTuple):
    """All that decides one roll. `added` is every modifier and the AC, and the GM may have `forced` the outcome."""

    added: int
    to_hit: int
    forced: bool | None

    @classmethod
    def of(cls, scene: Scene[Sheet], declared: Declaration, added: int) -> "AttackDie":
        forced = None if declared.force is None else declared.force == "hit"
        return cls(added, scene.rules(HouseRules).to_hit, forced)

    @property
    def lowest_hit(self) -> int:
        return max(2, min(20, self.to_hit - self.added))

    def result(self, face: int) -> Result:
        """A natural 1 misses and a natural 20 hits."""
        total, natural = face + self.added, {1: False, 20: True}.get(face)
        fixed = natural if self.forced is None else self.forced
        return Result(face, total, total - self.to_hit, fixed, _ALWAYS if face == 20 else None)

    def roll(self, fight: Fight[Sheet]) -> Result:
        return self.result(fight.roll("d20", "attack").total)

    def shown(self, result: Result) -> ToHit:
        """An ability may have added to the `result`."""
        needed = max(2, min(20, result.face - result.margin))
        return ToHit(needed, Roll("attack", 20, (result.face,)))

    def outcomes(self) -> dict[Result, float]:
        return {self.result(face): 1 / 20 for face in range(1, 21)}

    def chance(self, scene: Scene[Sheet], event: Event) -> tuple[float, tuple[Modifier, ...]]:
        """With the abilities that will change the roll unasked, and their names."""
        is_watched = any(is_heard(scene, each) for each in ROLL_EVENTS)
        final = final_odds(scene, event, self.outcomes) if is_watched else None
        if final:
            return final.chance(), final.reasons
        return (21 - self.lowest_hit) / 20 if self.forced is None else float(self.forced), ()


class AttackOdds(NamedTuple):
    die: AttackDie
    odds: Odds


def odds_against(
    scene: Scene[Sheet],
    event: Event,
    die: AttackDie,
    weapon: Weapon,
    target: Combatant,
    modifiers: tuple[Modifier, ...],
    damage: Damage,
    defence: str,
) -> Odds:
    """`defence` describes the AC that the roll is made against."""
    added, (chance, reasons) = total_of(modifiers), die.chance(scene, event)
    return Odds(
        event.attacker,
        target.id,
        weapon.name,
        (*modifiers, *reasons),
        chance,
        roll=f"d20 {'−' if added < 0 else '+'} {abs(added)}",
        against=f"{defence}, needing {die.lowest_hit}+",
        damage=str(damage) + (" straight" if damage.straight and target.sheet.is_mob else ""),
        harm=chance * share_of_health(damage, target.sheet),
    )


def attack_odds(scene: Scene[Sheet], aimed: AimedAttack) -> AttackOdds:
    weapon, target = aimed.weapon, aimed.target
    ac = armour_class(scene, target, aimed.standing, weapon.is_melee)
    known = knows_defences(scene.state, aimed.unit.side, target)
    modifiers, damage = attack_modifiers(scene, aimed), attack_damage(scene, aimed, known)
    die = AttackDie.of(scene, aimed.declared, total_of(modifiers) + ac.value)
    return AttackOdds(die, odds_against(scene, aimed.event, die, weapon, target, modifiers, damage, str(ac)))


def damage_notes(scene: Scene[Sheet], aimed: AimedAttack) -> tuple[str, ...]:
    damage, sheet = attack_damage(scene, aimed), aimed.target.sheet
    if reason := immunity(damage, sheet):
        return (reason,)
    if sheet.is_mob and not damage.straight:
        return ("Against a mob, each damage die takes 0, 1, 2 or 4 hit dice.",)
    defences = against_damage(scene, replace(aimed.event, phase="damage", damage={damage.type: 1}))
    if cause := defences.trait("no_damage"):
        return (f"It takes no damage from this, because of {cause}.",)
    armor = armor_against(damage, sheet, defences)
    if armor and knows_sheet(aimed.unit.side, aimed.target):
        return (f"Armor takes {armor} off the damage.",)
    return ()
