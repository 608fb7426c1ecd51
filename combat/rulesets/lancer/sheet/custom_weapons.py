"""A published weapon whose owner chooses what it is, or rolls its Limited uses.

The sheet keeps the weapon as the upload has it, with a profile for all that it can be and the average of its uses.
"""

import math

from msgspec.structs import asdict, replace

from combat.dice.odds import average
from combat.rulesets.lancer.abilities.catalogue import ExtraProfile, entries, item_of, picked
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.weapons import Profile, Weapon

# Among a weapon's `names`, the dice of its Limited uses.
USES = "uses"
_DAMAGE: dict[str, DamageType] = {"Kinetic": "kinetic", "Energy": "energy", "Explosive": "explosive"}


def uses_to_roll(weapon: Weapon) -> str:
    """The dice, unless they have been rolled since the last Full Repair."""
    return "" if weapon.rolled or not weapon.tags.limited else weapon.names.get(USES, "")


def with_roll(weapon: Weapon, total: int) -> Weapon:
    return replace(weapon, rolled=max(1, min(1000, total)))


def as_built(weapon: Weapon) -> Weapon:
    """The weapon that fights. What has not been chosen yet stays open."""
    if not (weapon.chosen or weapon.rolled) or (entry := entries().get(weapon.item)) is None:
        return weapon
    item = item_of(weapon)
    settings = {each.sets: option for each in entry.choices if each.sets for option in picked(item, each)}
    if not (settings or weapon.rolled or entry.profiles):
        return weapon
    profiles: list[Profile] = [weapon, *weapon.profiles]
    if kind := settings.get("type"):
        profiles = [each for each in profiles if each.is_melee == (kind == "Melee")] or profiles
    if damage := _DAMAGE.get(settings.get("damage", "")):
        profiles = _dealing(profiles, damage)
    for extra in (each for each in entry.profiles if each.if_chosen in item.chosen):
        profiles += [_varied(each, extra) for each in profiles if each.is_melee == extra.melee][:1]
    if weapon.rolled and (dice := weapon.names.get(USES)):
        more = weapon.rolled - math.ceil(average(dice))
        profiles = [_with_more_uses(each, more) for each in profiles]
    first, *others = profiles
    fields = asdict(first) | {"name": weapon.name, "text": weapon.text, "profiles": tuple(others)}
    return replace(weapon, **fields | {"type": kind or weapon.type})


def _dealing(profiles: list[Profile], kind: DamageType) -> list[Profile]:
    """A profile's first damage is the weapon's own. An upload that has made the choice has only one type."""
    if found := [each for each in profiles if next(iter(each.damage), kind) == kind]:
        return found
    changed = []
    for each in profiles:
        (_, own), *added = each.damage.items()
        damage = {kind: own}
        for other, dice in added:
            damage[other] = f"{own}+{dice}" if other == kind else dice
        changed.append(replace(each, damage=damage))
    return changed


def _varied(plain: Profile, extra: ExtraProfile) -> Profile:
    return replace(
        plain,
        name=str(extra.pattern),
        pattern=extra.pattern,
        melee=extra.melee,
        range=plain.range if extra.pattern.shape == "blast" else None,
        tags=replace(plain.tags, heat="+".join(filter(None, (plain.tags.heat, extra.heat)))),
        text="",
    )


def _with_more_uses(profile: Profile, more: int) -> Profile:
    uses = profile.tags.limited
    return replace(profile, tags=replace(profile.tags, limited=uses and max(1, uses + more)))
