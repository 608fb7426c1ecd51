"""The `bonuses` that items carry: what they add to a figure, and to which weapons."""

import math
import re
from collections.abc import Iterable

from vtt.formats.lancer.entries import JsonEntry, word_of

SIZES = (0.5, 1, 2, 3, 4)
# A version 2 NPC feature has these objects in place of `bonuses`, and each stands for a flag.
BY_STAT = {"bonus": "", "replace": "replace", "override": "overwrite"}
_LARGEST_BY_BONUS = 3
MOST_ARMOR = 4

# The formats' several names for a figure, and the sheet's.
_FIGURES = {
    "evade": "evasion",
    "edef": "e_defense",
    "heatcap": "heat_cap",
    "heat": "heat_cap",
    "repcap": "repairs",
    "sensor": "sensors",
    "sensor_range": "sensors",
    "sensorrange": "sensors",
    "save": "save_target",
    "savetarget": "save_target",
    "agi": "agility",
    "sys": "systems",
    "eng": "engineering",
    "sizes": "size",
}
_COUNTED = re.compile(
    r"(pilot_|drone_|deployable_)?(hp|armor|evasion|e_?def(ense)?|speed)|size|structure|stress|heat_cap|repairs|sensors"
    r"|save_target|tech_attack|activations|limited_bonus|range|threat|damage|attack|knockback"
)
_FILTERS = ("weapon_types", "weapon_sizes", "damage_types")


def figures_of(stats: JsonEntry) -> JsonEntry:
    """A frame's or class's stats under the sheet's names."""
    return JsonEntry({_figure(key): value for key, value in stats.fields.items()}, stats.scaling)


def has_counted_bonus(item: JsonEntry) -> bool:
    """Whether the sheet's figures take in some of what the item gives."""
    names = [each.id for each in item.entries("bonuses") if _is_plain(each)]
    names += [name for key in BY_STAT for name in item.entry(key).fields]
    is_lasting = not any("limited" in each.id for each in item.entries("tags"))
    added = ("added_tags", "added_range", *["added_damage"] * is_lasting)
    return any(_COUNTED.fullmatch(_figure(name)) for name in names) or any(map(item.entries, added))


def nearest_size(size: float) -> float:
    return min(SIZES, key=lambda each: abs(each - size))


class Bonuses:
    """One that has a `condition`, or that gives Accuracy instead of a value, is left to the table."""

    def __init__(self, bonuses: Iterable[JsonEntry] = ()) -> None:
        self._by_figure: dict[str, list[JsonEntry]] = {}
        for bonus in bonuses:
            if _is_plain(bonus):
                self._by_figure.setdefault(_figure(bonus.id), []).append(bonus)

    def __bool__(self) -> bool:
        return bool(self._by_figure)

    def applied(self, figure: str, base: int = 0, earned: int = 0) -> int:
        """As in COMP/CON 3: `overwrite` is the whole figure, and `replace` is all but the other bonuses."""
        bonuses = self._by_figure.get(figure, [])
        is_overwritten = any(each.flag("overwrite") for each in bonuses)
        return math.ceil(_total(bonuses, 0 if is_overwritten else base + earned))

    def size(self, base: float) -> float:
        """A bonus is a number of steps, and grows nothing past size 3."""
        bonuses = self._by_figure.get("size", [])
        if any(each.flag("overwrite") for each in bonuses):
            return nearest_size(_total(bonuses, 0))
        start = nearest_size(_total([each for each in bonuses if each.flag("replace")], base))
        steps = math.ceil(_total([each for each in bonuses if not each.flag("replace")], 0))
        grown = SIZES[max(0, min(len(SIZES) - 1, SIZES.index(start) + steps))]
        return min(grown, max(start, _LARGEST_BY_BONUS))

    @property
    def range_bonus(self) -> int:
        """What every ranged weapon gets. The sheet holds this apart, and the rest goes on the weapons."""
        return sum(each.whole("val") for each in self._by_figure.get("range", []) if _is_for_all_range(each))

    def for_weapon(self, figure: str, traits: set[str], base: int = 0, reach: str = "") -> int:
        """`traits` are the weapon's types, size, and kinds of damage and range. `reach` is the one to grow."""
        bonuses = [
            each
            for each in self._by_figure.get(figure, [])
            if all(_admits(each.words(name), traits) for name in _FILTERS)
            and _admits(
                each.words("range_types"), {reach} if reach else traits, reach in ("", "range", "threat")
            )
            and not (figure == "range" and reach == "range" and _is_for_all_range(each))
        ]
        return math.ceil(_total(bonuses, base))


def _figure(name: str) -> str:
    return _FIGURES.get(word := word_of(name), word)


def _is_plain(bonus: JsonEntry) -> bool:
    """`sizes` only lengthens the list that an NPC's size is chosen from."""
    return bonus.number("val") is not None and not bonus.fields.get("condition") and bonus.id != "sizes"


def _admits(wanted: list[str], traits: set[str], otherwise: bool = True) -> bool:
    return otherwise if not wanted else "any" in wanted or not traits.isdisjoint(wanted)


def _is_for_all_range(bonus: JsonEntry) -> bool:
    return (
        not (bonus.flag("replace") or bonus.flag("overwrite"))
        and not any(map(bonus.words, _FILTERS))
        and _admits(bonus.words("range_types"), {"range"})
    )


def _total(bonuses: list[JsonEntry], base: float) -> float:
    """The highest bonus that says `overwrite` silences all the others."""
    if overwriting := [each for each in bonuses if each.flag("overwrite")]:
        bonuses = [max(overwriting, key=lambda each: each.number("val") or 0)]
    kept = 0 if any(each.flag("replace") for each in bonuses) else base
    return kept + sum(each.number("val") or 0 for each in bonuses)
