"""What an actor's items give its sheet: skills, weapons, armour, gear and abilities."""

import html
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from combat.dice.notation import BadNotation, parse
from combat.engine.belongings import MOST_OF_AN_ITEM
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.rulesets.swn.sheet.skills import PSYCHIC_SKILLS, STANDS_FOR
from vtt.formats.decoding import shaped
from vtt.formats.foundry.shapes import ArmourData, FeatureData, Item, SkillData, WeaponData

T = TypeVar("T")

ATTRIBUTES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
_STANDS_FOR = STANDS_FOR | {"combat/unarmed": ("melee",)}
_WEAPON_SKILLS = {f"combat/{each}": each for each in ("energy", "gunnery", "primitive", "projectile")}
_FEATURES = ("focus", "feature", "edge", "power")
_MELEE_METRES = 2
_MOST_WEAPONS, _MOST_ABILITIES, _MOST_GEAR, _LONGEST_TEXT = 20, 150, 200, 8000


def plain(markup: object) -> str:
    """Foundry's rich text, as plain lines."""
    text = re.sub(r"(?i)</(p|li|div|h\d|tr)>|<br ?/?>", "\n", str(markup))
    lines = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text)).replace("\x00", "").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def damage_dice(damage: str | int, bonus: int) -> str | None:
    """None for a formula that is not plain dice."""
    try:
        return str(parse(f"{damage}{bonus:+}" if bonus else str(damage)))
    except BadNotation:
        return None


class Belongings:
    """`left` gathers what the sheet has no place for, under headings."""

    def __init__(self, items: tuple[Item, ...], game: Ruleset[Any], place: str) -> None:
        self.items, self.game, self.place = items, game, place
        self.left: dict[str, list[str]] = {}
        self.gear: dict[str, dict[str, Any]] = {}
        self._skill_names = {
            each.id: each.title.lower() for each in items if each.id and each.type == "skill"
        }
        for item in items:
            if item.type not in ("weapon", "armor", "skill", *_FEATURES):
                self._carry(item, "Cyberware" * (item.type == "cyberware"))

    def leave(self, heading: str, text: str) -> None:
        self.left.setdefault(heading, []).append(text)

    def skills(self) -> dict[str, int]:
        levels: dict[str, int] = {}
        for item, skill in self._each(SkillData, "skill"):
            name = item.title.lower()[:60]
            if skill.rank >= 0:
                for each in (name, "psychic") if name in PSYCHIC_SKILLS else _STANDS_FOR.get(name, (name,)):
                    levels[each] = max(skill.rank, levels.get(each, 0))
        return levels

    def ascending_ac(self, base: int, counts_armour: bool) -> int:
        """Before Dexterity. The best piece that is worn counts, and any other shield adds its bonus."""
        worn = []
        for item, armour in self._each(ArmourData, "armor"):
            is_worn = counts_armour and armour.use and armour.location == "readied"
            self._carry(item, f"{'Worn' if is_worn else 'Armour'}, ascending AC {armour.ac}")
            worn += [armour] * is_worn
        best = max((each for each in worn if each.ac > base), key=lambda each: each.ac, default=None)
        shields = sum(each.shield_bonus for each in worn if each.shield and each is not best)
        return (best.ac if best else base) + shields

    def weapons(self, bonus_damage: int) -> list[dict[str, Any]]:
        """Readied ones come first, so one of those is in hand."""
        weapons: list[dict[str, Any]] = []
        for item, weapon in sorted(
            self._each(WeaponData, "weapon"), key=lambda each: each[1].location != "readied"
        ):
            damage = damage_dice(weapon.damage, bonus_damage)
            if damage is None or len(weapons) == _MOST_WEAPONS:
                self.leave("Weapons", f"{item.title} ({plain(weapon.damage)})")
                continue
            if str(weapon.shock.dmg) != "0":
                self.leave("Shock", f"{item.title} {plain(weapon.shock.dmg)}/AC {weapon.shock.ac}")
            weapons.append({"name": item.title[:60], "damage": damage} | self._handling(item.title, weapon))
        return weapons

    def abilities(self) -> list[dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for item, feature in self._each(FeatureData, *_FEATURES):
            name = item.title[:80]
            text = plain("\n".join((feature.description, feature.level1, feature.level2)))
            if name.casefold() in found or len(found) == _MOST_ABILITIES:
                self.leave("Abilities", item.title)
                continue
            if len(text) > _LONGEST_TEXT:
                self.leave("Abilities whose text is cut short", item.title)
            found[name.casefold()] = {"name": name, "text": text[:_LONGEST_TEXT]}
        return list(found.values())

    def _carry(self, item: Item, note: str) -> None:
        """Items of one name are added up."""
        name, quantity = item.title[:80].strip(), item.fields.get("quantity", 1)
        count = max(0, quantity) if isinstance(quantity, int) else 1
        if name.casefold() not in self.gear and len(self.gear) == _MOST_GEAR:
            self.leave("Gear", f"{name} × {count}")
            return
        listed = self.gear.setdefault(name.casefold(), {"name": name, "count": 0, "note": note})
        listed["count"] = min(MOST_OF_AN_ITEM, listed["count"] + count)

    def _handling(self, name: str, weapon: WeaponData) -> dict[str, Any]:
        """The catalogue's weapon of the same name supplies whatever Foundry does not say."""
        fields: dict[str, Any] = {"to_hit": weapon.ab} | (
            {"non_lethal": True} if weapon.is_non_lethal else {}
        )
        known, ammo, linked = self._catalogued(name), weapon.ammo, self._skill_names.get(weapon.skill, "")
        if weapon.stat in ATTRIBUTES and weapon.second_stat not in ATTRIBUTES:
            fields["attribute"] = ATTRIBUTES[weapon.stat]
        if linked in _WEAPON_SKILLS:
            fields["skill"] = _WEAPON_SKILLS[linked]
        reach = max(weapon.range.normal, weapon.range.max)
        is_melee = weapon.is_melee or _STANDS_FOR.get(linked) == ("melee",) or (known and known.is_melee)
        if is_melee or reach <= _MELEE_METRES:
            return fields
        if not known and ammo.type.endswith("Power"):
            fields.setdefault("skill", "energy")
        if fields.get("skill", known and known.skill) == "energy":
            # Foundry holds the bonus of an energy weapon as the weapon's own, and our rules add it by themselves.
            fields["to_hit"] -= max(0, min(weapon.ab, 2 if linked == "combat/energy" else 1))
        if ammo.type not in ("none", "infinite") and ammo.max:
            fields |= {
                "magazine": ammo.max,
                "spent": 0 if ammo.value is None else max(0, ammo.max - ammo.value),
            }
        fields |= {"range": weapon.range.normal, "max_range": reach, "burst": ammo.burst}
        return fields | ({"suppresses": True} if ammo.suppress else {})

    def _catalogued(self, name: str) -> Any:
        try:
            return self.game.read_sheet({"weapons": [name]}).weapons[0]
        except Refusal:
            return None

    def _each(self, shape: type[T], *types: str) -> Iterator[tuple[Item, T]]:
        for item in self.items:
            if item.type in types:
                yield item, shaped(item.fields, shape, f'{self.place}, item "{item.title[:40]}"')
