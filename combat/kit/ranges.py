"""Drawing a weapon's reach."""

from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.hexes.sight import in_sight, post_at

# A rifle can reach across any map; past this many hexes its reach is not drawn.
_DRAWN = 36


def hexes_in_range(
    scene: Scene[S], unit: Unit[S], reach: int, needs_sight: bool = True, height: int = 1
) -> dict[Hex, int]:
    """The hexes round a unit where it could hit a target of this `height`, each with its distance."""
    board, post, reach = scene.board, scene.post(unit), min(reach, _DRAWN)

    def survey() -> dict[Hex, int]:
        found = {}
        # No footprint reaches further than this from its first hex.
        for at in unit.at.within(reach + len(post.hexes) // 3):
            if at in board.skyline and at not in post.hexes:
                spot = post_at(board, at)._replace(height=height)
                distance = scene.distance(post, spot)
                if distance <= reach and (not needs_sight or in_sight(board, post, spot)):
                    found[at] = distance
        return found

    return board.remember(("in range", post, reach, needs_sight, height), survey)
