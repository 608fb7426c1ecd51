"""The weapons, features and ready-made units that a GM can copy. All of them are our own."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from combat.abilities.definition.ability import Ability
from combat.engine.refusals import Refusal
from combat.engine.ruleset import FOR_PLAYERS, Library, ReadyMade
from combat.rulesets.lancer.sheet.tiers import TIERS, at_tier

DATA = Path(__file__).parents[1] / "data"


@cache
def library() -> Library:
    enemies = [
        ReadyMade(enemy["name"], enemy["summary"], _enemy_sheet(enemy, tier), f"Tier {tier} NPCs")
        for tier in TIERS
        for enemy in _read("enemies")
    ]
    return Library(
        catalogue={name: tuple(_read(name)) for name in ("weapons", "abilities")},
        ready_made=(*(ReadyMade(**mech, group=FOR_PLAYERS) for mech in _read("mechs")), *enemies),
    )


def ability_catalogue() -> dict[str, Ability]:
    return {each.key: each for each in msgspec.convert(_read("abilities"), list[Ability])}


def catalogue_entry(catalogue: str, raw: Any) -> Any:
    """Look a name up in the catalogue. Anything that is not a name is returned unchanged."""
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


def _enemy_sheet(enemy: dict[str, Any], tier: int) -> dict[str, Any]:
    npc = {"tier": tier, "templates": enemy.get("templates", [])}
    return at_tier({"frame": enemy["name"], "npc": npc} | enemy["sheet"])
