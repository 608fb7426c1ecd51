import argparse
import asyncio
import math
import platform
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, AsyncExitStack
from statistics import median
from time import perf_counter
from typing import NamedTuple

import psutil

from benchmarks.server import closing, growth, hosts
from benchmarks.server.crowd import audience, joined, play
from benchmarks.server.fight import SHEETS, Fight, script_of
from benchmarks.server.hosts import Host
from vtt.site.folders import allow_open_files

REFERENCE = Fight()
_WARM_UP = 20
_JOINS = 100


class Run(NamedTuple):
    """All for one command. Times are in ms."""

    cpu: float
    p50: float
    p99: float
    stored: float


def p99(delays: list[float]) -> float:
    return 1000 * sorted(delays)[math.ceil(0.99 * len(delays)) - 1]


async def measure(
    server: AbstractContextManager[Host],
    commands: int,
    *,
    spectators: int = 0,
    history: int = _WARM_UP,
    every: float = 0,
) -> Run:
    script = script_of(REFERENCE, history + commands)
    with server as host:
        (table,) = host.tables
        async with joined(table.seats) as seats:
            await play(seats, script[:history])
            async with audience(table, spectators, commands):
                stored, cpu = host.stored_bytes(), host.cpu_seconds()
                delays = await play(seats, script[history:], every)
            cpu, stored = host.cpu_seconds() - cpu, host.stored_bytes() - stored
    return Run(1000 * cpu / commands, 1000 * median(delays), p99(delays), stored / commands)


async def by_turns(commands: int, *fights: tuple[Fight, int]) -> list[tuple[float, float]]:
    """CPU a command and the median wait to join, in ms, for each fight after its length of history.

    The servers run together and take a command each by turns, so that a drift in the machine's speed cancels.
    """
    async with AsyncExitStack() as stack:
        tables = []
        for fight, history in fights:
            script = script_of(fight, history + commands + _JOINS)
            host = stack.enter_context(hosts.hexfront(fight))
            seats = await stack.enter_async_context(joined(host.tables[0].seats))
            await play(seats, script[:history])
            tables.append((host, seats, iter(script[history:])))
        before = [host.cpu_seconds() for host, _, _ in tables]
        for _ in range(commands):
            for _, seats, orders in tables:
                await play(seats, [next(orders)])
        spent = [host.cpu_seconds() - start for (host, _, _), start in zip(tables, before, strict=True)]
        joins: list[list[float]] = [[] for _ in tables]
        for _ in range(_JOINS):
            for (host, seats, orders), waits in zip(tables, joins, strict=True):
                # After a command, no first frame is ready made.
                await play(seats, [next(orders)])
                start = perf_counter()
                async with joined([host.tables[0].seats[1]]):
                    waits.append(perf_counter() - start)
    return [(1000 * cpu / commands, 1000 * median(waits)) for cpu, waits in zip(spent, joins, strict=True)]


def row(name: str, ours: float, other: float, most: float, unit: str = "ms") -> None:
    ratio = ours / other if other else math.inf
    verdict = "met" if ratio <= most else "**missed**"
    print(
        f"| {name} | {ours:.1f} {unit} | {other:.1f} {unit} | {ratio:.2f} | {most:g} | {verdict} |",
        flush=True,
    )


async def beside_the_relay(scale: float) -> None:
    for sockets, commands, most in ((6, 1000, 1.5), (50, 400, 0.35), (200, 200, 0.2)):
        count, spectators = math.ceil(commands * scale), sockets - 6
        ours = await measure(hosts.hexfront(REFERENCE), count, spectators=spectators)
        for name, keeps in (("plain relay", False), ("tuned relay", True)):
            relay = await measure(hosts.relay(keeps_connection=keeps), count, spectators=spectators)
            row(f"CPU a command at {sockets} sockets, against the {name}", ours.cpu, relay.cpu, most)
            if not spectators:
                row(f"Command to last player, p99, against the {name}", ours.p99, relay.p99, 3)
        if not spectators:
            row("Stored a command, against 4 kB", ours.stored / 1000, 4, 1, "kB")


async def with_an_audience(scale: float) -> None:
    count, size = math.ceil(100 * scale), math.ceil(1000 * scale)
    alone = await measure(hosts.hexfront(REFERENCE), count, every=1)
    watched = await measure(hosts.hexfront(REFERENCE), count, every=1, spectators=size)
    row(f"p99 with {size:,} spectators, against none", watched.p99, alone.p99, 2)
    row("The same, median", watched.p50, alone.p50, 2)


async def many_tables(scale: float) -> None:
    count, tables = math.ceil(50 * scale), math.ceil(100 * scale)
    alone = await measure(hosts.hexfront(REFERENCE), count, every=2, history=0)
    script = script_of(REFERENCE, count)
    with hosts.hexfront(REFERENCE, tables) as host:
        async with AsyncExitStack() as stack:
            seated = [await stack.enter_async_context(joined(table.seats)) for table in host.tables]

            async def staggered(index: int) -> list[float]:
                await asyncio.sleep(2 * index / tables)
                return await play(seated[index], script, every=2)

            start, cpu = perf_counter(), host.cpu_seconds()
            delays = [
                delay for each in await asyncio.gather(*map(staggered, range(tables))) for delay in each
            ]
            busy = (host.cpu_seconds() - cpu) / (perf_counter() - start)
            row(f"p99 at {tables} tables ({busy:.0%} of a core), against one", p99(delays), alone.p99, 10)
            row("Their memory, against 400 MB", host.process.memory_info().rss / 1e6, 400, 1, "MB")


async def closed_tables(scale: float) -> None:
    tables = 3 * math.ceil(100 * scale)
    sizes = await closing.memory_after_each(Fight(200, columns=80, rows=60), tables)
    third = tables // 3
    name = f"Memory after {tables} large tables have come and gone, against after {third}"
    row(name, sizes[-1], sizes[third - 1], 1.1, "MB")


async def ten_times_the_units(scale: float) -> None:
    for game in SHEETS:
        usual, larger = await growth.costs(game, math.ceil(20 * scale))
        for kind, most in growth.TARGETS.items():
            row(f"{kind} with ten times the units, in {game}", larger[kind], usual[kind], most)


async def ten_times(scale: float) -> None:
    count = math.ceil(300 * scale)
    large = Fight(columns=125, rows=96)
    larger = {
        "hexes": (large, count, 2),
        "hexes, the units spread over all of them": (large._replace(is_spread=True), count, 2),
        "history": (REFERENCE, 10 * count, 2),
    }
    for name, (fight, history, most) in larger.items():
        (usual, usual_join), (cpu, join) = await by_turns(count, (REFERENCE, count), (fight, history))
        row(f"CPU a command with ten times the {name}", cpu, usual, most)
        if history > count:
            row("Joining with ten times the history (a tenth allowed for noise)", join, usual_join, 1.1)


PARTS: dict[str, Callable[[float], Awaitable[None]]] = {
    "relay": beside_the_relay,
    "audience": with_an_audience,
    "tables": many_tables,
    "closed": closed_tables,
    "units": ten_times_the_units,
    "growth": ten_times,
}


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.server")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the work, to see that it runs")
    options = parser.parse_args()
    allow_open_files(2000)
    others = psutil.cpu_percent(1)
    print(
        f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores ({others:.0f}% busy before the run), "
        f"Python {platform.python_version()}\n\n| Measure | Hexfront | Against | Ratio | At most | |\n{'|---' * 6}|"
    )
    for name in options.only or PARTS:
        await PARTS[name](0.02 if options.quick else 1)


if __name__ == "__main__":
    asyncio.run(main())
