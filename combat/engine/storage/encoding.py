"""States, changes and log entries as stored JSON. Key order matters, so keep them as text."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import replace

from combat.engine import turns
from combat.engine.log import Entry
from combat.engine.ruleset import Ruleset
from combat.engine.state import S, State, Unit
from combat.engine.storage.patches import Patch, patched

# Stored beside each of these shapes. A change that old data does not fit raises it and upgrades on read.
# Raising it takes a migration too, which is how an older Hexfront knows to refuse the database.
FORMAT = 1


def encode_state(state: State[S]) -> bytes:
    return msgspec.json.encode(state)


def decode_state(ruleset: Ruleset[S], stored: bytes | str) -> State[S]:
    fields = msgspec.json.decode(stored)
    kinds = _field_types(ruleset)
    return State(**{name: msgspec.convert(value, kinds[name]) for name, value in fields.items()})


def changed(ruleset: Ruleset[S], state: State[S], patch: Patch) -> State[S]:
    """Apply a commit's change. What it does not touch stays the same object, with its caches."""
    kinds = _field_types(ruleset)
    fields = {name: msgspec.convert(value, kinds[name]) for name, value in patch.put.items()}
    for name, inner in patch.within.items():
        if name == "units":
            fields[name] = _changed_units(ruleset, state.units, inner)
        else:
            fields[name] = msgspec.convert(
                patched(msgspec.to_builtins(getattr(state, name)), inner), kinds[name]
            )
    return replace(state, **fields)


def encode_entries(entries: tuple[Entry, ...]) -> bytes:
    return msgspec.json.encode(entries)


def decode_entries(stored: bytes | str) -> tuple[Entry, ...]:
    return msgspec.json.decode(stored, type=tuple[Entry, ...])


def _changed_units(ruleset: Ruleset[S], units: dict[str, Unit[S]], patch: Patch) -> dict[str, Unit[S]]:
    touched = {key: msgspec.to_builtins(units[key]) for key in patch.within}
    kind = _given_sheet(Unit, ruleset)
    return {
        key: unit if isinstance(unit, Unit) else msgspec.convert(unit, kind)
        for key, unit in patched(units | touched, patch).items()
    }


def _given_sheet(generic: Any, ruleset: Ruleset[Any]) -> Any:
    return generic[ruleset.sheet_type]


@cache
def _field_types(ruleset: Ruleset[Any]) -> dict[str, Any]:
    """The type of each field of a state, with those that only the ruleset knows filled in."""
    kinds = {field.name: field.type for field in msgspec.structs.fields(_given_sheet(State, ruleset))}
    steps: Any = reduce(or_, (*turns.STEPS, *ruleset.steps))
    return kinds | {"house_rules": ruleset.house_rules_type, "stack": tuple[steps, ...]}
