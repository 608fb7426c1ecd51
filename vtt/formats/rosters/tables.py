"""Finding a table in a CSV or XLSX file, however it was saved."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from combat.scenarios.errors import BadInput
from vtt.formats.limits import MAX_VALUES

MAX_ROWS = 10_000
MAX_COLUMNS = 400
NAME = "name"

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_MOST_LINES = 2**21
_MAX_CELL = 2**22
# It follows the last line, and a quotation mark that is never closed swallows it.
_END = "\ufffe"


class RosterRow(NamedTuple):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class RosterTable:
    """`place` names the file, and the tab if there are several. `headers` are as written, `keys` folded."""

    place: str
    headers: list[str]
    rows: list[RosterRow]

    @property
    def keys(self) -> list[str]:
        return [key_of(header) for header in self.headers]

    def fault(self, row: RosterRow, cause: str, column: str = "") -> BadInput:
        where = f', column "{column[:60]}"' if column else ""
        return BadInput(f"{self.place}, row {row.number}{where}: {cause}")


def key_of(header: str) -> str:
    """ "Attack Bonus" is attack_bonus, and "Weapons[1] . Name" is weapons.1.name."""
    return _folded(header[:200])


@lru_cache(maxsize=4096)
def _folded(header: str) -> str:
    header = re.sub(r"\. +(?=[A-Za-z]{2})", " ", header.replace("\u200b", "")).casefold()
    return ".".join(
        filter(None, (re.sub(r"[\W_]+", "_", part).strip("_") for part in re.split(r"[.\[\]]", header)))
    )


def table_in(rows: Iterable[RosterRow], place: str) -> RosterTable | None:
    """The header is the first row with a `name` column. Whatever is above it is a title."""
    filled = (row for row in rows if any(cell.strip() for cell in row.cells))
    above = list(islice(filled, _ROWS_ABOVE_HEADER))
    if (header := _header_among(above)) is None:
        return None
    table = RosterTable(place, [cell.strip() for cell in _trimmed(header.cells)], [])
    keys = table.keys
    if len(keys) > MAX_COLUMNS:
        raise table.fault(header, f"a roster may have at most {MAX_COLUMNS} columns.")
    for rest in (above[above.index(header) + 1 :], filled):
        for row in rest:
            cells = _trimmed(row.cells)
            if len(cells) > len(keys):
                extra = next(cell for cell in cells[len(keys) :] if cell.strip())
                raise table.fault(
                    row,
                    f'"{extra.strip()[:40]}" is past the last column. Give it a header, '
                    "or put quotation marks round a cell that holds the separator.",
                )
            if key_of(cells[0]) == keys[0] and list(map(key_of, cells)) == keys:
                continue
            if len(table.rows) == MAX_ROWS:
                raise BadInput(
                    f"{place}: a roster may have at most {MAX_ROWS:,} rows. Split it into several files."
                )
            table.rows.append(RosterRow(row.number, cells + [""] * (len(keys) - len(cells))))
    return table


def header_of(text: str) -> list[str] | None:
    delimiter = _delimiter_of(text)
    return None if delimiter is None else _header_cells(text, delimiter)


def _delimiter_of(text: str) -> str | None:
    """The one that gives the widest header, or None if there is no header."""
    widths = {delimiter: sum(map(bool, _header_cells(text, delimiter))) for delimiter in _DELIMITERS}
    return max(widths, key=widths.__getitem__) if any(widths.values()) else None


def _header_cells(text: str, delimiter: str) -> list[str]:
    rows = (RosterRow(0, cells) for cells in _reader(text[: 2**16], delimiter) if any(cells))
    header = _header_among(list(islice(rows, _ROWS_ABOVE_HEADER)))
    return header.cells if header else []


def csv_table(text: str, place: str) -> RosterTable | None:
    text = text.rstrip("\x1a\x00")
    if (delimiter := _delimiter_of(text)) is None:
        return None
    if text.count(delimiter) > MAX_VALUES or max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise BadInput(f"{place}: a roster may have at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")
    return table_in(_csv_rows(text, delimiter, place), place)


def _csv_rows(text: str, delimiter: str, place: str) -> Iterator[RosterRow]:
    # Excel does not show the line that names the separator.
    number = -1 if re.match(r'"?sep=', text, re.IGNORECASE) else 0
    widths: list[int] = []
    try:
        for cells in _reader(f"{text}\n{_END}", delimiter):
            if cells == [_END]:
                break
            number += 1
            if cells and cells[-1].endswith(_END):
                raise BadInput(
                    f"{place}, row {number}: a quotation mark is never closed. The file may be cut short."
                )
            if len(cells) == 1 and cells[0].startswith("```"):
                continue
            widths = [*widths[-3:], len(cells)]
            yield RosterRow(number, cells)
    except csv.Error:
        raise BadInput(
            f"{place}, row {number + 1}: a cell is too long, or a quotation mark is never closed."
        ) from None
    *before, last = widths or [0]
    if (
        len(set(before)) == 1
        and 0 < last < before[0]
        and not text.endswith(("\n", "\r"))
        and text[-1].strip()
    ):
        raise BadInput(
            f"{place}, row {number}: it has {last} of {before[0]} cells, so the file was probably cut short."
        )


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(_MAX_CELL)
    # A StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.replace("\x00", "").encode()), "utf-8")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _header_among(rows: list[RosterRow]) -> RosterRow | None:
    """A title can hold the word too, as in "Name, Night of the Raid", so a wider row with it wins."""
    named = [row for row in rows if any(key_of(cell) == NAME for cell in row.cells[: MAX_COLUMNS + 1])]
    return max(named, key=lambda row: len(_trimmed(row.cells)), default=None)


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]
