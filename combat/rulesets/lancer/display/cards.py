"""A unit's card, as its own side and as everyone else sees it."""

from collections.abc import Iterator

from combat.abilities.definition.uses import Activated, Triggered
from combat.abilities.definition.wording.sentences import summary
from combat.abilities.display.cards import uses_left, with_abilities
from combat.abilities.queries.holding import usage_of
from combat.abilities.queries.standing import (
    Standing,
    standing,
)
from combat.engine.display import Badge, Card, Meter, Row, Stat, Table
from combat.engine.ruleset import Description
from combat.engine.scene import Scene
from combat.rulesets.lancer.abilities.automation import automation_of, automation_text, catalogued_abilities
from combat.rulesets.lancer.abilities.catalogue import item_abilities
from combat.rulesets.lancer.abilities.converting import feature_abilities
from combat.rulesets.lancer.abilities.vocabulary import VOCABULARY
from combat.rulesets.lancer.actions.costs import cost_label
from combat.rulesets.lancer.attack.modes import AttackMode, attack_modes
from combat.rulesets.lancer.attack.reach import listed_range
from combat.rulesets.lancer.conditions import BADGES, engaged_with
from combat.rulesets.lancer.damage.calculation import damage_text
from combat.rulesets.lancer.movement.grapples import grapples_of, is_held
from combat.rulesets.lancer.sheet.choices import choice_text
from combat.rulesets.lancer.sheet.features import Feature
from combat.rulesets.lancer.sheet.model import Combatant, Sheet
from combat.rulesets.lancer.sheet.weapons import Tags, Weapon

_FEATURE_TITLES = {
    "core_power": "Core power",
    "system": "Systems",
    "trait": "Traits",
    "talent": "Talents",
    "core_bonus": "Core bonuses",
    "gear": "Gear",
    "reserve": "Reserves",
}


def describe(scene: Scene[Sheet], unit: Combatant) -> Description:
    sheet = unit.sheet
    modes = [mode for mode in attack_modes(unit) if mode.weapon]
    badges = tuple(_badges(scene, unit))
    visible = tuple(
        Row((mode.name,), muted=mode.weapon.destroyed)
        for mode in modes
        if mode.weapon is mode.profile and mode.weapon
    )
    public = Card(
        _subtitle(sheet), badges=badges, tables=(Table("Weapons", ("Weapon",), visible),) if visible else ()
    )
    tables = [
        Table("Weapons", ("Weapon", "Reach", "Damage"), tuple(_weapon_row(unit, mode) for mode in modes)),
        *(
            Table(
                title,
                ("Name", "Action", "Uses"),
                tuple(_feature_row(scene, unit, f) for f in sheet.features if f.kind == kind),
            )
            for kind, title in _FEATURE_TITLES.items()
        ),
    ]
    private = Card(
        _subtitle(sheet),
        meters=tuple(_meters(sheet)),
        badges=(*badges, *_private_badges(sheet)),
        stats=tuple(_stats(sheet, standing(scene, unit))),
        tables=tuple(table for table in tables if table.rows),
    )
    listed = {each.key for feature in sheet.features for each in feature_abilities(feature)}
    listed |= {each.key for each in item_abilities(sheet)}
    return with_abilities(scene, unit, Description(sheet.health, public, private), listed)


def reach_text(unit: Combatant, mode: AttackMode) -> str:
    profile, listed = mode.profile, listed_range(unit, mode)
    parts = (
        "" if listed is None else f"Range {listed}",
        str(profile.pattern or ""),
        f"Threat {mode.threat}"
        if mode.threat > 1 or (mode.attack_type == "melee" and not profile.pattern)
        else "",
    )
    return ", ".join(filter(None, parts))


def tag_labels(tags: Tags) -> list[str]:
    flags = ("accurate", "inaccurate", "arcing", "seeking", "smart", "overkill", "loading", "ordnance")
    figures = ("reliable", "knockback", "limited", "thrown")
    return [
        *(["AP"] if tags.ap else []),
        *(name.title() for name in flags if getattr(tags, name)),
        *(f"{name.title()} {getattr(tags, name)}" for name in figures if getattr(tags, name)),
        *([f"Heat {tags.heat} (self)"] if tags.heat else []),
        *([f"Recharge {tags.recharge}+"] if tags.recharge else []),
        *tags.other,
    ]


def _subtitle(sheet: Sheet) -> str:
    rank = " ".join([f"Tier {sheet.npc.tier}", *map(str.title, sheet.npc.templates)]) if sheet.npc else ""
    kind = "Pilot on foot" if sheet.kind == "pilot" else sheet.kind.title()
    size = "½" if sheet.size < 1 else int(sheet.size)
    return " · ".join(filter(None, (sheet.frame or kind, rank, f"Size {size}")))


def _badges(scene: Scene[Sheet], unit: Combatant) -> Iterator[Badge]:
    sheet = unit.sheet
    yield from (BADGES[status] for status in sheet.statuses)
    if sheet.destroyed:
        return
    if sheet.meltdown is not None:
        yield Badge(
            f"Meltdown in {sheet.meltdown}", "blast", "danger", "Counts down as each of its turns ends."
        )
    if sheet.in_danger_zone:
        yield Badge("Danger Zone", "heat", "warn", "Its heat is at half its Heat Cap or more.")
    if sheet.burn:
        yield Badge(
            f"Burn {sheet.burn}", "fire", "danger", "As its turn ends: an Engineering check, or that damage."
        )
    yield from engagement_badges(scene, unit)


