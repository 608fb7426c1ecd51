"""Pings, rulers, aims and drawings over real sockets: who is shown them, and who is not."""

import itertools
import json
import uuid
from contextlib import ExitStack

import pytest

from tests.support.servers import Client
from tests.support.services import PostgreSQL, Redis
from tests.vtt.live.ambush import AMBUSH
from tests.vtt.live.test_faults import replicas

LURKER = [3, 2]
STROKE = [[0, 0], [150, -25], [300, 0]]
SHOT = {"ask": "plan", "unit": "ada", "offer": "gun", "pick": {"unit": "raider"}}

_marks = itertools.count(100)


def annotate(client, kind, **fields):
    client.send({"type": "annotation", "annotation": {"annotation": kind, **fields}})


def draw(client, **fields):
    stroke = uuid.uuid4().hex
    annotate(client, "draw", **{"id": stroke, "tone": "warn", "points": STROKE} | fields)
    return f"{client.boot['seat']}:{stroke}"


def shown(client, kind):
    while (each := client.wait_for("shown")["shown"])["shown"] != kind:
        pass
    return each


def all_shown(client):
    return [message["shown"] for message in map(json.loads, client.heard) if message["type"] == "shown"]


def drawings(client):
    kept = {}
    for each in all_shown(client):
        if each["shown"] == "drawings":
            kept = {key: drawing for key, drawing in kept.items() if key not in each["erased"]}
            kept |= {drawing["key"]: drawing for drawing in each["added"]}
    return kept


def shown_up_to_now(gm, *clients):
    """An open ping goes through the same relay, so it comes after whatever was shown to anyone before."""
    mark = {"shown": "ping", "name": gm.boot["name"], "by_gm": True, "at": [next(_marks), 0]}
    annotate(gm, "ping", at=mark["at"], openly=True)
    for client in clients:
        client.until(lambda reader: mark in all_shown(reader))
    return [
        each
        for client in clients
        for each in all_shown(client)
        if each["shown"] != "ping" or each["at"][0] < 100
    ]


def test_a_players_ping_and_ruler_reach_the_whole_table(gm, player, spectator):
    annotate(player, "ping", at=[2, 1])
    annotate(player, "measure", hexes=[[0, 0], [2, 0], [2, 2]])
    for client in (player, gm, spectator):
        assert shown(client, "ping") == {
            "shown": "ping",
            "name": player.boot["name"],
            "by_gm": False,
            "at": [2, 1],
        }
    for client in (gm, spectator):
        assert shown(client, "ruler")["hexes"] == [[0, 0], [2, 0], [2, 2]]
    annotate(player, "measure", hexes=[])
    assert shown(gm, "ruler")["hexes"] == []


def test_what_a_gm_does_not_make_openly_reaches_gms_alone(server, gm, player, spectator):
    assert gm.command("end_turn") is None
    with server.connect("gm") as co_gm, Client(f"{server.link('gm')}?as=players") as looking:
        annotate(gm, "ping", at=LURKER)
        annotate(gm, "measure", hexes=[[0, 0], LURKER])
        annotate(gm, "aim", plan={**SHOT, "unit": "lurker", "pick": {"unit": "ada"}, "override": True})
        key = draw(gm)
        co_gm.until(
            lambda _: {each["shown"] for each in all_shown(co_gm)} == {"ping", "ruler", "aim", "drawings"}
        )
        assert [each["aim"]["unit"] for each in all_shown(co_gm) if each["shown"] == "aim"] == ["lurker"]
        assert drawings(co_gm)[key]["secret"]
        with server.connect("player") as late:
            annotate(gm, "aim", plan=None)
            annotate(gm, "erase", keys=[key])
            co_gm.until(lambda _: not drawings(co_gm))
            assert shown_up_to_now(gm, player, spectator, looking, late) == []


def test_an_open_ruler_is_withheld_when_it_starts_on_a_secret_unit(server, gm, player):
    with server.connect("gm") as co_gm:
        annotate(gm, "measure", hexes=[LURKER, [0, 0]], openly=True)
        assert shown(co_gm, "ruler")["hexes"] == [LURKER, [0, 0]]
    assert shown_up_to_now(gm, player) == []
    # Were this one withheld too, sweeping a ruler over the map would point the unit out.
    annotate(gm, "measure", hexes=[[0, 0], LURKER], openly=True)
    assert shown(player, "ruler")["hexes"] == [[0, 0], LURKER]


