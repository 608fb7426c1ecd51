"""What a unit can attack with: its weapons, the attacks that every mech has, and abilities that are tech attacks."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from combat.abilities.definition import ability as parts
from combat.abilities.definition import simple_effects as simple
from combat.abilities.definition.ability import Ability
from combat.abilities.definition.amounts import parse_amount
from combat.abilities.definition.choices import ChooseArea
from combat.abilities.definition.uses import Activated, AttackRoll
from combat.engine.checks import AttackLook
from combat.engine.refusals import Refusal
from combat.hexes.coords import Hex
from combat.hexes.patterns import Pattern
from combat.hexes.sight import Post
from combat.kit.looks import melee_look, ranged_look
from combat.rulesets.lancer.abilities.automation import working_abilities
from combat.rulesets.lancer.abilities.catalogue import item_abilities
from combat.rulesets.lancer.abilities.converting import affliction_effects, feature_abilities
from combat.rulesets.lancer.sheet.custom_weapons import as_built
from combat.rulesets.lancer.sheet.fields import Cost, DamageType
from combat.rulesets.lancer.sheet.model import Combatant
from combat.rulesets.lancer.sheet.weapons import Affliction, Profile, Tags, Weapon
from combat.work import checkpoint

AttackType = Literal["melee", "ranged", "tech"]


class Aiming(NamedTuple):
    """What a weapon's own rules do to whom it reaches. `others` are the targets that were named after the first."""

    barred_by: str | None = None
    phases: bool = False
    spares_allies: bool = False
    pierces_line: bool = False
    bore: int = 0
    most_targets: int = 1
    others: tuple[str, ...] = ()
    # The key of the deployment whose drone it is fired from.
    from_site: str = ""
    centres_on_drones: bool = False
    # Those whom this action has hit, and may not hit again.
    struck: tuple[str, ...] = ()
    # For a reroll within a pattern.
    area: tuple[Hex, ...] = ()
    area_origin: Post | None = None


class AttackMode(NamedTuple):
    """One way to attack. `cost` is None for a weapon, which costs a Skirmish or a Barrage.

    `further` is what abilities add to its Range or Threat.
    """

    name: str
    profile: Profile
    attack_type: AttackType
    cost: Cost | None = None
    weapon: Weapon | None = None
    ability: Ability | None = None
    further: int = 0
    # The profile before abilities changed its tags.
    listed: Profile | None = None
    too_close: int = 0
    least_threat: int = 0
    approach: int = 0
    is_thrown: bool = False
    is_reroll: bool = False
    aiming: Aiming = Aiming()

    @property
    def on_hit(self) -> tuple[parts.Effect, ...]:
        """What a hit does besides what the profile has."""
        if self.ability:
            return tuple(each for each in self.ability.do if not _is_in_profile(each))
        return affliction_effects(self.profile.on_hit)

    @property
    def threat(self) -> int:
        if self.attack_type == "melee":
            return self.profile.threat + self.further
        return max(self.profile.threat, self.least_threat)

    @property
    def kinds(self) -> tuple[str, ...]:
        profile = self.profile
        weapon = (
            *(
                ("weapon", self.weapon.size, self.weapon.item, *self.weapon.type.split("/"))
                if self.weapon
                else ()
            ),
            *(("pattern", profile.pattern.shape) if profile.pattern else ()),
            *profile.tags.other,
            *(f"deals {kind}" for kind in profile.damage),
            *(
                tag
                for tag in ("loading", "ordnance", "limited", "smart", "arcing", "seeking")
                if getattr(profile.tags, tag)
            ),
        )
        return self.attack_type, self.name, *weapon

    @property
    def shown_as(self) -> AttackLook:
        profile, weapon = self.profile, self.weapon
        if chosen := profile.look or (weapon and weapon.look):
            return chosen
        if self.attack_type != "ranged":
            return "tech" if self.attack_type == "tech" else melee_look(self.name)
        shape = profile.pattern.shape if profile.pattern else None
        usual: AttackLook = "bullet"
        if weapon and "launcher" in weapon.type.lower() and not profile.tags.arcing:
            usual = "missile"
        elif "explosive" in profile.damage and (shape in ("blast", "burst") or profile.tags.arcing):
            usual = "blast"
        elif profile.tags.seeking or profile.tags.arcing:
            usual = "missile"
        elif "burn" in profile.damage and shape == "cone":
            usual = "flame"
        elif profile.damage.keys() & {"energy", "burn", "heat"}:
            usual = "beam"
        return ranged_look(self.label, usual)

    @property
    def profile_name(self) -> str | None:
        return (
            None if self.weapon is None or (self.listed or self.profile) is self.weapon else self.profile.name
        )

    @property
    def label(self) -> str:
        if self.ability and self.ability.name != self.name:
            return f"{self.name} ({self.ability.name})"
        return f"{self.name} ({self.profile_name})" if self.profile_name else self.name


def _basic_attack(profile: Profile, attack_type: AttackType, cost: Cost) -> AttackMode:
    return AttackMode(profile.name, profile, attack_type, cost)


