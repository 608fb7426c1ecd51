"""How a unit finds the map as it walks, flies or teleports: costs, engagement, Overwatch and what is in its way."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.inspecting import is_harmful
from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.destinations import require_can_arrive
from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.listeners import traps_at
from combat.abilities.queries.standing import given_by, standing
from combat.engine.actions import Preview
from combat.engine.refusals import Refusal, refusal_of
from combat.engine.scene import Scene, enemies_beside
from combat.engine.touch import is_behind_window
from combat.hexes.board import Cell
from combat.hexes.coords import Hex, gap
from combat.hexes.lines import lines_between
from combat.kit.movement import Gait
from combat.rulesets.lancer.actions.costs import boost_left, speed_of
from combat.rulesets.lancer.attack.overwatch import overwatchers
from combat.rulesets.lancer.conditions import causes_engagement, engages, has_condition, is_grounded
from combat.rulesets.lancer.damage.taking import fall_damage
from combat.rulesets.lancer.movement.flight import Way, flight_of, hovers, ways_of
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.movement.terrain import (
    DANGEROUS_TERRAIN_DAMAGE,
    ground_level,
    is_dangerous,
)
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

# By trait, the signs of the changes in distance that it forbids.
_TETHERS = {Grant("cannot_approach"): (-1,), Grant("cannot_retreat"): (1,), Grant("must_approach"): (0, 1)}
_HEADINGS = {-1: "closer to", 0: "except towards", 1: "away from"}


class MoveGait(Gait[Sheet]):
    """Only a movement that is just `starting` draws Overwatch. Whoever it is `dragging` is never in its way.

    With no `way`, a flier flies and anyone else walks.
    """

    def __init__(
        self,
        scene: Scene[Sheet],
        unit: Combatant,
        allowance: int,
        rationed: bool | None = None,
        starting: bool = True,
        dragging: tuple[str, ...] | None = None,
        way: Way | None = None,
    ) -> None:
        super().__init__(scene, unit, allowance, rationed)
        traits = standing(scene, unit)
        self._traits = {each.effect.trait for each in traits if isinstance(each.effect, Grant)}
        self.way: Way = way or ("fly" if flight_of(scene, unit) == "fly" else "walk")
        self.flying = self.way == "teleport" or (self.way != "walk" and not is_grounded(unit))
        self._is_straight = self.way in ("jump", "teleport") or (self.flying and not hovers(scene, unit))
        self._charges = "charges" in self._traits and self.way != "teleport"
        self._is_straight |= self._charges or "moves_straight" in self._traits
        self._is_bodiless = self.way == "teleport" or has_condition(unit, "intangible")
        is_free = self._is_bodiless or unit.sheet.turn.disengaged
        self.ignores_engagement = is_free or "ignores_engagement" in self._traits
        self.provokes = not (is_free or "provokes_nothing" in self._traits)
        self.starting = starting
        self.dragging = (
            tuple(each.held.id for each in grapples_of(scene, unit)) if dragging is None else dragging
        )
        self._tethers = [
            (_TETHERS[each.effect], giver)
            for each in traits
            if isinstance(each.effect, Grant) and each.effect in _TETHERS
            for lasting in [scene.state.lasting.get(each.lasting)]
            if (giver := scene.state.units.get(lasting.source if lasting else each.owner))
        ]
        tethering = (scene.state.units.get(key) for key in sorted(given_by(scene, unit, "tethers_giver")))
        self._tethers += [((1,), each) for each in tethering if each and scene.in_play(each)]
        self._slips = given_by(scene, unit, "lets_giver_slip")
        self._passable = given_by(scene, unit, "lets_giver_pass")

    def preview(self, path: Sequence[Hex]) -> Preview:
        preview = super().preview(path)
        if self._charges and self._stops_early(preview.path, preview.cost or 0):
            raise Refusal("too_short", f"{self.unit.name} must move all the way, unless something stops it.")
        return preview

    def reachable(self) -> dict[Hex, int]:
        costs = super().reachable()
        return {
            at: cost for at, cost in costs.items() if not self._charges or _passes(self, self.path_to(at))
        }

    def _stops_early(self, route: tuple[Hex, ...], cost: int) -> bool:
        """What is left of a Boost is one movement, and the standard move another."""
        whole, end = min(self.allowance, boost_left(self.unit) or self.allowance), route[-1]
        if self.limit is None or cost >= whole or self.halt(*route[-2:]):
            return False
        onwards = (at for at in end.neighbours() if (*route, at) in lines_between(route[0], at))
        steps = [self.cost(end, at) if self.scene.fits(self.unit, at) else None for at in onwards]
        return all(step is not None and cost + step <= whole for step in steps)

    def terrain_cost(self, cell: Cell) -> int:
        if self._is_bodiless or self._shoulders or "ignores_difficult_terrain" in self._traits:
            return 1
        return 2 if has_condition(self.unit, "prone") else super().terrain_cost(cell)

    def passes(self, other: Combatant) -> bool:
        unit, height = self.unit, max(1, other.sheet.size) + other.altitude
        if other.side == unit.side or other.id in self.dragging or other.id in self._passable:
            return True
        over = self.flying and unit.altitude + self._rise >= height
        under = other.altitude >= max(1, unit.sheet.size) + unit.altitude
        if self._stops_me(other):
            return over or under or self.way == "teleport"
        smaller = other.sheet.size < unit.sheet.size or (
            self._shoulders and other.sheet.size == unit.sheet.size
        )
        return smaller or over or under or self._is_bodiless or "passes_enemies" in self._traits

    def halt(self, start: Hex, end: Hex) -> str | None:
        unit = self.unit
        for enemy in (
            enemies_beside(self.scene, unit, end) if engages(unit) and not self.ignores_engagement else ()
        ):
            is_large = enemy.sheet.size >= unit.sheet.size
            stops = (
                causes_engagement(enemy)
                and enemy.id not in self._slips
                and (is_large or self._stops_me(enemy))
            )
            is_new = stops and enemy.id not in self.dragging and not self._is_beside(start, enemy)
            if is_new and self._is_beside(end, enemy):
                return f"it becomes engaged with {enemy.name}{', who is no smaller' * is_large}"
        return None

    def provoked(self, leaving: Hex) -> frozenset[str]:
        return self._overwatchers if leaving == self.unit.at else frozenset()

    def drop(self, start: Hex, end: Hex) -> int:
        levels = [ground_level(self.scene, self.hexes(at)) for at in (start, end)]
        known = all(at in self.scene.board.skyline for at in (start, end))
        return levels[0] - levels[1] if known and not (self.flying or self._clings) else 0

    def is_dangerous_at(self, end: Hex) -> bool:
        is_safe = self.flying or self._is_bodiless or "ignores_dangerous_terrain" in self._traits
        return not is_safe and is_dangerous(self.scene, self.hexes(end))

    def plan(self, path: tuple[Hex, ...]) -> Preview:
        preview = self.preview(path)
        steps = list(pairwise(preview.path))
        notes = []
        if self._overwatchers:
            names = ", ".join(self.scene.unit(key).name for key in sorted(self._overwatchers))
            notes.append(f"It starts in the Threat of {names}.")
        if any(map(self.is_dangerous_at, preview.path[1:])) and (
            self.scene.free_play or not self.unit.sheet.round.endangered
        ):
            notes.append(f"Dangerous terrain: an Engineering check, or {DANGEROUS_TERRAIN_DAMAGE} damage.")
        traps = {each.key: each.name for _, end in steps for each in traps_at(self.scene, self.unit, end)}
        notes += [f"It sets off the {name}." for name in traps.values()]
        if damage := sum(fall_damage(self.drop(*step)) for step in steps):
            notes.append(f"The drop deals {damage} AP damage.")
        has_more = len(steps) < len(path) or self.limit not in (None, preview.cost)
        if has_more and (reason := self.halt(*steps[-1])):
            notes.append(f"The rest of this movement is lost: {reason}.")
        return replace(preview, notes=(*notes, *preview.notes))

    def _step(self, start: Hex, end: Hex) -> int | str:
        for signs, giver in self._tethers:
            before, after = (gap(self.hexes(at), self.scene.hexes(giver)) for at in (start, end))
            if (sign := (after > before) - (after < before)) in signs:
                return f"it cannot move {_HEADINGS[sign]} {giver.name}"
        if self.way == "teleport" and refusal_of(lambda: require_can_arrive(self.scene, self.unit, end)):
            return "it cannot teleport there"
        if self.way == "jump":
            # A jump goes no further down than is safe, so that whoever would fall walks off the edge.
            ground = ground_level(self.scene, self.hexes(end)) - self.scene.level(self.unit)
            if ground > self._rise or fall_damage(-ground):
                return "it is too far to jump"
        return super()._step(start, end)

    def _climb(self, before: tuple[Hex, ...], after: tuple[Hex, ...]) -> int:
        cost = super()._climb(before, after)
        if self._clings:
            # It walks up and down the face, from wherever on it it starts.
            start = ground_level(self.scene, before) + self.unit.altitude * (
                before == self.hexes(self.unit.at)
            )
            cost = abs(ground_level(self.scene, after) - start)
        return max(0, cost - ("climbs" in self._traits))

    @property
    def _clings(self) -> bool:
        return not self.flying and {"clings", "climbs"} <= self._traits

    @cached_property
    def _rise(self) -> int:
        """How high a flight from the ground can go on its way."""
        if self.way == "jump":
            return (speed_of(self.scene, self.unit) + 1) // 2
        return self.allowance if self.way in ("hop", "take off") and not self.unit.altitude else 0

    def _stops_me(self, enemy: Combatant) -> bool:
        return is_heard(self.scene, "stops_enemies") and bool(
            standing(self.scene, enemy).trait("stops_enemies")
        )

    @cached_property
    def _overwatchers(self) -> frozenset[str]:
        watching = overwatchers(self.scene, self.unit) if self.starting and self.provokes else ()
        return frozenset(enemy.id for enemy in watching)

    def _is_beside(self, at: Hex, enemy: Combatant) -> bool:
        scene, hexes = self.scene, self.hexes(at)
        return (
            gap(hexes, scene.hexes(enemy)) <= 1
            and abs(ground_level(scene, hexes) + self.unit.altitude - scene.level(enemy)) <= 1
            and not is_behind_window(scene, scene.post(self.unit, at), enemy)
        )


class SafeGait(MoveGait):
    """A gait that avoids hazards, any drop that deals damage, and the harmful traps that it knows of."""

    def cost(self, start: Hex, end: Hex) -> int | None:
        if any(is_harmful(Ability("", do=each.goes_off)) for each in traps_at(self.scene, self.unit, end)):
            return None
        return (
            None
            if self.is_dangerous_at(end) or self._is_harmful(end) or fall_damage(self.drop(start, end))
            else super().cost(start, end)
        )


class BestGait(Gait[Sheet]):
    """The first of several gaits that gets there. If none does, the walk says why."""

    def __init__(self, gaits: list[MoveGait], allowance: int) -> None:
        super().__init__(gaits[0].scene, gaits[0].unit, allowance, gaits[0].limit is not None)
        self._gaits = gaits
        self._plain = next((each for each in gaits if each.way == "walk"), gaits[0])

    def gait_for(self, path: Sequence[Hex]) -> MoveGait:
        several = self._gaits if len(self._gaits) > 1 else ()
        return next((each for each in several if _passes(each, path)), self._plain)

    def cost(self, start: Hex, end: Hex) -> int | None:
        return self._gaits[0].cost(start, end)

    def preview(self, path: Sequence[Hex]) -> Preview:
        return self.gait_for(path).preview(path)

    def reachable(self) -> dict[Hex, int]:
        return {at: cost for each in reversed(self._gaits) for at, cost in each.reachable().items()}

    def path_to(self, end: Hex, via: Sequence[Hex] = ()) -> tuple[Hex, ...]:
        for gait in self._gaits if len(self._gaits) > 1 else ():
            with suppress(Refusal):
                if gait.preview(path := gait.path_to(end, via)).path[-1] == end:
                    return path
        return self._plain.path_to(end, via)


def _passes(gait: MoveGait, path: Sequence[Hex]) -> bool:
    return refusal_of(lambda: gait.preview(path)) is None


def best_gait(
    scene: Scene[Sheet], unit: Combatant, allowance: int, rationed: bool | None, boost: bool, fly: bool | None
) -> BestGait:
    """For a Boost, or for a move, which first spends what is left of one."""
    left = 0 if boost else boost_left(unit)
    if not (ways := ways_of(scene, unit, boost or bool(left), fly)):
        raise Refusal("grounded", f"{unit.name} cannot fly.")
    return BestGait(
        [
            MoveGait(scene, unit, left if left and way == "hop" else allowance, rationed, way=way)
            for way in ways
        ],
        allowance,
    )
