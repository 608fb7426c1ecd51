"""One server for all the tests of a process, on which each test opens campaigns of its own.

tests/conftest.py offers these fixtures everywhere. A test that stops or configures its server takes `start_server`.
"""

import json
import subprocess
import sys
import uuid
from contextlib import ExitStack

import pytest

from tests.support import shell
from tests.support.servers import ROOT, Client, Server, environment, with_skirmish


class SharedServer(Server):
    def __init__(self, folder):
        super().__init__(folder, env=with_skirmish(folder))
        self._shell = None
        self._read_up_to = 0

    def start(self):
        super().start()
        settings = {"DJANGO_SETTINGS_MODULE": "vtt.settings", "HEXFRONT_DATA_DIR": str(self.data_dir)}
        self._shell = subprocess.Popen(
            [sys.executable, "-m", shell.__name__],
            env=environment(**self.settings | settings),
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        return self

    def kill(self):
        super().kill()
        if self._shell:
            self._shell.kill()
            self._shell.communicate()
            self._shell = None

    def call(self, function, *arguments):
        """Run a function of the `shell` module in its process."""
        print(json.dumps([function.__name__, *arguments], default=str), file=self._shell.stdin, flush=True)
        answer = json.loads(self._shell.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def open_campaign(self, *, demo=None, scenario=None):
        # One test that brings the server down should not fail all those after it.
        if self.process is None or self.process.poll() is not None:
            self.restart()
        if isinstance(scenario, dict):
            (path := self.folder / f"{uuid.uuid4().hex}.json").write_text(json.dumps(scenario), "utf-8")
            scenario = path
        return ServedCampaign(self, *self.call(shell.open_campaign, demo, scenario))

    def check_log(self):
        """Each line is read once, so one that comes after its test has ended fails the next."""
        log = self.log if self.process else ""
        unread, self._read_up_to = log[self._read_up_to :], len(log)
        assert "Traceback" not in unread, unread


class ServedCampaign:
    """Stands in for a `Server` that serves one fight. `home` is the address of the campaign's pages."""

    def __init__(self, server, key, paths):
        self._server, self._key = server, key
        self.url, self.port = server.url, server.port
        self.home = f"{self.url}/campaigns/{key}/"
        self.links = {label.lower(): self.url + path for label, path in paths.items()}

    def link(self, role):
        return self.links[role]

    def connect(self, role, **options):
        return Client(self.link(role), **options)

    def run_python(self, code):
        """Run code in another process. It finds this `campaign`, and must leave the others alone."""
        return self._server.call(shell.run_python, code, self._key)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """It starts when the first campaign is opened."""
    server = SharedServer(tmp_path_factory.mktemp("shared"))
    yield server
    server.kill()
    server.check_log()


@pytest.fixture
def open_campaign(shared_server):
    """Call it with a `demo` or a `scenario`, as for a `Server`. The test fails if the server logs a traceback."""
    yield shared_server.open_campaign
    shared_server.check_log()


@pytest.fixture
def start_server(tmp_path):
    """Call it with a `Server`'s options for one that is this test's alone."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Server(tmp_path / uuid.uuid4().hex[:8], **options))
