"""What a hand or a blade can reach. A window stops both, though it can be seen through."""

from itertools import pairwise

from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.sight import Post, clear_lines


def is_behind_window(scene: Scene[S], first: Unit[S] | Post, second: Unit[S] | Post) -> bool:
    """Whether they see each other through windows alone."""
    if not (windows := scene.board.windows):
        return False
    lines = list(clear_lines(scene.board, scene._as_post(first), scene._as_post(second)))
    return bool(lines) and all(not windows.isdisjoint(pairwise(line)) for line in lines)


def can_touch(scene: Scene[S], first: Unit[S] | Post, second: Unit[S] | Post) -> bool:
    """At any distance."""
    return scene.sees(first, second) and not is_behind_window(scene, first, second)


def is_within_arms_reach(scene: Scene[S], first: Unit[S] | Post, second: Unit[S] | Post) -> bool:
    return scene.distance(first, second) <= 1 and can_touch(scene, first, second)


def require_no_window(scene: Scene[S], unit: Unit[S], target: Unit[S]) -> None:
    if is_behind_window(scene, unit, target):
        raise Refusal("window", f"{target.name} is behind a window, which stops melee.")
