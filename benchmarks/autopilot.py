"""How fast and how well the autopilot plays each game's demo.

    python -m benchmarks.autopilot [--runs 200] [--soak 1000] [GAME ...]

Speed is the wall time of `--runs` runs on every core, and the slowest turn in ten of them. Skill is the share of
mirrored fights won against random legal play, with sides and first turn alternated. Fairness is the party's share of
the decided fights when the autopilot plays both sides. `--soak` plays that many more fights, a third each by the
autopilot, at random and under fog, and stops at the first fault.
"""

import argparse
import random
import time
from collections import Counter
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
from combat.tactics.simulation import chance_of, run_of, seeds, summary_of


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


def beats_random(game: str, index: int) -> bool:
    piloted = (PARTY, RIVALS)[index // 2 % 2]
    chooser = random.Random(index)

    def player(scene: Scene[Any]) -> dict[str, Any] | None:
        if deciding_side(scene) == piloted:
            return decide(scene)
        decision = random_decision(scene, chooser)
        return decision.command if decision else None

    return run_of(mirrored(demo(game), index % 2 == 1), f"skill-{index}", player).winner == piloted


def mirror_winner(game: str, index: int) -> str | None:
    return run_of(mirrored(demo(game), index % 2 == 1), f"fair-{index}").winner


def soak_one(game: str, index: int) -> int:
    return soak(demo(game), index)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--soak", type=int, default=0)
    options = parser.parse_args()
    for game in options.games or installed():
        scenario = demo(game)
        if options.runs:
            start = time.perf_counter()
            summary = summary_of(scenario, runs_of(scenario, seeds(0, options.runs)))
            seconds = time.perf_counter() - start
            print(
                f"{game}: {options.runs} runs of {len(scenario.state.units)} units in {seconds:.1f} s",
                end="; ",
            )
            print(f"wins {summary.wins}, draws {summary.draws}; slowest turn {slowest_turn(scenario):.3f} s")
            with Pool() as pool:
                jobs = [(game, index) for index in range(options.runs)]
                print(f"  beats random play in {sum(pool.starmap(beats_random, jobs))} of {options.runs}")
                winners = Counter(pool.starmap(mirror_winner, jobs))
            even = chance_of(winners[PARTY], winners[PARTY] + winners[RIVALS])
            print(
                f"  mirrored: {even.share:.0%} ({even.low:.0%} to {even.high:.0%}), {winners[None]} draws",
                flush=True,
            )
        if options.soak:
            with Pool() as pool:
                commands = pool.starmap(soak_one, [(game, index) for index in range(options.soak)])
            print(
                f"{game}: soaked in {options.soak} fights, {sum(commands)} commands, with no fault",
                flush=True,
            )


if __name__ == "__main__":
    main()
