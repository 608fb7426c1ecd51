import socket
from contextlib import ExitStack

from tests.support.servers import Server, hexfront_after, is_up
from tests.support.services import PATIENCE, eventually
from tests.vtt.live.ambush import AMBUSH, settle
from vtt.site.folders import allow_open_files

AS_ON_WINDOWS = """
import selectors

class Limited(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Limited
"""


def test_idle_connections_past_what_windows_can_watch_are_refused_and_the_rest_give_way(tmp_path):
    allow_open_files(2000)
    options = {"program": hexfront_after(AS_ON_WINDOWS), "env": {"HEXFRONT_MAX_SOCKETS": "400"}}
    with (
        Server(tmp_path, scenario=AMBUSH, **options) as server,
        server.connect("gm") as gm,
        ExitStack() as stack,
    ):
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        settle(gm)
        eventually(lambda: is_up(server.url), "room for a newcomer")
        with server.connect("player") as player:
            settle(gm, player)
        assert "Traceback" not in server.log


def test_sockets_that_have_closed_leave_their_places(tmp_path):
    with Server(tmp_path, scenario=AMBUSH, env={"HEXFRONT_MAX_SOCKETS": "5"}) as server:
        address = ("127.0.0.1", server.port)
        upgrade = b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n"
        for _ in range(100):
            with socket.create_connection(address, PATIENCE) as connection:
                connection.sendall(upgrade)
                assert connection.recv(5) == b"HTTP/"
