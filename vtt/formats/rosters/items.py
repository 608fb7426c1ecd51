"""Telling units from the gear that other programs list in tables of the same shape."""

from dataclasses import replace

from combat.scenarios.errors import BadInput
from vtt.formats.parsed import listed
from vtt.formats.rosters.cells import is_blank
from vtt.formats.rosters.rows import PART
from vtt.formats.rosters.tables import NAME, RosterRow, RosterTable, key_of

# What the `type` column says in Foundry's templates for everything but actors.
_ITEM_TYPES = frozenset(
    (
        *("item", "weapon", "armor", "armour", "cyberware", "program", "asset", "journal", "rolltable"),
        *("power", "feature", "focus", "edge", "skill", "shipweapon", "shipfitting", "shipdefense"),
    )
)
# A GM's own `type` column may call a tank "armor". No item has a figure in one of these.
_UNIT_COLUMNS = frozenset(
    (PART, "hp", "max_hp", "hp_max", "hd", "hit_dice", "move", "speed", "ma", "reflexes")
)


def without_items(tables: list[RosterTable], name: str) -> tuple[list[RosterTable], list[str]]:
    """The tables that hold units, and a warning for any items. A file with only items is refused."""
    kept, items = [], []
    for table in tables:
        keys, units = table.keys, []
        for row in table.rows:
            if _is_item(keys, row):
                items.append(row.cells[keys.index(NAME)].strip())
            else:
                units.append(row)
        if units:
            kept.append(replace(table, rows=units))
    if not kept:
        raise BadInput(
            f'{name}: its "type" column shows that these are items, not characters or opponents: '
            f"{listed(items, 3)}. Add gear on a unit's sheet."
        )
    return kept, [f"These rows are items, not units, and are skipped: {listed(items)}."] * bool(items)


def _is_item(keys: list[str], row: RosterRow) -> bool:
    if "type" not in keys or key_of(row.cells[keys.index("type")]).replace("_", "") not in _ITEM_TYPES:
        return False
    return all(is_blank(cell) for key, cell in zip(keys, row.cells, strict=True) if key in _UNIT_COLUMNS)
