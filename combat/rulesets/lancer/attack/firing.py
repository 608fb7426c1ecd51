"""Rules about when a weapon may be fired, and in which profile. Passives give them, whoever the target is."""

from collections.abc import Iterator

from combat.abilities.definition.amounts import normalised
from combat.abilities.queries.holding import is_heard
from combat.abilities.queries.standing import Standing, standing
from combat.abilities.records import Event
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.modes import AttackMode, attack_modes, weapon_mode
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def own_rules(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, word: str) -> Standing:
    if not (mode.weapon and is_heard(scene, word)):
        return Standing()
    kinds = ("attack", *map(normalised, mode.kinds))
    return standing(scene, unit, Event("declared", "", unit.id, kinds), "attack")


def as_it_is_set(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> AttackMode:
    """The weapon in the profile that an ability holds it in, if one does."""
    if not (mode.weapon and (places := own_rules(scene, unit, mode, "profile").amounts("profile"))):
        return mode
    profiles, place = (mode.weapon, *mode.weapon.profiles), sum(each.bonus for _, each in places)
    return weapon_mode(mode.weapon, profiles[max(0, min(place, len(profiles) - 1))])


def is_by_skirmish(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> bool:
    if mode.weapon is None:
        return False
    return mode.weapon.size != "superheavy" or bool(
        own_rules(scene, unit, mode, "skirmishes").trait("skirmishes")
    )


def _is_only_when_named(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> bool:
    return bool(own_rules(scene, unit, mode, "only_when_named").trait("only_when_named"))


def require_fireable(scene: Scene[Sheet], unit: Combatant, mode: AttackMode, is_named: bool) -> None:
    """It `is_named` if the attack comes from an ability that calls for this very weapon."""
    if (now := as_it_is_set(scene, unit, mode)).profile_name != mode.profile_name:
        raise Refusal("profile", f"The {mode.name} can only be fired as {now.label} now.")
    if cause := own_rules(scene, unit, mode, "barred").trait("barred"):
        raise Refusal("barred", f"The {mode.name} cannot be used now, because of {cause}.")
    if not is_named and _is_only_when_named(scene, unit, mode):
        raise Refusal("not_by_hand", f"The {mode.name} makes no normal attacks. Its own rule fires it.")


def modes_to_offer(scene: Scene[Sheet], unit: Combatant) -> Iterator[AttackMode]:
    for mode in attack_modes(unit):
        if as_it_is_set(scene, unit, mode).profile is mode.profile and not _is_only_when_named(
            scene, unit, mode
        ):
            yield mode
