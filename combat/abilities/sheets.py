"""What a game's `read_sheet` does for the abilities on a sheet."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from combat.abilities.definition.ability import Deploy
from combat.abilities.definition.amounts import normalised
from combat.abilities.definition.reading import Reader
from combat.abilities.definition.sheet import counter_key, usage_key
from combat.abilities.resolution.paying import SheetType
from combat.engine.belongings import require_distinct_gear
from combat.engine.refusals import Refusal
from combat.engine.ruleset import Library


def spelled_out(reader: Reader, raw: dict[str, Any]) -> dict[str, Any]:
    """Before the type check: ids become whole definitions."""
    if "abilities" not in raw:
        return raw
    return raw | {"abilities": reader.spelled_out(raw["abilities"], "sheet.abilities")}


def with_sound_abilities(reader: Reader, sheet: SheetType, taken: Sequence[str] = ()) -> SheetType:
    """After the type check. `taken` are the ids of abilities that come from elsewhere on the sheet."""
    require_distinct_gear(sheet)
    seen: set[str] = set()
    for index, counter in enumerate(sheet.counters):
        if counter.now > counter.ceiling:
            raise Refusal("malformed", f"sheet.counters[{index}].value: This is more than its most.")
        if normalised(counter.name) in seen:
            raise Refusal("malformed", f"sheet.counters[{index}].name: Another counter has this name.")
        seen.add(normalised(counter.name))
    if not sheet.abilities:
        return sheet
    abilities = reader.distinct(sheet.abilities, "sheet.abilities", sorted(seen), taken)
    # An edit may have changed when what has been used comes back.
    periods = {usage_key(each): each.limit.per for each in abilities if each.limit} | {
        counter_key(counter): counter.resets for each in abilities for counter in each.counters
    }
    usage = {key: replace(each, per=periods.get(key, each.per)) for key, each in sheet.ability_usage.items()}
    return replace(sheet, abilities=abilities, ability_usage=usage)


def described_by(deploy: Deploy, library: Library) -> dict[str, Any]:
    """The sheet that a deployment names, with its own fields laid over it."""
    if not deploy.like:
        return deploy.sheet
    for made in library.ready_made:
        if normalised(made.name) == normalised(deploy.like):
            return made.sheet | deploy.sheet
    names = ", ".join(dict.fromkeys(made.name for made in library.ready_made))
    raise Refusal("malformed", f'There is no ready-made unit called "{deploy.like}". Choose from: {names}.')
