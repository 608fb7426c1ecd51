"""How fast and how well the autopilot plays each game.

    python -m benchmarks.autopilot [--runs 200] [--seed 0] [--only MEASURE ...] [--soak 1000] [GAME ...]

`speed` is the wall time of `--runs` runs of the demo on every core, and the slowest turn in ten of them. The rest
are mirrored fights, with sides and first turn alternated. `control` and `plain` count its wins against its own
attack-only policy, in a Control mission and with no mission. `random` counts those against random legal play.
`fairness` is the party's share of the decided fights when it plays both sides. `--soak` plays that many more
fights, a third each by the autopilot, at random and under fog, and stops at the first fault.
"""

import argparse
import random
import time
from collections import Counter
from functools import partial
from multiprocessing import Pool
from typing import Any

from benchmarks.mirrors import RIVALS, mirrored
from combat.conformance.random_play import random_decision
from combat.conformance.soak import soak
from combat.engine.registry import installed, ruleset_named
from combat.engine.scene import Scene
from combat.engine.state import PARTY
from combat.scenarios.scenario import Scenario, read_scenario
from combat.tactics.autopilot import decide, deciding_side
from combat.tactics.parallel_runs import runs_of
from combat.tactics.policy import Policy
from combat.tactics.simulation import Player, chance_of, run_of, seeds, summary_of


def demo(game: str) -> Scenario:
    return read_scenario(ruleset_named(game).demo)


def slowest_turn(scenario: Scenario) -> float:
    turns: Counter[tuple[str, int, int]] = Counter()
    for seed in seeds(0, 10):

        def timed(scene: Scene[Any], seed: str = seed) -> dict[str, Any] | None:
            start = time.perf_counter_ns()
            command = decide(scene)
            turns[seed, scene.round, len(scene.state.turn.done)] += time.perf_counter_ns() - start
            return command

        run_of(scenario, seed, timed)
    return max(turns.values()) / 1e9


def _random_player(seed: str) -> Player:
    chooser = random.Random(seed)
    return lambda scene: decision.command if (decision := random_decision(scene, chooser)) else None


def match(measure: str, game: str, seed: int, index: int) -> str:
    """How one mirrored fight ends for the full policy: "won", "drawn" or "lost"."""
    name = f"{measure}-{seed}-{index}"
    ours = PARTY if measure == "fairness" else (PARTY, RIVALS)[index // 2 % 2]
    rivals: dict[str, Player] = {"random": _random_player(name), "fairness": decide}
    rival = rivals.get(measure, partial(decide, policy=Policy.ATTACK_ONLY))

    def player(scene: Scene[Any]) -> dict[str, Any] | None:
        return decide(scene) if deciding_side(scene) == ours else rival(scene)

    scenario = mirrored(game, index % 2 == 1, "control" if measure == "control" else None)
    winner = run_of(scenario, name, player).winner
    return "drawn" if winner is None else "won" if winner == ours else "lost"


def soak_one(game: str, index: int) -> int:
    return soak(demo(game), index)


def _speed(game: str, seed: int, runs: int) -> str:
    scenario, start = demo(game), time.perf_counter()
    summary = summary_of(scenario, runs_of(scenario, seeds(seed, runs)))
    return (
        f"{runs} runs of {len(scenario.state.units)} units in {time.perf_counter() - start:.1f} s; "
        f"wins {summary.wins}, draws {summary.draws}; slowest turn {slowest_turn(scenario):.3f} s"
    )


def _strength(measure: str, game: str, seed: int, runs: int) -> str:
    with Pool() as pool:
        ends = Counter(pool.map(partial(match, measure, game, seed), range(runs)))
    chance = chance_of(ends["won"], runs - ends["drawn"] * (measure == "fairness"))
    return (
        f"won {ends['won']}, drew {ends['drawn']} and lost {ends['lost']} of {runs}: "
        f"{chance.share:.0%} ({chance.low:.0%} to {chance.high:.0%})"
    )


def main() -> None:
    measures = ("speed", "control", "plain", "random", "fairness")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", action="append", choices=measures)
    parser.add_argument("--soak", type=int, default=0)
    options = parser.parse_args()
    for game in options.games or installed():
        for measure in (options.only or measures) if options.runs else ():
            play = _speed if measure == "speed" else partial(_strength, measure)
            print(f"{game}, {measure}: {play(game, options.seed, options.runs)}", flush=True)
        if options.soak:
            with Pool() as pool:
                commands = pool.starmap(soak_one, [(game, index) for index in range(options.soak)])
            print(
                f"{game}: soaked in {options.soak} fights, {sum(commands)} commands, with no fault",
                flush=True,
            )


if __name__ == "__main__":
    main()
