"""What firing a weapon costs: a Skirmish, a Barrage, or nothing when it follows one."""

from enum import StrEnum

from msgspec.structs import replace

from combat.engine.actions import Action
from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.actions.costs import actions_left, note_turn, pay, require, require_able
from combat.rulesets.lancer.sheet.model import Mech, Salvo, Sheet
from combat.rulesets.lancer.sheet.weapons import Profile, Weapon


class Firing(StrEnum):
    SKIRMISH = "Skirmish · quick"
    BARRAGE = "Barrage · full"
    GROWN = "Barrage · quick"
    SECOND = "Barrage · paid"
    AUXILIARY = "Auxiliary · free"


def firing_of(scene: Scene[Sheet], unit: Mech, weapon: Weapon, barrage: bool) -> Firing:
    salvo = unit.sheet.turn.salvo if scene.rationed(unit) else Salvo()
    if weapon.size == "superheavy":
        return Firing.BARRAGE
    if weapon.name in salvo.auxiliaries:
        return Firing.AUXILIARY
    if weapon.name not in salvo.fired:
        if salvo.second:
            return Firing.SECOND
        if barrage and salvo.can_grow and actions_left(unit) == 1:
            return Firing.GROWN
    return Firing.BARRAGE if barrage else Firing.SKIRMISH


def auxiliaries_beside(unit: Mech, weapon: Weapon) -> list[Weapon]:
    return [
        other
        for other in unit.sheet.weapons
        if other.size == "auxiliary" and other.mount_name == weapon.mount_name and other.name != weapon.name
    ]


def require_firing(scene: Scene[Sheet], action: Action[Sheet], firing: Firing, profile: Profile) -> None:
    unit = scene.unit(action.unit)
    require_able(unit)
    if firing is Firing.SKIRMISH:
        require(scene, action, "quick", "Skirmish")
    elif firing is Firing.BARRAGE:
        require(scene, action, "full", "Barrage")
    if profile.tags.ordnance and not scene.free_play and not action.override:
        turn = unit.sheet.turn
        steady = not turn.stirred if firing in (Firing.SKIRMISH, Firing.BARRAGE) else turn.salvo.steady
        if not steady:
            raise Refusal("ordnance", "Ordnance fires only before its user has moved or acted in the turn.")


def pay_firing(fight: Fight[Sheet], action: Action[Sheet], firing: Firing, weapon: Weapon) -> None:
    unit = fight.unit(action.unit)
    turn = unit.sheet.turn
    salvo = turn.salvo
    if firing is Firing.SKIRMISH:
        pay(fight, action, "quick", "Skirmish")
        salvo = Salvo(can_grow=not turn.extra_action, steady=not turn.stirred)
    elif firing is Firing.BARRAGE:
        pay(fight, action, "full", "Barrage")
        salvo = Salvo(second=weapon.size != "superheavy", steady=not turn.stirred)
    elif firing is not Firing.AUXILIARY:
        note_turn(fight, unit, spent=2)
        salvo = replace(salvo, second=False, can_grow=False)
    if fight.rationed(unit):
        fired = (*salvo.fired, weapon.name)
        beside = [other.name for other in auxiliaries_beside(unit, weapon)]
        # One Auxiliary follows each weapon, so firing one gives up any other on that mount.
        waiting = (
            set(salvo.auxiliaries) - set(beside)
            if firing is Firing.AUXILIARY
            else {*salvo.auxiliaries, *beside}
        )
        note_turn(
            fight, unit, salvo=replace(salvo, fired=fired, auxiliaries=tuple(sorted(waiting - set(fired))))
        )
