"""What the special effects in `defences` do."""

from collections.abc import Callable

from msgspec.structs import replace

from combat.abilities.resolution.pending import open_events
from combat.engine.fight import Fight
from combat.rulesets.lancer.damage.calculation import halved
from combat.rulesets.lancer.damage.meltdown import explode, explode_later
from combat.rulesets.lancer.damage.taking import PendingDamage
from combat.rulesets.lancer.movement.grapples import grapples_of
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def _take_damage(fight: Fight[Sheet], unit: Combatant, share: Callable[[int], int] = int) -> None:
    """It is the damage as dealt, so the unit's own Armor and Resistance count. Heat is not damage."""
    pending = next((step for _, step, _ in reversed(open_events(fight))), None)
    if not isinstance(pending, PendingDamage) or pending.unit == unit.id:
        return
    event = pending.event
    if dealt := {kind: share(amount) for kind, amount in event.damage.items() if kind != "heat"}:
        # The attack did not hit this unit, and what has been done for its target does not help it.
        shared = replace(
            event,
            target=unit.id,
            kinds=("shared",),
            damage=dealt,
            effects=tuple(each for each in event.effects if each.owner == event.attacker),
        )
        fight.then(replace(pending, unit=unit.id, event=shared, listening=None))


def _end_grapples(fight: Fight[Sheet], unit: Combatant) -> None:
    for grapple in grapples_of(fight, unit):
        fight.tell(fight.write(grapple.attacker, grappling=None), "'s grapple ends.")


DEFENDING: dict[str, Callable[[Fight[Sheet], Combatant], None]] = {
    "take_damage": _take_damage,
    "take_half_damage": lambda fight, unit: _take_damage(fight, unit, halved),
    "explode": explode,
    "explode_later": explode_later,
    "end_grapples": _end_grapples,
}
