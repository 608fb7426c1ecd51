"""What a side remembers under fog: the ground that it has explored, and where it last saw each enemy."""

from collections.abc import Iterator, Sequence

from combat.engine.fog.knowledge import seen_units, visible
from combat.engine.fog.known_board import edges_touching
from combat.engine.fog.watching import ground_passed, hides_the_unlit
from combat.engine.log import Entry, Witness
from combat.engine.scene import Scene
from combat.engine.state import Ghost, Memory, Mention, S
from combat.hexes.board import Board, Cell, Edge
from combat.hexes.coords import Hex
from combat.hexes.region import Region


def remembered(before: Scene[S], after: Scene[S], side: str, entries: Sequence[Entry]) -> Memory:
    """A side's memory once `before` has become `after`, as `entries` tell."""
    memory = after.state.memories.get(side, Memory())
    region = visible(after, side)
    if draft := after.state.draft:
        by_sight = after.state.settings.fog == "sight"
        return Memory(draft.revealed.union(region) if region is not None and by_sight else draft.revealed)
    if region is None:
        return Memory(explored=memory.explored)
    if hides_the_unlit(after):
        region = region.union(*_passed_in_the_dark(after, side, entries))
    is_explored = memory is before.state.memories.get(side) and region is visible(before, side)
    return Memory(
        explored=memory.explored if is_explored else memory.explored.union(region),
        ghosts={} if after.state.phase == "ended" else _ghosts(before, after, side, memory, entries),
        stale_cells=_stale_cells(memory, before.board, after.board, region),
        stale_edges=_stale_edges(memory, before.board, after.board, region),
    )


def _passed_in_the_dark(scene: Scene[S], side: str, entries: Sequence[Entry]) -> Iterator[Region]:
    """Sight is so short there that a walk would otherwise leave gaps in the very ground that it crossed."""
    for entry in entries:
        walker = scene.state.units.get(_walker(entry)) if entry.path else None
        if walker and walker.side == side and not walker.hidden:
            yield ground_passed(scene, walker, entry.path)


def _walker(entry: Entry) -> str:
    return next(word.unit for word in entry.words if isinstance(word, Mention))


def _ghosts(
    before: Scene[S], after: Scene[S], side: str, memory: Memory, entries: Sequence[Entry]
) -> dict[str, Ghost]:
    seen, sightings = seen_units(after, side), _last_seen_walking(entries, side)
    ghosts = {unit_id: ghost for unit_id, ghost in memory.ghosts.items() if unit_id not in seen}
    for unit_id in sorted(seen_units(before, side).union(sightings) - seen):
        unit = after.state.units.get(unit_id)
        if unit is not None and after.in_play(unit):
            at = sightings.get(unit_id) or before.state.units.get(unit_id, unit).at
            ghosts[unit_id] = Ghost(unit.name, unit.side, after.hexes(unit, at))
    return ghosts


def _last_seen_walking(entries: Sequence[Entry], side: str) -> dict[str, Hex]:
    """The last hex in which the side saw each walker."""
    sightings: dict[str, Hex] = {}
    for entry in entries:
        if entry.path and entry.reaches(side):
            unseen = entry.witnesses.get(side, Witness()).unseen_hexes
            sightings[_walker(entry)] = [at for at in entry.path if at not in unseen][-1]
    return sightings


def _stale_cells(memory: Memory, before: Board, after: Board, region: Region) -> tuple[tuple[Hex, Cell], ...]:
    stale = dict(memory.stale_cells)
    if after.rows is not before.rows:
        for at, cell in before.cells.items():
            if cell != after.cells.get(at) and at in memory.explored:
                stale.setdefault(at, cell)
    return tuple((at, stale[at]) for at in sorted(stale) if at not in region)


def _stale_edges(memory: Memory, before: Board, after: Board, region: Region) -> tuple[Edge, ...] | None:
    """The walls and doors as the side believes them, or None while that is how they are."""
    if memory.stale_edges is None and before.edges is after.edges:
        return None
    believed = before.edges if memory.stale_edges is None else memory.stale_edges
    out_of_sight = set(edges_touching(believed, memory.explored)) - set(edges_touching(believed, region))
    explored = memory.explored.union(region)
    edges = edges_touching(out_of_sight.union(edges_touching(after.edges, region)), explored)
    return None if edges == edges_touching(after.edges, explored) else edges
