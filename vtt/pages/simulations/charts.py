"""A simulation's results, laid out for drawing. Lengths are percentages, as text that SVG takes in any locale."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from combat.engine.state import PARTY
from combat.tactics.simulation import Chance, chance_of
from vtt.simulations.work import RunResult, SimulationResults, SimulationSetup

_MOST_COLUMNS = 15
_RUNS_LISTED = 60
_OTHER_TONES = ("warn", "good", "accent")


def _percent(share: float) -> str:
    """What happened once is never shown as 0%, nor what failed once as 100%."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def _length(share: float) -> str:
    return f"{share:.2%}"


@dataclass(frozen=True)
class ChanceBar:
    label: str
    tone: str
    chance: Chance

    @property
    def figure(self) -> str:
        return _percent(self.chance.share)

    @property
    def interval(self) -> str:
        low, high = math.floor(self.chance.low * 100), math.ceil(self.chance.high * 100)
        return f"{low} to {high}%"

    @property
    def lengths(self) -> dict[str, str]:
        chance = self.chance
        return {"share": _length(chance.share), "low": _length(chance.low), "high": _length(chance.high)}


class Block(NamedTuple):
    label: str
    tone: str
    runs: int
    top: str
    height: str


class HistogramColumn(NamedTuple):
    label: str
    figure: str
    top: str
    blocks: list[Block]
    # Ranges are wider than their columns, so only every other one is written out.
    is_crowded: bool


class NumberedRun(NamedTuple):
    """Runs are counted from 1."""

    number: int
    result: RunResult


class RunGroup(NamedTuple):
    """The first runs that ended one way, and how many `more` did."""

    label: str
    tone: str
    runs: list[NumberedRun]
    more: int


class Charts:
    def __init__(self, setup: SimulationSetup, results: SimulationResults) -> None:
        self._units, self._summary = setup.units, results.summary
        self._runs = [NumberedRun(number, result) for number, result in enumerate(results.runs, 1)]
        self._sides = sorted(self._summary.wins, key=lambda side: side != PARTY)
        self._winners = [*self._sides, *([None] if self._summary.draws else [])]
        self.played = self._summary.runs

    @cached_property
    def wins(self) -> list[ChanceBar]:
        counts: dict[str | None, int] = {None: self._summary.draws, **dict(self._summary.wins.items())}
        return [
            ChanceBar(self._name(side), self._tone(side), chance_of(counts[side], self.played))
            for side in self._winners
        ]

    @cached_property
    def causes(self) -> list[tuple[str, list[ChanceBar]]]:
        """What decided each side's wins, and the draws. A fight with no mission has nothing to add."""
        summary = self._summary
        ends = {
            side: summary.draws_by if side is None else summary.wins_by.get(side) for side in self._winners
        }
        return [
            (
                self._result(side),
                [
                    ChanceBar(cause, self._tone(side), chance_of(count, self.played))
                    for cause, count in by.items()
                ],
            )
            for side, by in ends.items()
            if by and (summary.objectives or summary.scores)
        ]

    @cached_property
    def objectives(self) -> list[tuple[str, list[ChanceBar]]]:
        bars: dict[str, list[ChanceBar]] = {}
        for each in self._summary.objectives:
            bars.setdefault(self._name(each.side), []).append(
                ChanceBar(each.title, self._tone(each.side), each.met)
            )
        return list(bars.items())

    @cached_property
    def scores(self) -> str:
        return ", ".join(f"{self._name(side)} {score:.1f}" for side, score in self._summary.scores.items())

    @cached_property
    def risks(self) -> list[tuple[str, list[ChanceBar]]]:
        downed = self._summary.downed

        def bars(side: str) -> list[ChanceBar]:
            own = [each for each in self._units if each.side == side]
            own.sort(key=lambda each: -downed[each.id].share)
            return [ChanceBar(each.name, self._tone(side), downed[each.id]) for each in own]

        return [(self._name(side), bars(side)) for side in self._sides]

    @cached_property
    def nobody_down(self) -> ChanceBar | None:
        """The chance that none of the party goes down."""
        count = sum(not run.result.fallen for run in self._runs)
        return ChanceBar("", "good", chance_of(count, self.played)) if PARTY in self._sides else None

    @cached_property
    def length(self) -> dict[str, int]:
        """At least four runs in five lie from `low` to `high` rounds."""
        rounds = sorted(run.result.rounds for run in self._runs)
        tenth = len(rounds) // 10
        return {"low": rounds[tenth], "median": rounds[len(rounds) // 2], "high": rounds[-1 - tenth]}

    @cached_property
    def rounds(self) -> list[HistogramColumn]:
        lengths = [run.result.rounds for run in self._runs]
        first, last = min(lengths), max(lengths)
        step = math.ceil((last - first + 1) / _MOST_COLUMNS)
        columns = {start: Counter[str | None]() for start in range(first, last + 1, step)}
        for _, result in self._runs:
            columns[result.rounds - (result.rounds - first) % step][result.winner] += 1
        tallest = max(column.total() for column in columns.values())
        return [
            self._column(start, min(start + step - 1, last), column, tallest, step > 1 and place % 2 == 1)
            for place, (start, column) in enumerate(columns.items())
        ]

    @cached_property
    def run_groups(self) -> list[RunGroup]:
        ended = {side: [run for run in self._runs if run.result.winner == side] for side in self._winners}
        return [
            RunGroup(self._result(side), self._tone(side), runs[:_RUNS_LISTED], len(runs[_RUNS_LISTED:]))
            for side, runs in ended.items()
            if runs
        ]

    @cached_property
    def notable(self) -> list[tuple[str, NumberedRun, str]]:
        usual = Counter(run.result.winner for run in self._runs).most_common(1)[0][0]
        likely = [run for run in self._runs if run.result.winner == usual]
        picks = {
            "A typical fight": min(likely, key=lambda run: abs(run.result.rounds - self.length["median"])),
            "The shortest": min(self._runs, key=lambda run: run.result.rounds),
            "The longest": max(self._runs, key=lambda run: run.result.rounds),
        }
        if any(run.result.fallen for run in self._runs):
            worst = max(self._runs, key=lambda run: (run.result.fallen, -run.result.rounds))
            picks["The party's worst"] = worst
        return [(label, run, self._result(run.result.winner)) for label, run in picks.items()]

    def _column(
        self, first: int, last: int, winners: Counter[str | None], tallest: int, is_crowded: bool
    ) -> HistogramColumn:
        blocks, below = [], 0
        for side in self._winners:
            if runs := winners[side]:
                below += runs
                top, height = _length(1 - below / tallest), _length(runs / tallest)
                blocks.append(Block(self._result(side), self._tone(side), runs, top, height))
        label = str(first) if first == last else f"{first}\N{EN DASH}{last}"
        return HistogramColumn(
            label, _percent(below / self.played), _length(1 - below / tallest), blocks, is_crowded
        )

    def _name(self, side: str | None) -> str:
        return "Draw" if side is None else side[:1].upper() + side[1:]

    def _result(self, side: str | None) -> str:
        return "Drawn" if side is None else f"{self._name(side)} won"

    def _tone(self, side: str | None) -> str:
        usual = {None: "neutral", PARTY: "info", "enemies": "danger"}
        others = [each for each in self._sides if each not in usual]
        return _OTHER_TONES[others.index(side) % len(_OTHER_TONES)] if side in others else usual[side]
