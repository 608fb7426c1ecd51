"""The tabs of an XLSX file as rows of text."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any

from combat.scenarios.errors import BadInput
from vtt.formats.files import File
from vtt.formats.limits import MB
from vtt.formats.rosters.tables import MAX_COLUMNS, RosterRow, RosterTable, table_in

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_WORKBOOK_BYTES = 60 * MB
MAX_TABS = 50
# No cell that a person types starts so. It marks one whose text cannot be known, and gives the cause.
UNREADABLE = "\uffff"

_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_LONGEST_GAP = 5000
_LAST_ROW = 100_000


def is_workbook(file: File) -> bool:
    return file.head.startswith(b"PK") and bool(file.members and file.members.named("workbook.xml"))


def workbook_tables(file: File) -> tuple[list[RosterTable], list[str]]:
    """The visible tabs that have a header, and the names of the other tabs."""
    parts = [each for each in file.members or () if "/media/" not in each.path]
    if sum(each.size for each in parts) > MAX_WORKBOOK_BYTES:
        raise BadInput(
            f"{file.name}: a workbook may unpack to at most {MAX_WORKBOOK_BYTES // MB} MB. Save it as CSV."
        )
    if any(_STRICT in each.head for each in parts if each.base.lower() == "workbook.xml"):
        raise BadInput(
            f"{file.name}: this is a Strict Open XML workbook, which Hexfront does not read. "
            'Save it as "Excel Workbook (.xlsx)" or as CSV.'
        )
    # Reading each part also checks its sum, and that it is no larger than it claims.
    formula_counts = [each.content.count(b"</f>") for each in parts]
    tables, skipped = [], []
    try:
        with warnings.catch_warnings():
            # openpyxl tells of every style and extension that it drops.
            warnings.simplefilter("ignore")
            book = _opened(file, values=True)
            formulas = _opened(file, values=False) if any(formula_counts) else None
            if len(book.worksheets) > MAX_TABS:
                raise BadInput(f"{file.name}: a workbook may have at most {MAX_TABS} tabs.")
            for index, tab in enumerate(book.worksheets):
                place = f'{file.name}, tab "{tab.title[:40]}"' if len(book.worksheets) > 1 else file.name
                rows = _rows(tab, formulas.worksheets[index] if formulas else None)
                if tab.sheet_state == "visible" and (table := table_in(rows, place)):
                    tables.append(table)
                elif next(_rows(tab, None), None):
                    skipped.append(tab.title[:40])
    except BadInput:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file: anything can come out of it.
        raise BadInput(
            f"{file.name}: the workbook is damaged. Open it and save it again, as XLSX or CSV."
        ) from error
    return tables, skipped


def _opened(file: File, values: bool) -> "Workbook":
    from openpyxl import load_workbook

    return load_workbook(io.BytesIO(file.content), read_only=True, data_only=values, keep_links=False)


def _rows(tab: Any, formulas: Any) -> Iterator[RosterRow]:
    """A tab's stated size is often wrong, and formatting alone can stretch it to a million rows."""
    written = _cells(formulas) if formulas else repeat(())
    latest = 0
    for number, (cells, sources) in enumerate(zip(_cells(tab), written, strict=False), 1):
        texts = ["" if cell.value is None else _text(cell) for cell in cells]
        for index, source in enumerate(sources):
            if source.data_type == "f" and not texts[index] and cells[index].data_type == "n":
                texts[index] = (
                    f"{UNREADABLE}its formula has no saved result. Open the workbook and save it again."
                )
        if any(map(str.strip, texts)):
            latest = number
            yield RosterRow(number, texts)
        elif number - latest > _LONGEST_GAP:
            return


def _cells(tab: Any) -> Iterator[tuple[Any, ...]]:
    tab.reset_dimensions()
    for cells in islice(tab.iter_rows(), _LAST_ROW):
        yield cells[: MAX_COLUMNS + 1]


def _text(cell: Any) -> str:
    match cell.value:
        case _ if cell.data_type == "e":
            return f"{UNREADABLE}its formula gives {cell.value}."
        case date() | time() | timedelta():
            return f"{UNREADABLE}the spreadsheet has made a date or a time of it. Format it as text, and type it again."
        case bool(value):
            return "yes" if value else "no"
        case float(value):
            return f"{value:.12g}"
    return str(cell.value)
