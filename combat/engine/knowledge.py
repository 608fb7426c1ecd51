"""What a side sees, what it remembers, and the fight as it believes it to be."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from combat.engine.scene import Scene
from combat.engine.state import Ghost, Memory, S, State, Unit
from combat.hexes.board import Board, Cell, Edge
from combat.hexes.coords import Hex
from combat.hexes.region import Region
from combat.hexes.sight import Post, field_of_view, spots

_UNEXPLORED = Cell("unexplored")


def visible(scene: Scene[S], side: str) -> Region | None:
    """The hexes that a side sees now; None when it sees them all."""
    state = scene.state
    if state.settings.fog == "off" or side not in state.settings.seated:
        return None
    if state.settings.fog == "painted":
        return state.memories.get(side, Memory()).explored
    watchers = _watchers(scene, side)
    return state.board.remember(
        ("visible", watchers),
        lambda: Region.of(at for post, reach in watchers for at in field_of_view(state.board, post, reach)),
    )


def seen_units(scene: Scene[S], side: str, units: Iterable[Unit[S]] | None = None) -> set[str]:
    """Which of `units`, or of all, the side knows to be where they are."""
    region = visible(scene, side)
    watchers = _watchers(scene, side) if scene.state.settings.fog == "sight" else None

    def seen(unit: Unit[S]) -> bool:
        if unit.hidden or unit.side == side:
            return not unit.hidden
        if region is not None and not region.hexes.isdisjoint(scene.hexes(unit)):
            return True
        if watchers is None:
            return region is None
        # Something tall or flying shows above ground that is out of sight.
        post = scene.post(unit)
        return any(spots(scene.board, watcher, post, reach) for watcher, reach in watchers)

    return {unit.id for unit in (scene.state.units.values() if units is None else units) if seen(unit)}


def knows_sheet(side: str, unit: Unit[S]) -> bool:
    return unit.side == side or side in unit.scanned_by


def knows_defences(state: State[S], side: str, unit: Unit[S]) -> bool:
    return state.settings.show_defences or knows_sheet(side, unit)


def known_state(scene: Scene[S], side: str) -> State[S]:
    """The state without the units, things and ground that the side has not seen."""
    state = scene.state
    if state.settings.fog == "off" and not any(unit.hidden for unit in state.units.values()):
        return replace(state, stack=()) if state.stack else state
    seen = seen_units(scene, side)
    region = visible(scene, side)
    return replace(
        state,
        board=state.board
        if region is None
        else _known_board(state.board, state.memories.get(side, Memory())),
        units={unit_id: unit for unit_id, unit in state.units.items() if unit_id in seen},
        items=tuple(item for item in state.items if region is None or item.at in region.hexes),
        stack=(),
    )


def remembered(before: Scene[S], after: Scene[S], side: str, last_glimpsed: dict[str, Hex]) -> Memory:
    """A side's memory once `before` has become `after`. Walkers left its sight at `last_glimpsed`."""
    memory = after.state.memories.get(side, Memory())
    region = visible(after, side)
    if draft := after.state.draft:
        in_sight = region.hexes if region is not None and after.state.settings.fog == "sight" else ()
        return Memory(Region.of(draft.revealed.hexes.union(in_sight)))
    if region is None:
        return Memory(explored=memory.explored)
    explored = memory.explored
    if not region.hexes <= explored.hexes:
        explored = Region.of(explored.hexes | region.hexes)

    seen = seen_units(after, side)
    ghosts = {unit_id: ghost for unit_id, ghost in memory.ghosts.items() if unit_id not in seen}
    for unit_id in sorted(seen_units(before, side).union(last_glimpsed) - seen):
        unit = after.state.units.get(unit_id)
        if unit is not None and after.in_play(unit):
            at = last_glimpsed.get(unit_id) or before.state.units.get(unit_id, unit).at
            ghosts[unit_id] = Ghost(unit.name, unit.side, after.hexes(unit, at))

    stale = dict(memory.stale_cells)
    if after.board.rows is not before.board.rows:
        for at in memory.explored.hexes & before.board.cells.keys():
            if before.board.cells[at] != after.board.cells.get(at):
                stale.setdefault(at, before.board.cells[at])
    return Memory(
        explored,
        ghosts if after.state.phase != "ended" else {},
        tuple(sorted((at, cell) for at, cell in stale.items() if at not in region.hexes)),
        _stale_edges(memory, before.board, after.board, region),
    )


def _watchers(scene: Scene[S], side: str) -> tuple[tuple[Post, int], ...]:
    own = [unit for unit in scene.state.units.values() if unit.side == side and not unit.hidden]
    # A side that is wholly down still gets to see how it ends.
    watching = [unit for unit in own if not scene.defeated(unit)] or own
    return tuple(
        (scene.post(unit), scene.board.sight_range if unit.sight_range is None else unit.sight_range)
        for unit in watching
    )


def _touching(edges: Iterable[Edge], hexes: frozenset[Hex]) -> list[Edge]:
    return [edge for edge in edges if not hexes.isdisjoint(edge.between)]


def _stale_edges(memory: Memory, before: Board, after: Board, region: Region) -> tuple[Edge, ...] | None:
    """The walls and doors as the side believes them, or None while that is how they are."""
    if memory.stale_edges is None and before.edges is after.edges:
        return None
    believed = before.edges if memory.stale_edges is None else memory.stale_edges
    remembered_edges = set(_touching(believed, memory.explored.hexes)) - set(
        _touching(believed, region.hexes)
    )
    edges = remembered_edges.union(_touching(after.edges, region.hexes))
    if edges == set(_touching(after.edges, memory.explored.hexes | region.hexes)):
        return None
    return tuple(sorted(edges, key=_edge_order))


def _edge_order(edge: Edge) -> tuple[Hex, int]:
    return edge.at, edge.direction


def _known_board(board: Board, memory: Memory) -> Board:
    """Ground that is not explored keeps its outline and nothing else."""

    def cells() -> Iterator[tuple[Hex, Cell]]:
        stale = dict(memory.stale_cells)
        for at, cell in board.cells.items():
            yield at, stale.get(at, cell) if at in explored else _UNEXPLORED

    def draw() -> Board:
        edges = board.edges if memory.stale_edges is None else memory.stale_edges
        return replace(
            board.with_cells(dict(cells())),
            # The GM's order of edges would show when one was changed out of sight.
            edges=tuple(sorted(_touching(edges, explored), key=_edge_order)),
            labels=tuple(label for label in board.labels if label.at in explored),
        )

    explored = memory.explored.hexes
    return board.remember(("known", explored, memory.stale_cells, memory.stale_edges), draw)
