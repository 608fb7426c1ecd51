"""The weapons, features and ready-made units that a GM can copy. All of them are our own."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from combat.engine.refusals import Refusal
from combat.engine.ruleset import Library, ReadyMade

DATA = Path(__file__).with_name("data")
_TIERS = (1, 2, 3)


@cache
def library() -> Library:
    enemies = [
        ReadyMade(
            f"{enemy['name']} T{tier}",
            f"Tier {tier}. {enemy['summary']}",
            _at_tier({"frame": enemy["name"]} | enemy["sheet"], tier)
            | {"npc": {"tier": tier, "templates": enemy.get("templates", [])}},
        )
        for tier in _TIERS
        for enemy in _read("enemies")
    ]
    return Library(
        catalogue={name: tuple(_read(name)) for name in ("weapons", "features")},
        ready_made=(*enemies, *(ReadyMade(**mech) for mech in _read("mechs"))),
    )


def catalogue_entry(catalogue: str, raw: Any) -> Any:
    """A name stands for the entry that has it."""
    if not isinstance(raw, str):
        return raw
    entries = {entry["name"].casefold(): entry for entry in _read(catalogue)}
    if raw.casefold() not in entries:
        raise Refusal(
            "malformed", f'sheet.{catalogue}: "{raw[:80]}" is not in the catalogue ({", ".join(entries)}).'
        )
    return entries[raw.casefold()]


@cache
def _read(name: str) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = json.loads((DATA / f"{name}.json").read_bytes())
    return entries


def _at_tier(value: Any, tier: int) -> Any:
    """In the data, a list of three numbers is one figure for each tier."""
    if isinstance(value, dict):
        return {name: _at_tier(item, tier) for name, item in value.items()}
    if isinstance(value, list):
        by_tier = len(value) == len(_TIERS) and all(isinstance(item, int) for item in value)
        return value[tier - 1] if by_tier else [_at_tier(item, tier) for item in value]
    return value
