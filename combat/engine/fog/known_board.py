"""The board as a side knows it. Ground that is not explored keeps its outline and nothing else.

It has no lamps: a side learns of those only as it sees them.
"""

from collections.abc import Iterable

from combat.engine.state import Memory
from combat.hexes.board import Board, Cell, Edge, Runs
from combat.hexes.coords import Hex
from combat.hexes.region import Region, runs_of

_UNEXPLORED = Cell("unexplored")


def known_board(board: Board, side: str, memory: Memory) -> Board:
    known = board.terrain_memo.remember(("known board", side), lambda: _KnownBoard(board))
    return known.as_remembered(board, memory)


def edges_touching(edges: Iterable[Edge], region: Region) -> tuple[Edge, ...]:
    """In an order of their own: the GM's would show that one had been changed out of sight."""
    touching = (edge for edge in edges if any(at in region for at in edge.between))
    return tuple(sorted(touching, key=lambda edge: (edge.at, edge.direction)))


def _with_known_hazards(known: Board, truth: Board) -> Board:
    """A kind is known once a hex of it is. The GM's order would show when the others were made."""
    if not truth.hazards:
        return known
    kinds = truth.hazards_by_name
    hazards = tuple(kinds[name] for name in sorted(known.named_hazards) if name in kinds)
    return known if hazards == known.hazards else known.redrawn({}, hazards=hazards)


class _KnownBoard:
    """For the boards of one terrain. It rebuilds only the rows that differ from its last result.

    The true board keeps this, so this must not keep the true board: neither would be freed when its table closes.
    """

    def __init__(self, board: Board) -> None:
        self._rows = board.rows
        blank = board.with_cells(dict.fromkeys(board.cells, _UNEXPLORED))
        self._last = Memory(), board.edges, blank.redrawn({}, edges=(), labels=(), hazards=(), lights=())

    def as_remembered(self, truth: Board, memory: Memory) -> Board:
        old, old_edges, known = self._last
        explored, edges = memory.explored, truth.edges if memory.stale_edges is None else memory.stale_edges
        if (old.explored, old.stale_cells, old_edges) != (explored, memory.stale_cells, edges):
            rows = {r for r in truth.rows if old.explored.rows.get(r) != explored.rows.get(r)}
            rows |= {str(at.r) for at, _ in set(old.stale_cells).symmetric_difference(memory.stale_cells)}
            known = known.redrawn(
                {r: self._row(r, memory) for r in rows},
                edges=edges_touching(edges, explored),
                labels=tuple(label for label in truth.labels if label.at in explored),
            )
            known = _with_known_hazards(known, truth)
        if known.lighting != truth.lighting:
            known = known.with_light(truth.lighting)
        self._last = memory, edges, known
        return known

    def _row(self, r: str, memory: Memory) -> Runs:
        stale = dict(memory.stale_cells)
        known = {q for first, count in memory.explored.rows.get(r, ()) for q in range(first, first + count)}
        cells = {
            (at := Hex(q, int(r))): stale.get(at, cell) if q in known else _UNEXPLORED
            for first, count, cell in self._rows[r]
            for q in range(first, first + count)
        }
        return tuple((q, count, cell) for _, q, count, cell in runs_of(cells))
