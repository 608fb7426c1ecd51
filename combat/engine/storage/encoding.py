"""States, changes and log entries as stored JSON. Key order matters, so keep them as text."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Any, Generic, NamedTuple

import msgspec
from msgspec.structs import replace

from combat.engine import turns
from combat.engine.log import Entry
from combat.engine.missions import actions as mission_actions
from combat.engine.planned_attacks import PlannedAttack
from combat.engine.ruleset import Ruleset
from combat.engine.scenery import breaking
from combat.engine.sheets.changes import Change
from combat.engine.state import S, State, Unit
from combat.engine.steps import Step
from combat.engine.storage import upgrades
from combat.engine.storage.patches import Patch, diff, patched, patched_value
from combat.engine.storage.upgrades import Json
from combat.hexes.board import Board

_LONGEST_RECORDED_FIELD = 1000
_decode_patch = msgspec.json.Decoder(Patch).decode


class _Older(NamedTuple):
    """A state's JSON as it was `written` in an older `format`, and `upgraded` to today's."""

    format: int
    written: Json
    upgraded: Json


class StoredState(NamedTuple, Generic[S]):
    """A state in today's types, ready for the changes that were stored after it.

    A change fits only the shape that it was made from. So for as long as a history is in an older format, that
    JSON is kept and patched, and `state` is upgraded from the result.
    """

    ruleset: Ruleset[S]
    state: State[S]
    older: _Older | None = None

    def after(self, changes: Iterable[tuple[int, bytes | str]]) -> "StoredState[S]":
        """Each change is a patch as JSON, with its format. Formats never fall from one to the next."""
        ruleset, stored = self.ruleset, self
        patches = [(number, _decode_patch(text)) for number, text in changes]
        applied = 0
        if self.older:
            reached, written = self.older.format, self.older.written
            for number, patch in patches:
                if upgrades.is_current(number):
                    break
                if number != reached:
                    written = upgrades.upgraded_state(ruleset, written, reached, number)
                written = patched(written, patch, may_lack_fields=True)
                reached, applied = number, applied + 1
            stored = _from_older(ruleset, reached, written, self) if applied else self
        for number, patch in patches[applied:]:
            if not upgrades.is_current(number):
                raise ValueError(f"format {upgrades.FORMAT} cannot come before format {number}")
            stored = StoredState(ruleset, changed(ruleset, stored.state, patch))
        return stored


def encode_state(state: State[S]) -> bytes:
    return msgspec.json.encode(state)


def read_state(ruleset: Ruleset[S], text: bytes | str, written: int) -> StoredState[S]:
    if upgrades.is_current(written):
        return StoredState(ruleset, decode_state(ruleset, text))
    return _from_older(ruleset, written, msgspec.json.decode(text, type=Json))


def decode_state(ruleset: Ruleset[S], text: bytes | str) -> State[S]:
    """For what this version has just encoded. Whatever was stored goes through `read_state`."""
    fields, kinds = msgspec.json.decode(text), _field_types(ruleset)
    return State(**{name: msgspec.convert(value, kinds[name]) for name, value in fields.items()})


def changed(ruleset: Ruleset[S], state: State[S], patch: Patch) -> State[S]:
    """Apply a change in today's format. What it does not touch stays the same object, with its caches."""
    kinds = _field_types(ruleset)
    fields = {name: msgspec.convert(value, kinds[name]) for name, value in patch.put.items()}
    for name, inner in patch.within.items():
        if name == "units":
            fields[name] = _changed_units(ruleset, state.units, inner)
        elif name == "board":
            fields[name] = _changed_board(state.board, inner)
        else:
            value = patched_value(msgspec.to_builtins(getattr(state, name)), inner)
            fields[name] = msgspec.convert(value, kinds[name])
    return replace(state, **fields) if fields else state


def encode_change(old: State[S], new: State[S]) -> bytes:
    """Most of a large fight is in lists, such as walls, props and weapons, so only the items that differ are stored."""
    return msgspec.json.encode(diff(old, new, into_lists=True))


