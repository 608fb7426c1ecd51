"""The `map` of a scenario file."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from combat.engine.refusals import Refusal
from combat.hexes.board import (
    MAX_PINS,
    Board,
    Cell,
    Damage,
    Edge,
    EdgeKind,
    Label,
    Lamps,
    Level,
    Lighting,
    MapMaterials,
    Pin,
    Terrain,
    Theme,
)
from combat.hexes.challenges import Difficulty, Lock
from combat.hexes.coords import ORIGIN, Direction, Hex, Orientation
from combat.hexes.hazards import Hazards

MAX_HEXES = 62_500
_DEFAULT_RADIUS = 12
_Drawing = Annotated[tuple[Annotated[str, Meta(max_length=750)], ...], Meta(max_length=250)]

LEGEND: dict[str, Terrain] = {
    ".": "clear",
    "=": "road",
    ":": "rough",
    "~": "water",
    "!": "hazard",
    "w": "woods",
    "s": "smoke",
    "x": "barricade",
    "#": "building",
    "^": "impassable",
}


class HexChange(Struct, frozen=True, forbid_unknown_fields=True):
    at: Hex
    terrain: Terrain | UnsetType = UNSET
    elevation: Level | UnsetType = UNSET
    height: Annotated[int, Meta(ge=0, le=1000)] | UnsetType = UNSET
    material: Annotated[str, Meta(max_length=40)] | UnsetType = UNSET
    damage: Damage | UnsetType = UNSET
    hazard: Annotated[str, Meta(max_length=40)] | UnsetType = UNSET


class EdgeChange(Struct, frozen=True, forbid_unknown_fields=True):
    at: Hex
    direction: Direction
    kind: EdgeKind | Literal["none"] = "wall"
    material: Annotated[str, Meta(max_length=40)] = ""
    lock: Lock | None = None
    find: Difficulty = "normal"
    damage: Damage = 0


class MapSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """One of `radius`, `file`, `drawing` and `board` gives the ground, and the other fields change it."""

    radius: Annotated[int, Meta(ge=0, le=140)] | None = None
    file: str | None = None
    drawing: _Drawing | None = None
    board: Board | None = None
    legend: dict[Annotated[str, Meta(min_length=1, max_length=1)], Cell] = {}
    levels: _Drawing = ()
    rooms: _Drawing = ()
    hexes: tuple[HexChange, ...] = ()
    edges: tuple[EdgeChange, ...] = ()
    labels: tuple[Label, ...] | UnsetType = UNSET
    pins: Annotated[tuple[Pin, ...], Meta(max_length=MAX_PINS)] | UnsetType = UNSET
    materials: MapMaterials | UnsetType | None = UNSET
    orientation: Orientation | UnsetType = UNSET
    theme: Theme | UnsetType = UNSET
    metres_per_hex: Annotated[float, Meta(gt=0, le=100_000)] | UnsetType = UNSET
    sight_range: Annotated[int, Meta(ge=0, le=60)] | UnsetType = UNSET
    hazards: Hazards | UnsetType = UNSET
    walls_shown: bool | UnsetType = UNSET
    dark: bool | UnsetType = UNSET
    dim: bool | UnsetType = UNSET
    lights: Lamps | UnsetType = UNSET


def board_of(spec: MapSpec, metres_per_hex: float, read_map: Callable[[str], Board]) -> Board:
    board = _ground(spec, read_map)
    cells = dict(board.cells)
    for at, digit in marks(spec.levels, "levels"):
        if digit != ".":
            if not (digit.isascii() and digit.isdigit()) or at not in cells:
                raise _bad("levels", f'"{digit}" at {at} must be a digit or a dot, on a hex of the map')
            cells[at] = replace(cells[at], elevation=int(digit))
    for index, change in enumerate(spec.hexes):
        if change.at not in cells:
            raise _bad(f"hexes[{index}]", f"{change.at} is not on the map")
        cells[change.at] = replace(
            cells[change.at],
            **_given(change, "terrain", "elevation", "height", "material", "damage", "hazard"),
        )
    for at, cell in cells.items():
        if cell.hazard and cell.terrain != "hazard":
            raise _bad("hexes", f'{at} names a kind of hazard, so its terrain must be "hazard"')
    if any(cell.terrain == "unexplored" for cell in cells.values()):
        raise _bad("hexes", '"unexplored" is not a terrain; use fog')
    looks = _given(spec, "labels", "pins", "orientation", "theme", "metres_per_hex", "sight_range")
    looks |= {"lighting": _lighting(spec, board), "lights": _lamps(spec, board)}
    looks |= _given(spec, "materials", "hazards", "walls_shown")
    if spec.board is None:
        looks.setdefault("metres_per_hex", metres_per_hex)
    # A board that a file gives whole may have its runs in any order, so it is always rebuilt.
    changed = board.with_cells(cells) if spec.levels or spec.hexes or spec.board else board
    return replace(changed, edges=_edges(spec, board), **looks)


def marks(drawing: tuple[str, ...], field: str = "drawing") -> Iterator[tuple[Hex, str]]:
    """The characters of a drawing, by hex. Hexes are two columns apart, and odd rows are set in by one."""
    for r, row in enumerate(drawing):
        for column, mark in enumerate(row):
            if mark.isspace():
                continue
            if (column - r) % 2:
                raise _bad(f"{field}[{r}]", f'"{mark}" in column {column + 1} lies between two hexes')
            yield Hex((column - r) // 2, r), mark


def _ground(spec: MapSpec, read_map: Callable[[str], Board]) -> Board:
    if sum(source is not None for source in (spec.radius, spec.file, spec.drawing, spec.board)) > 1:
        raise Refusal("malformed", 'map: Give only one of "radius", "file", "drawing" and "board".')
    if spec.file is not None:
        return read_map(spec.file)
    if spec.board is not None:
        return _exact(spec.board)
    if spec.drawing is None:
        return _hexagon(_DEFAULT_RADIUS if spec.radius is None else spec.radius)
    legend = {mark: Cell(terrain) for mark, terrain in LEGEND.items()} | spec.legend
    cells = {}
    for at, mark in marks(spec.drawing):
        if mark not in legend:
            raise _bad(f"drawing[{at.r}]", f'"{mark}" is not in the legend ({" ".join(legend)})')
        cells[at] = legend[mark]
    return Board().with_cells(cells)


@lru_cache(maxsize=2)
def _hexagon(radius: int) -> Board:
    return Board().with_cells(dict.fromkeys(ORIGIN.within(radius), Cell()))


def _exact(board: Board) -> Board:
    runs = [(r, q, count) for r, row in board.rows.items() for q, count, _ in row]
    if any(not re.fullmatch(r"-?[0-9]{1,4}", r) or abs(q) > 9000 or count < 1 for r, q, count in runs):
        raise _bad("board.rows", "Each row is a whole number with runs of [first q, count, cell]")
    if sum(count for _, _, count in runs) > MAX_HEXES:
        raise _bad("board", f"A map has at most {MAX_HEXES:,} hexes")
    return board


def _edges(spec: MapSpec, board: Board) -> tuple[Edge, ...]:
    """A wall runs between any two hexes of different rooms; a dot is outside them all."""
    edges = {frozenset(edge.between): edge for edge in board.edges}
    rooms = {at: room for at, room in marks(spec.rooms, "rooms") if room != "."}
    for at, room in rooms.items():
        for direction in range(6):
            if rooms.get(at.step(direction)) != room:
                edges.setdefault(frozenset((at, at.step(direction))), Edge(at, direction))
    for index, change in enumerate(spec.edges):
        if change.at not in board.cells:
            raise _bad(f"edges[{index}]", f"{change.at} is not on the map")
        sides = frozenset((change.at, change.at.step(change.direction)))
        edges.pop(sides, None)
        if change.kind != "none":
            edges[sides] = Edge(**asdict(change))
    return tuple(edges.values())


def _lighting(spec: MapSpec, board: Board) -> Lighting:
    if spec.dark is True and spec.dim is True:
        raise Refusal("malformed", 'map: Give only one of "dark" and "dim".')
    if spec.dark is UNSET and spec.dim is UNSET:
        return board.lighting
    return "dark" if spec.dark is True else "dim" if spec.dim is True else "lit"


def _lamps(spec: MapSpec, board: Board) -> Lamps:
    lamps, place = (board.lights, "board.lights") if spec.lights is UNSET else (spec.lights, "lights")
    for index, lamp in enumerate(lamps):
        if lamp.at not in board.cells:
            raise _bad(f"{place}[{index}]", f"{lamp.at} is not on the map")
    return lamps


def _given(struct: Struct, *names: str) -> dict[str, object]:
    return {name: value for name, value in asdict(struct).items() if name in names and value is not UNSET}


def _bad(place: str, cause: str) -> Refusal:
    return Refusal("malformed", f"map.{place}: {cause}.")
