"""`hexfront serve`, as docs/hosting.md promises it."""

import json
import re
import signal
import socket
import sys

import pytest

from combat.engine.registry import installed
from tests.support.servers import Server, hexfront
from tests.vtt.live.ambush import AMBUSH, heal, hit_points


@pytest.mark.parametrize("game", ["swn", "lancer", "mecha"])
def test_each_demo_prints_links_that_open_it_in_their_roles(tmp_path, game):
    with Server(tmp_path, demo=game, empty=True) as server:
        link = re.escape(server.url) + r"/\S+"
        assert re.fullmatch(f"GM: {link}\nPlayer: {link}\nSpectator: {link}\nSolo: {link}\n", server.printed)
        for role, side in {"gm": None, "player": "players", "spectator": None}.items():
            with server.connect(role) as client:
                assert (client.boot["role"], client.boot["side"]) == (role, side)
                assert client.view["turn"]["phase"] == "running"
                assert any(unit["side"] == "players" for unit in client.view["units"].values())
        assert server.log == ""


def test_each_fight_resumes_apart_until_it_is_started_afresh(tmp_path):
    with Server(tmp_path, scenario=AMBUSH) as server:
        with server.connect("gm") as gm:
            assert heal(gm) is None
        links = server.links
        assert list(links) == ["gm", "player", "spectator"]
        server.kill()
        with Server(tmp_path, demo="skirmish") as demo:
            assert demo.links["gm"].split("/")[-2] not in links["gm"]

        with server.start().connect("gm") as gm:
            assert (server.links, hit_points(gm)) == (links, 4)
        with server.restart("--afresh").connect("gm") as gm:
            assert (server.links, hit_points(gm)) == (links, 3)


def test_the_printed_links_work_after_the_gm_has_changed_the_old_ones(tmp_path):
    with Server(tmp_path, scenario=AMBUSH) as server:
        server.run_python(
            "from vtt.tables.models import *; from vtt.campaigns.models import Seat\n"
            "Seat.objects.update(role='gm'); SpectatorLink.objects.update(expires=timezone.now())"
        )
        server.restart()
        for role in ("gm", "player", "spectator"):
            with server.connect(role) as client:
                assert client.boot["role"] == role


def test_a_scenario_with_a_map_file_is_served_without_that_file_being_kept(tmp_path):
    (tmp_path / "field.board").write_text('size 3 3\nhex 0202 0 "woods:1" ""\nend\n')
    scenario = AMBUSH | {"map": {"file": "field.board"}, "units": [], "turns": "free"}
    with Server(tmp_path, scenario=scenario) as server:
        (tmp_path / "field.board").unlink()
        with server.connect("player") as player:
            assert "woods" in json.dumps(player.view["board"])


def test_the_secret_key_is_generated_once_for_each_data_folder(tmp_path):
    def key(name):
        code = "from django.conf import settings; print(settings.DEBUG, settings.SECRET_KEY)"
        return hexfront("shell", "--no-imports", "-c", code, "--data-dir", tmp_path / name).stdout

    assert re.fullmatch(r"False \S{50,}\n", first := key("a"))
    assert first == key("a") != key("b")


@pytest.mark.usefixtures("interruptible")
def test_ctrl_c_and_terminate_stop_it_cleanly(tmp_path):
    if sys.platform == "win32":
        pytest.skip("needs POSIX signals")
    for stop in (signal.SIGINT, signal.SIGTERM):
        with Server(tmp_path / stop.name, scenario=AMBUSH) as server, server.connect("gm") as gm:
            server.process.send_signal(stop)
            assert gm.until_closed() == 4503
            assert (server.process.wait(60), server.log) == (0, "")


def refusal(folder, *flags, **env):
    result = hexfront("serve", "--port", "0", "--data-dir", folder, *flags, **env)
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("flags", "env", "cause"),
    [
        (["--demo", "chess"], {}, '"chess"'),
        (["--scenario", "missing.json"], {}, "missing.json"),
        (["--demo", "--scenario", "x"], {}, "not allowed with"),
        (["--afresh"], {}, "--demo or --scenario"),
        (["--port", "70000"], {}, "65535"),
        (["--host", "a..b"], {}, "--host"),
        (["--public-url", "table.example.org"], {}, "--public-url"),
        (["--public-url", "https://example.org/table"], {}, "no path"),
        (["--no-migrate"], {}, "needs migrating"),
        ([], {"HEXFRONT_COMMAND_RATE": "fast"}, "HEXFRONT_COMMAND_RATE"),
        ([], {"HEXFRONT_COMMAND_RATE": "0"}, "above 0"),
        ([], {"HEXFRONT_DAILY_BACKUPS": "off"}, "HEXFRONT_DAILY_BACKUPS"),
        ([], {"HEXFRONT_PROXIES": "caddy"}, "HEXFRONT_PROXIES"),
        ([], {"REDIS_URL": "localhost"}, "REDIS_URL"),
        ([], {"DATABASE_URL": "mysql://me:swordfish@localhost/x"}, "DATABASE_URL"),
    ],
)
def test_bad_input_exits_with_2_and_names_its_cause(tmp_path, flags, env, cause):
    said = refusal(tmp_path, *flags, **env)
    assert cause in said
    assert "swordfish" not in said


def test_a_taken_port_is_bad_input(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(tmp_path, "--port", taken.getsockname()[1])


def test_a_database_that_is_down_is_bad_input(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = refusal(
            tmp_path, DATABASE_URL=f"postgresql://me:swordfish@127.0.0.1:{deaf.getsockname()[1]}/x"
        )
    assert "DATABASE_URL" in said
    assert "swordfish" not in said


def test_a_redis_that_is_down_is_reported_and_played_without(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = {"REDIS_URL": f"redis://:swordfish@127.0.0.1:{deaf.getsockname()[1]}/0"}
        with Server(tmp_path, scenario=AMBUSH, env=env) as server, server.connect("gm") as gm:
            assert heal(gm) is None
            assert server.log.count("The channel layer failed") == 1
            assert "swordfish" not in server.log


def test_unusable_data_is_bad_input_and_is_left_alone(tmp_path):
    (database := tmp_path / "hexfront.sqlite3").write_text("Not a database. " * 100)
    assert "cannot be the data folder" in refusal(database)
    assert "hexfront.sqlite3" in refusal(tmp_path)
    assert database.read_text() == "Not a database. " * 100


def test_an_unknown_command_lists_the_known(tmp_path):
    result = hexfront("sreve", "--data-dir", tmp_path)
    assert result.returncode == 2
    assert "serve" in result.stderr


def test_referee_touches_no_data_folder(tmp_path):
    files = [game.demo for game in installed().values()]
    result = hexfront("referee", *files, HEXFRONT_DATA_DIR=str(tmp_path / "data"), DATABASE_URL="nonsense")
    assert [set(json.loads(line)) >= {"steps", "units"} for line in result.stdout.splitlines()] == [
        True
    ] * len(files)
    assert not (tmp_path / "data").exists()
