"""Reading a sheet as a person wrote it: catalogue names, any letter case, and most fields left out."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from combat.abilities import sheets
from combat.abilities.definition.ability import Deploy
from combat.abilities.definition.reading import Reader
from combat.dice.notation import BadNotation, parse
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal, checked
from combat.engine.ruleset import Library
from combat.rulesets.swn.abilities.vocabulary import VOCABULARY
from combat.rulesets.swn.sheet.classes import class_attack_bonus, class_saves, with_class_counters
from combat.rulesets.swn.sheet.library import ABILITIES, POWERS, READY_MADE, UNARMED, WEAPONS, as_json
from combat.rulesets.swn.sheet.model import MOB_SCALE, Power, Sheet
from combat.rulesets.swn.sheet.skills import keyed
from combat.rulesets.swn.sheet.weapons import Weapon

Named = TypeVar("Named", Weapon, Power)


def normalised(name: str) -> str:
    return " ".join(name.lower().split())


def named(entries: Sequence[Named], name: str) -> Named | None:
    return next((entry for entry in entries if normalised(entry.name) == normalised(name)), None)


def distinct(entries: Sequence[Named]) -> tuple[Named, ...]:
    """Commands name weapons and powers, so a second "railgun" becomes "railgun 2"."""
    taken: set[str] = set()
    kept = []
    for entry in entries:
        name = (
            entry.name
            if normalised(entry.name) not in taken
            else numbered(normalised(entry.name)[:56], taken)
        )
        taken.add(normalised(name))
        kept.append(replace(entry, name=name))
    return tuple(kept)


def read_dice(notation: str, place: str) -> str:
    try:
        return str(parse(notation))
    except BadNotation as error:
        raise _malformed(place, str(error)) from None


def deployed_sheet(deploy: Deploy) -> dict[str, Any]:
    return {"character": "npc"} | sheets.described_by(deploy, Library(ready_made=READY_MADE))


READER = Reader(VOCABULARY, ABILITIES, lambda deploy: read_sheet(deployed_sheet(deploy)))


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = checked(_spelled_out(raw), Sheet, "sheet")
    weapons = distinct([_weapon(each, f"sheet.weapons[{n}]") for n, each in enumerate(sheet.weapons)])
    powers = distinct([_power(each, f"sheet.powers[{n}]") for n, each in enumerate(sheet.powers)])
    hit_dice = sheet.hit_dice
    if sheet.is_mob and hit_dice is None:
        hit_dice = sheet.max_hit_dice or (10 + 2 * sheet.member_hit_dice) * MOB_SCALE[sheet.mob_size]
    hp = sheet.hp if "hp" in raw else sheet.max_hp
    # A whole sheet comes from an editor, where taking the held weapon away just empties the hand.
    if "tally" in raw:
        _check_health(sheet)
        if sheet.wielding and named(weapons, sheet.wielding) is None:
            sheet = replace(sheet, wielding=None)
    sheet = _with_figures_left_out(sheet, raw)
    return replace(
        sheets.with_sound_abilities(READER, sheet, [power.name for power in powers]),
        hp=hp,
        max_hp=max(hp, sheet.max_hp if "max_hp" in raw else 0),
        hit_dice=hit_dice,
        max_hit_dice=None if hit_dice is None else max(hit_dice, sheet.max_hit_dice or 0),
        skills=keyed(sheet.skills),
        weapons=weapons,
        wielding=_wielded(weapons, sheet.wielding) if "wielding" in raw else _first(weapons),
        powers=powers,
        statuses=tuple(dict.fromkeys(filter(None, map(normalised, sheet.statuses)))),
    )


def _with_figures_left_out(sheet: Sheet, raw: dict[str, Any]) -> Sheet:
    """A figure that is written stands. Any other follows from the scores, the class and the level."""
    modifiers = sheet.scores.modifiers | raw.get("attributes", {})
    sheet = replace(sheet, attributes=replace(sheet.attributes, **modifiers))
    if sheet.character_class == "none":
        return sheet
    return replace(
        sheet,
        attack_bonus=raw.get("attack_bonus", class_attack_bonus(sheet)),
        saves=replace(class_saves(sheet), **raw.get("saves", {})),
        counters=with_class_counters(sheet),
    )


def _check_health(sheet: Sheet) -> None:
    """Either of the two may be the one that was edited, so neither gives way to the other."""
    field, most, now = (
        ("max_hit_dice", sheet.max_hit_dice, sheet.hit_dice)
        if sheet.is_mob
        else ("max_hp", sheet.max_hp, sheet.hp)
    )
    if now and most is not None and now > max(1, most):
        raise _malformed(f"sheet.{field}", f"This is less than the {now} that it has now. Change both.")


def _spelled_out(raw: dict[str, Any]) -> dict[str, Any]:
    fields = dict(sheets.spelled_out(READER, raw))
    for key in ("kind", "mob_size", "character_class", "edition"):
        if isinstance(fields.get(key), str):
            fields[key] = normalised(fields[key]).replace(" ", "_")
    for key, catalogue in (("weapons", WEAPONS), ("powers", POWERS)):
        if isinstance(entries := fields.get(key), list | tuple):
            fields[key] = [_entry(each, catalogue, f"sheet.{key}[{n}]") for n, each in enumerate(entries)]
    if fields.get("wielding") == "":
        fields["wielding"] = None
    return fields


def _entry(raw: Any, catalogue: Mapping[str, Struct], place: str) -> Any:
    """A name is the catalogue's entry. An object with such a name changes only the fields that it gives."""
    if isinstance(raw, str):
        if normalised(raw) not in catalogue:
            raise _malformed(
                place, f'"{raw[:60]}" is not in the catalogue, which has: {", ".join(catalogue)}.'
            )
        return as_json(catalogue[normalised(raw)])
    if not isinstance(raw, dict):
        return raw
    fields = {key: str(raw[key]) for key in ("damage", "dice") if type(raw.get(key)) is int}
    if isinstance(ranges := raw.get("range"), list) and len(ranges) == 2 and catalogue is WEAPONS:
        fields |= {"range": ranges[0], "max_range": ranges[1]}
    if known := catalogue.get(normalised(str(raw.get("name")))):
        return as_json(known) | raw | fields
    if catalogue is WEAPONS:
        fields |= _implied(raw)
    return raw | fields


