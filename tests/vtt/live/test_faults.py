"""Two real web processes on PostgreSQL and Redis, while a GM and a player keep playing."""

import json
import ssl
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event
from types import SimpleNamespace

import pytest
from redis import from_url
from websockets.exceptions import WebSocketException

from tests.support.servers import ROOT, Client, Server, get
from tests.support.services import Caddy, PostgreSQL, Redis, eventually
from tests.vtt.live.ambush import AMBUSH, heal, hit_points, settle

_MOST_COMMANDS = 3000


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as cluster:
        yield cluster


@contextmanager
def replicas(folder, *flags, **env):
    """They start together on an empty database, so they race to migrate it and to make the table."""
    servers = [Server(folder, scenario=AMBUSH, flags=flags, env=env, empty=True) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        assert servers[0].links["gm"].split("/")[-2] == servers[1].links["gm"].split("/")[-2]
        yield servers
    finally:
        for server in servers:
            server.kill()


@pytest.fixture
def site(tmp_path, postgresql):
    with Redis() as redis:
        env = {"DATABASE_URL": postgresql.database(uuid.uuid4().hex), "REDIS_URL": redis.url}
        with replicas(tmp_path, **env) as (one, two):
            yield SimpleNamespace(one=one, two=two, redis=redis, postgresql=postgresql)


class Regular:
    """Plays as the browser does: after a dropped socket it reconnects, and resends what has no receipt."""

    def __init__(self, connect, act):
        self.connect, self.act = connect, act
        self.client = connect()
        self.acknowledged = self.reconnections = 0

    def play(self, until):
        while not until.is_set() and self.acknowledged < _MOST_COMMANDS:
            assert self.insist(lambda: self.act(self.client, self.acknowledged)) is None
            self.acknowledged += 1
            time.sleep(0.01)

    def insist(self, action):
        while True:
            try:
                return action()
            except WebSocketException:
                self.client = eventually(self._reconnected, "a server to come back")
                self.reconnections += 1

    def _reconnected(self):
        try:
            return self.connect()
        except (OSError, WebSocketException):
            return None


@contextmanager
def playing(as_gm, as_player):
    """Whatever happens in the block, each command is applied once and each view ends up right."""
    gm = Regular(as_gm, lambda client, count: heal(client, command_id=str(count)))
    player = Regular(
        as_player, lambda client, count: client.command("say", text=f"#{count}", command_id=str(count))
    )
    stop = Event()

    def play_on():
        goals = [(regular, regular.acknowledged + 10) for regular in (gm, player)]
        eventually(lambda: any(game.done() for game in games) or all(r.acknowledged >= n for r, n in goals))

    with ThreadPoolExecutor() as pool:
        games = [pool.submit(regular.play, stop) for regular in (gm, player)]
        try:
            play_on()
            yield SimpleNamespace(gm=gm, player=player, play_on=play_on)
            play_on()
        finally:
            stop.set()
        for game in games:
            game.result()

    settle(gm.client, player.client)
    for regular in (gm, player):
        with regular.client as client, regular.connect() as fresh:
            assert client.view == fresh.view
            assert hit_points(fresh) == 3 + gm.acknowledged
            while page := fresh.older(fresh.log[0]["id"]):
                fresh.log[:0] = page
            said = [sentence for sentence in fresh.sentences if sentence.startswith("#")]
            assert said == [f"#{count}" for count in range(player.acknowledged)]
            assert client.log == fresh.log[-len(client.log) :]


def playing_apart(one, two):
    return playing(lambda: one.connect("gm"), lambda: two.connect("player"))


@pytest.mark.parametrize("end", [Server.kill, Server.stop])
@pytest.mark.own_server
def test_a_lone_server_ends_in_the_middle_of_play(server, end):
    with playing_apart(server, server) as game:
        for _ in range(2):
            end(server)
            server.start()
            game.play_on()
    assert game.gm.reconnections >= 2


def test_one_web_process_is_killed(site):
    with playing_apart(site.one, site.two) as game:
        site.one.restart()
    assert game.gm.reconnections
    assert not game.player.reconnections


def test_redis_restarts(site):
    with playing_apart(site.one, site.two) as game:
        site.redis.stop()
        game.play_on()
        eventually(
            lambda: (
                json.loads(get(f"{site.one.url}/healthz")[2]) == {"database": True, "channel_layer": False}
            )
        )
        site.redis.start()
    assert game.gm.reconnections == game.player.reconnections == 0

    # Presence travels by Redis alone, so it shows that the layer is back.
    with site.one.connect("gm") as gm, site.two.connect("spectator"):
        gm.wait_for("presence", watching=1)
    eventually(lambda: json.loads(get(f"{site.one.url}/healthz")[2])["channel_layer"])


def test_postgresql_restarts(site):
    with playing_apart(site.one, site.two):
        site.postgresql.stop()
        try:
            assert get(f"{site.one.url}/healthz")[0] == 503
        finally:
            site.postgresql.start()
    assert get(f"{site.one.url}/healthz")[0] == 200


def race(one, two):
    """Both send the same commands, and as many again of their own, without waiting for receipts."""
    with one.connect("gm") as first, two.connect("gm") as second:
        command = {"do": "damage", "units": ["ada"], "amount": "1", "heal": True}
        for number in range(40):
            for name, client in enumerate((first, second)):
                client.send({"type": "command", "id": f"both {number}", "command": command})
                client.send({"type": "command", "id": f"{name} {number}", "command": command})
        for client in (first, second):
            assert [client.wait_for("receipt")["refused"] for _ in range(80)] == [None] * 80
        settle(first, second)
        assert hit_points(first) == 3 + 120
        assert (first.view, first.log) == (second.view, second.log)

        token = first.view["turn"]["token"]
        for name, client in enumerate((first, second)):
            client.send(
                {"type": "command", "id": f"end {name}", "command": {"do": "end_turn", "token": token}}
            )
        fates = {client.wait_for("receipt")["refused"] for client in (first, second)}
        assert fates == {None, "That turn has already ended."}


def test_two_processes_race_on_one_encounter(site):
    race(site.one, site.two)


def test_two_processes_race_with_no_channel_layer_between_them(tmp_path):
    with replicas(tmp_path) as (one, two):
        race(one, two)


def test_a_lost_last_message_is_made_up_for(site):
    with site.one.connect("gm") as gm, site.two.connect("player") as player:
        settle(gm, player)
        site.redis.stop()
        assert heal(gm) is None
        player.until(lambda player: hit_points(player) == 4)


def test_news_of_a_commit_travels_by_redis(site):
    with site.one.connect("gm") as gm, from_url(site.redis.url).pubsub() as listener:
        listener.psubscribe("*")
        assert listener.get_message(timeout=60)["type"] == "psubscribe"
        assert gm.command("say", text="swordfish") is None
        while b"committed" not in (news := listener.get_message(timeout=60)["data"]):
            pass
        assert b"swordfish" not in news


def test_two_sites_on_one_redis_do_not_hear_each_other(tmp_path):
    with Redis() as redis, ExitStack() as stack:
        urls = [f"{redis.url.removesuffix('/0')}/{number}" for number in (0, 1)]
        one, two = (
            stack.enter_context(Server(tmp_path / url[-1], scenario=AMBUSH, env={"REDIS_URL": url}))
            for url in urls
        )
        here, there = (stack.enter_context(server.connect("gm")) for server in (one, two))
        with from_url(redis.url) as client:
            eventually(lambda: len(client.pubsub_channels("*campaign*")) == 2, "a channel for each site")
        for gm, at in ((here, [1, 1]), (there, [2, 2])):
            gm.send({"type": "annotation", "annotation": {"annotation": "ping", "at": at, "openly": True}})
            assert gm.wait_for("shown")["shown"]["at"] == at


def test_changes_made_while_others_are_loading_are_not_missed(site):
    with ExitStack() as stack:
        with playing_apart(site.one, site.two):
            crowd = [stack.enter_context(server.connect("spectator")) for server in (site.one, site.two) * 4]
        with site.one.connect("gm") as gm:
            settle(gm, *crowd)
        with site.two.connect("spectator") as fresh:
            for spectator in crowd:
                assert spectator.view == fresh.view
                assert len({line["id"] for line in spectator.log}) == len(spectator.log)


def test_the_compose_topology_survives_the_loss_of_either_replica(tmp_path, postgresql):
    with ExitStack() as stack:
        stack.callback((caddy := Caddy(ROOT / "Caddyfile")).__exit__)
        redis = stack.enter_context(Redis())
        env = {"DATABASE_URL": postgresql.database(uuid.uuid4().hex), "REDIS_URL": redis.url}
        servers = stack.enter_context(replicas(tmp_path, "--public-url", caddy.url, **env))
        caddy.in_front_of(*servers).start()
        eventually(lambda: "certificate obtained" in caddy.log)
        tls, links = ssl.create_default_context(cafile=caddy.certificate), servers[0].links

        def as_role(role):
            return lambda: Client(links[role], ssl=tls, origin=caddy.url)

        with playing(as_role("gm"), as_role("player")) as game:
            for server in servers:
                server.kill()
                game.play_on()
                server.start()
        assert game.gm.reconnections
        assert game.player.reconnections

        for server in servers:
            server.kill()
        with pytest.raises(OSError, match=r"50[23]"):
            as_role("gm")()
        eventually(lambda: "http.log.error" in caddy.log)
        assert links["gm"].split("/")[-2] not in caddy.log


def test_two_processes_play_the_autopilot_s_turn_once(site):
    with site.one.connect("gm") as gm, site.two.connect("player") as player:
        assert gm.command("remove_units", units=["lurker"]) is None
        assert gm.command("autopilot", sides=["enemies"]) is None
        assert player.command("end_turn") is None
        player.hear("Round 2")
        settle(gm, player)
        assert (player.view["turn"]["active"], player.view["turn"]["round"]) == ("ada", 2)
        assert any(line["kind"] == "attack" for line in player.log)
        assert gm.view["gm"]["piloting"]["sides"] == ["enemies"]
