"""The buttons for locks, props and searching. The browser finds those of a door or a prop by their ids."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from combat.engine.display import Icon
from combat.engine.handling import actions
from combat.engine.handling.attempts import SEARCH_REACH
from combat.engine.handling.locks import doors_beside, key_for
from combat.engine.handling.props import held_by
from combat.engine.offers import Aiming, AtUnit, Direct, Offer
from combat.engine.scene import Scene, units_within
from combat.engine.state import Item, S, Unit
from combat.engine.touch import is_within_arms_reach
from combat.hexes.coords import gap


def handling_offers(scene: Scene[S], unit: Unit[S]) -> Iterator[Offer[S]]:
    """For what is beside the unit, or carried by it."""
    if scene.defeated(unit) or scene.body(unit).inert:
        return
    for beyond, door in doors_beside(scene, unit).items() if scene.board.edges else ():
        place = f"{beyond.q},{beyond.r}"
        if (key := key_for(scene, unit, door)) and door.kind in ("door", "locked_door"):
            turn: actions.TurnKey[S] = actions.TurnKey(unit=unit.id, beyond=beyond)
            yield _offer(scene, f"key:{place}", turn, "key", hint=f"With {key}.")
        elif door.is_locked and door.lock and door.lock.check:
            pick: actions.PickLock[S] = actions.PickLock(unit=unit.id, beyond=beyond)
            yield _offer(scene, f"lock:{place}", pick, "lock", hint="Passing opens the door.", confirm=True)
    carried, hexes = {item.id for item in held_by(scene, unit)}, scene.hexes(unit)
    for item in scene.state.items:
        if not item.is_prop or item.hidden:
            continue
        if item.id in carried:
            yield from _using(scene, unit, item)
            yield from _parting_with(scene, unit, item)
        elif (item.carrier or gap([item.at], hexes) <= 1) and actions.is_at_hand(scene, unit, item):
            yield from _using(scene, unit, item)
            if item.portable:
                yield _offer(
                    scene, f"prop:take:{item.id}", actions.TakeProp(unit=unit.id, prop=item.id), "hand"
                )


def search_offers(scene: Scene[S], unit: Unit[S]) -> Iterator[Offer[S]]:
    """It is there whether or not anything is hidden, or the button would tell."""
    is_able = not (scene.defeated(unit) or scene.body(unit).inert)
    if scene.ruleset._handling.offers_search and is_able and unit.side in scene.state.settings.seated:
        search: actions.SearchArea[S] = actions.SearchArea(unit=unit.id)
        hint = f"A check to find secret doors and hidden things within {SEARCH_REACH} hexes."
        yield _offer(scene, "search_area", search, "search", Direct(search), hint=hint, confirm=True)


def _using(scene: Scene[S], unit: Unit[S], item: Item) -> Iterator[Offer[S]]:
    if item.use:
        use: actions.UseProp[S] = actions.UseProp(unit=unit.id, prop=item.id)
        yield _offer(scene, f"prop:use:{item.id}", use, item.icon, confirm=True)


def _parting_with(scene: Scene[S], unit: Unit[S], item: Item) -> Iterator[Offer[S]]:
    def can_take(other: Unit[S]) -> bool:
        is_ally = other.side == unit.side and other.id != unit.id and scene.in_play(other)
        return is_ally and is_within_arms_reach(scene, unit, other)

    if any(map(can_take, units_within(scene, unit, 1))):
        give: actions.GiveProp[S] = actions.GiveProp(unit=unit.id, prop=item.id, target="")
        aiming: Aiming[S] = AtUnit(lambda other: replace(give, target=other.id), can_take)
        yield _offer(scene, f"prop:give:{item.id}", give, "swap", aiming)
    yield _offer(scene, f"prop:drop:{item.id}", actions.DropProp(unit=unit.id, prop=item.id), "drop")


def _offer(
    scene: Scene[S],
    offer_id: str,
    action: actions.HandlingAction[S],
    icon: Icon,
    aiming: Aiming[S] | None = None,
    hint: str = "",
    confirm: bool = False,
) -> Offer[S]:
    """With an `aiming`, only its price is checked until it is chosen."""
    is_free = action.price == "free"
    return Offer(
        offer_id,
        action.name(scene),
        icon,
        "free" if is_free else "action",
        aiming or Direct(action),
        cost="Free" if is_free else scene.ruleset._handling.action_cost,
        hint=hint,
        confirm=confirm,
        check=partial(action.require_price, scene) if aiming else None,
    )
