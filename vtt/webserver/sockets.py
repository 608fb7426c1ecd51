"""One table's socket, with a bound on what piles up in either direction."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from vtt.live import limits
from vtt.live.connection import DIRECT_WRITE
from vtt.webserver import internals
from vtt.webserver.connections import Connection

_UNREAD_MESSAGES = 16


class Socket(WebSocketProtocol):
    _is_paused = False

    def connectionMade(self) -> None:
        self._connection: Connection = self.transport.producer
        super().connectionMade()

    def connectionLost(self, reason: Any = None) -> None:
        self._connection.release()
        super().connectionLost(reason)

    def onMessage(self, payload: bytes, binary: bool) -> None:
        super().onMessage(payload, binary)
        if self.application_queue.qsize() >= _UNREAD_MESSAGES and not self._is_paused:
            self._is_paused = True
            self.transport.stopReading()

    async def next_message(self) -> Any:
        if self._is_paused and self.application_queue.empty():
            self._is_paused = False
            self.transport.resumeProducing()
        return await self.application_queue.get()

    def extensions(self) -> dict[str, object]:
        """Without this one, tables send by ordinary ASGI messages."""
        is_possible = internals.can_write_directly(self.transport)
        return {DIRECT_WRITE: {"write": self._write_text}} if is_possible else {}

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self._may_send(len(content)):
            super().serverSend(content, binary)

    def _write_text(self, payload: bytes) -> None:
        if self._may_send(len(payload)):
            internals.write_directly(self.transport, payload)

    def _may_send(self, size: int) -> bool:
        """Counts what is sent while the buffer stays full, and drops a reader who is too far behind."""
        if self.state != self.STATE_OPEN:
            return False
        if self._connection.unread_bytes > limits.UNSENT_BYTES:
            self.dropConnection(abort=True)
            return False
        if not self._connection.has_room.is_set():
            self._connection.unread_bytes += size
        return True
