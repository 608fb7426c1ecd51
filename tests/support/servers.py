"""A real `hexfront serve` process, and a client for its socket.

with Server(tmp_path, demo="swn") as server, server.connect("player") as player:
    assert player.command("end_turn") is None
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, Request, build_opener

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from combat.engine.storage.patches import Patch, patched
from tests.support.services import ON_POSTGRESQL, PATIENCE, eventually, shared_postgresql
from vtt.site.environment import SQLITE_FILE

ROOT = Path(__file__).resolve().parents[2]
HEXFRONT = [sys.executable, str(ROOT / "manage.py")]

fetch = build_opener(ProxyHandler({})).open


def environment(**settings):
    """A developer's own database and settings must never reach a test."""
    ours = ("HEXFRONT_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"PYTHONUTF8": "1"} | settings


def hexfront(*arguments, **settings):
    """Run a command to its end."""
    command = [*HEXFRONT, *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=3 * PATIENCE)


def hexfront_after(code):
    """A `program` for a `Server` that runs this first, such as to shorten a timeout."""
    lines = [
        f"import sys; sys.path.insert(0, {str(ROOT)!r})",
        code,
        "from vtt import cli; sys.exit(cli.main())",
    ]
    return [sys.executable, "-c", "\n".join(lines)]


def get(url, data=None, **headers):
    """The status, headers and body, whatever the status is."""
    request = Request(url, data, {name.replace("_", "-"): value for name, value in headers.items()})
    try:
        response = fetch(request, timeout=PATIENCE)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


def is_up(url):
    try:
        return get(f"{url}/healthz")[0] == 200
    except OSError:
        return False


def with_games(folder, **rulesets):
    """Settings under which a process finds more games, just as it would find those of another package."""
    package = Path(folder, "games", "games-0.dist-info")
    package.mkdir(parents=True, exist_ok=True)
    (package / "METADATA").write_text("Name: games\nVersion: 0\n")
    lines = [f"{name} = {place}" for name, place in rulesets.items()]
    (package / "entry_points.txt").write_text("\n".join(["[hexfront.rulesets]", *lines]))
    return {"PYTHONPATH": str(package.parent)}


def with_skirmish(folder):
    return with_games(folder, skirmish="tests.support.skirmish:RULESET")


@cache
def _migrated_database():
    with tempfile.TemporaryDirectory() as folder:
        result = hexfront("migrate", "--data-dir", folder)
        assert result.returncode == 0, result.stderr
        return Path(folder, SQLITE_FILE).read_bytes()


class Server:
    """Serves a `demo` (a ruleset's id), a `scenario` (a path or a dict), or neither, on a free port.

    Its data is kept under `folder`. `links` maps "gm", "player" and "spectator" to their URLs, and `url` is
    its address. After `kill` or `stop`, `start` brings it back on the same port and data.

    A new SQLite database is a copy of one that is migrated already. With `empty`, the server has to make it.
    """

    def __init__(
        self, folder, *, demo=None, scenario=None, flags=(), env=None, program=HEXFRONT, empty=False
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        game = scenario["ruleset"] if isinstance(scenario, dict) else demo
        env = (with_skirmish(self.folder) if game == "skirmish" else {}) | (env or {})
        if isinstance(scenario, dict):
            (self.folder / "scenario.json").write_text(json.dumps(scenario), encoding="utf-8")
            scenario = self.folder / "scenario.json"
        fight = ["--demo", demo] if demo else ["--scenario", str(scenario)] if scenario else []
        self._command = [*program, "serve", *fight, "--data-dir", str(self.data_dir), *flags]
        self._last_line = "Spectator" if fight else "Hexfront"
        self.settings = {"HEXFRONT_COMMAND_RATE": "1000", "HEXFRONT_DAILY_BACKUPS": "0"} | env
        if ON_POSTGRESQL and "DATABASE_URL" not in self.settings:
            database = hashlib.sha256(bytes(self.folder)).hexdigest()[:20]
            self.settings["DATABASE_URL"] = shared_postgresql().database(database)
        name = uuid.uuid4().hex[:8]
        self._stdout, self._stderr = self.folder / f"{name}.out", self.folder / f"{name}.log"
        self._empty = empty
        self.process = None
        self.port = 0
        self.links = {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self, *flags):
        if not (self._empty or self.settings.get("DATABASE_URL") or self.data_dir.exists()):
            self.data_dir.mkdir(mode=0o700)
            (self.data_dir / SQLITE_FILE).write_bytes(_migrated_database())
        with self._stdout.open("wb") as stdout, self._stderr.open("ab") as stderr:
            command = [*self._command, "--port", str(self.port), *flags]
            self.process = subprocess.Popen(
                command, env=environment(**self.settings), stdout=stdout, stderr=stderr, cwd=self.folder
            )
        try:
            eventually(self._is_ready, "the server to start")
        except BaseException:
            self.kill()
            raise
        self.links = {
            label.lower(): url for label, url in re.findall(r"^(.+): (http\S+)$", self.printed, re.M)
        }
        behind_proxy = re.search(r"^Listening on (\S+)", self.log, re.M)
        local = behind_proxy[1] if behind_proxy else self.links[self._last_line.lower()]
        self.port = self.port or urlsplit(local).port
        assert self.port, local
        return self

    def _is_ready(self):
        assert self.process.poll() is None, f"The server exited:\n{self.log}"
        return re.search(rf"^{self._last_line}: \S+\n", self.printed, re.M)

    def kill(self):
        """With no warning, like `kill -9`."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def restart(self, *flags):
        self.kill()
        return self.start(*flags)

    def manage(self, *arguments):
        """Run another command on this server's data."""
        return hexfront(*arguments, "--data-dir", self.data_dir, **self.settings)

    def run_python(self, code):
        """Run code in another process on this server's data, as a page of another replica would."""
        result = self.manage("shell", "--no-imports", "--command", code)
        assert result.returncode == 0, result.stderr
        return result.stdout

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def printed(self):
        return self._stdout.read_text(encoding="utf-8")

    @property
    def log(self):
        return self._stderr.read_text(encoding="utf-8", errors="replace")

    def link(self, role):
        """That role's link by way of loopback, whatever public address was printed."""
        return self.url + urlsplit(self.links[role]).path

    def connect(self, role, **options):
        return Client(self.link(role), **options)


def boot_of(page):
    return json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', page, re.S)[1])


class Client:
    """Opens a link as a browser would: `view` and `log` are kept up to date as messages are read.

    `cookie` is the header of a browser that is signed in. `heard` has every message's text.
    Nothing is read but inside `wait_for` and the methods that use it.
    """

    def __init__(self, link, *, acks=True, cookie="", **socket_options):
        tls = socket_options.get("ssl")
        opener = build_opener(ProxyHandler({}), HTTPSHandler(context=tls)).open if tls else fetch
        headers = {"Cookie": cookie} if cookie else {}
        with opener(Request(link, headers=headers), timeout=PATIENCE) as response:
            self.page = response.read().decode()
        self.boot = boot_of(self.page)
        self.address = f"{'wss' if tls else 'ws'}://{urlsplit(link).netloc}{self.boot['socket']}"
        self.acks = acks
        self.view, self.number, self.log, self.heard = None, None, [], []
        options = {
            "additional_headers": headers,
            "proxy": None,
            "max_size": None,
            "max_queue": None,
            "open_timeout": PATIENCE,
            "close_timeout": 1,
        }
        self.socket = connect(self.address, ping_interval=None, **options | socket_options).__enter__()
        self.wait_for("frame")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.socket.close()

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self, timeout=PATIENCE):
        self.heard.append(self.socket.recv(timeout))
        message = json.loads(self.heard[-1])
        if message["type"] in ("frame", "private_log"):
            self.log += message["log"]
        if message["type"] == "frame":
            self._apply(message)
        return message

    def _apply(self, frame):
        assert self.number is None or frame["number"] == self.number + 1, "A frame was lost or doubled"
        self.number = frame["number"]
        self.view = frame["view"] or patched(self.view, msgspec.convert(frame["patch"], Patch))
        if self.acks and self.number % 10 == 0:
            with suppress(ConnectionClosed):
                self.send({"type": "ack", "number": self.number})

    def wait_for(self, kind, **fields):
        while True:
            message = self.receive()
            if message["type"] == kind and fields.items() <= message.items():
                return message

    def until(self, condition):
        """Read until `condition(client)` holds."""
        while not condition(self):
            self.receive()

    def until_closed(self):
        """Read to the end, and return the close code."""
        try:
            self.until(lambda _: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def command(self, do, *, command_id=None, **fields):
        """Returns why it was refused, or None. By then this client has the command's frame."""
        command_id = command_id or uuid.uuid4().hex
        self.send({"type": "command", "id": command_id, "command": {"do": do, **fields}})
        return self.wait_for("receipt", id=command_id)["refused"]

    def ask(self, ask, **fields):
        question_id = uuid.uuid4().hex
        self.send({"type": "question", "id": question_id, "question": {"ask": ask, **fields}})
        return self.wait_for("reply", id=question_id)["reply"]

    def older(self, before):
        self.send({"type": "older", "before": before})
        return self.wait_for("history")["log"]

    @property
    def sentences(self):
        return ["".join(span["text"] for span in line["spans"]) for line in self.log]

    def hear(self, text):
        """Read until the log has a line with this text."""
        self.until(lambda client: any(text in sentence for sentence in client.sentences))
