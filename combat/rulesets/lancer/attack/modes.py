"""What a unit can attack with: its weapons, the attacks that every mech has, and features that are tech attacks."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from combat.engine.refusals import Refusal
from combat.rulesets.lancer.sheet.features import Effect, Feature
from combat.rulesets.lancer.sheet.fields import Cost
from combat.rulesets.lancer.sheet.model import Combatant
from combat.rulesets.lancer.sheet.weapons import Affliction, Profile, Tags, Weapon
from combat.work import checkpoint

AttackType = Literal["melee", "ranged", "tech"]


class AttackMode(NamedTuple):
    """One way to attack. `cost` is None for a weapon, which costs a Skirmish or a Barrage."""

    name: str
    profile: Profile
    attack_type: AttackType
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


def _basic_attack(profile: Profile, attack_type: AttackType, cost: Cost) -> AttackMode:
    return AttackMode(profile.name, profile, attack_type, cost)


RAM = _basic_attack(Profile("Ram", tags=Tags(knockback=1), on_hit=Affliction(("prone",))), "melee", "quick")
GRAPPLE = _basic_attack(Profile("Grapple"), "melee", "quick")
IMPROVISED = _basic_attack(Profile("Improvised attack", damage={"kinetic": "1d6"}), "melee", "full")
INVADE = _basic_attack(
    Profile("Invade", damage={"heat": "2"}, on_hit=Affliction(("impaired", "slowed"))), "tech", "quick_tech"
)


def attack_modes(unit: Combatant) -> Iterator[AttackMode]:
    for weapon in unit.sheet.weapons:
        checkpoint()
        for profile in (weapon, *weapon.profiles):
            yield AttackMode(weapon.name, profile, "melee" if profile.is_melee else "ranged", weapon=weapon)
    for feature in unit.sheet.features:
        if (effect := feature.effect) and effect.tech_attack and feature.action != "passive":
            checkpoint()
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
            yield AttackMode(feature.name, profile, "tech", feature.action, feature=feature)
    if unit.sheet.kind == "mech":
        yield from (INVADE, RAM, GRAPPLE, IMPROVISED)


def mode_named(unit: Combatant, name: str, profile: str | None = None) -> AttackMode:
    modes = [mode for mode in attack_modes(unit) if mode.profile_name == profile]
    for spelling in (str, str.casefold):
        for mode in modes:
            if spelling(mode.name) == spelling(name):
                return mode
    wanted = name if profile is None else f"{name} ({profile})"
    raise Refusal("no_weapon", f'{unit.name} has no weapon called "{wanted[:80]}".')
