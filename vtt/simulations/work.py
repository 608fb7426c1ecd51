"""A test as it is ordered, played and kept."""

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
from combat.engine.storage import decode_state, encode_state
from combat.scenarios.scenario import Scenario
from combat.tactics import simulation
from combat.tactics.trials import runs_of
from vtt.campaigns.models import Campaign, CampaignEncounter
from vtt.jobs.models import Job
from vtt.jobs.names import stored_name
from vtt.jobs.running import Run

# Each holds a copy of the map, and a server may have other work.
_MOST_PROCESSES = 4
_REPORT_SECONDS = 0.5


class Fighter(Struct, frozen=True):
    id: str
    name: str
    side: str


class Heading(Struct, frozen=True):
    """All of an order that a page needs but its state, which is slow to read."""

    encounter: int = field(name="scene")
    name: str
    runs: int
    seed: int
    fighters: tuple[Fighter, ...]


class Order(Heading, frozen=True):
    """The state is a copy, so that a run replays the same after the encounter has been edited."""

    game: str
    state: str

    @property
    def scenario(self) -> Scenario:
        ruleset = ruleset_named(self.game)
        return Scenario(self.name, ruleset, decode_state(ruleset, self.state), {}, ())


class Ending(Struct, frozen=True, array_like=True):
    """`fallen` counts the party's units that went down."""

    winner: str | None
    rounds: int
    fallen: int


class Findings(Struct, frozen=True):
    """`endings` are in the order of their seeds."""

    summary: simulation.Summary
    endings: tuple[Ending, ...]


def start(encounter: CampaignEncounter, state: State[Any], runs: int, seed: int) -> Job:
    fighters = tuple(Fighter(unit.id, unit.name, unit.side) for unit in state.units.values())
    order = Order(
        encounter.pk, encounter.name, runs, seed, fighters, state.ruleset, encode_state(state).decode()
    )
    return Job.objects.start(simulate, order, encounter.campaign)


def trials_of(campaign: Campaign) -> QuerySet[Job]:
    return campaign.jobs.filter(work=stored_name(simulate)).order_by("-pk")


def heading_of(job: Job) -> Heading:
    return msgspec.json.decode(job.order, type=Heading)


def order_of(job: Job) -> Order:
    return msgspec.json.decode(job.order, type=Order)


def simulate(run: Run) -> Findings:
    order = run.order_as(Order)
    scenario, seeds = order.scenario, simulation.seeds(order.seed, order.runs)
    played: list[simulation.Run] = []
    reported = -math.inf
    with closing(runs_of(scenario, seeds, min(os.cpu_count() or 1, _MOST_PROCESSES))) as runs:
        for each in runs:
            played.append(each)
            if monotonic() - reported > _REPORT_SECONDS:
                run.progress(len(played) / order.runs, so_far=_findings(scenario, played))
                reported = monotonic()
    return _findings(scenario, played)


def _findings(scenario: Scenario, played: Sequence[simulation.Run]) -> Findings:
    party = {unit.id for unit in scenario.state.units.values() if unit.side == PARTY}
    endings = tuple(Ending(run.winner, run.rounds, len(party.intersection(run.downed))) for run in played)
    return Findings(simulation.summary_of(scenario, played), endings)
