"""A state that can be asked about: distance, sight and who stands where."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.engine.senses import dark_sight, shining
from combat.engine.state import S, State, Unit
from combat.hexes.board import Board, Cell
from combat.hexes.coords import Hex, gap, grown
from combat.hexes.footprints import footprint
from combat.hexes.nearby import nearest_first
from combat.hexes.scenery import piece_called
from combat.hexes.sight import Post, in_sight
from combat.work import checkpoint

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
        """A deployed unit with no turns of its own acts in its owner's."""
        active = self.state.turn.active
        return active == unit.id or (active == unit.deployed_by and self.body(unit).inert)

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
        return not unit.hidden and unit.aboard is None and not self.defeated(unit)

    @property
    def units(self) -> tuple[Unit[S], ...]:
        """Those in play, in the scenario's order."""
        units = self.state.units
        return self.state.remember("in play", lambda: tuple(units[key] for key in self._layout().in_play))

    def enemies_of(self, unit: Unit[S]) -> list[Unit[S]]:
        """Nobody, for a unit that is out of play."""
        return [] if unit.hidden else [other for other in self.units if other.side != unit.side]

    def hexes(self, unit: Unit[S], at: Hex | None = None) -> tuple[Hex, ...]:
        """The unit's footprint, or what it would be `at` another hex."""
        return footprint(at or unit.at, self.body(unit).size, unit.facing)

    def post(self, unit: Unit[S], at: Hex | None = None) -> Post:
        checkpoint()
        hexes, cells = self.hexes(unit, at), self.board.cells
        ground = max((cells[each].surface for each in hexes if each in cells), default=0)
        return Post(hexes, ground + unit.altitude, self.body(unit).height)

    def level(self, unit: Unit[S]) -> int:
        return self.post(unit).level

    def distance(self, first: Unit[S] | Post, second: Unit[S] | Post) -> int:
        """Edge to edge, or the difference in level if that is more. Adjacent is 1."""
        one, other = self._as_post(first), self._as_post(second)
        apart = gap(one.hexes, other.hexes)
        for each, there in ((first, other), (second, one)):
            if isinstance(each, Unit) and not each.side and (piece := piece_called(each.id)):
                # A wall is as far off as the further of its two hexes.
                apart = max(gap([at], there.hexes) for at in piece.hexes)
        return max(apart, abs(one.level - other.level))

    def sees(self, first: Unit[S] | Post, second: Unit[S] | Post) -> bool:
        return in_sight(self.board, self._as_post(first), self._as_post(second)) and not (
            self.state.lasting and self.ruleset._abilities.screens(self, first, second, True)
        )

    def is_cut_off(self, first: Unit[S] | Post, second: Unit[S] | Post) -> bool:
        """Whether an area's edge stops even what needs no sight."""
        return bool(self.state.lasting) and self.ruleset._abilities.screens(self, first, second, False)

    def cell(self, at: Hex) -> Cell | None:
        """The hex's terrain, with a wreck counted as a barricade. None off the map."""
        cell = self.board.cells.get(at)
        if cell is not None and at in self._layout().wrecks and cell.terrain != "impassable":
            return replace(cell, terrain="barricade", elevation=cell.surface, material="")
        return cell

    def occupant(self, at: Hex) -> Unit[S] | None:
        unit_id = self._layout().occupants.get(at)
        return None if unit_id is None else self.state.units[unit_id]

    def fits(self, unit: Unit[S], at: Hex | None = None) -> bool:
        """Whether the unit could stand there: on ground that bears it, astride no wall and clear of others."""
        checkpoint()
        hexes = self.hexes(unit, at)
        if is_stranded(self, unit, at):
            return False
        if unit.passable:
            return self.has_room_for(hexes)
        if self.state.lasting and not self.ruleset._abilities.ground(self, unit).no_stopping.isdisjoint(
            hexes
        ):
            return False
        return self.has_room_for(hexes) and all(
            (other := self.occupant(each)) is None or other.id == unit.id for each in hexes
        )

    def free_hex_near(self, unit: Unit[S]) -> Hex:
        """The unit's own hex if it fits there, or else the nearest that it could walk to and fit on."""
        return next((at for at in nearest_first(self.board, unit.at) if self.fits(unit, at)), unit.at)

    def has_room_for(self, hexes: tuple[Hex, ...]) -> bool:
        closed = self.board.closed
        return all(at in self.board.cells for at in hexes) and not (
            closed and any((one, other) in closed for one in hexes for other in hexes)
        )

    def _as_post(self, where: Unit[S] | Post) -> Post:
        return where if isinstance(where, Post) else self.post(where)

    def _layout(self) -> "_Layout":
        memo = vars(self.state)
        if "layout" not in memo:
            memo["layout"] = _Layout(self)
        layout: _Layout = memo["layout"]
        return layout

    def _keep_layout(self, earlier: State[S]) -> None:
        """For a state that has the board of an `earlier` one, and the same `_presence` of each unit."""
        if "layout" in vars(earlier):
            vars(self.state)["layout"] = vars(earlier)["layout"]

    def _presence(self, unit: Unit[S]) -> tuple[object, ...]:
        """All of a unit that the layout, and whatever is remembered with it, may rest on."""
        place = unit.at, unit.facing, unit.altitude, unit.aboard, unit.passable
        return (
            place,
            unit.dormant,
            is_due_later(unit),
            unit.side,
            unit.hidden,
            unit.sight_range,
            self.board.lighting != "lit" and (shining(unit), dark_sight(unit)),
            self.body(unit),
            self._needs_pilot(unit),
        )

    def _needs_pilot(self, unit: Unit[S]) -> bool:
        return self.ruleset._crew.needs_pilot(unit.sheet)


