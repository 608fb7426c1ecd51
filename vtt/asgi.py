import os
from http import HTTPStatus
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

from vtt.full_disk import DISK_FULL, notice_full_disk
from vtt.site.downloads import PageHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
django.setup(set_prefix=False)
_pages = PageHandler()

from vtt.live.consumer import TableConsumer  # noqa: E402 - it imports models, which need the set-up above.


async def _http(scope: Any, receive: Any, send: Any) -> None:
    """Django copies a large body to a temporary file before its own handling of errors begins."""
    try:
        await _pages(scope, receive, send)
    except OSError as error:
        if not notice_full_disk(error):
            raise
        status, headers = HTTPStatus.INSUFFICIENT_STORAGE.value, [(b"content-type", b"text/plain")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": DISK_FULL.encode()})


application = ProtocolTypeRouter({"http": _http, "websocket": TableConsumer.as_asgi()})
