"""Being knocked back."""

from itertools import pairwise

from msgspec.structs import replace

from combat.abilities.queries.holding import is_heard
from combat.abilities.records import Event, Shove
from combat.abilities.resolution.events import notice_of
from combat.abilities.resolution.pushing import announce_push, stands_firm
from combat.dice.rolling import RandomDice
from combat.engine.fight import Fight
from combat.engine.steps import Step
from combat.hexes.coords import Hex
from combat.kit.pushing import in_pushing_order, pushed_through
from combat.rulesets.lancer.conditions import untouchable_by
from combat.rulesets.lancer.damage.taking import fall_damage
from combat.rulesets.lancer.movement.flight import flight_of, is_airborne
from combat.rulesets.lancer.movement.grapples import drop_broken_grapples
from combat.rulesets.lancer.movement.riders import carry_riders
from combat.rulesets.lancer.movement.terrain import (
    DangerousTerrain,
    Fall,
    ground_level,
    is_dangerous,
)
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Knockback(Step[Sheet], frozen=True, tag="push"):
    """The unit moves straight away from `source`, or for a negative `distance` towards it. This provokes nothing."""

    source: tuple[Hex, ...]
    distance: int
    shove: Shove = Shove()
    warned: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        is_new = not self.warned and self.distance and self.shove.by != unit.id
        if is_new and (warning := notice_of(fight, Event("about_to_be_moved", unit.id, self.shove.by))):
            fight.then(warning, replace(self, warned=True))
            return
        if unit.sheet.destroyed or untouchable_by(unit) or stands_firm(fight, unit, self.shove):
            return
        path, level, drop = [unit.at], fight.level(unit), 0
        for end in pushed_through(fight, unit, self.source, self.distance):
            ground = ground_level(fight, fight.hexes(unit, end))
            if ground > level:
                break
            path.append(end)
            if not is_airborne(fight, unit):
                level, drop = ground, max(drop, level - ground)
        if len(path) == 1:
            announce_push(fight, unit, self.source, self.distance, self.shove)
            return
        if self._is_interrupted(fight, unit, path):
            return
        altitude = level - ground_level(fight, fight.hexes(unit, path[-1]))
        fight.tell(
            fight.update(unit, at=path[-1], altitude=min(1000, altitude)),
            self._verb(),
            path=path,
        )
        carry_riders(fight, unit)
        drop_broken_grapples(fight)
        announce_push(fight, unit, self.source, self.distance, self.shove)
        if fall_damage(drop) and flight_of(fight, unit) != "fly":
            fight.then(Fall(unit=unit.id, levels=drop))
        if any(is_dangerous(fight, fight.hexes(unit, at)) for at in path[1:]):
            fight.then(DangerousTerrain(unit=unit.id, crossed=True))

    def _is_interrupted(self, fight: Fight[Sheet], unit: Combatant, path: list[Hex]) -> bool:
        """A mine or an area on the way takes effect there, and the rest of the push follows."""
        for done, (start, at) in enumerate(
            pairwise(path[:-1]) if is_heard(fight, "entered") else (), start=1
        ):
            trial = Fight(fight.ruleset, fight.state, RandomDice(0))
            if step := fight.ruleset._abilities.entered(trial, trial.update(unit, at=at), start):
                ground = ground_level(fight, fight.hexes(unit, at))
                moved = fight.update(unit, at=at, altitude=fight.level(unit) - ground)
                fight.tell(moved, self._verb(), path=path[: done + 1])
                shifted = tuple(
                    Hex(each.q + at.q - unit.at.q, each.r + at.r - unit.at.r) for each in self.source
                )
                rest = (
                    replace(self, distance=self.distance + done)
                    if self.distance < 0
                    else replace(self, source=shifted, distance=self.distance - done)
                )
                fight.then(step, rest)
                return True
        return False

    def _verb(self) -> str:
        return " is pulled." if self.distance < 0 else " is knocked back."


def knockback_steps(
    fight: Fight[Sheet],
    user: Combatant,
    origin: tuple[Hex, ...],
    targets: list[Combatant],
    distance: int,
    kinds: tuple[str, ...] = (),
) -> list[Knockback]:
    return [
        Knockback(unit=target.id, source=source, distance=distance, shove=Shove(user.id, kinds))
        for target, source in in_pushing_order(fight, user, origin, targets, distance)
    ]
