"""Real PostgreSQL, Redis and Caddy processes on loopback, for as long as a test needs them."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

PATIENCE = 60

# With this set, every test that uses a database uses PostgreSQL.
ON_POSTGRESQL = os.environ.get("HEXFRONT_TEST_DATABASE") == "postgresql"


def eventually(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def program(name):
    """Its path. Without it the test is skipped, and the summary says why."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (debian and str(debian[-1]))
    if not found or os.name != "posix":
        pytest.skip(f"needs {name}, on Linux or macOS")
    return found


class Service:
    stop_signal = signal.SIGTERM
    user = None
    not_up = OSError

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="hexfront-service-"))
        self.env = dict(os.environ)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, user=self.user, cwd=self.folder, env=self.env
            )
        eventually(self._is_up, f"{self.command[0]} to start")
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log
        with suppress(self.not_up):
            self.connect().close()
            return True
        return False

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port))

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            self.process.wait(PATIENCE)


class Redis(Service):
    def __init__(self):
        redis = program("redis-server")
        super().__init__()
        self.command = [redis, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"


class PostgreSQL(Service):
    # An immediate shutdown, which PostgreSQL recovers from as from a crash.
    stop_signal = getattr(signal, "SIGQUIT", None)

    def __init__(self):
        initdb, postgres = program("initdb"), program("postgres")
        super().__init__()
        # On Windows on ARM it cannot be imported, and the other tests must still run.
        self._psycopg = import_module("psycopg")
        self.not_up = self._psycopg.OperationalError
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        options = ["--username=hexfront", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"], cwd=self.folder, user=self.user, check=True, capture_output=True
        )
        self.command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def connect(self):
        return self._psycopg.connect(self._url("postgres"), autocommit=True)

    def database(self, name):
        """The URL of a database, which is created if it is new."""
        with self.connect() as connection, suppress(self._psycopg.errors.DuplicateDatabase):
            connection.execute(f'CREATE DATABASE "{name}"')
        return self._url(name)

    def _url(self, name):
        return f"postgresql://hexfront@127.0.0.1:{self.port}/{name}"


class Caddy(Service):
    """The compose file's own Caddyfile, in front of local processes, with a certificate of its own."""

    def __init__(self, caddyfile):
        caddy = program("caddy")
        super().__init__()
        self.url = f"https://localhost:{self.port}"
        self.certificate = self.folder / "caddy/pki/authorities/local/root.crt"
        self.command = [caddy, "run", "--adapter", "caddyfile", "--config", str(caddyfile)]

    def in_front_of(self, *servers):
        options = ["default_bind 127.0.0.1", "auto_https disable_redirects", "skip_install_trust"]
        self.env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)) | {
            "HEXFRONT_PUBLIC_URL": self.url,
            "HEXFRONT_REPLICAS": " ".join(f"127.0.0.1:{server.port}" for server in servers),
            "CADDY_OPTIONS": "\n".join(options),
        }
        return self


@cache
def shared_postgresql():
    """One cluster for all the tests that never stop it."""
    cluster = PostgreSQL().start()
    atexit.register(cluster.__exit__)
    return cluster
