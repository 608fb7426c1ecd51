"""The light that an audience sees, and what a unit's card says of it."""

from collections.abc import Iterator

from combat.engine.display import Badge
from combat.engine.fog.light import lit_ground
from combat.engine.scene import Scene
from combat.engine.senses import carried_light, dark_sight, shining
from combat.engine.state import S, Unit
from combat.hexes.board import Light
from combat.hexes.region import Region
from combat.projection.views import LightView


def light_view(truth: Scene[S], known: Scene[S], in_sight: Region | None) -> LightView | None:
    """`in_sight` is None for an audience that sees all of the ground."""
    if truth.board.lighting == "lit":
        return None
    units = known.state.units.values()
    return LightView(
        lit=lit_ground(known),
        # In an order of their own: the GM's would show that one had been changed out of sight.
        lamps=tuple(
            sorted(
                (lamp for lamp in truth.board.lights if in_sight is None or lamp.at in in_sight),
                key=lambda lamp: (lamp.at, lamp.radius, lamp.on),
            )
        ),
        carried=tuple(Light(unit.at, radius) for unit in units if (radius := shining(unit))),
    )


def light_badges(scene: Scene[S], unit: Unit[S], reads_sheet: bool) -> Iterator[Badge]:
    if scene.board.lighting == "lit":
        return
    if radius := shining(unit):
        yield Badge(f"Light {radius}", "light", "warn", f"It lights the hexes within {radius}.")
    elif reads_sheet and carried_light(unit) and not unit.light_on:
        yield Badge("Light off", "light", "neutral", "It carries a light, which it has put out.")
    if reads_sheet and (reach := dark_sight(unit)):
        yield Badge(f"Dark sight {reach}", "eye", "info", f"It sees unlit hexes within {reach}.")
