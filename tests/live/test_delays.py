"""A delayed link gets nothing early, by any way in. Most of these age stored commits instead of waiting."""

import json
import time

import pytest
from websockets.sync.client import connect

from tests.live.ambush import AMBUSH, settle
from tests.servers import Client, Server, boot_of, get

IMPORTS = """
from datetime import timedelta
from django.db.models import F
from django.utils.timezone import now
from combat.models import Commit, Encounter
from vtt.play.encounters import move_table_to
from vtt.campaigns.models import Campaign
from vtt.tables.models import SpectatorLink
links = SpectatorLink.objects
def age(commits=Commit.objects):
    for rows in (commits, Encounter.objects):
        rows.update(created=F("created") - timedelta(hours=2))
"""
AN_HOUR_BEHIND = "links.update(lifts_fog=True, delay=3600)"


@pytest.fixture
def server(tmp_path):
    scout = {"id": "scout", "name": "Far Scout", "at": [5, 0]}
    ada, *others = AMBUSH["units"]
    units = [ada | {"sight_range": 2}, *others, scout]
    with Server(tmp_path, scenario=AMBUSH | {"fog": "sight", "turns": "free", "units": units}) as server:
        yield server
    assert "Traceback" not in server.log


def run(server, *statements):
    server.run_python(IMPORTS + "\n".join(statements))


def key_of(line):
    return line["id"].partition(".")[0]


def all_that_it_can_get(server, line):
    """Every way of asking, with the key of a commit that a player has passed on."""
    with server.connect("spectator") as watcher:
        replay = server.url + watcher.boot["replay"]
        watcher.older(line["id"])
        watcher.older(watcher.log[-1]["id"])
        for unit in ("scout", "lurker", "newcomer"):
            for question in ("offers", "sheet"):
                watcher.ask(question, unit=unit)
        heard = [json.loads(text) for text in watcher.heard]
    answers = [message | {"id": ""} for message in heard if message["type"] != "presence"]
    pages = [f"{replay}reel/?at={key_of(line)}", f"{replay}log/", server.link("spectator") + "party/"]
    return json.dumps([answers, *(get(page)[2].decode() for page in pages)])


def test_no_way_in_tells_a_delayed_link_of_a_commit_before_its_time(server, gm):
    settle(gm, gm)
    run(server, AN_HOUR_BEHIND, "age()")
    with server.connect("spectator") as watcher:
        before = all_that_it_can_get(server, {"id": "0123456789abcdef.0"})
        assert "Far Scout" in before

        assert gm.command("say", text="First news") is None
        assert gm.command("add_units", units=[{"id": "newcomer", "name": "Newcomer", "at": [0, 4]}]) is None
        assert gm.command("damage", units=["scout"], amount="3") is None
        assert gm.command("say", text="Last news") is None
        gm.send({"type": "sign", "sign": {"sign": "ping", "at": [1, 1], "openly": True}})
        gm.until(lambda client: "by_gm" in client.heard[-1])
        first, last = (gm.log[gm.sentences.index(text)] for text in ("First news", "Last news"))
        # A link with no delay, but the same view, has had the whole replay projected meanwhile.
        run(server, "links.create(campaign_id=links.get().campaign_id, lifts_fog=True, token='live')")
        live_reel = f"{server.url}/watch/live/replays/{watcher.boot['replay'].split('/')[-2]}/reel/"
        assert b"Last news" in get(live_reel)[2]
        assert all_that_it_can_get(server, last) == before

        # Another replica's slow clock has stamped the last commit as older than those before it.
        run(server, f"age(Commit.objects.filter(key__in={[key_of(first), key_of(last)]}))")
        watcher.hear("First news")
        partly = all_that_it_can_get(server, last) + "".join(watcher.heard)
        assert "First news" in partly
        assert "Newcomer" not in partly
        assert "Last news" not in partly

        run(server, "age()")
        watcher.hear("Last news")
        assert watcher.view["units"]["scout"]["health"] < 1
        whole = all_that_it_can_get(server, last) + "".join(watcher.heard)
    assert "Newcomer" in whole
    assert "by_gm" not in whole
    assert not any(secret in whole for secret in ("Lurking Horror", "swordfish"))


def test_by_the_clock_frames_come_late_and_the_table_is_shown_out_before_it_moves_on(server, gm):
    run(server, "links.update(delay=3)", "age()")
    with server.connect("spectator") as watcher:
        assert "scout" not in watcher.view["units"]
        gm.wait_for("presence", watching=1)
        sent = time.time()
        assert gm.command("say", text="Goodbye") is None
        run(server, "move_table_to(Campaign.objects.get(), None)")
        watcher.hear("Goodbye")
        assert time.time() - sent >= 3
        assert watcher.until_closed() == 4301


def test_a_fight_younger_than_the_delay_shows_nothing_until_it_is_old_enough(server):
    run(server, AN_HOUR_BEHIND)
    boot = boot_of(get(server.link("spectator"))[2].decode())
    assert {get(f"{server.url}{boot['replay']}{part}")[0] for part in ("reel/", "log/")} == {204}
    assert b"Ambush</b>" not in get(server.link("spectator") + "replays/")[2]
    with connect(f"ws://127.0.0.1:{server.port}{boot['socket']}", proxy=None) as socket:
        socket.send(json.dumps({"type": "question", "id": "q", "question": {"ask": "offers", "unit": "ada"}}))
        heard = [json.loads(socket.recv(60)) for _ in range(4)]
        assert sorted(message["type"] for message in heard) == ["beat", "beat", "beat", "reply"]
        assert {"reply": "refused", "refused": "This link has nothing to show yet."} in [
            message.get("reply") for message in heard
        ]
        run(server, "age()")
        while (message := json.loads(socket.recv(60)))["type"] == "beat":
            pass
    assert message["view"]["name"] == "Ambush"


def test_changing_expiring_or_revoking_a_link_closes_its_sockets(server):
    run(server, "age()")
    changes = [
        (AN_HOUR_BEHIND, 4301),
        ("links.update(lifts_fog=False)", 4301),
        ("links.update(expires=now())", 4403),
    ]
    for change, code in changes:
        with server.connect("spectator") as watcher:
            run(server, change)
            assert watcher.until_closed() == code
    run(server, "links.update(expires=None)")
    with Client(server.link("spectator")) as watcher:
        assert watcher.command("say", text="Hello") == "Spectators can only watch."
        run(server, "links.get().delete()")
        assert watcher.until_closed() == 4403