def test_only_a_gm_brings_everyone_to_a_place_and_never_to_a_secret_unit(gm, player, spectator):
    annotate(gm, "ping", at=LURKER, openly=True, gathers=True)
    assert shown(gm, "ping")["gathers"]
    annotate(gm, "ping", at=[2, 1], openly=True, gathers=True)
    for client in (player, spectator):
        called = shown(client, "ping")
        assert (called["at"], called["gathers"]) == ([2, 1], True)
    annotate(player, "ping", at=[1, 1], gathers=True)
    assert "gathers" not in shown(spectator, "ping")


def test_an_aim_is_the_servers_own_plan_and_the_public_gets_no_odds(server, gm, player, spectator):
    chance = player.ask(**SHOT)["attacks"][0]["chance"]
    assert 0 < chance < 1
    with server.connect("player") as teammate:
        annotate(player, "aim", plan=SHOT)
        aim = {"unit": "ada", "label": "Gun", "path": [], "hexes": []}
        aim["targets"] = [{"unit": "raider", "chance": chance, "origin": None}]
        assert shown(teammate, "aim")["aim"] == shown(gm, "aim")["aim"] == aim
    public = aim | {"label": "", "targets": [{"unit": "raider", "chance": None, "origin": None}]}
    assert shown(spectator, "aim")["aim"] == public
    assert shown_up_to_now(gm, player) == []


def test_an_aim_finds_no_hidden_unit(gm, player, spectator):
    annotate(player, "aim", plan={**SHOT, "offer": "bomb", "pick": {"hex": LURKER}})
    aim = shown(spectator, "aim")["aim"]
    assert LURKER in aim["hexes"]
    assert aim["targets"] == []
    for plan in (
        {**SHOT, "pick": {"unit": "lurker"}},
        {**SHOT, "pick": {"unit": "nobody"}},
        {**SHOT, "unit": "raider", "pick": {"unit": "ada"}},
        {**SHOT, "override": True},
    ):
        annotate(player, "aim", plan=plan)
        assert shown(spectator, "aim")["aim"] is None
    assert gm.command("end_turn") is None
    annotate(player, "aim", plan=SHOT)
    assert shown(spectator, "aim")["aim"] is None
    assert "lurk" not in "".join(spectator.heard).lower()


def test_watchers_make_no_annotations(server, gm, spectator):
    with Client(f"{server.link('gm')}?as=players") as looking:
        for client in (spectator, looking):
            annotate(client, "ping", at=[0, 0])
            draw(client)
            for _ in range(2):
                assert client.wait_for("receipt")["refused"] == "You can only watch from here."
    assert shown_up_to_now(gm, gm) == []


def test_a_link_with_a_delay_is_shown_nothing_live(server, gm, player):
    link = server.run_python("print(campaign.spectator_links.create(delay=1).get_absolute_url())")
    with Client(server.url + link.strip()) as delayed:
        key = draw(player)
        annotate(player, "ping", at=[1, 1])
        gm.until(lambda _: key in drawings(gm) and len(all_shown(gm)) == 2)
        assert gm.command("say", text="Later") is None
        delayed.hear("Later")
        assert all_shown(delayed) == []


@pytest.mark.own_server
def test_drawings_outlast_a_restart_and_only_their_author_or_a_gm_erases_them(server):
    with server.connect("gm") as gm, server.connect("player") as player:
        theirs, own, other = draw(gm, openly=True), draw(player), draw(player)
        player.until(lambda _: len(drawings(player)) == 3)
    server.restart()
    with server.connect("gm") as gm, server.connect("player") as player, server.connect("spectator") as late:
        late.until(drawings)
        assert drawings(late)[own]["points"] == STROKE
        annotate(player, "erase", keys=[theirs, own])
        late.until(lambda _: own not in drawings(late))
        assert set(drawings(late)) == {theirs, other}
        annotate(player, "erase", keys=None)
        late.until(lambda _: other not in drawings(late))
        assert set(drawings(late)) == {theirs}
        draw(player)
        late.until(lambda _: len(drawings(late)) == 2)
        annotate(gm, "erase", keys=None)
        late.until(lambda _: not drawings(late))


def test_annotations_are_bounded(server, gm, player):
    for kind, fields in (
        ("measure", {"hexes": [[0, 0]] * 15}),
        ("draw", {"id": "a", "tone": "warn", "points": [[0, 0]] * 201}),
        ("draw", {"id": "a", "tone": "url(x)", "points": STROKE}),
        ("ping", {"at": [0, 0], "name": "The GM"}),
        ("aim", {"plan": SHOT, "hexes": [[0, 0]]}),
    ):
        annotate(player, kind, **fields)
        assert "not understood" in player.wait_for("receipt")["refused"]
    server.run_python(
        "fight = campaign.current\n"
        f"for n in range(100): fight.drawings.create(key=n, seat={gm.boot['seat']!r}, tone='warn', points='{STROKE}')"
    )
    draw(gm)
    assert gm.wait_for("receipt")["refused"] == "You have 100 drawings on this map. Erase some first."
    key = draw(player)
    player.until(lambda _: key in drawings(player))


