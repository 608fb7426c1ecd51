"""A weapon of a pack as the sheet has it, with a profile for each way to use it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple, get_args

from msgspec.structs import asdict, replace

from combat.dice.notation import BadNotation, parse
from combat.engine.refusals import Refusal
from combat.engine.units import numbered
from combat.hexes.patterns import Pattern
from combat.rulesets.lancer.sheet.fields import DamageType
from combat.rulesets.lancer.sheet.weapons import Profile, Weapon
from vtt.imports.lancer.entries import Entry, clamped, labelled, paragraphs, word_of
from vtt.imports.lancer.tags import Tagging
from vtt.imports.lancer.workshop import Workshop

Shape = Literal["line", "cone", "blast", "burst"]
WeaponSize = Literal["superheavy", "heavy", "auxiliary", "main"]

_SHAPES: tuple[Shape, ...] = get_args(Shape)
_SIZES: tuple[WeaponSize, ...] = get_args(WeaponSize)
_DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
_VARIABLE: tuple[DamageType, ...] = ("kinetic", "energy", "explosive")
_GUNS = {"rifle", "cannon", "launcher", "cqb", "nexus"}
_MOST_PROFILES = 9
_UNKNOWN_RANGE = 10
_RULES = {"on_attack": "On attack", "on_hit": "On hit", "on_miss": "On miss", "on_crit": "On critical hit"}


class Way(NamedTuple):
    """How far and in what shape one attack goes."""

    range: int | None = None
    pattern: Pattern | None = None
    melee: bool = False

    def __str__(self) -> str:
        return str(self.pattern) if self.pattern else "Melee" if self.melee else "Ranged"


class Fitting(NamedTuple):
    """A weapon in its place. `choices` is the pilot's own record of it."""

    item: Entry
    choices: Entry = Entry({})
    mod: Entry = Entry({})
    mount: str = ""
    accuracy: int = 0


def weapon_of(fitting: Fitting, shop: Workshop) -> Weapon:
    item = fitting.item
    modes = item.entries("profiles") or [item]
    # A stance with no damage and no range, such as "not charged", is no way to attack.
    armed = [mode for mode in modes if reaches_of(mode) or damage_of(mode.entries("damage"))]
    armed = armed if armed and "range" not in item.fields else modes
    profiles = (each for mode in armed for each in _profiles(fitting, mode, shop))
    first, *others = islice(profiles, _MOST_PROFILES)
    named: dict[str, Profile] = {}
    for each in others:
        name = numbered(each.name[:76], named)
        named[name] = replace(each, name=name)
    text = paragraphs(
        labelled("Called", fitting.choices.line("flavorName")),
        labelled("Profile", first.name) if len(modes) > 1 or others else "",
        labelled("Mod", fitting.mod.name) if fitting.mod else "",
        first.text,
        *(labelled(mode.name, mode.text("effect")) for mode in modes if mode not in armed),
        labelled("Note", fitting.choices.text("note")),
    )
    fields = asdict(first) | {"name": item.name, "text": text}
    return Weapon(
        **fields, size=_size(item), mount=fitting.mount, type=_type(item), profiles=tuple(named.values())
    )


def patterns_in(reaches: dict[str, int]) -> list[Pattern]:
    shapes = (shape for kind in reaches for shape in _SHAPES if shape == kind)
    return [Pattern(shape, clamped(reaches[shape], int(shape in ("line", "cone")), 50)) for shape in shapes]


def reaches_of(entry: Entry, key: str = "range") -> dict[str, int]:
    """Sizes by kind of range. One that is not a number is left out."""
    return {
        each.word("type"): each.whole("val") for each in entry.entries(key) if each.number("val") is not None
    }


def damage_of(parts: Sequence[Entry], variable: DamageType = "kinetic") -> dict[DamageType, str]:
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


