"""What a game tells the autopilot that its offers and previews do not. The base suits any game.

Worth is a share of what health one unit has left, and it is positive for what helps the deciding side.
"""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from combat.engine.actions import Action, Preview
from combat.engine.checks import Odds
from combat.engine.display import Choice, CoverRating
from combat.engine.fog.knowledge import knows_defences
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.engine.steps import Step

# Hurting a friend costs this many times what the same harm to an enemy gains.
FRIENDLY_FIRE = 3
_EQUIPMENT = 0.1
_BLIND_CHANCE = 0.5


class Stakes(NamedTuple):
    """What matters to a side now.

    `attack` is the worth of an ordinary attack, which prices whatever is not harm. `shot` is that of the best
    attack that the unit could make from where it stands, given one more action. `priorities` multiply the harm to
    some units, and are negative for those that must not be harmed.
    """

    side: str
    attack: float
    shot: float = 0
    will_attack: bool = False
    is_engaged: bool = True
    priorities: Mapping[str, float] = MappingProxyType({})

    def of_harm(self, scene: Scene[Any], unit: Unit[Any]) -> float:
        """What harm to this unit is multiplied by."""
        if unit.id in self.priorities:
            return self.priorities[unit.id]
        return (-FRIENDLY_FIRE if unit.side == self.side else 1) * (
            _EQUIPMENT if scene.body(unit).inert else 1
        )

    def chance(self, scene: Scene[Any], odds: Odds) -> float:
        """To hit. Where the target's defences are secret, it is a guess."""
        is_known = knows_defences(scene.state, self.side, scene.unit(odds.target))
        return odds.chance or 0 if is_known else _BLIND_CHANCE


class Advice:
    """Every scene that it gets holds only what the deciding side knows."""

    usual_attack = 0.2
    # What a condition, a trait or one point of a stat is worth to its holder for a turn, in ordinary attacks.
    weights: Mapping[str, float] = MappingProxyType({})
    # The ids of offers outside the group "attack" that are attacks all the same.
    other_attacks: frozenset[str] = frozenset()

    def is_fresh(self, scene: Scene[Any], unit: Unit[Any]) -> bool:
        """Whether it has done nothing this turn but what is free."""
        return not scene.state.turn.acted

    def can_act_again(self, unit: Unit[Any]) -> bool:
        """Whether it could buy one more action now. Only then is `Stakes.shot` worked out."""
        return False

    def after_moving(self, unit: Unit[Any]) -> Unit[Any]:
        """The unit with whatever a move does to its attacks."""
        return unit

    def cover(self, scene: Scene[Any], unit: Unit[Any], enemy: Unit[Any]) -> CoverRating | None:
        """What the map gives the unit against a shot from this enemy, whose sheet must play no part.

        With None, woods, smoke and barricades count as cover.
        """
        return None

    def price(self, scene: Scene[Any], action: Action[Any]) -> float:
        """How many ordinary attacks the unit gives up by taking this action."""
        is_move = hasattr(action, "path") and not hasattr(action, "target")
        return 0 if is_move and self.is_fresh(scene, scene.unit(action.unit)) else 1

    def variants(self, scene: Scene[Any], attack: Action[Any]) -> Iterable[Action[Any]]:
        """Other settings of an attack's confirm card that may do better. They need not be legal."""
        return ()

    def side_effects(self, scene: Scene[Any], attack: Action[Any], preview: Preview, stakes: Stakes) -> float:
        """What an attack is worth besides the harm in its odds: conditions, less heat and ammunition."""
        return 0

    def actions(
        self, scene: Scene[Any], unit: Unit[Any], stakes: Stakes
    ) -> Iterable[tuple[float, Action[Any]]]:
        """The game's own actions that would do some good, with their worth. They need not be legal."""
        return ()

    def is_dying(self, unit: Unit[Any]) -> bool:
        """Whether it is down, and an ally beside it could help."""
        return False

    def loss(
        self,
        scene: Scene[Any],
        unit: Unit[Any],
        kind: str,
        amount: float,
        stakes: Stakes,
        kinds: Sequence[str],
    ) -> float | None:
        """What damage costs one of the side's own units, where that is not just its share of health.

        `kinds` are those of a blow that is about to land, such as the part that it will land on.
        """
        return None

    def chance_on_a_reroll(self, needed: int) -> float:
        """That an attack hits when its die is rolled again, and must show at least this."""
        return _BLIND_CHANCE

    def healing(self, scene: Scene[Any], unit: Unit[Any], kind: str, amount: float, stakes: Stakes) -> float:
        """What healing is worth to one of the side's own units."""
        health = scene.ruleset.describe(unit, scene).health
        return restored_share(health, 1, amount / 20)

    def special(self, scene: Scene[Any], unit: Unit[Any], word: str, stakes: Stakes) -> float:
        """What an effect that only this game has is worth to the unit that it falls on."""
        return self.weights.get(word, 0) * stakes.attack

    def answer(
        self, scene: Scene[Any], step: Step[Any], choices: Sequence[Choice], stakes: Stakes
    ) -> str | None:
        """The choice to make when one of the game's own steps asks, if it knows better than the best odds."""
        return None


def restored_share(now: float, full: float, amount: float) -> float:
    """The share of its health that a unit would owe to so much healing."""
    restored = max(0, min(amount, full - now))
    return restored / (now + restored) if restored else 0
