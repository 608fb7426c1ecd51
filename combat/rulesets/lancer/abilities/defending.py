"""What the special effects in `defences` do."""

from collections.abc import Callable

from msgspec.structs import replace

from combat.abilities.definition.ability import Ability
from combat.abilities.definition.facts import concern_of
from combat.abilities.definition.uses import Activated
from combat.abilities.queries.holding import held_by, lasting_on
from combat.abilities.records import Context
from combat.abilities.resolution.giving import clear
from combat.abilities.resolution.pending import open_events
from combat.engine.fight import Fight
from combat.rulesets.lancer.abilities.vocabulary import VOCABULARY
from combat.rulesets.lancer.actions.uses import change_feature
from combat.rulesets.lancer.attack.answering import QuickTechAnswer, turn_attack
from combat.rulesets.lancer.attack.modes import INVADE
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
            effects=tuple(each for each in event.effects if concern_of(VOCABULARY, each.effect) == "attack"),
        )
        fight.then(replace(pending, unit=unit.id, event=shared, listening=None))


def _end_grapples(fight: Fight[Sheet], unit: Combatant, context: Context) -> None:
    for grapple in grapples_of(fight, unit):
        fight.tell(fight.write(grapple.attacker, grappling=None), "'s grapple ends.")


def _destroy_item(fight: Fight[Sheet], unit: Combatant, context: Context) -> None:
    if any(each.name == context.name for each in unit.sheet.features):
        change_feature(fight, unit, context.name, destroyed=True)
        fight.tell(unit, f" loses its {context.name}.", tone="danger")


def is_active_system(unit: Combatant, ability: Ability) -> bool:
    """Whether it is an action or a reaction of a system that is no Shield."""
    return bool(isinstance(ability.use, Activated) or getattr(ability.use, "cost", "")) and any(
        each.kind == "system"
        and "shield" not in each.tags
        and (each.name == ability.key or (each.item and each.item == ability.item))
        for each in unit.sheet.features
    )


def _end_systems(fight: Fight[Sheet], unit: Combatant, context: Context) -> None:
    """What its systems keep running on it. What they have left on others stays."""
    names = {held.ability.name for held in held_by(fight, unit) if is_active_system(unit, held.ability)}
    for lasting in lasting_on(fight, unit.id):
        if lasting.source == unit.id and lasting.cause in names:
            clear(fight, unit, lasting.name)


def _end_tech(fight: Fight[Sheet], unit: Combatant, context: Context) -> None:
    """A condition is known to come from tech by the name of what gave it."""
    names = {INVADE.name, "Bolster"} | {
        held.ability.name
        for each in fight.state.units.values()
        for held in held_by(fight, each)
        if getattr(held.ability.use, "cost", "") in ("quick_tech", "full_tech", "invade")
    }
    lasting = (each.name for each in lasting_on(fight, unit.id) if each.cause in names)
    for name in (*lasting, *(each.condition for each in unit.timers if each.cause in names), "lock_on"):
        clear(fight, unit, name)


DEFENDING: dict[str, Callable[[Fight[Sheet], Combatant, Context], None]] = {
    "take_damage": lambda fight, unit, _: _take_damage(fight, unit),
    "take_half_damage": lambda fight, unit, _: _take_damage(fight, unit, halved),
    "explode": lambda fight, unit, _: explode(fight, unit),
    "explode_later": lambda fight, unit, _: explode_later(fight, unit),
    "quick_tech": lambda fight, unit, context: fight.then(QuickTechAnswer(unit=context.me, target=unit.id)),
    "turn_attack": turn_attack,
    "destroy_item": _destroy_item,
    "end_grapples": _end_grapples,
    "end_systems": _end_systems,
    "end_tech": _end_tech,
}