class _Layout:
    """Who stands and what lies on each hex, by id, so that it outlasts damage and other changes to sheets."""

    def __init__(self, scene: Scene[S]) -> None:
        self.ids = tuple(scene.state.units)
        self.in_play: list[str] = []
        self.occupants: dict[Hex, str] = {}
        self.wrecks: set[Hex] = set()
        # Everyone on each hex, as indexes into `ids`: the fallen, the hidden and those passing through too.
        self.everyone: dict[Hex, list[int]] = {}
        self.aboard: list[str] = []
        # By machine.
        self.pilots: dict[str, str] = {}
        self.memo: dict[Hashable, Any] = {}
        for index, unit in enumerate(scene.state.units.values()):
            checkpoint()
            if unit.is_scenery:
                continue
            if unit.aboard is not None:
                self.aboard.append(unit.id)
                self.pilots.setdefault(unit.aboard, unit.id)
                continue
            if _is_away(scene, unit):
                continue
            body, hexes = scene.body(unit), scene.hexes(unit)
            for at in hexes:
                self.everyone.setdefault(at, []).append(index)
            if not unit.hidden and not body.defeated:
                self.in_play.append(unit.id)
                self.occupants |= dict.fromkeys(hexes if body.solid and not unit.passable else (), unit.id)
            elif not unit.hidden and body.leaves_wreck:
                self.wrecks.update(hexes)


def is_stranded(scene: Scene[S], unit: Unit[S], at: Hex | None = None) -> bool:
    """Whether it is, or would be, on impassable ground without flying."""
    cells = scene.board.cells
    for each in scene.hexes(unit, at):
        if (cell := cells.get(each)) and cell.terrain == "impassable":
            return not scene.ruleset._flies(scene, unit)
    return False


def is_due_later(unit: Unit[S]) -> bool:
    """A reinforcement is not on the map until it arrives, so not even an area finds it."""
    return unit.hidden and (unit.arrives is not None or unit.on_call)


def _is_away(scene: Scene[S], unit: Unit[S]) -> bool:
    """Nor is one that has left by an exit."""
    return is_due_later(unit) or (unit.hidden and unit.id in scene.state.progress.left)


def units_on(scene: Scene[S], hexes: Iterable[Hex]) -> list[Unit[S]]:
    """Everyone with a hex among these, in play or not, in the scenario's order. The others cost nothing."""
    checkpoint()
    layout = scene._layout()
    found = {index for at in hexes for index in layout.everyone.get(at, ())}
    return [scene.state.units[layout.ids[index]] for index in sorted(found)]


