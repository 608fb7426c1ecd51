"""The damage of a hit, which a house rule carries on from a fallen foe to the next."""

from msgspec.structs import replace

from combat.abilities.queries.standing import Standing
from combat.dice.notation import Expression
from combat.engine.fight import Fight, Rolled
from combat.engine.fog.knowledge import seen_units
from combat.engine.scene import pilot_of
from combat.engine.touch import can_touch
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.attack.modifiers import armour_class
from combat.rulesets.swn.attack.targeting import reach_in_hexes
from combat.rulesets.swn.damage.calculation import Damage
from combat.rulesets.swn.damage.taking import PendingDamage
from combat.rulesets.swn.house_rules import HouseRules
from combat.rulesets.swn.sheet.model import Combatant, Sheet, is_player_character
from combat.rulesets.swn.sheet.weapons import Weapon


class HitDamage(PendingDamage, frozen=True, kw_only=True, tag="hit_damage"):
    """`struck_ac` is that of the foe who was really hit, once the damage has carried on."""

    weapon: Weapon
    struck_ac: int | None = None

    def follow(self, fight: Fight[Sheet], excess: int) -> None:
        attacker, fallen = fight.state.units.get(self.event.attacker), fight.unit(self.unit)
        if not (excess and fight.rules(HouseRules).damage_carries_on and attacker):
            return
        if (
            not is_player_character(pilot_of(fight, attacker) or attacker)
            or fallen.sheet.is_mob
            or self.weapon.is_area
        ):
            return
        ac = _plain_ac(fight, fallen) if self.struck_ac is None else self.struck_ac
        foes = [foe for foe in fight.enemies_of(attacker) if self._reaches(fight, attacker, foe, ac)]
        seen = seen_units(fight, attacker.side, foes)
        foe = min(
            (each for each in foes if each.id in seen),
            key=lambda each: fallen.at.distance(each.at),
            default=None,
        )
        if foe is None:
            return
        kinds = tuple(kind for kind in self.event.kinds if kind != "last blow")
        carried = HitDamage(
            unit=foe.id,
            event=replace(self.event, target=foe.id, kinds=kinds, effects=()),
            damage=Damage(Expression((), excess), non_lethal=self.damage.non_lethal),
            rolled=Rolled(excess, ()),
            verb="'s damage carries on to ",
            names_attacker=True,
            weapon=self.weapon,
            struck_ac=ac,
        )
        fight.then(carried)

    def _reaches(self, fight: Fight[Sheet], attacker: Combatant, foe: Combatant, ac: int) -> bool:
        """A lesser foe is a person of no higher level than the attacker."""
        return (
            fight.in_play(foe)
            and foe.sheet.kind == "person"
            and foe.sheet.level <= crewed_sheet(fight, attacker).level
            and _plain_ac(fight, foe) >= ac
            and fight.distance(attacker, foe) <= reach_in_hexes(fight, self.weapon)
            and (can_touch(fight, attacker, foe) if self.weapon.is_melee else fight.sees(attacker, foe))
        )


def _plain_ac(fight: Fight[Sheet], unit: Combatant) -> int:
    return armour_class(fight, unit, Standing()).value
