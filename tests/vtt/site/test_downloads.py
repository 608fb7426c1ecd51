import errno
import os
import tempfile
import tracemalloc
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from django.http import HttpResponse

from vtt.site.downloads import PageHandler

SIZE = 5 * 2**20


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    monkeypatch.setattr("vtt.site.downloads.close_old_connections", Mock())


def sent(response, on_message):
    async def send(message):
        on_message(message)

    async_to_sync(PageHandler().send_response)(response, send)


def test_a_large_body_does_not_wait_for_its_reader_in_memory():
    held = []
    tracemalloc.start()
    try:
        sent(HttpResponse(bytes(SIZE)), lambda _: held.append(tracemalloc.get_traced_memory()[0]))
    finally:
        tracemalloc.stop()
    assert max(held) < SIZE / 2


@pytest.mark.parametrize("disk_is_full", [False, True])
def test_a_large_response_arrives_as_it_was_made(monkeypatch, disk_is_full):
    if disk_is_full:
        monkeypatch.setattr(tempfile, "TemporaryFile", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    content, messages = os.urandom(SIZE), []
    response = HttpResponse(content, status=201, content_type="application/json")
    response.set_cookie("name", "value")
    sent(response, messages.append)
    assert messages[0]["status"] == 201
    assert messages[0]["headers"] == [
        (b"Content-Type", b"application/json"),
        (b"Set-Cookie", b"name=value; Path=/"),
    ]
    assert b"".join(message.get("body", b"") for message in messages) == content
