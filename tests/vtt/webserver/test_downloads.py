"""Slow and stopped readers, on a server whose timeouts are a second or two."""

import http.client
import os
import socket
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

from tests.support.servers import Server, get, hexfront_after
from tests.support.services import PATIENCE, eventually
from tests.vtt.live.ambush import AMBUSH, settle

IMPATIENT = (
    "from vtt.webserver import connections; connections.IDLE_SECONDS = 1; connections.STALLED_SECONDS = 3"
)
MB = 2**20
STORE = """
from vtt.campaigns.models import Campaign
from vtt.imports import models, work
from vtt.jobs.models import Job
from vtt.jobs.running import claim_next, perform
from vtt.maps.models import Picture
from vtt.maps.pictures import PreparedPicture
campaign = Campaign.objects.get()
picture = Picture.objects.keep(campaign, PreparedPicture(1, 1, "jpg", b"", b""))
transfer = models.Transfer.objects.create(campaign=campaign, files=[])
transfer.job = Job.objects.start(work.export_archive, transfer.pk, campaign)
transfer.save()
if job := claim_next():
    perform(job)
print(picture.url, picture.path, transfer.get_absolute_url() + "?download", transfer.path, sep="\\n")
"""


class Site:
    def __init__(self, server):
        self.server = server
        cookies = get(server.link("gm"))[1].get_all("Set-Cookie")
        self.cookie = "; ".join(cookie.partition(";")[0] for cookie in cookies)
        picture, picture_file, archive, archive_file = server.run_python(STORE).splitlines()
        self.addresses = {"picture": picture, "archive": archive}
        self.files = {"picture": Path(picture_file), "archive": Path(archive_file)}
        eventually(lambda: get(server.url + archive, Cookie=self.cookie)[2].startswith(b"PK"), "the archive")

    def connect(self):
        """With a small buffer, as over a slow line, the server cannot send far ahead."""
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port)
        connection.sock = socket.socket()
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**15)
        connection.sock.settimeout(PATIENCE)
        connection.sock.connect(("127.0.0.1", self.server.port))
        return closing(connection)

    def ask(self, connection, kind, **headers):
        connection.request("GET", self.addresses[kind], headers={"Cookie": self.cookie} | headers)
        response = connection.getresponse()
        assert response.status == 200
        return response

    def is_connected_to(self, port):
        held = psutil.Process(self.server.process.pid).net_connections()
        return any(each.raddr and each.raddr.port == port for each in held)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("slow"), scenario=AMBUSH, program=hexfront_after(IMPATIENT)
    ) as server:
        yield Site(server)
    assert "Traceback" not in server.log
    assert "Warning" not in server.log


pytestmark = pytest.mark.xdist_group("downloads")


def test_slow_readers_get_everything_long_after_every_timeout(site):
    content = os.urandom(6 * MB)
    for file in site.files.values():
        file.write_bytes(content)
    with site.connect() as one, site.connect() as other:
        responses = [site.ask(one, "picture"), site.ask(other, "archive", Connection="close")]
        received = [b"", b""]
        for _ in range(50):
            received = [old + response.read(2**15) for old, response in zip(received, responses, strict=True)]
            time.sleep(0.1)
        assert [
            old + response.read() == content for old, response in zip(received, responses, strict=True)
        ] == [
            True,
            True,
        ]


@pytest.mark.parametrize("kind", ["picture", "archive"])
def test_a_reader_who_stops_costs_little_and_is_dropped_in_the_end(site, kind):
    os.truncate(site.files[kind], 300 * MB)
    process = psutil.Process(site.server.process.pid)
    before, sizes = process.memory_info().rss, []
    with site.connect() as connection:
        port = connection.sock.getsockname()[1]
        response = site.ask(connection, kind, **{"Connection": "close"} if kind == "archive" else {})
        response.read(MB)
        eventually(
            lambda: sizes.append(process.memory_info().rss) or not site.is_connected_to(port), "the drop"
        )
        assert max(sizes) - before < 30 * MB
        with pytest.raises((ConnectionError, http.client.IncompleteRead)):
            response.read()
    eventually(
        lambda: str(site.files[kind]) not in [file.path for file in process.open_files()], "its closing"
    )


def test_more_stopped_readers_than_postgresql_has_connections_hold_nobody_up(tmp_path):
    with Server(tmp_path, scenario=AMBUSH) as server, ExitStack() as stack:
        site = Site(server)
        os.truncate(site.files["picture"], 8 * MB)
        for _ in range(25):
            stack.enter_context(site.ask(stack.enter_context(site.connect()), "picture"))
        with server.connect("gm") as gm:
            settle(gm)
        assert server.stop() == 0
    assert "Traceback" not in server.log


def test_a_slow_upload_is_not_cut_off_but_one_that_has_stopped_is(site):
    with site.connect() as slow, site.connect() as stopped, site.connect() as idle:
        for connection in (slow, stopped):
            connection.request("POST", "/about/", headers={"Content-Length": "2"})
        for _ in range(2):
            time.sleep(2.2)
            slow.send(b"a")
        assert slow.getresponse().status == 403
        assert idle.sock.recv(1) == b""
        with pytest.raises(ConnectionError):
            stopped.getresponse()
