"""The GM's props and pins."""

from collections.abc import Collection
from itertools import count

from msgspec.structs import asdict

from combat.engine.prop_definition import NewProp
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, outermost
from combat.engine.state import Item, S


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
