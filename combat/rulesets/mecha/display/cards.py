"""A unit's card, as its own side and as everyone else sees it."""

from collections.abc import Iterator

from combat.abilities.display.cards import with_abilities
from combat.abilities.queries.standing import standing
from combat.engine.display import Badge, Card, Meter, Row, Stat, Table
from combat.engine.ruleset import Description
from combat.engine.scene import Scene
from combat.kit.crew import crewed_sheet
from combat.rulesets.mecha.attack.modifiers import defence_modifiers
from combat.rulesets.mecha.checks import own_modifiers, roll_text, total_of
from combat.rulesets.mecha.conditions import BADGES, current_ma, flight_ma, is_flying, ma_with_abilities
from combat.rulesets.mecha.damage.guards import shield_in_use
from combat.rulesets.mecha.display.diagram import diagram_of
from combat.rulesets.mecha.sheet.body_parts import (
    all_lost,
    health,
    is_built_to_fly,
    is_destroyed,
    label_of,
    lost_flight_part,
    mount_of,
    why_lost,
)
from combat.rulesets.mecha.sheet.model import Combatant, Sheet
from combat.rulesets.mecha.sheet.weapons import Weapon

_SCALES = {"mech": "Mech", "powersuit": "Powersuit", "human": "On foot"}


def describe(scene: Scene[Sheet], unit: Combatant) -> Description:
    sheet, shows_defence = unit.sheet, scene.state.settings.show_defences
    subtitle, badges = sheet.model or _SCALES[sheet.scale], tuple(_badges(unit))
    bonus = total_of(defence_modifiers(scene, unit)) + standing(scene, unit).total("defence")
    defence = Stat("Defence", roll_text(bonus))
    seen = [Row((each.name, each.kind), muted=why_lost(sheet, each) is not None) for each in sheet.weapons]
    seen += [Row(("Shield", "shield"), muted=shield_in_use(sheet) is None)] if sheet.shield else []
    public = Card(
        subtitle,
        badges=badges,
        stats=(defence,) if shows_defence else (),
        diagram=diagram_of(sheet, with_figures=False, with_weapons=False),
        tables=(Table("Weapons", ("Weapon", "Kind"), tuple(seen)),) if seen else (),
    )
    torso = sheet.locations["torso"]
    private = Card(
        subtitle,
        meters=(Meter(f"Torso {sheet.damage_unit}s", torso.kills, torso.max_kills), *_shield_meter(sheet)),
        badges=badges,
        stats=(defence, *_stats(scene, unit)),
        diagram=diagram_of(sheet, with_figures=True, with_weapons=False),
        tables=tuple(table for table in _tables(scene, unit) if table.rows),
    )
    return with_abilities(scene, unit, Description(health(sheet), public, private))


def _badges(unit: Combatant) -> Iterator[Badge]:
    sheet = unit.sheet
    if is_destroyed(sheet):
        return
    yield from (
        badge
        for status, badge in BADGES.items()
        if status in sheet.statuses or (status == "flying" and is_flying(unit))
    )
    if current_ma(unit) == 0:
        yield Badge("MA 0", "slow", "danger", "Immobilized.")
    elif sheet.legs_lost:
        yield Badge("Lamed", "slow", "warn", "Each lost leg halves MA on the ground.")
    if lost_flight_part(sheet):
        yield Badge("Grounded", "broken", "warn", "It has lost a wing or thruster, and cannot fly.")
    if all_lost(sheet, "sensor"):
        yield Badge("Blinded" if sheet.is_person else "Sensors out", "hidden", "warn")


def _shield_meter(sheet: Sheet) -> Iterator[Meter]:
    if shield := sheet.shield:
        yield Meter("Shield SP", shield.sp if shield_in_use(sheet) else 0, shield.max_sp, "info")


def _stats(scene: Scene[Sheet], unit: Combatant) -> Iterator[Stat]:
    sheet = unit.sheet
    ground, air = (ma_with_abilities(scene, unit, ma) for ma in (sheet.ma, flight_ma(sheet)))
    yield Stat("Reflexes", str(total_of(own_modifiers(scene, unit))))
    flies = is_built_to_fly(sheet) and not lost_flight_part(sheet)
    yield Stat("MA / flight", f"{ground} / {air}") if flies else Stat("MA", str(ground))
    if sheet.is_person:
        yield Stat("Stun", str(sheet.stun))


def _tables(scene: Scene[Sheet], unit: Combatant) -> Iterator[Table]:
    sheet = crewed_sheet(scene, unit)
    yield Table(
        "Weapons",
        ("Weapon", "Hit", "Range", "Damage"),
        tuple(_row(scene, unit, each) for each in sheet.weapons),
    )
    skills = [Row((name.title(), str(level))) for name, level in sheet.skills.items()]
    yield Table("Pilot" if not sheet.is_person else "Skills", (), (*skills, Row(("Stun", str(sheet.stun)))))


def _row(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> Row:
    sheet = unit.sheet
    lost = why_lost(sheet, weapon)
    facts = [weapon.kind, *weapon.traits, label_of(sheet, mount_of(sheet, weapon))]
    if len(sheet.linked_to(weapon)) > 1:
        facts.append("linked")
    if weapon.ammo is not None:
        facts.append(f"{weapon.ammo} of {weapon.max_ammo} left")
    if weapon.kills < weapon.max_kills:
        facts.append("damaged")
    bonus = total_of(own_modifiers(scene, unit, weapon.skill)) + weapon.accuracy
    damage = f"{weapon.damage}{' H' if isinstance(weapon.damage, str) else ' K'}"
    cells = (weapon.name, f"{bonus:+}", str(weapon.reach) if weapon.range or weapon.is_melee else "–", damage)
    return Row(cells, lost or " · ".join(facts), muted=lost is not None or weapon.ammo == 0)
