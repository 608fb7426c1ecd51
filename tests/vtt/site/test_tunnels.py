"""`serve --share`, with a stand-in for cloudflared. PATH holds nothing else, so the real one is never run."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.servers import HEXFRONT, Server, environment, get, hexfront, hexfront_after
from tests.support.services import PATIENCE, eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a script, for Linux or macOS")

PUBLIC = "https://four-plain-words-here.trycloudflare.com"
OPENS = f"""
say("INF Subject to the Terms of Use (https://www.cloudflare.com/website-terms/)")
say("INF Requesting new quick Tunnel on trycloudflare.com...")
say("INF |  {PUBLIC}     |")
for _ in range(2000):
    say("ERR Request failed dest={PUBLIC}/a-link-with-its-token")
Path(__file__).with_name("said").touch()
time.sleep(600)
"""
OFFLINE = """sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')"""
SILENT = "time.sleep(600)"


class StandIn:
    def __init__(self, folder, behaviour):
        self.folder = folder / "bin"
        self.folder.mkdir()
        self.env = {"PATH": str(self.folder)}
        (program := self.folder / "cloudflared").write_text(f"""#!{sys.executable}
import json, os, signal, sys, time
from pathlib import Path
signal.signal(signal.SIGTERM, signal.SIG_IGN)
say = lambda line: print(line, file=sys.stderr, flush=True)
Path(__file__).with_name("starting").write_text(json.dumps([os.getpid(), sys.argv[1:]]))
Path(__file__).with_name("starting").rename(Path(__file__).with_name("started"))
{behaviour}""")
        program.chmod(0o755)

    def started(self):
        eventually((self.folder / "started").exists, "the stand-in to start")
        return json.loads((self.folder / "started").read_text())

    @property
    def is_running(self):
        return psutil.pid_exists(self.started()[0])


@pytest.fixture
def stand_in(tmp_path):
    made = []
    yield lambda behaviour: made.append(StandIn(tmp_path, behaviour)) or made[0]
    if (made[0].folder / "started").exists() and made[0].is_running:
        os.kill(made[0].started()[0], signal.SIGKILL)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_links_are_the_tunnel_s_and_it_ends_with_the_server(tmp_path, stand_in, stop):
    tunnel = stand_in(OPENS)
    with Server(tmp_path, demo="swn", flags=["--share"], env=tunnel.env) as server:
        assert tunnel.started()[1] == ["tunnel", "--no-autoupdate", "--url", server.url]
        assert all(link.startswith(f"{PUBLIC}/") for link in server.links.values())
        assert (
            get(server.link("player"), Host=PUBLIC.removeprefix("https://"), X_Forwarded_Proto="https")[0]
            == 200
        )
        with server.connect("player", origin=PUBLIC) as player:
            assert player.command("say", text="Hello") is None
        eventually((tunnel.folder / "said").exists, "the tunnel's log to be read")
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
    assert not tunnel.is_running
    assert "token" not in server.log
    assert "stopped" not in server.log


def test_when_the_tunnel_dies_the_host_is_told_and_the_server_goes_on(tmp_path, stand_in):
    tunnel = stand_in(OPENS)
    with Server(tmp_path, demo="swn", flags=["--share"], env=tunnel.env) as server:
        os.kill(tunnel.started()[0], signal.SIGKILL)
        eventually(lambda: "The tunnel has stopped" in server.log)
        assert get(server.link("gm"))[0] == 200
        assert server.stop() == 0


@pytest.mark.parametrize(
    ("behaviour", "flags", "said"),
    [
        (OFFLINE, [], "no such host"),
        (SILENT, [], "gave no address"),
        (OPENS, ["--no-migrate"], "needs migrating"),
    ],
    ids=["offline", "silent", "server fails"],
)
def test_a_failed_start_names_its_cause_and_leaves_no_tunnel(tmp_path, stand_in, behaviour, flags, said):
    tunnel = stand_in(behaviour)
    impatient = hexfront_after("from vtt.site import tunnels; tunnels.ADDRESS_SECONDS = 1")
    command = [*(impatient if behaviour == SILENT else HEXFRONT), "serve", "--share", "--port=0", *flags]
    env = environment(**tunnel.env, HEXFRONT_DATA_DIR=str(tmp_path))
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr
    assert not tunnel.is_running


def test_sigterm_during_the_start_leaves_no_tunnel(tmp_path, stand_in):
    tunnel = stand_in(SILENT)
    command = [*HEXFRONT, "serve", "--share", "--port=0", "--data-dir", tmp_path]
    with subprocess.Popen(command, env=environment(**tunnel.env)) as process:
        tunnel.started()
        process.terminate()
    assert not tunnel.is_running


def test_without_cloudflared_it_says_how_to_get_it(tmp_path):
    result = hexfront("serve", "--share", "--port=0", "--data-dir", tmp_path, PATH=str(tmp_path))
    assert result.returncode == 2
    assert "winget install" in result.stderr
    assert "brew install" in result.stderr


def test_a_tunnel_is_believed_when_the_server_listens_on_one_address_of_a_network(tmp_path):
    """A program on this machine then connects from that address, and not from loopback."""
    code = """
from django.test import RequestFactory
from vtt.access.proxies import visitor_address
for peer in ("192.0.2.5", "192.0.2.6"):
    print(visitor_address(RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="203.0.113.9")))
"""
    site = {"HEXFRONT_HOST": "192.0.2.5", "HEXFRONT_PUBLIC_URL": PUBLIC}
    result = hexfront("shell", "--no-imports", "--command", code, "--data-dir", tmp_path, **site)
    assert result.stdout.split() == ["203.0.113.9", "192.0.2.6"], result.stderr
