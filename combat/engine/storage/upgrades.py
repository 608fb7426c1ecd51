"""The format of stored fights, sheets, house rules and maps, and how an older one becomes today's.

Rows are never rewritten. Each names its format, and is upgraded as plain JSON whenever it is read.
docs/storage.md says how to change a stored shape.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

if TYPE_CHECKING:
    from combat.engine.ruleset import Ruleset

Json = dict[str, Any]

FORMAT = 2


class TooNew(ValueError):
    def __init__(self, written: int, known: int) -> None:
        super().__init__(
            f"this is in format {written}, and this Hexfront reads up to {known}. Upgrade it first."
        )


def _unchanged(value: Json) -> None:
    return


class Upgrade(NamedTuple):
    """What changed in one format. Each function edits, in place, a value that is in the format before.

    Outer values come first, so `unit` can still take a field that `sheet` removes. A field that has a default
    may be absent. Later commits are stored as changes to the result, so a released function is never edited.
    """

    state: Callable[[Json], object] = _unchanged
    board: Callable[[Json], object] = _unchanged
    cell: Callable[[Json], object] = _unchanged
    edge: Callable[[Json], object] = _unchanged
    house_rules: Callable[[Json], object] = _unchanged
    unit: Callable[[Json], object] = _unchanged
    sheet: Callable[[Json], object] = _unchanged
    step: Callable[[Json], object] = _unchanged
    entry: Callable[[Json], object] = _unchanged
    change: Callable[[Json], object] = _unchanged


# The engine's own, by the format that each leads to. A game keeps its own in `Ruleset._upgrades`.
UPGRADES: Mapping[int, Upgrade] = {}


def is_current(written: int) -> bool:
    if written > FORMAT:
        raise TooNew(written, FORMAT)
    return written == FORMAT


def upgraded_state(ruleset: "Ruleset[Any]", state: Json, written: int, until: int | None = None) -> Json:
    state = _copy(state)
    for upgrade in _upgrades(ruleset, written, until):
        upgrade.state(state)
        _upgrade_board(upgrade, state["board"])
        for memory in state.get("memories", {}).values():
            for _, cell in memory.get("stale_cells", ()):
                upgrade.cell(cell)
            for edge in memory.get("stale_edges") or ():
                upgrade.edge(edge)
        upgrade.house_rules(state["house_rules"])
        take_back = state.get("take_back")
        for unit in (*state.get("units", {}).values(), *([take_back["unit"]] if take_back else ())):
            upgrade.unit(unit)
            if baseline := unit.get("baseline"):
                upgrade.sheet(baseline)
            upgrade.sheet(unit["sheet"])
        for step in state.get("stack", ()):
            upgrade.step(step)
    return state


def upgraded_sheet(ruleset: "Ruleset[Any]", sheet: Json, written: int) -> Json:
    return _upgraded(sheet, [upgrade.sheet for upgrade in _upgrades(ruleset, written)])


def upgraded_house_rules(ruleset: "Ruleset[Any]", rules: Json, written: int) -> Json:
    return _upgraded(rules, [upgrade.house_rules for upgrade in _upgrades(ruleset, written)])


def upgraded_entry(ruleset: "Ruleset[Any]", entry: Json, written: int) -> Json:
    return _upgraded(entry, [upgrade.entry for upgrade in _upgrades(ruleset, written)])


def upgraded_change(ruleset: "Ruleset[Any]", change: Json, written: int) -> Json:
    """For one change in the history of a roster's sheet."""
    return _upgraded(change, [upgrade.change for upgrade in _upgrades(ruleset, written)])


def upgraded_board(board: Json, written: int) -> Json:
    """For a map in a library, which belongs to no game."""
    return _upgraded(board, [partial(_upgrade_board, upgrade) for upgrade in _upgrades(None, written)])


def _upgrade_board(upgrade: Upgrade, board: Json) -> None:
    upgrade.board(board)
    for runs in board.get("rows", {}).values():
        for _, _, cell in runs:
            upgrade.cell(cell)
    for edge in board.get("edges", ()):
        upgrade.edge(edge)


def _upgrades(ruleset: "Ruleset[Any] | None", written: int, until: int | None = None) -> Iterator[Upgrade]:
    until = FORMAT if until is None else until
    if written > FORMAT:
        raise TooNew(written, FORMAT)
    if not 1 <= written <= until:
        raise ValueError(f"format {written} cannot come before format {until}")
    for number in range(written + 1, until + 1):
        for upgrades in (UPGRADES, ruleset._upgrades if ruleset else {}):
            if number in upgrades:
                yield upgrades[number]


def _upgraded(value: Json, functions: list[Callable[[Json], object]]) -> Json:
    value = _copy(value) if functions else value
    for function in functions:
        function(value)
    return value


def _copy(value: Json) -> Json:
    return msgspec.json.decode(msgspec.json.encode(value), type=Json)
