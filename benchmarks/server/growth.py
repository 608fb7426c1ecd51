"""What each kind of work costs the server in one game, with the usual units and with ten times as many."""

from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack

from benchmarks.server import hosts
from benchmarks.server.crowd import Reader, joined, play
from benchmarks.server.fight import PLAYERS, WEAPON, Fight, Order, scenario_of, script_of
from combat.hexes.coords import Hex

# The most that each may grow.
TARGETS = {"Chat": 2, "A door": 10, "Danger": 10, "Aiming": 10, "A move or an attack": 10}
# Processor time is counted in ticks of 10 ms, so what is cheap is measured several at a time.
_LINES_A_ROUND = 20
_COMMANDS_A_ROUND = 4


async def costs(game: str, rounds: int) -> list[dict[str, float]]:
    """CPU in ms for one of each kind, at 20 units and at 200. The two servers work by turns, which cancels drift."""
    spent: list[Counter[str]] = [Counter(), Counter()]
    counts: Counter[str] = Counter()
    async with AsyncExitStack() as stack:
        servers, plans = [], []
        for units in (20, 200):
            fight = Fight(units, game=game, has_door=True)
            servers.append(host := stack.enter_context(hosts.hexfront(fight)))
            plans.append(_work(fight, await stack.enter_async_context(joined(host.tables[0].seats)), rounds))
        for both in zip(*plans, strict=True):
            for (kind, _, work), host, seconds in zip(both, servers, spent, strict=True):
                before = host.cpu_seconds()
                await work
                seconds[kind] += host.cpu_seconds() - before
            counts[both[0][0]] += both[0][1]
    return [{kind: 1000 * seconds[kind] / counts[kind] for kind in TARGETS} for seconds in spent]


def _work(fight: Fight, seats: list[Reader], rounds: int) -> Iterator[tuple[str, int, Awaitable[object]]]:
    """Each piece of work, with its kind and how many of that kind it holds."""
    beyond = Hex(*scenario_of(fight)["units"][0]["at"]).step(0)
    door, chat = (
        Order(1, {"do": "door", "unit": "u0", "beyond": beyond}),
        Order(1, {"do": "say", "text": "Go!"}),
    )
    # An even number, so that the script finds the door shut. Each use makes a new board, so no answer is remembered.
    for number in range(2 * rounds):
        aim = {"ask": "aim", "unit": f"u{number % PLAYERS * 4}"}
        yield "Chat", _LINES_A_ROUND, play(seats, [chat] * _LINES_A_ROUND)
        yield "A door", 1, play(seats, [door])
        yield "Danger", 1, seats[1].ask(aim | {"offer": "move", "danger": True})
        yield "Aiming", 1, seats[1].ask(aim | {"offer": f"attack:{WEAPON}"})
    script = script_of(fight, 2 * rounds * _COMMANDS_A_ROUND)
    for first in range(0, len(script), _COMMANDS_A_ROUND):
        yield "A move or an attack", _COMMANDS_A_ROUND, play(seats, script[first : first + _COMMANDS_A_ROUND])
