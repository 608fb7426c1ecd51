"""An item's tags: those that the rules apply, and the names of the rest."""

import math
from collections.abc import Iterable

from combat.dice.notation import parse
from combat.dice.odds import average
from combat.rulesets.lancer.sheet.weapons import Tags
from vtt.formats.lancer.compendium import Compendium
from vtt.formats.lancer.entries import JsonEntry, clamped, word_of

_FLAGS = ("accurate", "inaccurate", "ap", "arcing", "seeking", "smart", "overkill", "loading", "ordnance")
_APPLIED = {*_FLAGS, "reliable", "knockback", "limited", "thrown", "recharge", "heat_self", "threat"}
# These steer COMP/CON's own screens, or building a mech.
_SILENT = {
    "unique",
    "set_damage_type",
    "set_damage_value",
    "set_max_uses",
    "no_cascade",
    "pilot_weapon",
    "gear",
}
_MOST_OTHERS = 20


class ItemTags:
    def __init__(self, tags: Iterable[JsonEntry], compendium: Compendium) -> None:
        # A weapon with one profile is given as both.
        distinct = {id(tag.fields): tag for tag in tags if tag.id}.values()
        self._tags = {word_of(tag.id).removeprefix("tg_"): tag for tag in distinct}
        self._knockback = sum(tag.whole("val") for tag in distinct if word_of(tag.id).endswith("knockback"))
        self._compendium = compendium

    def __contains__(self, name: str) -> bool:
        return name in self._tags

    def __getitem__(self, name: str) -> JsonEntry:
        return self._tags.get(name, JsonEntry({}))

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word[:80] for word in self._tags)[:_MOST_OTHERS]

    @property
    def heat(self) -> str:
        return self["heat_self"].dice("val") or ""

    @property
    def recharge(self) -> int:
        return clamped(self["recharge"].whole("val"), 0, 6)

    @property
    def rolls_its_uses(self) -> bool:
        return bool(parse(self["limited"].dice("val") or "0").terms)

    def limited(self, bonus: int, rolled: int = 0) -> int:
        """Uses that are dice take what the player `rolled`, or else the average."""
        if "limited" not in self:
            return 0
        usual = math.ceil(average(self["limited"].dice("val") or "1"))
        return clamped((rolled or usual) + bonus, 1, 1000)

    def names(self, but: Iterable[str] = ()) -> list[str]:
        left_out = _SILENT.union(but)
        return [self._name(word, tag) for word, tag in self._tags.items() if word not in left_out]

    def for_weapon(self, limited: int, knockback: int, pierces: bool) -> Tags:
        """A bonus to `knockback` adds to what the weapon and its mod have, and gives none."""
        return Tags(
            accurate="accurate" in self,
            inaccurate="inaccurate" in self,
            ap="ap" in self or pierces,
            arcing="arcing" in self,
            seeking="seeking" in self,
            smart="smart" in self,
            overkill="overkill" in self,
            loading="loading" in self,
            ordnance="ordnance" in self,
            reliable=clamped(self["reliable"].whole("val"), 0, 1000),
            knockback=clamped(self._knockback + knockback * bool(self._knockback), 0, 100),
            limited=limited,
            thrown=clamped(self["thrown"].whole("val"), 0, 100),
            recharge=self.recharge,
            heat=self.heat,
            other=tuple(self.names(but=self._understood())[:_MOST_OTHERS]),
        )

    def _understood(self) -> set[str]:
        """A tag such as "Reliable X" has no figure to apply, and so stays a name."""
        rolled = {name for name in ("limited", "heat_self") if self[name].dice("val")}
        return {*_FLAGS, *rolled} | {name for name in _APPLIED if self[name].number("val") is not None}

    def _name(self, word: str, tag: JsonEntry) -> str:
        name = self._compendium.find("tags", tag).line("name") or word.replace("_", " ").title() or "Tag"
        value = tag.formula("val")
        return (name.replace("{VAL}", value or "X") if "{VAL}" in name else f"{name} {value}").strip()[:80]
