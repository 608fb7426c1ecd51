"""How fast and how well the autopilot plays each game.

    python -m benchmarks.autopilot [--runs 200] [--seed 0] [--only MEASURE ...] [--soak 1000]
                                   [--processes N] [GAME ...]

`demo` plays the game's demo, and gives who won, by what, and the processor time of a run and of a turn. The rest
are mirrored fights, with sides and first turn alternated. `control` and `plain` count its wins against its own
attack-only policy, in a Control mission and with no mission. `random` counts those against random legal play.
`fairness` is the party's share of the decided fights when it plays both sides. `--soak` plays that many more
fights, a third each by the autopilot, at random and under fog, and stops at the first fault.
"""

import argparse
import random
import time
from collections import Counter
from functools import cache, partial
from itertools import groupby, pairwise
from multiprocessing.pool import Pool
from statistics import median
from typing import Any

from benchmarks.mirrors import RIVALS, mirrored
from combat.conformance.random_play import random_decision
from combat.conformance.soak import soak
from combat.engine.registry import installed, ruleset_named
from combat.engine.scene import Scene
from combat.engine.state import PARTY
from combat.scenarios.scenario import Scenario, read_scenario
from combat.tactics.autopilot import decide, deciding_side
from combat.tactics.policy import Policy
from combat.tactics.simulation import Chance, Player, Run, chance_of, run_of, seeds, summary_of


@cache
def demo(game: str) -> Scenario:
    return read_scenario(ruleset_named(game).demo)


def timed_run(game: str, seed: str) -> tuple[Run, list[float]]:
    """A run of the demo, and each turn's processor time: deciding its commands and carrying them out."""
    marks: list[tuple[tuple[int, int], float]] = []

    def player(scene: Scene[Any]) -> dict[str, Any] | None:
        marks.append(((scene.round, len(scene.state.turn.done)), time.process_time()))
        return decide(scene)

    run = run_of(demo(game), seed, player)
    starts = [next(each)[1] for _, each in groupby(marks, key=lambda mark: mark[0])]
    return run, [end - start for start, end in pairwise([*starts, time.process_time()])]


def _random_player(seed: str) -> Player:
    chooser = random.Random(seed)
    return lambda scene: decision.command if (decision := random_decision(scene, chooser)) else None


def match(measure: str, game: str, seed: int, index: int) -> str:
    """How one mirrored fight ends for the full policy: "won", "drawn" or "lost"."""
    name = f"{measure}-{seed}-{index}"
    ours = PARTY if measure == "fairness" else (PARTY, RIVALS)[index // 2 % 2]
    policy = Policy.FULL if measure == "fairness" else Policy.ATTACK_ONLY
    rival: Player = _random_player(name) if measure == "random" else partial(decide, policy=policy)

    def player(scene: Scene[Any]) -> dict[str, Any] | None:
        return decide(scene) if deciding_side(scene) == ours else rival(scene)

    scenario = mirrored(game, index % 2 == 1, "control" if measure == "control" else None)
    winner = run_of(scenario, name, player).winner
    return "drawn" if winner is None else "won" if winner == ours else "lost"


def soak_one(game: str, index: int) -> int:
    return soak(demo(game), index)


def _demo(pool: Pool, game: str, seed: int, runs: int) -> str:
    timed = pool.map(partial(timed_run, game), seeds(seed, runs))
    summary = summary_of(demo(game), (run for run, _ in timed))
    turns = [turn for _, each in timed for turn in each]
    return (
        f"the party won {_worded(summary.chances[PARTY])}; wins {summary.wins_by}, draws {summary.draws_by}; "
        f"rounds {summary.rounds}; {sum(turns) / runs:.2f} s a run; "
        f"median turn {median(turns):.3f} s, slowest {max(turns):.3f} s"
    )


def _strength(measure: str, pool: Pool, game: str, seed: int, runs: int) -> str:
    ends = Counter(pool.map(partial(match, measure, game, seed), range(runs)))
    chance = chance_of(ends["won"], runs - ends["drawn"] * (measure == "fairness"))
    return f"won {ends['won']}, drew {ends['drawn']} and lost {ends['lost']} of {runs}: {_worded(chance)}"


def _worded(chance: Chance) -> str:
    return f"{chance.share:.0%} ({chance.low:.0%} to {chance.high:.0%})"


def main() -> None:
    measures = ("demo", "control", "plain", "random", "fairness")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", action="append", choices=measures)
    parser.add_argument("--soak", type=int, default=0)
    parser.add_argument("--processes", type=int, help="one for each core by default")
    options = parser.parse_args()
    with Pool(options.processes) as pool:
        for game in options.games or installed():
            for measure in (options.only or measures) if options.runs else ():
                play = _demo if measure == "demo" else partial(_strength, measure)
                print(f"{game}, {measure}: {play(pool, game, options.seed, options.runs)}", flush=True)
            if options.soak:
                commands = pool.starmap(soak_one, [(game, index) for index in range(options.soak)])
                print(
                    f"{game}: soaked in {options.soak} fights, {sum(commands)} commands, with no fault",
                    flush=True,
                )


if __name__ == "__main__":
    main()