def _profiles(fitting: Fitting, mode: Entry, shop: Workshop) -> Iterator[Profile]:
    item, mod, bonuses = fitting.item, fitting.mod, shop.bonuses
    tags = Tagging(
        [*item.entries("tags"), *mode.entries("tags"), *mod.entries("added_tags")], shop.compendium
    )
    parts = (mode if "damage" in mode.fields else item).entries("damage")
    ranged = mode if "range" in mode.fields else item
    remarks = list(_remarks(fitting, parts, ranged, tags))
    for remark in remarks:
        shop.warn(f"{item.name}: {remark}")
    if custom := fitting.choices.dice("customDamageValue"):
        parts = [Entry({"type": parts[0].line("type") if parts else "", "val": custom}), *parts[1:]]
    is_variable = any(part.word("type") == "variable" for part in parts)
    chosen = [kind for kind in _DAMAGE_TYPES if kind == fitting.choices.word("customDamageType")]
    kinds = (chosen or _VARIABLE) if is_variable else _VARIABLE[:1]
    # A Limited mod's damage is spent a charge at a time, so it is a feature instead.
    if "limited" not in Tagging(mod.entries("tags"), shop.compendium):
        parts = parts + mod.entries("added_damage")

    rules = _rules(item, mode)
    if rules or remarks:
        shop.keep_as_text(f"{item.name} (its special rules)")
    types = set(word_of(_type(item)).split("_"))
    for kind in kinds:
        damage = damage_of(parts, kind)
        reaches = _reaches(ranged, mod, tags, "melee" in types)
        traits = {*types, _size(item), *damage, *reaches}
        if damage and (extra := bonuses.for_weapon("damage", traits)):
            main = next(iter(damage))
            damage[main] = _sum(damage[main], str(clamped(extra, -99, 99)))
        for reach, size in reaches.items():
            reaches[reach] = bonuses.for_weapon("range", traits, size, reach)
        threat = bonuses.for_weapon("threat", traits, reaches.get("threat", 1))
        ways = _ways(reaches, types)
        for way in ways:
            names = (
                mode.name * (mode is not item),
                str(way) * (len(ways) > 1),
                kind.title() * (len(kinds) > 1),
            )
            yield Profile(
                name=", ".join(filter(None, names))[:80] or item.name,
                range=way.range,
                threat=clamped(threat, 0, 100),
                melee=way.melee,
                pattern=way.pattern,
                damage=damage,
                tags=tags.for_weapon(
                    limited=tags.limited(shop.limited_bonus, fitting.choices.whole("maxUseOverride")),
                    knockback=bonuses.for_weapon("knockback", traits),
                    pierces=any(part.flag("ap") for part in parts),
                ),
                attack_bonus=clamped(
                    bonuses.for_weapon("attack", traits, item.whole("attack_bonus")), -20, 20
                ),
                accuracy=clamped(fitting.accuracy + item.whole("accuracy"), -20, 20),
                text=paragraphs(*remarks, rules),
            )


def _reaches(ranged: Entry, mod: Entry, tags: Tagging, is_melee: bool) -> dict[str, int]:
    reaches = reaches_of(ranged)
    if tags["threat"].number("val") is not None:
        reaches.setdefault("threat", tags["threat"].whole("val"))
    if not reaches.keys() & {"range", "threat", *_SHAPES}:
        reaches = {"threat": 1} if is_melee else {"range": _UNKNOWN_RANGE}
    for kind, size in reaches_of(mod, "added_range").items():
        if kind in reaches or kind in _SHAPES:
            reaches[kind] = reaches.get(kind, 0) + size
    return reaches


def _ways(reaches: dict[str, int], types: set[str]) -> list[Way]:
    """A Range goes with a pattern, two patterns are a choice, and a gun's Threat is only for Overwatch."""
    distance = clamped(reaches["range"], 1, 100) if "range" in reaches else None
    is_melee = "melee" in types
    ways = [Way(distance, pattern, is_melee and distance is None) for pattern in patterns_in(reaches)]
    if not ways and distance:
        ways = [Way(distance)]
    strikes = "threat" in reaches and (
        is_melee or (types.isdisjoint(_GUNS) and next(iter(reaches)) == "threat")
    )
    return [Way(melee=True), *ways] if strikes or not ways else ways


def _remarks(fitting: Fitting, parts: Sequence[Entry], ranged: Entry, tags: Tagging) -> Iterator[str]:
    for part in parts:
        written = part.formula(_amount(part))
        is_known = part.dice(_amount(part)) or fitting.choices.dice("customDamageValue")
        if written and not is_known and word_of(written) != "n_a":
            dealt = _least(part) or "none"
            yield f'Its damage is "{written}", which is not dice. It deals {dealt}: add the rest as bonus damage.'
    for each in ranged.entries("range"):
        if each.number("val") is None:
            kind, written = each.line("type") or "Range", each.line("val")
            yield f'Its {kind} is "{written}", which is not a number. Set it on the sheet.'
    if tags.rolls_its_uses and not fitting.choices.whole("maxUseOverride"):
        yield f"Its uses are rolled ({tags['limited'].dice('val')}), and the sheet has the average."


def _rules(item: Entry, mode: Entry) -> str:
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


def _least(part: Entry) -> str:
    """The low end of a span such as "1-6", which rests on something that the data does not say."""
    span = re.fullmatch(r"(\d{1,3}) ?- ?\d+", part.formula(_amount(part)))
    return span[1] if span else ""


def _amount(part: Entry) -> str:
    return "damage" if "damage" in part.fields else "val"


def _sum(first: str, second: str) -> str:
    try:
        return str(parse(f"{first}+{second}".replace("+-", "-")))
    except BadNotation as error:
        raise Refusal("malformed", str(error)) from None


def _size(item: Entry) -> WeaponSize:
    words = item.word("mount") or item.word("weapon_type")
    return next((size for size in _SIZES if words.replace("super_", "super").startswith(size[:3])), "main")


def _type(item: Entry) -> str:
    """An NPC's "Heavy Cannon" is its size and type together. A pilot's weapon has neither."""
    if "weapon_type" in item.fields:
        return re.sub(r"(?i)^(super ?heavy|heavy|main|aux\w*)\b", "", item.line("weapon_type")).strip()
    types = item.fields.get("type")
    return (
        "/".join(map(str, types[:4]))[:80]
        if isinstance(types, list)
        else item.line("type").removeprefix("Weapon")
    )
