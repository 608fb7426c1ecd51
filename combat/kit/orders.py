"""Turn orders that games share."""

from collections.abc import Sequence

from combat.engine.checks import Modifier
from combat.engine.fight import Fight
from combat.engine.ruleset import TurnOrder
from combat.engine.scene import Scene, is_idle
from combat.engine.state import PARTY, S, Unit


class Initiative(TurnOrder[S]):
    """Highest roll first; the players win ties. Units of one `group` share a roll."""

    die: str
    each_round = False

    def modifiers(self, unit: Unit[S]) -> Sequence[Modifier]:
        return ()

    def join(self, fight: Fight[S], units: Sequence[Unit[S]]) -> None:
        for unit in units:
            score = self._score(fight, unit)
            turn = fight.state.turn
            order = list(turn.order)
            # Slot in, rather than sort, to keep any order that the GM has set by hand.
            later = (
                index
                for index, other in enumerate(order)
                if other in fight.state.units
                and (turn.initiative.get(other, 0), fight.unit(other).side == PARTY)
                < (score, unit.side == PARTY)
            )
            order.insert(next(later, len(order)), unit.id)
            fight.change_turn(order=tuple(order), initiative={**turn.initiative, unit.id: score})

    def new_round(self, fight: Fight[S]) -> None:
        if self.each_round:
            fight.change_turn(order=(), initiative={})
            units = fight.state.units.values()
            self.join(
                fight, [unit for unit in units if not (unit.hidden or unit.dormant or is_idle(fight, unit))]
            )

    def _score(self, fight: Fight[S], unit: Unit[S]) -> int:
        if fight.defeated(unit):
            return 0
        rolled = fight.state.turn.initiative
        for other in fight.units:
            if unit.group and other.group == unit.group and other.id in rolled:
                return rolled[other.id]
        face, modifiers = self._roll(fight, unit)
        score = face + sum(modifier.value for modifier in modifiers)
        fight.tell(unit, f" has initiative {score}.", kind="roll", modifiers=modifiers)
        return score

    def _roll(self, fight: Fight[S], unit: Unit[S]) -> tuple[int, list[Modifier]]:
        modifiers = [modifier for modifier in self.modifiers(unit) if modifier.value]
        return fight.roll(self.die, "initiative").total, modifiers


class AlternatingSides(TurnOrder[S]):
    """The players go first; then sides take turns to choose a unit, straight on from one round into the next."""

    def next(self, scene: Scene[S], waiting: Sequence[Unit[S]]) -> Unit[S] | str:
        last = scene.state.turn.last_side
        sides = list(
            dict.fromkeys([PARTY, *(unit.side for unit in scene.state.units.values() if not unit.hidden)])
        )
        after = sides.index(last) + 1 if last in sides else 0
        return next(
            side for side in sides[after:] + sides[:after] if any(unit.side == side for unit in waiting)
        )
