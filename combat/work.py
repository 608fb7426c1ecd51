"""A limit on the processor time that one piece of rules work may use, and a way to stop it from another thread.

A thread cannot be interrupted, so every loop that can run long calls `checkpoint`. Searches, lines of sight and
odds do, which covers any ruleset that is built from them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

# Reading the clock is a system call, which costs more than a step of a search.
_CHECKPOINTS_PER_READING = 64


class WorkStopped(BaseException):
    """Like `asyncio.CancelledError`, this passes through handlers that are meant for faults in the rules."""


class WorkLimit:
    def __init__(self, seconds: float) -> None:
        self.is_cancelled = False
        self._seconds = seconds
        self._deadline = 0.0
        self._until_reading = 0

    def cancel(self) -> None:
        """Any thread may call this, before or during the work."""
        self.is_cancelled = True

    @contextmanager
    def applied(self) -> Iterator[None]:
        """The body raises `WorkStopped` once it is cancelled, or has used its seconds on this thread."""
        self._deadline = thread_time() + self._seconds
        token = _current.set(self)
        try:
            self._check()
            yield
        finally:
            _current.reset(token)

    def _check(self) -> None:
        self._until_reading = _CHECKPOINTS_PER_READING
        if self.is_cancelled or thread_time() > self._deadline:
            raise WorkStopped


_current: ContextVar[WorkLimit | None] = ContextVar("work_limit", default=None)


def checkpoint() -> None:
    """Work may stop here, so nothing that is shared, such as a cache, may be half written at this point."""
    if (limit := _current.get()) is not None:
        limit._until_reading -= 1
        if limit._until_reading <= 0:
            limit._check()
