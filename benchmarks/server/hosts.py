"""The two servers under test, each a real process on loopback with a new database."""

import json
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.server.fight import PLAYERS, Fight, scenario_of
from tests.support.servers import ROOT, Server, environment
from tests.support.services import eventually, free_port

_SEAT_TABLES = """
import json
from pathlib import Path
from combat.scenarios.scenario import read_scenario
from vtt.campaigns.models import Campaign, Seat
from vtt.play.demos import open_table

scenario, tables = read_scenario(Path({path!r})), []
for origin in map(str, range({count})):
    links = open_table(origin, scenario, afresh=False).links
    campaign = Campaign.objects.get(origin=origin)
    players = [Seat.objects.create(campaign=campaign, name=f"Player {{n}}") for n in range({players})]
    tables.append([links["GM"], *(seat.get_absolute_url() for seat in players), links["Spectator"]])
print(json.dumps(tables))
"""


class Table(NamedTuple):
    """Socket addresses. The GM's is the first of the `seats`."""

    seats: list[str]
    watch: str


class Host(NamedTuple):
    process: psutil.Process
    tables: list[Table]
    data: Path

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def stored_bytes(self) -> int:
        with closing(sqlite3.connect(self.data / "hexfront.sqlite3")) as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(database.execute(query).fetchone()[0])


@contextmanager
def hexfront(fight: Fight, tables: int = 1) -> Iterator[Host]:
    with tempfile.TemporaryDirectory() as folder, Server(folder, scenario=scenario_of(fight)) as server:
        path = Path(folder, "scenario.json")
        made = json.loads(
            server.run_python(_SEAT_TABLES.format(path=str(path), count=tables, players=PLAYERS))
        )
        sockets = [[f"ws://127.0.0.1:{server.port}/ws{link}" for link in links] for links in made]
        seated = [Table(addresses[:-1], addresses[-1]) for addresses in sockets]
        try:
            yield Host(psutil.Process(server.process.pid), seated, server.data_dir)
        finally:
            print(server.log, end="", file=sys.stderr)


@contextmanager
def relay(*, keeps_connection: bool) -> Iterator[Host]:
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "daphne",
        "-v",
        "0",
        "-p",
        str(port),
        "benchmarks.server.relay:application",
    ]
    with tempfile.TemporaryDirectory() as folder:
        env = environment(HEXFRONT_DATA_DIR=folder, RELAY_KEEPS_CONNECTION="1" if keeps_connection else "")
        running = psutil.Popen(command, cwd=ROOT, env=env)
        try:
            eventually(lambda: running.net_connections("tcp"), "the relay to start")
            address = f"ws://127.0.0.1:{port}/"
            yield Host(running, [Table([address] * (1 + PLAYERS), address)], Path(folder))
        finally:
            running.kill()
            running.wait()