def _implied(weapon: dict[str, Any]) -> dict[str, str]:
    skill = weapon.get("skill", "projectile" if weapon.get("range") or weapon.get("max_range") else "melee")
    shot = "energy" if skill == "energy" else "heavy" if skill == "gunnery" else "projectile"
    return {"skill": skill, "shot": weapon.get("shot", shot)}


def _weapon(weapon: Weapon, place: str) -> Weapon:
    if 0 < weapon.max_range < weapon.range:
        raise _malformed(f"{place}.max_range", "The longest range cannot be less than the range.")
    if weapon.blast and weapon.pattern:
        raise _malformed(f"{place}.pattern", "Give a blast radius or a pattern, not both.")
    return replace(
        weapon,
        damage=read_dice(weapon.damage, f"{place}.damage"),
        range=weapon.range or weapon.max_range,
        max_range=weapon.max_range or weapon.range,
    )


def _power(power: Power, place: str) -> Power:
    dice = read_dice(power.dice, f"{place}.dice") if power.dice.strip() else ""
    return replace(power, dice=dice, condition=normalised(power.condition))


def _first(weapons: Sequence[Weapon]) -> str | None:
    return _wielded(weapons, weapons[0].name) if weapons else None


def _wielded(weapons: Sequence[Weapon], name: str | None) -> str | None:
    if name is None or normalised(name) == UNARMED.name:
        return None
    if (weapon := named(weapons, name)) is None:
        raise _malformed(
            "sheet.wielding", f'"{name}" is not one of its weapons. Name one that is, or nothing.'
        )
    return weapon.name


def _malformed(place: str, cause: str) -> Refusal:
    return Refusal("malformed", f"{place}: {cause}")
