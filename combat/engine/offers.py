"""The action bar: what a unit is offered, and how pointing at the board makes an offer into an action."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, ClassVar, Generic, Literal

from msgspec import Meta, Struct

from combat.engine.actions import Action
from combat.engine.display import Icon, Overlay
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.arcs import facing_towards
from combat.hexes.coords import Hex

OfferGroup = Literal["move", "attack", "action", "free", "roll"]
AimKind = Literal["none", "unit", "hex", "path", "direction", "pattern"]


class Pick(Struct, frozen=True, forbid_unknown_fields=True):
    """What the user points at.

    `unit` serves a unit aim. `hex` serves the rest; a direction is the one towards it. `via` holds a path's
    waypoints. `turn` counts how often a pattern has been rotated, in either sense.
    """

    unit: str | None = None
    hex: Hex | None = None
    via: Annotated[tuple[Hex, ...], Meta(max_length=12)] = ()
    turn: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0

    def on_map(self, scene: Scene[S]) -> Hex:
        at = scene.unit(self.unit).at if self.hex is None and self.unit else self.hex
        if at is None or at not in scene.board.cells:
            raise Refusal("off_map", "Point at a hex on the map.")
        return at


class Aiming(Generic[S]):
    """A way of pointing. Offers are listed often, so an aiming does no work until it is asked."""

    kind: ClassVar[AimKind]

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        """The action that a pick stands for, legal or not. Raise a `Refusal` when there is none."""
        raise NotImplementedError

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        """The picks worth trying."""
        raise NotImplementedError

    def overlays(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Overlay]:
        return ()

    def sketch(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> tuple[Hex, ...]:
        """The hexes to show for a pick that is refused."""
        return ()

    def suggestions(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        return ()

    def can_turn(self) -> bool:
        """Whether a pick's `turn` makes any difference."""
        return False


@dataclass(frozen=True)
class Direct(Aiming[S]):
    """Nothing to point at."""

    kind = "none"
    whole: Action[S]

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        return self.whole

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        return [Pick()]


@dataclass(frozen=True)
class AtUnit(Aiming[S]):
    """`among` chooses the units that show a chance or a reason: by default, the enemies in play."""

    kind = "unit"
    build: Callable[[Unit[S]], Action[S]]
    among: Callable[[Unit[S]], bool] | None = None

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        if pick.unit is None:
            raise Refusal("no_target", "Choose a target.")
        return self.build(scene.unit(pick.unit))

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        if self.among is None:
            return [Pick(unit=other.id) for other in scene.units if other.side != unit.side]
        on_map = (other for other in scene.state.units.values() if other.aboard is None)
        return [Pick(unit=other.id) for other in on_map if self.among(other)]


@dataclass(frozen=True)
class AtHex(Aiming[S]):
    kind = "hex"
    build: Callable[[Hex], Action[S]]
    hexes: Callable[[], Iterable[Hex]]
    label: str = "In reach"

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        return self.build(pick.on_map(scene))

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        return [Pick(hex=at) for at in self.hexes()]

    def overlays(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Overlay]:
        return [Overlay(tuple(self.hexes()), label=self.label)]


@dataclass(frozen=True)
class Towards(Aiming[S]):
    kind = "direction"
    build: Callable[[int], Action[S]]

    def action(self, scene: Scene[S], unit: Unit[S], pick: Pick) -> Action[S]:
        if pick.hex is None:
            raise Refusal("no_direction", "Point the way to face.")
        return self.build(facing_towards(unit.at, pick.hex, unit.facing))

    def picks(self, scene: Scene[S], unit: Unit[S]) -> Iterable[Pick]:
        return [Pick(hex=at) for at in unit.at.neighbours()]


@dataclass(frozen=True)
class Offer(Generic[S]):
    """`id` is unique within a unit's offers and stays the same from one state to the next.

    `check` raises a `Refusal` when the offer is of no use now, wherever it is pointed; a `Direct` one is
    previewed instead. `shows` draws its range. `confirm` asks for the confirm card, which attacks always get.
    `ability` is the id of one that the offer uses.
    """

    id: str
    label: str
    icon: Icon
    group: OfferGroup
    aiming: Aiming[S]
    _: KW_ONLY
    cost: str = ""
    hint: str = ""
    confirm: bool = False
    check: Callable[[], object] | None = None
    shows: Callable[[], Sequence[Overlay]] | None = None
    ability: str | None = None
