"""Where the engine calls on abilities. These do nothing, which is what a game without abilities gets."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any

from combat.engine.commands import Command
from combat.engine.controls import AbilityControls
from combat.engine.display import Overlay
from combat.engine.ground import OPEN_GROUND, Ground
from combat.engine.state import Timer, Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.hazards import Hazard, HazardChoices
from combat.hexes.region import Region
from combat.hexes.sight import Post

if TYPE_CHECKING:
    from combat.engine.fight import Fight
    from combat.engine.scene import Scene


class AbilityHooks:
    """`lasting_type` is that of the values in `State.lasting`."""

    commands: Sequence[type[Command]] = ()
    steps: Sequence[type[Step[Any]]] = ()
    lasting_type: Any = Any
    controls = AbilityControls()

    def sources(self, unit: Unit[Any]) -> object:
        """All of a unit that its abilities come from."""
        return None

    def has_secrets(self, scene: "Scene[Any]") -> bool:
        """Whether a side's previews could differ from the GM's because of abilities."""
        return False

    def tracked(self, scene: "Scene[Any]", side: str) -> Collection[str]:
        """The units that the side knows the place of, whether or not it sees them."""
        return ()

    def known_lasting(
        self, scene: "Scene[Any]", side: str, seen: Collection[str], region: Region | None
    ) -> dict[str, Any]:
        return {}

    def situation(self, scene: "Scene[Any]", unit: Unit[Any]) -> object:
        """As `Ruleset.situation`, for what abilities add to a card."""
        return None

    def areas(self, scene: "Scene[Any]") -> tuple[Overlay, ...]:
        return ()

    def ground(self, scene: "Scene[Any]", unit: Unit[Any]) -> Ground:
        return OPEN_GROUND

    def screens(
        self, scene: "Scene[Any]", first: Unit[Any] | Post, second: Unit[Any] | Post, only_sight: bool
    ) -> bool:
        """Whether an area keeps `first` from seeing `second`, or else from affecting it at all."""
        return False

    def hazard_choices(self) -> HazardChoices:
        return HazardChoices()

    def is_spared(self, scene: "Scene[Any]", unit: Unit[Any], hazard: Hazard) -> bool:
        return True

    def suffering(self, unit: Unit[Any], hazards: tuple[Hazard, ...]) -> Step[Any] | None:
        """The step in which these kinds of hazard harm the unit."""
        return None

    def sheet_written(self, fight: "Fight[Any]", unit: Unit[Any]) -> None:
        """A person has added the unit, or edited its sheet."""
        return

    def with_counts(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """A sheet's JSON with a number for each counter, so that changes to it can be added up."""
        return sheet

    def with_sound_counts(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """Such JSON once they have been."""
        return sheet

    def happened(self, fight: "Fight[Any]", name: str, unit: Unit[Any] | None, *about: str) -> None:
        """An event that the engine itself brings about. `about` has the ids of the door, prop or group."""
        return

    def after_command(self, fight: "Fight[Any]") -> None:
        """Its steps are done, and whose turn it is has yet to be settled."""
        return

    def begin_fight(self, fight: "Fight[Any]") -> None:
        return

    def join_fight(self, fight: "Fight[Any]", units: Sequence[Unit[Any]]) -> None:
        """The fight starts now for these, who were dormant."""
        return

    def begin_round(self, fight: "Fight[Any]") -> None:
        return

    def begin_turn(self, fight: "Fight[Any]", unit: Unit[Any]) -> None:
        return

    def end_turn(self, fight: "Fight[Any]", unit: Unit[Any]) -> None:
        return

    def close_turn(self, fight: "Fight[Any]", unit_id: str) -> None:
        """Once all that the end of the turn set off is over."""
        return

    def end_fight(self, fight: "Fight[Any]") -> None:
        return

    def run_timers(self, fight: "Fight[Any]", ticks: Callable[[Timer], bool]) -> None:
        return

    def removed(self, fight: "Fight[Any]", unit: Unit[Any]) -> None:
        return

    def entered(self, fight: "Fight[Any]", unit: Unit[Any], before: Hex) -> Step[Any] | None:
        """What interrupts a walk in the hex just entered."""
        return None

    def followed(self, fight: "Fight[Any]", unit: Unit[Any], before: Hex) -> Step[Any] | None:
        """What interrupts a walk in the hex that an escorted unit has just entered."""
        return None

    def moving(
        self, fight: "Fight[Any]", unit: Unit[Any], hexes: int, kinds: tuple[str, ...], before: Hex
    ) -> Step[Any] | None:
        """As `entered`, for a walk that has gone so many hexes. `kinds` say what sort of movement it is."""
        return None

    def passed_through(
        self, fight: "Fight[Any]", unit: Unit[Any], other: Unit[Any], kinds: tuple[str, ...]
    ) -> None:
        return

    def moved(
        self,
        fight: "Fight[Any]",
        unit: Unit[Any],
        hexes: int,
        kinds: tuple[str, ...],
        before: Hex | None = None,
    ) -> None:
        return
