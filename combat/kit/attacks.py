"""The fields that every game's attack command shares. Each game writes the attack itself."""

from typing import Annotated, Literal

from msgspec import Meta

from combat.engine.actions import Action
from combat.engine.checks import Modifier
from combat.engine.display import Choice, ChoiceInput, Input, NumberInput
from combat.engine.log import Detail
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, require_on_map
from combat.engine.state import S, Unit
from combat.hexes.coords import Direction, Hex
from combat.kit.areas import Placement

_MOST_BY_HAND = 20

# The house rule `hand_tools`.
HandTools = Annotated[
    bool,
    Meta(
        title="Hand tools for players",
        description="Players can change their own units and bend their own attacks. Each use is logged.",
    ),
]


def target_in_play(scene: Scene[S], user_id: str, target_id: str | None) -> Unit[S]:
    """The other unit that a command names, or a `Refusal`."""
    if target_id is None:
        raise Refusal("no_target", "Choose a target.")
    target = scene.unit(target_id)
    if target.id == user_id:
        raise Refusal("no_target", f"{target.name} cannot be its own target.")
    require_on_map(scene, target)
    if not scene.in_play(target):
        raise Refusal("no_target", f"{target.name} is out of the fight.")
    return target


def entered_by_hand(value: int) -> Modifier | None:
    return Modifier("by_hand", "Entered by hand", value) if value else None


class AttackAction(Action[S], frozen=True, kw_only=True):
    """`modifier` is typed by hand, for whatever is not automated. The GM may `force` the outcome."""

    weapon: str
    target: str | None = None
    aim: Hex | None = None
    origin: Hex | None = None
    direction: Direction | None = None
    modifier: Annotated[int, Meta(ge=-_MOST_BY_HAND, le=_MOST_BY_HAND)] = 0
    force: Literal["hit", "miss"] | None = None

    can_be_readied = True

    @property
    def placement(self) -> Placement:
        return Placement(self.target, self.aim, self.origin, self.direction)

    def chosen_target(self, scene: Scene[S]) -> Unit[S]:
        """The one target of an attack with no pattern."""
        return target_in_play(scene, self.unit, self.target)

    def _scenery_target(self, scene: Scene[S]) -> str | None:
        return self.target if scene.ruleset._scenery.materials else None

    def by_hand(self) -> Modifier | None:
        return entered_by_hand(self.modifier)

    def forced_chance(self, chance: float) -> float:
        return chance if self.force is None else float(self.force == "hit")

    def forced_hit(self, hit: bool) -> bool:
        return hit if self.force is None else self.force == "hit"

    def forced_details(self) -> tuple[Detail, ...]:
        return () if self.force is None else (Detail("The GM's ruling", f"a {self.force}"),)

    def inputs(self, scene: Scene[S]) -> tuple[Input, ...]:
        hint = "For anything that the table does not work out. It shows in the log."
        return (
            NumberInput("modifier", "Extra modifier", self.modifier, -_MOST_BY_HAND, _MOST_BY_HAND, hint),
        )

    def gm_inputs(self) -> tuple[Input, ...]:
        choices = (Choice("", "Roll"), Choice("hit", "Force a hit"), Choice("miss", "Force a miss"))
        return (ChoiceInput("force", "Outcome", self.force or "", choices),)

    def needs_gm(self) -> bool:
        return self.force is not None
