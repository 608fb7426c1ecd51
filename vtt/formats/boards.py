"""What every map reader makes, and the geometry of laying hexes on a picture."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from combat.battlefields import Starts
from combat.hexes.board import Board, Edge, EdgeKind, Picture
from combat.hexes.coords import Hex
from combat.scenarios.errors import BadInput
from vtt.formats.limits import MAX_WALL_CROSSINGS, MAX_WALL_SEGMENTS
from vtt.formats.parsed import Parsed, counted
from vtt.maps.pictures import PreparedPicture

Point = tuple[float, float]
Box = tuple[float, float, float, float]
# A hex, and a direction of 0, 1 or 5, so that each edge has one name.
_Side = tuple[Hex, int]

# In hexes. Walls are drawn by hand, and rarely quite meet.
_OVERLAP = 0.03
_SINGLE_DOOR = 1.5


@dataclass(frozen=True, kw_only=True)
class ParsedMap(Parsed):
    """With `art`, the board's picture says where it lies, and has no address yet."""

    kind = "map"
    board: Board
    starts: Starts = ((), ())
    art: PreparedPicture | None = None

    def summary(self) -> dict[str, Any]:
        cells = self.board.cells.values()
        levels = {cell.elevation for cell in cells}
        kinds = Counter(edge.kind for edge in self.board.edges)
        walls, windows = kinds["wall"], kinds["window"]
        return {
            "hexes": len(cells),
            "orientation": self.board.orientation,
            "elevation": [min(levels, default=0), max(levels, default=0)],
            "terrain": dict(Counter(cell.terrain for cell in cells).most_common()),
            "picture": [self.art.width, self.art.height] if self.art else None,
            "walls": walls,
            "doors": len(self.board.edges) - walls - windows,
        } | ({"windows": windows} if windows else {})

    def facts(self) -> tuple[str, ...]:
        found = self.summary()
        lowest, highest = found["elevation"]
        facts = (
            counted(
                found["hexes"],
                f"{self.board.orientation}-topped hex",
                f"{self.board.orientation}-topped hexes",
            ),
            lowest != highest and f"levels {lowest} to {highest}",
            *(f"{count:,} {terrain}" for terrain, count in found["terrain"].items() if terrain != "clear"),
            self.board.lighting != "lit" and self.board.lighting,
            len(self.board.lights) and counted(len(self.board.lights), "lamp"),
            found["walls"] and counted(found["walls"], "wall"),
            found["doors"] and counted(found["doors"], "door"),
            "windows" in found and counted(found["windows"], "window"),
            self.art and f"picture of {self.art.width:,} × {self.art.height:,}",
        )
        return tuple(fact for fact in facts if fact)


class Lattice(NamedTuple):
    """Where hex centres lie on a plane: `[0, 0]` at `origin`, and one step along `q` and along `r`."""

    origin: Point
    q: Point
    r: Point

    def centre(self, at: Hex) -> Point:
        (x, y), (qx, qy), (rx, ry) = self
        return x + at.q * qx + at.r * rx, y + at.q * qy + at.r * ry

    def axial(self, point: Point) -> Point:
        (x, y), (qx, qy), (rx, ry) = self
        x, y, area = point[0] - x, point[1] - y, qx * ry - qy * rx
        return (x * ry - y * rx) / area, (y * qx - x * qy) / area

    def hex_at(self, point: Point) -> Hex:
        q, r = self.axial(point)
        corners = (Hex(math.floor(q) + i, math.floor(r) + j) for i in (0, 1) for j in (0, 1))
        return min(corners, key=lambda at: _length((at.q - q, at.r - r)))

    def on_picture(self, corner: Point, scale: Point) -> Picture:
        """For a picture whose top left is at `corner`, with `scale` pixels to a unit."""
        origin = self.origin[0] - corner[0], self.origin[1] - corner[1]
        origin, q, r = ((x * scale[0], y * scale[1]) for x, y in (origin, self.q, self.r))
        return Picture("", origin, q, r)


