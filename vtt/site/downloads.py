"""Responses that hold little while their reader takes its time: no database connection, and no body in memory."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponse, StreamingHttpResponse

_MOST_IN_MEMORY = 2**20


class PageHandler(ASGIHandler):
    """A view returns a plain `FileResponse` or `HttpResponse`, of any size."""

    async def send_response(self, response: Any, send: Any) -> None:
        with ExitStack() as files:
            if response.streaming or len(response.content) > self.chunk_size:
                response = await sync_to_async(self._for_slow_reader)(response, files)
            await super().send_response(response, send)

    def _for_slow_reader(
        self, response: HttpResponse | StreamingHttpResponse, files: ExitStack
    ) -> HttpResponse | StreamingHttpResponse:
        # Django would keep the connection until the last byte, and twenty downloads would empty PostgreSQL's pool.
        close_old_connections()
        if isinstance(response, HttpResponse) and len(response.content) > _MOST_IN_MEMORY:
            # With a full disk it is sent from memory after all.
            with suppress(OSError):
                response = self._moved_to_file(response, files)
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            response.streaming_content = _piece_by_piece(iter(response))
        return response

    def _moved_to_file(self, response: HttpResponse, files: ExitStack) -> FileResponse:
        with ExitStack() as until_written:
            file = until_written.enter_context(tempfile.TemporaryFile())
            file.write(response.content)
            file.seek(0)
            files.push(until_written.pop_all())
        moved = FileResponse(file, status=response.status_code)
        moved.headers, moved.cookies, moved.block_size = response.headers, response.cookies, self.chunk_size
        response.content = b""
        return moved


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator whole before it sent any."""
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
