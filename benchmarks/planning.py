"""How long a player waits for the answers that planning a turn takes: `python -m benchmarks.planning [GAME ...]`.

Method. The autopilot plays the first rounds of each demo. As each of the party's turns begins, its player points at
hexes spread over all that the unit can reach, and at each lays out the best attack from there. A figure is the
processor time to work out one reply and encode it. Every hex is new to the server, and nothing is asked twice.
The GM's card is timed too, because for whoever may read the target's sheet it works out the chance of a kill.
"""

import argparse
import gc
import time
from collections import defaultdict
from statistics import median

import msgspec

from benchmarks.autopilot import demo
from combat.conformance.random_play import commander
from combat.dice.rolling import RandomDice
from combat.engine.commands import AUTOPILOT, GM, Actor
from combat.engine.offers import Pick
from combat.engine.registry import installed
from combat.engine.state import PARTY
from combat.projection.questions import (
    Aim,
    AskAim,
    AskForecast,
    AskOffers,
    AskPlan,
    Forecast,
    Offers,
    PlannedMove,
    Question,
    Reply,
)
from combat.projection.replies import reply_to
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.opening import opened
from combat.tactics.autopilot import decide

ROUNDS, HEXES = 3, 12


def timings(game: str) -> dict[str, list[float]]:
    scenario, dice = demo(game), RandomDice(0)
    table = InMemoryTable(scenario.ruleset, opened(scenario, dice))
    taken: dict[str, list[float]] = defaultdict(list)

    def ask(name: str, actor: Actor, question: Question) -> Reply:
        start = time.process_time()
        reply = reply_to(table.ruleset, table.state, actor, question)
        msgspec.json.encode(reply)
        taken[name].append((time.process_time() - start) * 1000)
        return reply

    def plan_turn(key: str) -> None:
        player = commander(table.scene, table.state.units[key])
        listed = reply_to(table.ruleset, table.state, player, AskOffers(key))
        offers = listed.offers if isinstance(listed, Offers) else ()
        walk = next((each.id for each in offers if each.aim == "path" and not each.refused), "")
        aim = reply_to(table.ruleset, table.state, player, AskAim(key, walk))
        hexes = aim.overlays[-1].hexes if isinstance(aim, Aim) and aim.overlays else ()
        for at in hexes[:: max(1, len(hexes) // HEXES)]:
            move = PlannedMove(walk, Pick(hex=at))
            seen = ask("Forecast for a hex", player, AskForecast(key, move))
            for shot in (
                [each.shots[0] for each in seen.enemies if each.shots][:1]
                if isinstance(seen, Forecast)
                else ()
            ):
                ask("Targets after the move", player, AskAim(key, shot.offer, after=move))
                ask("Move and attack, with damage", player, AskPlan(key, shot.offer, shot.pick, after=move))
                ask("The same for the GM", GM, AskPlan(key, shot.offer, shot.pick, after=move))

    planned = set()
    while table.state.turn.round <= ROUNDS and (command := decide(table.scene)):
        unit = table.state.units.get(command.get("unit", ""))
        if (
            unit
            and unit.side == PARTY
            and not table.state.prompt
            and (unit.id, table.scene.round) not in planned
        ):
            planned.add((unit.id, table.scene.round))
            plan_turn(unit.id)
        table.send(command, dice, AUTOPILOT)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=list(installed()))
    # As the server does, or a collection of everything that was imported would land in some reply.
    gc.set_threshold(20_000, 10, 50)
    gc.freeze()
    for game in parser.parse_args().games:
        for name, taken in timings(game).items():
            print(
                f"{game}: {name}: median {median(taken):.1f} ms, worst {max(taken):.1f} ms, of {len(taken)}"
            )


if __name__ == "__main__":
    main()
