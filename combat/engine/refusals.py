"""Saying no, in a sentence that a player understands."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


class Refusal(Exception):
    """`code` is for programs. `text` says what is wrong and, where it can, what to do."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code
        self.text = text


class RulesFault(Refusal):
    """A fault in a game's rules. It refuses the whole command, where a plain refusal in a step skips that step."""


def refusal_of(check: Callable[[], object]) -> str | None:
    try:
        check()
    except Refusal as refusal:
        return refusal.text
    return None


def checked(raw: Any, kind: type[T], root: str = "") -> T:
    """Convert JSON from outside, or refuse it as `root.place: cause`."""
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at ")
        place = (root + _with_key(raw, kind, re.sub(r"^`key` in |`|\$", "", place), str(error))).removeprefix(
            "."
        )
        code = "unknown_field" if cause.startswith("Object contains unknown field") else "malformed"
        raise Refusal(code, f"{place}: {_plain(cause)}" if place else _plain(cause)) from None


def _with_key(raw: Any, kind: type, place: str, fault: str) -> str:
    """msgspec calls every key of a dictionary "[...]". This finds the first, by trying fewer and fewer of them."""
    outer, found, inner = place.partition("[...]")
    steps = [int(index) if index else name for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", outer)]

    def is_at_fault(count: int) -> bool:
        try:
            msgspec.convert(_cut_short(raw, steps, count), kind)
        except msgspec.ValidationError as error:
            return str(error) == fault
        return False

    if not found or not isinstance(entries := _within(raw, steps), dict):
        return place
    keys = list(entries)
    index = bisect_left(range(1, len(keys)), True, key=is_at_fault)
    return f"{outer}.{str(keys[index])[:60]}{inner}"


def _within(value: Any, steps: list[Any]) -> Any:
    for step in steps:
        value = value[step] if isinstance(value, dict | list | tuple) else None
    return value


def _cut_short(value: Any, steps: list[Any], count: int) -> Any:
    """A copy in which the dictionary that `steps` lead to has only its first entries."""
    if not steps:
        return dict(islice(value.items(), count))
    copy: Any = dict(value) if isinstance(value, dict) else list(value)
    copy[steps[0]] = _cut_short(value[steps[0]], steps[1:], count)
    return copy


_PLAINER = {
    "Object contains unknown field": "Unknown field",
    "Object missing required field": "Missing field",
    "Invalid enum value": "Unknown value",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "nothing",
    " >= ": " of at least ",
    " <= ": " of at most ",
    "`": '"',
}


def _plain(cause: str) -> str:
    if length := re.fullmatch(r"Expected `(str|array|object)` of length ([<>])= (\d+)", cause):
        things = "characters" if length[1] == "str" else "entries"
        if length[2] == "<":
            return f"Too long: the limit is {int(length[3]):,} {things}."
        return "It cannot be empty." if length[3] == "1" else f"Too short: it needs {length[3]} {things}."
    for jargon, plain in _PLAINER.items():
        cause = cause.replace(jargon, plain)
    return cause[:300].removesuffix(".") + "."
