"""A state that can be asked about: distance, sight and who stands where."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.engine.state import S, State, Unit
from combat.hexes.board import Board, Cell
from combat.hexes.coords import Hex, gap
from combat.hexes.footprints import footprint
from combat.hexes.sight import Post, in_sight

if TYPE_CHECKING:
    from combat.engine.ruleset import Body, Ruleset

R = TypeVar("R")


def no_such_unit() -> Refusal:
    """The same words for a secret unit as for one that does not exist."""
    return Refusal("no_unit", "There is no such unit in sight.")


class Scene(Generic[S]):
    """Previews and refusals get a scene of what one side knows; a `Fight` is a scene of the truth.

    The unit named by `unrationed` acts out of turn and at no cost: a readied action, or the GM's override.
    """

    def __init__(self, ruleset: "Ruleset[S]", state: State[S], unrationed: str | None = None) -> None:
        self.ruleset = ruleset
        self.state = state
        self.unrationed = unrationed
        self._occupancy: _Occupancy[S] | None = None

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def round(self) -> int:
        return self.state.turn.round

    @property
    def free_play(self) -> bool:
        return self.state.turn.mode == "free"

    def rules(self, kind: type[R]) -> R:
        """The house rules, as the ruleset's own type."""
        rules = self.state.house_rules
        if not isinstance(rules, kind):
            raise TypeError(f"The house rules are not a {kind.__name__}.")
        return rules

    def rationed(self, unit: Unit[S]) -> bool:
        """Whether the unit's actions and movement must be counted and paid for."""
        return not self.free_play and unit.id != self.unrationed

    def is_active(self, unit: Unit[S]) -> bool:
        return self.state.turn.active == unit.id

    def unit(self, unit_id: str) -> Unit[S]:
        if unit_id not in self.state.units:
            raise no_such_unit()
        return self.state.units[unit_id]

    def body(self, unit: Unit[S]) -> "Body":
        """Kept on the unit, which never changes: geometry asks for it hundreds of times a command."""
        memo = unit.__dict__
        if "body" not in memo:
            memo["body"] = self.ruleset.body(unit)
        body: Body = memo["body"]
        return body

    def defeated(self, unit: Unit[S]) -> bool:
        return self.body(unit).defeated

    def in_play(self, unit: Unit[S]) -> bool:
        return not unit.hidden and not self.defeated(unit)

    @property
    def units(self) -> tuple[Unit[S], ...]:
        """Those in play, in the scenario's order."""
        return self._occupied().in_play

    def enemies_of(self, unit: Unit[S]) -> list[Unit[S]]:
        """Nobody, for a unit that is out of play."""
        return [] if unit.hidden else [other for other in self.units if other.side != unit.side]

    def hexes(self, unit: Unit[S], at: Hex | None = None) -> tuple[Hex, ...]:
        """The unit's footprint, or what it would be `at` another hex."""
        return footprint(at or unit.at, self.body(unit).size, unit.facing)

    def post(self, unit: Unit[S], at: Hex | None = None) -> Post:
        hexes, cells = self.hexes(unit, at), self.board.cells
        ground = max((cells[each].surface for each in hexes if each in cells), default=0)
        return Post(hexes, ground + unit.altitude, self.body(unit).height)

    def level(self, unit: Unit[S]) -> int:
        return self.post(unit).level

    def distance(self, first: Unit[S] | Post, second: Unit[S] | Post) -> int:
        """Edge to edge, or the difference in level if that is more. Adjacent is 1."""
        one, other = self._as_post(first), self._as_post(second)
        return max(gap(one.hexes, other.hexes), abs(one.level - other.level))

    def sees(self, first: Unit[S] | Post, second: Unit[S] | Post) -> bool:
        return in_sight(self.board, self._as_post(first), self._as_post(second))

    def cell(self, at: Hex) -> Cell | None:
        """The hex's terrain, with a wreck counted as a barricade. None off the map."""
        cell = self.board.cells.get(at)
        if cell is not None and at in self._occupied().wrecks:
            return replace(cell, terrain="barricade", elevation=cell.surface, material="")
        return cell

    def occupant(self, at: Hex) -> Unit[S] | None:
        return self._occupied().occupants.get(at)

    def fits(self, unit: Unit[S], at: Hex | None = None) -> bool:
        """Whether the unit could stand there: on the map, astride no wall and clear of others."""
        hexes = self.hexes(unit, at)
        return self.has_room_for(hexes) and all(
            (other := self.occupant(each)) is None or other.id == unit.id for each in hexes
        )

    def free_hex_near(self, unit: Unit[S]) -> Hex:
        """The unit's own hex if it fits there, or else the nearest where it does."""
        for radius in range(10):
            for at in unit.at.within(radius):
                if at.distance(unit.at) == radius and self.fits(unit, at):
                    return at
        return unit.at

    def has_room_for(self, hexes: tuple[Hex, ...]) -> bool:
        closed = self.board.closed
        return all(at in self.board.cells for at in hexes) and not (
            closed and any((one, other) in closed for one in hexes for other in hexes)
        )

    def _as_post(self, where: Unit[S] | Post) -> Post:
        return where if isinstance(where, Post) else self.post(where)

    def _occupied(self) -> "_Occupancy[S]":
        if self._occupancy is None or self._occupancy.units is not self.state.units:
            self._occupancy = self.state.remember("occupancy", lambda: _Occupancy(self))
        return self._occupancy


class _Occupancy(Generic[S]):
    """Who stands and what lies on each hex, worked out once for each set of units."""

    def __init__(self, scene: Scene[S]) -> None:
        self.units: Mapping[str, Unit[S]] = scene.state.units
        self.in_play = tuple(unit for unit in self.units.values() if scene.in_play(unit))
        self.occupants = {at: unit for unit in self.in_play for at in scene.hexes(unit)}
        self.wrecks = {
            at
            for unit in self.units.values()
            if not unit.hidden and (body := scene.body(unit)).defeated and body.leaves_wreck
            for at in scene.hexes(unit)
        }
