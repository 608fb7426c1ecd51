"""What a unit can attack with: its weapons, the attacks that every mech has, and features that are tech attacks."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from combat.engine.fight import Fight
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import Item
from combat.hexes.coords import Hex, gap
from combat.rulesets.lancer.conditions import forbid
from combat.rulesets.lancer.sheet.model import Mech, Sheet
from combat.rulesets.lancer.sheet.weapons import Affliction, Cost, Effect, Feature, Profile, Tags, Weapon

Manner = Literal["melee", "ranged", "tech"]


class Arm(NamedTuple):
    """`cost` is None for a weapon, whose price depends on whether it is a Skirmish or a Barrage."""

    name: str
    profile: Profile
    manner: Manner
    cost: Cost | None = None
    weapon: Weapon | None = None
    feature: Feature | None = None

    @property
    def effect(self) -> Effect | None:
        return self.feature.effect if self.feature else None

    @property
    def profile_name(self) -> str | None:
        return None if self.weapon is None or self.profile is self.weapon else self.profile.name

    @property
    def label(self) -> str:
        return f"{self.name} ({self.profile_name})" if self.profile_name else self.name


def _innate(profile: Profile, manner: Manner, cost: Cost) -> Arm:
    return Arm(profile.name, profile, manner, cost)


RAM = _innate(Profile("Ram", tags=Tags(knockback=1), on_hit=Affliction(("prone",))), "melee", "quick")
GRAPPLE = _innate(Profile("Grapple"), "melee", "quick")
IMPROVISED = _innate(Profile("Improvised attack", damage={"kinetic": "1d6"}), "melee", "full")
INVADE = _innate(
    Profile("Invade", damage={"heat": "2"}, on_hit=Affliction(("impaired", "slowed"))), "tech", "quick_tech"
)


def arms_of(unit: Mech) -> Iterator[Arm]:
    for weapon in unit.sheet.weapons:
        for profile in (weapon, *weapon.profiles):
            yield Arm(weapon.name, profile, "melee" if profile.is_melee else "ranged", weapon=weapon)
    for feature in unit.sheet.features:
        if (effect := feature.effect) and effect.tech_attack and feature.action != "passive":
            profile = Profile(
                feature.name,
                range=effect.range,
                pattern=effect.pattern,
                damage=effect.damage,
                tags=Tags(ap=effect.ap, knockback=effect.knockback),
                attack_bonus=effect.attack_bonus,
                accuracy=effect.attack_accuracy,
                on_hit=Affliction(effect.conditions, effect.lasts, effect.save),
                text=feature.text,
            )
            yield Arm(feature.name, profile, "tech", feature.action, feature=feature)
    if unit.sheet.kind == "mech":
        yield from (INVADE, RAM, GRAPPLE, IMPROVISED)


def arm_named(unit: Mech, name: str, profile: str | None = None) -> Arm:
    arms = [arm for arm in arms_of(unit) if arm.profile_name == profile]
    for spelling in (str, str.casefold):
        for arm in arms:
            if spelling(arm.name) == spelling(name):
                return arm
    wanted = name if profile is None else f"{name} ({profile})"
    raise Refusal("no_weapon", f'{unit.name} has no weapon called "{wanted[:80]}".')


def require_ready(scene: Scene[Sheet], unit: Mech, arm: Arm) -> None:
    if arm.feature:
        require_feature(scene, arm.feature)
    if arm.manner == "tech":
        forbid(unit, "take tech actions", "jammed")
    if (weapon := arm.weapon) is None:
        return
    forbid(unit, "use weapons", "jammed")
    if weapon.destroyed:
        raise Refusal("destroyed", f"The {weapon.name} is destroyed.")
    if weapon.dropped:
        raise Refusal("thrown", f"The {weapon.name} was thrown. End a move beside it to pick it up.")
    if not weapon.loaded:
        raise Refusal("unloaded", f"The {weapon.name} must be reloaded: Stabilize.")
    if 0 < (arm.profile.tags.limited or weapon.tags.limited) <= weapon.used:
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


def change_weapon(fight: Fight[Sheet], unit: Mech, name: str, **fields: Any) -> None:
    weapons = fight.unit(unit.id).sheet.weapons
    fight.write(
        unit, weapons=tuple(replace(each, **fields) if each.name == name else each for each in weapons)
    )


def change_feature(fight: Fight[Sheet], unit: Mech, name: str, **fields: Any) -> None:
    features = fight.unit(unit.id).sheet.features
    fight.write(
        unit, features=tuple(replace(each, **fields) if each.name == name else each for each in features)
    )


def expend(fight: Fight[Sheet], unit: Mech, arm: Arm) -> None:
    if arm.feature:
        expend_feature(fight, unit, arm.feature)
    if weapon := arm.weapon:
        tags = arm.profile.tags
        used = weapon.used + bool(tags.limited or weapon.tags.limited)
        charged = fight.free_play or not tags.recharge
        change_weapon(fight, unit, weapon.name, loaded=not tags.loading, used=used, charged=charged)


def expend_feature(fight: Fight[Sheet], unit: Mech, feature: Feature) -> None:
    used = min(feature.uses, feature.used + 1)
    change_feature(fight, unit, feature.name, used=used, charged=fight.free_play or not feature.recharge)
    if feature.part_of and feature.uses and feature.per == "mission":
        for other in unit.sheet.features:
            if (other.part_of, other.uses, other.per) == (feature.part_of, feature.uses, feature.per):
                change_feature(fight, unit, other.name, used=used)


def recharge(fight: Fight[Sheet], unit: Mech) -> None:
    """One d6 at the start of a turn serves everything that is waiting."""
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


def let_fall(fight: Fight[Sheet], unit: Mech, weapon: Weapon, target: Mech) -> None:
    """A thrown weapon comes down beside its target, on the thrower's side."""
    hexes = fight.hexes(target)
    beside: set[Hex] = {near for at in hexes for near in at.neighbours() if near in fight.board.cells}
    at = min(beside.difference(hexes) or hexes, key=lambda near: (near.distance(unit.at), near))
    change_weapon(fight, unit, weapon.name, dropped=True)
    fight.change(
        items=(*fight.state.items, Item(f"{unit.id}:{weapon.name}", weapon.name, at, "blade", unit.id))
    )


def pick_up(fight: Fight[Sheet], unit: Mech) -> None:
    for item in fight.state.items:
        if item.data == unit.id and gap([item.at], fight.hexes(unit)) <= 1:
            fight.change(items=tuple(other for other in fight.state.items if other != item))
            change_weapon(fight, unit, item.name, dropped=False)
            fight.tell(unit, f" picks up its {item.name}.")
