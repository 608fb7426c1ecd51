"""Whether a weapon or feature can be used, and what using it spends: Loading, Limited and Recharge."""

from typing import Any

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.rulesets.lancer.attack.modes import AttackMode
from combat.rulesets.lancer.conditions import refuse_if
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def require_ready(scene: Scene[Sheet], unit: Combatant, mode: AttackMode) -> None:
    if mode.feature:
        require_feature(scene, mode.feature)
    if mode.attack_type == "tech":
        refuse_if(unit, "take tech actions", "jammed")
    if (weapon := mode.weapon) is None:
        return
    refuse_if(unit, "use weapons", "jammed")
    if weapon.destroyed:
        raise Refusal("destroyed", f"The {weapon.name} is destroyed.")
    if weapon.dropped:
        raise Refusal("thrown", f"The {weapon.name} was thrown. End a move beside it to pick it up.")
    if not weapon.loaded:
        raise Refusal("unloaded", f"The {weapon.name} must be reloaded: Stabilize.")
    if 0 < (mode.profile.tags.limited or weapon.tags.limited) <= weapon.used:
        raise Refusal("used_up", f"The {weapon.name} has no uses left.")
    if not weapon.charged and not scene.free_play:
        raise Refusal("recharging", f"The {weapon.name} has not recharged.")


def require_feature(scene: Scene[Sheet], feature: Feature) -> None:
    if feature.destroyed:
        raise Refusal("destroyed", f"{feature.name} is destroyed.")
    if 0 < feature.uses <= feature.used and not (scene.free_play and feature.per == "round"):
        raise Refusal("used_up", f"{feature.name} has no uses left this {feature.per}.")
    if not feature.charged and not scene.free_play:
        raise Refusal("recharging", f"{feature.name} has not recharged.")


def change_weapon(fight: Fight[Sheet], unit: Combatant, name: str, **fields: Any) -> None:
    weapons = fight.unit(unit.id).sheet.weapons
    fight.write(
        unit, weapons=tuple(replace(each, **fields) if each.name == name else each for each in weapons)
    )


def change_feature(fight: Fight[Sheet], unit: Combatant, name: str, **fields: Any) -> None:
    features = fight.unit(unit.id).sheet.features
    fight.write(
        unit, features=tuple(replace(each, **fields) if each.name == name else each for each in features)
    )


def expend(fight: Fight[Sheet], unit: Combatant, mode: AttackMode) -> None:
    if mode.feature:
        expend_feature(fight, unit, mode.feature)
    if weapon := mode.weapon:
        tags = mode.profile.tags
        used = weapon.used + bool(tags.limited or weapon.tags.limited)
        charged = fight.free_play or not tags.recharge
        change_weapon(fight, unit, weapon.name, loaded=not tags.loading, used=used, charged=charged)


def expend_feature(fight: Fight[Sheet], unit: Combatant, feature: Feature) -> None:
    used = min(feature.uses, feature.used + 1)
    change_feature(fight, unit, feature.name, used=used, charged=fight.free_play or not feature.recharge)
    if feature.part_of and feature.uses and feature.per == "mission":
        for other in unit.sheet.features:
            if (other.part_of, other.uses, other.per) == (feature.part_of, feature.uses, feature.per):
                change_feature(fight, unit, other.name, used=used)


def recharge(fight: Fight[Sheet], unit: Combatant) -> None:
    """One d6 at the start of a turn decides for every weapon and feature that is waiting to recharge."""
    weapons = {
        weapon.name: max(profile.tags.recharge for profile in (weapon, *weapon.profiles))
        for weapon in unit.sheet.weapons
        if not (weapon.charged or weapon.destroyed)
    }
    features = {
        each.name: each.recharge for each in unit.sheet.features if not (each.charged or each.destroyed)
    }
    if not weapons and not features:
        return
    face, back = fight.roll("d6", "recharge").total, []
    for waiting, change in ((weapons, change_weapon), (features, change_feature)):
        for name, needed in waiting.items():
            if face >= needed:
                change(fight, unit, name, charged=True)
                back.append(name)
    fight.tell(unit, f" recharges {', '.join(back) or 'nothing'}.", kind="roll", only_side=unit.side)
