"""Who holds whom. A grapple is kept on the sheet of the unit that began it, and holds while the two are adjacent."""

from typing import NamedTuple

from combat.engine.fight import Fight
from combat.engine.scene import Scene
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


class Grapple(NamedTuple):
    attacker: Combatant
    defender: Combatant

    @property
    def held(self) -> Combatant:
        """The smaller of the two is held. If they are the same size, the one that was grabbed is."""
        return self.attacker if self.attacker.sheet.size < self.defender.sheet.size else self.defender

    def other(self, unit: Combatant) -> Combatant:
        return self.defender if unit.id == self.attacker.id else self.attacker


def grapples_of(scene: Scene[Sheet], unit: Combatant) -> list[Grapple]:
    def by_unit() -> dict[str, list[Grapple]]:
        grapples: dict[str, list[Grapple]] = {}
        for attacker in (each for each in scene.units if each.sheet.grappling):
            defender = scene.state.units.get(attacker.sheet.grappling or "")
            if defender and scene.in_play(defender) and scene.distance(attacker, defender) <= 1:
                for unit_id in {attacker.id, defender.id}:
                    grapples.setdefault(unit_id, []).append(Grapple(attacker, defender))
        return grapples

    return scene.state.remember("grapples", by_unit).get(unit.id, [])


def is_held(scene: Scene[Sheet], unit: Combatant) -> bool:
    return any(grapple.held.id == unit.id for grapple in grapples_of(scene, unit))


def drop_broken_grapples(fight: Fight[Sheet]) -> None:
    for unit in fight.units:
        if unit.sheet.grappling and all(each.attacker.id != unit.id for each in grapples_of(fight, unit)):
            fight.tell(fight.write(unit, grappling=None), "'s grapple ends.")