def engagement_badges(scene: Scene[Sheet], unit: Combatant) -> list[Badge]:
    """These badges are the only part of a card that depends on other units."""
    badges = [Badge("Riding", "up", "info", "It is on an enemy mech, and moves with it.")] * bool(
        unit.sheet.riding
    )
    if is_held(scene, unit):
        badges.append(
            Badge("Held", "link", "warn", "Immobilized by a grapple, and dragged along. No reactions.")
        )
    elif grapples_of(scene, unit):
        badges.append(Badge("Grappling", "link", "info", "Drags what it holds. No Boost or reactions."))
    if engaged_with(scene, unit):
        badges.append(Badge("Engaged", "blade", "neutral", "+1 Difficulty on its ranged attacks."))
    return badges


def _private_badges(sheet: Sheet) -> Iterator[Badge]:
    if sheet.turn.disengaged:
        yield Badge("Disengaged", "dash", "info", "Ignores engagement and reactions this turn.")


def _meters(sheet: Sheet) -> Iterator[Meter]:
    yield Meter("HP", sheet.hp, sheet.max_hp)
    if sheet.overshield:
        yield Meter("Overshield", sheet.overshield, sheet.overshield, "info")
    if sheet.max_structure > 1:
        yield Meter("Structure", sheet.structure, sheet.max_structure, pips=True)
    if sheet.heat_cap:
        yield Meter(
            "Heat", sheet.heat, sheet.heat_cap, "danger" if sheet.heat * 2 >= sheet.heat_cap else "warn"
        )
    if sheet.max_stress > 1:
        yield Meter("Stress", sheet.stress, sheet.max_stress, "warn", pips=True)


def _stats(sheet: Sheet, helping: Standing) -> Iterator[Stat]:
    def now(stat: str) -> str:
        return str(max(0, getattr(sheet, stat) + helping.total(stat)))

    yield Stat("Evasion", now("evasion"))
    yield Stat("E-Defense", now("e_defense"))
    yield Stat("Armor", now("armor"))
    yield Stat("Speed", now("speed") + ", flies" * sheet.flies)
    yield Stat("Attack" if sheet.npc else "Grit", f"{sheet.grit:+}")
    if sheet.kind == "mech":
        yield Stat("Tech", f"{sheet.tech_attack:+}")
        yield Stat("Sensors", now("sensors"))
        yield Stat("Save", now("save_target"))
        yield from (
            Stat(name.title(), f"{getattr(sheet, name):+}") for name in ("hull", "agility", "systems")
        )
        yield Stat("Engineering", f"{sheet.engineering:+}")
    if sheet.max_repairs:
        yield Stat("Repairs", f"{sheet.repairs} of {sheet.max_repairs}")
    if sheet.resistances:
        yield Stat("Resists", ", ".join(sheet.resistances))


def _weapon_row(unit: Combatant, mode: AttackMode) -> Row:
    states, facts = [], tag_labels(mode.profile.tags)
    if weapon := mode.weapon:
        limit = mode.profile.tags.limited or weapon.tags.limited
        problems = {
            "Destroyed": weapon.destroyed,
            "Thrown": weapon.dropped,
            "Unloaded": not weapon.loaded,
            "Recharging": not weapon.charged,
            "Used up": 0 < limit <= weapon.used,
        }
        states = [state for state, holds in problems.items() if holds]
        mount = f" on {weapon.mount}" if weapon.mount else ""
        facts = [f"{weapon.size.title()} {weapon.type or 'weapon'}{mount}", *facts]
        facts += [f"{limit - weapon.used} left"] if limit > weapon.used else []
    own = _item_note(unit.sheet, weapon) if weapon is mode.profile and weapon else ""
    note = ". ".join(filter(None, (", ".join(states + facts), f"{own} {mode.profile.text}".strip())))
    return Row(
        (mode.label, reach_text(unit, mode), damage_text(mode.profile.damage)), note, muted=bool(states)
    )


def _item_note(sheet: Sheet, owner: Feature | Weapon) -> str:
    chosen = choice_text(sheet, owner)
    return " ".join(filter(None, (automation_text(sheet, owner), chosen and f"{chosen}.")))


def _how_used(sheet: Sheet, feature: Feature) -> str:
    """An item's abilities have no rows of their own, so their costs go in its."""
    uses = [each.use for each in catalogued_abilities(feature)]
    costs = dict.fromkeys(VOCABULARY.cost(each.cost).label for each in uses if isinstance(each, Activated))
    is_triggered = any(isinstance(each, Triggered) for each in uses)
    automation = automation_of(sheet, feature)
    if automation == "manual" and not costs and feature.action == "passive":
        return "By hand"
    how = ", ".join(costs) or ("Triggered" if is_triggered else cost_label(feature.action))
    return how + {"partly": " · partly by hand", "manual": " · by hand"}.get(automation or "", "")


def _feature_row(scene: Scene[Sheet], unit: Combatant, feature: Feature) -> Row:
    uses = f"{max(0, feature.uses - feature.used)} of {feature.uses} a {feature.per}" if feature.uses else ""
    if feature.recharge:
        uses = f"{uses} Recharge {feature.recharge}+".strip() if feature.charged else "Recharging"
    spent = feature.destroyed or not feature.charged or 0 < feature.uses <= feature.used
    automated = " ".join(
        summary(VOCABULARY, each) for each in feature_abilities(feature)[:2] if feature.effect
    ).strip()
    note = " ".join(
        filter(None, (_item_note(unit.sheet, feature), feature.text, automated and f"({automated})"))
    )
    if feature.kind == "reserve":
        uses = "Spent" if spent else ""
    limits = (
        uses_left(each.limit, usage_of(scene, unit, each))
        for each in catalogued_abilities(feature)
        if each.limit
    )
    uses = uses or next(limits, "")
    return Row(
        (feature.name, _how_used(unit.sheet, feature), "Destroyed" if feature.destroyed else uses),
        note,
        spent,
    )
