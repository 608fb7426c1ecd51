"""Who holds whom. A grapple is kept on the sheet of the unit that began it, and holds while the two are adjacent."""

from typing import NamedTuple

from combat.abilities.definition.ability import Grant
from combat.abilities.queries.holding import PASSIVE, held_by, is_heard
from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Grapple(NamedTuple):
    attacker: Combatant
    defender: Combatant
    ignores_size: bool = False

    @property
    def held(self) -> Combatant:
        """The smaller of the two is held. If they are the same size, the one that was grabbed is."""
        is_smaller = self.attacker.sheet.size < self.defender.sheet.size and not self.ignores_size
        return self.attacker if is_smaller else self.defender

    def other(self, unit: Combatant) -> Combatant:
        return self.defender if unit.id == self.attacker.id else self.attacker


def grapple_between(scene: Scene[Sheet], attacker: Combatant, defender: Combatant) -> Grapple:
    # Only a passive with no tests counts, since a test may itself ask about grapples.
    passives = held_by(scene, attacker, PASSIVE) if is_heard(scene, "outgrapples") else ()
    outgrapples = any(Grant("outgrapples") in each.ability.do and not each.ability.when for each in passives)
    return Grapple(attacker, defender, outgrapples)


def grapples_of(scene: Scene[Sheet], unit: Combatant) -> list[Grapple]:
    def by_unit() -> dict[str, list[Grapple]]:
        grapples: dict[str, list[Grapple]] = {}
        for attacker in (each for each in scene.units if each.sheet.grappling):
            defender = scene.state.units.get(attacker.sheet.grappling or "")
            if defender and scene.in_play(defender) and scene.distance(attacker, defender) <= 1:
                for unit_id in {attacker.id, defender.id}:
                    grapples.setdefault(unit_id, []).append(grapple_between(scene, attacker, defender))
        return grapples

    return scene.state.remember("grapples", by_unit).get(unit.id, [])


def is_held(scene: Scene[Sheet], unit: Combatant) -> bool:
    return any(grapple.held.id == unit.id for grapple in grapples_of(scene, unit))


def drop_broken_grapples(fight: Fight[Sheet]) -> None:
    for unit in fight.units:
        if unit.sheet.grappling and all(each.attacker.id != unit.id for each in grapples_of(fight, unit)):
            fight.tell(fight.write(unit, grappling=None), "'s grapple ends.")
