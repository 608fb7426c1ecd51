"""Being knocked back."""

from itertools import pairwise

from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.hexes.lines import offsets
from combat.rulesets.lancer.conditions import can_fly
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples
from combat.rulesets.lancer.movement.terrain import (
    DangerousTerrain,
    Fall,
    fall_damage,
    ground_level,
    is_dangerous,
)
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Knockback(Step[Sheet], frozen=True, tag="push"):
    """The unit moves straight away from the middle of `source` until it is blocked. This provokes nothing."""

    source: tuple[Hex, ...]
    distance: int

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        hexes = fight.hexes(unit)
        q, r = (
            sum(at[axis] for at in hexes) * len(self.source)
            - sum(at[axis] for at in self.source) * len(hexes)
            for axis in (0, 1)
        )
        line = [Hex(unit.at.q + at.q, unit.at.r + at.r) for at in offsets(q, r, self.distance)[0]]
        path, level, drop = [unit.at], fight.level(unit), 0
        for start, end in pairwise(line):
            before, after = fight.hexes(unit, start), fight.hexes(unit, end)
            walled = any(crossing in fight.board.closed for crossing in zip(before, after, strict=True))
            ground = ground_level(fight, after)
            if walled or not fight.fits(unit, end) or ground > level:
                break
            path.append(end)
            if not (unit.altitude and can_fly(unit)):
                level, drop = ground, max(drop, level - ground)
        if len(path) == 1:
            return
        altitude = level - ground_level(fight, fight.hexes(unit, path[-1]))
        fight.tell(
            fight.update(unit, at=path[-1], altitude=min(1000, altitude)), " is knocked back.", path=path
        )
        drop_broken_grapples(fight)
        if fall_damage(drop) and not can_fly(unit):
            fight.then(Fall(unit=unit.id, levels=drop))
        if any(is_dangerous(fight, fight.hexes(unit, at)) for at in path[1:]):
            fight.then(DangerousTerrain(unit=unit.id, crossed=True))


def knockback_steps(
    fight: Fight[Sheet], user: Combatant, origin: tuple[Hex, ...], targets: list[Combatant], distance: int
) -> list[Knockback]:
    """The farthest goes first, to make room. A unit at the very origin is pushed away from the user."""
    return [
        Knockback(
            unit=target.id,
            source=fight.hexes(user) if origin[0] in fight.hexes(target) else origin,
            distance=distance,
        )
        for target in sorted(targets, key=lambda target: -target.at.distance(origin[0]))
        if distance
    ]
