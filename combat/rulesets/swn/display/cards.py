"""A unit's card, as its own side and as everyone else sees it."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from combat.abilities.display.cards import with_abilities
from combat.abilities.queries.standing import standing
from combat.engine.display import Badge, Card, Meter, Overlay, Row, Stat, Table
from combat.engine.ruleset import Description
from combat.engine.scene import Scene
from combat.engine.state import PARTY
from combat.kit.crew import crewed_sheet
from combat.rulesets.swn.attack.ammunition import counts_shots, has_ammo_trait, is_cooling
from combat.rulesets.swn.attack.modifiers import armour_class, own_damage_bonuses, own_modifiers
from combat.rulesets.swn.attack.zones import (
    free_attacks_a_round,
    free_attacks_left,
    threatened_by,
    zone_weapon,
)
from combat.rulesets.swn.checks import total_of
from combat.rulesets.swn.conditions import CONDITIONS
from combat.rulesets.swn.damage.calculation import armor_of, weapon_damage
from combat.rulesets.swn.damage.defeat import rounds_text
from combat.rulesets.swn.display.looks import rounds_to_live
from combat.rulesets.swn.movement.distances import speed_in_hexes
from combat.rulesets.swn.sheet.model import Combatant, Save, Sheet
from combat.rulesets.swn.sheet.skills import meant_skill
from combat.rulesets.swn.sheet.weapons import Weapon

_BADGES = {condition.id: condition.badge for condition in CONDITIONS}


def describe(scene: Scene[Sheet], unit: Combatant) -> Description:
    sheet = crewed_sheet(scene, unit)
    public = Card(
        subtitle=_subtitle(sheet), badges=tuple(_badge(scene, sheet, each) for each in sheet.statuses)
    )
    meters = [Meter("Hit dice" if sheet.is_mob else "HP", sheet.health, sheet.full_health)]
    if zone_weapon(sheet) and (most := free_attacks_a_round(scene, unit)):
        meters.append(Meter("Free attacks", free_attacks_left(scene, unit), most, "info", pips=True))
    private = replace(
        public,
        subtitle=" · ".join(filter(None, (_class_text(sheet), public.subtitle))),
        meters=tuple(meters),
        stats=tuple(_stats(scene, unit)),
        tables=tuple(table for table in _tables(scene, unit) if table.rows),
    )
    zone = threatened_by(scene, unit)
    aura = Overlay(zone, "info" if unit.side == PARTY else "danger", "hatch", "Zone of control")
    health = min(1, sheet.health / sheet.full_health)
    return with_abilities(scene, unit, Description(health, public, private, (aura,) if zone else ()))


def damage_text(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> str:
    return str(weapon_damage(scene, weapon, own_damage_bonuses(scene, unit, weapon)).whole)


def reach_text(weapon: Weapon) -> str:
    return (
        f"{weapon.range}/{weapon.max_range} m" if weapon.max_range else "melee" if weapon.is_melee else "self"
    )


def weapon_notes(scene: Scene[Sheet], sheet: Sheet, weapon: Weapon) -> list[str]:
    notes = [
        f"{weapon.rounds} of {weapon.magazine} left" * counts_shots(sheet, weapon),
        weapon.rocket or "",
        "switching" * weapon.switching,
        f"ready in round {weapon.ready_in_round}" * is_cooling(scene, weapon),
        "dry" if weapon.supply in weapon.dry else "Ammo" * has_ammo_trait(sheet, weapon),
        "gunnery" * weapon.is_gunnery,
        "burst" * weapon.burst,
        f"AP {weapon.piercing}" * bool(weapon.piercing),
        f"blast {weapon.blast} m" if weapon.blast else str(weapon.pattern or ""),
        "non-lethal" * weapon.non_lethal,
        "tears suits" * weapon.tears_suits,
        "blunted by armour" * weapon.spikes,
    ]
    return [note for note in notes if note]


def _class_text(sheet: Sheet) -> str:
    """It tells of an ability, so enemies are not shown it."""
    return "" if sheet.character_class == "none" else f"{sheet.character_class.title()} {sheet.level}"


def _subtitle(sheet: Sheet) -> str:
    kind = f"{sheet.mob_size} mob" if sheet.is_mob else sheet.kind.replace("_", " ")
    kind = "tank" if sheet.kind == "vehicle" and sheet.tank else kind
    holding = "" if sheet.is_machine else sheet.wielding or "empty-handed"
    return " · ".join(filter(None, (kind.capitalize(), holding, "vacc suit" * sheet.vacc_suit)))


def _badge(scene: Scene[Sheet], sheet: Sheet, status: str) -> Badge:
    badge = _BADGES.get(status) or Badge(status.replace("_", " ").capitalize(), "star", "info")
    if status == "dying":
        return replace(badge, label=f"Dying: {rounds_text(rounds_to_live(scene, sheet))}")
    return badge


def _stats(scene: Scene[Sheet], unit: Combatant) -> Iterator[Stat]:
    sheet, helping = crewed_sheet(scene, unit), standing(scene, unit)
    yield Stat("AC", str(armour_class(scene, unit, helping).value))
    if (armor := armor_of(sheet, helping)) or sheet.is_machine:
        yield Stat("Armor", str(armor))
    yield Stat("Move", str(speed_in_hexes(scene, unit)))
    if sheet.attacks_an_action > 1:
        yield Stat("Attacks", str(sheet.attacks_an_action))
    if sheet.morale is not None:
        yield Stat("Morale", str(sheet.morale + helping.total("morale")))


def _tables(scene: Scene[Sheet], unit: Combatant) -> Iterator[Table]:
    sheet = crewed_sheet(scene, unit)
    weapons = tuple(_weapon_row(scene, unit, weapon) for weapon in sheet.weapons)
    yield Table("Weapons", ("Weapon", "Hit", "Damage"), weapons)
    skills = tuple(_skill_row(name, level) for name, level in sorted(sheet.skills.items()))
    yield Table("Skills", ("Skill", "Level"), skills)
    scores = Row(tuple(str(sheet.saves.of(save)) for save in get_args(Save)))
    yield Table("Saves", ("Phys", "Ment", "Evas", "Tech", "Luck"), (scores,))


def _skill_row(name: str, level: int) -> Row:
    meant = meant_skill(name)
    return Row((name.title(), str(level)), f"Did you mean {meant.title()}?" if meant else "")


def _weapon_row(scene: Scene[Sheet], unit: Combatant, weapon: Weapon) -> Row:
    sheet = unit.sheet
    in_hand = ["in hand"] if weapon.name == sheet.wielding and not sheet.is_machine else []
    empty = weapon.supply in weapon.dry or (counts_shots(sheet, weapon) and not weapon.rounds)
    return Row(
        (
            weapon.title,
            f"{total_of(own_modifiers(scene, unit, weapon)):+}",
            damage_text(scene, unit, weapon),
        ),
        ", ".join((*in_hand, reach_text(weapon), *weapon_notes(scene, sheet, weapon))),
        muted=empty or weapon.switching or is_cooling(scene, weapon),
    )
