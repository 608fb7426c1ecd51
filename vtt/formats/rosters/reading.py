"""The readers of CSV and XLSX rosters, and which game a roster is for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from msgspec import structs

from combat.engine.registry import installed
from combat.engine.ruleset import Ruleset
from combat.scenarios.errors import BadInput
from vtt.formats.content import sheet_filler
from vtt.formats.files import File
from vtt.formats.parsed import ImportQuestion, ParsedUnit, ParsedUnits, ReadContext, Reader, listed
from vtt.formats.rosters.items import without_items
from vtt.formats.rosters.rows import PART, ColumnLayout
from vtt.formats.rosters.tables import MAX_ROWS, RosterRow, RosterTable, csv_table, header_of
from vtt.formats.rosters.workbooks import is_workbook, workbook_tables

_WHICH_GAME = "game"
_SUFFIXES = (".csv", ".tsv")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


class Rewritten(NamedTuple):
    table: RosterTable
    warnings: tuple[str, ...] = ()
    questions: tuple[ImportQuestion, ...] = ()


class Dialect(NamedTuple):
    """Other programs' `columns` for one game. `rewrite` sees every table of that game, and gives ours."""

    game: str
    columns: frozenset[str]
    rewrite: Callable[[RosterTable, ReadContext], Rewritten]


def roster_readers(*dialects: Dialect) -> tuple[Reader, Reader]:
    title, read = "rosters (CSV, XLSX)", partial(_read, dialects)
    return Reader(title, is_workbook, read), Reader(
        title, _is_csv, read, last_resort=True, is_sure_of=_is_surely_csv
    )


def _is_csv(file: File) -> bool:
    text = file.opening
    is_text = (
        sum(mark < " " and not mark.isspace() for mark in text.rstrip("\x00\x1a")) <= 2 + len(text) // 100
    )
    if not text or not is_text or file.is_xml or text.startswith(("{", '["', "[{", "[\n")):
        return False
    return header_of(text) is not None or file.base.lower().endswith(_SUFFIXES)


def _is_surely_csv(file: File) -> bool:
    """Notes that come with a map can have a line "Name" too, but no column of a sheet beside it."""
    if not _is_csv(file) or (header := header_of(file.opening)) is None:
        return False
    table = RosterTable(file.name, header, [])
    is_named_so = file.base.lower().endswith(_SUFFIXES)
    return is_named_so or any(ColumnLayout(table, game).columns for game in installed().values())


def _read(dialects: Sequence[Dialect], file: File, context: ReadContext) -> ParsedUnits:
    tables, warnings = _tables(file)
    games = _likeliest_games(tables, dialects, context)
    readings, faults = [], []
    for game in games:
        try:
            readings.append(_read_as(game, file, tables, warnings, dialects, context))
        except BadInput as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    if len(readings) == 1:
        return readings[0]
    options = tuple((str(each.game), installed()[str(each.game)].title) for each in readings)
    question = ImportQuestion(_WHICH_GAME, "Its columns fit more than one game. Which is it for?", options)
    return ParsedUnits(name=file.title, units=(), questions=(question,))


def _tables(file: File) -> tuple[list[RosterTable], list[str]]:
    if is_workbook(file):
        tables, skipped = workbook_tables(file)
    else:
        table = csv_table(file.text, file.name)
        tables, skipped = [table] if table else [], []
    if not tables:
        raise BadInput(
            f'{file.name}: no row near the top has a column headed "name". '
            "A roster needs a header row; the import page has a template."
        )
    if not (count := sum(len(table.rows) for table in tables)):
        raise BadInput(f"{file.name}: there is a header, but no row under it.")
    if count > MAX_ROWS:
        raise BadInput(
            f"{file.name}: a roster may have at most {MAX_ROWS:,} rows. Split it into several files."
        )
    tables, warnings = without_items(tables, file.name)
    if skipped:
        warnings.append(f'Tabs that are hidden or have no "name" column are skipped: {listed(skipped)}.')
    return tables, warnings


def _likeliest_games(
    tables: list[RosterTable], dialects: Sequence[Dialect], context: ReadContext
) -> list[Ruleset[Any]]:
    """The campaign's, unless another game knows far more of the columns."""
    games = installed()

    def score(game: str) -> int:
        foreign = {column for dialect in dialects if dialect.game == game for column in dialect.columns}
        return sum(
            len(ColumnLayout(table, games[game]).columns) + len(foreign & {*table.keys}) for table in tables
        )

    scores = {game: score(game) for game in games}
    best = max(scores.values())
    wanted = context.game or context.answers.get(_WHICH_GAME)
    if wanted in games and (best < 4 or 2 * scores[wanted] >= best):
        return [games[wanted]]
    return [games[game] for game in games if scores[game] == best][: 1 if wanted in games else None]


