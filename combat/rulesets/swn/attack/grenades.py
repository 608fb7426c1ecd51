"""Grenades: one throw at a hex, a scatter on a miss, and an Evasion save for half."""

from typing import NamedTuple

from combat.engine.checks import AttackRoll, Modifier, Odds
from combat.engine.fight import Fight
from combat.engine.log import Detail
from combat.engine.scene import Scene
from combat.hexes.coords import Hex
from combat.hexes.patterns import blast
from combat.hexes.sight import post_at
from combat.kit.areas import Area, caught
from combat.rulesets.swn.attack.modifiers import long_range, own_modifiers
from combat.rulesets.swn.attack.odds import hits, lowest_hit, odds_against
from combat.rulesets.swn.attack.targeting import Declaration, spread_of
from combat.rulesets.swn.checks import applicable, roll_save, total_of
from combat.rulesets.swn.damage.calculation import damage_taken, weapon_damage
from combat.rulesets.swn.damage.taking import take_damage
from combat.rulesets.swn.movement.distances import in_hexes
from combat.rulesets.swn.sheet.model import Combatant, Sheet
from combat.rulesets.swn.sheet.weapons import Weapon

# A hex is as easy to hit as an unarmoured person.
_GROUND_AC = 9
_SCATTER_METRES = "1d10"


class Throw(NamedTuple):
    declared: Declaration
    unit: Combatant
    weapon: Weapon
    area: Area

    def modifiers(self, scene: Scene[Sheet]) -> tuple[Modifier, ...]:
        return applicable(
            *own_modifiers(self.unit.sheet, self.weapon),
            long_range(scene, self.weapon, scene.distance(self.unit, self.area.origin)),
            self.declared.by_hand(),
        )

    def needs(self, scene: Scene[Sheet]) -> int:
        return lowest_hit(scene, total_of(self.modifiers(scene)) + _GROUND_AC)

    def summary(self, scene: Scene[Sheet]) -> str:
        needed = self.needs(scene)
        chance = self.declared.forced_chance((21 - needed) / 20)
        return f"On the mark on {needed}+ ({chance:.0%}); a miss scatters. An Evasion save halves the damage."

    def odds(self, scene: Scene[Sheet], target: Combatant) -> Odds:
        damage, defence = weapon_damage(scene, self.weapon), (f"AC {_GROUND_AC} for a hex", _GROUND_AC)
        return odds_against(scene, self.declared, self.weapon, target, self.modifiers(scene), damage, defence)

    def resolve(self, fight: Fight[Sheet]) -> None:
        declared, unit, weapon, intended = self
        modifiers, damage = self.modifiers(fight), weapon_damage(fight, weapon)
        added = total_of(modifiers) + _GROUND_AC
        face = fight.roll("d20", "attack").total
        on_target = declared.forced_hit(hits(fight, face, added))
        area = intended if on_target else self._scattered(fight)
        rolled = fight.roll(damage.whole, "damage")
        fight.tell(
            unit,
            f"'s {weapon.name} {'lands on the mark' if on_target else 'scatters'} and explodes.",
            tone="warn",
            area=area.hexes,
            modifiers=modifiers,
            details=(
                Detail("Against", f"AC {_GROUND_AC} for a hex, needing {self.needs(fight)}+"),
                Detail("Damage", f"{damage.whole} = {rolled.total}"),
                *declared.forced_details(),
            ),
        )
        aimed_at, victims = ({each.id for each in caught(fight, where)} for where in (intended, area))
        for target in [each for each in fight.state.units.values() if each.id in aimed_at | victims]:
            roll = AttackRoll(self.odds(fight, target), face + added, on_target)
            if target.id in victims:
                taken = damage_taken(
                    fight, damage, rolled, target, halved=roll_save(fight, target, "evasion")
                )
                take_damage(fight, target, damage, taken, "The blast catches ", target, attack=roll)
            else:
                fight.tell("The blast goes wide of ", target, ".", attack=roll)

    def _scattered(self, fight: Fight[Sheet]) -> Area:
        """The grenade scatters in a random direction, until a wall, higher ground or the map's edge stops it."""
        board, at = fight.board, self.area.origin.hexes[0]
        direction = fight.roll("d6", "scatter").total - 1
        for _ in range(max(1, in_hexes(fight, fight.roll(_SCATTER_METRES, "scatter").total))):
            if not _can_scatter_to(fight, at, at.step(direction)):
                break
            at = at.step(direction)
        hexes = blast(at, spread_of(fight, self.weapon).pattern.size)
        return Area(tuple(each for each in hexes if each in board.cells), post_at(board, at))


def _can_scatter_to(scene: Scene[Sheet], start: Hex, end: Hex) -> bool:
    cells = scene.board.cells
    return (
        end in cells
        and (start, end) not in scene.board.closed
        and cells[end].surface <= cells[start].surface + 1
    )
