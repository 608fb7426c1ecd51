"""Placing a pattern: where it may go, which hexes it covers and whom it catches."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from combat.engine.display import capitalised
from combat.engine.limits import require_pattern
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, units_on
from combat.engine.state import S, Unit
from combat.hexes import patterns
from combat.hexes.coords import Hex, distances_from, gap, grown
from combat.hexes.lines import rays
from combat.hexes.patterns import Pattern
from combat.hexes.sight import Post, post_at
from combat.work import checkpoint

# How many placements that hit a target are compared for the allies that they spare.
_WEIGHED = 100

# The house rule, for a game whose lines and cones a GM may reshape.
SymmetricCones = Annotated[
    bool,
    Meta(
        title="Symmetric cones",
        description="Centre cones on a hex row (7, 17 or 31 hexes) instead of the exact triangle (6, 15 or 28).",
    ),
]


class Spread(NamedTuple):
    """A pattern as a weapon or effect has it. Without a `range`, it starts at its user.

    `needs_sight` is about placing it. One that `hits_unseen` also catches those whom its origin cannot see,
    and a burst that `hits_centre` catches the unit that it is centred on.
    """

    pattern: Pattern
    range: int | None = None
    needs_sight: bool = True
    symmetric_cones: bool = False
    hits_unseen: bool = False
    hits_centre: bool = False


class Placement(Struct, frozen=True, omit_defaults=True):
    """The fields of an attack that say where a pattern goes. A `target` alone means wherever hits that unit."""

    target: str | None = None
    aim: Hex | None = None
    origin: Hex | None = None
    direction: int | None = None


class VerticalReach(NamedTuple):
    """How far up and down a pattern goes: `reach` levels from a unit at this `level` and `altitude`."""

    level: int
    altitude: int
    reach: int

    def holds(self, scene: Scene[S], unit: Unit[S]) -> bool:
        """A pattern follows the ground, so a hill alone takes nobody out of it."""
        return (
            abs(unit.altitude - self.altitude) <= self.reach
            or abs(scene.level(unit) - self.level) <= self.reach
        )


class Area(NamedTuple):
    """Cover and sight run from `origin`. `centre` is the unit that a burst is centred on."""

    hexes: tuple[Hex, ...]
    origin: Post
    centre: str | None = None
    span: VerticalReach | None = None


def place(scene: Scene[S], user: Unit[S], spread: Spread, placement: Placement) -> Area:
    """The area covered, or a `Refusal` that says why it cannot go there."""
    require_pattern(spread.pattern)
    shape = spread.pattern.shape
    if shape == "burst":
        area = _burst(scene, user, spread, placement)
    elif placement.target is not None and placement.aim is None and placement.origin is None:
        return place(scene, user, spread, reaching(scene, user, spread, scene.unit(placement.target)))
    elif shape == "blast":
        centre = placement.aim or placement.origin
        if centre is None:
            raise Refusal("no_aim", "Choose a hex for the centre of the blast.")
        area = Area(patterns.blast(centre, spread.pattern.size), _origin_at(scene, user, spread, centre))
    else:
        area = _line_or_cone(scene, user, spread, placement)
    hexes = tuple(at for at in area.hexes if at in scene.board.cells)
    if not hexes:
        raise Refusal("off_map", "That would all fall off the map.")
    reach = (spread.range or 0) + spread.pattern.size
    return area._replace(
        hexes=hexes, span=area.span or VerticalReach(scene.level(user), user.altitude, reach)
    )


def burst_round(scene: Scene[S], centre: Unit[S], size: int) -> Area:
    """It refuses nothing, so it also serves for a burst that is always on."""
    post = scene.post(centre)
    hexes = tuple(at for at in patterns.burst(post.hexes, size) if at in scene.board.cells)
    return Area(hexes, post, centre.id, VerticalReach(post.level, centre.altitude, size))


def is_in_burst(scene: Scene[S], centre: Unit[S], size: int, unit: Unit[S]) -> bool:
    """Whether `burst_round` would have the unit `covered`, without listing its hexes."""
    return (
        gap(scene.hexes(centre), scene.hexes(unit)) <= size
        and VerticalReach(scene.level(centre), centre.altitude, size).holds(scene, unit)
        and scene.sees(centre, unit)
    )


def covered(scene: Scene[S], area: Area, needs_sight: bool = True) -> list[Unit[S]]:
    """Who is inside and can be seen from the origin, the fallen too, in the scenario's order.

    In a `Fight` that includes hidden units, which an area hits though they are out of play.
    """
    return [
        unit
        for unit in units_on(scene, area.hexes)
        if (area.span is None or area.span.holds(scene, unit))
        and (scene.sees(area.origin, unit) if needs_sight else not scene.is_cut_off(area.origin, unit))
    ]


def caught(scene: Scene[S], area: Area, needs_sight: bool = True, spare_centre: bool = True) -> list[Unit[S]]:
    """Those `covered` who are still in the fight."""
    return [
        unit
        for unit in covered(scene, area, needs_sight)
        if not scene.defeated(unit) and not (spare_centre and unit.id == area.centre)
    ]


def victims(scene: Scene[S], spread: Spread, area: Area) -> list[Unit[S]]:
    return caught(scene, area, not spread.hits_unseen, not spread.hits_centre)


def reaching(
    scene: Scene[S], user: Unit[S], spread: Spread, target: Unit[S], sparing: bool = False
) -> Placement:
    """The most direct legal placement that catches the target; if `sparing`, the one with fewest allies in it."""
    if target.is_scenery:
        raise Refusal("no_aim", f"Aim the {spread.pattern} at a hex. It hits the scenery inside it.")
    marks = set(scene.hexes(target))
    best: tuple[int, Placement] | None = None
    weighed = 0
    for placement in candidates(scene, user, spread, marks):
        try:
            if placement != Placement() and marks.isdisjoint(outline(scene.hexes(user), spread, placement)):
                continue
            hit = victims(scene, spread, place(scene, user, spread, placement))
        except Refusal:
            continue
        if any(unit.id == target.id for unit in hit):
            allies = sum(unit.side == user.side and not unit.hidden for unit in hit) if sparing else 0
            if allies == 0:
                return placement
            best = best if best and best[0] <= allies else (allies, placement)
            if (weighed := weighed + 1) == _WEIGHED:
                break
    if best is None:
        raise Refusal("out_of_range", f"No legal placement of the {spread.pattern} reaches {target.name}.")
    return best[1]


def outline(footprint: tuple[Hex, ...], spread: Spread, placement: Placement) -> tuple[Hex, ...]:
    """The hexes of a pattern placed by hex, legal or not."""
    checkpoint()
    require_pattern(spread.pattern)
    size, aim, origin = spread.pattern.size, placement.aim, placement.origin
    if spread.pattern.shape == "cone":
        if origin is None or placement.direction is None:
            raise Refusal("no_aim", "A cone needs its first hex and a direction.")
        cone = patterns.symmetric_cone if spread.symmetric_cones else patterns.cone
        return cone(origin, placement.direction, size)
    if aim is None:
        raise Refusal("no_aim", f"Choose a hex to aim the {spread.pattern.shape} at.")
    if spread.pattern.shape != "line":
        return patterns.blast(aim, size)
    if origin is not None and origin != aim:
        return patterns.line(origin, aim, size)
    if aim in footprint:
        raise Refusal("no_aim", "Aim the line away from its user.")
    edge = min(footprint, key=lambda at: (at.distance(aim), _squared(at, aim)))
    skipped = 1 if origin is None else edge.distance(aim)
    return rays(edge, aim, skipped + size)[0][skipped : skipped + size]


def candidates(scene: Scene[S], user: Unit[S], spread: Spread, marks: set[Hex]) -> Iterator[Placement]:
    """Placements, not all legal, among which are the legal ones that touch the `marks`."""
    require_pattern(spread.pattern)
    footprint, shape, size = scene.hexes(user), spread.pattern.shape, spread.pattern.size
    if shape == "line":
        in_reach = [mark for mark in marks if 0 < gap([mark], footprint) <= size]
        yield from (
            Placement(aim=mark) for mark in sorted(in_reach, key=lambda at: (gap([at], footprint), at))
        )
    if spread.range is None and shape != "blast":
        yield from [Placement()] if shape == "burst" else from_edges(footprint, spread)
        return
    reach = 1 if spread.range is None else spread.range
    near = sorted(mark for mark in marks if gap([mark], footprint) <= reach + size)
    starts = [
        (to_mark, to_user, at)
        for at, to_mark in distances_from(near, size).items()
        if at in scene.board.cells and (to_user := gap([at], footprint)) <= reach
    ]
    for _, _, start in sorted(starts):
        if shape == "cone":
            yield from (Placement(origin=start, direction=direction) for direction in range(6))
        elif shape == "line":
            yield from (Placement(origin=start, aim=mark) for mark in near if start.distance(mark) < size)
        else:
            yield Placement(aim=start)


@lru_cache(maxsize=64)
def from_edges(footprint: tuple[Hex, ...], spread: Spread) -> Mapping[Placement, tuple[Hex, ...]]:
    """Every line or cone that starts beside a footprint and runs away from it, with its hexes."""
    found = []
    length = max(1, spread.pattern.size - 1)
    for origin in sorted(grown(footprint, 1).difference(footprint)):
        if spread.pattern.shape == "cone":
            found += [Placement(origin=origin, direction=direction) for direction in range(6)]
        else:
            found += [Placement(origin=origin, aim=aim) for aim in ring(origin, length)]
    shapes = {outline(footprint, spread, each): each for each in found if _runs_away(footprint, spread, each)}
    return {placement: hexes for hexes, placement in shapes.items()}


def ring(centre: Hex, radius: int) -> list[Hex]:
    """The hexes at a distance, in the order of the directions."""
    return [centre.step(side, radius).step(side + 2, along) for side in range(6) for along in range(radius)]


def _runs_away(footprint: tuple[Hex, ...], spread: Spread, placement: Placement) -> bool:
    """Whether it starts beside the footprint, and each step along it is a step further off."""
    # A shape one hex long has a direction all the same.
    longer = spread._replace(pattern=Pattern(spread.pattern.shape, max(2, spread.pattern.size)))
    hexes = outline(footprint, longer, placement)
    ends = hexes if spread.pattern.shape == "cone" else (hexes[0], hexes[-1])
    symmetric = spread.pattern.shape == "cone" and spread.symmetric_cones
    if symmetric and placement.direction is not None and len(footprint) > 1:
        # No hex row leaves a large footprint's flat side squarely, so there only the middle row must run away.
        ends = (hexes[0], hexes[0].step(placement.direction))
    return all(gap([at], footprint) == 1 + hexes[0].distance(at) for at in ends)


def _line_or_cone(scene: Scene[S], user: Unit[S], spread: Spread, placement: Placement) -> Area:
    footprint = scene.hexes(user)
    if placement.origin is None and placement.aim is None and placement.direction is not None:
        direction = placement.direction
        start = next(at for step in range(1, 5) if (at := user.at.step(direction, step)) not in footprint)
        placement = Placement(origin=start, direction=direction)
    if placement.aim is None and placement.origin is not None and spread.pattern.shape == "line":
        aim = placement.origin if placement.direction is None else placement.origin.step(placement.direction)
        if placement.target is not None:
            aim = min(scene.hexes(scene.unit(placement.target)), key=placement.origin.distance)
        placement = Placement(origin=placement.origin, aim=aim)
    hexes = outline(footprint, spread, placement)
    if placement.origin is None:
        return Area(hexes, scene.post(user))
    if spread.range is not None:
        return Area(hexes, _origin_at(scene, user, spread, placement.origin))
    if gap([placement.origin], footprint) != 1:
        raise Refusal(
            "bad_origin", f"With no Range, a {spread.pattern.shape} starts in a hex beside its user."
        )
    if not _runs_away(footprint, spread, placement):
        raise Refusal(
            "bad_direction", f"With no Range, a {spread.pattern.shape} must run away from its user."
        )
    return Area(hexes, scene.post(user))


def _burst(scene: Scene[S], user: Unit[S], spread: Spread, placement: Placement) -> Area:
    size, centre = spread.pattern.size, user
    aim = placement.aim or placement.origin
    if spread.range is None:
        if aim is not None or placement.target not in (None, user.id):
            raise Refusal("bad_origin", "With no Range, a burst is centred on its user.")
    elif placement.target is not None:
        centre = scene.unit(placement.target)
        _require_reach(scene, user, spread, scene.post(centre), centre.name)
    elif aim is not None:
        return Area(patterns.blast(aim, size), _origin_at(scene, user, spread, aim))
    return burst_round(scene, centre, size)


def _origin_at(scene: Scene[S], user: Unit[S], spread: Spread, at: Hex) -> Post:
    if at not in scene.board.cells:
        raise Refusal("off_map", f"{at} is not on the map.")
    if spread.needs_sight and at not in scene.board.skyline:
        raise Refusal("no_sight", f"{user.name} cannot see that hex.")
    origin = post_at(scene.board, at)
    _require_reach(scene, user, spread, origin, "that hex")
    return origin


def _require_reach(scene: Scene[S], user: Unit[S], spread: Spread, there: Post, name: str) -> None:
    reach = 1 if spread.range is None else spread.range
    if (distance := scene.distance(user, there)) > reach:
        raise Refusal("out_of_range", f"{capitalised(name)} is {distance} hexes away; the range is {reach}.")
    if spread.needs_sight and not scene.sees(user, there):
        raise Refusal("no_sight", f"{user.name} cannot see {name}.")


def _squared(first: Hex, second: Hex) -> int:
    """The square of the straight distance between two centres."""
    q, r = first.q - second.q, first.r - second.r
    return q * q + q * r + r * r
