import pytest

from tests.live.ambush import AMBUSH
from tests.servers import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, scenario=AMBUSH) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def gm(server):
    with server.connect("gm") as client:
        yield client


@pytest.fixture
def player(server):
    with server.connect("player") as client:
        yield client


@pytest.fixture
def spectator(server):
    with server.connect("spectator") as client:
        yield client
