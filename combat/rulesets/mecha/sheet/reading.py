"""Reading a sheet as a person wrote it: catalogue names, any letter case, and most fields left out."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from combat.abilities import sheets
from combat.abilities.definition.ability import Deploy
from combat.abilities.definition.reading import Reader
from combat.dice.notation import BadNotation, parse
from combat.engine.gm.units import numbered
from combat.engine.refusals import Refusal, checked
from combat.engine.ruleset import Library
from combat.rulesets.mecha.abilities.vocabulary import BLOCK, VOCABULARY
from combat.rulesets.mecha.sheet.body_parts import key_of, kind_named, with_loss_effects
from combat.rulesets.mecha.sheet.classes import standard_body
from combat.rulesets.mecha.sheet.library import ability_catalogue, catalogue, ready_made
from combat.rulesets.mecha.sheet.model import Location, Sheet, Shield
from combat.rulesets.mecha.sheet.weapons import Weapon

_GUN_RANGE = 8


def deployed_sheet(deploy: Deploy) -> dict[str, Any]:
    return {"scale": "mech" if deploy.like else "powersuit"} | sheets.described_by(
        deploy, Library(ready_made=ready_made())
    )


READER = Reader(VOCABULARY, ability_catalogue(), lambda deploy: read_sheet(deployed_sheet(deploy)))


def read_sheet(raw: dict[str, Any]) -> Sheet:
    sheet = checked(_spelled_out(sheets.spelled_out(READER, raw)), Sheet, "sheet")
    # A whole sheet comes from an editor, where either of the two may be the one that was changed.
    if "actions" in raw:
        _check_maximums(sheet)
    body = {
        name: _location(name, location)
        for name, location in sheet.locations.items()
        if name not in sheet.without
    }
    sheet = replace(sheet, locations=body)
    sheet = replace(sheet, weapons=tuple(_weapons(sheet)), shield=_shield(sheet))
    return with_loss_effects(sheets.with_sound_abilities(READER, sheet, [BLOCK.key] if sheet.shield else []))


def catalogue_weapon(name: str) -> Weapon:
    return read_sheet({"weapons": [name]}).weapons[0]


def _check_maximums(sheet: Sheet) -> None:
    """A maximum of 0 stands for whatever is left."""
    for name, part in sheet.locations.items():
        for field in ("kills", "armor"):
            if 0 < getattr(part, f"max_{field}") < (now := getattr(part, field)):
                cause = f"This is less than the {now} that it has now. Change both"
                raise _malformed(f"locations.{name}.max_{field}", cause)


def _spelled_out(raw: dict[str, Any]) -> dict[str, Any]:
    """Evens out letter case and shorthand. What has the wrong shape is left for `checked` to name."""
    raw = _lowered(raw, "scale")
    if isinstance(skills := raw.get("skills"), dict):
        raw["skills"] = {_lower(name): level for name, level in skills.items()}
    if isinstance(statuses := raw.get("statuses"), list | tuple):
        raw["statuses"] = [_lower(status) for status in statuses]
    if isinstance(weapons := raw.get("weapons"), list | tuple):
        raw["weapons"] = [_weapon_entry(index, entry) for index, entry in enumerate(weapons)]
    if isinstance(given := raw.get("locations", {}), dict):
        standard = standard_body(is_person=raw.get("scale") == "human")
        body: dict[str, Any] = {name: {"kills": kills} for name, kills in standard.items()}
        for name, entry in given.items():
            key = key_of(str(name))
            # On its own first, since a fault found with the rest would not say which location it is in.
            checked(entry, Location, f"sheet.locations.{key[:60]}")
            body[key] = {"kills": standard[key]} | entry if key in standard else entry
        raw["locations"] = body
    return raw


def _weapon_entry(index: int, entry: Any) -> Any:
    if isinstance(entry, str):
        if (name := entry.strip().casefold()) not in catalogue():
            cause = (
                f'The catalogue has no "{entry[:60]}". Give a full entry, or one of: {", ".join(catalogue())}'
            )
            raise _malformed(f"weapons[{index}]", cause)
        return catalogue()[name]
    if not isinstance(entry, dict):
        return entry
    entry = _lowered(entry, "kind", "fire")
    return entry | {"link": str(entry["link"])} if type(entry.get("link")) is int else entry


def _location(name: str, location: Location) -> Location:
    if location.kind is None and kind_named(name) is None:
        raise _malformed(
            f"locations.{name}", "Its name does not say what kind of part it is, so give its kind"
        )
    if name.startswith("weapon"):
        raise _malformed(
            f"locations.{name}", "Weapons are hit on their own account; give this part another name"
        )
    return replace(
        location,
        max_kills=max(location.max_kills, location.kills, 1),
        max_armor=max(location.max_armor, location.armor),
    )


def _weapons(sheet: Sheet) -> Iterator[Weapon]:
    taken: set[str] = set()
    for index, weapon in enumerate(sheet.weapons):
        name = weapon.name.strip() or "Weapon"
        if name.casefold() in taken:
            number = numbered(name.casefold(), taken).rpartition(" ")[2]
            name = f"{name.rstrip('0123456789').rstrip()[:56]} {number}".strip()
        taken.add(name.casefold())
        needs_range = weapon.range is None and weapon.pattern is None and not weapon.is_melee
        yield replace(
            weapon,
            name=name,
            range=_GUN_RANGE if needs_range else weapon.range,
            damage=_damage(index, weapon.damage),
            link=(weapon.link or "").strip() or None,
            mount=_mount(sheet, weapon.mount, f"weapons[{index}]"),
            max_ammo=max(weapon.max_ammo, weapon.ammo or 0),
            max_kills=max(weapon.max_kills, weapon.kills, 1),
        )


def _shield(sheet: Sheet) -> Shield | None:
    if (shield := sheet.shield) is None:
        return None
    return replace(
        shield, max_sp=max(shield.max_sp, shield.sp, 1), mount=_mount(sheet, shield.mount, "shield")
    )


def _mount(sheet: Sheet, name: str | None, place: str) -> str | None:
    if name and key_of(name) not in sheet.locations:
        cause = f'This body has no "{name}". Choose from: {", ".join(sheet.locations)}'
        raise _malformed(f"{place}.mount", cause)
    return key_of(name) if name else None


def _damage(index: int, damage: int | str) -> int | str:
    try:
        expression = parse(damage)
    except BadNotation as error:
        raise _malformed(f"weapons[{index}].damage", str(error).removesuffix(".")) from None
    if expression.terms:
        return str(damage).strip()
    if not 0 <= expression.bonus <= 9999:
        raise _malformed(f"weapons[{index}].damage", "A weapon does from 0 to 9999 Kills")
    return expression.bonus


def _lowered(entry: dict[str, Any], *fields: str) -> dict[str, Any]:
    return {name: _lower(value) if name in fields else value for name, value in entry.items()}


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _malformed(place: str, cause: str) -> Refusal:
    return Refusal("malformed", f"sheet.{place}: {cause}.")
