"""What the autopilot does about a lock, a wall or a window that lies on every way to its goal."""

from collections.abc import Iterator
from contextlib import suppress

from combat.engine.acting import ActingUnit
from combat.engine.actions import Action
from combat.engine.offers import Offer, Pick
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.scenery.stand_ins import with_stand_in
from combat.engine.state import Item, S, Unit
from combat.hexes.board import door_id
from combat.hexes.coords import Hex
from combat.tactics.navigation import Route


def way_through(acting: ActingUnit[S], route: Route[S], may_break: bool) -> Action[S] | None:
    """For a unit that has come up to the obstacle: a key, the lock, its best weapon, or a search for a secret door."""
    scene, unit = acting.scene, acting.unit
    ahead = [
        (route.cost_from(beyond), beyond, edge)
        for at in scene.hexes(unit)
        for beyond in at.neighbours()
        if (at, beyond) in scene.board.closed
        and route.cost_from(beyond) < route.length - 1
        and (edge := scene.board.edge_between(at, beyond))
    ]
    if not ahead:
        return None
    _, beyond, edge = min(ahead, key=lambda each: (not each[2].is_locked, each[0], each[1]))
    offers = {offer.id: offer for offer in acting.offers()}
    place = f"{beyond.q},{beyond.r}"
    ids = (f"key:{place}", f"lock:{place}") if edge.is_locked else ()
    opening = [offers[key] for key in ids if key in offers]
    if opening:
        return next((action for offer in opening for _, action in _legal(acting, offer, Pick())), None)
    weapons = (each for each in offers.values() if each.group == "attack" and each.aiming.kind == "unit")
    blows = [
        each
        for offer in weapons
        if may_break
        for each in _legal(acting, offer, Pick(f"edge:{door_id(edge)}"))
    ]
    harm, blow = max(blows, key=lambda each: each[0], default=(0, None))
    if harm:
        return blow
    search = offers.get("search_area") if edge.kind == "wall" else None
    return next((action for _, action in _legal(acting, search, Pick())), None) if search else None


def untried_props(scene: Scene[S], unit: Unit[S]) -> list[Item]:
    """Any of them could be a key, or the switch for a door."""
    return [
        item
        for item in scene.state.items
        if item.is_prop
        and item.carrier is None
        and (
            item.portable or (item.use and unit.side not in item.used_by and not (item.once and item.used_by))
        )
    ]


def trying_a_prop(acting: ActingUnit[S]) -> Action[S] | None:
    """Take or use one of those that is at hand."""
    wanted = {
        f"prop:{'take' if item.portable else 'use'}:{item.id}"
        for item in untried_props(acting.scene, acting.unit)
    }
    offers = (offer for offer in (acting.offers() if wanted else ()) if offer.id in wanted)
    return next((action for offer in offers for _, action in _legal(acting, offer, Pick())), None)


def beside(scene: Scene[S], at: Hex) -> frozenset[Hex]:
    """The hexes from which something that lies there is at hand."""
    return frozenset([at, *(near for near in at.neighbours() if (at, near) not in scene.board.closed)])


def _legal(acting: ActingUnit[S], offer: Offer[S], pick: Pick) -> Iterator[tuple[float, Action[S]]]:
    """The action if it is legal, with the harm that it would do."""
    with suppress(Refusal):
        action = offer.aiming.action(with_stand_in(acting.scene, acting.unit, pick.unit), acting.unit, pick)
        yield sum(odds.harm for odds in acting.preview(action).attacks), action
