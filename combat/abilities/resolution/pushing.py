"""Being moved against one's will: who cannot be, and the events that follow."""

from typing import Any

from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import standing
from combat.abilities.records import Event, Shove
from combat.abilities.resolution.paying import count
from combat.abilities.rules import announce_arrival, hooks_of, rules_of
from combat.engine.fight import Fight
from combat.engine.state import Unit
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.pushing import pushed_through, pushing_line


def stands_firm(fight: Fight[Any], unit: Unit[Any], shove: Shove) -> bool:
    """It tells of what keeps the unit in its place. That never holds against the unit's own doing."""
    if shove.by == unit.id or not is_heard(fight, "immovable"):
        return False
    protection = standing(fight, unit, Event("forced", unit.id, shove.by))
    if cause := protection.trait("immovable"):
        fight.tell(unit, f" is not moved, because of {cause}.", ability=cause)
        count(fight, protection)
    return bool(cause)


def announce_push(
    fight: Fight[Any], before: Unit[Any], source: tuple[Hex, ...], distance: int, shove: Shove
) -> None:
    """Once a unit has gone as far as it could. Neither the map's edge nor whoever pulls it is a collision."""
    hooks, unit = hooks_of(fight), fight.unit(before.id)
    moved, kinds = before.at.distance(unit.at), tuple(map(normalised, shove.kinds))
    if moved:
        announce_arrival(fight, before)
        hooks.announce(fight, Event("forced", unit.id, shove.by, kinds, distance=moved))
    ahead = pushing_line(fight, before, source, distance)[moved + 1 :]
    hexes = fight.hexes(unit, ahead[0]) if ahead else ()
    if not hexes or any(at not in fight.board.cells or at in source for at in hexes):
        return
    is_walled = any(each in fight.board.closed for each in zip(fight.hexes(unit), hexes, strict=True))
    others = {other.id: other for at in hexes if (other := fight.occupant(at)) and other.id != unit.id}
    struck = [] if is_walled else [each for each in others.values() if not fight.body(each).inert]
    kinds = (*kinds, "unit" if struck else "obstruction")
    hooks.announce(fight, Event("collision", unit.id, shove.by, kinds, distance=moved))
    for other in struck:
        hooks.announce(fight, Event("pushed_into", other.id, shove.by, kinds))


class Pushed(Step[Any], frozen=True, tag="ability_push"):
    """Straight away from `source`, or for a negative `distance` towards it, and never uphill."""

    source: tuple[Hex, ...]
    distance: int
    shove: Shove = Shove()

    def run(self, fight: Fight[Any]) -> None:
        unit = fight.unit(self.unit)
        path, level = [unit.at], fight.level(unit)
        for at in pushed_through(fight, unit, self.source, self.distance):
            if fight.post(unit, at).level > level:
                break
            path.append(at)
        if len(path) > 1:
            verb = " is pulled." if self.distance < 0 else " is pushed."
            fight.tell(fight.update(unit, at=path[-1]), verb, path=path)
            rules_of(fight).after_moving(fight, unit)
        announce_push(fight, unit, self.source, self.distance, self.shove)
