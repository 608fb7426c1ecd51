"""`hexfront simulate`: needs no database, no data folder and no Django."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from combat.engine.missions.problems import problems_of
from combat.engine.scene import Scene
from combat.scenarios.errors import BadInput
from combat.scenarios.scenario import Scenario, read_scenario
from combat.tactics.parallel_runs import runs_of
from combat.tactics.simulation import (
    CAVEAT,
    MAX_RUNS,
    Chance,
    Summary,
    chance_of,
    seeds,
    summary_of,
    unfit_to_simulate,
)
from vtt.formats.content import add_content_flag, content_in, sheet_filler
from vtt.formats.maps import read_map_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a scenario file")
    add_content_flag(parser)
    parser.add_argument(
        "--runs", metavar="N", type=int, default=200, help="how often to play it (default: 200)"
    )
    parser.add_argument(
        "--seed", metavar="S", type=int, default=0, help="the same seed gives the same result"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(options: Namespace) -> None:
    if not 1 <= options.runs <= MAX_RUNS:
        raise BadInput(f"--runs: {options.runs} is not from 1 to {MAX_RUNS:,}.")
    scenario = read_scenario(options.file, read_map_file, sheet_filler(content_in(options.content)))
    if reason := unfit_to_simulate(scenario.state):
        raise BadInput(f"{options.file}: units: {reason}")
    if problems := problems_of(Scene(scenario.ruleset, scenario.state)):
        raise BadInput(f"{options.file}: mission: {problems[0]}")
    errors = Console(stderr=True)
    runs = runs_of(scenario, seeds(options.seed, options.runs))
    shown = track(
        runs, "Fighting", options.runs, console=errors, transient=True, disable=not errors.is_terminal
    )
    summary = summary_of(scenario, shown)
    if options.json:
        print(msgspec.json.encode(summary).decode())
    else:
        _report(scenario, summary)


def _report(scenario: Scenario, summary: Summary) -> None:
    def table(title: str, chances: list[tuple[str, Chance]]) -> Table:
        rows = Table(title, "Chance", "95% interval", box=None)
        for name, chance in chances:
            rows.add_row(Text(name), f"{chance.share:.0%}", f"{chance.low:.0%} to {chance.high:.0%}")
        return rows

    console = Console(highlight=False, markup=False)
    runs = "1 run" if summary.runs == 1 else f"{summary.runs} runs"
    console.print(f"{scenario.state.name}: {runs}, {summary.draws} drawn\n")
    console.print(table("Wins", list(summary.chances.items())), "")
    if scenario.state.mission:
        ends = [*summary.wins_by.items(), ("Draw", summary.draws_by)]
        decided = [
            (f"{side}: {cause}", chance_of(count, summary.runs))
            for side, by in ends
            for cause, count in by.items()
        ]
        console.print(table("Decided by", decided), "")
    if summary.objectives:
        met = [(f"{each.side}: {each.title}", each.met) for each in summary.objectives]
        console.print(table("Objective met", met), "")
    if summary.scores:
        console.print(
            "Mean score: " + ", ".join(f"{side} {score:g}" for side, score in summary.scores.items()), "\n"
        )
    units = scenario.state.units
    console.print(
        table("Goes down", [(units[key].name, chance) for key, chance in summary.downed.items()]), ""
    )
    console.print("Rounds: " + ", ".join(f"{rounds} (×{count})" for rounds, count in summary.rounds.items()))
    console.print(CAVEAT)
