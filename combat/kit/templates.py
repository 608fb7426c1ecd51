"""Loose templates: a pattern that someone lays on the map to show it, with no user, range or effect."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from combat.engine.limits import AREA
from combat.engine.state import State
from combat.hexes.coords import Hex
from combat.hexes.patterns import Pattern, cone_direction
from combat.kit.areas import Placement, Spread, outline


class Template(Struct, frozen=True, forbid_unknown_fields=True):
    """`origin` is a blast's centre, or the first hex of a cone or a line, which points `towards` another."""

    shape: Literal["blast", "cone", "line"]
    size: Annotated[int, Meta(ge=1, le=AREA.most)]
    origin: Hex
    towards: Hex


def has_symmetric_cones(state: State[Any]) -> bool:
    return bool(getattr(state.house_rules, "symmetric_cones", False))


def hexes_of(template: Template, symmetric_cones: bool) -> tuple[Hex, ...]:
    """The map plays no part, so a template tells nobody what lies under the fog."""
    origin = template.origin
    towards = origin.step(0) if template.towards == origin else template.towards
    placement = Placement(
        origin=origin,
        aim=origin if template.shape == "blast" else towards,
        direction=cone_direction(origin.bearing(towards), symmetric_cones),
    )
    spread = Spread(Pattern(template.shape, template.size), symmetric_cones=symmetric_cones)
    return outline((), spread, placement)
