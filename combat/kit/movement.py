"""Moving along a path: what it costs, whom it provokes, and the walk that can be interrupted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Annotated, Generic

from msgspec import Meta
from msgspec.structs import replace

from combat.engine import contact, hazards
from combat.engine.actions import Action, Preview
from combat.engine.display import Overlay
from combat.engine.doors import open_door
from combat.engine.fight import Fight
from combat.engine.handling.locks import key_for
from combat.engine.limits import SPEED
from combat.engine.missions import leading
from combat.engine.offers import Aiming, Pick
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, is_stranded, units_on
from combat.engine.state import S, Unit
from combat.engine.steps import Step
from combat.hexes.board import Cell
from combat.hexes.coords import Hex
from combat.hexes.lines import lines_between
from combat.hexes.paths import best_path, reach
from combat.work import checkpoint

Path = Annotated[tuple[Hex, ...], Meta(max_length=200)]

# How far past the allowance a path is searched for, so as to say how much too far it is.
_SEARCH_BEYOND = 12


class Gait(Generic[S]):
    """How one unit moves now. A game overrides what it does differently.

    `allowance` is the movement that it has; where it is not `rationed`, that only sizes the lit hexes.
    """

    flying = False
    # Whether an enemy strikes once a move, rather than at every hex that it threatens.
    provokes_once = True
    # Whether it must keep to a straight line, passes through walls, and passes through units that are no larger.
    _is_straight = _is_bodiless = _shoulders = False

    def __init__(self, scene: Scene[S], unit: Unit[S], allowance: int, rationed: bool | None = None) -> None:
        self.scene = scene
        self.unit = unit
        self.allowance = allowance
        self.limit = allowance if (not scene.free_play if rationed is None else rationed) else None
        self.ground = scene.ruleset._abilities.ground(scene, unit) if scene.state.lasting else None
        self._footprints: dict[Hex, tuple[Hex, ...]] = {}

    def terrain_cost(self, cell: Cell) -> int:
        return 1 if self.flying else cell.cost

    def passes(self, other: Unit[S]) -> bool:
        is_pushed_past = self._shoulders and self.scene.body(other).size <= self.scene.body(self.unit).size
        return self.flying or other.side == self.unit.side or is_pushed_past

    def halt(self, start: Hex, end: Hex) -> str | None:
        """Why this step ends the movement, if it does."""
        return None

    def provoked(self, leaving: Hex) -> frozenset[str]:
        """The ids of those who may strike as the unit leaves this hex."""
        return frozenset()

    def hexes(self, at: Hex) -> tuple[Hex, ...]:
        if at not in self._footprints:
            self._footprints[at] = self.scene.hexes(self.unit, at)
        return self._footprints[at]

    def cost(self, start: Hex, end: Hex) -> int | None:
        step = self._step(start, end)
        return step if isinstance(step, int) else None

    def preview(self, path: Sequence[Hex]) -> Preview:
        """Check a path, or raise a `Refusal` that says where it fails. It is cut at a step that halts."""
        if not path:
            raise Refusal("no_path", "Choose a hex to move to.")
        route = (self.unit.at, *path)
        if self._is_straight and route not in lines_between(route[0], route[-1]):
            raise Refusal("not_straight", "This movement must follow a straight line.")
        spent = 0
        struck: frozenset[str] = frozenset()
        provokes = []
        for start, end in pairwise(route):
            if start.distance(end) != 1:
                raise Refusal("broken_path", f"The path jumps from {start} to {end}; list every hex entered.")
            step = self._step(start, end)
            if isinstance(step, str):
                raise Refusal("blocked", f"The way is blocked at {end}: {step}.")
            spent += step
            if not (threats := self.provoked(start)) <= struck:
                struck |= threats if self.provokes_once else frozenset()
                provokes.append(start)
        if self.limit is not None and spent > self.limit:
            raise Refusal("too_far", f"That path costs {spent} movement; {self.unit.name} has {self.limit}.")
        if self.limit is not None:
            SPEED.require(len(path))
        if not self.scene.fits(self.unit, path[-1]):
            if is_stranded(self.scene, self.unit, path[-1]):
                raise Refusal("blocked", f"{self.unit.name} cannot end this move on impassable ground.")
            raise Refusal("occupied", "A move cannot end in an occupied hex.")
        for taken, leg in enumerate(pairwise(route[:-1]), start=1):
            if self.halt(*leg):
                return self.preview(path[:taken])
        preview = Preview(path=route, footprint=self.hexes(path[-1]), cost=spent, provokes=tuple(provokes))
        if not self.scene.board.hazards:
            return preview
        harms, notes = hazards.on_path(self.scene, self.unit, path, self.flying)
        return replace(preview, hazards=harms, notes=notes)

    def reachable(self) -> dict[Hex, int]:
        """Where the unit can stop, and at what cost."""
        costs = reach(self, self.unit.at, min(self.allowance, SPEED.most))
        if self._is_straight:
            lines = (self._straight_to(at) for at in costs if at != self.unit.at)
            costs = {path[-1]: cost for cost, path in filter(None, lines) if cost <= self.allowance}
        return {at: cost for at, cost in costs.items() if cost and self.scene.fits(self.unit, at)}

    def path_to(self, end: Hex, via: Sequence[Hex] = ()) -> tuple[Hex, ...]:
        """The best path through the waypoints. It may cost more than the unit has."""
        if self._is_straight:
            SPEED.require(self.unit.at.distance(end))
            if (line := self._straight_to(end)) is None:
                raise Refusal("no_path", f"{self.unit.name} cannot get there in a straight line.")
            return line[1]
        budget = SPEED.most if self.limit is None else min(self.limit, SPEED.most) + _SEARCH_BEYOND
        path: tuple[Hex, ...] = ()
        for start, stop in pairwise((self.unit.at, *via, end)):
            leg = best_path(self, start, stop, budget) if stop == start or self._can_enter(stop) else None
            if leg is None:
                if self.allowance > SPEED.most:
                    SPEED.require(start.distance(stop))
                raise Refusal("no_path", f"{self.unit.name} cannot get there in this move.")
            path += leg
        return self._round_hazards(path) if self.scene.board.hazards and not via else path

    def _round_hazards(self, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
        """A way that enters no kind of hazard before its end, if it is within reach and provokes no more."""
        if not any(map(self._is_harmful, path[:-1])):
            return path
        budget = len(path) + _SEARCH_BEYOND if self.limit is None else min(self.limit, SPEED.most)
        safe = best_path(_Wary(self, path[-1]), self.unit.at, path[-1], budget)
        if safe is None:
            return path
        risks = [set().union(*map(self.provoked, (self.unit.at, *way[:-1]))) for way in (safe, path)]
        return safe if risks[0] <= risks[1] else path

    def _is_harmful(self, at: Hex) -> bool:
        return bool(hazards.hazards_at(self.scene, self.unit, at, "entering", self.flying))

    def _straight_to(self, end: Hex) -> tuple[int, tuple[Hex, ...]] | None:
        """The cost and the hexes of the cheaper open line."""
        found = []
        for line in lines_between(self.unit.at, end):
            costs = [self.cost(*leg) for leg in pairwise(line)]
            if None not in costs and not any(self.halt(*leg) for leg in pairwise(line[:-1])):
                found.append((sum(filter(None, costs)), line[1:]))
        return min(found, default=None)

    def _can_enter(self, at: Hex) -> bool:
        """Pointing at an enemy is common, and a search would try every hex in reach before it gave up."""
        return any(
            self.cost(near, at) is not None for near in at.neighbours() if near in self.scene.board.cells
        )

    def _step(self, start: Hex, end: Hex) -> int | str:
        """The step's cost, or what blocks it."""
        checkpoint()
        scene, before, after = self.scene, self.hexes(start), self.hexes(end)
        worst, ground = 0, self.ground
        if ground and not self._is_bodiless and (obstacle := ground.obstacle(before, after)):
            return f"{obstacle} is in the way"
        for at in after:
            if at not in before:
                if (cell := scene.cell(at)) is None:
                    return "it is off the map"
                if cell.terrain == "impassable" and not (
                    self.flying or scene.ruleset._flies(scene, self.unit)
                ):
                    return "the ground is impassable"
                if ground and at in ground.difficult and cell.cost == 1:
                    cell = replace(cell, terrain="rough")
                worst = max(worst, self.terrain_cost(cell))
        doors = 0
        for crossing in (
            zip(before, after, strict=True) if scene.board.closed and not self._is_bodiless else ()
        ):
            if (edge := scene.board.edge_between(*crossing)) is None:
                continue
            if edge.kind == "secret_door" and self.unit.side in scene.state.settings.seated:
                return "there is a wall"
            if not edge.is_door:
                return f"there is a {edge.kind}"
            if edge.is_locked and key_for(scene, self.unit, edge) is None:
                return "the door is locked"
            doors += edge.kind != "open_door"
        if len(after) > 1 and not self._is_bodiless and not scene.has_room_for(after):
            return "there is no room"
        for at in after:
            if (other := scene.occupant(at)) and other.id != self.unit.id and not self.passes(other):
                return f"{other.name} is in the way"
        return worst + self._climb(before, after) + doors

    def _climb(self, before: tuple[Hex, ...], after: tuple[Hex, ...]) -> int:
        if self.flying:
            return 0
        skyline = self.scene.board.skyline
        if len(after) == 1:
            start, end = skyline.get(before[0]), skyline.get(after[0])
            return max(0, end[0] - start[0]) if start and end else 0
        levels = [[skyline[at][0] for at in hexes if at in skyline] for hexes in (before, after)]
        return max(0, max(levels[1]) - max(levels[0])) if all(levels) else 0


