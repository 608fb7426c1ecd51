"""Whether an ability's tests hold, and what its amounts come to."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

from msgspec.structs import replace

from combat.abilities.definition import predicates
from combat.abilities.definition.ability import Around
from combat.abilities.definition.amounts import normalised, owner_and_figure, parse_amount, with_figures
from combat.abilities.definition.fields import Role
from combat.abilities.definition.vocabulary import FIGURES
from combat.abilities.queries.counters import counter_named
from combat.abilities.queries.deeds import deed_key
from combat.abilities.queries.holding import all_abilities, is_related, lasting_on
from combat.abilities.queries.sites import is_between, is_near, own_sites
from combat.abilities.records import Context, Lasting
from combat.abilities.rules import rules_of
from combat.dice.notation import Expression
from combat.engine.fog.knowledge import knows_sheet, rough_health
from combat.engine.scene import Scene, units_within
from combat.engine.state import Unit
from combat.hexes.scenery import piece_called
from combat.work import checkpoint


def units_in_role(scene: Scene[Any], context: Context, role: Role) -> list[Unit[Any]]:
    ids = {
        "me": (context.me,),
        "target": context.targets,
        "attacker": (context.event.attacker,) if context.event else (),
        "attacked": (context.event.target,) if context.event else (),
        "them": (context.them,),
        "source": (context.source or context.me,),
        "placed": (context.anchor,),
    }[role]
    return [scene.state.units[key] for key in ids if key in scene.state.units]


def unit_in_role(scene: Scene[Any], context: Context, role: Role) -> Unit[Any] | None:
    return next(iter(units_in_role(scene, context, role)), None)


def units_around(scene: Scene[Any], context: Context, effect: Around) -> Iterator[Context]:
    """For each unit that it is about, the context in which those near it are the targets."""
    reach = rules_of(scene).hexes(scene, effect.range)
    for centre in units_in_role(scene, context, effect.of):
        near = tuple(
            each.id
            for each in units_within(scene, centre, reach)
            if each.id != centre.id
            and scene.in_play(each)
            and scene.distance(centre, each) <= reach
            and is_related(effect.affects, context.me, context.side, each)
        )
        piece = piece_called(centre.id) if centre.is_scenery else None
        if piece and piece.direction is not None:
            # On each side of a wall, things come from the hex on its other side.
            origins = {key: max(piece.hexes, key=scene.unit(key).at.distance) for key in near}
            for at in dict.fromkeys(origins.values()):
                yield replace(context, targets=tuple(key for key in near if origins[key] == at), origin=(at,))
        elif near:
            yield replace(context, targets=near, origin=scene.hexes(centre))


def with_target(context: Context, target: Unit[Any]) -> Context:
    return replace(context, targets=(target.id,))


def amount_of(
    scene: Scene[Any], context: Context, text: str, role: Role = "me", given: Mapping[str, int] | None = None
) -> Expression:
    """Its figures are those that are `given`, or else those of one unit. Any that the unit lacks is 0."""

    def figure(name: str) -> int:
        if given and name in given:
            return given[name]
        owner, own = owner_and_figure(name)
        if owner:
            other = unit_in_role(scene, context, cast(Role, owner))
            return (
                0
                if other is None or _is_secret(scene, context, other, own)
                else _figure(scene, context, other, own)
            )
        return _figure(scene, context, unit_in_role(scene, context, role), name)

    return with_figures(text, figure)


def _figure(scene: Scene[Any], context: Context, unit: Unit[Any] | None, name: str) -> int:
    event, rules = context.event, rules_of(scene)
    result = event.result if event else None
    match name:
        case "round":
            return scene.round
        case "targets":
            return len(context.targets)
        case "rolled":
            return context.own_roll[0]
        case "spread":
            return context.own_roll[1]
        case "gap":
            me = scene.state.units.get(context.me)
            return scene.distance(me, unit) if me and unit else 0
        case "distance":
            return event.distance if event else 0
        case "last damage":
            return context.last_damage
        case "points":
            return context.points
        case "die" | "total":
            return 0 if result is None else result.face if name == "die" else result.total
        case "damage":
            return sum(event.damage.values()) if event else 0
    if unit is None:
        return 0
    if name == "health":
        # Players' abilities go by the bar that players see, so that a preview can be exact and tell nothing more.
        is_rough = context.side in scene.state.settings.seated and not knows_sheet(context.side, unit)
        health = rules.health(scene, unit)
        return round(100 * (rough_health(health) if is_rough else health))
    if name in rules.vocabulary.figures:
        return rules.figure(scene, unit, name)
    if counter := counter_named(scene, unit, name):
        return counter.now
    return sum(each.value or 0 for each in lasting_on(scene, unit.id) if normalised(each.name) == name)


def has(scene: Scene[Any], unit: Unit[Any], name: str, source: str | None = None) -> bool:
    wanted = normalised(name)
    if any(
        normalised(each.name) == wanted and source in (None, each.source)
        for each in lasting_on(scene, unit.id)
    ):
        return True
    rules = rules_of(scene)
    return source is None and any(
        rules.has_condition(unit, word) for word in (wanted, wanted.replace(" ", "_"))
    )


def holds(
    scene: Scene[Any], context: Context, tests: Iterable[predicates.Test], if_secret: bool = False
) -> bool:
    """`if_secret` is the answer to a test of a figure that the scene's side may not read."""
    checkpoint()
    return all(_holds(scene, context, test, if_secret) for test in tests)


