"""What one table asks of the server must not keep another waiting, nor its own socket from being heard."""

import uuid
from contextlib import ExitStack

import pytest

from tests.support.servers import Server, get, with_games
from tests.support.services import eventually
from tests.support.shared_server import SharedServer
from tests.vtt.live import faulty
from tests.vtt.live.ambush import AMBUSH, heal

_GAME = "tests.vtt.live.faulty:RULESET"
_FIGHT = AMBUSH | {
    "turns": "free",
    "units": [
        *AMBUSH["units"],
        {"id": "hanging", "name": faulty.HANGING, "at": [-2, 0]},
        {"id": "searching", "name": faulty.SEARCHING, "at": [-3, 0]},
        {"id": "endless", "at": [-4, 0], "sheet": {"hp": faulty.SEARCHES}},
    ],
}


@pytest.fixture(scope="module")
def faulty_server(tmp_path_factory):
    server = SharedServer(tmp_path_factory.mktemp("faulty"))
    server.settings |= with_games(server.folder, skirmish=_GAME)
    yield server
    server.kill()


@pytest.fixture
def site(faulty_server):
    yield faulty_server
    (faulty_server.folder / "hanging").unlink(missing_ok=True)
    eventually(lambda: not searches(faulty_server), "the searches to stop")
    faulty_server.check_log()


@pytest.fixture
def table(site):
    return site.open_campaign(scenario=_FIGHT)


def searches(server):
    return {path.name for path in server.folder.glob("*.searching")}


def ask_about(client, unit, **fields):
    """Without waiting for the reply."""
    message = {"type": "question", "id": uuid.uuid4().hex, "question": {"ask": "offers", "unit": unit}}
    client.send(message | fields)
    return message["id"]


def beat(client):
    client.send({"type": "beat"})
    client.wait_for("beat")


pytestmark = pytest.mark.server


def test_a_socket_plays_on_while_its_question_is_worked_out(site, table):
    with table.connect("gm") as gm:
        ask_about(gm, "hanging")
        eventually((site.folder / "hanging").exists)
        beat(gm)
        assert heal(gm) is None


def test_a_beat_is_echoed_while_the_sockets_own_commands_wait(site, table):
    with table.connect("gm") as gm:
        for number, amount in enumerate((faulty.HANGS, 1)):
            command = {"do": "damage", "units": ["ada"], "amount": str(amount)}
            gm.send({"type": "command", "id": str(number), "command": command})
        eventually((site.folder / "hanging").exists)
        beat(gm)
        (site.folder / "hanging").unlink()
        assert [gm.wait_for("receipt")["id"] for _ in range(2)] == ["0", "1"]


def test_commands_that_were_sent_before_leaving_are_played(table):
    with table.connect("player") as player:
        with table.connect("gm") as gm:
            for number in range(20):
                gm.send(
                    {"type": "command", "id": str(number), "command": {"do": "say", "text": f"#{number}"}}
                )
        player.hear("#19")
        assert [text for text in player.sentences if text.startswith("#")] == [f"#{n}" for n in range(20)]


def test_a_question_stops_when_its_asker_leaves(site, table):
    with table.connect("player") as player:
        ask_about(player, "searching")
        eventually(lambda: searches(site))
    eventually(lambda: not searches(site), "the search to stop")


def test_a_question_stops_when_its_asker_asks_again(site, table):
    with table.connect("player") as player:
        first = ask_about(player, "searching")
        eventually(lambda: searches(site))
        second = ask_about(player, "raider")
        assert "newer question" in player.wait_for("reply", id=first)["reply"]["refused"]
        assert player.wait_for("reply", id=second)["reply"]["reply"] == "offers"
        assert not searches(site)


def test_questions_on_different_topics_are_all_answered(table):
    with table.connect("player") as player:
        asked = [ask_about(player, "raider", topic=topic) for topic in "abc"]
        assert {player.wait_for("reply", id=each)["reply"]["reply"] for each in asked} == {"offers"}


def test_a_question_that_outruns_its_budget_is_refused(table):
    with table.connect("player") as player:
        assert "too long to work out" in player.ask("offers", unit="endless")["refused"]
        assert player.ask("offers", unit="raider")["reply"] == "offers"


def test_one_seats_questions_leave_a_thread_for_the_others(site, table):
    with ExitStack() as stack, table.connect("gm") as gm:
        for _ in range(4):
            ask_about(tab := stack.enter_context(table.connect("player")), "searching")
            beat(tab)
        eventually(lambda: searches(site))
        assert gm.ask("sheet", unit="ada")["sheet"]["hp"] == 3
        assert len(searches(site)) == 1


def test_a_campaign_takes_only_its_share_of_the_threads(site, table):
    other = site.open_campaign(scenario=_FIGHT)
    with ExitStack() as stack:
        for client in [
            stack.enter_context(table.connect(role)) for role in ("gm", "player", "spectator") * 3
        ]:
            ask_about(client, "searching")
            beat(client)
        eventually(lambda: len(searches(site)) == 2)
        with other.connect("gm") as gm:
            assert gm.ask("sheet", unit="ada")["sheet"]["hp"] == 3
        assert len(searches(site)) == 2


def test_with_every_thread_for_questions_stuck_people_still_join_and_play(site):
    *tables, other = [site.open_campaign(scenario=_FIGHT) for _ in range(5)]
    with ExitStack() as stack:
        clients = [stack.enter_context(each.connect(role)) for each in tables for role in ("gm", "spectator")]
        for client in clients:
            ask_about(client, "searching")
        eventually(lambda: len(searches(site)) >= 4)
        with other.connect("gm") as gm:
            assert heal(gm) is None
        assert get(f"{site.url}/healthz")[0] == 200


def test_the_server_stops_though_rules_hang(tmp_path):
    with Server(tmp_path, scenario=_FIGHT, env=with_games(tmp_path / "x", skirmish=_GAME)) as server:
        with server.connect("gm") as gm:
            assert heal(gm) is None
            ask_about(gm, "hanging")
            eventually((server.folder / "hanging").exists)
            assert server.stop() == 0
        assert "Traceback" not in server.log
