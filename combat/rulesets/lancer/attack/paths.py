"""Attacks that go through what is in their way: a lance's line, and a shot that bores on before it is measured."""

from msgspec.structs import replace

from combat.engine.refusals import Refusal
from combat.engine.scene import Scene, units_on
from combat.hexes.coords import Hex
from combat.hexes.lines import lines_between, rays
from combat.rulesets.lancer.conditions import can_affect
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _nearest(first: tuple[Hex, ...], second: tuple[Hex, ...]) -> tuple[Hex, Hex]:
    return min(((one, other) for one in first for other in second), key=lambda two: two[0].distance(two[1]))


def units_along(scene: Scene[Sheet], unit: Combatant, hexes: tuple[Hex, ...], level: int) -> list[Combatant]:
    """The others on these hexes, but for those who fly above a shot that ends at that level."""
    highest = max(scene.level(unit), level)
    return [
        other
        for other in units_on(scene, hexes)
        if other.id != unit.id and not scene.defeated(other) and can_affect(unit, other)
        if not other.altitude or scene.level(other) <= highest
    ]


def line_to(scene: Scene[Sheet], unit: Combatant, target: Combatant) -> tuple[Hex, ...]:
    """Up to the target's own hex. Of two lines along an edge, it is the one with the most enemies over allies."""

    def gain(line: tuple[Hex, ...]) -> int:
        others = (each for each in units_along(scene, unit, line, scene.level(target)) if not each.hidden)
        return sum(-1 if each.side == unit.side else 1 for each in others)

    return max(
        (tuple(line[1:]) for line in lines_between(*_nearest(scene.hexes(unit), scene.hexes(target)))),
        key=gain,
    )


def bored(
    scene: Scene[Sheet], unit: Combatant, towards: tuple[Hex, ...], length: int
) -> tuple[tuple[Hex, ...], Combatant]:
    """The path, and the unit as if it shot from the end of it."""
    start, mark = _nearest(scene.hexes(unit), towards)
    if start.distance(mark) <= length:
        raise Refusal("too_near", f"This shot comes out {length} hexes away. Aim beyond that.")
    path = tuple(rays(start, mark, length)[0][1:])
    if path[-1] not in scene.board.cells:
        raise Refusal("off_map", "This shot would come out off the map.")
    return path, replace(unit, at=path[-1], sheet=replace(unit.sheet, size=1))
