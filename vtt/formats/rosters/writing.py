"""A roster as CSV that reads back the same, and the template for writing one."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from combat.abilities.definition.counters import Counter
from combat.engine.belongings import GearItem
from combat.engine.ruleset import FOR_PLAYERS, Ruleset
from combat.scenarios.errors import BadInput
from vtt.formats.rosters.cells import NONE, escaped
from vtt.formats.rosters.rows import ENTRY_COLUMNS, USUAL_MACHINE, ColumnLayout
from vtt.formats.rosters.shapes import Column, Path, bare, hints, is_nullable, item_class, shape_of
from vtt.formats.rosters.tables import NAME, RosterRow, RosterTable, key_of

_EXAMPLES = 4
_MOST_KEYS = 20
_ABSENT: Any = object()

Cell = str | float


class ExportedUnit(NamedTuple):
    """One row: the values of `ENTRY_COLUMNS`, then a whole sheet, and the name of any machine that it crews."""

    name: str
    part: str
    secret_name: str
    notes: str
    sheet: dict[str, Any]
    usual_machine: str = ""


def roster_csv(game: Ruleset[Any], listings: Sequence[ExportedUnit]) -> bytes:
    writer = _CsvWriter(game, [each.sheet for each in listings] or [whole_sheet(game, {})], with_hidden=True)
    return writer.written([(each, writer.cells(each.sheet)) for each in listings])


def template_csv(game: Ruleset[Any]) -> bytes:
    """Every column, and a few of the game's ready-made units with all that is default left blank."""
    examples = [
        ExportedUnit(
            each.name,
            "character" if each.group == FOR_PLAYERS else "opponent",
            "",
            each.summary,
            whole_sheet(game, each.sheet),
        )
        for each in game.library().ready_made[:_EXAMPLES]
    ]
    writer = _CsvWriter(game, [each.sheet for each in examples] or [whole_sheet(game, {})], with_hidden=False)
    return writer.written([(each, writer.sparse_cells(each.sheet)) for each in examples])


def columns_of(game: Ruleset[Any]) -> list[Column]:
    """The columns of the game's template."""
    return list(_columns(Column((), shape_of(game)), [whole_sheet(game, {})], with_hidden=False))


class _CsvWriter:
    def __init__(self, game: Ruleset[Any], sheets: list[dict[str, Any]], with_hidden: bool) -> None:
        self.columns = list(_columns(Column((), shape_of(game)), sheets, with_hidden))
        self._layout = ColumnLayout(
            RosterTable("", [NAME, *(each.header for each in self.columns)], []), game
        )
        self._catalogued = {
            entry.get("name") for entries in game.library().catalogue.values() for entry in entries
        }
        self._known: dict[bytes, list[Cell]] = {}

    def cells(self, sheet: dict[str, Any]) -> list[Cell]:
        key = msgspec.json.encode(sheet)
        if key not in self._known:
            self._known[key] = self._plainest(sheet)
        return self._known[key]

    def sparse_cells(self, sheet: dict[str, Any]) -> list[Cell]:
        """Blanks the cells that are not needed, from the right, so that a figure stays in preference to its maximum."""
        cells = self.cells(sheet)
        meant = self._read(cells)
        for index in reversed(range(len(cells))):
            fewer = [*cells[:index], "", *cells[index + 1 :]]
            if meant and self._read(fewer) == meant:
                cells = fewer
        return cells

    def written(self, rows: list[tuple[ExportedUnit, list[Cell]]]) -> bytes:
        """Text is always quoted, so that a spreadsheet which expects semicolons cannot split a formula out of it."""
        out = io.StringIO()
        writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
        has_crews = any(listing.usual_machine for listing, _ in rows)
        own = [*ENTRY_COLUMNS, *[USUAL_MACHINE] * has_crews]
        csv.writer(out).writerow([*own, *(each.header for each in self.columns)])
        for listing, cells in rows:
            texts = (*listing[:4], *[listing.usual_machine] * has_crews)
            writer.writerow([*(text and escaped(text) for text in texts), *cells])
        # Excel takes a file for UTF-8 only if it has the mark.
        return out.getvalue().encode("utf-8-sig")

    def _read(self, cells: list[Cell]) -> dict[str, Any] | None:
        try:
            return self._layout.sheet(RosterRow(0, ["", *map(str, cells)]))
        except BadInput:
            return None

    def _plainest(self, sheet: dict[str, Any]) -> list[Cell]:
        """Each cell takes the plainest spelling that the reader gives back unchanged."""
        values = [_at(sheet, column.path) for column in self.columns]
        options = [
            list(self._spellings(value, column.shape))
            for value, column in zip(values, self.columns, strict=True)
        ]
        while True:
            cells = [each[0] for each in options]
            open_ones = [index for index, each in enumerate(options) if len(each) > 1]
            if back := self._read(cells):
                open_ones = [
                    index for index in open_ones if _at(back, self.columns[index].path) != values[index]
                ]
            if not open_ones:
                return cells
            for index in open_ones:
                del options[index][0]

    def _spellings(self, value: Any, shape: inspect.Type) -> Iterator[Cell]:
        """Yields the plainest spelling first. The last is exact."""
        if value is _ABSENT:
            yield ""
        elif value in (None, "", [], {}):
            yield from ("", escaped("") if value == "" else NONE if value is None else _json(value))
        elif isinstance(value, bool):
            yield "yes" if value else "no"
        elif isinstance(value, int | float):
            yield int(value) if value == int(value) else value
        elif isinstance(value, str):
            yield value if value == NONE and not is_nullable(shape) else escaped(value)
        else:
            if words := self._in_words(value, item_class(bare(shape))):
                yield escaped("; ".join(words))
            yield from map(_json, (_lean(value, shape), value))

    def _in_words(self, value: list[Any] | dict[str, Any], item: type | None) -> list[str]:
        if isinstance(value, dict):
            is_flat = all(isinstance(each, str | int) for each in value.values())
            return [f"{key}: {each}" for key, each in value.items()] if is_flat else []
        if item in (GearItem, Counter):
            return [_gear_in_words(each) if item is GearItem else _counter_in_words(each) for each in value]
        if all(isinstance(each, dict) and each.get("name") in self._catalogued for each in value):
            return [each["name"] for each in value]
        return value if all(isinstance(each, str) for each in value) else []


