"""With the real rules on a real server, one campaign plays while another asks the dearest questions that are legal."""

import json
from contextlib import ExitStack

import pytest

from tests.support.servers import ROOT, get
from tests.support.shared_server import SharedServer
from tests.vtt.live.ambush import AMBUSH, heal, hit_points

pytestmark = pytest.mark.server

# At the stated limits: 60 hexes in a move, and Blast 20.
_HERO = {
    "move": 240,
    "weapons": ["knife", {"name": "bomb", "range": 100, "pattern": {"shape": "blast", "size": 20}}],
    "skills": {"melee": 1},
}
_QUESTIONS = [
    {"ask": "plan", "offer": "move", "pick": {"hex": [24, 27]}},
    {"ask": "aim", "offer": "move", "danger": True},
    {"ask": "aim", "offer": "charge"},
    {"ask": "aim", "offer": "attack:bomb"},
] * 4


def horde():
    scenario = json.loads((ROOT / "tests/combat/rulesets/swn/horde.json").read_text(encoding="utf-8"))
    scenario["units"][0]["sheet"] = _HERO
    return scenario


def ask_everything(client):
    """As many as one socket may have open. Each has its own topic, so that none replaces another."""
    for number, question in enumerate(_QUESTIONS):
        name = str(number)
        client.send({"type": "question", "id": name, "topic": name, "question": question | {"unit": "hero"}})


def replies(client):
    client.send({"type": "beat"})
    client.wait_for("beat")
    return [message["reply"] for message in map(json.loads, client.heard) if message["type"] == "reply"]


def test_a_campaign_joins_and_plays_while_another_asks_the_worst(tmp_path):
    with SharedServer(tmp_path) as server, ExitStack() as sockets:
        worst, other = server.open_campaign(scenario=horde()), server.open_campaign(scenario=AMBUSH)
        # A page that loses patience reconnects and asks again.
        for _ in range(6):
            with worst.connect("player") as abandoned:
                ask_everything(abandoned)
        askers = [sockets.enter_context(worst.connect(role)) for role in ("gm", "player") * 8]
        for asker in askers:
            ask_everything(asker)

        with other.connect("gm") as gm, other.connect("player") as player:
            path = player.ask("plan", unit="ada", offer="move", pick={"hex": [0, 1]})["path"]
            assert path[-1] == [0, 1]
            assert heal(gm) is None
            assert player.command("end_turn") is None
            gm.until(lambda gm: gm.view["turn"]["active"] == "raider")
            assert hit_points(gm) == 4
        assert get(f"{server.url}/healthz")[0] == 200

        # All that came before the backlog was through. Its questions were legal: only their budget may refuse them.
        askers[0].wait_for("reply", id="3")
        answered = [reply for asker in askers for reply in replies(asker)]
        assert 4 <= len(answered) < len(askers) * len(_QUESTIONS)
        aims = [reply for reply in answered if reply["reply"] != "plan"]
        assert all("too long" in reply["refused"] for reply in aims if reply.get("refused"))
        assert server.stop() == 0
        server.check_log()
