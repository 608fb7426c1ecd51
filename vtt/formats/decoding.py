"""JSON and XML as people save them, within stated limits. `name` is only for messages."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException, ElementTree

from combat.scenarios.errors import BadInput, explained
from vtt.formats.limits import MAX_DEPTH, MAX_VALUES

T = TypeVar("T")

# Editors and mail programs leave these round a document: a second mark, a DOS end of file, padding.
_PADDING = "\ufeff\x1a\x00 \t\r\n\xa0"


def json_of(text: str, name: str) -> Any:
    text = text.lstrip("\ufeff").rstrip(_PADDING)
    # Counted before anything is built, because each value takes far more memory than its text.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise BadInput(f"{name}: a file may hold at most {MAX_VALUES:,} values.")
    try:
        try:
            document = msgspec.json.decode(text)
        except msgspec.DecodeError:
            document = _forgiving_json(text, name)
    except RecursionError:
        raise too_deep(name) from None
    _check_depth(document, _json_children, name)
    return document


def xml_of(text: str, name: str) -> Element:
    """A DOCTYPE is tolerated and never fetched. Entities are refused."""
    if text.count("<") + text.count("=") > MAX_VALUES:
        raise BadInput(f"{name}: a file may hold at most {MAX_VALUES:,} values.")
    try:
        root: Element = ElementTree.fromstring(text.strip(_PADDING))
    except DefusedXmlException:
        raise BadInput(f"{name}: the file declares XML entities, which Hexfront does not read.") from None
    except ParseError as error:
        cause = str(error).partition(":")[0]
        if cause.startswith(("no element", "unclosed")):
            cause = "it ends too soon, so it was probably cut short"
        raise BadInput(f"{name}, line {error.position[0]}: this is not valid XML: {cause}.") from None
    _check_depth(root, iter, name)
    return root


def shaped(value: object, shape: type[T], name: str) -> T:
    """Check decoded data against a msgspec type. Numbers written as text are taken."""
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        place = place.strip("`").removeprefix("$").removeprefix(".")
        raise BadInput(f"{name}{', at ' + place if place else ''}: {cause[:200]}.") from None


def _forgiving_json(text: str, name: str) -> Any:
    """The slower parser knows lines, and takes raw control characters and halves of an emoji."""
    try:
        document = json.loads(text, strict=False)
        clean = json.dumps(document, ensure_ascii=False, allow_nan=False).encode(errors="replace")
        return msgspec.json.decode(clean)
    except json.JSONDecodeError as error:
        error = explained(error)
        raise BadInput(
            f"{name}, line {error.lineno}, column {error.colno}: this is not valid JSON: {error.msg}."
        ) from None
    except (ValueError, msgspec.DecodeError):
        raise BadInput(
            f"{name}: this is not valid JSON: a number is out of range, NaN or Infinity."
        ) from None


def _json_children(value: Any) -> Iterable[Any]:
    values = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for each in values if isinstance(each, dict | list)]


def _check_depth(root: T, children: Callable[[T], Iterable[T]], name: str) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for parent in level for child in children(parent)]
        if not level:
            return
    raise too_deep(name)


def too_deep(name: str) -> BadInput:
    return BadInput(f"{name}: the file is nested more than {MAX_DEPTH} levels deep.")
