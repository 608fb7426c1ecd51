"""What an attack's hits would probably take, and the chance that they destroy the target.

Each part is followed by itself, through the hits that may land on it. That leaves out hits which go elsewhere because
an earlier one of the same attack destroyed a part, and whatever a stun roll does.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.abilities.records import Event
from combat.dice.notation import parse
from combat.engine.likely_damage import LikelyDamage, Spread, added, mapped, mean, totals
from combat.engine.scene import Scene
from combat.rulesets.mecha.attack.hit_location import part_chances
from combat.rulesets.mecha.attack.odds import OpposedRoll
from combat.rulesets.mecha.damage.calculation import Hit, Piercing, past_armor_alone
from combat.rulesets.mecha.damage.taking import against_hit
from combat.rulesets.mecha.sheet.body_parts import BodyPart, health, is_vital, remaining_parts
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.work import checkpoint

# The chance of each pair of what a part has left and its armour.
_Wear = dict[tuple[int, int], float]
# Hits past this many in one roll are too rare to follow.
_MOST_HITS = 12


class _Volley(NamedTuple):
    """One weapon's roll. `hits` has the chance of each number of hits, and `amounts` that of each hit's damage."""

    opposed: OpposedRoll
    event: Event
    hits: tuple[float, ...]
    amounts: Spread
    measure: str


def likely_damage(
    scene: Scene[Sheet],
    target: Combatant,
    rolls: Sequence[tuple[OpposedRoll, Event]],
    is_read: bool,
    knows_odds: bool,
) -> LikelyDamage:
    """Without `knows_odds`, how many hits a burst scores is secret, so the amount is that of one."""
    volleys = [_volley(scene, opposed, event) for opposed, event in rolls]
    lands = 1 - prod(each.hits[0] for each in volleys)
    if not is_read:
        measure = volleys[0].measure
        alike = [each for each in volleys if each.measure == measure]
        if not (knows_odds and lands):
            return LikelyDamage(target.id, mean(volleys[0].amounts), f"{measure.title()} a hit")
        dealt = sum(mean(each.amounts) * mean(dict(enumerate(each.hits))) for each in alike)
        return LikelyDamage(target.id, dealt / lands, measure.title())
    sheet, chances = target.sheet, part_chances(scene, target.sheet)
    whole = sum(part.max_kills for part in sheet.locations.values())
    amount = share = down = 0.0
    for part in remaining_parts(sheet):
        wear: _Wear = {(part.kills, part.armor): 1.0}
        for volley in volleys:
            wear = _after(scene, sheet, part, wear, volley, chances.get(part.id, 0))
        lost = sum((part.kills - kills) * chance for (kills, _), chance in wear.items())
        amount += lost
        share += (lost / whole * (part.kind != "weapon") + lost / part.max_kills * (part.id == "torso")) / 2
        down += sum(chance for (kills, _), chance in wear.items() if not kills) * is_vital(sheet, part.id)
    down, left = min(down, lands), health(sheet)
    # The blow that destroys it takes the rest of the bar too.
    share = share + down * (left - share / lands) if lands else 0
    return LikelyDamage(
        target.id,
        amount / (lands or 1),
        "Hits" if sheet.is_person else "Kills",
        min(left, share / (lands or 1)),
        None if volleys[0].opposed.knockout else down,
    )


def _volley(scene: Scene[Sheet], opposed: OpposedRoll, event: Event) -> _Volley:
    standing = Standing(event.effects)
    hits, _ = opposed.with_abilities(scene, standing).hit_chances(scene, event)
    amounts = totals(parse(opposed.weapon.damage))
    for _, dice in standing.amounts("damage"):
        amounts = added(amounts, totals(dice))
    return _Volley(
        opposed,
        replace(event, kinds=(*event.kinds, "hit")),
        (*hits[:_MOST_HITS], sum(hits[_MOST_HITS:])) if len(hits) > _MOST_HITS else hits,
        mapped(amounts, lambda amount: max(0, amount)),
        standing.damage_type() or opposed.weapon.measure,
    )


def _after(
    scene: Scene[Sheet], sheet: Sheet, part: BodyPart, wear: _Wear, volley: _Volley, rolled: float
) -> _Wear:
    """`rolled` is the chance that a hit which was not called lands on this part."""
    opposed = volley.opposed
    first = float(opposed.called.id == part.id) if opposed.called else rolled
    if not (first or rolled):
        return wear
    hit = _hitting(scene, sheet, part, volley)
    stays = opposed.weapon.fire == "autofire"
    cases, now = [(volley.hits[0], wear)], wear
    for index, chance in enumerate(volley.hits[1:]):
        lands = 1 if stays else rolled if index else first
        now = _mixed((lands, hit(now)), (1 - lands, now))
        cases += [(chance * first, now), (chance * (1 - first), wear)] if stays else [(chance, now)]
    return _mixed(*cases)


def _hitting(scene: Scene[Sheet], sheet: Sheet, part: BodyPart, volley: _Volley) -> Callable[[_Wear], _Wear]:
    piercing = Piercing(volley.opposed.weapon.ap, lethal=not volley.opposed.knockout)
    standing = against_hit(scene, volley.event, Hit(part, max(volley.amounts), volley.measure))

    @cache
    def through(armor: int) -> _Wear:
        hits = (
            (Hit(part._replace(armor=armor), amount, volley.measure), each)
            for amount, each in volley.amounts.items()
        )
        return _mixed(
            *((each, {past_armor_alone(sheet, hit, piercing, standing): 1.0}) for hit, each in hits)
        )

    def hit(wear: _Wear) -> _Wear:
        checkpoint()
        after: _Wear = {}
        for (kills, armor), chance in wear.items():
            for (amount, worn), each in through(armor).items():
                key = max(0 if piercing.lethal else 1, kills - amount), worn
                after[key] = after.get(key, 0) + chance * each
        return after

    return hit


def _mixed(*cases: tuple[float, _Wear]) -> _Wear:
    whole: _Wear = {}
    for weight, wear in cases:
        for key, chance in wear.items() if weight > 0 else ():
            whole[key] = whole.get(key, 0) + weight * chance
    return whole
