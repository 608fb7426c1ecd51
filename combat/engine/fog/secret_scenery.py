"""What players are not told of a map, whatever the fog: secret doors, pins, and what opens a lock."""

from msgspec.structs import replace

from combat.hexes.board import Board, Edge


def without_secrets(board: Board) -> Board:
    """A secret door is a plain wall. Locks stay, for whoever stands at one and tries it."""

    def disguise() -> Board | None:
        if not board.pins and not any(map(_has_secret, board.edges)):
            return None
        return board.with_edges(tuple(map(_disguised, board.edges)), pins=())

    # A board that remembered itself would never be freed.
    return board.remember("without secrets", disguise) or board


def without_locks(board: Board) -> Board:
    """A locked door still looks locked."""

    def strip() -> Board | None:
        if not any(edge.lock for edge in board.edges):
            return None
        return board.with_edges(
            tuple(replace(edge, lock=None) if edge.lock else edge for edge in board.edges)
        )

    return board.remember("without locks", strip) or board


def _has_secret(edge: Edge) -> bool:
    return edge.kind == "secret_door" or edge.was_secret or edge.find != "normal"


def _disguised(edge: Edge) -> Edge:
    if edge.kind == "secret_door":
        return replace(edge, kind="wall", lock=None, find="normal", was_secret=False)
    return replace(edge, find="normal", was_secret=False) if _has_secret(edge) else edge
