"""A weapon of a pack as the sheet has it, with a profile for each way to use it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple, get_args

from msgspec.structs import asdict, replace

from combat.dice.notation import BadNotation, parse
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal
from combat.hexes.patterns import Pattern
from combat.rulesets.lancer.abilities.catalogue import entries
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.weapons import Profile, Weapon
from vtt.formats.lancer.entries import JsonEntry, clamped, labelled, paragraphs, word_of
from vtt.formats.lancer.sheet_builder import SheetBuilder
from vtt.formats.lancer.tags import ItemTags

Shape = Literal["line", "cone", "blast", "burst"]
WeaponSize = Literal["superheavy", "heavy", "auxiliary", "main"]

_SHAPES: tuple[Shape, ...] = get_args(Shape)
_SIZES: tuple[WeaponSize, ...] = get_args(WeaponSize)
_DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
_VARIABLE: tuple[DamageType, ...] = ("kinetic", "energy", "explosive")
_GUNS = {"rifle", "cannon", "launcher", "cqb", "nexus"}
_EVERY_TYPE = "???"
_MOST_PROFILES = 9
_UNKNOWN_RANGE = 10
_RULES = {"on_attack": "On attack", "on_hit": "On hit", "on_miss": "On miss", "on_crit": "On critical hit"}


class AttackShape(NamedTuple):
    """How far and in what shape one attack goes."""

    range: int | None = None
    pattern: Pattern | None = None
    melee: bool = False

    def __str__(self) -> str:
        return str(self.pattern) if self.pattern else "Melee" if self.melee else "Ranged"


class MountedWeapon(NamedTuple):
    """A weapon on its mount. `choices` is the pilot's own record of it."""

    item: JsonEntry
    choices: JsonEntry = JsonEntry({})
    mod: JsonEntry = JsonEntry({})
    mount: str = ""
    accuracy: int = 0


def weapon_of(mounted: MountedWeapon, builder: SheetBuilder) -> Weapon:
    item = mounted.item
    modes = item.entries("profiles") or [item]
    # A stance with no damage and no range, such as "not charged", is no way to attack.
    armed = [mode for mode in modes if reaches_of(mode) or damage_of(mode.entries("damage"))]
    armed = armed if armed and "range" not in item.fields else modes
    profiles = (each for mode in armed for each in _profiles(mounted, mode, builder))
    first, *others = islice(profiles, _MOST_PROFILES)
    named: dict[str, Profile] = {}
    for each in others:
        name = numbered(each.name[:76], named)
        named[name] = replace(each, name=name)
    text = paragraphs(
        labelled("Called", mounted.choices.line("flavorName")),
        labelled("Profile", first.name) if len(modes) > 1 or others else "",
        labelled("Mod", mounted.mod.name) if mounted.mod else "",
        first.text,
        *(labelled(mode.name, mode.text("effect")) for mode in modes if mode not in armed),
        labelled("Note", mounted.choices.text("note")),
    )
    fields = asdict(first) | {"name": item.name, "text": text}
    fields["rolled"] = clamped(mounted.choices.whole("maxUseOverride"), 0, 1000) * _rerolls_uses(
        item, builder
    )
    return Weapon(
        **fields, size=_size(item), mount=mounted.mount, type=_type(item), profiles=tuple(named.values())
    )


def patterns_in(reaches: dict[str, int]) -> list[Pattern]:
    shapes = (shape for kind in reaches for shape in _SHAPES if shape == kind)
    return [Pattern(shape, clamped(reaches[shape], int(shape in ("line", "cone")), 50)) for shape in shapes]


def reaches_of(entry: JsonEntry, key: str = "range") -> dict[str, int]:
    """Sizes by kind of range. One that is not a number is left out."""
    return {
        each.word("type"): each.whole("val") for each in entry.entries(key) if each.number("val") is not None
    }


def damage_of(parts: Sequence[JsonEntry], variable: DamageType = "kinetic") -> dict[DamageType, str]:
    damage: dict[DamageType, str] = {}
    for part in parts:
        if (
            (dice := part.dice(_amount(part)) or _least(part))
            and dice != "0"
            and part.word("target") != "self"
        ):
            kind = next((each for each in _DAMAGE_TYPES if each == part.word("type")), variable)
            damage[kind] = _sum(damage.get(kind, "0"), dice)
    return damage


