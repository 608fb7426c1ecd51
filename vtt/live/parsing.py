"""Parses whatever arrives on a socket into a message, or gives the reason why it is not one."""

import json
from dataclasses import dataclass

import msgspec

from vtt.live import limits
from vtt.live.messages import FromBrowser

_TOO_DEEP = f"A message may nest {limits.NESTING} levels deep at most."
# What a browser can count exactly.
_LARGEST = 2**53


@dataclass(frozen=True)
class Malformed:
    """`id` is kept where it can be read, so that the sender knows which message is meant."""

    reason: str
    id: str | None = None
    is_question: bool = False


def parse(text: str | None, most_bytes: int) -> FromBrowser | Malformed:
    if text is None:
        return Malformed("Send JSON as text, not as binary data.")
    if len(text) > most_bytes or len(text.encode()) > most_bytes:
        return _malformed(f"A message may hold {most_bytes // 2**10} kB at most.", text)
    try:
        raw = msgspec.json.decode(text)
        if flaw := _flaw_in([raw]):
            return _malformed(flaw, text)
        message: FromBrowser = msgspec.convert(raw, FromBrowser)
    except RecursionError:
        return _malformed(_TOO_DEEP, text)
    except msgspec.ValidationError as error:
        return _malformed(f"That message is not understood: {error!s:.300}.", text)
    except ValueError as error:
        return _malformed(f"That is not valid JSON text: {error!s:.300}.", text)
    return message


def _flaw_in(level: list[object]) -> str | None:
    for _ in range(limits.NESTING + 1):
        below: list[object] = []
        for value in level:
            if isinstance(value, list):
                below += value
            elif isinstance(value, dict):
                below += value.keys()
                below += value.values()
            elif isinstance(value, str):
                if "\0" in value:
                    return "Text may not hold the NUL character."
            elif isinstance(value, int | float) and abs(value) > _LARGEST:
                return "A number in that message is too large."
        if not below:
            return None
        level = below
    return _TOO_DEEP


def _malformed(reason: str, text: str) -> Malformed:
    raw = _envelope(text)
    given = raw.get("id")
    usable = (
        isinstance(given, str) and len(given) <= 200 and not any("\ud800" <= c <= "\udfff" for c in given)
    )
    return Malformed(reason, str(given) if usable else None, raw.get("type") == "question")


def _envelope(text: str) -> dict[str, object]:
    """The standard parser is laxer. Where it fails too, the fields before the body may still read."""
    heads = [text[:400].partition(f'"{body}":')[0] + '"": 0}' for body in ("command", "question")]
    for attempt in ([text] if len(text) <= limits.MESSAGE_BYTES else []) + heads:
        try:
            raw = json.loads(attempt)
        except (ValueError, RecursionError):
            continue
        if isinstance(raw, dict):
            return raw
    return {}
