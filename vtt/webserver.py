"""Daphne, with what it lacks: a limit on request bodies, back-pressure, cheap fan-out and a gentle stop."""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

# This installs the asyncio reactor, so it must come before anything of Twisted's.
from daphne.server import Server, reactor

# isort: split

from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError

from vtt.full_disk import DISK_FULL, notice_full_disk
from vtt.live import limits
from vtt.live.connection import DIRECT_WRITE
from vtt.live.messages import CLOSED_RESTARTING
from vtt.site.addresses import cannot_listen
from vtt.site.folders import allow_open_files

_UNREAD_MESSAGES = 16
_GRACE_SECONDS = 5
_SPARE_FILES = 512


class _Request(WebRequest):
    """Twisted spools a whole body to disk before any application sees the request."""

    content: Any
    _received = 0
    _refused = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Django parses forms, within its limits. Twisted's own pass over them would block every table.
        super().__init__(*arguments, **options | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        with self._refused_if_disk_fills():
            super().gotLength(length)
        self._limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._limit(self._received)
        if not self._refused:
            with self._refused_if_disk_fills():
                super().handleContentChunk(data)
                self.content.flush()

    @contextmanager
    def _refused_if_disk_fills(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not notice_full_disk(error):
                raise
            if self.content:
                # Closing frees the room, though it fails to flush again.
                with suppress(OSError):
                    self.content.close()
            self.content = BytesIO()
            self._refuse("507 Insufficient Storage", DISK_FULL)

    def process(self) -> None:
        if self._refused:
            self.channel.loseConnection()
        else:
            super().process()

    def _limit(self, length: int) -> None:
        if length <= settings.MAX_REQUEST_BYTES or self._refused:
            return
        text = f"That is too large: a request may hold {settings.MAX_REQUEST_BYTES // 2**20} MB at most.\n"
        self._refuse("413 Content Too Large", text)

    def _refuse(self, status: str, text: str) -> None:
        self._refused = True
        self.channel.transport.write(
            f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        # A browser shows no answer until it has sent everything, so the rest is discarded for a while.
        asyncio.get_event_loop().call_later(_GRACE_SECONDS, self.channel.transport.abortConnection)


class _Site(HTTPFactory):
    def buildProtocol(self, address: object) -> object:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _Request
        protocol.timeOut = 60
        return protocol

    def log(self, request: object) -> None:
        """Twisted would format an access log, link tokens included, only to drop it."""


@lru_cache(maxsize=8)
def _framed(payload: bytes) -> bytes:
    framed: bytes = PreparedMessage(payload, False, False, True).payloadHybi
    return framed


class _Socket(WebSocketProtocol):
    _is_paused = False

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

    def write_text(self, payload: bytes) -> None:
        """Frames a message once for all its readers, and skips the event loop when nothing is queued."""
        if self.state != self.STATE_OPEN:
            return
        transport, data = self.transport, _framed(payload)
        queued = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if queued > limits.UNSENT_BYTES:
            self.dropConnection(abort=True)
            return
        sent = 0 if queued else transport.writeSomeData(data)
        # After an error, the ordinary write meets it again and closes the connection.
        if rest := data[sent:] if isinstance(sent, int) else data:
            transport.write(rest)


class WebServer(Server):
    def __init__(
        self, application: Callable[..., Awaitable[None]], host: str, port: int, ready: Callable[[int], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=[host],
            ready_callable=self._listen,
            request_buffer_size=2**16,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=limits.FATAL_MESSAGE_BYTES,
            websocket_max_frame_size=limits.FATAL_MESSAGE_BYTES,
            server_name="hexfront",
        )
        # Daphne insists on an endpoint, but `_listen` opens ours, with our own protocols.
        self.endpoints: list[str] = []
        self._host, self._port, self._ready = host, port, ready

    def _listen(self) -> None:
        allow_open_files(settings.MAX_SOCKETS + _SPARE_FILES)
        # While rules run on a thread, the event loop waits this long to get its turn after each write.
        sys.setswitchinterval(0.001)
        # A full collection stops every table, so what was imported is kept out of it.
        gc.freeze()
        self.ws_factory.protocol = _Socket
        try:
            self._listener = reactor.listenTCP(self._port, _Site(self), backlog=1024, interface=self._host)
        except CannotListenError as error:
            raise cannot_listen(self._host, self._port, error.socketError) from None
        reactor.callLater(0, self._ready, self._listener.getHost().port)

    def create_application(self, protocol: object, scope: dict[str, Any]) -> object:
        if not isinstance(protocol, _Socket):
            return super().create_application(protocol, scope)
        scope |= {"asgi": {"version": "3.0"}, "extensions": {DIRECT_WRITE: {"write": protocol.write_text}}}
        running = self.application(scope, protocol.next_message, partial(self.handle_reply, protocol))
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return asyncio.Queue()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        """Take no more, tell browsers to reconnect, and let the work in hand finish."""
        self._listener.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, _Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(CLOSED_RESTARTING)
        running = {details.get("application_instance") for details in self.connections.values()} - {None}
        if running:
            await asyncio.wait(running, timeout=_GRACE_SECONDS)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        if others:
            await asyncio.wait(others, timeout=1)