class WallBuilder:
    """Turns lines into the edges whose centre-to-centre lines they cross, so that no gap opens.

    The caller must make sure that no line passes exactly through a centre.
    """

    def __init__(self, board: Board, lattice: Lattice, name: str) -> None:
        self._cells, self._lattice, self._name = board.cells, lattice, name
        qs, rs = zip(*board.cells, strict=True)
        self._box = min(qs) - 1, min(rs) - 1, max(qs) + 1, max(rs) + 1
        self._walls: dict[_Side, EdgeKind] = {}
        self._doors: list[tuple[list[_Side], EdgeKind, bool]] = []
        self._segments = self._crossings = 0

    def wall(self, start: Point, end: Point) -> None:
        self._walls.update(dict.fromkeys(self._crossed(start, end), "wall"))

    def door(self, start: Point, end: Point, kind: EdgeKind) -> bool:
        """Returns False if the door lies between no two hexes."""
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2

        def offset(side: _Side) -> float:
            (x, y), (beyond_x, beyond_y) = map(self._lattice.centre, (side[0], side[0].step(side[1])))
            return math.dist(middle, ((x + beyond_x) / 2, (y + beyond_y) / 2))

        sides = sorted(self._crossed(start, end), key=offset)
        (q, r), (end_q, end_r) = map(self._lattice.axial, (start, end))
        if sides:
            is_wide = kind == "window" or _length((end_q - q, end_r - r)) > _SINGLE_DOOR
            self._doors.append((sides, kind, is_wide))
        return bool(sides)

    def edges(self) -> tuple[Edge, ...]:
        """An ordinary door is one edge, so that one click opens it. Its other edges are its frame."""
        doors: dict[_Side, EdgeKind] = {}
        frames: dict[_Side, EdgeKind] = {}
        for sides, kind, is_wide in self._doors:
            clear = [side for side in sides if side not in self._walls]
            frames.update(dict.fromkeys(sides, "wall"))
            doors.update(dict.fromkeys((clear if is_wide else clear[:1]) or sides[:1], kind))
        return tuple(Edge(*side, kind) for side, kind in sorted((self._walls | frames | doors).items()))

    def _crossed(self, start: Point, end: Point) -> Iterator[_Side]:
        """In axial coordinates the centre-to-centre lines are where q, r or q + r is whole."""
        self._segments += 1
        if self._segments > MAX_WALL_SEGMENTS:
            raise BadInput(f"{self._name}: a map may have at most {MAX_WALL_SEGMENTS:,} wall segments.")
        inside = clipped(self._lattice.axial(start), self._lattice.axial(end), self._box)
        if inside is None:
            return
        (q, r), (end_q, end_r) = inside
        along_q, along_r = end_q - q, end_r - r
        if (length := _length((along_q, along_r))) < 1e-9:
            return
        more = _OVERLAP / length
        for direction, first, change in ((0, r, along_r), (5, q, along_q), (1, q + r, along_q + along_r)):
            low, high = sorted((first - more * change, first + (1 + more) * change))
            lines = range(math.ceil(low), math.ceil(high))
            self._crossings += len(lines)
            if self._crossings > MAX_WALL_CROSSINGS:
                raise BadInput(
                    f"{self._name}: walls may cross at most {MAX_WALL_CROSSINGS:,} hex sides in all."
                )
            for line in lines:
                part = (line - first) / change
                at_q, at_r = math.floor(q + part * along_q), math.floor(r + part * along_r)
                at = Hex(line, at_r) if direction == 5 else Hex(at_q, line - at_q if direction else line)
                if at in self._cells and at.step(direction) in self._cells:
                    yield at, direction


def clipped(start: Point, end: Point, box: Box) -> tuple[Point, Point] | None:
    """The part of a line that is inside a box."""
    enters, leaves = 0.0, 1.0
    for first, last, low, high in zip(start, end, box[:2], box[2:], strict=True):
        if first != last:
            one, other = sorted(((low - first) / (last - first), (high - first) / (last - first)))
            enters, leaves = max(enters, one), min(leaves, other)
        elif not low <= first <= high:
            return None
    if enters > leaves:
        return None
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return (x + enters * across, y + enters * down), (x + leaves * across, y + leaves * down)


def _length(step: Point) -> float:
    """The length of an axial step, in hexes."""
    q, r = step
    return math.hypot(q + r / 2, r * math.sqrt(3) / 2)
