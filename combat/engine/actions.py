"""What a unit does. Each game defines its own actions, and each is a command."""

from collections.abc import Iterable
from typing import ClassVar, Generic

from msgspec import Struct

from combat.engine.checks import Odds
from combat.engine.commands import Command
from combat.engine.display import Input
from combat.engine.fight import Fight
from combat.engine.likely_damage import LikelyDamage, Reads
from combat.engine.scene import Scene
from combat.engine.state import S
from combat.hexes.coords import Hex


class Preview(Struct, frozen=True, kw_only=True):
    """What an action would do. `Plan` explains the fields; each of `instead` is a label and a safer action."""

    attacks: tuple[Odds, ...] = ()
    hexes: tuple[Hex, ...] = ()
    path: tuple[Hex, ...] = ()
    footprint: tuple[Hex, ...] = ()
    cost: int | None = None
    provokes: tuple[Hex, ...] = ()
    # How often the map's kinds of hazard would harm the unit.
    hazards: int = 0
    notes: tuple[str, ...] = ()
    instead: tuple[tuple[str, Command], ...] = ()


class Action(Command, Generic[S], frozen=True, kw_only=True):
    """The engine has checked that the sender commands `unit`, that it is in play and that it may act now.

    With `activate`, the unit first takes the turn that its side is choosing for. With `override`, the GM has
    it act out of turn and at no cost.
    """

    unit: str
    activate: bool = False
    override: bool = False

    # Whether a unit that has readied an action may take this one out of turn.
    can_be_readied: ClassVar[bool] = False
    # Whether it is open out of turn and to the defeated, like a saving throw.
    any_time: ClassVar[bool] = False
    # Whether a player may take it back, provided that it rolled and revealed nothing.
    can_be_taken_back: ClassVar[bool] = False

    def preview(self, scene: Scene[S]) -> Preview:
        """Raise a `Refusal` unless it is legal. The scene holds only what the unit's side knows."""
        raise NotImplementedError

    def perform(self, fight: Fight[S]) -> None:
        """Pay for it and do it, once `preview` has passed. What the side did not know must not refuse it."""
        raise NotImplementedError

    def inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        """The fields that the confirm card lets a player set, with their values in this action."""
        return ()

    def gm_inputs(self) -> tuple[Input, ...]:
        """More of them, for the GM alone."""
        return ()

    def needs_gm(self) -> bool:
        """Whether one of `gm_inputs` is set."""
        return False

    def _likely_damage(
        self, scene: Scene[S], preview: Preview, reads: Reads
    ) -> Iterable[LikelyDamage] | None:
        """For each target of its own `preview`. With None, it is estimated from the `harm` in the odds."""
        return None

    def _scenery_target(self, scene: Scene[S]) -> str | None:
        """Its target, if that may be a wall, a door or cover as well as a unit."""
        return None

    def _is_any_time(self, scene: Scene[S]) -> bool:
        """For an action of which only some uses are open out of turn."""
        return self.any_time

    def _hand_inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        """More inputs, which bend the rules. Players get them where the hand tools are on."""
        return ()

    def _is_bent(self) -> bool:
        """Whether one of `_hand_inputs` is set."""
        return False
