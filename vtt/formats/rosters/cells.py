"""One cell's text as a value of a sheet's type, and a value as text that a spreadsheet leaves alone."""

import re
from itertools import pairwise
from typing import Any

from msgspec import inspect

from combat.abilities.definition.counters import Counter
from combat.engine.belongings import GearItem
from combat.scenarios.errors import BadInput
from vtt.formats.decoding import json_of
from vtt.formats.rosters.shapes import bare, choices, is_nullable, item_class
from vtt.formats.rosters.tables import key_of
from vtt.formats.rosters.workbooks import UNREADABLE

NONE = "none"

_BLANKS = {"", "-", "--", "–", "—", "n/a", "null"}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_FLAGS = dict.fromkeys(("yes", "y", "true", "t", "1", "x", "on", "✓"), True) | dict.fromkeys(
    ("no", "n", "false", "f", "0", "off"), False
)
_FRACTIONS = {"½": "0.5", "1/2": "0.5"}


class BadCell(ValueError):
    """Its text is a sentence that gives the cause."""


def is_blank(text: str) -> bool:
    return text.strip().casefold() in _BLANKS


def escaped(text: str) -> str:
    """An apostrophe in front keeps text from being run as a formula, trimmed, or read as blank."""
    return f"'{text}" if _needs_escape(text) else text


def unescaped(text: str) -> str:
    """A name such as 'Ace' keeps its apostrophe, because it needs no escape."""
    if text.startswith(UNREADABLE):
        raise BadCell(text[1:])
    return text[1:] if text.startswith("'") and _needs_escape(text[1:]) else text.strip()


def _needs_escape(text: str) -> bool:
    text = text.lstrip("'")
    return (
        text.startswith(_FORMULA_STARTS) or text != text.strip() or is_blank(text) or text.casefold() == NONE
    )


def value_of(text: str, shape: inspect.Type) -> Any:
    """Parses a cell that is not blank. What the sheet's own reader can check is left to it."""
    kind = bare(shape)
    if text.strip().casefold() == NONE and NONE not in choices(kind):
        if is_nullable(shape):
            return None
        if isinstance(kind, inspect.CollectionType | inspect.DictType):
            return {} if isinstance(kind, inspect.DictType) else []
    text = unescaped(text)
    match kind:
        case inspect.StrType():
            return text
        case inspect.IntType() | inspect.FloatType():
            return number_of(text, whole=isinstance(kind, inspect.IntType))
        case inspect.BoolType():
            if text.casefold() not in _FLAGS:
                raise BadCell(f'"{text[:40]}" should be yes or no.')
            return _FLAGS[text.casefold()]
        case inspect.LiteralType():
            return next((each for each in kind.values if key_of(str(each)) == key_of(text)), text)
    if text.startswith(("[", "{")):
        return _json(text, kind)
    match kind:
        case inspect.CollectionType() if item_class(kind) is GearItem:
            return [_gear_item(each) for each in _phrases(text)]
        case inspect.CollectionType() if item_class(kind) is Counter:
            return [_counter(each) for each in _phrases(text)]
        case inspect.CollectionType():
            return [value_of(each, kind.item_type) for each in _items(text)]
        case inspect.DictType():
            return dict(_pair(each, kind) for each in _items(text))
    if re.fullmatch(r"[+-]?\d{1,9}", text):
        return int(text)
    return _FLAGS.get(text.casefold(), text) if isinstance(kind, inspect.StructType) else text


def number_of(text: str, whole: bool = True) -> float:
    text = text.strip()
    plain = _FRACTIONS.get(
        text, re.sub(r"(?<=\d)[ '\xa0\u202f](?=\d{3}\b)", "", text).replace("−", "-").replace("–", "-")
    )
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        # Where only whole numbers will do, 1,500 can mean just one thing.
        if not whole or plain.endswith("000"):
            raise BadCell(f'"{text}" could have a decimal mark or a thousands mark. Write it without one.')
        plain = plain[:-4] + plain[-3:]
    if not re.fullmatch(r"[+-]?(\d{1,12}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d\d?)?", plain):
        raise BadCell(f'"{text[:40]}" is not a number.')
    number = float(plain.replace(",", "."))
    if whole and not number.is_integer():
        raise BadCell(f'"{text}" is not a whole number.')
    return int(number) if number.is_integer() else number


def _json(text: str, kind: inspect.Type) -> Any:
    try:
        value = json_of(text, "the cell")
    except BadInput as error:
        raise BadCell(str(error)) from None
    return [value] if isinstance(kind, inspect.CollectionType) and isinstance(value, dict) else value


def _items(text: str) -> list[str]:
    return [each.strip() for each in re.split(r"[;,|\n]", text, maxsplit=1000) if each.strip()]


def _phrases(text: str) -> list[str]:
    """As `_items`, but a note in brackets and the comma in 1,200 divide nothing. Nor does any beside semicolons."""
    outside = re.sub(r"\([^()]*\)|(?<=\d),(?=\d)", lambda kept: "_" * len(kept[0]), text)
    marks = r"[;|\n]" if re.search(r"[;|\n]", outside) else ","
    cuts = [-1, *(each.start() for each in re.finditer(marks, outside)), len(text)]
    return [phrase for start, end in pairwise(cuts) if (phrase := text[start + 1 : end].strip())]


def _gear_item(text: str) -> dict[str, Any]:
    """ "Rope", "Rations x3", "3x Rations" or "Rations: 3", and then any note in brackets."""
    noted = re.fullmatch(r"([^()]+)\(([^()]*)\)", text)
    name, note = (noted[1].strip(), noted[2].strip()) if noted else (text, "")
    counted = re.fullmatch(
        r"(?P<name>.{1,200}?)(?: [x×] ?| ?[:=] ?)(?P<count>\d[\d,.]*)", name, re.IGNORECASE
    ) or re.fullmatch(r"(?P<count>\d[\d,.]*) ?[x×] (?P<name>.+)", name, re.IGNORECASE)
    if counted is None:
        return {"name": name, "note": note}
    return {"name": counted["name"].strip(), "count": _count(counted["count"]), "note": note}


def _counter(text: str) -> dict[str, Any]:
    """ "Credits: 1200" has no most, and "Spare magazines: 2/6" has one. Neither ever starts again."""
    pair = re.fullmatch(r"([^:=]{1,100})[:=]([^/]+)(?:/(.+))?|([^:=]{1,100}?) +(\d[\d,. ]*)(?:/(.+))?", text)
    if pair is None:
        raise BadCell(f'"{text[:40]}" should be a name and a number, with a colon between.')
    name, value, *most = filter(None, pair.groups())
    return {
        "name": name.strip(),
        "value": _count(value),
        "most": _count(most[0]) if most else None,
        "resets": "never",
    }


def _count(text: str) -> float:
    """Unlike a figure in a cell of its own, no spreadsheet has given this decimals."""
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", text.strip())
    return number_of(re.sub(r"[.,]", "", text) if is_grouped else text)


def _pair(text: str, kind: inspect.DictType) -> tuple[Any, Any]:
    """ "melee: 1", "melee=1", "melee 1" or "melee-1". The last is how skills are printed."""
    pair = re.fullmatch(r"([^:=]{1,100})[:=](.+)|(.{1,100}?)(?: +|-)([+-]?\d\S*)", text)
    if pair is None:
        raise BadCell(f'"{text[:40]}" should be a name and a value, with a colon between.')
    name, value = filter(None, pair.groups())
    return value_of(name, kind.key_type), value_of(value, kind.value_type)
