"""Work in progress. Steps are plain data in the state, so a fight can stop at any prompt and go on elsewhere."""

from typing import TYPE_CHECKING, Generic

from msgspec import Struct

from combat.engine.state import S

if TYPE_CHECKING:
    from combat.engine.fight import Fight


class Step(Struct, Generic[S], frozen=True, kw_only=True, tag_field="step"):
    """Give each subclass a `tag`, which is stored, and list it in the ruleset's `steps`.

    Anything may have happened since a step was queued, so it checks again that it is legal. If it raises a
    `Refusal`, what it did is taken back, the side of `unit` is told why, and the next step runs.
    """

    unit: str

    def run(self, fight: "Fight[S]") -> None:
        raise NotImplementedError

    def answered(self, fight: "Fight[S]", choice: str) -> None:
        """Take the answer to a prompt that this step opened with `fight.ask`."""
        raise NotImplementedError
