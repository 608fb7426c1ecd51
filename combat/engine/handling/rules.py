"""What a game says about locks, searches and props. This base, for any other game, charges nothing and rolls a d20."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec import Struct

from combat.dice.odds import at_least
from combat.engine.checks import CheckRoll, Modifier
from combat.engine.state import Unit
from combat.hexes.challenges import Approach, Difficulty, Grade
from combat.hexes.coords import Hex

if TYPE_CHECKING:
    from combat.engine.actions import Action
    from combat.engine.fight import Fight
    from combat.engine.scene import Scene


class Attempt(Struct, frozen=True):
    """A check on a `prop`, or on the lock of the door `between` two hexes. With neither, it is a search."""

    approach: Approach
    needed: int
    by_hand: int = 0
    prop: str | None = None
    between: tuple[Hex, Hex] | None = None


class CheckOdds(NamedTuple):
    """`roll` is such as "Security check, 2d6 + 1"."""

    roll: str
    modifiers: tuple[Modifier, ...]
    chance: float


Price = Literal["action", "free"]


class HandlingRules:
    difficulties: Mapping[Grade, int] = {"easy": 5, "normal": 10, "hard": 15, "very_hard": 20}
    action_cost = ""
    by_hand_label = "Extra modifier"
    # Without a price, a search could be repeated until it passed.
    offers_search = False

    def needed(self, difficulty: Difficulty) -> int:
        return difficulty if isinstance(difficulty, int) else self.difficulties[difficulty]

    def require_price(self, scene: "Scene[Any]", action: "Action[Any]", price: Price, name: str) -> None:
        """Raise a `Refusal` if the unit cannot take the action, whose button says `name`."""

    def pay_action(self, fight: "Fight[Any]", action: "Action[Any]", name: str) -> None:
        return

    def belongings(self, sheet: Any) -> Iterable[str]:
        """The names of the things on a sheet that could be keys."""
        return (item.name for item in getattr(sheet, "gear", ()) if getattr(item, "count", 0))

    def odds(self, scene: "Scene[Any]", unit: Unit[Any], attempt: Attempt) -> CheckOdds:
        return CheckOdds("d20", by_hand(attempt), at_least("d20", attempt.needed - attempt.by_hand))

    def roll(self, fight: "Fight[Any]", unit: Unit[Any], attempt: Attempt) -> CheckRoll | None:
        """A game whose rolls can be interrupted returns None, and its own step calls `conclude`."""
        total = fight.roll("d20", "check").total + attempt.by_hand
        return CheckRoll(unit.id, total, total >= attempt.needed, by_hand(attempt))


def by_hand(attempt: Attempt) -> tuple[Modifier, ...]:
    return (Modifier("by_hand", "Entered by hand", attempt.by_hand),) if attempt.by_hand else ()
