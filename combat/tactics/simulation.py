"""Play a fight out with the autopilot on every side, and sum up many such runs."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat.dice.rolling import RandomDice
from combat.engine.commands import AUTOPILOT
from combat.engine.missions.judging import tally_of
from combat.engine.missions.presence import objectives_of, sides_after
from combat.engine.missions.verdicts import scores_of
from combat.engine.missions.wording import title_of
from combat.engine.refusals import Refusal
from combat.engine.scene import Scene
from combat.engine.state import State, Turn
from combat.missions.definition import Hold, Objective
from combat.scenarios.in_memory_table import InMemoryTable
from combat.scenarios.opening import opened
from combat.scenarios.scenario import Scenario
from combat.tactics.autopilot import decide

MAX_RUNS = 10_000
ROUND_LIMIT = 30
CAVEAT = (
    "The autopilot plays one turn at a time. It ignores abilities that are not automated, and only estimates what "
    "the rest are worth, so clever players will do better."
)
# No turn of any game takes this many commands, so a fight that needs more is stuck.
_COMMANDS_A_TURN = 200
_Z_95 = 1.96

Player = Callable[[Scene[Any]], dict[str, Any] | None]


class Stuck(RuntimeError):
    """A fault in a ruleset or the autopilot, never in the encounter."""


class Run(Struct, frozen=True):
    """Its `seed` plays it again exactly. `cause` says what decided it, and `met` has the objectives met by side."""

    seed: str
    winner: str | None
    rounds: int
    downed: tuple[str, ...]
    cause: str = ""
    met: tuple[tuple[str, str], ...] = ()
    scores: dict[str, int] = {}


class Chance(Struct, frozen=True):
    """A share of the runs, with its 95% Wilson interval."""

    share: float
    low: float
    high: float


class ObjectiveResult(Struct, frozen=True):
    """How often one side met an objective."""

    id: str
    title: str
    side: str
    met: Chance


class Summary(Struct, frozen=True):
    """`rounds` counts the runs that lasted each number of rounds. `downed` is each unit's risk, by id.

    `wins_by` and `draws_by` count the runs by what decided them, such as an objective's title. `scores` are means.
    """

    runs: int
    wins: dict[str, int]
    draws: int
    chances: dict[str, Chance]
    rounds: dict[str, int]
    downed: dict[str, Chance]
    wins_by: dict[str, dict[str, int]] = {}
    draws_by: dict[str, int] = {}
    objectives: tuple[ObjectiveResult, ...] = ()
    scores: dict[str, float] = {}


def unfit_to_simulate(state: State[Any]) -> str | None:
    if len({unit.side for unit in state.units.values()}) < 2:
        return "A fight needs units on at least two sides."
    return None


def seeds(seed: int, runs: int) -> list[str]:
    return [f"{seed}-{index}" for index in range(runs)]


def played_out(scenario: Scenario, seed: str, player: Player = decide) -> InMemoryTable[Any]:
    """Every commit of one run. Free play becomes the game's own turn order, and ambushers start in the open."""
    dice = RandomDice(seed)
    table = InMemoryTable(
        scenario.ruleset, opened(scenario._replace(state=_unattended(scenario.state)), dice)
    )
    turn, commands = None, 0
    while (state := table.state).phase != "ended":
        now = (state.turn.round, len(state.turn.done))
        turn, commands = now, commands + 1 if now == turn else 0
        # With nobody to fight, or nobody able to, the fight is a draw.
        command = player(table.scene) or {"do": "end_combat"}
        outcome = table.send(command, dice, AUTOPILOT)
        if isinstance(outcome, Refusal) or commands > _COMMANDS_A_TURN:
            raise Stuck(f"Run {seed} is stuck in round {state.turn.round} at {command}: {outcome!s:.200}")
    return table


def run_of(scenario: Scenario, seed: str, player: Player = decide) -> Run:
    end = played_out(scenario, seed, player).scene
    downed = tuple(
        key for key in scenario.state.units if key not in end.state.units or end.defeated(end.unit(key))
    )
    state, rounds = end.state, min(end.round, end.state.settings.round_limit or end.round)
    met = tuple(
        (each.id, side)
        for each in objectives_of(state)
        for side in sides_after(end, each)
        if _is_met(state, each, side)
    )
    return Run(seed, state.winner, rounds, downed, _cause(end), met, scores_of(end) if state.mission else {})


def _is_met(state: State[Any], objective: Objective, side: str) -> bool:
    return tally_of(state.progress.of(objective.id), side).status == "met"


def _cause(end: Scene[Any]) -> str:
    if verdict := end.state.progress.verdict:
        return verdict.cause
    if end.state.winner:
        return "Last side standing"
    return "Out of time" if end.units else "Nobody left standing"


def summary_of(scenario: Scenario, played: Iterable[Run]) -> Summary:
    runs = list(played)
    winners = Counter(run.winner for run in runs)
    downs = Counter(unit for run in runs for unit in run.downed)
    sides = (*(unit.side for unit in scenario.state.units.values()), *filter(None, winners))
    wins = {side: winners[side] for side in sides}
    scene, met = Scene(scenario.ruleset, scenario.state), Counter(each for run in runs for each in run.met)

    def causes(winner: str | None) -> dict[str, int]:
        return dict(Counter(run.cause for run in runs if run.winner == winner).most_common())

    return Summary(
        runs=len(runs),
        wins=wins,
        draws=winners[None],
        chances={side: chance_of(count, len(runs)) for side, count in wins.items()},
        rounds={str(rounds): count for rounds, count in sorted(Counter(run.rounds for run in runs).items())},
        downed={unit: chance_of(downs[unit], len(runs)) for unit in scenario.state.units},
        wins_by={side: causes(side) for side in wins},
        draws_by=causes(None),
        objectives=tuple(
            ObjectiveResult(each.id, title_of(scene, each), side, chance_of(met[each.id, side], len(runs)))
            for each in objectives_of(scenario.state)
            if not (isinstance(each, Hold) and each.judged == "each_round")
            for side in sides_after(scene, each)
        ),
        scores={
            side: round(fmean(run.scores.get(side, 0) for run in runs), 2)
            for side in dict.fromkeys(side for run in runs for side in run.scores)
        },
    )


def chance_of(count: int, runs: int) -> Chance:
    share, weight = count / runs, _Z_95**2 / runs
    middle = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Chance(
        *(round(value, 4) for value in (share, max(0.0, middle - margin), min(1.0, middle + margin)))
    )


def _unattended(state: State[Any]) -> State[Any]:
    """With no GM, nobody would end the fight, reveal a hidden unit or lift painted fog."""
    settings = state.settings
    return replace(
        state,
        settings=replace(
            settings,
            ends_itself=True,
            round_limit=settings.round_limit or ROUND_LIMIT,
            fog="off" if settings.fog == "painted" else settings.fog,
        ),
        turn=Turn() if state.turn.mode == "free" else state.turn,
        units={
            key: replace(unit, hidden=unit.arrives is not None or unit.on_call)
            for key, unit in state.units.items()
        },
    )