def _holds(scene: Scene[Any], context: Context, test: predicates.Test, if_secret: bool) -> bool:
    event = context.event
    match test:
        case predicates.AnyOf():
            return any(_holds(scene, context, each, if_secret) for each in test.tests)
        case predicates.Not():
            return not any(_holds(scene, context, each, not if_secret) for each in test.tests)
        case predicates.Using():
            return event is not None and normalised(test.word) in event.kinds
        case predicates.First():
            return event is not None and test.key in event.kinds
        case predicates.DamageIs():
            return event is not None and bool(event.damage.get(test.type))
        case predicates.Critical():
            return bool(event and event.result and event.result.is_critical)
        case predicates.Picked():
            return normalised(context.option) == normalised(test.option)
        case predicates.Placed():
            placed = own_sites(scene, context.me, test.name)
            return any(each.hexes or each.anchor in scene.state.units for each in placed)
        case predicates.Behind():
            site, attacker = scene.state.lasting.get(context.site), unit_in_role(scene, context, "attacker")
            target = unit_in_role(scene, context, "target")
            if not (site and attacker and target) or target.altitude > (site.height or target.altitude):
                return False
            inside = sum(is_near(scene, site, each, 0) for each in (attacker, target))
            if test.or_across and inside:
                return inside == 1
            return is_between(site.hexes, scene.hexes(attacker), scene.hexes(target))
        case predicates.Nearby():
            return _is_nearby(scene, context, test)
    if (unit := unit_in_role(scene, context, test.who)) is None:
        return False
    match test:
        case predicates.Within():
            other = unit_in_role(scene, context, test.of)
            return other is not None and scene.distance(unit, other) <= rules_of(scene).hexes(
                scene, test.range
            )
        case predicates.InState():
            other = unit_in_role(scene, context, test.of)
            return other is not None and rules_of(scene).is_in_state(scene, test.state, unit, other)
        case predicates.Sees():
            me = unit_in_role(scene, context, test.by)
            return me is not None and rules_of(scene).sees(scene, me, unit)
        case predicates.Inside():
            reach = test.within and rules_of(scene).hexes(scene, test.within)
            site = scene.state.lasting.get(context.site)
            site = site or Lasting("", "", "", "", hexes=context.area)
            there = replace(unit, at=event.origin) if test.before and event and event.origin else unit
            return is_near(scene, site, there, reach, test.wholly)
        case predicates.Is():
            return is_related(test.side, context.me, context.side, unit)
        case predicates.Named():
            return normalised(unit.name) == normalised(test.name)
        case predicates.Has():
            return has(scene, unit, test.name, context.me if test.mine else None)
        case predicates.Owns():
            return any(test.name in (each.key, each.name, each.item) for each in all_abilities(scene, unit))
        case predicates.Did():
            return rules_of(scene).usage(unit, deed_key(test.since, test.what)).used >= test.at_least
        case predicates.Targeted():
            whole = event.whole if event else None
            if event is None or whole is None:
                is_hit = bool(event and event.result and event.result.succeeds)
                return event is not None and unit.id == event.target and (is_hit or not test.hit)
            return unit.id in (whole.hit if test.hit else whole.targets)
        case predicates.OnTurn():
            return scene.is_active(unit)
        case predicates.Figure():
            if _is_secret(scene, context, unit, test.figure):
                return if_secret
            value = amount_of(scene, context, test.figure, test.who).bonus
            return (test.at_least is None or value >= test.at_least) and (
                test.at_most is None or value <= test.at_most
            )


def _is_nearby(scene: Scene[Any], context: Context, test: predicates.Nearby) -> bool:
    if (centre := unit_in_role(scene, context, test.of)) is None:
        return False
    reach = rules_of(scene).hexes(scene, test.range)
    count = sum(
        other.id != centre.id
        and scene.in_play(other)
        and is_related(test.units, context.me, context.side, other)
        and scene.distance(centre, other) <= reach
        and holds(scene, with_target(context, other), test.where)
        for other in units_within(scene, centre, reach)
    )
    return count >= test.at_least


def _is_secret(scene: Scene[Any], context: Context, unit: Unit[Any], amount: str) -> bool:
    """A preview must not let a side read an enemy's sheet by what its own abilities make of it."""
    side = scene.state.known_by
    if side is None or knows_sheet(side, unit):
        return False
    shown = {*FIGURES, "size", *(normalised(each.name) for each in lasting_on(scene, unit.id))}
    if context.side != side:
        shown.remove("health")
    return any(name not in shown for _, name in parse_amount(amount).figures)
