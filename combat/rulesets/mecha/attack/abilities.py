"""What abilities and the hand tools bring to an attack, whose linked weapons may be of different kinds."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from combat.abilities.definition.modifications import Grant
from combat.abilities.queries.holding import held_by, is_heard
from combat.abilities.queries.standing import Standing
from combat.abilities.records import Applied, Event
from combat.abilities.resolution.attacks import AbilityAttack, AttackPlan
from combat.engine.scene import Scene
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon

# What can change how far an attack reaches.
_FURTHER = ("attacking", "range", "reach")


class LinkedPlan:
    """The switches are those of the `whole` attack, and are paid for once. Each weapon has its own tests."""

    def __init__(
        self,
        scene: Scene[Sheet],
        attack: AbilityAttack[Sheet],
        weapons: Sequence[Weapon],
        kinds: Sequence[str],
    ) -> None:
        self._scene, self._attack, self._kinds = scene, attack, kinds
        self._weapons = weapons

    @cached_property
    def whole(self) -> AttackPlan:
        kinds = (kind for weapon in self._weapons for kind in weapon.kinds)
        return AttackPlan(self._scene, self._attack, (*self._kinds, *kinds))

    def event(self, weapon: Weapon, target: Combatant | None) -> Event:
        if len(self._weapons) < 2:
            return self.whole.event(target, map(_as_meant, self.whole.standing(target)))
        scene, unit = self._scene, self._scene.unit(self._attack.unit)
        plan = AttackPlan(scene, self._attack, (*self._kinds, *weapon.kinds))
        switches = {(unit.id, held.ability.key) for held in held_by(scene, unit, "attacking")}
        paid = self.whole.standing(target).applied if switches else ()
        effects = (
            each
            for each in plan.standing(target)
            if (each.owner, each.ability) not in switches or each in paid
        )
        return plan.event(target, map(_as_meant, effects))

    def with_reach(self, weapon: Weapon) -> tuple[Weapon, Standing]:
        """The weapon at its present range, and what has counted. A pattern that starts at its user stays there."""
        if not (self._attack.bend.range or any(is_heard(self._scene, each) for each in _FURTHER)):
            return weapon, Standing()
        standing = Standing(self.event(weapon, None).effects)
        further = (
            standing.total("reach") + self._attack.bend.range if weapon.is_melee else standing.total("range")
        )
        if not further or (weapon.pattern and not weapon.range):
            return weapon, standing
        return replace(weapon, range=max(1, min(1000, weapon.reach + further))), standing


def _as_meant(applied: Applied) -> Applied:
    """To pierce armour by hand is to halve it, as this game's weapons do."""
    is_piercing = applied.id == "by_hand" and applied.effect == Grant("ignores_armor")
    return replace(applied, effect=Grant("armor_piercing")) if is_piercing else applied
