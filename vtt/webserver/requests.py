"""One HTTP request: a limit on its body, and a response that goes at its reader's pace."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

from vtt.full_disk import DISK_FULL, notice_full_disk

ASGIApplication = Callable[..., Awaitable[None]]

_DISCARD_SECONDS = 5


class Request(WebRequest):
    content: Any
    _received = 0
    _has_answered = False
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

    def process(self) -> None:
        if self._refused:
            self.channel.loseConnection()
        else:
            super().process()

    async def answer(self, application: ASGIApplication, scope: dict[str, Any], receive: object) -> None:
        # A client may ask again without having read the last response.
        await self._room()
        await application(scope, receive, self._send)

    def handle_exception(self, exception: Exception) -> None:
        """Half-way through a response, all that can be said is that it broke off."""
        if not self._has_answered:
            super().handle_exception(exception)
        elif self.transport and not self.finished:
            self.transport.abortConnection()

    async def _send(self, message: dict[str, Any]) -> None:
        """Unlike Daphne's, this waits for the reader, so the application gets no further ahead than one buffer."""
        await self.server.handle_reply(self, message)
        self._has_answered = True
        if message.get("more_body"):
            await self._room()

    async def _room(self) -> None:
        if not self.finished and self.channel and not self.channel.has_room.is_set():
            self.channel.expect_download()
            await self.channel.has_room.wait()

    def _limit(self, length: int) -> None:
        """Twisted spools a whole body to disk before any application sees the request."""
        if length <= settings.MAX_REQUEST_BYTES or self._refused:
            return
        text = f"That is too large: a request may hold {settings.MAX_REQUEST_BYTES // 2**20} MB at most.\n"
        self._refuse("413 Content Too Large", text)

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

    def _refuse(self, status: str, text: str) -> None:
        self._refused = True
        self.channel.transport.write(
            f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        # A browser shows no answer until it has sent everything, so the rest is discarded for a while.
        asyncio.get_event_loop().call_later(_DISCARD_SECONDS, self.channel.transport.abortConnection)
