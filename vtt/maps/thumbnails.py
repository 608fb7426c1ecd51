"""A small picture of a board, for lists. Its colours follow those that the table uses from afar."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw

from combat.battlefields import Starts
from combat.hexes.board import Board, Cell, Terrain, Theme
from combat.hexes.coords import Hex
from combat.hexes.hazards import HazardLook
from vtt.maps.models import Picture
from vtt.maps.pictures import PreparedPicture

WIDTH, HEIGHT = 512, 288
# Pillow does not smooth its edges, so we draw larger and shrink.
_OVERSAMPLING = 2
_MARGIN = 20
_APOTHEM = math.sqrt(3) / 2
_DETAIL_FROM = 7

_GROUNDS: dict[Theme, tuple[str, str, str, str]] = {
    # Ground, high ground, road, roof.
    "grass": ("#5f7d4b", "#b4b27c", "#a08e6a", "#8b5a4c"),
    "desert": ("#b39468", "#e6d3a4", "#7d6c59", "#b58763"),
    "snow": ("#b7c5d3", "#f1f5f8", "#76808c", "#5d6b7b"),
    "urban": ("#72767a", "#b5b3a9", "#373b42", "#8a6053"),
    "deck": ("#394452", "#8794a2", "#2a323d", "#707d8e"),
}
_TERRAINS: dict[Terrain, str] = {
    "rough": "#7d765f",
    "water": "#37708c",
    "hazard": "#c07a2a",
    "woods": "#2c5831",
    "smoke": "#a9adb2",
    "barricade": "#b39b6a",
    "impassable": "#14171c",
    "unexplored": "#0a0e13",
}
_HAZARDS: dict[HazardLook, str] = {
    "warning": _TERRAINS["hazard"],
    "fire": "#e2552b",
    "acid": "#8fc72e",
    "radiation": "#d9d23a",
    "vacuum": "#6a5fc2",
    "electric": "#4fb4f0",
    "cold": "#b5e6f2",
    "gas": "#b070c0",
}
_STANDING: frozenset[Terrain] = frozenset({"woods", "barricade", "smoke"})
_SECRET = "#c9a2ff"
_PROP = "#ffe08a"
_EDGES = {
    "wall": "#dfe3e6",
    "door": "#e2a74a",
    "open_door": "#8fe0a8",
    "locked_door": "#e0604e",
    "window": "#7fd4f5",
    "secret_door": _SECRET,
}
_INK = "#0b1017"

Dot = tuple[Hex, str]
_Point = tuple[float, float]
_Colour = tuple[int, ...]


def start_dots(starts: Starts) -> list[Dot]:
    return [
        (at, colour) for hexes, colour in zip(starts, ("#3fb6f2", "#f4623a"), strict=True) for at in hexes[:4]
    ]


def thumbnail(
    board: Board,
    dots: Iterable[Dot] = (),
    picture: Picture | PreparedPicture | None = None,
    props: Iterable[Hex] = (),
) -> bytes:
    """A WebP picture that is transparent round the map, so that it suits either theme."""
    plate = _BoardImage(board)
    plate.draw_ground()
    if picture:
        source = io.BytesIO(picture.preview) if isinstance(picture, PreparedPicture) else picture.preview_path
        # A picture whose file has been lost leaves the terrain, as it does at the table.
        with suppress(OSError), Image.open(source) as preview:
            plate.draw_picture(preview, preview.width / picture.width)
    plate.draw_edges()
    plate.draw_props_and_pins(props)
    for at, colour in dots:
        plate.pen.circle(plate.centre(at), max(7, plate.scale * 0.7), colour, _INK, 2)
    content = io.BytesIO()
    plate.image.reduce(_OVERSAMPLING).save(content, "WEBP", quality=85, method=2)
    return content.getvalue()


@lru_cache(maxsize=1024)
def _ground_colour(theme: Theme, elevation: int) -> _Colour:
    ground, high, _, _ = _GROUNDS[theme]
    rise = elevation / (abs(elevation) + 3)
    return _mixed(ground, high if rise > 0 else _INK, abs(rise))


@lru_cache(maxsize=1024)
def _colour(theme: Theme, terrain: Terrain, elevation: int, height: int) -> _Colour:
    _, _, road, roof = _GROUNDS[theme]
    if terrain == "clear":
        return _ground_colour(theme, elevation)
    if terrain == "building":
        return _mixed(roof, "#ffffff", min(height, 8) * 0.07)
    return ImageColor.getrgb(road if terrain == "road" else _TERRAINS[terrain])


def _mixed(first: str, second: str, share: float) -> _Colour:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return tuple(round(one + (other - one) * share) for one, other in pairs)


class _BoardImage:
    """A board fitted to the image."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.image = Image.new("RGBA", (WIDTH * _OVERSAMPLING, HEIGHT * _OVERSAMPLING))
        self.pen = ImageDraw.Draw(self.image)
        self.scale, self.x, self.y = 1.0, 0.0, 0.0
        ends = [self.centre(Hex(q + step, r)) for r, q, count, _ in self._runs() for step in (0, count - 1)]
        xs, ys = zip(*ends or [(0.0, 0.0)], strict=True)
        width, height = self.image.size
        self.scale = min(
            (width - 2 * _MARGIN) / (max(xs) - min(xs) + 2), (height - 2 * _MARGIN) / (max(ys) - min(ys) + 2)
        )
        self.x = (width - (min(xs) + max(xs)) * self.scale) / 2
        self.y = (height - (min(ys) + max(ys)) * self.scale) / 2

    def centre(self, at: Hex) -> _Point:
        q, r = at
        flat = self.board.orientation == "flat"
        x, y = (1.5 * q, _APOTHEM * (q + 2 * r)) if flat else (_APOTHEM * (2 * q + r), 1.5 * r)
        return self.x + x * self.scale, self.y + y * self.scale

    def corner(self, direction: int) -> _Point:
        """The offset from a hex's centre to the corner where the side in this direction begins."""
        angle = ((1 if self.board.orientation == "flat" else 0.5) - direction) * math.pi / 3
        return math.cos(angle) * self.scale, math.sin(angle) * self.scale

    def draw_ground(self) -> None:
        theme, detailed = self.board.theme, self.scale >= _DETAIL_FROM
        corners = [self.corner(direction) for direction in range(6)]
        standing = []
        for r, first, count, cell in self._runs():
            colour = _colour(theme, cell.terrain, cell.elevation, cell.height)
            if hazard := self.board.hazard_in(cell):
                colour = ImageColor.getrgb(_HAZARDS[hazard.look])
            stands = detailed and cell.terrain in _STANDING
            floor = _ground_colour(theme, cell.elevation) if stands else colour
            grid = tuple(round(part * 0.86) for part in floor) if detailed else None
            for q in range(first, first + count):
                x, y = self.centre(Hex(q, r))
                self.pen.polygon([(x + dx, y + dy) for dx, dy in corners], floor, grid)
                if stands:
                    standing.append((x, y, cell.terrain, colour))
        for x, y, terrain, colour in standing:
            size = self.scale
            if terrain == "barricade":
                self.pen.rectangle((x - size / 2, y - size / 3, x + size / 2, y + size / 3), colour, _INK)
            else:
                self.pen.circle((x, y), size * 0.92, colour)
                self.pen.circle((x - size / 5, y - size / 5), size / 2, tuple(part + 20 for part in colour))

    def draw_picture(self, preview: Image.Image, shrink: float) -> None:
        if (laid := self.board.picture) is None:
            return
        (qx, qy), (rx, ry) = ((x - self.x, y - self.y) for x, y in map(self.centre, (Hex(1, 0), Hex(0, 1))))
        area = qx * ry - qy * rx
        matrix: list[float] = []
        for origin, along_q, along_r in zip(laid.origin, laid.q, laid.r, strict=True):
            by_x, by_y = (along_q * ry - along_r * qy) / area, (along_r * qx - along_q * rx) / area
            matrix += [by_x * shrink, by_y * shrink, (origin - by_x * self.x - by_y * self.y) * shrink]
        art = preview.convert("RGBA").transform(
            self.image.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        outline = self.image.getchannel("A")
        self.image.alpha_composite(art)
        self.image.putalpha(outline)

    def draw_edges(self) -> None:
        for edge in sorted(self.board.edges, key=lambda edge: edge.kind != "wall"):
            x, y = self.centre(edge.at)
            ends = [(x + dx, y + dy) for dx, dy in map(self.corner, (edge.direction, edge.direction + 1))]
            self.pen.line(ends, _EDGES[edge.kind], max(1, round(self.scale / 4)))

    def draw_props_and_pins(self, props: Iterable[Hex]) -> None:
        size = max(5, self.scale * 0.5)
        for x, y in map(self.centre, props):
            self.pen.rectangle((x - size, y - size, x + size, y + size), _PROP, _INK, 2)
        for x, y in (self.centre(pin.at) for pin in self.board.pins):
            self.pen.polygon([(x - size, y - size), (x + size, y - size), (x, y + size)], _SECRET)
            self.pen.circle((x, y - size), size, _SECRET)
            self.pen.circle((x, y - size), size * 0.4, _INK)

    def _runs(self) -> Iterator[tuple[int, int, int, Cell]]:
        return ((int(r), *run) for r, runs in self.board.rows.items() for run in runs)
