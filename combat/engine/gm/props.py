"""The GM's props and pins."""

from collections.abc import Collection
from itertools import count

from msgspec.structs import asdict

from combat.engine.commands import PutProp, RemoveProp, SetPin
from combat.engine.fight import Fight
from combat.engine.prop_definition import MAX_PROPS, NewProp
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost
from combat.engine.state import Item, S
from combat.hexes.board import MAX_PINS, Pin


def new_prop(scene: Scene[S], new: NewProp, taken: Collection[str]) -> Item:
    at = new.at
    if new.carrier is not None:
        if new.carrier not in scene.state.units:
            raise Refusal("no_unit", f'carrier: No unit has the id "{new.carrier}".')
        at = outermost(scene, scene.unit(new.carrier)).at
    if at is None:
        raise Refusal("malformed", "at: A prop needs a hex or a carrier.")
    if at not in scene.board.cells:
        raise Refusal("off_map", f"at: {at} is not on the map.")
    return Item(**asdict(new) | {"id": new.id or _free_id(new.name, taken), "at": at})


def _free_id(name: str, taken: Collection[str]) -> str:
    stem = "-".join(name.casefold().split())[:70] or "prop"
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


def put_prop(fight: Fight[S], command: PutProp) -> None:
    items = fight.state.items
    item = new_prop(fight, command.prop, {each.id for each in items})
    old = next((each for each in items if each.id == item.id), None)
    if old is not None and not old.is_prop:
        raise Refusal("id_taken", f'id: Something else on the map has the id "{item.id}".')
    if old is None and sum(each.is_prop for each in items) >= MAX_PROPS:
        raise Refusal("past_limit", f"An encounter has at most {MAX_PROPS} props.")
    fight.change(items=tuple(item if each is old else each for each in items) if old else (*items, item))
    fight.tell(f"The GM {'changes' if old else 'places'} {item.name}.", kind="gm", secret=True)


def remove_prop(fight: Fight[S], command: RemoveProp) -> None:
    items = fight.state.items
    if (old := next((each for each in items if each.id == command.prop and each.is_prop), None)) is None:
        raise Refusal("no_prop", "There is no such prop.")
    fight.change(items=tuple(each for each in items if each is not old))
    fight.tell(f"The GM removes {old.name}.", kind="gm", secret=True)


def set_pin(fight: Fight[S], command: SetPin) -> None:
    board, at = fight.board, command.at
    pins = tuple(pin for pin in board.pins if pin.at != at)
    if command.title or command.notes:
        if at not in board.cells:
            raise Refusal("off_map", f"{at} is not on the map.")
        if len(pins) >= MAX_PINS:
            raise Refusal("past_limit", f"A map has at most {MAX_PINS} pins.")
        pins = tuple(sorted((*pins, Pin(at, command.title, command.notes)), key=lambda pin: pin.at))
    verb = "removes" if len(pins) < len(board.pins) else "writes"
    fight.change(board=board.with_edges(board.edges, pins=pins))
    fight.tell(f"The GM {verb} a pin at {at}.", kind="gm", secret=True)
