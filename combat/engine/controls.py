"""What people set by hand on a unit's abilities. This base is what a game without abilities gets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from combat.engine.commands import HandCommand
from combat.engine.display import Choice
from combat.engine.refusals import Refusal
from combat.engine.state import Orders, Unit

if TYPE_CHECKING:
    from combat.engine.fight import Fight
    from combat.engine.offers import Offer
    from combat.engine.scene import Scene


class Uses(Struct, frozen=True):
    """What is left of a limited ability, in words."""

    ability: str
    name: str
    left: str
    can_spend: bool
    can_give_back: bool


class Adjustable(Struct, frozen=True):
    """`stats` are what a named condition can add to. `effects` names the unit's lasting effects and areas."""

    stats: tuple[Choice, ...] = ()
    uses: tuple[Uses, ...] = ()
    effects: tuple[str, ...] = ()


class AbilityOrder(Struct, frozen=True):
    ability: str
    name: str
    orders: Orders


class FollowUp(Struct, frozen=True):
    """What the hand tools are filled in with when an ability is only text. It is a guess from that text.

    `bend` holds the options of an attack's confirm card.
    """

    on_self: bool = True
    amount: str = ""
    kind: str | None = None
    heal: bool = False
    condition: str = ""
    counters: dict[str, int] = {}
    bend: dict[str, Any] = {}


class AbilityControls:
    def describe(self, scene: "Scene[Any]", command: HandCommand, unit: Unit[Any]) -> str:
        """The change as a phrase such as "Charge +1", or a `Refusal`."""
        raise Refusal("no_abilities", f"{scene.ruleset.title} has no abilities.")

    def apply(self, fight: "Fight[Any]", command: HandCommand, unit: Unit[Any], who: str) -> None:
        """Once `describe` has passed. The caller tells of it."""
        raise NotImplementedError

    def adjustable(self, scene: "Scene[Any]", unit: Unit[Any], reads_sheet: bool) -> Adjustable:
        return Adjustable()

    def offers(self, scene: "Scene[Any]", unit: Unit[Any]) -> "Iterable[Offer[Any]]":
        """Those for people with the hand tools, which the autopilot never gets."""
        return ()

    def follow_up(self, scene: "Scene[Any]", unit: Unit[Any], ability: str) -> FollowUp | None:
        """None unless the ability is only text."""
        return None

    def orders(self, scene: "Scene[Any]", unit: Unit[Any]) -> tuple[AbilityOrder, ...]:
        """The standing orders in force for the unit's optional abilities."""
        return ()

    def offered(self, scene: "Scene[Any]") -> dict[str, tuple[str, ...]]:
        """The abilities that each choice of the open prompt would use."""
        return {}
