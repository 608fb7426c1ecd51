"""What a hit would probably take, and the chance that it costs the target Structure or destroys it."""

from itertools import product
from math import prod

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing, against_damage
from combat.dice.notation import Expression, Term, parse
from combat.engine.checks import Odds, Share
from combat.engine.likely_damage import (
    LikelyDamage,
    Reads,
    Spread,
    added,
    chance_of,
    mapped,
    mean,
    mixed,
    totals,
)
from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.changes import with_tags
from combat.rulesets.lancer.attack.damage_roll import bonus_type, main_type, with_own_damage
from combat.rulesets.lancer.attack.declaration import Declaration
from combat.rulesets.lancer.attack.odds import added_damage
from combat.rulesets.lancer.attack.targeting import AimedAttack
from combat.rulesets.lancer.damage.calculation import PHYSICAL, Amounts, damage_taken, halved
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.model import Sheet

# With more ways for several types of damage to fall than this, all but the first are taken at their average.
_MOST_ROLLS = 150


def likely_damage(
    scene: Scene[Sheet], declared: Declaration, aimed: AimedAttack, odds: Odds, auxiliary: bool, reads: Reads
) -> LikelyDamage | None:
    """None for an attack that deals only heat, or nothing. A structure check that ends badly is not counted."""
    target, plan = scene.unit(odds.target), declared.plan(scene, aimed.mode, aimed.targets)
    standing = plan.standing(target)
    aimed = aimed._replace(mode=with_tags(aimed.mode, standing))
    profile = aimed.mode.profile
    plain = _dealt(declared, aimed, auxiliary, standing, critical=False)
    if not reads(target):
        amount = sum(
            chance * sum(each for kind, each in dealt.items() if kind != "heat") for dealt, chance in plain
        )
        return LikelyDamage(target.id, amount) if amount else None

    def taken(rolls: list[tuple[Amounts, float]], *kinds: str) -> Spread:
        event = plan.with_switches(target)
        usual = {str(kind): amount for kind, amount in rolls[-1][0].items()}
        defences = against_damage(
            scene, replace(event, phase="damage", kinds=(*event.kinds, *kinds), damage=usual)
        )
        return mixed(
            *(
                (chance, {damage_taken(target, dealt, profile.tags.ap, defences).damage: 1.0})
                for dealt, chance in rolls
            )
        )

    chance, sheet = odds.chance or 0, target.sheet
    critical = min(1, sum(each.chance for each in odds.spread) / chance) if chance else 0
    on_hit = taken(plain, "hit")
    if critical:
        on_critical = taken(_dealt(declared, aimed, auxiliary, standing, critical=True), "hit")
        on_hit = mixed((1 - critical, on_hit), (critical, on_critical))
    if not mean(on_hit) and all(set(dealt) <= {"heat"} for dealt, _ in plain):
        return None
    on_miss = (
        taken([({main_type(profile): profile.tags.reliable}, 1.0)]) if profile.tags.reliable else {0: 1.0}
    )
    either = mixed((chance, on_hit), (1 - chance, on_miss))
    return LikelyDamage(
        target.id,
        mean(on_hit),
        share=min(mean(on_hit), sheet.total_hp) / (sheet.max_structure * sheet.max_hp),
        down=chance_of(either, max(1, sheet.total_hp)),
        other=Share("to cost it Structure", chance_of(either, max(1, sheet.hp)))
        if sheet.structure > 1
        else None,
    )


def _dealt(
    declared: Declaration, aimed: AimedAttack, auxiliary: bool, standing: Standing, critical: bool
) -> list[tuple[Amounts, float]]:
    """Each way that the damage roll can fall, with its chance."""
    profile = with_own_damage(aimed.mode.profile, standing)

    def rolled(dice: str | int) -> Spread:
        expression = parse(dice)
        spread: Spread = {expression.bonus: 1.0}
        for term in expression.terms:
            spread = added(spread, _term(term, standing, profile.tags.overkill, critical))
        return spread

    by_kind: dict[DamageType, Spread] = {kind: rolled(dice) for kind, dice in profile.damage.items()}
    for each in added_damage(declared, aimed, auxiliary, standing):
        if critical or not each.needs_critical:
            kind, more = each.kind or bonus_type(profile), rolled(each.dice)
            more = mapped(more, halved) if each.is_bonus and len(aimed.targets) > 1 else more
            by_kind[kind] = added(by_kind.get(kind, {0: 1.0}), more)
    if prod(map(len, by_kind.values())) > _MOST_ROLLS:
        by_kind |= {kind: {round(mean(by_kind[kind])): 1.0} for kind in list(by_kind)[1:]}
    rolls, main, retyped = [], main_type(profile), standing.damage_type()
    for faces in product(*(spread.items() for spread in by_kind.values())):
        own = {kind: max(0, amount) for kind, (amount, _) in zip(by_kind, faces, strict=True)}
        counted = sum(amount for kind, amount in own.items() if kind != "heat" or kind == main)
        if profile.tags.reliable > counted:
            own[main] = own.get(main, 0) + profile.tags.reliable - counted
        if new := next((kind for kind in PHYSICAL if kind == retyped), None):
            own[new] = sum([own.pop(kind, 0) for kind in PHYSICAL])
        rolls.append((own, prod(chance for _, chance in faces)))
    return rolls


def _term(term: Term, standing: Standing, overkill: bool, critical: bool) -> Spread:
    kept = abs(term.keep or term.number)
    if standing.trait("max_damage"):
        return {term.sign * kept * term.sides: 1.0}
    if standing.trait("average_damage"):
        return {term.sign * halved(kept * (term.sides + 1)): 1.0}
    term = term._replace(number=2 * term.number, keep=kept) if critical else term
    if overkill and term.sides > 1 and not term.explodes:
        # A die that never stays on 1 is a smaller die, plus 1.
        return totals(Expression((term._replace(sides=term.sides - 1),), term.sign * kept))
    return totals(Expression((term,)))
