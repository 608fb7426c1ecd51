"""What a hit would probably take, and the chance that it brings the target down."""

from itertools import product

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing, against_damage
from combat.abilities.records import Event
from combat.dice.notation import Expression
from combat.dice.odds import average
from combat.engine.fight import Rolled
from combat.engine.fog.knowledge import knows_defences
from combat.engine.likely_damage import LikelyDamage, Reads, chance_of, mean, mixed, totals
from combat.engine.scene import Scene
from combat.rulesets.swn.attack.modifiers import attack_damage
from combat.rulesets.swn.attack.targeting import AimedAttack
from combat.rulesets.swn.damage.calculation import Damage, damage_taken, immunity
from combat.rulesets.swn.sheet.model import Combatant, Sheet

# Against a mob each die counts by itself. With more ways to fall than this, the dice are taken at their average.
_MOST_ROLLS = 300


def aimed_damage(scene: Scene[Sheet], aimed: AimedAttack, reads: Reads) -> Damage:
    target = aimed.target
    return attack_damage(scene, aimed, reads(target) or knows_defences(scene.state, aimed.unit.side, target))


def likely_damage(
    scene: Scene[Sheet],
    event: Event,
    target: Combatant,
    damage: Damage,
    chance: float,
    reads: Reads,
    saves: float = 0,
) -> LikelyDamage:
    """`chance` is that of a hit, and `saves` that of a save which halves it."""
    sheet, is_read = target.sheet, reads(target)
    measure = "hit dice" if sheet.is_mob else "damage"
    if is_read:
        defences = against_damage(
            scene, replace(event, phase="damage", target=target.id, damage={damage.type: 1})
        )
    else:
        defences, saves = Standing(), 0
        damage = replace(damage, ignores_armor=not immunity(damage, sheet))
    taken = mixed(
        *(
            (each * weight, {damage_taken(scene, damage, rolled, target, halved, defences).amount: 1.0})
            for rolled, each in _rolls(damage, by_die=sheet.is_mob and not damage.straight)
            for halved, weight in ((False, 1 - saves), (True, saves))
            if weight
        )
    )
    if not is_read:
        return LikelyDamage(target.id, mean(taken), measure)
    share = min(mean(taken), sheet.health) / sheet.full_health
    return LikelyDamage(
        target.id, mean(taken), measure, share, chance * chance_of(taken, max(1, sheet.health))
    )


def _rolls(damage: Damage, by_die: bool) -> list[tuple[Rolled, float]]:
    whole = damage.whole
    if damage.maximised_by:
        return [(damage.highest, 1.0)]
    if not by_die:
        return [(Rolled(total, ()), chance) for total, chance in totals(whole).items()]
    dice = [
        term._replace(number=1, keep=None)
        for term in whole.terms
        for _ in range(abs(term.keep or term.number))
    ]
    # The order of the dice makes no difference.
    rolls: dict[tuple[int, ...], float] = {(): 1.0}
    for die in (Expression((each,)) for each in dice):
        faces = totals(die)
        faces = faces if len(rolls) * len(faces) <= _MOST_ROLLS else {round(average(die)): 1.0}
        earlier, rolls = rolls, {}
        for (values, chance), (face, each) in product(earlier.items(), faces.items()):
            key = tuple(sorted((*values, face)))
            rolls[key] = rolls.get(key, 0) + chance * each
    return [(Rolled(sum(values) + whole.bonus, values), chance) for values, chance in rolls.items()]
