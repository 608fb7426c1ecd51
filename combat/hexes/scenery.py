"""Walls, doors and cover as things that are made of something: naming one, damaging it and taking it away."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from combat.hexes.board import Board, Cell, Edge, Runs
from combat.hexes.coords import Hex
from combat.hexes.region import runs_of

RUBBLE = "rubble"

_ID = re.compile(r"(?:hex:(-?\d{1,4}),(-?\d{1,4})|edge:(-?\d{1,4}),(-?\d{1,4}),([0-5]))", re.ASCII)
_STANDING = ("barricade", "building", "woods")
# A secret door is a wall in every way that could be noticed.
_NOUNS = {"wall": "wall", "secret_door": "wall", "window": "window"}


class Piece(NamedTuple):
    """The place of some scenery: a hex, or with a `direction` one of its sides."""

    at: Hex
    direction: int | None = None

    @property
    def id(self) -> str:
        """What a command calls it, where that would otherwise name a unit."""
        q, r = self.at
        return f"hex:{q},{r}" if self.direction is None else f"edge:{q},{r},{self.direction}"

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.at,) if self.direction is None else (self.at, self.at.step(self.direction))


def piece_called(name: str | None) -> Piece | None:
    if not (match := _ID.fullmatch(name or "")):
        return None
    q, r, *direction = (int(each) for each in match.groups() if each is not None)
    return Piece(Hex(q, r), *direction)


def scenery_at(board: Board, piece: Piece) -> Edge | Cell | None:
    if piece.direction is not None:
        return board.edge_between(*piece.hexes)
    cell = board.cells.get(piece.at)
    return cell if cell and cell.terrain in _STANDING else None


def noun_for(thing: Edge | Cell) -> str:
    return _NOUNS.get(thing.kind, "door") if isinstance(thing, Edge) else thing.terrain


def material_of(board: Board, thing: Edge | Cell) -> str:
    """Its own, or else the map's for its kind."""
    return thing.material or getattr(board.materials, noun_for(thing), "")


def can_break(board: Board, thing: Edge | Cell) -> bool:
    """A hex's material was once for cover alone, so it breaks only on a map that has `materials`."""
    return isinstance(thing, Edge) or board.materials is not None


def has_materials(board: Board) -> bool:
    return board.materials is not None or board.remember(
        "has materials", lambda: any(edge.material for edge in board.edges)
    )


def pieces_within(board: Board, hexes: Iterable[Hex], source: Iterable[Hex] = ()) -> list[Piece]:
    """What stands in the hexes, and on the sides between two of them or between one and their `source`."""
    inside = set(hexes)
    either = inside.union(source)
    found = {Piece(at) for at in inside if scenery_at(board, Piece(at))}
    for at in inside if board.edges else ():
        for near in at.neighbours():
            if near in either and (edge := board.edge_between(at, near)):
                found.add(Piece(edge.at, edge.direction))
    return sorted(found, key=lambda piece: (piece.hexes, piece.direction is None))


def broken(thing: Edge | Cell) -> Cell | None:
    """A wall leaves an opening, and anything else rubble."""
    return None if isinstance(thing, Edge) else Cell("rough", thing.elevation, material=RUBBLE)


def with_scenery(board: Board, changes: Mapping[Piece, Edge | Cell | None]) -> Board:
    sides = {board.edge_between(*piece.hexes): new for piece, new in changes.items() if piece.hexes[1:]}
    cells = {piece.at: new for piece, new in changes.items() if isinstance(new, Cell)}
    if sides:
        edges = (sides.get(edge, edge) for edge in board.edges)
        board = board.with_edges(tuple(edge for edge in edges if isinstance(edge, Edge)))
    rows = {str(r): _row_with(board, r, cells) for r in {at.r for at in cells}}
    return board.redrawn(rows) if rows else board


def _row_with(board: Board, r: int, cells: Mapping[Hex, Cell]) -> Runs:
    row = (Hex(first + step, r) for first, count, _ in board.rows[str(r)] for step in range(count))
    return tuple(
        (q, count, cell) for _, q, count, cell in runs_of({at: cells.get(at, board.cells[at]) for at in row})
    )
