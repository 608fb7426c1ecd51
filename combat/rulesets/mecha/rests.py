"""Between fights: repairing a machine and healing a person part by part, and coming back from the dead."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat.abilities.resolution.paying import AFTER_FULL_REST, AFTER_REST, refreshed
from combat.engine.rests import Chosen, Option, Rest
from combat.rulesets.mecha.sheet.body_parts import (
    BodyPart,
    all_lost,
    is_vital,
    locations,
    with_kills,
    with_loss_effects,
)
from combat.rulesets.mecha.sheet.model import Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon, counted


class Repair(Rest[Sheet]):
    id = "repair"
    title = "Repair and heal"
    summary = "Choose what there was time for, part by part. Conditions clear, and the rules set no price on the work."

    def options(self, sheet: Sheet) -> Sequence[Option]:
        return _options(sheet)

    def after(self, sheet: Sheet, chosen: Chosen) -> Sheet:
        return self._game.after_fight(_mended(sheet, chosen))


def made_whole(sheet: Sheet) -> Sheet:
    return _mended(sheet, {option.id: option.most for option in _options(sheet)})


def revived(sheet: Sheet) -> Sheet:
    for part in locations(sheet):
        if is_vital(sheet, part.id):
            sheet = with_kills(sheet, part, max(1, part.kills), part.armor)
    return with_loss_effects(replace(sheet, statuses=()))


def lost_parts(sheet: Sheet) -> tuple[str, ...]:
    """A weapon that went with its mount is not named again."""
    return (
        *(part.label for part in locations(sheet) if not part.kills),
        *(weapon.name for weapon in sheet.weapons if not weapon.kills),
        *(["shield"] if sheet.shield and not sheet.shield.sp else ()),
    )


def _options(sheet: Sheet) -> tuple[Option, ...]:
    body = (option for part in locations(sheet) for option in _part_options(sheet, part))
    return (*body, *_gear_options(sheet))


def _part_options(sheet: Sheet, part: BodyPart) -> Iterator[Option]:
    """A person heals by the Hit, and is not expected to regrow what was lost."""
    key, whole_armor = f"part:{part.id}", sheet.locations[part.id].max_armor
    suggested = int(bool(part.kills) or not sheet.is_person)
    if (missing := part.max_kills - part.kills) > 0:
        note = f"{part.kills} of {counted(part.max_kills, sheet.damage_unit)} left."
        is_headless = part.kind == "sensor" and all_lost(sheet, "head")
        needs = f"part:{locations(sheet, 'head')[0].id}" if is_headless else ""
        verb = "Replace" if not part.kills else "Heal" if sheet.is_person else "Repair"
        most = missing if sheet.is_person else 1
        yield Option(
            key, f"{verb} the {part.label}", note, most=most, suggested=most * suggested, needs=needs
        )
    if part.armor < whole_armor:
        yield Option(
            f"armor:{part.id}",
            f"Renew the armour on the {part.label}",
            f"{part.armor} of {whole_armor} left.",
            suggested=suggested,
            needs="" if part.kills else key,
        )


def _gear_options(sheet: Sheet) -> Iterator[Option]:
    for weapon in sheet.weapons:
        if weapon.kills < weapon.max_kills:
            label = f"{'Repair' if weapon.kills else 'Replace'} {weapon.name}"
            yield Option(
                f"weapon:{weapon.name}", label, f"{weapon.kills} of {weapon.max_kills} left.", suggested=1
            )
        if weapon != weapon.reloaded():
            note = f"{weapon.ammo} of {weapon.max_ammo} left."
            yield Option(f"ammo:{weapon.name}", f"Rearm {weapon.name}", note, suggested=1)
    if (shield := sheet.shield) and shield.sp < shield.max_sp:
        yield Option("shield", "Repair the shield", f"{shield.sp} of {shield.max_sp} SP left.", suggested=1)
    if refreshed(sheet, AFTER_FULL_REST) != refreshed(sheet, AFTER_REST):
        yield Option(
            "abilities", "Restock abilities", "Uses and counters that need a full rest.", suggested=1
        )


def _mended(sheet: Sheet, chosen: Chosen) -> Sheet:
    for part in locations(sheet):
        regained = chosen.get(f"part:{part.id}", 0) * (1 if sheet.is_person else part.max_kills)
        armor = sheet.locations[part.id].max_armor if chosen.get(f"armor:{part.id}") else part.armor
        sheet = with_kills(sheet, part, min(part.max_kills, part.kills + regained), armor)
    if sheet.shield and chosen.get("shield"):
        sheet = replace(sheet, shield=replace(sheet.shield, sp=sheet.shield.max_sp))
    sheet = replace(sheet, weapons=tuple(_serviced(weapon, chosen) for weapon in sheet.weapons))
    return refreshed(sheet, AFTER_FULL_REST if chosen.get("abilities") else AFTER_REST)


def _serviced(weapon: Weapon, chosen: Chosen) -> Weapon:
    if chosen.get(f"weapon:{weapon.name}"):
        weapon = replace(weapon, kills=weapon.max_kills)
    return weapon.reloaded() if chosen.get(f"ammo:{weapon.name}") else weapon