def units_within(scene: Scene[S], unit: Unit[S], radius: int) -> list[Unit[S]]:
    """As `units_on`, for the hexes within `radius` of a unit. It looks at those or at the units, if they are fewer."""
    hexes = scene.hexes(unit)
    if 3 * radius**2 < len(scene.state.units):
        return units_on(scene, grown(hexes, radius))
    checkpoint()
    on_map = (
        other
        for other in scene.state.units.values()
        if other.aboard is None and not (_is_away(scene, other) or other.is_scenery)
    )
    return [other for other in on_map if gap(hexes, scene.hexes(other)) <= radius]


def units_aboard(scene: Scene[S]) -> Sequence[str]:
    return scene._layout().aboard


def pilot_of(scene: Scene[S], machine: Unit[S]) -> Unit[S] | None:
    """Whoever is aboard, even if they are down, or are not among the units that the scene's side knows."""
    if not scene._needs_pilot(machine):
        return None
    key = scene._layout().pilots.get(machine.id)
    return scene.state.unseen_pilots.get(machine.id) if key is None else scene.state.units[key]


def lacks_pilot(scene: Scene[S], unit: Unit[S]) -> bool:
    """Whether it is a machine that needs a pilot, and has none who is able."""
    return scene._needs_pilot(unit) and ((pilot := pilot_of(scene, unit)) is None or scene.defeated(pilot))


def is_idle(scene: Scene[S], unit: Unit[S]) -> bool:
    """A pilot who is aboard has no turns of their own, nor has a machine without one, nor a unit that is led."""
    return unit.aboard is not None or lacks_pilot(scene, unit) or is_led(scene, unit)


def is_led(scene: Scene[S], unit: Unit[S]) -> bool:
    mission = scene.state.mission
    return mission is not None and unit.id in mission.followers


def require_piloted(scene: Scene[S], unit: Unit[S]) -> None:
    """The GM can still override this."""
    if lacks_pilot(scene, unit) and unit.id != scene.unrationed:
        raise Refusal("no_pilot", f"{unit.name} does nothing without a pilot who is able to act.")
    if is_led(scene, unit) and unit.id != scene.unrationed:
        raise Refusal("led", f"{unit.name} does nothing but follow whoever starts a turn beside it.")


def require_on_map(scene: Scene[S], unit: Unit[S]) -> None:
    if unit.aboard is not None:
        machine = scene.state.units.get(unit.aboard)
        raise Refusal("aboard", f"{unit.name} is aboard {machine.name if machine else 'a machine'}.")


def empty_machines(scene: Scene[S]) -> list[Unit[S]]:
    """Those in play that need a pilot and have nobody aboard."""
    keys = remember_with_layout(
        scene, "machines", lambda: [unit.id for unit in scene.units if scene._needs_pilot(unit)]
    )
    return [unit for unit in map(scene.unit, keys) if pilot_of(scene, unit) is None]


def outermost(scene: Scene[S], unit: Unit[S]) -> Unit[S]:
    """The machine that the unit is aboard, or else the unit."""
    return unit if unit.aboard is None else scene.state.units.get(unit.aboard, unit)


@lru_cache(maxsize=8192)
def _with_neighbours(hexes: tuple[Hex, ...]) -> tuple[Hex, ...]:
    return tuple(grown(hexes, 1))


def enemies_beside(scene: Scene[S], unit: Unit[S], *places: Hex) -> list[Unit[S]]:
    """Those of `enemies_of` within a hex of the unit, or of where it would be at these `places`, at any level."""
    layout = scene._layout()

    found = {
        index
        for place in places or [unit.at]
        for near in _with_neighbours(scene.hexes(unit, place))
        if near in layout.everyone
        for index in layout.everyone[near]
    }
    if len(found) == 1 and layout.ids[min(found)] == unit.id:
        return []
    others = [] if unit.hidden else [scene.state.units[layout.ids[index]] for index in sorted(found)]
    return [other for other in others if other.side != unit.side and scene.in_play(other)]


def remember_with_layout(scene: Scene[S], key: Hashable, compute: Callable[[], R]) -> R:
    """Work out once what rests only on the board and on where each side's units are."""
    memo = scene._layout().memo
    if key not in memo:
        memo[key] = compute()
    result: R = memo[key]
    return result
