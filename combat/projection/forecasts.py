"""What a move would lead to, and what an attack would do, as far as the asker may know."""

import re
from collections.abc import Iterator
from heapq import nsmallest

from msgspec.structs import replace

from combat.engine.acting import ActingUnit
from combat.engine.actions import Action, Preview
from combat.engine.checks import Odds
from combat.engine.fog.knowledge import knows_defences, knows_sheet
from combat.engine.likely_damage import LikelyDamage
from combat.engine.offers import Direct, Offer, Pick
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import is_idle
from combat.engine.state import S, Unit
from combat.projection.questions import EnemyForecast, Forecast, Shot
from combat.tactics.danger import cover_against, sight_of
from combat.work import checkpoint

# A forecast is asked for at every hex that the pointer crosses, so it weighs only the nearest enemies.
_MOST_ENEMIES = 16


def forecast(moved: ActingUnit[S]) -> Forecast:
    """`moved` is the unit as the move would leave it."""
    scene, unit = moved.scene, moved.unit
    known = scene.enemies_of(unit)
    enemies = nsmallest(_MOST_ENEMIES, known, key=lambda each: unit.at.distance(each.at))
    others = scene.ruleset._advice.other_attacks
    attacks = [
        each for each in scene.ruleset.offers(scene, unit) if each.group == "attack" or each.id in others
    ]
    refusals = [
        refusal_of(moved.require_may_act) or (each.check and refusal_of(each.check)) for each in attacks
    ]
    shots: dict[str, list[Shot]] = {enemy.id: [] for enemy in enemies}
    for offer in (each for each, refused in zip(attacks, refusals, strict=True) if not refused):
        for target, shot in _shots(moved, offer, enemies):
            shots[target].append(shot)
    # Aimed weapons come first, then patterns, which tend to be scarce, and then rams and the like.
    ranks = {each.id: (each.group != "attack", each.aiming.kind != "unit") for each in attacks}
    rows = []
    for enemy in enemies:
        is_alert = not (scene.body(enemy).inert or is_idle(scene, enemy))
        sight = sight_of(scene, unit, enemy) if is_alert else "no"
        best = sorted(
            shots[enemy.id],
            key=lambda each: (each.catches_ally, ranks[each.offer], -(each.chance or 0)),
        )
        if best or sight != "no":
            cover = None if sight == "no" else cover_against(scene, unit, enemy)
            rows.append(EnemyForecast(enemy.id, tuple(best), sight, cover))
    return Forecast(
        at=unit.at,
        enemies=tuple(rows),
        cannot_attack=refusals[0] if refusals and all(refusals) else None,
        left_out=len(known) - len(enemies),
    )


def _shots(moved: ActingUnit[S], offer: Offer[S], enemies: list[Unit[S]]) -> Iterator[tuple[str, Shot]]:
    scene, unit, aiming = moved.scene, moved.unit, offer.aiming
    for enemy in enemies:
        checkpoint()
        pick = (
            Pick()
            if isinstance(aiming, Direct)
            else Pick(enemy.id, None if aiming.kind == "unit" else enemy.at)
        )
        try:
            attacks = moved.preview(aiming.action(scene, unit, pick)).attacks
        except Refusal:
            continue
        if odds := next((each for each in attacks if each.target == enemy.id), None):
            catches_ally = any(scene.unit(each.target).side == unit.side for each in attacks)
            yield (
                enemy.id,
                Shot(offer.id, offer.label, pick, disclosed(moved, enemy, odds).chance, catches_ally),
            )


def disclosed(acting: ActingUnit[S], target: Unit[S], odds: Odds) -> Odds:
    if acting.actor.is_gm or knows_defences(acting.scene.state, acting.unit.side, target):
        # Even then, the share of health that it would take gives away hit points.
        return replace(odds, harm=0)
    return replace(odds, chance=None, against="", spread=(), harm=0)


def likely_damage(acting: ActingUnit[S], action: Action[S], preview: Preview) -> tuple[LikelyDamage, ...]:
    """One for each unit that the attack may harm."""
    scene = acting.scene_for(action)
    is_shown = scene.state.settings.show_damage and scene.state.settings.show_defences

    def reads(unit: Unit[S]) -> bool:
        return is_shown or acting.actor.is_gm or knows_sheet(acting.unit.side, unit)

    found = action._likely_damage(scene, preview, reads) if preview.attacks else ()
    if found is None:
        first = {odds.target: odds for odds in reversed(preview.attacks)}.values()
        found = [_from_odds(acting, odds) for odds in first if reads(scene.unit(odds.target)) and odds.harm]
    return tuple(each for each in found if not scene.unit(each.target).is_scenery)


def _from_odds(acting: ActingUnit[S], odds: Odds) -> LikelyDamage:
    """For an action that works out nothing more than its `harm`. That is an average, so dice leave `down` open."""
    scene = acting.scene
    part = min(1, odds.harm / (odds.chance or 1))
    is_rolled = re.search(r"d\d", odds.damage)
    target = scene.state.units.get(odds.target)
    health = scene.ruleset.describe(target, scene).health if target else 0
    return LikelyDamage(
        odds.target,
        None,
        share=part * health,
        down=None if is_rolled else (odds.chance or 0) * (part > 0.999),
    )