def _rerolls_uses(item: JsonEntry, builder: SheetBuilder) -> bool:
    """Such a weapon lists the average, and keeps the roll beside it."""
    return item.id in entries() and ItemTags(item.entries("tags"), builder.compendium).rolls_its_uses


def _types_to_choose(item: JsonEntry) -> set[str]:
    choices = entries()[item.id].choices if item.id in entries() else ()
    return {word_of(option) for each in choices if each.sets == "type" for option in each.options}


def _profiles(mounted: MountedWeapon, mode: JsonEntry, builder: SheetBuilder) -> Iterator[Profile]:
    item, mod, bonuses = mounted.item, mounted.mod, builder.bonuses
    tags = ItemTags(
        [*item.entries("tags"), *mode.entries("tags"), *mod.entries("added_tags")], builder.compendium
    )
    parts = (mode if "damage" in mode.fields else item).entries("damage")
    ranged = mode if "range" in mode.fields else item
    is_automated = item.id in entries() and entries()[item.id].automation == "full"
    remarks = [] if is_automated else list(_remarks(mounted, parts, ranged, tags))
    if is_automated:
        # Its abilities set a figure that the data leaves open, and need a type of damage to set.
        parts = [JsonEntry({**part.fields, "val": 1}) if part.flag("override") else part for part in parts]
    for remark in remarks:
        builder.warn(f"{item.name}: {remark}")
    if custom := mounted.choices.dice("customDamageValue"):
        parts = [JsonEntry({"type": parts[0].line("type") if parts else "", "val": custom}), *parts[1:]]
    is_variable = any(part.word("type") == "variable" for part in parts)
    chosen = [kind for kind in _DAMAGE_TYPES if kind == mounted.choices.word("customDamageType")]
    kinds = (chosen or _VARIABLE) if is_variable else _VARIABLE[:1]
    # A Limited mod's damage is spent a charge at a time, so it is a feature instead.
    if "limited" not in ItemTags(mod.entries("tags"), builder.compendium):
        parts = parts + mod.entries("added_damage")

    rules = _rules(item, mode)
    if (rules or remarks) and not is_automated:
        builder.keep_as_text(f"{item.name} (its special rules)")
    types = set(word_of(_type(item)).split("_"))
    set_uses = 0 if _rerolls_uses(item, builder) else mounted.choices.whole("maxUseOverride")
    for kind in kinds:
        damage = damage_of(parts, kind)
        reaches = _reaches(ranged, mod, tags, "melee" in types)
        traits = {*types, _size(item), *damage, *reaches}
        if damage and (extra := bonuses.for_weapon("damage", traits)):
            main = next(iter(damage))
            damage[main] = _sum(damage[main], str(clamped(extra, -99, 99)))
        for reach, size in reaches.items():
            # Threat is for the melee weapon that it may become, and Range for any other.
            open_types = {each for each in _types_to_choose(item) if (each == "melee") == (reach == "threat")}
            reaches[reach] = bonuses.for_weapon("range", traits | open_types, size, reach)
        threat = bonuses.for_weapon("threat", traits, reaches.get("threat", 1))
        attacks = _attack_shapes(reaches, types)
        for attack in attacks:
            names = (
                mode.name * (mode is not item),
                str(attack) * (len(attacks) > 1),
                kind.title() * (len(kinds) > 1),
            )
            yield Profile(
                name=", ".join(filter(None, names))[:80] or item.name,
                range=attack.range,
                threat=1 if _types_to_choose(item) and not attack.melee else clamped(threat, 0, 100),
                melee=attack.melee,
                pattern=attack.pattern,
                damage=damage,
                tags=tags.for_weapon(
                    limited=tags.limited(builder.limited_bonus, set_uses),
                    knockback=bonuses.for_weapon("knockback", traits),
                    pierces=any(part.flag("ap") for part in parts),
                ),
                attack_bonus=clamped(
                    bonuses.for_weapon("attack", traits, item.whole("attack_bonus")), -20, 20
                ),
                accuracy=clamped(mounted.accuracy + item.whole("accuracy"), -20, 20),
                text=paragraphs(*remarks, rules),
            )


