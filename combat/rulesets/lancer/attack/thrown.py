"""Where a thrown weapon lands, and picking it up again."""

from combat.engine.fight import Fight
from combat.engine.state import Item
from combat.hexes.coords import Hex, gap
from combat.rulesets.lancer.actions.uses import change_weapon
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Weapon


def drop_thrown(fight: Fight[Sheet], unit: Combatant, weapon: Weapon, target: Combatant) -> None:
    """A thrown weapon comes down beside its target, on the thrower's side."""
    hexes = fight.hexes(target)
    beside: set[Hex] = {near for at in hexes for near in at.neighbours() if near in fight.board.cells}
    at = min(beside.difference(hexes) or hexes, key=lambda near: (near.distance(unit.at), near))
    change_weapon(fight, unit, weapon.name, dropped=True)
    fight.change(
        items=(*fight.state.items, Item(f"{unit.id}:{weapon.name}", weapon.name, at, "blade", unit.id))
    )


def pick_up_thrown(fight: Fight[Sheet], unit: Combatant, anywhere: bool = False) -> None:
    for item in fight.state.items:
        if item.data == unit.id and (anywhere or gap([item.at], fight.hexes(unit)) <= 1):
            fight.change(items=tuple(other for other in fight.state.items if other != item))
            change_weapon(fight, unit, item.name, dropped=False)
            fight.tell(unit, f" {'recalls' if anywhere else 'picks up'} its {item.name}.")
