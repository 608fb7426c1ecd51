"""What a game says about pilots and their machines. This base is what a game without them gets."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from combat.engine.state import Unit

if TYPE_CHECKING:
    from combat.engine.fight import Fight
    from combat.engine.scene import Scene

# The group of the ready-made machines that have no pilot built in.
NEEDS_A_PILOT = "Needs a pilot"


class CrewRules:
    """A crewed machine reads the `pilots_fields` from its pilot's sheet."""

    pilots_fields: Sequence[str] = ()

    def needs_pilot(self, sheet: Any) -> bool:
        return False

    def can_pilot(self, sheet: Any) -> bool:
        return False

    def is_wreck(self, sheet: Any) -> bool:
        return False

    def shared_conditions(self, sheet: Any) -> Sequence[str]:
        """Those on the sheet that are a pilot's, but that the machine has for as long as they are aboard."""
        return ()

    def boarded(self, fight: "Fight[Any]", pilot: Unit[Any]) -> None:
        """End what holds only on foot."""

    def left(self, fight: "Fight[Any]", machine: Unit[Any]) -> None:
        """Its pilot has got out."""

    # The rest is for a game whose pilots are part of the machine's sheet, and are units only while on foot.

    def built_in_role(self, unit: Unit[Any]) -> Literal["pilot", "machine", "crewed"] | None:
        """A pilot on foot, an empty machine, or a machine with its pilot inside."""
        return None

    def put_in(self, fight: "Fight[Any]", pilot: Unit[Any], machine: Unit[Any]) -> None:
        raise NotImplementedError

    def put_out(self, fight: "Fight[Any]", machine: Unit[Any]) -> None:
        raise NotImplementedError

    def is_part_of_machine(self, scene: "Scene[Any]", unit: Unit[Any]) -> bool:
        """Whether it is a pilot on foot who belongs to a machine's sheet, and so is no character of their own."""
        return False