def encode_command(command: dict[str, Any]) -> bytes:
    """A record for the server's owner, which nothing plays again. What a long field did is in the change."""
    fields = {name: msgspec.json.encode(value) for name, value in command.items()}
    return msgspec.json.encode(
        {
            name: msgspec.Raw(text) if len(text) <= _LONGEST_RECORDED_FIELD else "…"
            for name, text in fields.items()
        }
    )


def encode_entries(entries: tuple[Entry, ...]) -> bytes:
    return msgspec.json.encode(entries)


def read_entries(ruleset: Ruleset[S], text: bytes | str, written: int) -> tuple[Entry, ...]:
    if upgrades.is_current(written):
        return msgspec.json.decode(text, type=tuple[Entry, ...])
    older = msgspec.json.decode(text, type=list[Json])
    return tuple(msgspec.convert(upgrades.upgraded_entry(ruleset, each, written), Entry) for each in older)


def read_changes(ruleset: Ruleset[S], text: bytes | str, written: int) -> list[Change]:
    changes = msgspec.json.decode(text, type=list[Json])
    return [msgspec.convert(upgrades.upgraded_change(ruleset, each, written), Change) for each in changes]


def _from_older(
    ruleset: Ruleset[S], number: int, written: Json, before: StoredState[S] | None = None
) -> StoredState[S]:
    """The board and units that are as they were `before` stay the same objects, with their caches."""
    upgraded, kinds = upgrades.upgraded_state(ruleset, written, number), _field_types(ruleset)
    fields: dict[str, Any] = {}
    if before and before.older:
        earlier, unit_type = before.older.upgraded, _given_sheet(Unit, ruleset)
        if upgraded["board"] == earlier["board"]:
            fields["board"] = before.state.board
        fields["units"] = {
            key: before.state.units[key]
            if unit == earlier["units"].get(key)
            else msgspec.convert(unit, unit_type)
            for key, unit in upgraded["units"].items()
        }
    fields |= {name: msgspec.convert(upgraded[name], kinds[name]) for name in upgraded.keys() - fields.keys()}
    return StoredState(ruleset, State(**fields), _Older(number, written, upgraded))


def _changed_board(board: Board, patch: Patch) -> Board:
    """What was worked out about the terrain outlasts a change to the walls, the pins or the light."""
    names = patch.put.keys() | patch.within.keys()
    touched = {name: msgspec.to_builtins(getattr(board, name)) for name in patch.within}
    part = msgspec.convert(patched(touched, patch), Board)
    fields = {name: getattr(part, name) for name in names}
    if names <= {"lighting", "lights"}:
        return board.with_light(**fields)
    if names <= {"edges", "pins"}:
        return board.with_edges(**{"edges": board.edges} | fields)
    return replace(board, **fields)


def _changed_units(ruleset: Ruleset[S], units: dict[str, Unit[S]], patch: Patch) -> dict[str, Unit[S]]:
    touched = {key: msgspec.to_builtins(units[key]) for key in patch.within}
    kind = _given_sheet(Unit, ruleset)
    return {
        key: unit if isinstance(unit, Unit) else msgspec.convert(unit, kind)
        for key, unit in patched(units | touched, patch).items()
    }


def _given_sheet(generic: Any, ruleset: Ruleset[Any]) -> Any:
    return generic[ruleset.sheet_type]


def stored_steps(ruleset: Ruleset[Any]) -> tuple[type[Step[Any]], ...]:
    """Every kind of step that can wait under a prompt."""
    return (
        *turns.STEPS,
        *mission_actions.STEPS,
        *breaking.STEPS,
        PlannedAttack,
        *ruleset._abilities.steps,
        *ruleset.steps,
    )


@cache
def _field_types(ruleset: Ruleset[Any]) -> dict[str, Any]:
    """The type of each field of a state, with those that only the ruleset knows filled in."""
    kinds = {field.name: field.type for field in msgspec.structs.fields(_given_sheet(State, ruleset))}
    steps: Any = reduce(or_, stored_steps(ruleset))
    lasting = GenericAlias(dict, (str, ruleset._abilities.lasting_type))
    return kinds | {"house_rules": ruleset.house_rules_type, "stack": tuple[steps, ...], "lasting": lasting}
