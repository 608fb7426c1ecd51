"""The map: terrain on hexes, walls and doors on their edges."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from combat.hexes.challenges import Difficulty, Lock
from combat.hexes.coords import Direction, Hex, Orientation
from combat.hexes.hazards import Hazard, Hazards
from combat.hexes.memo import Memo
from combat.hexes.region import runs_of
from combat.work import checkpoint

# A side presumes `unexplored` for ground that it has not seen. No real map holds it.
Terrain = Literal[
    "clear", "road", "rough", "water", "hazard", "woods", "smoke", "barricade", "building", "impassable",
    "unexplored",
]  # fmt: skip
EdgeKind = Literal["wall", "door", "open_door", "locked_door", "window", "secret_door"]
Lighting = Literal["lit", "dim", "dark"]
Theme = Literal["grass", "desert", "snow", "urban", "deck"]
Level = Annotated[int, Meta(ge=-1000, le=1000)]
MaterialName = Annotated[str, Meta(max_length=40)]
# What scenery has lost, in the measure of its material.
Damage = Annotated[int, Meta(ge=0, le=1000)]

T = TypeVar("T")

MAX_LAMPS = 500
MAX_PINS = 200

_MEMO_SIZE = 128
# Enough for a field of view from every unit of the largest fight, at a few heights.
_TERRAIN_MEMO_SIZE = 2048
_SLOW_TERRAIN = frozenset({"rough", "water", "woods", "barricade"})


class Cell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`height` counts for solid terrain alone. `material` names what cover or a building here is made of.

    `hazard` names one of the board's kinds of hazard. Without one, a hazard hex does what its game says.
    """

    terrain: Terrain = "clear"
    elevation: Level = 0
    height: Annotated[int, Meta(ge=0, le=1000)] = 2
    material: MaterialName = ""
    damage: Damage = 0
    hazard: Annotated[str, Meta(max_length=40)] = ""

    @property
    def surface(self) -> int:
        """The level that a unit stands on: a building's roof is ground."""
        return self.elevation + self.height if self.terrain == "building" else self.elevation

    @property
    def veils(self) -> bool:
        return self.terrain in ("woods", "smoke")

    @property
    def cost(self) -> int:
        return 2 if self.terrain in _SLOW_TERRAIN else 1


Runs = tuple[tuple[int, int, Cell], ...]
# Sides of hexes, each as the two neighbours that it parts, both ways round.
Sides = frozenset[tuple[tuple[int, int], tuple[int, int]]]


