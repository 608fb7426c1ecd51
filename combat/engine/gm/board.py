"""The GM's changes to the terrain, the walls and the fog."""

from msgspec import UNSET
from msgspec.structs import replace

from combat.engine.commands import (
    Paint,
    PaintFog,
    SetEdge,
)
from combat.engine.doors import change_edge
from combat.engine.fight import Fight
from combat.engine.hazards import with_ready_made
from combat.engine.refusals import Refusal
from combat.engine.state import Memory, S
from combat.hexes.board import Edge
from combat.hexes.region import Region


def paint(fight: Fight[S], command: Paint) -> None:
    if command.cell.terrain == "unexplored":
        raise Refusal("malformed", "Unexplored ground is painted as fog, not as terrain.")
    painted = {at: command.cell for at in command.hexes if at in fight.board.cells}
    if not painted:
        raise Refusal("off_map", "None of those hexes is on the map.")
    board = fight.board.with_cells({**fight.board.cells, **painted})
    fight.change(board=with_ready_made(fight.ruleset, board) if command.cell.hazard else board)
    fight.tell(
        f"The GM paints {command.cell.hazard or command.cell.terrain} on {_hexes(len(painted))}.",
        kind="gm",
        secret=True,
    )


def set_edge(fight: Fight[S], command: SetEdge) -> None:
    if command.at not in fight.board.cells:
        raise Refusal("off_map", f"{command.at} is not on the map.")
    if command.kind is None:
        fight.change(board=fight.board.with_edge(command.at, command.direction, None))
    else:
        change_edge(fight, _edited(fight, Edge(command.at, command.direction, command.kind), command))
    if command.more:
        _repeat_edge(fight, command)
    kind = (command.kind or "opening").replace("_", " ")
    sides = f"{len(command.more) + 1} sides from" if command.more else "a side of"
    fight.tell(f"The GM changes {sides} {command.at}: {kind}.", kind="gm", secret=True)


def _repeat_edge(fight: Fight[S], command: SetEdge) -> None:
    """Sets the further sides at once. What was on one keeps its place in the list, as with `with_side`."""
    board = fight.board
    edges = {frozenset(edge.between): edge for edge in board.edges}
    for at, direction in command.more:
        if at not in board.cells:
            raise Refusal("off_map", f"{at} is not on the map.")
        sides = frozenset((at, at.step(direction)))
        if command.kind is None:
            edges.pop(sides, None)
        else:
            old = edges.get(sides, Edge(at, direction))
            edges[sides] = _edited(fight, Edge(old.at, old.direction, command.kind), command)
    fight.change(board=board.with_edges(tuple(edges.values())))


def _edited(fight: Fight[S], edge: Edge, command: SetEdge) -> Edge:
    old = fight.board.edge_between(*edge.between)
    if old is not None and (old.kind == edge.kind or (old.is_door and edge.is_door)):
        edge = replace(old, kind=edge.kind, was_secret=False)
    given = {name: getattr(command, name) for name in ("material", "lock", "find")}
    return replace(edge, **{name: value for name, value in given.items() if value is not UNSET})


def paint_fog(fight: Fight[S], command: PaintFog) -> None:
    """Under painted fog this is what the players see; under sight fog, what they remember."""
    hexes = fight.board.cells.keys() & command.hexes
    memories = dict(fight.state.memories)
    for side in fight.state.settings.seated:
        memory = memories.get(side, Memory())
        known = memory.explored.hexes
        memories[side] = replace(
            memory, explored=Region.of(known | hexes if command.revealed else known - hexes)
        )
    fight.change(memories=memories)
    if draft := fight.state.draft:
        known = draft.revealed.hexes
        revealed = Region.of(known | hexes if command.revealed else known - hexes)
        fight.change(draft=replace(draft, revealed=revealed))
    verb = "reveals" if command.revealed else "fogs"
    fight.tell(f"The GM {verb} {_hexes(len(hexes))}.", kind="gm", secret=True)


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"