def test_a_flood_is_thinned_and_commands_go_on(gm, player):
    for step in range(400):
        annotate(player, "ping", at=[0, step])
    assert player.command("say", text="Still here") is None
    assert 0 < len(shown_up_to_now(gm, gm)) < 200
    for _ in range(400):
        draw(player, id="again")
    assert player.wait_for("receipt", id=None)["refused"] == "That is too fast. Wait a moment."
    gm.until(drawings)
    assert len(drawings(gm)) == 1


@pytest.mark.server
def test_annotations_cross_between_processes_with_the_same_secrecy(tmp_path):
    with ExitStack() as stack:
        postgresql, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        env = {"DATABASE_URL": postgresql.database(uuid.uuid4().hex), "REDIS_URL": redis.url}
        one, two = stack.enter_context(replicas(tmp_path, **env))
        gm, player = (stack.enter_context(one.connect(role)) for role in ("gm", "player"))
        co_gm, spectator = (stack.enter_context(two.connect(role)) for role in ("gm", "spectator"))
        # Each process has then heard from the other.
        gm.wait_for("presence", watching=1)
        spectator.wait_for("presence", people=json.loads(gm.heard[-1])["people"])

        annotate(gm, "measure", hexes=[LURKER, [0, 0]], openly=True)
        assert shown(co_gm, "ruler")["hexes"][0] == LURKER
        secret = draw(gm)
        co_gm.until(lambda _: secret in drawings(co_gm))
        assert shown_up_to_now(gm, spectator) == []

        annotate(player, "aim", plan=SHOT)
        assert shown(co_gm, "aim")["aim"]["label"] == "Gun"
        assert shown(spectator, "aim")["aim"]["label"] == ""
        key = draw(player)
        spectator.until(lambda _: list(drawings(spectator)) == [key])


@pytest.mark.parametrize("fog", ["sight", "painted"])
def test_an_open_ruler_is_withheld_from_a_unit_under_fog(open_campaign, fog):
    far = {"id": "far", "name": "Far", "at": [6, 0]}
    fight = AMBUSH | {"fog": fog, "turns": "free", "units": [AMBUSH["units"][0], far]}
    fight["map"] = {"radius": 6, "sight_range": 2}
    server = open_campaign(scenario=fight)
    with ExitStack() as stack:
        gm, co_gm, player = (stack.enter_context(server.connect(role)) for role in ("gm", "gm", "player"))
        annotate(gm, "measure", hexes=[far["at"], [0, 0]], openly=True)
        shown(co_gm, "ruler")
        assert shown_up_to_now(gm, player) == []


def lay(client, origin=(0, 0), **fields):
    template = {"shape": "blast", "size": 1, "origin": origin, "towards": [9, 9]}
    annotate(client, "template", **{"id": "t", "tone": "warn", "template": template} | fields)


def origins(gm, *clients):
    """Where each client has been shown templates, once all that the GM has sent so far is stored."""
    mark = draw(gm, openly=True)
    for client in clients:
        client.until(lambda reader: mark in drawings(reader))
    return [
        [each["template"]["origin"] for each in drawings(one).values() if each["template"]] for one in clients
    ]


def test_a_template_is_shown_as_hexes_and_its_owner_or_the_gm_moves_it(gm, player, spectator):
    lay(player)
    spectator.until(drawings)
    assert [len(each["hexes"]) for each in drawings(spectator).values()] == [7]
    lay(gm, [1, 0], seat=player.boot["seat"])
    annotate(gm, "erase", keys=None)
    assert origins(gm, gm, player, spectator) == [[[1, 0]]] * 3
    lay(player, seat=gm.boot["seat"])
    assert "Only the GM" in player.wait_for("receipt")["refused"]
    lay(gm, LURKER, seat=player.boot["seat"])
    assert "unseen unit" in gm.wait_for("receipt")["refused"]


def test_the_gms_template_on_an_unseen_unit_is_kept_from_the_players(gm, player, spectator):
    lay(gm, LURKER, openly=True)
    lay(gm, [1, 0], id="secret")
    lay(gm, id="open", openly=True)
    assert origins(gm, gm, player, spectator) == [[LURKER, [1, 0], [0, 0]], [[0, 0]], [[0, 0]]]
