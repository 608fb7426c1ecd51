"""Many runs of one fight, on every core."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Sequence
from functools import lru_cache, partial

from combat.engine.registry import ruleset_named
from combat.engine.storage.encoding import decode_state, encode_state
from combat.scenarios.scenario import Scenario
from combat.tactics.simulation import Run, run_of

# Starting a process costs about as much as a few runs.
_RUNS_A_PROCESS = 4


def runs_of(
    scenario: Scenario, seeds: Sequence[str], processes: int | None = None
) -> Generator[Run, None, None]:
    """In the order of the seeds, whatever the number of processes. Closing the iterator stops them."""
    processes = min(processes or _cores(), len(seeds) // _RUNS_A_PROCESS)
    if processes < 2:
        yield from (run_of(scenario, seed) for seed in seeds)
        return
    # Spawned everywhere, as on Windows and macOS. An interrupt is for the parent, which ends the pool.
    context = multiprocessing.get_context("spawn")
    with context.Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(partial(_run, scenario.ruleset.id, encode_state(scenario.state)), seeds)


def _cores() -> int:
    """Those that this process may use, which in a container can be far fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(game: str, state: bytes, seed: str) -> Run:
    return run_of(_scenario(game, state), seed)


@lru_cache(maxsize=1)
def _scenario(game: str, state: bytes) -> Scenario:
    """Kept from run to run, and with it what its board has learnt of sight."""
    ruleset = ruleset_named(game)
    return Scenario("simulation", ruleset, decode_state(ruleset, state), {}, ())
