"""One open socket, as a hub sees it."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from vtt.access.links import LinkAccess
from vtt.live import limits
from vtt.live.messages import CLOSED_TOO_SLOW, ToBrowser

# The ASGI extension of our own server that writes encoded text straight to a socket.
DIRECT_WRITE = "hexfront.direct_write"

encode: Callable[[ToBrowser], bytes] = msgspec.json.Encoder().encode


def direct_write(scope: dict[str, Any]) -> Callable[[bytes], None] | None:
    write: Callable[[bytes], None] | None = scope.get("extensions", {}).get(DIRECT_WRITE, {}).get("write")
    return write


class Connection:
    def __init__(
        self,
        access: LinkAccess,
        send: Callable[[dict[str, Any]], Awaitable[None]],
        write: Callable[[bytes], None] | None,
    ) -> None:
        self.token, self.sign_in = access.token, access.sign_in
        self.holder, self.actor, self.pinned = access.holder, access.actor, access.pinned
        self.spectator_options = access.spectator_options
        self.is_open = True
        # Behind its own unserved messages, its acknowledgements may wait unread through no fault of its own.
        self.unserved = 0
        self.presence = b""
        self._send, self._write = send, write
        self._sent = 0
        self._acknowledged: int | None = None

    async def send_message(self, message: ToBrowser) -> None:
        await self.send_encoded(encode(message))

    async def send_encoded(self, payload: bytes, frame: int | None = None) -> None:
        """This never waits for the reader. A window of acknowledgements bounds what can pile up instead."""
        if not self.is_open:
            return
        if frame is not None:
            self._sent = frame
            if self._acknowledged is None:
                self._acknowledged = frame
            elif frame - self._acknowledged > limits.UNACKNOWLEDGED_FRAMES and not self.unserved:
                await self.close(CLOSED_TOO_SLOW)
                return
        if self._write:
            self._write(payload)
        else:
            await self._send({"type": "websocket.send", "text": payload.decode()})

    def acknowledge(self, frame: int) -> None:
        self._acknowledged = max(self._acknowledged or 0, min(frame, self._sent))

    async def close(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self._send({"type": "websocket.close", "code": code})
