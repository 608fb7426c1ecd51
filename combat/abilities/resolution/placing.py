"""Putting areas, traps and deployed units on the map, and taking them off it."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.choices import ChooseHex
from combat.abilities.definition.sheet import Usage
from combat.abilities.definition.uses import Activated, Limit, Passive, Triggered
from combat.abilities.queries.choosing import deployed
from combat.abilities.queries.sites import own_sites, sites
from combat.abilities.queries.standing import filled_in
from combat.abilities.queries.stock import LOST, slots_of, spare_slots
from combat.abilities.records import Context, Lasting
from combat.abilities.resolution.lasting import begin_lasting, end_lasting, timer_for
from combat.abilities.rules import rules_of
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.state import Timer, Unit
from combat.hexes.coords import Hex
from combat.kit.deployment import add_to_fight


def leave_area(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.LeaveArea) -> None:
    name, hexes = effect.name or context.name, context.area
    if effect.ground in ("barrier", "no_stopping"):
        hexes = tuple(at for at in hexes if fight.occupant(at) is None)
    if not hexes:
        return
    same = [each for each in own_sites(fight, me.id, name) if each.hexes and each.anchor == context.anchor]
    for earlier in same if effect.another != "stays" else ():
        end_lasting(fight, earlier)
        hexes = tuple(dict.fromkeys((*earlier.hexes, *hexes))) if effect.another == "joins" else hexes
    mark, whom = _mark(hexes[0]), effect.affects
    once = Limit(per="round", each_target=True) if effect.once_a_round else None
    rules = (
        Ability(name, use=Passive(whom, 0), do=tuple(filled_in(fight, context, each) for each in effect.do)),
        Ability(
            name,
            f"{name} entered {mark}",
            use=Triggered("entered", whom, 0),
            do=effect.on_entering,
            limit=once,
        ),
        Ability(name, f"{name} turn", use=Triggered("turn_start", whom, 0), do=effect.each_turn),
    )
    area = Lasting(
        name,
        me.id,
        me.id,
        me.side,
        context.name,
        (*(replace(each, when=effect.where) for each in rules if each.do), *_own(effect.abilities, mark)),
        timer_for(fight, effect.lasts, effect.turns, fight.state.units.get(context.them, me), me),
        dismissible=effect.dismissible,
        hexes=hexes,
        origin=context.origin,
        anchor=context.anchor,
        height=effect.height,
        affects=whom,
        where=effect.where,
        ground=effect.ground,
        edge=effect.edge,
        on_ending=effect.on_ending,
    )
    begin_lasting(fight, area)


def set_trap(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.Trap) -> None:
    """On the chosen hex, or else on the area, or else under its user."""
    name, hexes = (
        effect.name or context.name,
        (context.at,) if context.at else context.area or fight.hexes(me),
    )
    mark, reach = _mark(hexes[0]), rules_of(fight).hexes(fight, effect.reach) if effect.reach else 0
    triggers = (
        Ability(
            name,
            f"{name} {event}",
            use=Triggered(event, effect.affects, effect.reach),
            when=effect.where,
            do=(simple.SetOff(),),
        )
        for event in (*["entered"] * effect.on_entering, *["turn_start"] * effect.each_turn)
    )
    trap = Lasting(
        name,
        me.id,
        me.id,
        me.side,
        context.name,
        (*triggers, *_own(effect.abilities, mark, _number(fight, me, name))),
        timer_for(fight, effect.lasts, 1, me, me),
        dismissible=effect.dismissible,
        hexes=hexes,
        origin=hexes,
        height=reach if effect.height is None else effect.height,
        actions=_own(effect.actions, mark),
        waits=_wait(fight, me, effect.starts),
        goes_off=effect.do,
        secret=effect.secret,
    )
    begin_lasting(fight, trap)


def deploy(fight: Fight[Any], me: Unit[Any], context: Context, effect: parts.Deploy) -> Context:
    """The effects after it are about the unit that it has placed."""
    if context.at is None:
        return context
    if effect.again:
        if unit := fight.state.units.get(context.anchor):
            # Two entries, so that a side that sees one end does not learn the other.
            fight.tell(me, " takes up ", unit, ".")
            unit = fight.update(unit, at=fight.free_hex_near(replace(unit, at=context.at)))
            fight.tell(me, " deploys ", unit, ".")
            loosen(fight)
        return replace(context, at=None)
    slot = next(iter(spare_slots(fight, fight.unit(me.id), effect)), "")
    if effect.stock and not slot:
        raise Refusal("used_up", f"No {effect.name} is left.")
    unit = add_to_fight(fight, deployed(fight, me, effect, context.at))
    if effect.passable:
        unit = fight.update(unit, at=context.at, passable=True)
    health = _health(fight, unit)
    if damage := rules_of(fight).usage(me, slot).used if slot else 0:
        unit = fight.write(unit, **{fight.ruleset._health_field: max(1, health - damage)})
    fight.tell(me, " deploys ", unit, ".")
    if not (effect.abilities or effect.actions or effect.stock or effect.recall or effect.passable):
        return replace(context, at=None)
    number = unit.name.removeprefix(effect.name)
    site = Lasting(
        effect.name,
        me.id,
        me.id,
        me.side,
        context.name,
        _own((*effect.abilities, *_handling(effect)), unit.id, number),
        anchor=unit.id,
        affects=effect.actions_for,
        actions=_own(effect.actions, unit.id),
        waits=_wait(fight, me, effect.starts),
        slot=slot,
        stock=effect.stock,
        health=health,
        back_after_rest=effect.back_after_rest,
    )
    begin_lasting(fight, site)
    return replace(context, at=None, anchor=unit.id, site=site.key)


def remove(fight: Fight[Any], me: Unit[Any], context: Context, effect: simple.Remove) -> None:
    named = own_sites(fight, context.source or me.id, effect.name)
    for site in named if effect.name else [each for each in sites(fight) if each.key == context.site]:
        anchor = None if site.hexes else fight.state.units.get(site.anchor)
        if anchor and fight.defeated(anchor):
            continue
        if anchor:
            fight.tell(anchor, " is taken off the field.")
            fight.remove(anchor)
        elif site.key in fight.state.lasting:
            end_lasting(fight, site)
            owner = fight.state.units.get(site.holder, me)
            fight.tell(owner, f"'s {site.name} ends.", only_side=site.side if site.secret else None)


def put_away(fight: Fight[Any], unit: Unit[Any]) -> None:
    """For a deployed unit that has left the fight or is destroyed. Its owner keeps its damage, or has lost it."""
    rules = rules_of(fight)
    for site in [each for each in sites(fight) if each.anchor == unit.id]:
        end_lasting(fight, site)
        if not site.slot or (owner := fight.state.units.get(site.holder)) is None:
            continue
        is_lost = fight.defeated(unit)
        damage = LOST if is_lost else max(0, site.health - _health(fight, unit))
        period: Any = "mission" if is_lost and not site.back_after_rest else "rest"
        rules.set_usage(fight, owner, site.slot, Usage(damage, period))
        slots = slots_of(site.name, site.stock * rules.copies(owner, site.name))
        lost = [each for each in slots if rules.usage(fight.unit(owner.id), each).used == LOST]
        if len(lost) >= site.stock and not site.back_after_rest and rules.lose(fight, owner, site.name):
            for slot in lost:
                rules.set_usage(fight, owner, slot, Usage(per="rest"))
    loosen(fight)


def clear_field(fight: Fight[Any]) -> None:
    """As a fight ends."""
    for anchor in dict.fromkeys(each.anchor for each in sites(fight)):
        if unit := fight.state.units.get(anchor):
            fight.remove(unit)


def loosen(fight: Fight[Any]) -> None:
    """End what a deployed unit no longer holds."""
    for each in [each for each in fight.state.lasting.values() if each.tether]:
        (key, reach), holder = each.tether, fight.state.units.get(each.holder)
        anchor = fight.state.units.get(key)
        if holder and not (anchor and fight.in_play(anchor) and fight.distance(anchor, holder) <= reach):
            end_lasting(fight, each)
            fight.tell(holder, f": {each.name} ends.")


def arm(fight: Fight[Any], ticks: Callable[[Timer], bool]) -> None:
    for site in [each for each in sites(fight) if each.waits and ticks(each.waits)]:
        fight.change(lasting=fight.state.lasting | {site.key: replace(site, waits=None)})


def _wait(fight: Fight[Any], me: Unit[Any], starts: parts.Starts) -> Timer | None:
    """Outside a fight no turn ends."""
    if starts == "at_once" or fight.free_play:
        return None
    return timer_for(fight, "this_turn" if starts == "after_this_turn" else "start_of_users_turn", 1, me, me)


def _health(fight: Fight[Any], unit: Unit[Any]) -> int:
    return getattr(unit.sheet, fight.ruleset._health_field, 0)


def _mark(at: Hex) -> str:
    return f"{at.q},{at.r}"


def _number(fight: Fight[Any], me: Unit[Any], name: str) -> str:
    """What tells a trap's buttons from those of the others of its name."""
    taken = {each.name for site in own_sites(fight, me.id, name) for each in site.abilities}
    numbers = (f" {count}" for count in range(2, len(taken) + 3))
    return next(each for each in numbers if not any(one.endswith(each) for one in taken)) if taken else ""


def _own(abilities: Iterable[Ability], mark: str, number: str = "") -> tuple[Ability, ...]:
    """Each thing on the map counts its own uses. What its owner pays for is named after it."""
    return tuple(
        replace(
            each,
            id=f"{each.name[:40]} {place} {mark}"[:120],
            name=(each.name[:76] + number) if getattr(each.use, "cost", "") else each.name,
        )
        for place, each in enumerate(abilities)
    )


def _handling(effect: parts.Deploy) -> Iterable[Ability]:
    if effect.recall:
        yield Ability(f"Recall {effect.name[:60]}", use=Activated(effect.recall), do=(simple.Remove(),))
    if effect.redeploy:
        yield Ability(
            f"Redeploy {effect.name[:60]}",
            use=Activated(effect.redeploy),
            choose=(ChooseHex(None),),
            do=(parts.Deploy(effect.name, again=True),),
        )