RAM = _basic_attack(Profile("Ram", tags=Tags(knockback=1), on_hit=Affliction(("prone",))), "melee", "quick")
GRAPPLE = _basic_attack(Profile("Grapple"), "melee", "quick")
IMPROVISED = _basic_attack(Profile("Improvised attack", damage={"kinetic": "1d6"}), "melee", "full")
_NPC_IMPROVISED = tuple(
    _basic_attack(Profile(IMPROVISED.name, damage={"kinetic": damage}), "melee", "full") for damage in "346"
)
INVADE = _basic_attack(
    Profile("Invade", damage={"heat": "2"}, on_hit=Affliction(("impaired", "slowed"))), "tech", "quick_tech"
)


def weapon_mode(weapon: Weapon, profile: Profile) -> AttackMode:
    return AttackMode(weapon.name, profile, "melee" if profile.is_melee else "ranged", weapon=weapon)


PLAIN_INVADE = "Fragment Signal"


def attack_modes(unit: Combatant) -> Iterator[AttackMode]:
    for weapon in map(as_built, unit.sheet.weapons):
        checkpoint()
        for profile in (weapon, *weapon.profiles):
            yield weapon_mode(weapon, profile)
    features = (
        each for feature in unit.sheet.features if feature.effect for each in feature_abilities(feature)
    )
    for ability in (*features, *item_abilities(unit.sheet), *working_abilities(unit.sheet)):
        if isinstance(use := ability.use, Activated) and use.attack and use.cost != "invade":
            checkpoint()
            profile = _profile(ability, use.attack)
            yield AttackMode(ability.name, profile, "tech", cast(Cost, use.cost or "quick"), ability=ability)
    if unit.sheet.kind == "mech":
        yield from (INVADE, RAM, GRAPPLE)
        yield _NPC_IMPROVISED[npc.tier - 1] if (npc := unit.sheet.npc) else IMPROVISED


def invade_options(unit: Combatant) -> Iterator[AttackMode]:
    """Each keeps the heat of an Invade, and replaces its conditions."""
    for ability in (*item_abilities(unit.sheet), *working_abilities(unit.sheet)):
        if isinstance(use := ability.use, Activated) and use.attack and use.cost == "invade":
            heated = replace(ability, do=(simple.Damage(INVADE.profile.damage["heat"], "heat"), *ability.do))
            yield INVADE._replace(profile=_profile(heated, use.attack), ability=ability)


def invade_option(unit: Combatant, mode: AttackMode, name: str) -> AttackMode:
    if mode is not INVADE:
        raise Refusal("no_option", f"Only an Invade takes an option, and this is {mode.name}.")
    options = {each.profile.name: each for each in invade_options(unit)}
    for known, option in ({PLAIN_INVADE: INVADE} | options).items():
        if name.casefold() == known.casefold():
            return option
    raise Refusal("no_option", f"Choose one of: {', '.join((PLAIN_INVADE, *options))}.")


def base_bonus(unit: Combatant, mode: AttackMode) -> int:
    """An NPC makes the attacks that every mech has at its tier, unless the sheet gives all its attacks more."""
    sheet = unit.sheet
    if mode.attack_type == "tech":
        return sheet.tech_attack
    return max(sheet.grit, sheet.npc.tier) if sheet.npc and mode.weapon is None else sheet.grit


def _is_in_profile(effect: parts.Effect) -> bool:
    """Plain damage, knockback and the user's own heat work as a weapon's do."""
    if isinstance(effect, simple.Damage) and not parse_amount(effect.amount).figures:
        return effect.to == "target" or (effect.to, effect.type) == ("me", "heat")
    return isinstance(effect, simple.Push) and effect.to == "target" and not effect.pull


def _profile(ability: Ability, roll: AttackRoll) -> Profile:
    effects, choice = list(filter(_is_in_profile, ability.do)), ability.choose[0]
    blows = [each for each in effects if isinstance(each, simple.Damage)]
    damage: dict[DamageType, str] = {}
    for each in (each for each in blows if each.to == "target"):
        kind = cast(DamageType, each.type or "kinetic")
        damage[kind] = f"{damage[kind]}+{each.amount}" if kind in damage else each.amount
    tags = Tags(
        ap=any(each.ignores_armor for each in blows),
        knockback=min(100, sum(each.distance for each in effects if isinstance(each, simple.Push))),
        heat="+".join(each.amount for each in blows if each.to == "me"),
    )
    return Profile(
        ability.name,
        range=getattr(choice, "range", None),
        pattern=Pattern(choice.shape, choice.size) if isinstance(choice, ChooseArea) else None,
        damage=damage,
        tags=tags,
        attack_bonus=roll.bonus,
        accuracy=roll.modifier,
        text=ability.text,
    )


def _has_profile(mode: AttackMode, profile: str | None) -> bool:
    """A weapon's first profile needs no name, but answers to the one that the content gives it."""
    if mode.profile_name is None and mode.weapon:
        return profile in (None, mode.weapon.names.get("profile.0"))
    return mode.profile_name == profile


def mode_named(unit: Combatant, name: str, profile: str | None = None) -> AttackMode:
    modes = [mode for mode in attack_modes(unit) if _has_profile(mode, profile)]
    for spelling in (str, str.casefold):
        for mode in modes:
            if spelling(name) in (spelling(mode.name), (mode.weapon and mode.weapon.item) or None):
                return mode
    wanted = name if profile is None else f"{name} ({profile})"
    raise Refusal("no_weapon", f'{unit.name} has no weapon called "{wanted[:80]}".')
