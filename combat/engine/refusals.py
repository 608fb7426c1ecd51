"""Saying no, in a sentence that a player understands."""

import re
from collections.abc import Callable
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
        place = (root + re.sub(r"^`key` in |`|\$", "", place)).removeprefix(".")
        code = "unknown_field" if cause.startswith("Object contains unknown field") else "malformed"
        raise Refusal(code, f"{place}: {_plain(cause)}" if place else _plain(cause)) from None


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
