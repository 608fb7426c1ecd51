"""The server's TCP connections: how many there may be, when each can take more, and when one is given up."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from time import monotonic
from typing import Any

from twisted.internet.protocol import ServerFactory
from twisted.web.http import HTTPChannel

from vtt.site.folders import allow_open_files

logger = logging.getLogger(__name__)

# Between requests. The Caddyfile's `keepalive` must be shorter.
IDLE_SECONDS = 60
CROWDED_IDLE_SECONDS = 2
# An upload or a download may take any time, so long as it moves once in this many seconds.
STALLED_SECONDS = 600

# There the event loop fails beyond 512 sockets, and it has a few of its own.
_MOST_ON_WINDOWS = 480
# For the database, and for the files that are being sent.
_SPARE_FILES = 1024
_UNSENT_IN_KERNEL = 2**17


class _Phase(Enum):
    IDLE = auto()
    RECEIVING = auto()
    # A table's socket stays in this phase.
    ANSWERING = auto()


class Connection(HTTPChannel):
    """It stays its transport's producer after an upgrade to a table's socket, and so hears of a full buffer."""

    factory: Any
    transport: Any
    # What a table's socket has sent since the buffer filled.
    unread_bytes = 0

    def connectionMade(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()
        self._enter(_Phase.IDLE)
        self.factory.connections.add(self)
        super().connectionMade()

    def allHeadersReceived(self) -> None:
        self._enter(_Phase.RECEIVING)
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._phase is _Phase.RECEIVING:
            self._moved = monotonic()
        super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        self._enter(_Phase.ANSWERING)
        super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self._enter(_Phase.IDLE)
        super().requestDone(request)

    def pauseProducing(self) -> None:
        self.has_room.clear()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self._moved, self.unread_bytes = monotonic(), 0
        self.has_room.set()
        super().resumeProducing()

    def connectionLost(self, reason: Any = None) -> None:
        self.release()
        super().connectionLost(reason)

    def release(self) -> None:
        """Gives up its place, and wakes whatever is waiting to write."""
        self.factory.connections.discard(self)
        self.has_room.set()

    def expect_download(self) -> None:
        """Otherwise the kernel takes megabytes at a time, and a slow reader seems to have stopped in between."""
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            with suppress(OSError):
                self.transport.getHandle().setsockopt(
                    socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_IN_KERNEL
                )

    def end_if_overdue(self, idle_seconds: float) -> None:
        """Twisted's own timer is off: it would run while a response is still on its way."""
        waited = monotonic() - self._moved
        if self._phase is _Phase.RECEIVING or not self.has_room.is_set() or self.transport.disconnecting:
            if waited > STALLED_SECONDS:
                self.transport.abortConnection()
        elif self._phase is _Phase.ANSWERING:
            # It is the server's turn, which does not count against the other end.
            self._moved = monotonic()
        elif waited > idle_seconds:
            # What is left of the last response is sent first.
            self.loseConnection()

    def _enter(self, phase: _Phase) -> None:
        self._phase, self._moved = phase, monotonic()


class ConnectionFactory(ServerFactory[Connection]):
    """Admits `sockets` connections for tables and a fifth more for pages, or as many as the system allows."""

    def __init__(self, server: object, request_factory: Callable[..., object], sockets: int) -> None:
        # Daphne's requests look for their server here.
        self.server = server
        self.connections: set[Connection] = set()
        self._request_factory = request_factory
        wanted = sockets + max(sockets // 5, 80)
        if sys.platform == "win32":
            wanted = min(wanted, _MOST_ON_WINDOWS)
        files = allow_open_files(wanted + _SPARE_FILES)
        self._most = max(files - _SPARE_FILES, min(wanted, files // 2))
        self._refused = 0

    def buildProtocol(self, address: object) -> Connection | None:
        if len(self.connections) >= self._most:
            self._refused += 1
            return None
        connection = Connection()
        connection.factory, connection.requestFactory = self, self._request_factory  # type: ignore[assignment]
        return connection

    def end_overdue(self) -> None:
        """Browsers keep several idle connections each, so those give way when the limit is near."""
        is_crowded = len(self.connections) > 0.9 * self._most
        for connection in list(self.connections):
            connection.end_if_overdue(CROWDED_IDLE_SECONDS if is_crowded else IDLE_SECONDS)
        if self._refused:
            logger.warning("Refused %d connections, since %d were open.", self._refused, self._most)
            self._refused = 0

    def log(self, request: object) -> None:
        """Twisted calls this for an access log, which would hold links' tokens."""
