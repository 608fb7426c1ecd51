"""A sheet's counters and uses as plain JSON, while changes to them are added up."""

from typing import Any

Json = dict[str, Any]


def with_counts(sheet: Json) -> Json:
    """A counter that stands where it starts has no value of its own, and so nothing to add to."""
    if "counters" not in sheet:
        return sheet
    counters = [
        each | {"value": _start(each)} if each.get("value") is None else each for each in sheet["counters"]
    ]
    return sheet | {"counters": counters}


def with_sound_counts(sheet: Json) -> Json:
    """The reverse, with each counter within its bounds and no entry for what has not been used."""
    counters, usage = sheet.get("counters"), sheet.get("ability_usage")
    if isinstance(counters, list):
        sheet = sheet | {
            "counters": [_bounded(each) if isinstance(each, dict) else each for each in counters]
        }
    if isinstance(usage, dict):
        kept = {key: each for key, each in usage.items() if not isinstance(each, dict) or _is_used(each)}
        sheet = sheet | {"ability_usage": kept}
    return sheet


def _most(counter: Json) -> Any:
    return counter.get("most", 3)


def _start(counter: Json) -> Any:
    return (_most(counter) or 0) if counter.get("counts", "pool") == "pool" else 0


def _bounded(counter: Json) -> Json:
    value, most = counter.get("value"), _most(counter)
    if type(value) is type(most) is int:
        value = min(value, most)
    return counter | {"value": None if value == _start(counter) else value}


def _is_used(usage: Json) -> bool:
    return any(usage.get(field) for field in ("used", "recharging", "targets"))
