"""Aiming a pattern with a pointer: it follows the hex, turns by steps, and can find its own best places."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from combat.engine.actions import Action
from combat.engine.display import Overlay
from combat.engine.offers import Aiming, Pick
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.kit.areas import Placement, Spread, candidates, from_edges, outline, place, ring, victims
from combat.kit.ranges import hexes_in_range

_SUGGESTIONS = 8
# Bounds the search for suggestions, on a crowded map or for a huge pattern.
_HEXES_SEARCHED = 150_000


@dataclass(frozen=True)
class Placing(Aiming[S]):
    """A line or cone with a Range starts at the pointer, or at a waypoint and points at the pointer.

    Only a `hostile` pattern has best placements, which are those with most enemies in them.
    """

    kind = "pattern"
    spread: Spread
    build: Callable[[Placement], Action[S]]
    hostile: bool = True

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        return self.build(self._placement(scene, unit, pick))

    def can_turn(self) -> bool:
        return self.spread.pattern.shape in ("line", "cone")

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        return self.suggestions(scene, unit) or [Pick(hex=enemy.at) for enemy in scene.enemies_of(unit)]

    def overlays(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Overlay]:
        spread = self.spread
        if spread.range is None and spread.pattern.shape != "blast":
            # Some line, cone or burst from the user's edge covers every hex that is no further than its size.
            hexes = hexes_in_range(scene, unit, spread.pattern.size, not spread.hits_unseen)
            return [Overlay(tuple(hexes), "info", "outline", "Can be reached")]
        hexes = hexes_in_range(scene, unit, 1 if spread.range is None else spread.range, spread.needs_sight)
        return [Overlay(tuple(hexes), "info", "outline", "Can be placed here")]

    def sketch(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> tuple[Hex, ...]:
        try:
            placement = self._placement(scene, unit, pick)
            hexes = outline(scene.hexes(unit), self.spread, placement)
        except Refusal:
            return ()
        return tuple(at for at in hexes if at in scene.board.cells)

    def suggestions(self, scene: Scene[S], unit: Unit[S]) -> list[Pick]:
        """One placement for each set of enemies that can be caught with no ally, most enemies first."""
        if not self.hostile or (self.spread.pattern.shape == "burst" and self.spread.range is None):
            return []
        marks = {at for enemy in scene.enemies_of(unit) for at in scene.hexes(enemy)}
        best: dict[frozenset[str], Pick] = {}
        tried: set[frozenset[str]] = set()
        footprint, searched = scene.hexes(unit), 0
        for placement in candidates(scene, unit, self.spread, marks):
            hexes = outline(footprint, self.spread, placement)
            if (searched := searched + len(hexes)) > _HEXES_SEARCHED:
                break
            inside = frozenset(other.id for at in hexes if (other := scene.occupant(at)))
            if inside in tried or marks.isdisjoint(hexes):
                continue
            try:
                pick = self._pick_for(placement)
                area = place(scene, unit, self.spread, self._placement(scene, unit, pick))
            except Refusal:
                continue
            hit = victims(scene, self.spread, area)
            if len(hit) == len(inside):
                tried.add(inside)
            if hit and all(victim.side != unit.side for victim in hit):
                best.setdefault(frozenset(victim.id for victim in hit), pick)
        return [best[enemies] for enemies in sorted(best, key=len, reverse=True)[:_SUGGESTIONS]]

    def _pick_for(self, placement: Placement) -> Pick:
        if placement.origin is None:
            return Pick(hex=placement.aim)
        if placement.direction is None:
            return Pick(hex=placement.aim, via=(placement.origin,))
        return Pick(hex=placement.origin.step(placement.direction), via=(placement.origin,))

    def _placement(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Placement:
        shape = self.spread.pattern.shape
        if shape == "burst" and self.spread.range is None:
            return Placement()
        pointer = pick.hex or pick.on_map(scene)
        if shape in ("blast", "burst"):
            centre = scene.occupant(pointer) if shape == "burst" else None
            return Placement(target=centre.id) if centre else Placement(aim=pointer)
        if pick.via:
            return self._from(pick.via[-1], pointer, pick.turn, unit.at)
        if self.spread.range is not None:
            return self._from(pointer, pointer, pick.turn, unit.at)
        if shape == "line" and pick.turn == 0:
            return Placement(aim=pointer)
        return self._from_edge(scene.hexes(unit), pointer, pick.turn)

    def _from(self, origin: Hex, pointer: Hex, turn: int, user: Hex) -> Placement:
        """Starting at `origin`; pointing at the pointer, or away from the user when that is the same hex."""
        bearing = user.bearing(origin) if pointer == origin else origin.bearing(pointer)
        if self.spread.pattern.shape == "cone":
            direction = round(bearing) if self.spread.symmetric_cones else int(bearing)
            return Placement(origin=origin, direction=(direction + turn) % 6)
        if turn == 0 and pointer != origin:
            return Placement(origin=origin, aim=pointer)
        ends = ring(origin, max(1, self.spread.pattern.size - 1))
        nearest = min(range(len(ends)), key=lambda index: _angle(origin.bearing(ends[index]), bearing))
        return Placement(origin=origin, aim=ends[(nearest + turn) % len(ends)])

    def _from_edge(self, footprint: tuple[Hex, ...], pointer: Hex, turn: int) -> Placement:
        shapes = from_edges(footprint, self.spread)
        bearings = {each: _bearing(footprint, hexes) for each, hexes in shapes.items()}
        wanted = _bearing(footprint, [pointer])
        around = sorted(shapes, key=bearings.__getitem__)
        nearest = min(around, key=lambda each: (pointer not in shapes[each], _angle(bearings[each], wanted)))
        return around[(around.index(nearest) + turn) % len(around)]


def _bearing(start: Sequence[Hex], end: Sequence[Hex]) -> float:
    """From the middle of one group of hexes to the middle of another, both scaled up to whole numbers."""

    def middle(hexes: Sequence[Hex], scale: int) -> Hex:
        return Hex(sum(at.q for at in hexes) * scale, sum(at.r for at in hexes) * scale)

    return middle(start, len(end)).bearing(middle(end, len(start)))


def _angle(first: float, second: float) -> float:
    return min((first - second) % 6, (second - first) % 6)
