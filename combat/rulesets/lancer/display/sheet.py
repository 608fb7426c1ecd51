"""The whole sheet: the frame's figures, the mech skills, the mounts, the features and the pilot."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from combat.engine.display import Card, Row, Stat, Table
from combat.engine.sheet_sections import Section, SheetRoll, SheetStat, stat_section, table_section
from combat.rulesets.lancer.actions.narrative import spendable
from combat.rulesets.lancer.attack.modes import attack_modes
from combat.rulesets.lancer.damage.calculation import damage_text
from combat.rulesets.lancer.display.cards import tag_labels
from combat.rulesets.lancer.sheet.fields import Skill
from combat.rulesets.lancer.sheet.model import Combatant, Sheet


def sheet_sections(unit: Combatant, card: Card) -> Iterator[Section]:
    sheet = unit.sheet
    skills = tuple(
        SheetStat(skill.title(), f"{getattr(sheet, skill):+}", roll=SheetRoll("check", {"skill": skill}))
        for skill in get_args(Skill)
    )
    yield Section("Mech skills" if sheet.kind == "mech" else "Checks and saves", skills)
    stats = tuple(each for each in card.stats if each.label.lower() not in get_args(Skill))
    overcharges = [Stat("Overcharges", str(sheet.overcharges))] * sheet.is_player_mech
    yield stat_section("Frame" if sheet.is_player_mech else "Statistics", (*stats, *overcharges))
    for table in card.tables:
        if table.title == "Weapons" and sheet.is_player_mech:
            yield table_section(_mounts(unit, table))
        else:
            # The sheet has a list of gear too, which no rule reads.
            yield table_section(replace(table, title="Equipment") if table.title == "Gear" else table)
    if sheet.is_player_mech:
        yield from _pilot(sheet)
    yield from _narrative(sheet)


def _narrative(sheet: Sheet) -> Iterator[Section]:
    triggers = (
        SheetStat(each.name, f"{each.bonus:+}", roll=SheetRoll("skill_check", {"trigger": each.name}))
        for each in sheet.pilot.triggers
    )
    yield Section("Skill triggers", tuple(triggers), "list")
    things = (
        SheetStat(
            each.name,
            f"{max(0, each.uses - each.used)} of {each.uses}",
            roll=SheetRoll("spend", {"feature": each.name}) if each.used < each.uses else None,
        )
        for each in spendable(sheet)
    )
    yield Section("Gear and reserves to spend", tuple(things), "list")


def _mounts(unit: Combatant, weapons: Table) -> Table:
    """The card's weapons, with those that share a mount together."""
    armed = [mode.weapon for mode in attack_modes(unit) if mode.weapon]
    mounts: dict[str, list[Row]] = {}
    for weapon, row in zip(armed, weapons.rows, strict=True):
        rows = mounts.setdefault(weapon.mount_name, [])
        mount = "" if rows else weapon.mount or weapon.size.title()
        rows.append(replace(row, cells=(*row.cells, mount)))
    return Table(
        "Mounts", (*weapons.columns, "Mount"), tuple(row for rows in mounts.values() for row in rows)
    )


def _pilot(sheet: Sheet) -> Iterator[Section]:
    pilot = sheet.pilot
    most = pilot.full_hp(sheet.grit)
    figures = {
        "HP": f"{max(0, most - pilot.wounds)}/{most}",
        "Armor": pilot.armor,
        "Evasion": pilot.evasion,
        "E-Defense": pilot.e_defense,
        "Speed": pilot.speed,
    }
    title = f"Pilot: {pilot.name}" if pilot.name else "Pilot"
    yield stat_section(title, tuple(Stat(label, str(value)) for label, value in figures.items()))
    rows = tuple(
        Row(
            (
                each.name,
                f"Range {each.range}" if each.range else f"Threat {each.threat}",
                damage_text(each.damage),
            ),
            ". ".join(filter(None, (", ".join(tag_labels(each.tags)), each.text))),
        )
        for each in pilot.weapons
    )
    yield table_section(Table("Pilot's weapons", ("Weapon", "Reach", "Damage"), rows))
