"""The light that a unit carries and its dark sight. A sheet keeps them, and a unit can have more for one fight."""

from typing import Annotated, Any

from msgspec import Meta

from combat.engine.silhouettes import SheetWithSilhouette
from combat.engine.state import Unit


class SheetWithSenses(SheetWithSilhouette, frozen=True, kw_only=True):
    light: Annotated[
        int, Meta(ge=0, le=60, title="Carried light", description="The radius that it lights, in hexes.")
    ] = 0
    dark_sight: Annotated[
        int, Meta(ge=0, le=60, title="Dark sight", description="How far it sees unlit hexes.")
    ] = 0


def carried_light(unit: Unit[Any]) -> int:
    """The radius of its light, whether that is on or not."""
    return max(unit.light, unit.sheet.light) if isinstance(unit.sheet, SheetWithSenses) else unit.light


def shining(unit: Unit[Any]) -> int:
    """The radius that it lights now. A light goes on shining where its carrier has fallen."""
    return carried_light(unit) if unit.light_on and not unit.hidden and unit.aboard is None else 0


def dark_sight(unit: Unit[Any]) -> int:
    own = unit.dark_sight
    return max(own, unit.sheet.dark_sight) if isinstance(unit.sheet, SheetWithSenses) else own


def unlit_reach(unit: Unit[Any]) -> int:
    """How far it sees without light. Everyone makes out their neighbours."""
    return max(1, dark_sight(unit))
