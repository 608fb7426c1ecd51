"""What darkness costs the server: `python -m benchmarks.light`.

Method. The reference fight's 20 units stand on a 200 x 200 map under sight fog. The same moves are played with the
map lit, and with it dark, 100 lamps of radius 6, and a light of radius 4 on each of the party. A figure is the
median processor time to resolve one command and build the views of the GM and the players.
"""

import random
import time
from statistics import median
from typing import Any

from benchmarks.server.fight import Fight, scenario_of, script_of
from combat.dice.rolling import RandomDice
from combat.engine.commands import GM
from combat.engine.refusals import Refusal
from combat.projection.audiences import GM_AUDIENCE, PUBLIC
from combat.projection.projecting import ViewCache, view_for
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.opening import opened
from combat.scenarios.scenario import scenario_from

FIGHT = Fight(columns=200, rows=200, has_door=True)
LAMPS = 100


def darkened(raw: dict[str, Any]) -> dict[str, Any]:
    chooser = random.Random(0)
    # A fifth of them are in the corner where the units are.
    places = [
        (chooser.randrange(side), chooser.randrange(side)) for side in [40, 200, 200, 200, 200] * (LAMPS // 5)
    ]
    lamps = [{"at": [column - row // 2, row], "radius": 6} for column, row in places]
    units = [unit | {"light": 4 * (unit["side"] == "players")} for unit in raw["units"]]
    return raw | {"map": raw["map"] | {"dark": True, "lights": lamps}, "units": units}


def report(name: str, raw: dict[str, Any]) -> None:
    scenario = scenario_from(raw, name)
    start = time.process_time()
    table = InMemoryTable(scenario.ruleset, opened(scenario, RandomDice(0)))
    opening = time.process_time() - start
    caches = {GM_AUDIENCE: ViewCache(), PUBLIC: ViewCache()}

    def milliseconds(commands: list[dict[str, Any]]) -> str:
        taken = []
        for command in commands:
            start = time.process_time()
            if not isinstance(table.send(command, RandomDice(0), GM), Refusal):
                for audience, cache in caches.items():
                    view_for(scenario.ruleset, table.state, audience, cache)
                taken.append(time.process_time() - start)
        return f"{median(taken) * 1000:.1f} ms"

    moves = [order.command for order in script_of(FIGHT, 200) if order.command["do"] == "move"]
    door = {"do": "set_edge", **raw["map"]["edges"][0]}
    print(
        f"{name}: opening {opening * 1000:.0f} ms, a move {milliseconds(moves)}, "
        f"a door {milliseconds([door | {'kind': kind} for kind in ['open_door', 'door'] * 5])}, "
        f"all lamps {milliseconds([{'do': 'switch_lights', 'lamps': on} for on in [False, True] * 5])}"
    )


def main() -> None:
    script_of(FIGHT, 200)
    report("Lit", scenario_of(FIGHT))
    report("Dark", darkened(scenario_of(FIGHT)))


if __name__ == "__main__":
    main()
