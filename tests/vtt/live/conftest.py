import pytest

from tests.vtt.live.ambush import AMBUSH


@pytest.fixture
def server(request, open_campaign, start_server):
    """The ambush, on the shared server unless the test is marked `own_server`."""
    if request.node.get_closest_marker("own_server"):
        yield (server := start_server(scenario=AMBUSH))
        assert "Traceback" not in server.log
    else:
        yield open_campaign(scenario=AMBUSH)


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
