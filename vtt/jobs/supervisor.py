"""The thread in each server that claims jobs and supervises their processes."""

import logging
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event, Thread

from django.db import Error as DatabaseFailure
from django.db import connection
from django.dispatch import Signal
from django.utils import timezone

from vtt.full_disk import notice_full_disk
from vtt.jobs.models import Job, work_waiting
from vtt.jobs.running import claim_next, claimed_row, fail

logger = logging.getLogger(__name__)

AT_ONCE = 2
MOST_ATTEMPTS = 3
HEARTBEAT_TIMEOUT = timedelta(seconds=60)
RETENTION = timedelta(days=1)
DIED = "The work stopped part-way, perhaps for lack of memory. Nothing was changed."

# Sent about once a minute, so that whoever keeps files for jobs can delete the old ones.
cleanup_due = Signal()

_POLL_SECONDS = 1
_CLEANUP_SECONDS = 60


class JobSupervisor:
    """Each job runs in a process of its own, which frees its memory afterwards and can be stopped at any point."""

    def __init__(self) -> None:
        self._children: dict[subprocess.Popen[bytes], Job] = {}
        self._stopping = Event()
        self._cleaned = -math.inf

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._watch, name="job-supervisor", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            work_waiting.set()
            thread.join(timeout=5)

    def _watch(self) -> None:
        while not self._stopping.is_set():
            work_waiting.clear()
            try:
                self._poll()
            except (DatabaseFailure, OSError) as error:
                logger.info("Jobs must wait: %s", error)
                # On a full disk SQLite can be read only while some connection keeps its shared memory open.
                if not notice_full_disk(error):
                    connection.close()
            if connection.vendor != "sqlite":
                # Back to the pool.
                connection.close()
            work_waiting.wait(_POLL_SECONDS)
        for child, job in self._children.items():
            _end(child)
            with suppress(DatabaseFailure):
                claimed_row(job).update(status=Job.Status.WAITING, progress=0)
        connection.close()

    def _poll(self) -> None:
        for child, job in list(self._children.items()):
            if child.poll() is not None:
                fail(job, DIED)
            elif claimed_row(job).update(heard=timezone.now()):
                continue
            _end(child)
            del self._children[child]
        if time.monotonic() - self._cleaned > _CLEANUP_SECONDS:
            self._cleaned = time.monotonic()
            clean_up_jobs()
        while len(self._children) < AT_ONCE and (claimed := claim_next()):
            self._children[_begin(claimed)] = claimed


def clean_up_jobs() -> None:
    """Requeue the jobs of servers that have stopped reporting, and delete old jobs."""
    now = timezone.now()
    abandoned = Job.objects.filter(status=Job.Status.RUNNING, heard__lt=now - HEARTBEAT_TIMEOUT)
    # Looking first keeps an idle server from ever taking SQLite's write lock.
    if abandoned.exists():
        abandoned.filter(attempts__gte=MOST_ATTEMPTS).update(status=Job.Status.FAILED, doing=DIED)
        abandoned.update(status=Job.Status.WAITING, progress=0)
    if (old := Job.objects.filter(created__lt=now - RETENTION)).exists():
        old.delete()
    cleanup_due.send_robust(JobSupervisor)


def _begin(job: Job) -> "subprocess.Popen[bytes]":
    # -P keeps the working folder off the path. A session of its own, or on Windows a group, spares it Ctrl+C.
    command = [sys.executable, "-P", "-m", "vtt.jobs.child", str(job.pk)]
    path = os.pathsep.join(filter(None, sys.path))
    # When a pool is cut short its tracker tidies up, which is no cause for a warning.
    quiet = {"PYTHONWARNINGS": "ignore:resource_tracker"}
    child = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        bufsize=0,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        env=quiet | os.environ | {"PYTHONPATH": path},
    )
    if child.stdin:
        child.stdin.write(f"{job.claim}\n".encode())
    return child


def _end(child: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32" and child.poll() is None:
        # Its own processes go with it.
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGTERM)
    child.kill()
    child.communicate()
