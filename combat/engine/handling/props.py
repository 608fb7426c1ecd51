"""Where props are, who knows of them, and what becomes of those that are carried."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost
from combat.engine.state import Item, S, State, Unit
from combat.hexes.coords import ORIGIN
from combat.hexes.region import Region

if TYPE_CHECKING:
    from combat.engine.fight import Fight


def prop_named(scene: Scene[S], prop_id: str) -> Item:
    """The same words for a secret prop as for one that does not exist."""
    for item in scene.state.items:
        if item.id == prop_id and item.is_prop and not item.hidden:
            return item
    raise Refusal("no_prop", "There is no such prop in sight.")


def holder(scene: Scene[S], item: Item) -> Unit[S] | None:
    """A machine holds what its pilot carries."""
    carrier = scene.state.units.get(item.carrier or "")
    return carrier and outermost(scene, carrier)


def held_by(scene: Scene[S], unit: Unit[S]) -> Iterator[Item]:
    return (item for item in scene.state.items if (each := holder(scene, item)) and each.id == unit.id)


def known_items(state: State[S], side: str, seen: Collection[str], region: Region | None) -> tuple[Item, ...]:
    """A side that the GM plays knows of the hidden keys that it carries."""

    def is_known(item: Item) -> bool:
        if item.carrier is None:
            return not item.hidden and (region is None or item.at in region)
        if item.carrier not in seen:
            return False
        return not item.hidden or (
            side not in state.settings.seated and state.units[item.carrier].side == side
        )

    return tuple(filter(is_known, state.items))


def update_prop(fight: "Fight[S]", item: Item, **fields: Any) -> None:
    fight.change(items=tuple(replace(each, **fields) if each is item else each for each in fight.state.items))


def pass_on_props(fight: "Fight[S]", giver: Unit[S], taker: Unit[S]) -> None:
    for item in fight.state.items:
        if item.carrier == giver.id:
            update_prop(fight, item, carrier=taker.id)


def follow_carriers(fight: "Fight[S]") -> None:
    """A carried prop goes where its carrier has gone, and falls where that has fallen or left the fight."""
    for item in fight.state.items:
        if item.carrier is None:
            continue
        if (unit := holder(fight, item)) is None:
            update_prop(fight, item, carrier=None)
        elif fight.defeated(unit) and not unit.hidden:
            # What a fallen guard had in a pocket is found without a search, unless the GM has asked for one.
            is_hidden = item.hidden and item.find is not None
            update_prop(fight, item, carrier=None, at=unit.at, hidden=is_hidden)
            fight.tell(unit, f" drops {item.name}.", tone="info", secret=is_hidden)
        elif item.at != unit.at:
            update_prop(fight, item, at=unit.at)


def apart_from_carrying(items: tuple[Item, ...]) -> list[Item]:
    """For comparing two states: a move changes nothing by taking a prop along."""
    return [item if item.carrier is None else replace(item, at=ORIGIN) for item in items]
