"""A failing reactor's countdown, and its explosion."""

from combat.abilities.queries.standing import (
    own_standing,
    with_bonus,
)
from combat.abilities.resolution.paying import count
from combat.engine.fight import Fight
from combat.engine.interruptions import run_now
from combat.engine.steps import Step
from combat.hexes.patterns import Pattern
from combat.kit.areas import Placement, Spread, caught, place
from combat.rulesets.lancer.actions.pilots import rescue_pilot
from combat.rulesets.lancer.checks import RollCheck
from combat.rulesets.lancer.damage.calculation import halved
from combat.rulesets.lancer.damage.defeat import destroy
from combat.rulesets.lancer.damage.scenery import blast_scenery
from combat.rulesets.lancer.damage.taking import pending_damage
from combat.rulesets.lancer.sheet.model import Combatant, Sheet

MELTDOWN = Spread(Pattern("burst", 2))
_MELTDOWN_DAMAGE = "4d6"


class MeltdownCountdown(Step[Sheet], frozen=True, tag="countdown"):
    """Count one turn off a failing reactor, or one round off that of a `wreck`, which has no turns."""

    wreck: bool = False

    def run(self, fight: Fight[Sheet]) -> None:
        unit = fight.unit(self.unit)
        if unit.sheet.meltdown is None or unit.sheet.destroyed != self.wreck:
            return
        if unit.sheet.meltdown > 1:
            fight.write(unit, meltdown=unit.sheet.meltdown - 1)
        else:
            explode(fight, unit)


def explode(fight: Fight[Sheet], unit: Combatant) -> None:
    """The count then stays at 0, and there is no wreck."""
    if unit.sheet.melted_down:
        return
    area, own = place(fight, unit, MELTDOWN, Placement()), own_standing(fight, unit)
    dice = (_MELTDOWN_DAMAGE, *(str(more) for _, more in own.amounts("meltdown_damage")))
    amount = max(0, sum(fight.roll(each, "damage").total for each in dice))
    fight.tell(unit, f"'s reactor explodes: {amount} explosive.", tone="danger", area=area.hexes)
    blast_scenery(fight, unit, area, {"explosive": amount})
    victims = caught(fight, area)
    save = with_bonus(fight, unit, "save_target", unit.sheet.save_target)
    if not unit.sheet.destroyed:
        destroy(fight, unit)
    if cause := own.trait("protects_pilot"):
        rescue_pilot(fight, fight.unit(unit.id), cause)
    fight.write(unit, meltdown=0)
    count(fight, own)
    run_now(
        fight,
        *(
            ExplosionSave.of(each, "agility", "against the explosion", save, amount=amount)
            for each in victims
        ),
    )


def explode_later(fight: Fight[Sheet], unit: Combatant) -> None:
    """A wreck's next turn is taken to be the last of its round."""
    if unit.sheet.destroyed and not unit.sheet.melted_down:
        has_acted = unit.id in fight.state.turn.done or fight.is_active(unit)
        fight.write(unit, meltdown=1 + has_acted)
        fight.tell(
            unit, f"'s wreck will explode as {'the next' if has_acted else 'this'} round ends.", tone="danger"
        )


class ExplosionSave(RollCheck, frozen=True, kw_only=True, tag="explosion_save"):
    amount: int

    def follow(self, fight: Fight[Sheet], unit: Combatant, passed: bool) -> None:
        amount, kinds = (halved(self.amount), ("saved",)) if passed else (self.amount, ())
        run_now(fight, pending_damage(unit, {"explosive": amount}, kinds=kinds))
