"""Every shared command over a real socket, with every role, and the sockets that a GM alone may open."""

import json
from typing import get_args

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from combat.engine.commands import GmCommand, SharedCommand
from tests.combat.engine.test_permissions import GM_COMMANDS, NEEDS
from tests.support.servers import Client
from tests.support.services import PATIENCE

FIGHT = {
    "ruleset": "skirmish",
    "turns": ["B", "A"],
    "map": {"radius": 4},
    "units": [{"id": "A", "side": "players", "at": [0, 0]}, {"id": "B", "at": [3, 0]}],
}
# Each is about the enemy, whose turn it is, so a player may give none but `say`.
OTHER_COMMANDS = {
    "end_turn": {},
    "activate": {"unit": "B"},
    "answer": {"choice": "yes"},
    "undo": {},
    "redo": {},
    "say": {"text": "Hello"},
    "orders": {"unit": "B", "orders": "never"},
    "set_counter": {"units": ["B"], "counter": "Charge", "amount": 1},
    "set_uses": {"units": ["B"], "ability": "Shield"},
    "give_effect": {"units": ["B"], "name": "Cursed"},
    "end_effect": {"units": ["B"], "name": "Cursed"},
    "settle_requests": {"requests": ["request-1"], "accept": True},
    "place": {"unit": "B", "at": [2, 1]},
    "move": {"unit": "B", "path": [[2, 0]]},
    "attack": {"unit": "B", "weapon": "gun", "target": "A"},
    "move_and_attack": {
        "move": {"do": "move", "unit": "B", "path": [[2, 0]]},
        "attack": {"do": "attack", "unit": "B", "weapon": "gun", "target": "A"},
    },
}
COMMANDS = GM_COMMANDS | OTHER_COMMANDS
FURNISH = """
import json
from vtt.play import encounters
from vtt.campaigns.models import Campaign
theirs = Campaign.objects.create(name="Theirs", game=campaign.game)
print(json.dumps({
    "co-gm": campaign.seats.create(name="Cy", role="gm").get_absolute_url(),
    "another gm": theirs.seats.create(name="GM", role="gm").get_absolute_url(),
    "fight": campaign.current.uid.hex,
    "draft": encounters.duplicate(campaign.encounters.get()).encounter.uid.hex,
}))
"""


@pytest.fixture
def server(open_campaign):
    server = open_campaign(scenario=FIGHT)
    server.made = json.loads(server.run_python(FURNISH))
    server.links |= {role: server.url + server.made[role] for role in ("co-gm", "another gm")}
    return server


def test_the_list_of_commands_is_whole():
    assert set(COMMANDS) >= {kind.__struct_config__.tag for kind in get_args(SharedCommand)}


@pytest.mark.parametrize("who", ["player", "spectator", "gm?as=players", "gm?as=spectators"])
def test_others_change_nothing(server, who):
    role, mark, query = who.partition("?")
    with server.connect("gm") as gm, Client(server.link(role) + mark + query) as client:
        accepted = {do for do, fields in COMMANDS.items() if client.command(do, **fields) is None}
        assert accepted == ({"say"} if who == "player" else set())
        with server.connect("gm") as later:
            assert later.view == gm.view


@pytest.mark.parametrize("role", ["gm", "co-gm"])
def test_a_gm_and_a_co_gm_give_them_all(server, role):
    gm_only = {kind.__struct_config__.tag for kind in get_args(SharedCommand) if issubclass(kind, GmCommand)}
    with server.connect(role) as gm:
        others = {"damage", "set_condition", "place", "move", "attack", "end_turn"}
        # A sitrep is laid out only before the fight starts.
        for do in sorted(gm_only - {"autopilot", "lay_out_sitrep"} | others):
            if do in NEEDS:
                assert gm.command(NEEDS[do], **COMMANDS[NEEDS[do]]) is None
            fields = {"unit": "A"} if do == "give_turn" else COMMANDS[do]
            assert gm.command(do, **fields) is None, do
            assert (gm.command("undo"), gm.command("redo")) == (None, None), do
            for _ in range(1 + (do in NEEDS)):
                assert gm.command("undo") is None


@pytest.mark.parametrize(("viewpoint", "role"), [("players", "player"), ("spectators", "spectator")])
def test_viewing_as_someone_gets_exactly_their_view_and_log(server, viewpoint, role):
    with server.connect("gm") as gm:
        assert gm.command("hide_units", units=["B"]) is None
        assert gm.command("say", text="/gmroll d20") is None
        with Client(f"{server.link('gm')}?as={viewpoint}") as looking, server.connect(role) as real:
            assert (looking.view, looking.log) == (real.view, real.log)
            assert list(looking.view["units"]) == ["A"]
        assert gm.command("undo") is None


def first_word(server, role, encounter, query):
    address = server.link(role).replace("http://", "ws://").replace(f":{server.port}/", f":{server.port}/ws/")
    with connect(f"{address}{server.made[encounter]}/{query}", proxy=None) as socket:
        try:
            return json.loads(socket.recv(PATIENCE))["type"]
        except ConnectionClosed:
            return "closed"


@pytest.mark.parametrize("role", ["gm", "co-gm", "player", "spectator", "another gm"])
def test_a_draft_has_a_socket_for_its_own_gms_alone(server, role):
    assert first_word(server, role, "draft", "") == "closed"
    assert first_word(server, role, "draft", "?pinned=1") == (
        "frame" if role in ("gm", "co-gm") else "closed"
    )


@pytest.mark.parametrize("query", ["", "?pinned=1", "?pinned=1&as=players"])
def test_a_fight_has_no_socket_for_the_gm_of_another_campaign(server, query):
    assert first_word(server, "gm", "fight", query) == "frame"
    assert first_word(server, "another gm", "fight", query) == "closed"


def test_a_request_waits_through_a_restart(start_server):
    server = start_server(scenario=FIGHT | {"ruleset": "lancer"})
    with server.connect("player") as player:
        assert player.command("damage", units=["B"], amount="2") is None
    server.restart()
    with server.connect("gm") as gm:
        (request,) = gm.view["requests"]
        assert gm.command("settle_requests", requests=[request["id"]], accept=True) is None
        assert gm.view["units"]["B"]["health"] < 1
