"""Units that are left on impassable ground."""

from combat.engine.fight import Fight
from combat.engine.scene import is_stranded
from combat.engine.state import S


def settle(fight: Fight[S]) -> None:
    """A flier that has come down there, or a unit that the GM has painted under, goes to the nearest ground."""
    if fight.state.stack or not fight.board.has_impassable:
        return
    for unit in fight.units:
        if is_stranded(fight, unit) and (at := fight.free_hex_near(unit)) != unit.at:
            fight.tell(
                fight.update(unit, at=at),
                " cannot stay on impassable ground, and ends up beside it.",
                tone="warn",
            )
