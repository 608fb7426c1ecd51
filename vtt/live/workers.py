"""Threads for rules and queries, shared fairly among campaigns.

Channels would run them all on the one thread that it shares among sockets, so that one slow table held up the
rest. These keep their database connections.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.db import InterfaceError, OperationalError, connection

from combat.work import WorkLimit
from vtt.full_disk import DiskFull, notice_full_disk

logger = logging.getLogger(__name__)

T = TypeVar("T")

OUTAGE = (OperationalError, InterfaceError)
_RETRY_SECONDS = 20
_QUERY_THREADS_PER_CAMPAIGN = 2

_lookups = ThreadPoolExecutor(2, "lookup")
_commands = ThreadPoolExecutor(4, "command")
_queries = ThreadPoolExecutor(6, "query")
_shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
_background: set[asyncio.Task[Any]] = set()


async def run_lookup(job: Callable[[], T]) -> T:
    """For a few quick reads of the database, such as who a link lets in. No rules ever run on these threads."""
    return await _with_retries(_lookups, [], job)


async def run_command(campaign: int, job: Callable[[], T]) -> T:
    """Tries again while the database is away, so `job` must be safe to repeat. A campaign has one thread."""
    return await _with_retries(_commands, [_share((_commands, campaign), 1)], job)


async def run_query(campaign: int, asker: Hashable, job: Callable[[], T]) -> T:
    """Like `run_command`, for work that does not change the fight, on threads that no command waits for.

    Each `asker` has one of the campaign's threads at most, so that another is left for the rest of the table.
    """
    shares = [
        _share((_queries, campaign, asker), 1),
        _share((_queries, campaign), _QUERY_THREADS_PER_CAMPAIGN),
    ]
    return await _with_retries(_queries, shares, job)


async def run_limited_query(campaign: int, asker: Hashable, seconds: float, job: Callable[[], T]) -> T:
    """Raises `WorkStopped` past `seconds` of processor time. Cancelling this stops the job too."""
    limit = WorkLimit(seconds)
    try:
        return await run_query(campaign, asker, limit.applied()(job))
    finally:
        limit.cancel()


def in_background(coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """The event loop alone would not keep the task alive."""
    task = asyncio.create_task(coroutine)
    _background.add(task)
    task.add_done_callback(_background.discard)
    return task


def _share(key: Hashable, threads: int) -> asyncio.Semaphore:
    return _shares.setdefault(key, asyncio.Semaphore(threads))


async def _with_retries(
    pool: ThreadPoolExecutor, shares: Sequence[asyncio.Semaphore], job: Callable[[], T]
) -> T:
    deadline, pause = monotonic() + _RETRY_SECONDS, 0.02
    while True:
        try:
            return await _on_thread(pool, shares, job)
        except OUTAGE as error:
            if notice_full_disk(error):
                raise DiskFull from error
            if monotonic() > deadline:
                logger.error("The database is not answering: %s", error)
                raise
        await asyncio.sleep(pause)
        pause = min(2 * pause, 1)


async def _on_thread(
    pool: ThreadPoolExecutor, shares: Sequence[asyncio.Semaphore], job: Callable[[], T]
) -> T:
    """The shares are held until the thread is free again, even if the caller has been cancelled by then."""
    with ExitStack() as acquired:
        for share in shares:
            await share.acquire()
            acquired.callback(share.release)
        running = asyncio.get_running_loop().run_in_executor(pool, _reconnecting, job)
        held = acquired.pop_all()

    def release(finished: asyncio.Future[T]) -> None:
        held.close()
        # Asking for it keeps asyncio from logging an error that no caller is left to hear of.
        finished.exception()

    running.add_done_callback(release)
    try:
        return await asyncio.shield(running)
    finally:
        # An error's traceback holds this frame, so the frame must not hold the error.
        del running


def _reconnecting(job: Callable[[], T]) -> T:
    try:
        return job()
    except OUTAGE:
        connection.close()
        raise