class _Wary:
    """A gait that enters a kind of hazard only at its `goal`."""

    def __init__(self, gait: Gait[S], goal: Hex) -> None:
        self.halt, self.provoked = gait.halt, gait.provoked
        self._gait, self._goal = gait, goal

    def cost(self, start: Hex, end: Hex) -> int | None:
        return None if end != self._goal and self._gait._is_harmful(end) else self._gait.cost(start, end)


@dataclass(frozen=True)
class AlongPath(Aiming[S]):
    kind = "path"
    gait: Gait[S]
    build: Callable[[tuple[Hex, ...]], Action[S]]

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        return self.build(self.gait.path_to(pick.on_map(scene), pick.via))

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        return [Pick(hex=at) for at in sorted(self.gait.reachable())]

    def overlays(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Overlay]:
        return [Overlay(tuple(sorted(self.gait.reachable())), label="Can move here")]


class Walk(Step[S], frozen=True, kw_only=True):
    """A move under way. It stops short at whatever the mover did not know of.

    A game's subclass says how the unit moves and what happens on the way. `spent` is the movement used so far,
    `hexes` counts the hexes entered, and `provoked` lists those who have had their chance to strike.
    """

    path: tuple[Hex, ...]
    spent: int = 0
    provoked: tuple[str, ...] = ()
    hexes: int = 0

    def gait(self, scene: Scene[S], unit: Unit[S]) -> Gait[S]:
        """Its allowance is for the whole move. Raise a `Refusal` if the unit can no longer move."""
        raise NotImplementedError

    def reaction(self, unit: Unit[S], enemy: Unit[S]) -> Step[S]:
        """The step that lets `enemy`, whom the gait calls provoked, strike."""
        raise NotImplementedError

    def entered(self, fight: Fight[S], unit: Unit[S]) -> Step[S] | None:
        """What interrupts the walk in the hex just entered, such as a hazard."""
        return None

    def finished(self, fight: Fight[S], unit: Unit[S], spent: int) -> None:
        """Called once, however the walk ended, unless the unit was defeated."""

    def verb(self) -> str:
        return "moves"

    def _kinds(self) -> tuple[str, ...]:
        """What sort of movement abilities know it as."""
        return ()

    def _is_standard(self, scene: Scene[S], unit: Unit[S], spent: int) -> bool:
        """Whether the step that brings the movement used to `spent` is part of a standard move."""
        return "ability" not in self._kinds()

    def run(self, fight: Fight[S]) -> None:
        unit = fight.unit(self.unit)
        if fight.defeated(unit):
            return
        try:
            gait = self.gait(fight, unit)
            legs = self._open_legs(gait)
        except Refusal:
            legs = []
        walked, spent, provoked = [unit.at], self.spent, self.provoked
        hooks, passed = fight.ruleset._abilities, dict[str, Unit[S]]()
        met: list[Unit[S]] = []
        in_view, is_sighted = contact.woken_in_view(fight, unit.side), False
        trails: dict[str, list[Hex]] = {}
        for index, (end, cost) in enumerate(legs):
            enemies = gait.provoked(unit.at).difference(provoked)
            interruptions = (
                [self.reaction(unit, each) for each in fight.units if each.id in enemies] if enemies else []
            )
            if not interruptions:
                for at in gait.hexes(end):
                    if (other := fight.occupant(at)) and other.id not in (unit.id, *passed):
                        passed[other.id] = other
                board = fight.board
                leads = fight.state.mission and self._is_standard(fight, unit, spent + cost)
                led = leading.led_by(fight, unit) if leads else []
                unit = fight.update(unit, at=end) if gait._is_bodiless else self._advance(fight, unit, end)
                for follower in led:
                    trails.setdefault(follower.id, [follower.at]).append(
                        leading.follow(fight, follower, unit, walked[-1])
                    )
                followed = [each for each in led if fight.unit(each.id).at != each.at]
                walked.append(end)
                spent += cost
                provoked = provoked if gait.provokes_once else ()
                steps = (
                    self.entered(fight, unit),
                    hazards.harm_on(fight, unit, "entering", gait.flying),
                    hooks.entered(fight, unit, walked[-2]),
                    hooks.moving(fight, unit, self.hexes + len(walked) - 1, self._kinds(), walked[-2]),
                    *(hooks.followed(fight, fight.unit(each.id), each.at) for each in followed),
                )
                interruptions = [step for step in steps if step]
                met = contact.newly_met(fight, unit, opened_door=fight.board is not board)
                is_sighted = not contact.woken_in_view(fight, unit.side) <= in_view
            if interruptions or met or is_sighted:
                self._tell(fight, unit, walked, passed.values(), trails)
                hexes = self.hexes + len(walked) - 1
                rest = self.path[index + (not enemies) :]
                contact.wake_groups_of(fight, met)
                # To stop for those whom its side does not see would give them away.
                if rest and not contact.woken_in_view(fight, unit.side) <= in_view:
                    rest = self._to_first_stop(fight, unit, rest)
                provoked = (*provoked, *sorted(enemies))
                fight.then(
                    *interruptions, replace(self, path=rest, spent=spent, provoked=provoked, hexes=hexes)
                )
                return
        is_short = len(legs) < len(self.path)
        # An escorted unit that went ahead may have been halted where the walk was to end.
        while len(walked) > 1 and any(each.id in trails for each in units_on(fight, fight.hexes(unit))):
            walked.pop()
            spent -= legs[len(walked) - 1][1]
            unit, is_short = fight.update(unit, at=walked[-1]), True
        self._tell(fight, unit, walked, passed.values(), trails)
        if is_short:
            fight.irreversible = True
            # A walk cut off while passing through someone must not end on top of them.
            unit = unit if unit.hidden else fight.update(unit, at=fight.free_hex_near(unit))
            fight.tell(unit, " stops short.", tone="warn")
        done = replace(self, hexes=self.hexes + len(walked) - 1)
        done.finished(fight, unit, spent)
        if spent:
            hooks.moved(fight, unit, done.hexes, done._kinds())

    def _stopped_by_contact(self, fight: Fight[S], unit: Unit[S]) -> None:
        """A game in which a move is all of a piece lets the unit walk what is left of this one."""

    def _to_first_stop(self, fight: Fight[S], unit: Unit[S], rest: tuple[Hex, ...]) -> tuple[Hex, ...]:
        """No further, unless it is passing through someone."""
        fight.tell(unit, " stops at the sight of the enemy.", tone="warn")
        self._stopped_by_contact(fight, unit)
        others = (other for other in units_on(fight, fight.hexes(unit)) if other.id != unit.id)
        if fight.fits(unit) and not any(fight.in_play(other) for other in others):
            return ()
        stops = (index for index, at in enumerate(rest, start=1) if fight.fits(unit, at))
        return rest[: next(stops, len(rest))]

    def _open_legs(self, gait: Gait[S]) -> list[tuple[Hex, int]]:
        """The steps that can truly be taken, with their costs, up to the last hex where the unit can stop."""
        legs: list[tuple[Hex, int]] = []
        spent = self.spent
        for start, end in pairwise((gait.unit.at, *self.path)):
            cost = gait.cost(start, end) if start.distance(end) == 1 else None
            if cost is None or (gait.limit is not None and spent + cost > gait.limit):
                break
            spent += cost
            legs.append((end, cost))
            if gait.halt(start, end):
                break
        while legs and not gait.scene.fits(gait.unit, legs[-1][0]):
            legs.pop()
        return legs

    def _advance(self, fight: Fight[S], unit: Unit[S], end: Hex) -> Unit[S]:
        for crossing in zip(fight.hexes(unit), fight.hexes(unit, end), strict=True):
            if (edge := fight.board.edge_between(*crossing)) and edge.is_door and edge.kind != "open_door":
                fight.irreversible = True
                open_door(fight, edge, unit)
                if edge.is_locked:
                    fight.tell(unit, " unlocks a door.")
        return fight.update(unit, at=end)

    def _tell(
        self,
        fight: Fight[S],
        unit: Unit[S],
        walked: list[Hex],
        passed: Iterable[Unit[S]],
        trails: dict[str, list[Hex]],
    ) -> None:
        # No distance in the words: a reader may have seen only part of the way.
        if len(walked) > 1:
            fight.tell(unit, f" {self.verb()}.", path=walked)
        for key, trail in trails.items():
            if len(path := [at for at, _ in groupby(trail)]) > 1:
                fight.tell(fight.unit(key), " follows.", path=path)
        for other in passed:
            fight.ruleset._abilities.passed_through(fight, unit, other, self._kinds())
