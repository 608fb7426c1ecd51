"""Areas that follow from where something is, with nothing left to choose, and the hexes that can be picked."""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.queries.holding import is_related
from combat.abilities.queries.sites import origin_of, sites
from combat.abilities.queries.testing import holds, with_target
from combat.abilities.records import Context
from combat.abilities.rules import rules_of
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.hexes import patterns
from combat.hexes.coords import Hex, gap, grown
from combat.hexes.lines import lines_between
from combat.hexes.sight import Post, post_at
from combat.kit.areas import Area, VerticalReach, covered
from combat.kit.ranges import hexes_in_range

_LARGEST = 50


def caught_by(scene: Scene[Any], context: Context, effect: parts.Catch) -> Context:
    """The context with the area, and with those in it as its targets."""
    if (area := area_of(scene, context, effect)) is None:
        return replace(context, targets=(), area=())
    inside = replace(context, area=area.hexes, origin=area.origin.hexes)
    if effect.shape == "rolling":
        # Pushes from so far back along the line all go its way.
        start, end = scene.unit(context.me).at, context.area[-1]
        inside = replace(inside, origin=(Hex(*(start[n] - _LARGEST * (end[n] - start[n]) for n in (0, 1))),))
    targets = tuple(
        unit.id
        for unit in covered(scene, area, needs_sight=effect.at != "area" and effect.shape != "chain")
        if not scene.defeated(unit)
        and unit.id != context.spared
        and is_related(effect.affects, context.me, context.side, unit)
        and holds(scene, with_target(inside, unit), effect.where)
    )
    return replace(inside, targets=targets)


def area_in_hand(scene: Scene[Any], context: Context) -> tuple[Hex, ...]:
    """The one that was chosen or attacked, or else the one that the ability comes from."""
    own = next((each.hexes for each in sites(scene) if each.key == context.site), ())
    return context.area or own


def area_of(scene: Scene[Any], context: Context, effect: parts.Catch) -> Area | None:
    me, event = scene.unit(context.me), context.event
    if effect.shape == "rolling":
        return _rolled(scene, me, context, effect)
    if effect.shape == "chain":
        stops = [me.at, *(scene.unit(key).at for key in context.targets)]
        lines = (at for leg in pairwise(stops) for at in lines_between(*leg)[0] if at not in scene.hexes(me))
        return Area(tuple(dict.fromkeys(lines)), scene.post(me))
    target = scene.state.units.get(next(iter(context.targets), ""))
    if effect.at == "area":
        hexes = area_in_hand(scene, context)
        start = context.origin or hexes[:1]
        return Area(hexes, Post(start, scene.board.skyline.get(start[0], (0,))[0])) if hexes else None
    start = {
        "me": scene.hexes(me),
        "target": scene.hexes(target) if target else (),
        "placed": origin_of(scene, context),
        "hex": (context.at,) if context.at else (),
        "left": scene.hexes(me, event.origin) if event and event.origin else (),
    }[effect.at]
    if not start or start[0] not in scene.board.cells:
        return None
    post = scene.post(me) if effect.at == "me" else Post(start, post_at(scene.board, start[0]).level)
    size = min(_LARGEST, rules_of(scene).hexes(scene, effect.size)) if effect.size else 0
    hexes = (
        patterns.burst(start, size) if effect.shape == "burst" else _pointed(scene, context, effect, start)
    )
    span = VerticalReach(post.level, me.altitude if effect.at == "me" else 0, effect.height or size)
    return Area(tuple(at for at in hexes if at in scene.board.cells), post, span=span)


def _rolled(scene: Scene[Any], me: Unit[Any], context: Context, effect: parts.Catch) -> Area | None:
    """It rolls from its user until a wall or higher ground stops it."""
    before = min(scene.hexes(me), key=context.area[0].distance) if context.area else me.at
    for at in context.area:
        post = post_at(scene.board, at)
        if (before, at) in scene.board.closed or post.level > scene.board.cells[before].surface + 1:
            return None
        area = Area(patterns.blast(at, effect.size), post, span=VerticalReach(post.level, 0, effect.size))
        near = (each for each in covered(scene, area) if each.id != me.id and scene.in_play(each))
        if any(holds(scene, with_target(context, each), effect.where) for each in near):
            return area._replace(hexes=tuple(each for each in area.hexes if each in scene.board.cells))
        before = at
    return None


def _pointed(
    scene: Scene[Any], context: Context, effect: parts.Catch, start: tuple[Hex, ...]
) -> tuple[Hex, ...]:
    """It starts beside its origin, and points at the chosen hex or else at the unit that it concerns."""
    keys = (context.them, *context.targets)
    marks = (context.at, *(scene.state.units[key].at for key in keys if key in scene.state.units))
    if (mark := next((at for at in marks if at and at not in start), None)) is None:
        return ()
    if effect.backwards:
        mark = Hex(*(2 * start[0][axis] - mark[axis] for axis in (0, 1)))
    edge = min(start, key=mark.distance)
    size = min(_LARGEST, max(1, rules_of(scene).hexes(scene, effect.size)))
    if mark == edge:
        return ()
    line = patterns.line(edge, mark, size + 1)[1:]
    if effect.shape == "line":
        return line
    if getattr(scene.state.house_rules, "symmetric_cones", False):
        return patterns.symmetric_cone(line[0], round(edge.bearing(mark)) % 6, size)
    return patterns.cone(line[0], int(edge.bearing(mark)) % 6, size)


def pickable(
    scene: Scene[Any], me: Unit[Any], context: Context, effect: parts.AtHexes, taken: tuple[Hex, ...]
) -> list[Hex]:
    """Nearest first."""
    rules = rules_of(scene)
    reach = rules.usual_reach(scene, me)[1] if effect.range is None else rules.hexes(scene, effect.range)
    target = scene.state.units.get(next(iter(context.targets), ""))
    if effect.near == "area":
        hexes = list(area_in_hand(scene, context))
    elif effect.near == "target":
        hexes = list(grown(scene.hexes(target), max(1, reach))) if target else []
    else:
        hexes = list(hexes_in_range(scene, me, max(1, reach), effect.needs_sight))

    def suits(at: Hex) -> bool:
        apart = gap([at], taken) if taken else None
        is_spaced = (
            apart is None or {"any": apart > 0, "apart": apart > 1, "touching": apart == 1}[effect.spacing]
        )
        return at in scene.board.skyline and is_spaced and not (effect.free and scene.occupant(at))

    return sorted(filter(suits, hexes), key=lambda at: (me.at.distance(at), at))
