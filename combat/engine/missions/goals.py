"""What a mission asks of one unit, for the autopilot."""

from typing import Literal, NamedTuple

from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex


class Goal(NamedTuple):
    """Something worth doing. `worth` is 1 for what decides the mission, and less for a share of its points.

    | `kind` | What to do |
    |---|---|
    | `stand` | Be in `hexes`. `friends` (without this unit) and `foes` are the known strength there now |
    | `test` | Be in `hexes`, and take the offer `test_zone` |
    | `leave` | Be in `hexes`, and take the offer `leave`, which ends the turn |
    | `join` | End the turn in `hexes`, beside `unit`, so as to lead it or to halt it |
    | `lead` | `unit` follows this turn's standard move, so take that towards `hexes` |
    | `fetch`, `use` | Pick up or use `prop`, which is at `hexes` |
    | `attack`, `guard` | Defeat `unit`, or keep it standing |

    It is judged after `rounds_left` more rounds than this one, or with None as soon as it is done.
    """

    kind: Literal["stand", "test", "leave", "join", "lead", "fetch", "use", "attack", "guard"]
    objective: str
    worth: float
    hexes: frozenset[Hex] = frozenset()
    unit: str | None = None
    prop: str | None = None
    rounds_left: int | None = None
    friends: float = 0
    foes: float = 0


class Goals(NamedTuple):
    """The unit must not harm those that it should `spare`."""

    goals: tuple[Goal, ...] = ()
    spare: frozenset[str] = frozenset()


def goals_for(scene: Scene[S], unit: Unit[S]) -> Goals:
    """`scene` holds what the unit's side knows."""
    return Goals()
