"""Figures by tier. On an NPC's sheet, a list of three numbers is one figure for each tier."""

from contextlib import suppress
from typing import Any

import msgspec

from combat.rulesets.lancer.sheet.model import MAX_PATH, TieredFigure

TIERS = (1, 2, 3)

_POOLS = ("hp", "structure", "stress", "repairs")


def at_tier(raw: dict[str, Any]) -> dict[str, Any]:
    """The sheet with plain figures for its tier, and a record of the other tiers' in `by_tier`.

    A change of tier moves each figure by the difference between the two, so damage and edits carry over.
    Whatever has the wrong shape is left for the type check to name.
    """
    npc = raw.get("npc")
    if not isinstance(npc, dict) or type(tier := npc.get("tier", 1)) is not int or tier not in TIERS:
        return raw
    try:
        known = msgspec.convert(raw.get("by_tier", ()), tuple[TieredFigure, ...])
    except msgspec.ValidationError:
        return raw
    written: list[TieredFigure] = []
    sheet = {name: _picked(value, (name,), tier, written) for name, value in raw.items() if name != "by_tier"}
    kept = [figure for figure in known if all(figure.path != each.path for each in written)]
    for figure in kept:
        if figure.tier != tier:
            _move(sheet, figure, figure.values[tier - 1] - figure.values[figure.tier - 1])
    figures = [TieredFigure(figure.path, figure.values, tier) for figure in (*kept, *written)]
    return sheet | {"by_tier": msgspec.to_builtins(figures)}


def _picked(value: Any, path: tuple[str, ...], tier: int, written: list[TieredFigure]) -> Any:
    if len(path) > MAX_PATH:
        return value
    if isinstance(value, dict):
        return {name: _picked(item, (*path, name), tier, written) for name, item in value.items()}
    if not isinstance(value, list | tuple):
        return value
    if len(value) == len(TIERS) and all(type(item) is int for item in value):
        written.append(TieredFigure(path, (value[0], value[1], value[2]), tier))
        return value[tier - 1]
    return [_picked(item, (*path, _name(item)), tier, written) for item in value]


def _name(item: Any) -> str:
    """Weapons and features are found again by name, since a GM may reorder them."""
    return str(item.get("name", "")) if isinstance(item, dict) else ""


def _move(sheet: dict[str, Any], figure: TieredFigure, change: int) -> None:
    holder: Any = sheet
    for key in figure.path[:-1]:
        if isinstance(holder, list):
            holder = next((item for item in holder if _name(item) == key), None)
        else:
            holder = holder.get(key) if isinstance(holder, dict) else None
    name = figure.path[-1]
    pool = name.removeprefix("max_")
    if holder is sheet and pool == "hp":
        _add(sheet["npc"], "plain_hp", change, least=1)
        if isinstance(applied := sheet["npc"].get("applied"), list) and "grunt" in applied:
            return
    if holder is sheet and pool in _POOLS:
        _add(sheet, f"max_{pool}", change, least=1)
        # What is used up stays so, and what is not keeps at least a point.
        if sheet.get(pool):
            _add(sheet, pool, change, least=1)
    elif isinstance(holder, dict):
        _add(holder, name, change, least=None if min(figure.values) < 0 else 0)


def _add(fields: dict[str, Any], name: str, change: int, least: int | None) -> None:
    """Flat damage is held as text. A figure that has been taken away, or turned into dice, is left alone."""
    with suppress(KeyError, TypeError, ValueError):
        moved = int(fields[name]) + change if isinstance(fields[name], str) else fields[name] + change
        fields[name] = moved if least is None else max(least, moved)