def _gear_in_words(raw: dict[str, Any]) -> str:
    item = msgspec.convert(raw, GearItem)
    return item.name + f" x{item.count}" * (item.count != 1) + f" ({item.note})" * bool(item.note)


def _counter_in_words(raw: dict[str, Any]) -> str:
    counter = msgspec.convert(raw, Counter)
    return f"{counter.name}: {counter.now}" + f"/{counter.most}" * (counter.most is not None)


def _columns(column: Column, values: list[Any], with_hidden: bool) -> Iterator[Column]:
    """A field that editors hide gets a column only when some sheet needs it."""
    kind, present = bare(column.shape), [each for each in values if isinstance(each, dict)]
    keys = list(dict.fromkeys(key for each in present for key in each))
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            inner = [each[field.encode_name] for each in present]
            if not hints(field.type).get("hidden") or (
                with_hidden and any(each != _default(field) for each in inner)
            ):
                yield from _columns(Column((*column.path, field.encode_name), field.type), inner, with_hidden)
    elif (
        isinstance(kind, inspect.DictType)
        and isinstance(bare(kind.value_type), inspect.StructType)
        and 0 < len(keys) <= _MOST_KEYS
        and all(key == key_of(key) and "." not in key for key in keys)
    ):
        for key in keys:
            inner = [each.get(key) for each in present]
            yield from _columns(Column((*column.path, key), kind.value_type), inner, with_hidden)
    else:
        yield column


def _lean(value: Any, shape: inspect.Type) -> Any:
    """The value without the fields that have their default."""
    match bare(shape), value:
        case inspect.StructType(fields=fields), dict():
            return {
                field.encode_name: _lean(value[field.encode_name], field.type)
                for field in fields
                if value.get(field.encode_name, _default(field)) != _default(field)
            }
        case inspect.CollectionType(item_type=item), list():
            return [_lean(each, item) for each in value]
    return value


def _default(field: inspect.Field) -> Any:
    if field.required:
        return _ABSENT
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return (
        default
        if isinstance(default, str | int | None)
        else msgspec.json.decode(msgspec.json.encode(default))
    )


def _at(value: Any, path: Path) -> Any:
    for step in path:
        value = value.get(step, _ABSENT) if isinstance(value, dict) else _ABSENT
    return value


def whole_sheet(game: Ruleset[Any], raw: dict[str, Any]) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(game.read_sheet(raw)), type=dict[str, Any])


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