def _reaches(ranged: JsonEntry, mod: JsonEntry, tags: ItemTags, is_melee: bool) -> dict[str, int]:
    reaches = reaches_of(ranged)
    if tags["threat"].number("val") is not None:
        reaches.setdefault("threat", tags["threat"].whole("val"))
    if not reaches.keys() & {"range", "threat", *_SHAPES}:
        reaches = {"threat": 1} if is_melee else {"range": _UNKNOWN_RANGE}
    for kind, size in reaches_of(mod, "added_range").items():
        if kind in reaches or kind in _SHAPES:
            reaches[kind] = reaches.get(kind, 0) + size
    return reaches


def _attack_shapes(reaches: dict[str, int], types: set[str]) -> list[AttackShape]:
    """A Range goes with a pattern, two patterns are a choice, and a gun's Threat is only for Overwatch."""
    distance = clamped(reaches["range"], 1, 100) if "range" in reaches else None
    is_melee = "melee" in types
    attacks = [
        AttackShape(distance, pattern, is_melee and distance is None) for pattern in patterns_in(reaches)
    ]
    if not attacks and distance:
        attacks = [AttackShape(distance)]
    strikes = "threat" in reaches and (
        is_melee or (types.isdisjoint(_GUNS) and next(iter(reaches)) == "threat")
    )
    return [AttackShape(melee=True), *attacks] if strikes or not attacks else attacks


def _remarks(
    mounted: MountedWeapon, parts: Sequence[JsonEntry], ranged: JsonEntry, tags: ItemTags
) -> Iterator[str]:
    for part in parts:
        written = part.formula(_amount(part))
        is_known = part.dice(_amount(part)) or mounted.choices.dice("customDamageValue")
        if written and not is_known and word_of(written) != "n_a":
            dealt = _least(part) or "none"
            yield f'Its damage is "{written}", which is not dice. It deals {dealt}: add the rest as bonus damage.'
    for each in ranged.entries("range"):
        if each.number("val") is None:
            kind, written = each.line("type") or "Range", each.line("val")
            yield f'Its {kind} is "{written}", which is not a number. Set it on the sheet.'
    if tags.rolls_its_uses and not mounted.choices.whole("maxUseOverride"):
        yield f"Its uses are rolled ({tags['limited'].dice('val')}), and the sheet has the average."


def _rules(item: JsonEntry, mode: JsonEntry) -> str:
    attacks = item.whole("attacks")
    return paragraphs(
        f"It attacks {attacks} times in one action." if attacks > 1 else "",
        *(
            text
            for each in (item, mode)
            for text in (
                each.text("effect"),
                *(labelled(label, each.text(key)) for key, label in _RULES.items()),
            )
        ),
    )


def _least(part: JsonEntry) -> str:
    """The low end of a span such as "1-6", which rests on something that the data does not say."""
    span = re.fullmatch(r"(\d{1,3}) ?- ?\d+", part.formula(_amount(part)))
    return span[1] if span else ""


def _amount(part: JsonEntry) -> str:
    return "damage" if "damage" in part.fields else "val"


def _sum(first: str, second: str) -> str:
    try:
        return str(parse(f"{first}+{second}".replace("+-", "-")))
    except BadNotation as error:
        raise Refusal("malformed", str(error)) from None


def _size(item: JsonEntry) -> WeaponSize:
    words = item.word("mount") or item.word("weapon_type")
    if words.startswith("ship"):
        return "superheavy"
    return next((size for size in _SIZES if words.replace("super_", "super").startswith(size[:3])), "main")


def _type(item: JsonEntry) -> str:
    """An NPC's "Heavy Cannon" is its size and type together. A pilot's weapon has neither."""
    if "weapon_type" in item.fields:
        return re.sub(r"(?i)^(super ?heavy|heavy|main|aux\w*)\b", "", item.line("weapon_type")).strip()
    types = item.fields.get("type")
    if types == _EVERY_TYPE:
        return "CQB/Rifle/Launcher/Cannon/Nexus"
    return (
        "/".join(map(str, types[:4]))[:80]
        if isinstance(types, list)
        else item.line("type").removeprefix("Weapon")
    )
