"""Maps made from a seed: the same kind, seed and size always give the same battlefield."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from combat.battlefields.builder import MapBuilder
from combat.battlefields.forest import draw_forest
from combat.battlefields.routes import join_up, starts_near
from combat.battlefields.ship import draw_ship
from combat.battlefields.town import draw_town
from combat.hexes.board import Board, Cell
from combat.hexes.coords import Hex, Orientation, from_offset

LONGEST_SIDE = 200
SHORTEST_GENERATED_SIDE = 12

Starts = tuple[tuple[Hex, ...], tuple[Hex, ...]]

KINDS: dict[str, Callable[[MapBuilder], None]] = {"forest": draw_forest, "town": draw_town, "ship": draw_ship}


class Battlefield(Struct, frozen=True):
    """`starts` has open hexes for each of two sides, the best first."""

    name: str
    board: Board
    starts: Starts


def blank(columns: int, rows: int, orientation: Orientation = "pointy") -> Board:
    _check_size(columns, rows, 1)
    hexes = (from_offset(column, row, orientation) for row in range(rows) for column in range(columns))
    return Board(orientation=orientation).with_cells(dict.fromkeys(hexes, Cell()))


def generate(
    kind: str, seed: int | str, columns: int = 28, rows: int = 22, orientation: Orientation = "pointy"
) -> Battlefield:
    """Every hex that is not a building can be walked to from every other."""
    if kind not in KINDS:
        raise ValueError(f'There is no battlefield called "{kind}". Choose from: {", ".join(KINDS)}.')
    _check_size(columns, rows, SHORTEST_GENERATED_SIDE)
    builder = MapBuilder(Random(f"{kind} {seed}"), columns, rows, orientation)
    KINDS[kind](builder)
    join_up(builder)
    first, second = builder.start_centres
    ours = starts_near(builder, first, ())
    return Battlefield(builder.name, builder.board(), (ours, starts_near(builder, second, ours)))


def _check_size(columns: int, rows: int, least: int) -> None:
    if not least <= min(columns, rows) <= max(columns, rows) <= LONGEST_SIDE:
        raise ValueError(f"Each side of this map must be from {least} to {LONGEST_SIDE} hexes.")