def _read_as(
    game: Ruleset[Any],
    file: File,
    tables: list[RosterTable],
    warnings: list[str],
    dialects: Sequence[Dialect],
    context: ReadContext,
) -> ParsedUnits:
    if context.game not in (None, game.id):
        return ParsedUnits(name=file.title, game=game.id, units=())
    units: list[ParsedUnit] = []
    questions: dict[str, ImportQuestion] = {}
    warnings, total = list(warnings), sum(len(table.rows) for table in tables)
    for table in tables:
        written = ColumnLayout(table, game)
        written.check()
        rows, remarks = _unit_rows(written)
        table = replace(table, rows=rows)
        warnings += remarks
        for dialect in (each for each in dialects if each.game == game.id):
            table, remarks, asked = dialect.rewrite(table, context)
            warnings += remarks
            questions |= {each.id: each for each in asked if each.id not in questions or not each.chosen}
        layout = ColumnLayout(table, game, sheet_filler(context.content))
        warnings += layout.warnings()
        for row in table.rows:
            if len(units) % 200 == 0:
                context.progress(len(units) / total, f"Reading row {row.number:,}")
            units.append(layout.unit(row))
        warnings += (f"Row {listed(map(str, rows))}: {slip}" for slip, rows in layout.slips.items())
    if not units:
        raise BadInput(f"{file.name}: there is a header, but only remarks under it.")
    units, unlinked = _with_known_machines(game, units)
    warnings += unlinked
    return ParsedUnits(
        name=file.title,
        game=game.id,
        units=tuple(units),
        warnings=tuple(dict.fromkeys(warnings)),
        questions=tuple(questions.values()),
    )


def _with_known_machines(game: Ruleset[Any], units: list[ParsedUnit]) -> tuple[list[ParsedUnit], list[str]]:
    """Each usual machine is spelled as its own row spells it, or else left out with a warning."""
    if not any(unit.usual_machine for unit in units):
        return units, []
    party = [(unit, game.read_sheet(unit.sheet)) for unit in units if unit.part == "character"]
    machines = {unit.name.casefold(): unit.name for unit, sheet in party if game._crew.needs_pilot(sheet)}
    pilots = {id(unit) for unit, sheet in party if game._crew.can_pilot(sheet)}
    known = [machines.get(unit.usual_machine.casefold(), "") * (id(unit) in pilots) for unit in units]
    lost = [unit.name for unit, name in zip(units, known, strict=True) if unit.usual_machine and not name]
    warning = (
        f"The usual machine of {listed(lost)} is left out. Both must be characters in this file: "
        "a person, and a machine that needs a pilot."
    )
    linked = [structs.replace(unit, usual_machine=name) for unit, name in zip(units, known, strict=True)]
    return linked, [warning] * bool(lost)


def _unit_rows(layout: ColumnLayout) -> tuple[list[RosterRow], tuple[str, ...]]:
    """A lone cell is a remark if it starts with #, or stands apart under the table. So is a row of totals."""
    rows = layout.table.rows
    lone = {
        row.number
        for row in rows
        if sum(bool(cell.strip()) for cell in row.cells) == 1 and not layout.has_figures(row)
    }
    end = len(rows)
    while end and rows[end - 1].number in lone:
        end -= 1
    gaps = (
        index for index in range(max(end, 1), len(rows)) if rows[index].number > rows[index - 1].number + 1
    )
    footer = next(gaps, len(rows)) if end else len(rows)
    remarks = {row.number for row in rows[footer:]}
    remarks |= {
        row.number for row in rows if row.number in lone and "".join(row.cells).lstrip().startswith("#")
    }
    if len(rows) > 2 and PART not in layout.own.values() and _TOTAL.fullmatch(layout.name_in(rows[-1])):
        remarks.add(rows[-1].number)
    sentences = {
        "These rows read as remarks or totals, and are skipped": remarks,
        "These rows have only a name, so their sheets are the game's default": lone - remarks
        if layout.columns
        else set(),
    }
    warnings = (
        f"{text}: {listed(map(str, sorted(numbers)))}." for text, numbers in sentences.items() if numbers
    )
    return [row for row in rows if row.number not in remarks], tuple(warnings)
