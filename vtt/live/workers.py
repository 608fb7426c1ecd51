"""Threads for rules and queries.

Channels would run them all on the one thread that it shares among sockets, so that one slow table held up the
rest. These keep their database connections, and a table uses one thread of a pool at a time.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection

logger = logging.getLogger(__name__)

T = TypeVar("T")

OUTAGE = (OperationalError, InterfaceError)
_RETRY_SECONDS = 20

_commands = ThreadPoolExecutor(4, "command")
_questions = ThreadPoolExecutor(4, "question")
_background: set[asyncio.Task[Any]] = set()


async def run_command(job: Callable[[], T]) -> T:
    """Tries again while the database is away, so `job` must be safe to repeat."""
    return await _with_retries(_commands, job)


async def run_query(job: Callable[[], T]) -> T:
    """Like `run_command`, for work that does not change the fight, on threads that no command waits for."""
    return await _with_retries(_questions, job)


def in_background(coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """The event loop alone would not keep the task alive."""
    task = asyncio.create_task(coroutine)
    _background.add(task)
    task.add_done_callback(_background.discard)
    return task


async def _with_retries(pool: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    deadline, pause = monotonic() + _RETRY_SECONDS, 0.02
    while True:
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, _reconnecting, job)
        except OUTAGE as error:
            if monotonic() > deadline:
                logger.error("The database is not answering: %s", error)
                raise
        await asyncio.sleep(pause)
        pause = min(2 * pause, 1)


def _reconnecting(job: Callable[[], T]) -> T:
    try:
        return job()
    except OUTAGE:
        connection.close()
        raise
