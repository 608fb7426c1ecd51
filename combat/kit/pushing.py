"""The straight line along which a unit is pushed or pulled."""

from itertools import pairwise

from combat.engine.scene import Scene
from combat.engine.state import S, Unit
from combat.hexes.coords import Hex
from combat.hexes.lines import offsets


def pushing_line(scene: Scene[S], unit: Unit[S], source: tuple[Hex, ...], distance: int) -> list[Hex]:
    """From the unit's hex straight away from the middle of `source`. A negative distance pulls."""
    hexes, sign = scene.hexes(unit), -1 if distance < 0 else 1
    q, r = (
        sign * (sum(at[axis] for at in hexes) * len(source) - sum(at[axis] for at in source) * len(hexes))
        for axis in (0, 1)
    )
    if distance < 0:
        distance = min(-distance, min(map(unit.at.distance, source)))
    return [Hex(unit.at.q + at.q, unit.at.r + at.r) for at in offsets(q, r, distance)[0]]


def pushed_through(scene: Scene[S], unit: Unit[S], source: tuple[Hex, ...], distance: int) -> list[Hex]:
    """The hexes of that line that it enters, up to a wall or a unit."""
    entered = []
    for start, end in pairwise(pushing_line(scene, unit, source, distance)):
        crossings = zip(scene.hexes(unit, start), scene.hexes(unit, end), strict=True)
        if any(crossing in scene.board.closed for crossing in crossings) or not scene.fits(unit, end):
            break
        if scene.ruleset._abilities.ground(scene, unit).obstacle(
            *(scene.hexes(unit, at) for at in (start, end))
        ):
            break
        entered.append(end)
    return entered


def in_pushing_order(
    scene: Scene[S], user: Unit[S], origin: tuple[Hex, ...], targets: list[Unit[S]], distance: int
) -> list[tuple[Unit[S], tuple[Hex, ...]]]:
    """Each with its source. Whoever would be in the way goes first. One at the origin is pushed by the user."""
    return [
        (target, scene.hexes(user) if origin[0] in scene.hexes(target) else origin)
        for target in sorted(targets, key=lambda target: -distance * target.at.distance(origin[0]))
        if distance > 0 or (distance and origin[0] not in scene.hexes(target))
    ]
