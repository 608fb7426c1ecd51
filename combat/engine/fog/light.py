"""Where the light of lamps and carried lights falls. Whatever blocks sight blocks it."""

from collections.abc import Sequence

from combat.engine.scene import Scene, remember_with_layout
from combat.engine.senses import shining
from combat.engine.state import S, Unit
from combat.hexes.board import Board, Light
from combat.hexes.coords import Hex
from combat.hexes.region import Region
from combat.hexes.sight import Post, Watcher, field_of_view, post_at


def lit_ground(scene: Scene[S], height: int = 1) -> Region:
    """The hexes on which light falls on something of this height, which is a person's unless given."""
    if scene.state.seen_light is not None:
        return scene.state.seen_light

    def find() -> Region:
        board, units = scene.board, scene.state.units.values()
        carriers = tuple(Watcher(scene.post(unit), radius) for unit in units if (radius := shining(unit)))
        return board.remember(
            ("lit ground", carriers, height),
            lambda: _lamplight(board, height).union(field_of_view(board, carriers, height)),
        )

    return remember_with_layout(scene, ("lit ground", height), find)


def lit_hexes(scene: Scene[S], post: Post) -> tuple[Hex, ...]:
    """Those of its hexes in which it is lit. Something large or flying can catch light that misses the ground."""
    ground, cells = lit_ground(scene), scene.board.cells
    return tuple(
        at
        for at in post.hexes
        if at in ground
        or (at in cells and (height := post.eye - cells[at].surface) > 1 and at in lit_ground(scene, height))
    )


def light_seen(scene: Scene[S], region: Region | None, posts: Sequence[Post]) -> Region:
    """The lit hexes among those of a `region` that is in sight, or of all, and under the units that are seen."""
    ground = lit_ground(scene) if region is None else lit_ground(scene).intersection(region)
    return ground.union(Region.of(at for post in posts for at in lit_hexes(scene, post)))


def light_after_moving(before: Scene[S], after: Scene[S], mover: Unit[S], lamps: Sequence[Light]) -> Region:
    """The light that a side would expect once one of its carriers has moved. `lamps` are those that it can see."""
    board, seen = before.board, lit_ground(before)
    own = field_of_view(board, [Watcher(before.post(mover), shining(mover))])
    on = [
        Watcher(post_at(board, lamp.at), lamp.radius) for lamp in lamps if lamp.on and lamp.at in board.cells
    ]
    units = after.state.units.values()
    carriers = [Watcher(after.post(unit), radius) for unit in units if (radius := shining(unit))]
    return Region.of(seen.hexes - own.hexes).union(
        seen.intersection(field_of_view(board, on)), field_of_view(after.board, carriers)
    )


def _lamplight(board: Board, height: int) -> Region:
    """Each lamp's field outlasts the board, so a door or a switch costs only the lamps that it touches."""

    def find() -> Region:
        on = (lamp for lamp in board.lights if lamp.on and lamp.at in board.cells)
        return field_of_view(board, [Watcher(post_at(board, lamp.at), lamp.radius) for lamp in on], height)

    return board.remember(("lamplight", height), find)