class Edge(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A wall, window or door on the side of `at` that faces `direction`.

    A locked door without a `lock` opens for the GM alone. A secret door is locked if it has one, and a search needs
    to pass `find`. An open door that `was_secret` may become so again.
    """

    at: Hex
    direction: Direction
    # A default from a factory is never omitted, and every reader expects a kind.
    kind: EdgeKind = field(default_factory=lambda: "wall")
    material: MaterialName = ""
    lock: Lock | None = None
    find: Difficulty = "normal"
    was_secret: bool = False
    damage: Damage = 0

    @property
    def between(self) -> tuple[Hex, Hex]:
        return self.at, self.at.step(self.direction)

    @property
    def is_door(self) -> bool:
        return self.kind not in ("wall", "window")

    @property
    def is_locked(self) -> bool:
        return self.kind == "locked_door" or (self.kind == "secret_door" and self.lock is not None)


def door_id(edge: Edge) -> str:
    """Such as "3,-1,0": a hex and a direction from 0 to 2, so that it is the same from either side."""
    at = edge.at if edge.direction < 3 else edge.at.step(edge.direction)
    return f"{at.q},{at.r},{edge.direction % 3}"


class MapMaterials(Struct, frozen=True, forbid_unknown_fields=True):
    """What scenery is made of when it has no material of its own. Blank leaves that kind unbreakable."""

    wall: MaterialName = ""
    door: MaterialName = ""
    window: MaterialName = ""
    barricade: MaterialName = ""
    building: MaterialName = ""


class Light(Struct, frozen=True, forbid_unknown_fields=True):
    """A lamp. While it is `on`, it lights the hexes within `radius` that a person in its hex could see."""

    at: Hex
    radius: Annotated[int, Meta(ge=0, le=60)]
    on: bool = True


Lamps = Annotated[tuple[Light, ...], Meta(max_length=MAX_LAMPS)]


class Label(Struct, frozen=True, forbid_unknown_fields=True):
    at: Hex
    text: Annotated[str, Meta(max_length=80)]


class Pin(Struct, frozen=True, forbid_unknown_fields=True):
    """The GM's note on a hex. Nobody else is sent it."""

    at: Hex
    title: Annotated[str, Meta(max_length=80)] = ""
    notes: Annotated[str, Meta(max_length=4000)] = ""


class Picture(Struct, frozen=True, forbid_unknown_fields=True):
    """Art under the grid. `origin` is the pixel at the centre of `[0, 0]`; `q` and `r` are one step, in pixels."""

    url: str
    origin: tuple[float, float]
    q: tuple[float, float]
    r: tuple[float, float]


class Board(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """`rows` maps each r to its runs of `[first q, count, cell]`."""

    rows: dict[str, Runs] = {}
    edges: tuple[Edge, ...] = ()
    labels: tuple[Label, ...] = ()
    orientation: Orientation = "pointy"
    metres_per_hex: Annotated[float, Meta(gt=0, le=100_000)] = 2.0
    sight_range: Annotated[int, Meta(ge=0, le=60)] = 30
    theme: Theme = "grass"
    picture: Picture | None = None
    materials: MapMaterials | None = None
    pins: Annotated[tuple[Pin, ...], Meta(max_length=MAX_PINS)] = ()
    lighting: Lighting = "lit"
    lights: Lamps = ()
    hazards: Hazards = ()
    # Whether players see walls drawn over the picture, which usually shows them itself.
    walls_shown: bool = False

    def with_cells(self, cells: Mapping[Hex, Cell]) -> "Board":
        """The same board with exactly these hexes."""
        rows: dict[str, list[tuple[int, int, Cell]]] = {}
        for r, q, count, cell in runs_of(cells):
            rows.setdefault(str(r), []).append((q, count, cell))
        return replace(self, rows={r: tuple(runs) for r, runs in rows.items()})

    def with_edge(self, at: Hex, direction: int, kind: EdgeKind | None) -> "Board":
        if kind is not None:
            return self.with_side(Edge(at, direction, kind))
        sides = {at, at.step(direction)}
        return self.with_edges(tuple(edge for edge in self.edges if set(edge.between) != sides))

    def with_side(self, edge: Edge) -> "Board":
        """What was there keeps its place in the list and its way round, or players could tell of the change."""
        old = self.edge_between(*edge.between)
        if old is None:
            return self.with_edges((*self.edges, edge))
        new, sides = replace(edge, at=old.at, direction=old.direction), old.between
        others = (
            each for each in self.edges if each is old or each.at not in sides or each.between[1] not in sides
        )
        return self.with_edges(tuple(new if each is old else each for each in others))

    def with_edges(self, edges: tuple[Edge, ...], **fields: Any) -> "Board":
        """The same terrain, and what was worked out about it, with other walls and doors and any `fields`."""
        board = replace(self, edges=edges, **fields)
        vars(board).update(
            cells=self.cells,
            skyline=self.skyline,
            terrain_memo=self.terrain_memo,
            changed_sides=self.changed_sides ^ self.opaque ^ board.opaque,
        )
        return board

    def with_light(self, lighting: Lighting | None = None, lights: Lamps | None = None) -> "Board":
        """The same terrain, walls and doors, with all that was worked out about them."""
        board = replace(
            self, lighting=lighting or self.lighting, lights=self.lights if lights is None else lights
        )
        vars(board).update(vars(self), terrain_memo=self.terrain_memo, _memo=Memo(_MEMO_SIZE))
        return board

    def redrawn(self, rows: Mapping[str, Runs], **fields: Any) -> "Board":
        """With other terrain on the same hexes of some rows. It costs little however large the board is."""
        board = replace(self, rows={**self.rows, **rows}, **fields)
        cells = _cells_of(rows)
        skyline = dict(self.skyline)
        for at in cells.keys() & skyline.keys():
            del skyline[at]
        skyline.update(_skyline_of(cells))
        vars(board).update(cells={**self.cells, **cells}, skyline=skyline)
        return board

    @cached_property
    def cells(self) -> Mapping[Hex, Cell]:
        return _cells_of(self.rows)

    @cached_property
    def closed(self) -> Sides:
        """What stops movement: neighbours with a wall, window or shut door between them, both ways round."""
        pairs = [edge.between for edge in self.edges if edge.kind != "open_door"]
        return frozenset(pairs + [(second, first) for first, second in pairs])

    @cached_property
    def windows(self) -> Sides:
        pairs = [edge.between for edge in self.edges if edge.kind == "window"]
        return frozenset(pairs + [(second, first) for first, second in pairs])

    @cached_property
    def opaque(self) -> Sides:
        """What stops sight, light, shots and areas: all that is `closed` but the windows."""
        return self.closed - self.windows if self.windows else self.closed

    @cached_property
    def skyline(self) -> Mapping[tuple[int, int], tuple[int, bool]]:
        """For sight: each known hex's top, and whether it is woods or smoke."""
        return _skyline_of(self.cells)

    @property
    def has_impassable(self) -> bool:
        return self.terrain_memo.remember(
            "has impassable", lambda: any(cell.terrain == "impassable" for cell in self._run_cells())
        )

    @property
    def named_hazards(self) -> set[str]:
        return {cell.hazard for cell in self._run_cells() if cell.hazard and cell.terrain == "hazard"}

    @cached_property
    def hazards_by_name(self) -> dict[str, Hazard]:
        return {hazard.name: hazard for hazard in self.hazards}

    def hazard_in(self, cell: Cell | None) -> Hazard | None:
        return self.hazards_by_name.get(cell.hazard) if cell and cell.terrain == "hazard" else None

    def is_usual_hazard(self, cell: Cell | None) -> bool:
        """Whether it is a hazard of no kind, which harms as the game's rules say."""
        return cell is not None and cell.terrain == "hazard" and cell.hazard not in self.hazards_by_name

    def _run_cells(self) -> Iterator[Cell]:
        return (cell for runs in self.rows.values() for _, _, cell in runs)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep a few results that depend on this board alone. It never changes, so they never go stale."""
        return self._memo.remember(key, compute)

    @cached_property
    def terrain_memo(self) -> Memo:
        """Shared by the boards that `with_edges` makes, so that opening a door does not start everything afresh."""
        return Memo(_TERRAIN_MEMO_SIZE)

    @cached_property
    def changed_sides(self) -> Sides:
        """Where `opaque` differs from that of the first board with this `terrain_memo`."""
        return frozenset()

    def edge_between(self, first: Hex, second: Hex) -> Edge | None:
        return self._edges.get((first, second)) or self._edges.get((second, first))

    @cached_property
    def _edges(self) -> Mapping[tuple[Hex, Hex], Edge]:
        return {edge.between: edge for edge in self.edges}

    @cached_property
    def _memo(self) -> Memo:
        return Memo(_MEMO_SIZE)


def _cells_of(rows: Mapping[str, Runs]) -> dict[Hex, Cell]:
    cells: dict[Hex, Cell] = {}
    for r, runs in rows.items():
        for q, count, cell in runs:
            checkpoint()
            cells |= {Hex(q + offset, int(r)): cell for offset in range(count)}
    return cells


def _skyline_of(cells: Mapping[Hex, Cell]) -> dict[tuple[int, int], tuple[int, bool]]:
    return {at: (cell.surface, cell.veils) for at, cell in cells.items() if cell.terrain != "unexplored"}
