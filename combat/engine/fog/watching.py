"""What some units see between them: as far as their sight range, and on a dark map only what is lit or near."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from combat.engine.fog.light import lit_ground, lit_hexes
from combat.engine.scene import Scene
from combat.engine.senses import shining, unlit_reach
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.hexes.region import Region
from combat.hexes.sight import Post, Watcher, field_of_view, spotted


class Watchers(NamedTuple):
    """How far each sees what is `lit`, and what is `unlit`. The second is None unless darkness hides things."""

    lit: tuple[Watcher, ...]
    unlit: tuple[Watcher, ...] | None


def hides_the_unlit(scene: Scene[S]) -> bool:
    return scene.board.lighting == "dark" and scene.state.settings.fog == "sight"


def watchers_of(scene: Scene[S], units: Sequence[Unit[S]]) -> Watchers:
    lit = tuple(Watcher(scene.post(unit), _sight_range(scene, unit)) for unit in units)
    if not hides_the_unlit(scene):
        return Watchers(lit, None)
    pairs = zip(units, lit, strict=True)
    return Watchers(lit, tuple(Watcher(post, min(reach, unlit_reach(unit))) for unit, (post, reach) in pairs))


def ground_seen(scene: Scene[S], watchers: Watchers) -> Region:
    in_line = field_of_view(scene.board, watchers.lit)
    if watchers.unlit is None:
        return in_line
    return in_line.intersection(lit_ground(scene)).union(field_of_view(scene.board, watchers.unlit))


def posts_seen(scene: Scene[S], watchers: Watchers, posts: Iterable[Post]) -> Iterator[bool]:
    """For each post, whether any of them sees it."""
    if watchers.unlit is None:
        return spotted(scene.board, watchers.lit, posts)
    posts = list(posts)
    lit_parts = (post._replace(hexes=lit_hexes(scene, post)) for post in posts)
    lit, near = spotted(scene.board, watchers.lit, lit_parts), spotted(scene.board, watchers.unlit, posts)
    return map(any, zip(lit, near, strict=True))


def ground_passed(scene: Scene[S], walker: Unit[S], path: Sequence[Hex]) -> Region:
    """What a walker made out on its way through the dark, by its own light or without."""
    reach = min(_sight_range(scene, walker), max(shining(walker), unlit_reach(walker)))
    return field_of_view(scene.board, [Watcher(scene.post(walker, at), reach) for at in path])


def _sight_range(scene: Scene[S], unit: Unit[S]) -> int:
    return scene.board.sight_range if unit.sight_range is None else unit.sight_range
