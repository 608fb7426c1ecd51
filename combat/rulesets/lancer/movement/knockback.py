"""Being knocked back."""

from combat.abilities.rules import announce_arrival
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.pushing import in_pushing_order, pushed_through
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
    """The unit moves straight away from `source`, or for a negative `distance` towards it. This provokes nothing."""

    source: tuple[Hex, ...]
    distance: int

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.destroyed:
            return
        path, level, drop = [unit.at], fight.level(unit), 0
        for end in pushed_through(fight, unit, self.source, self.distance):
            ground = ground_level(fight, fight.hexes(unit, end))
            if ground > level:
                break
            path.append(end)
            if not (unit.altitude and can_fly(unit)):
                level, drop = ground, max(drop, level - ground)
        if len(path) == 1:
            return
        altitude = level - ground_level(fight, fight.hexes(unit, path[-1]))
        fight.tell(
            fight.update(unit, at=path[-1], altitude=min(1000, altitude)),
            " is pulled." if self.distance < 0 else " is knocked back.",
            path=path,
        )
        drop_broken_grapples(fight)
        announce_arrival(fight, unit)
        if fall_damage(drop) and not can_fly(unit):
            fight.then(Fall(unit=unit.id, levels=drop))
        if any(is_dangerous(fight, fight.hexes(unit, at)) for at in path[1:]):
            fight.then(DangerousTerrain(unit=unit.id, crossed=True))


def knockback_steps(
    fight: Fight[Sheet], user: Combatant, origin: tuple[Hex, ...], targets: list[Combatant], distance: int
) -> list[Knockback]:
    return [
        Knockback(unit=target.id, source=source, distance=distance)
        for target, source in in_pushing_order(fight, user, origin, targets, distance)
    ]
