"""Who listens to an event, in a fixed order, and which of them could go off now."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec.structs import replace

from combat.abilities.definition.inspecting import chooses_units
from combat.abilities.definition.simple_effects import AddToRoll
from combat.abilities.definition.uses import Triggered
from combat.abilities.queries.affording import most_points, require_affordable
from combat.abilities.queries.holding import Held, concerning, covers, is_heard, lasting_areas
from combat.abilities.queries.standing import given_by, standing
from combat.abilities.queries.testing import amount_of, holds
from combat.abilities.records import Context, Event, Lasting
from combat.abilities.rules import rules_of
from combat.engine.fog.knowledge import knows_defences, seen_units
from combat.engine.refusals import refusal_of
from combat.engine.scene import Scene
from combat.engine.state import Orders, Unit
from combat.hexes.coords import Hex

_MOST_AMOUNTS_OFFERED = 10


class Listener(NamedTuple):
    """`orders` are "always" for one that is not optional. `amounts` are the points worth spending on it."""

    held: Held
    context: Context
    orders: Orders
    amounts: list[int]


def orders_for(scene: Scene[Any], held: Held) -> Orders:
    use, owner = held.ability.use, scene.state.units.get(held.owner)
    is_optional = isinstance(use, Triggered) and use.optional
    return rules_of(scene).orders(owner, held.ability) if is_optional and owner else "always"


def possible_listeners(scene: Scene[Any], event: Event) -> list[tuple[Held, str]]:
    """Each with the unit that it listens to, before its tests. Nothing is heard of a unit that the GM has hidden."""
    units, happenings = scene.state.units, [each for each in event.happenings if is_heard(scene, each[0])]
    if not happenings or any(key in units and units[key].hidden for key in (event.target, event.attacker)):
        return []
    found = []
    for name, subject in happenings:
        for held in concerning(scene, units[subject], name) if subject in units else ():
            orders = orders_for(scene, held)
            # An attacker's own are switches on the confirm card, unless the attack had none.
            site = held.lasting if held.lasting and held.lasting.is_placed else None
            is_own = held.owner == subject and site is None
            is_switch = name == "attacking" and is_own and not (event.unplanned and orders == "ask")
            if site and site.goes_off:
                found += [(held, subject)] * _springs(scene, held, subject, event)
                continue
            was_inside = (
                name == "entered"
                and event.origin is not None
                and covers(scene, held, replace(units[subject], at=event.origin))
            )
            if orders != "never" and not is_switch and not was_inside:
                found.append((held, subject))
    return found


def _springs(scene: Scene[Any], trap: Held, subject: str, event: Event) -> bool:
    """Each step within its reach counts. Its tests are made here, or a pause in the walk would betray a mine."""
    return holds(scene, trap.context(subject, event), trap.ability.when) and not (
        is_heard(scene, "springs_nothing") and standing(scene, scene.unit(subject)).trait("springs_nothing")
    )


def traps_at(scene: Scene[Any], unit: Unit[Any], at: Hex) -> list[Lasting]:
    """Those that the scene knows of, and that a step to this hex would set off."""
    if not any(each.goes_off for each in lasting_areas(scene)):
        return []
    event = Event("entered", unit.id)
    return [
        held.lasting
        for held in concerning(scene, replace(unit, at=at), "entered")
        if held.lasting and held.lasting.goes_off and _springs(scene, held, unit.id, event)
    ]


def listeners(scene: Scene[Any], event: Event, done: Collection[str] = ()) -> list[Listener]:
    return tested_listeners(scene, event, possible_listeners(scene, event), done)


def tested_listeners(
    scene: Scene[Any], event: Event, possible: list[tuple[Held, str]], done: Collection[str]
) -> list[Listener]:
    found: dict[str, Listener] = {}
    for held, subject in possible:
        owner, context = scene.state.units.get(held.owner), held.context(subject, event, points=1)
        if (
            held.ref in done
            or held.ref in found
            or owner is None
            or not holds(scene, context, held.ability.when)
        ):
            continue
        if not _could_react(scene, held, event):
            continue
        if amounts := _amounts(scene, held, context):
            found[held.ref] = Listener(held, context, orders_for(scene, held), amounts)
    return list(found.values())


def _could_react(scene: Scene[Any], held: Held, event: Event) -> bool:
    """Nobody is asked about what they cannot see."""
    owner, target, use = scene.unit(held.owner), scene.state.units.get(event.target), held.ability.use
    targets = [] if chooses_units(held.ability) else [event.target]
    if refusal_of(lambda: require_affordable(scene, owner, held.ability, targets=targets)):
        return False
    if getattr(use, "cost", "") and owner.id != event.target and _is_unprovoking(scene, event, owner.id):
        return False
    is_optional = isinstance(use, Triggered) and use.optional
    return target is not None and (not is_optional or bool(seen_units(scene, owner.side, [target])))


def _is_unprovoking(scene: Scene[Any], event: Event, watcher: str) -> bool:
    mover = scene.state.units.get(event.target) if event.phase in ("moving", "moved", "entered") else None
    return "unprovoking" in event.kinds or bool(
        mover and watcher in given_by(scene, mover, "lets_giver_slip")
    )


def _amounts(scene: Scene[Any], held: Held, context: Context) -> list[int]:
    """A flat change to a roll is offered only if it would turn the outcome, and then for the fewest points."""
    ability, event = held.ability, context.event
    amounts = list(range(1, (most_points(scene, scene.unit(held.owner), ability) or 1) + 1))
    changes = [each.amount for each in ability.do if isinstance(each, AddToRoll)]
    if event is None or event.result is None or not changes or len(changes) < len(ability.do):
        return amounts[:_MOST_AMOUNTS_OFFERED]
    is_optional = isinstance(ability.use, Triggered) and ability.use.optional
    if not (is_optional and knows_defences(scene.state, held.side, scene.unit(event.target))):
        return amounts[:_MOST_AMOUNTS_OFFERED]
    for points in amounts:
        added = [amount_of(scene, replace(context, points=points), each) for each in changes]
        if any(each.terms for each in added):
            return amounts[:_MOST_AMOUNTS_OFFERED]
        after = replace(event.result, margin=event.result.margin + sum(each.bonus for each in added))
        if after.succeeds != event.result.succeeds:
            return [points]
    return []
