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
    return [
        Grapple(attacker, defender)
        for attacker in scene.units
        if (defender := scene.state.units.get(attacker.sheet.grappling or ""))
        and unit.id in (attacker.id, defender.id)
        and scene.in_play(defender)
        and scene.distance(attacker, defender) <= 1
    ]


def is_held(scene: Scene[Sheet], unit: Combatant) -> bool:
    return any(grapple.held.id == unit.id for grapple in grapples_of(scene, unit))


def drop_broken_grapples(fight: Fight[Sheet]) -> None:
    for unit in fight.units:
        if unit.sheet.grappling and all(each.attacker.id != unit.id for each in grapples_of(fight, unit)):
            fight.tell(fight.write(unit, grappling=None), "'s grapple ends.")
