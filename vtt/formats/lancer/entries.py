"""One object of COMP/CON's JSON. Packs are written by hand, so a field of the wrong type reads as absent."""

import ast
import html
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from combat.dice.notation import BadNotation, parse
from combat.engine.refusals import Refusal

MAX_LIST = 200
MAX_TEXT = 8000
_MAX_FORMULA = 100

_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_BY_TIER = re.compile(r"\{([^{}/]{1,20})/([^{}/]{1,20})/([^{}/]{1,20})\}")
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Scaling(NamedTuple):
    """What a formula or a list by tier depends on. `figures` are the owner's, such as its Hull, by name."""

    level: int = 0
    tier: int = 1
    figures: tuple[tuple[str, float], ...] = ()

    @property
    def grit(self) -> int:
        return math.ceil(self.level / 2)

    def with_figures(self, figures: Mapping[str, float]) -> "Scaling":
        """A mech skill also goes by its first three letters."""
        short = {name[:3]: figures[name] for name in ("agility", "systems", "engineering") if name in figures}
        return self._replace(figures=tuple({**figures, **short}.items()))


UNSCALED = Scaling()


@dataclass(frozen=True)
class JsonEntry:
    fields: Mapping[str, Any]
    scaling: Scaling = UNSCALED

    def __bool__(self) -> bool:
        return bool(self.fields)

    @property
    def id(self) -> str:
        return self.line("id", 200)

    @property
    def name(self) -> str:
        return self.line("name", 70) or self.id[:70] or "Unnamed"

    def scaled(self, scaling: Scaling) -> "JsonEntry":
        return JsonEntry(self.fields, scaling)

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "true")

    def entry(self, key: str) -> "JsonEntry":
        """A bare string is a reference, and becomes an entry with that id."""
        return self._wrap(self.fields.get(key))

    def entries(self, key: str) -> list["JsonEntry"]:
        return [entry for value in self._list(key) if (entry := self._wrap(value))]

    def words(self, key: str) -> list[str]:
        return [word_of(each) for each in self._list(key) if isinstance(each, str)]

    def word(self, key: str) -> str:
        return word_of(self.line(key))

    def line(self, key: str, longest: int = 80) -> str:
        """Plain text on one line, with no markup taken out."""
        value = self._scalar(key)
        return "" if value is None else _printable(str(value)[: 10 * longest])[:longest].strip()

    def text(self, key: str) -> str:
        """HTML as plain text. Version 3 wraps some of it in objects."""
        value = self.fields.get(key)
        if isinstance(value, dict | list):
            parts = (
                each.get("detail") or each.get("description") if isinstance(each, dict) else each
                for each in self._list(key)
            )
            value = "<br>".join(part for part in parts if isinstance(part, str))
        if not isinstance(value, str):
            return ""
        bare = html.unescape(re.sub(r"&#\d{8,}", "", _TAG.sub("", _BREAK.sub("\n", _UNSEEN.sub("", value)))))
        lines = map(_printable, self._resolved(bare[: 2 * MAX_TEXT]).splitlines())
        return "\n".join(filter(None, lines))[:MAX_TEXT]

    def number(self, key: str) -> float | None:
        """A number, the one for this tier, or a formula such as "5 + {grit}"."""
        try:
            formula = self.formula(key).replace("½", "1/2")
            value = (
                _evaluated(ast.parse(formula, mode="eval").body)
                if re.fullmatch(r"[\d.+\-*/() ]+", formula)
                else None
            )
        except (SyntaxError, ValueError, ArithmeticError):
            return None
        return value if value is not None and abs(value) < 10**6 else None

    def whole(self, key: str, default: int = 0) -> int:
        value = self.number(key)
        return default if value is None else math.ceil(value)

    def dice(self, key: str) -> str | None:
        """None for whatever cannot be rolled, such as "???" or the span "1-6"."""
        formula = self.formula(key)
        if re.fullmatch(r"\d+ ?- ?\d+", formula):
            return None
        if (value := self.number(key)) is not None:
            return str(clamped(math.ceil(value), 0, 1000))
        try:
            dice = str(parse(formula))
        except BadNotation:
            return None
        return dice if len(dice) <= 18 else None

    def formula(self, key: str) -> str:
        """Three figures with slashes between are the tiers', with or without braces."""
        written = self.line(key, _MAX_FORMULA)
        return self._resolved(f"{{{written}}}" if _BY_TIER.fullmatch(f"{{{written}}}") else written)

    def _resolved(self, text: str) -> str:
        if "{" not in text:
            return text
        text = _BY_TIER.sub(lambda tiers: tiers[self.scaling.tier], text)
        for name, value in (
            ("grit", self.scaling.grit),
            ("ll", self.scaling.level),
            ("tier", self.scaling.tier),
            *self.scaling.figures,
        ):
            text = re.sub(rf"\{{{name}\}}", f"{value:g}", text, flags=re.IGNORECASE)
        return text

    def _scalar(self, key: str) -> str | float | None:
        value = self.fields.get(key)
        if isinstance(value, list) and value:
            value = value[min(self.scaling.tier, len(value)) - 1]
        # A class lists the sizes that it may have at each tier.
        if isinstance(value, list) and value:
            value = value[0]
        return value if isinstance(value, str | int | float) and not isinstance(value, bool) else None

    def _list(self, key: str) -> list[Any]:
        value = self.fields.get(key)
        if not isinstance(value, list):
            return [value] if value else []
        if len(value) > MAX_LIST:
            raise Refusal("too_long", f'"{key}" lists {len(value):,} things; the limit is {MAX_LIST}.')
        return value

    def _wrap(self, value: Any) -> "JsonEntry":
        fields = (
            value if isinstance(value, dict) else {"id": value} if isinstance(value, str) and value else {}
        )
        return JsonEntry(fields, self.scaling)


def word_of(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.lower()).strip("_")


def clamped(value: int, least: int, most: int) -> int:
    return max(least, min(most, value))


def paragraphs(*parts: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, parts)))[:MAX_TEXT]


def labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if text else ""


def _printable(text: str) -> str:
    return " ".join(_CONTROLS.sub("", text).split())


def _evaluated(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return value
        case ast.UnaryOp(op=sign, operand=operand):
            return _evaluated(operand) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(left), _evaluated(right))
    raise ValueError("Not arithmetic.")
