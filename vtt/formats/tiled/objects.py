"""What a map's objects can say about play: walls, doors, labels and where the sides start."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise

from msgspec.structs import replace

from combat.battlefields import Starts
from combat.hexes.board import Board, Label
from combat.hexes.coords import Hex
from vtt.formats.boards import Lattice, Point, WallBuilder
from vtt.formats.tiled.document import Layer, TiledObject
from vtt.formats.tiled.layers import DecodedLayer
from vtt.formats.tiled.meanings import words_of

_WALLS = {"wall", "walls"}
_DOORS = {"door", "doors", "gate", "gates"}
_SIDES = ({"player", "players", "party", "hero"}, {"enemy", "enemies", "monster", "monsters"})
_MOST_LABELS = 2000
_START_HEXES = 19


def with_objects(
    board: Board, layers: Sequence[DecodedLayer], lattice: Lattice, name: str
) -> tuple[Board, Starts, int]:
    """The board with what its objects add, its starting hexes, and the count of objects that meant nothing."""
    # Objects snap to the grid, and would otherwise pass exactly through centres.
    aside = lattice._replace(origin=(lattice.origin[0] + 0.00137, lattice.origin[1] + 0.00291))
    builder = WallBuilder(board, aside, name)
    labels: dict[Hex, Label] = {}
    starts: tuple[list[Hex], list[Hex]] = [], []
    left_out = 0
    for layer, shape in ((decoded.layer, shape) for decoded in layers for shape in decoded.layer.objects):
        if shape.gid:
            continue
        own = words_of([shape.label, shape.type, shape.class_])
        words = own if own & (_WALLS | _DOORS | _SIDES[0] | _SIDES[1]) else words_of([layer.label])
        outline = _outline(shape, layer)
        at = lattice.hex_at(turned(shape, layer, (shape.width / 2, shape.height / 2)))
        side = next((hexes for hexes, known in zip(starts, _SIDES, strict=True) if words & known), None)
        if shape.text and at in board.cells and shape.visible and layer.visible:
            labels[at] = Label(at, " ".join(shape.text.text.split())[:80])
        elif words & _DOORS and outline:
            left_out += not builder.door(*_span(shape, layer, outline), "door")
        elif words & _WALLS and outline:
            for start, end in pairwise(outline):
                builder.wall(start, end)
        elif side is not None and at in board.cells:
            side.append(at)
        else:
            left_out += 1
    board = replace(board, edges=builder.edges(), labels=tuple(islice(labels.values(), _MOST_LABELS)))
    return board, (_with_neighbours(starts[0], board), _with_neighbours(starts[1], board)), left_out


def turned(shape: TiledObject, layer: Layer, point: Point) -> Point:
    """From an object's own pixels to the map's."""
    cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
    x, y = point
    return layer.offsetx + shape.x + x * cos - y * sin, layer.offsety + shape.y + x * sin + y * cos


def _outline(shape: TiledObject, layer: Layer) -> list[Point]:
    width, height = shape.width, shape.height
    if shape.polygon or shape.polyline:
        points = [(spot.x, spot.y) for spot in shape.polyline or [*shape.polygon, shape.polygon[0]]]
    elif shape.ellipse:
        angles = (step * math.tau / 24 for step in range(25))
        points = [(width / 2 * (1 + math.cos(angle)), height / 2 * (1 + math.sin(angle))) for angle in angles]
    else:
        points = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)] if width or height else []
    return [turned(shape, layer, point) for point in points]


def _span(shape: TiledObject, layer: Layer, outline: Sequence[Point]) -> tuple[Point, Point]:
    """A door drawn as a box runs down its length."""
    if shape.polygon or shape.polyline:
        return outline[0], max(outline, key=lambda point: math.dist(point, outline[0]))
    width, height = shape.width, shape.height
    ends = ((0, height / 2), (width, height / 2)) if width > height else ((width / 2, 0), (width / 2, height))
    return turned(shape, layer, ends[0]), turned(shape, layer, ends[1])


def _with_neighbours(marked: Sequence[Hex], board: Board) -> tuple[Hex, ...]:
    """The marked hexes, then open ground beside them, so that a whole party fits."""
    beside = (near for at in marked[:_START_HEXES] for near in at.neighbours() if near in board.cells)
    ground = (
        at for at in beside if board.cells[at].terrain not in ("building", "hazard", "water", "impassable")
    )
    return tuple(dict.fromkeys((*marked, *ground)))[:_START_HEXES]
