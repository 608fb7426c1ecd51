"""A map while it is being drawn. The two sides face each other along its longer side."""

import math
from collections.abc import Collection, Iterable
from random import Random

from msgspec.structs import replace

from combat.hexes.board import Board, Cell, Edge, EdgeKind, Label, MapMaterials, Terrain, Theme
from combat.hexes.coords import ORIGIN, Hex, Orientation, from_offset

Side = tuple[Hex, Hex]

_ROW_PITCH = math.sqrt(3) / 2


def side_between(first: Hex, second: Hex) -> Side:
    return (first, second) if first < second else (second, first)


class MapBuilder:
    """`start_centres` are where the two sides should start."""

    def __init__(self, chance: Random, columns: int, rows: int, orientation: Orientation) -> None:
        self.chance = chance
        self.orientation = orientation
        self.length, self.breadth = max(columns, rows), min(columns, rows)
        self._upright = rows > columns
        self.cells = dict.fromkeys(self.block(range(self.length), range(self.breadth)), Cell())
        self.edges: dict[Side, EdgeKind] = {}
        self.labels: dict[Hex, str] = {}
        self.start_centres = (ORIGIN, ORIGIN)
        self.theme: Theme = "grass"
        self.materials = MapMaterials("brick", "wood", "glass", "wood", "concrete")
        self.name = ""

    def at(self, along: float, across: float) -> Hex:
        column, row = (across, along) if self._upright else (along, across)
        return from_offset(int(column), int(row), self.orientation)

    def block(self, alongs: range, acrosses: range) -> list[Hex]:
        return [self.at(along, across) for across in acrosses for along in alongs]

    def place(self, at: Hex) -> tuple[float, float]:
        """The reverse of `at`, but with the half steps of the rows or columns that are set in."""
        x, y = (at.q, at.r + at.q / 2) if self.orientation == "flat" else (at.q + at.r / 2, at.r)
        return (y, x) if self._upright else (x, y)

    def beside(self, at: Hex) -> list[Hex]:
        return [near for near in at.neighbours() if near in self.cells]

    def paint(self, hexes: Iterable[Hex], terrain: Terrain, height: int = 2) -> None:
        for at in hexes:
            if at in self.cells:
                self.cells[at] = replace(self.cells[at], terrain=terrain, height=height)

    def level(self, hexes: Iterable[Hex], elevation: int) -> None:
        for at in hexes:
            if at in self.cells:
                self.cells[at] = replace(self.cells[at], elevation=elevation)

    def only(self, hexes: Iterable[Hex], *terrains: Terrain) -> list[Hex]:
        return [at for at in hexes if at in self.cells and self.cells[at].terrain in terrains]

    def some(self, hexes: list[Hex], count: float) -> list[Hex]:
        return self.chance.sample(hexes, min(len(hexes), round(count)))

    def enclose(self, hexes: Collection[Hex]) -> list[Side]:
        """Wall the hexes in. Returns each side that has ground beyond it, as (inside, outside)."""
        inside = set(hexes)
        border = [(at, near) for at in hexes for near in at.neighbours() if near not in inside]
        for pair in border:
            self.edges.setdefault(side_between(*pair), "wall")
        return [(at, near) for at, near in border if near in self.cells]

    def doorways(self) -> set[Hex]:
        return {at for side, kind in self.edges.items() if kind != "wall" for at in side}

    def name_place(self, hexes: Collection[Hex], text: str) -> None:
        self.labels[middle_of(hexes)] = text

    def noise(self, grain: float) -> dict[Hex, float]:
        """A value from 0 to 1 for each hex, alike over about `grain` hexes."""
        size = int(self.length / grain) + 4
        knots = [[self.chance.random() for _ in range(size)] for _ in range(size)]
        shift = self.chance.random()
        values = {}
        for at in self.cells:
            along, across = self.place(at)
            (i, x), (j, y) = divmod(along / grain + shift, 1), divmod(across * _ROW_PITCH / grain + shift, 1)
            x, y = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
            near, far = knots[int(i)][int(j) : int(j) + 2], knots[int(i) + 1][int(j) : int(j) + 2]
            values[at] = (near[0] * (1 - y) + near[1] * y) * (1 - x) + (far[0] * (1 - y) + far[1] * y) * x
        return values

    def board(self) -> Board:
        edges = []
        for side, kind in self.edges.items():
            at, beyond = side if side[0] in self.cells else side[::-1]
            edges.append(Edge(at, at.neighbours().index(beyond), kind))
        labels = tuple(Label(at, text) for at, text in self.labels.items())
        board = Board(
            edges=tuple(edges),
            labels=labels,
            orientation=self.orientation,
            theme=self.theme,
            materials=self.materials,
        )
        return board.with_cells(self.cells)


def middle_of(hexes: Collection[Hex]) -> Hex:
    q, r = sum(at.q for at in hexes) / len(hexes), sum(at.r for at in hexes) / len(hexes)
    return min(hexes, key=lambda at: (at.q - q) ** 2 + (at.r - r) ** 2 + (at.q - q) * (at.r - r))


def highest(values: dict[Hex, float], share: float) -> list[Hex]:
    """A fixed share, so that no seed gives all woods or none."""
    return sorted(values, key=values.__getitem__, reverse=True)[: round(len(values) * share)]
