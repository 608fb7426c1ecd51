"""Aiming a pattern with a pointer: it follows the hex, turns by steps, and can find its own best places."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import NamedTuple

from combat.engine.actions import Action
from combat.engine.display import Overlay
from combat.engine.limits import require_pattern
from combat.engine.offers import Aiming, Pick
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, units_on
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.hexes.patterns import cone_direction
from combat.kit.areas import Placement, Spread, candidates, from_edges, outline, place, ring, victims
from combat.kit.ranges import hexes_in_range

_SUGGESTIONS = 8
# Bounds the search for suggestions, on a crowded map or for a huge pattern.
_HEXES_SEARCHED = 150_000
_SIGHT_LINES_TRACED = 5000
# With no placement that spares every ally, this many enemies are worth aiming at.
_ENEMIES_TRIED = 12


class _Candidate(NamedTuple):
    """It catches at `most` so many enemies. Of two that catch the same, the lower `rank` is the more direct."""

    holds_ally: bool
    most: int
    rank: int
    placement: Placement
    inside: frozenset[str]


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
        if refusal_of(lambda: require_pattern(self.spread.pattern)):
            return []
        return self.suggestions(scene, unit) or [
            Pick(hex=enemy.at) for enemy in _nearest_enemies(scene, unit)
        ]

    def overlays(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Overlay]:
        spread = self.spread
        require_pattern(spread.pattern)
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
        best: dict[frozenset[str], tuple[int, Pick]] = {}
        tried: set[frozenset[str]] = set()
        leaders: list[frozenset[str]] = []
        traced = 0
        for _, most, rank, placement, inside in self._by_promise(scene, unit):
            if traced > _SIGHT_LINES_TRACED:
                break
            if inside in tried or (len(leaders) == _SUGGESTIONS and most < len(leaders[-1])):
                continue
            try:
                pick = self._pick_for(placement)
                area = place(scene, unit, self.spread, self._placement(scene, unit, pick))
            except Refusal:
                continue
            hit = victims(scene, self.spread, area)
            traced += len(inside)
            if len(hit) == len(inside):
                tried.add(inside)
            if hit and all(victim.side != unit.side for victim in hit):
                enemies = frozenset(victim.id for victim in hit)
                if enemies not in best or rank < best[enemies][0]:
                    best[enemies] = rank, pick
                    leaders = sorted({*leaders, enemies}, key=lambda each: (-len(each), best[each][0]))[
                        :_SUGGESTIONS
                    ]
        return [best[enemies][1] for enemies in leaders]

    def _by_promise(self, scene: Scene[S], unit: Unit[S]) -> list[_Candidate]:
        """Those that touch an enemy, the most promising first. Legality and sight, which are slow, come later."""
        marks = {at for enemy in scene.enemies_of(unit) for at in scene.hexes(enemy)}
        found, footprint, searched = [], scene.hexes(unit), 0
        for rank, placement in enumerate(candidates(scene, unit, self.spread, marks)):
            hexes = outline(footprint, self.spread, placement)
            if (searched := searched + len(hexes)) > _HEXES_SEARCHED:
                break
            inside = [other for other in units_on(scene, hexes) if scene.in_play(other)]
            if enemies := sum(other.side != unit.side for other in inside):
                # A burst on a large unit is wider than its outline.
                most = len(marks) if self.spread.pattern.shape == "burst" else enemies
                ids = frozenset(other.id for other in inside)
                found.append(_Candidate(enemies < len(inside), most, rank, placement, ids))
        return sorted(found, key=lambda candidate: (candidate.holds_ally, -candidate.most))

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
            direction = cone_direction(bearing, self.spread.symmetric_cones)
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


def _nearest_enemies(scene: Scene[S], unit: Unit[S]) -> list[Unit[S]]:
    """In the scenario's order."""
    enemies = scene.enemies_of(unit)
    near = {
        each.id for each in nsmallest(_ENEMIES_TRIED, enemies, key=lambda each: unit.at.distance(each.at))
    }
    return [enemy for enemy in enemies if enemy.id in near]


def _bearing(start: Sequence[Hex], end: Sequence[Hex]) -> float:
    """From the middle of one group of hexes to the middle of another, both scaled up to whole numbers."""

    def middle(hexes: Sequence[Hex], scale: int) -> Hex:
        return Hex(sum(at.q for at in hexes) * scale, sum(at.r for at in hexes) * scale)

    return middle(start, len(end)).bearing(middle(end, len(start)))


def _angle(first: float, second: float) -> float:
    return min((first - second) % 6, (second - first) % 6)
