"""A failing reactor's countdown, and its explosion."""

from combat.abilities.queries.standing import (
    with_bonus,
)
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.steps import Step
from combat.hexes.patterns import Pattern
from combat.kit.areas import Placement, Spread, caught, place
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.damage.calculation import halved
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.damage.taking import pending_damage
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

MELTDOWN = Spread(Pattern("burst", 2))
_MELTDOWN_DAMAGE = "4d6"


class MeltdownCountdown(Step[Sheet], frozen=True, tag="countdown"):
    """Count one turn off a failing reactor. Once it has exploded the count stays at 0, and there is no wreck."""

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.meltdown is None or unit.sheet.destroyed:
            return
        if unit.sheet.meltdown > 1:
            fight.write(unit, meltdown=unit.sheet.meltdown - 1)
            return
        area = place(fight, unit, MELTDOWN, Placement())
        victims = caught(fight, area)
        amount = fight.roll(_MELTDOWN_DAMAGE, "damage").total
        fight.tell(unit, f"'s reactor explodes: {amount} explosive.", tone="danger", area=area.hexes)
        destroy(fight, unit)
        fight.write(unit, meltdown=0)
        save = with_bonus(fight, unit, "save_target", unit.sheet.save_target)
        run_now(
            fight,
            *(
                ExplosionSave.of(each, "agility", "against the explosion", save, amount=amount)
                for each in victims
            ),
        )


class ExplosionSave(RollCheck, frozen=True, kw_only=True, tag="explosion_save"):
    amount: int

    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        amount, kinds = (halved(self.amount), ("saved",)) if passed else (self.amount, ())
        run_now(fight, pending_damage(unit, {"explosive": amount}, kinds=kinds))
