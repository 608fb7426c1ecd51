"""The lights of a Universal VTT map, and the light that falls on all of it."""

import re

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from combat.hexes.board import MAX_LAMPS, Board, Light, Lighting
from combat.hexes.coords import Hex
from vtt.formats.boards import Lattice, Point
from vtt.formats.parsed import counted

# The least brightness, from 0 to 1, of the ambient light of a lit map and of a dim one.
_LIT_FROM, _DIM_FROM = 0.75, 0.35
_LARGEST_RADIUS = 60
_FURTHEST = 1e9


class _Position(Struct):
    x: float
    y: float


class _Light(Struct):
    """`position` and `range` are in squares."""

    position: _Position
    range: float
    intensity: float = 1


def ambient_lighting(environment: object) -> Lighting:
    """From `ambient_light`, a colour as AARRGGBB or RRGGBB. A map that states none, or a transparent one, is lit."""
    colour = environment.get("ambient_light") if isinstance(environment, dict) else None
    found = (
        re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", colour.lower()) if isinstance(colour, str) else None
    )
    if found is None or found[1] == "00":
        return "lit"
    red, green, blue = bytes.fromhex(found[2])
    brightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return "lit" if brightness >= _LIT_FROM else "dim" if brightness >= _DIM_FROM else "dark"


def with_lamps(
    board: Board, lights: list[object], lattice: Lattice, origin: Point, across: float, warnings: list[str]
) -> Board:
    """A hex is `across` squares wide, and keeps the strongest of its lights."""
    lamps: dict[Hex, Light] = {}
    unreadable = outside = 0
    for light in map(_readable, lights):
        if light is None:
            unreadable += 1
            continue
        nearest = lattice.hex_at((light.position.x - origin[0], light.position.y - origin[1]))
        # A light on the picture's rim can be nearest to a hex that is just off it.
        at = next((each for each in (nearest, *nearest.neighbours()) if each in board.cells), None)
        if at is None:
            outside += 1
            continue
        lamp = Light(at, min(_LARGEST_RADIUS, int(light.range / across + 0.5)), on=light.intensity > 0)
        lamps[at] = max(lamp, lamps.get(at, lamp), key=lambda each: (each.on, each.radius))
    if unreadable:
        warnings.append(f"Left out for having no position or range: {counted(unreadable, 'light')}.")
    if outside:
        warnings.append(f"Left out for lying outside the picture: {counted(outside, 'light')}.")
    if len(lamps) > MAX_LAMPS:
        warnings.append(
            f"A map has at most {MAX_LAMPS} lamps, so the largest of its {len(lamps):,} were kept."
        )
    largest = sorted(lamps.values(), key=lambda lamp: -lamp.radius)[:MAX_LAMPS]
    return replace(board, lights=tuple(largest))


def _readable(raw: object) -> _Light | None:
    try:
        light = convert(raw, _Light, strict=False)
    except ValidationError:
        return None
    numbers = light.position.x, light.position.y, light.range
    return light if light.range >= 0 and all(abs(each) <= _FURTHEST for each in numbers) else None
