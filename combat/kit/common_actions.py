"""An action that every game has, at a price that each game sets."""

from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.state import S, Unit


class CommonAction(Action[S], frozen=True, kw_only=True):
    def check_price(self, scene: Scene[S], unit: Unit[S]) -> None:
        """Raise a `Refusal` if the unit cannot pay."""
        raise NotImplementedError

    def pay(self, fight: Fight[S], unit: Unit[S]) -> None:
        raise NotImplementedError
