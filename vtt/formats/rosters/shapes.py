"""Finding a column's place in the type of a game's sheet."""

import re
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from combat.engine.ruleset import Ruleset
from vtt.formats.rosters.tables import key_of

Path = tuple[str | int, ...]


class Column(NamedTuple):
    """A number in a `path` counts the items of a list, from 1."""

    path: Path
    shape: inspect.Type

    @property
    def header(self) -> str:
        return ".".join(map(str, self.path))


@cache
def shape_of(game: Ruleset[Any]) -> inspect.Type:
    return inspect.type_info(game.sheet_type)


def column_for(key: str, sheet: inspect.Type) -> Column | None:
    """Finds a column by the fields' names or titles, with dots between, as in saves.luck or weapons.2.damage."""
    column = Column((), sheet)
    for part in key.split("."):
        if (step := _step(bare(column.shape), part)) is None:
            return None
        column = Column((*column.path, step[0]), step[1])
    return column


def bare(shape: inspect.Type) -> inspect.Type:
    """The type without its annotations, and without None as an alternative."""
    if isinstance(shape, inspect.Metadata):
        return bare(shape.type)
    if isinstance(shape, inspect.UnionType):
        kinds = [bare(each) for each in shape.types if not isinstance(each, inspect.NoneType)]
        if all(isinstance(each, inspect.LiteralType) for each in kinds):
            return inspect.LiteralType(tuple(value for each in kinds for value in choices(each)))
        return kinds[0] if len(kinds) == 1 else shape
    return shape


def is_nullable(shape: inspect.Type) -> bool:
    if isinstance(shape, inspect.Metadata):
        return is_nullable(shape.type)
    return isinstance(shape, inspect.UnionType) and shape.includes_none


def choices(kind: inspect.Type) -> tuple[Any, ...]:
    return kind.values if isinstance(kind, inspect.LiteralType) else ()


def item_class(kind: inspect.Type) -> type | None:
    """The struct that a list holds."""
    item = bare(kind.item_type) if isinstance(kind, inspect.CollectionType) else None
    return item.cls if isinstance(item, inspect.StructType) else None


def hints(shape: inspect.Type) -> dict[str, Any]:
    """What the sheet's author says of a field: `title`, `description`, `hidden`, `catalogue`."""
    return (shape.extra_json_schema or {}) if isinstance(shape, inspect.Metadata) else {}


def _step(kind: inspect.Type, part: str) -> tuple[str | int, inspect.Type] | None:
    match kind:
        case inspect.StructType():
            titles = {key_of(hints(each.type).get("title", "")): each for each in kind.fields}
            squeezed = {each.encode_name.replace("_", "").casefold(): each for each in kind.fields}
            field = squeezed.get(part.replace("_", "")) or (titles.get(part) if part else None)
            return (field.encode_name, field.type) if field else None
        case inspect.DictType():
            keys = choices(bare(kind.key_type))
            return (part, kind.value_type) if not keys or part in keys else None
        case inspect.CollectionType() if re.fullmatch(r"[0-9]{1,3}", part):
            return int(part), kind.item_type
    return None
