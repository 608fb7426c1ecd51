"""Where areas, traps and deployed units are, and what they do to sight and to movement."""

from collections.abc import Iterator, Sequence
from typing import Any

from combat.abilities.records import Context, Lasting
from combat.engine.scene import Scene
from combat.engine.state import Unit
from combat.hexes.coords import Hex, gap
from combat.hexes.lines import lines_between
from combat.hexes.sight import Post


def is_working(scene: Scene[Any], site: Lasting) -> bool:
    """It does nothing until it has armed, nor once the unit that it rests on is out of play."""
    if site.waits:
        return False
    anchor, owner = scene.state.units.get(site.anchor), scene.state.units.get(site.holder)
    return not (owner and owner.hidden) and (not site.anchor or bool(anchor and scene.in_play(anchor)))


def hexes_of(scene: Scene[Any], site: Lasting) -> tuple[Hex, ...]:
    anchor = scene.state.units.get(site.anchor)
    return site.hexes or (scene.hexes(anchor) if anchor else ())


def origin_of(scene: Scene[Any], context: Context) -> tuple[Hex, ...]:
    """What pushes go away from, unless that is the user."""
    anchor = scene.state.units.get(context.anchor)
    return context.origin or (scene.hexes(anchor) if anchor else ())


def is_near(scene: Scene[Any], site: Lasting, unit: Unit[Any], reach: int, wholly: bool = False) -> bool:
    """A `reach` of 0 means inside it."""
    hexes, own = hexes_of(scene, site), scene.hexes(unit)
    if not hexes or (site.height is not None and unit.altitude > site.height):
        return False
    if not site.hexes and abs(scene.level(unit) - scene.level(scene.unit(site.anchor))) > reach:
        return False
    inside = (at in hexes if reach == 0 else gap([at], hexes) <= reach for at in own)
    return all(inside) if wholly else any(inside)


def is_between(hexes: Sequence[Hex], first: Sequence[Hex], second: Sequence[Hex]) -> bool:
    """Whether every line from one to the other crosses them."""
    crossed = set(hexes).difference(first, second)
    return bool(crossed) and all(
        not crossed.isdisjoint(line)
        for start in first
        for end in second
        for line in lines_between(start, end)
    )


def sites(scene: Scene[Any]) -> Sequence[Lasting]:
    state = scene.state
    if not state.lasting:
        return ()
    return state.remember("sites", lambda: [each for each in state.lasting.values() if each.is_placed])


def own_sites(scene: Scene[Any], owner: str, name: str) -> list[Lasting]:
    return [each for each in sites(scene) if (each.holder, each.name.casefold()) == (owner, name.casefold())]


def mines(scene: Scene[Any]) -> Iterator[Lasting]:
    return (each for each in sites(scene) if each.secret)


def is_screened(
    scene: Scene[Any], first: Unit[Any] | Post, second: Unit[Any] | Post, only_sight: bool
) -> bool:
    """Whether an area's edge keeps `first` from seeing `second`, or else from affecting it at all."""
    for site in sites(scene):
        if site.edge == "open" or not is_working(scene, site):
            continue
        area = set(site.hexes)
        here, there = (
            each.hexes if isinstance(each, Post) else scene.hexes(each) for each in (first, second)
        )
        if site.edge == "blinding":
            is_blinded = isinstance(first, Unit) and first.id != site.holder and not area.isdisjoint(here)
            if only_sight and is_blinded and area.isdisjoint(there):
                return True
        elif area.isdisjoint(here) and area.isdisjoint(there):
            if only_sight and is_between(site.hexes, here, there):
                return True
        elif any(
            area.issuperset(one) and area.isdisjoint(two) for one, two in ((here, there), (there, here))
        ):
            return True
    return False
