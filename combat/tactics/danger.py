"""How exposed a hex is. It rests on sight and terrain alone, so it gives away no enemy's sheet."""

from collections.abc import Iterable
from typing import Literal

from combat.engine.display import CoverRating, Overlay, Tone
from combat.engine.fog.watching import Watchers, hides_the_unlit, posts_seen
from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.board import Board
from combat.hexes.coords import Hex
from combat.hexes.sight import Post, Watcher, clear_lines

Sight = Literal["yes", "maybe", "no"]

_COVER = frozenset({"woods", "smoke", "barricade"})
_IN_COVER = 0.5
_MOST_COUNTED = 3
# How many hexes of sight line one overlay may trace. A very fast unit on a great map would hold up its table.
_MOST_TRACED = 200_000


def exposure(scene: Scene[S], unit: Unit[S], enemy: Unit[S], at: Hex) -> float:
    """1 if the enemy would have a clear shot at the unit standing `at`, a half through cover, and 0 with none."""
    board, watcher = scene.board, scene.post(enemy)
    post = scene.post(unit, at)
    known: dict[Post, float] = board.remember(("exposure", watcher), lambda: {watcher: 1})
    if post not in known:
        known[post] = _exposure(board, watcher, post)
    return known[post]


def sight_of(scene: Scene[S], unit: Unit[S], enemy: Unit[S]) -> Sight:
    """Whether the enemy sees the unit. It is "maybe" where that takes dark sight or an unusual sight range."""
    if not exposure(scene, unit, enemy, unit.at):
        return "no"
    if scene.state.settings.fog != "sight":
        return "yes"
    eyes, post = scene.post(enemy), scene.post(unit)
    ordinary = Watchers(
        (Watcher(eyes, scene.board.sight_range),), (Watcher(eyes, 1),) if hides_the_unlit(scene) else None
    )
    if any(posts_seen(scene, ordinary, [post])):
        return "yes"
    keenest = Watchers((Watcher(eyes, unit.at.distance(enemy.at)),), None)
    return "maybe" if any(posts_seen(scene, keenest, [post])) else "no"


def cover_against(scene: Scene[S], unit: Unit[S], enemy: Unit[S]) -> CoverRating:
    if rating := scene.ruleset._advice.cover(scene, unit, enemy):
        return rating
    return CoverRating("Cover", 1) if exposure(scene, unit, enemy, unit.at) == _IN_COVER else CoverRating()


def danger_overlays(scene: Scene[S], unit: Unit[S], hexes: Iterable[Hex]) -> list[Overlay]:
    """Each hex marked with how many known enemies would have a clear shot at it, nearest first."""
    board = scene.board
    enemies = [
        scene.post(each)
        for each in sorted(scene.enemies_of(unit), key=lambda each: unit.at.distance(each.at))
    ]
    graded: dict[tuple[int, bool], list[Hex]] = {}
    ungraded: list[Hex] = []
    traced = 0
    for at in sorted(hexes, key=unit.at.distance):
        if traced > _MOST_TRACED:
            ungraded.append(at)
            continue
        post, clear, is_seen = scene.post(unit, at), 0, False
        for enemy in enemies:
            traced += at.distance(enemy.hexes[0])
            shot = _exposure(board, enemy, post)
            clear, is_seen = clear + (shot == 1), is_seen or shot > 0
            if clear == _MOST_COUNTED:
                break
        graded.setdefault((clear, clear == 0 and is_seen), []).append(at)
    looks: dict[tuple[int, bool], tuple[Tone, str, str]] = {
        (0, False): ("good", "Out of their sight", ""),
        (0, True): ("info", "Seen only through cover", "½"),
        (1, False): ("warn", "Open to one enemy", "1"),
        (2, False): ("danger", "Open to two", "2"),
        (3, False): ("danger", "Open to three or more", "3+"),
    }
    overlays = [
        Overlay(tuple(graded[grade]), tone, "hatch" if grade[0] == 3 else "fill", label, mark)
        for grade, (tone, label, mark) in looks.items()
        if grade in graded
    ]
    return (
        [*overlays, Overlay(tuple(ungraded), "neutral", "fill", "Too far to judge")] if ungraded else overlays
    )


def _exposure(board: Board, watcher: Post, post: Post) -> float:
    most = 0.0
    for line in clear_lines(board, watcher, post):
        # The hex beside the watcher is cover that it shoots from.
        crossed = (board.cells.get(at) for at in line[2:] or line[-1:])
        if not any(cell is not None and cell.terrain in _COVER for cell in crossed):
            return 1
        most = _IN_COVER
    return most
