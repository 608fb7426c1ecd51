"""Who holds whom. A grapple is kept on the sheet of the unit that began it, and holds while the two are adjacent."""

from typing import NamedTuple

from msgspec.structs import replace

from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.holding import PASSIVE, held_by, is_heard
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.engine.touch import is_within_arms_reach
from combat.hexes.coords import Hex, grown
from combat.hexes.lines import lines_between
from combat.rulesets.lancer.conditions import takes_room
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

_Pairs = list[tuple[Combatant, Combatant]]


class Grapple(NamedTuple):
    attacker: Combatant
    defender: Combatant
    # The Size of the attacker's side in it, less that of the defender's.
    lead: float = 0

    @property
    def held(self) -> Combatant:
        """The smaller is held. Of equals, it is the one that was grabbed, until that one wins a contest."""
        is_smaller = self.lead < 0 or (self.lead == 0 and self.attacker.sheet.outwrestled)
        return self.attacker if is_smaller else self.defender

    def other(self, unit: Combatant) -> Combatant:
        return self.defender if unit.id == self.attacker.id else self.attacker


def _grapple(scene: Scene[Sheet], attacker: Combatant, defender: Combatant, pairs: _Pairs) -> Grapple:
    # Only a passive with no tests counts, since a test may itself ask about grapples.
    passives = held_by(scene, attacker, PASSIVE) if is_heard(scene, "outgrapples") else ()
    if any(Grant("outgrapples") in each.ability.do and not each.ability.when for each in passives):
        return Grapple(attacker, defender, 1)
    return Grapple(attacker, defender, _size(attacker, defender, pairs) - _size(defender, attacker, pairs))


def _size(unit: Combatant, opponent: Combatant, pairs: _Pairs) -> float:
    """Allies who are in a grapple with one opponent add their Sizes."""
    both_ways = (*pairs, *((second, first) for first, second in pairs))
    return sum(
        {
            one.id: one.sheet.size
            for one, other in both_ways
            if other.id == opponent.id and one.side == unit.side
        }.values()
    )


def grapples_of(scene: Scene[Sheet], unit: Combatant) -> list[Grapple]:
    def by_unit() -> dict[str, list[Grapple]]:
        pairs = [
            (attacker, defender)
            for attacker in scene.units
            if attacker.sheet.grappling and (defender := scene.state.units.get(attacker.sheet.grappling))
            if scene.in_play(defender) and takes_room(attacker) and takes_room(defender)
            if scene.distance(attacker, defender) <= 1
        ]
        grapples: dict[str, list[Grapple]] = {}
        for attacker, defender in pairs:
            for unit_id in {attacker.id, defender.id}:
                grapples.setdefault(unit_id, []).append(_grapple(scene, attacker, defender, pairs))
        return grapples

    return scene.state.remember("grapples", by_unit).get(unit.id, [])


def hex_beside(scene: Scene[Sheet], unit: Combatant, target: Combatant) -> Hex | None:
    """Where a unit that grapples from afar is pulled to: the nearest free hex, on the most direct line."""
    near = grown(scene.hexes(target), 1 + int(unit.sheet.size))
    for at in sorted(
        near, key=lambda at: (unit.at.distance(at), at not in lines_between(unit.at, target.at)[0], at)
    ):
        there = replace(unit, at=at)
        if scene.fits(there) and is_within_arms_reach(scene, there, target):
            return at
    return None


def is_held(scene: Scene[Sheet], unit: Combatant) -> bool:
    return any(grapple.held.id == unit.id for grapple in grapples_of(scene, unit))


def drop_broken_grapples(fight: Fight[Sheet]) -> None:
    for unit in fight.units:
        if unit.sheet.grappling and all(each.attacker.id != unit.id for each in grapples_of(fight, unit)):
            fight.tell(fight.write(unit, grappling=None), "'s grapple ends.")
