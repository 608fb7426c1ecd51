"""The server's memory as tables are opened, played for a moment and left."""

from benchmarks.server import hosts
from benchmarks.server.crowd import joined, play
from benchmarks.server.fight import Fight, script_of

_COMMANDS = 4


async def memory_after_each(fight: Fight, tables: int) -> list[float]:
    """In MB."""
    script, sizes = script_of(fight, _COMMANDS), []
    with hosts.hexfront(fight, tables) as host:
        for table in host.tables:
            async with joined(table.seats) as seats:
                await play(seats, script)
            sizes.append(host.process.memory_info().rss / 1e6)
    return sizes
