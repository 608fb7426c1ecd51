"""The job that simulates an encounter, with its stored input and results."""

import math
import os
from collections.abc import Sequence
from contextlib import closing
from time import monotonic
from typing import Any

import msgspec
from django.db.models import QuerySet
from msgspec import Struct, field

from combat.engine.registry import ruleset_named
from combat.engine.state import PARTY, State
from combat.engine.storage import upgrades
from combat.engine.storage.encoding import encode_state, read_state
from combat.scenarios.scenario import Scenario
from combat.tactics import simulation
from combat.tactics.parallel_runs import runs_of
from vtt.campaigns.models import Campaign, CampaignEncounter
from vtt.jobs.models import Job
from vtt.jobs.names import stored_name
from vtt.jobs.running import JobRun

# Each holds a copy of the map, and a server may have other work.
_MOST_PROCESSES = 4
_REPORT_SECONDS = 0.5


class SimulatedUnit(Struct, frozen=True):
    id: str
    name: str
    side: str


class SimulationSetup(Struct, frozen=True):
    """The part of the input that pages need. It leaves out the state, which is slow to read."""

    encounter: int = field(name="scene")
    name: str
    runs: int
    seed: int
    units: tuple[SimulatedUnit, ...] = field(name="fighters")


class SimulationInput(SimulationSetup, frozen=True):
    """The state is a copy, so that a run replays the same after the encounter has been edited."""

    game: str
    state: str
    format: int = 1

    @property
    def scenario(self) -> Scenario:
        ruleset = ruleset_named(self.game)
        return Scenario(self.name, ruleset, read_state(ruleset, self.state, self.format).state, {}, ())


class RunResult(Struct, frozen=True, array_like=True):
    """`fallen` counts the party's units that went down."""

    winner: str | None
    rounds: int
    fallen: int


class SimulationResults(Struct, frozen=True):
    """`runs` are in the order of their seeds."""

    summary: simulation.Summary
    runs: tuple[RunResult, ...] = field(name="endings")


def start(encounter: CampaignEncounter, state: State[Any], runs: int, seed: int) -> Job:
    units = tuple(SimulatedUnit(unit.id, unit.name, unit.side) for unit in state.units.values())
    stored = encode_state(state).decode()
    given = SimulationInput(
        encounter.pk, encounter.name, runs, seed, units, state.ruleset, stored, upgrades.FORMAT
    )
    return Job.objects.start(simulate, given, encounter.campaign)


def simulations_of(campaign: Campaign) -> QuerySet[Job]:
    return campaign.jobs.filter(work=stored_name(simulate)).order_by("-pk")


def setup_of(job: Job) -> SimulationSetup:
    return msgspec.json.decode(job.order, type=SimulationSetup)


def input_of(job: Job) -> SimulationInput:
    return msgspec.json.decode(job.order, type=SimulationInput)


def simulate(run: JobRun) -> SimulationResults:
    given = run.input_as(SimulationInput)
    scenario, seeds = given.scenario, simulation.seeds(given.seed, given.runs)
    played: list[simulation.Run] = []
    reported = -math.inf
    with closing(runs_of(scenario, seeds, min(os.cpu_count() or 1, _MOST_PROCESSES))) as runs:
        for each in runs:
            played.append(each)
            if monotonic() - reported > _REPORT_SECONDS:
                run.progress(len(played) / given.runs, so_far=_results(scenario, played))
                reported = monotonic()
    return _results(scenario, played)


def _results(scenario: Scenario, played: Sequence[simulation.Run]) -> SimulationResults:
    party = {unit.id for unit in scenario.state.units.values() if unit.side == PARTY}
    results = tuple(RunResult(run.winner, run.rounds, len(party.intersection(run.downed))) for run in played)
    return SimulationResults(simulation.summary_of(scenario, played), results)
