"""A table's rows as units of one game."""

import re
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

from combat.engine.refusals import Refusal
from combat.engine.ruleset import Ruleset
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import SheetFiller
from vtt.formats.parsed import ParsedUnit, RosterPart, listed
from vtt.formats.rosters.cells import BadCell, is_blank, unescaped, value_of
from vtt.formats.rosters.shapes import Column, Path, bare, column_for, shape_of
from vtt.formats.rosters.tables import NAME, RosterRow, RosterTable, key_of

PART, SECRET_NAME, GM_NOTES = "part", "secret_name", "gm_notes"
ENTRY_COLUMNS = (NAME, PART, SECRET_NAME, GM_NOTES)
# It is written only for a roster that needs it.
USUAL_MACHINE = "usual_machine"

_LONGEST = {NAME: 80, SECRET_NAME: 80, GM_NOTES: 4000}
_PARTS: dict[str, RosterPart] = {
    "character": "character",
    "player_character": "character",
    "player": "character",
    "pc": "character",
    "opponent": "opponent",
    "enemy": "opponent",
    "npc": "opponent",
}


class ColumnLayout:
    """Which of a table's columns mean what in one game. Both maps are by a column's index.

    `slips` are the game's warnings about the sheets read so far, each with its rows.
    """

    def __init__(self, table: RosterTable, game: Ruleset[Any], fill: SheetFiller | None = None) -> None:
        self.table, self.game, self._fill = table, game, fill
        self.columns: dict[int, Column] = {}
        self.own: dict[int, str] = {}
        self.slips: dict[str, list[int]] = {}
        sheet, keys = shape_of(game), table.keys
        for index, key in enumerate(keys):
            if key in (*ENTRY_COLUMNS, USUAL_MACHINE):
                self.own[index] = key
            elif column := column_for(game._column_names.get(key, key), sheet):
                self.columns[index] = column
            elif key in ("notes", "description") and GM_NOTES not in (*keys, *self.own.values()):
                self.own[index] = GM_NOTES

    def check(self) -> None:
        """Refuse two columns for one field."""
        seen: dict[object, int] = {}
        for index, meaning in (
            *self.own.items(),
            *((index, each.path) for index, each in self.columns.items()),
        ):
            if (first := seen.setdefault(meaning, index)) != index:
                headers = self.table.headers
                raise BadInput(
                    f'{self.table.place}, header row: columns {first + 1} ("{headers[first][:40]}") and {index + 1} '
                    f'("{headers[index][:40]}") are the same field. Remove or rename one.'
                )

    def warnings(self) -> list[str]:
        table, sheet = self.table, bare(shape_of(self.game))
        fields = [each.encode_name for each in sheet.fields] if isinstance(sheet, inspect.StructType) else []
        unknown = []
        for index, header in enumerate(table.headers):
            if index not in self.own | self.columns and any(
                not is_blank(row.cells[index]) for row in table.rows
            ):
                close = get_close_matches(key_of(header), fields, 1, 0.75)
                name = f'"{header[:40]}"' if header else f"column {index + 1}"
                unknown.append(f"{name} (did you mean {close[0]}?)" if close else name)
        return [f"The sheet has no field for these columns, so they are left out: {listed(unknown)}."] * bool(
            unknown
        )

    def name_in(self, row: RosterRow) -> str:
        return next(row.cells[index].strip() for index, key in self.own.items() if key == NAME)

    def has_figures(self, row: RosterRow) -> bool:
        return any(not is_blank(row.cells[index]) for index in self.columns)

    def unit(self, row: RosterRow) -> ParsedUnit:
        own = {key: self._own(row, index, key) for index, key in self.own.items()}
        if not own[NAME].strip():
            raise self.table.fault(row, "it has no name. Give it one, or remove the row.")
        if (part := _PARTS.get(key_of(own.get(PART) or "opponent"))) is None:
            raise self.table.fault(row, f'"{own[PART][:40]}" should be character or opponent.', PART)
        given = [index for index in self.columns if 0 < len(row.cells[index].strip()) < 30][:6]
        return ParsedUnit(
            name=own[NAME],
            sheet=self.sheet(row, is_opponent=part == "opponent" and not is_blank(own.get(PART, ""))),
            part=part,
            secret_name=own.get(SECRET_NAME, ""),
            usual_machine=own.get(USUAL_MACHINE, ""),
            notes=own.get(GM_NOTES, ""),
            summary=" · ".join(f"{self.columns[index].header} {row.cells[index].strip()}" for index in given),
        )

    def sheet(self, row: RosterRow, is_opponent: bool = False) -> dict[str, Any]:
        """The whole sheet, with the game's defaults for blank cells. `is_opponent` if the row says so."""
        raw: dict[Any, Any] = {}
        for index, column in self.columns.items():
            if not is_blank(text := row.cells[index]):
                try:
                    _put(raw, column.path, value_of(text, column.shape))
                except BadCell as error:
                    raise self.table.fault(row, str(error), self.table.headers[index]) from None
        try:
            given = (self.game._opponent_defaults(raw) if is_opponent else {}) | _with_lists(raw)
            sheet = self.game.read_sheet(self._fill(self.game.id, given) if self._fill else given)
        except Refusal as refusal:
            # The game counts a list's items from 0, and the columns from 1.
            place, _, cause = refusal.text.removeprefix("sheet.").partition(": ")
            column_name = re.sub(r"\[(\d+)\]", lambda index: f".{int(index[1]) + 1}", place)
            raise self.table.fault(row, cause or place, column_name * bool(cause)) from None
        for warning in self.game.sheet_warnings(sheet):
            self.slips.setdefault(warning, []).append(row.number)
        return msgspec.json.decode(msgspec.json.encode(sheet), type=dict[str, Any])

    def _own(self, row: RosterRow, index: int, key: str) -> str:
        try:
            text = unescaped(row.cells[index])
        except BadCell as cause:
            raise self.table.fault(row, str(cause), key) from None
        if key != NAME and is_blank(row.cells[index]):
            return ""
        if len(text) > _LONGEST.get(key, 80):
            cause_text = f"it is {len(text):,} characters long; the limit is {_LONGEST.get(key, 80):,}."
            raise self.table.fault(row, cause_text, key)
        return text if key == GM_NOTES else re.sub(r"[\t\r\n]+", " ", text)


class _Columns(dict[str | int, Any]):
    """What several columns fill in, as opposed to what one cell gave whole."""


def _put(raw: dict[Any, Any], path: Path, value: Any) -> None:
    twice = BadCell("another column gives this field too. Fill in only one of them.")
    for step in path[:-1]:
        if not isinstance(raw := raw.setdefault(step, _Columns()), _Columns):
            raise twice
    if path[-1] in raw:
        raise twice
    raw[path[-1]] = value


def _with_lists(raw: dict[Any, Any]) -> Any:
    values = {key: _with_lists(value) if isinstance(value, _Columns) else value for key, value in raw.items()}
    return [values[key] for key in sorted(values)] if isinstance(next(iter(values), ""), int) else values
