"""How far a mission has come, as it is stored with the fight."""

from typing import Literal

from msgspec import Struct

Status = Literal["open", "met", "failed"]


class Tally(Struct, frozen=True, omit_defaults=True):
    """One side's `status` in an objective, and the points that holding zones has earned it."""

    status: Status = "open"
    points: int = 0


class ObjectiveProgress(Struct, frozen=True, omit_defaults=True):
    """The dictionaries are by side.

    `at_the_end` stands in for `tallies` once the last round is over, so the GM can still add rounds. What the GM
    has `ruled` comes before both. `counted` has the units that reached the zones, or the units and props that left
    from them. `tested` has the zones that a side has tested.
    """

    tallies: dict[str, Tally] = {}
    at_the_end: dict[str, Tally] = {}
    ruled: dict[str, Status] = {}
    counted: tuple[str, ...] = ()
    true_zone: str | None = None
    tested: dict[str, tuple[str, ...]] = {}


class Verdict(Struct, frozen=True, omit_defaults=True):
    """Who wins, or nobody. `cause` is a few words to count results by, such as an objective's title.

    `how` is a sentence. If it would give away a secret, all but the GM get `public_how`.
    It is `settled` unless it rests only on who is left standing, or on the fight being cut short.
    """

    winner: str | None
    cause: str
    how: str
    public_how: str | None = None
    settled: bool = False


class Progress(Struct, frozen=True, omit_defaults=True):
    """`adjustments` are the GM's changes to the scores. Units that have `left` are hidden until the fight ends.

    `led` has, for each unit whose turn has begun, those that follow it. `last_entry` is the round in which
    reserves last came, and their zone. The first `verdict` that is reached stands, even if play goes on.
    """

    objectives: dict[str, ObjectiveProgress] = {}
    adjustments: dict[str, int] = {}
    left: tuple[str, ...] = ()
    led: dict[str, tuple[str, ...]] = {}
    last_entry: tuple[int, str] | None = None
    out_of_time: bool = False
    verdict: Verdict | None = None

    def of(self, objective_id: str) -> ObjectiveProgress:
        return self.objectives.get(objective_id) or ObjectiveProgress()
