"""All that is read of Twisted's and autobahn's private attributes. It only saves time: the server runs without it."""

from functools import lru_cache
from typing import Any

from autobahn.websocket import protocol


def _has_prepared_frames() -> bool:
    try:
        return _framed(b"a") == b"\x81\x01a"
    except (AttributeError, TypeError):
        return False


@lru_cache(maxsize=8)
def _framed(payload: bytes) -> bytes:
    framed: bytes = protocol.PreparedMessage(payload, False, False, True).payloadHybi
    return framed


def can_write_directly(transport: Any) -> bool:
    names = ("dataBuffer", "offset", "_tempDataLen", "writeSomeData")
    return all(hasattr(transport, name) for name in names) and _has_prepared_frames()


def write_directly(transport: Any, text: bytes) -> None:
    """Frames a message once for all its readers, and skips the event loop when nothing is queued."""
    data = _framed(text)
    queued = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    sent = 0 if queued else transport.writeSomeData(data)
    # After an error, the ordinary write meets it again and closes the connection.
    if rest := data[sent:] if isinstance(sent, int) else data:
        transport.write(rest)
