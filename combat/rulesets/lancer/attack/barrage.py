"""What firing a weapon costs: a Skirmish, a Barrage, or nothing when it follows one."""

from enum import StrEnum

from msgspec.structs import replace

from combat.abilities.resolution.deeds import announce_action
from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import (
    actions_left,
    require_able,
    require_action,
    spend_action,
    update_turn,
)
from combat.rulesets.lancer.attack.firing import is_by_skirmish
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.sheet.custom_weapons import as_built
from combat.rulesets.lancer.sheet.model import Combatant, Salvo, Sheet
from combat.rulesets.lancer.sheet.weapons import Profile, Weapon


class AttackCost(StrEnum):
    """Each value is shown on the offer.

    UPGRADED turns the Skirmish just made into a Barrage, and SECOND is a paid Barrage's second weapon.
    """

    SKIRMISH = "Skirmish · quick"
    BARRAGE = "Barrage · full"
    UPGRADED = "Barrage · quick"
    SECOND = "Barrage · paid"
    AUXILIARY = "Auxiliary · free"


def attack_cost(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, barrage: bool) -> AttackCost | None:
    if (weapon := mode.weapon) is None:
        return None
    salvo = unit.sheet.turn.salvo if scene.rationed(unit) else Salvo()
    if weapon.size == "superheavy":
        return AttackCost.BARRAGE if barrage or not is_by_skirmish(scene, unit, mode) else AttackCost.SKIRMISH
    if weapon.name in salvo.auxiliaries:
        return AttackCost.AUXILIARY
    if weapon.name not in salvo.fired:
        if salvo.second:
            return AttackCost.SECOND
        if barrage and salvo.can_grow and actions_left(unit) >= 1:
            return AttackCost.UPGRADED
    return AttackCost.BARRAGE if barrage else AttackCost.SKIRMISH


def auxiliaries_beside(unit: Combatant, weapon: Weapon) -> list[Weapon]:
    return [
        other
        for other in map(as_built, unit.sheet.weapons)
        if other.size == "auxiliary" and other.mount_name == weapon.mount_name and other.name != weapon.name
    ]


def require_attack(scene: Scene[Sheet], action: Action[Sheet], cost: AttackCost, profile: Profile) -> None:
    unit = scene.unit(action.unit)
    require_able(unit)
    if cost is AttackCost.SKIRMISH:
        require_action(scene, action, "quick", "Skirmish")
    elif cost is AttackCost.BARRAGE:
        require_action(scene, action, "full", "Barrage")
    if profile.tags.ordnance and not scene.free_play and not action.override:
        turn = unit.sheet.turn
        steady = not turn.stirred if cost in (AttackCost.SKIRMISH, AttackCost.BARRAGE) else turn.salvo.steady
        if not steady:
            raise Refusal("ordnance", "Ordnance fires only before its user has moved or acted in the turn.")


def spend_attack(fight: Fight[Sheet], action: Action[Sheet], cost: AttackCost, weapon: Weapon) -> None:
    unit = fight.unit(action.unit)
    turn = unit.sheet.turn
    salvo, kinds = (
        turn.salvo,
        (weapon.name, weapon.size, weapon.type, "melee" if weapon.is_melee else "ranged"),
    )
    if cost is AttackCost.SKIRMISH:
        paid = spend_action(fight, action, "quick", "Skirmish", kinds).sheet.turn
        salvo = Salvo(
            can_grow=paid.spent > turn.spent and weapon.size != "superheavy", steady=not turn.stirred
        )
    elif cost is AttackCost.BARRAGE:
        spend_action(fight, action, "full", "Barrage", kinds)
        salvo = Salvo(second=weapon.size != "superheavy", steady=not turn.stirred)
    elif cost is not AttackCost.AUXILIARY:
        if cost is AttackCost.UPGRADED:
            announce_action(
                fight, unit, ("action", "Barrage", "full", *kinds), getattr(action, "target", None)
            )
            update_turn(fight, unit, spent=turn.spent + 1)
        salvo = replace(salvo, second=False, can_grow=False)
    if fight.rationed(unit):
        fired = (*salvo.fired, weapon.name)
        beside = [other.name for other in auxiliaries_beside(unit, weapon)]
        # One Auxiliary follows each weapon, so firing one gives up any other on that mount.
        waiting = (
            set(salvo.auxiliaries) - set(beside)
            if cost is AttackCost.AUXILIARY
            else {*salvo.auxiliaries, *beside}
        )
        update_turn(
            fight, unit, salvo=replace(salvo, fired=fired, auxiliaries=tuple(sorted(waiting - set(fired))))
        )
