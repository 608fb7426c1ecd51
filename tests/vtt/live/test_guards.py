import json
import shutil
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from combat.service import RULES_FAILED
from tests.support.servers import Client, Server, eventually, with_games
from tests.vtt.live import faulty
from tests.vtt.live.ambush import AMBUSH, heal, hit_points, settle
from vtt.live import limits


def opened(address):
    return connect(address, proxy=None)


def close_code(address):
    with opened(address) as link, pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            assert json.loads(link.recv(60))["type"] == "receipt"
    return closed.value.rcvd.code


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_site_cannot_open_a_socket(server, origin):
    server.connect("gm", origin=server.url).close()
    with pytest.raises(InvalidStatus, match="403"):
        server.connect("gm", origin=origin)


def test_a_socket_needs_its_own_link_and_table(server, player, spectator):
    _, _, token, table, _ = player.boot["socket"].removeprefix("/").split("/")
    assert close_code(player.address.replace(token, "0" * 32)) == 4403
    assert close_code(spectator.address.replace("/watch/", "/play/")) == 4403
    assert close_code(player.address.replace(table, "0" * 32)) == 4301
    with pytest.raises(InvalidStatus, match="403"):
        opened(f"ws://127.0.0.1:{server.port}/elsewhere").__enter__()


def test_a_seat_has_a_command_rate_and_questions_have_their_own(tmp_path):
    with (
        Server(tmp_path, scenario=AMBUSH, env={"HEXFRONT_COMMAND_RATE": "0.01"}) as server,
        server.connect("gm") as gm,
        server.connect("gm") as second_tab,
        server.connect("player") as player,
    ):
        assert heal(gm, command_id="first") is None
        assert "Too many commands" in heal(gm)
        assert "Too many commands" in heal(second_tab)
        assert heal(gm, command_id="first") is None, "a repeat still hears the truth"
        assert hit_points(gm) == 4
        assert {gm.ask("offers", unit="ada")["reply"] for _ in range(50)} == {"offers"}
        assert player.command("end_turn") is None


def test_a_flood_is_answered_in_full_while_others_play(gm, player):
    for number in range(1500):
        player.send({"type": "question", "id": str(number), "question": {"ask": "sheet", "unit": "ada"}})
    assert heal(gm) is None
    replies = [player.wait_for("reply") for _ in range(1500)]
    assert [reply["id"] for reply in replies] == [str(number) for number in range(1500)]


def test_a_burst_of_commands_is_not_taken_for_falling_behind(gm):
    count = 2 * limits.UNACKNOWLEDGED_FRAMES
    for number in range(count):
        gm.send({"type": "command", "id": str(number), "command": {"do": "say", "text": "Hello"}})
    gm.send({"type": "ack", "number": count})
    assert gm.wait_for("receipt", id=str(count - 1))["refused"] is None
    settle(gm)


def test_a_client_that_stops_reading_is_closed_and_the_rest_play_on(server, gm, player):
    with server.connect("spectator", acks=False) as stalled:
        for _ in range(limits.UNACKNOWLEDGED_FRAMES + 20):
            assert heal(gm) is None
            player.until(lambda player: hit_points(player) == hit_points(gm))
        assert stalled.until_closed() == 4408
    with server.connect("player") as fresh:
        assert fresh.view == player.view


def test_a_client_that_asks_and_never_reads_is_dropped(server, gm):
    for _ in range(60):
        assert gm.command("say", text="a" * 2000) is None
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with server.connect("spectator", sock=narrow, max_queue=1) as deaf:
        gm.wait_for("presence", watching=1)
        with suppress(ConnectionClosed):
            for _ in range(200):
                deaf.send({"type": "older", "before": gm.log[-1]["id"]})
        gm.wait_for("presence", watching=0)
        with suppress(ConnectionClosed):
            while True:
                deaf.receive()


def test_spectators_cannot_take_the_last_sockets(tmp_path):
    with (
        Server(tmp_path, scenario=AMBUSH, env={"HEXFRONT_MAX_SOCKETS": "10"}) as server,
        ExitStack() as stack,
    ):
        crowd = [stack.enter_context(server.connect("spectator")) for _ in range(9)]
        assert close_code(crowd[0].address) == 4429
        gm = stack.enter_context(server.connect("gm"))
        assert close_code(gm.address) == 4429
        settle(gm, *crowd)


@pytest.fixture
def buggy(tmp_path):
    with Server(
        tmp_path, scenario=AMBUSH, env=with_games(tmp_path / "x", skirmish="tests.vtt.live.faulty:RULESET")
    ) as server:
        yield server


def test_a_bug_in_the_rules_is_logged_and_refused(buggy):
    with buggy.connect("gm") as gm:
        for amount in (faulty.RAISES, faulty.CANNOT_BE_SHOWN):
            assert gm.command("damage", units=["ada"], amount=str(amount)) == RULES_FAILED
        assert gm.ask("offers", unit="ada")["refused"] == RULES_FAILED
        assert heal(gm) is None
    for bug in ("the rules", "a description", "an answer"):
        assert f"a bug in {bug}" in buggy.log
    with buggy.restart().connect("gm") as gm:
        assert hit_points(gm) == 4


def test_a_slow_table_does_not_stall_another(buggy):
    first_table = buggy.link("gm")
    buggy.restart("--scenario", shutil.copy(buggy.folder / "scenario.json", buggy.folder / "other.json"))
    with ExitStack() as stack, buggy.connect("gm") as other:
        crowd = [stack.enter_context(Client(first_table)) for _ in range(8)]
        for number, slow in enumerate(crowd):
            command = {"do": "damage", "units": ["ada"], "amount": str(1 if number else faulty.HANGS)}
            slow.send({"type": "command", "id": str(number), "command": command})
            eventually((buggy.folder / "hanging").exists)

        assert heal(other) is None
        assert other.ask("sheet", unit="ada")["sheet"]["hp"] == 4
        buggy.connect("player").close()

        (buggy.folder / "hanging").unlink()
        assert crowd[0].wait_for("receipt")["refused"] is None


@pytest.mark.parametrize(
    ("damage", "logged"), [("ruleset='gone'", 'no game called "gone"'), ("opening='{'", "A socket failed")]
)
def test_a_table_that_cannot_be_opened_closes_its_socket(tmp_path, damage, logged):
    with Server(tmp_path, scenario=AMBUSH) as server:
        server.run_python(f"from combat.models import Encounter; Encounter.objects.update({damage})")
        with pytest.raises(ConnectionClosed, match="4503"):
            server.connect("player")
        assert logged in server.log
