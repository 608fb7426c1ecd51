"""Claiming a job and doing it."""

import logging
import math
import time
from typing import TypeVar

import msgspec
from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from combat.engine.refusals import Refusal
from combat.scenarios.errors import BadInput
from vtt.campaigns.models import new_token
from vtt.full_disk import DISK_FULL, is_full_disk
from vtt.jobs.models import Job
from vtt.jobs.names import function_named

logger = logging.getLogger(__name__)

T = TypeVar("T")

CRASHED = "Something went wrong on the server, and nothing was changed. The server's log has the cause."
_REPORT_SECONDS = 0.4


class Stopped(BaseException):
    """The job was cancelled, or given to another server. No handler of errors should catch this."""


class JobRun:
    """What a job's function is given. To fail with a message, it raises `BadInput` or a `Refusal`."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported = -math.inf
        self._depth = len(connection.atomic_blocks)

    def input_as(self, shape: type[T]) -> T:
        return msgspec.json.decode(self.job.order, type=shape)

    def progress(self, fraction: float, doing: str = "", so_far: object = None) -> None:
        """This is cheap enough to call in any loop. `so_far` is stored as the result until there is a whole one."""
        # Nobody could see a report from inside a transaction, and its lock would hold up a cancellation.
        if time.monotonic() - self._reported < _REPORT_SECONDS or len(connection.atomic_blocks) > self._depth:
            return
        self._reported = time.monotonic()
        shared = {} if so_far is None else {"result": msgspec.json.encode(so_far).decode()}
        if not claimed_row(self.job).update(
            progress=min(max(fraction, 0), 1), doing=_storable(doing), **shared
        ):
            raise Stopped

    def finish(self, result: object) -> None:
        """Work that stores something calls this inside its transaction, so that it takes effect once or never."""
        text = msgspec.json.encode(result).decode()
        if not claimed_row(self.job).update(status=Job.Status.DONE, progress=1, doing="", result=text):
            raise Stopped


def claimed_row(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this claim on it is valid."""
    return Job.objects.filter(pk=job.pk, claim=job.claim, status=Job.Status.RUNNING)


def claim_next() -> Job | None:
    waiting = Job.objects.filter(status=Job.Status.WAITING)
    for pk in waiting.order_by("pk").values_list("pk", flat=True)[:10]:
        claim = new_token()
        changes = {"claim": claim, "heard": timezone.now(), "attempts": F("attempts") + 1}
        if waiting.filter(pk=pk).update(status=Job.Status.RUNNING, **changes):
            return Job.objects.defer("order", "result").filter(pk=pk, claim=claim).first()
    return None


def perform(job: Job) -> None:
    run = JobRun(job)
    try:
        run.finish(function_named(job.work)(run))
    except Stopped:
        return
    except BadInput as error:
        fail(job, str(error))
    except Refusal as refusal:
        fail(job, refusal.text)
    except Exception as error:
        if is_full_disk(error):
            _fail_for_lack_of_room(job)
            return
        logger.exception("Job %d (%s) failed", job.pk, job.work)
        fail(job, CRASHED)


def _fail_for_lack_of_room(job: Job) -> None:
    """Saying so takes room too. Until there is some, the job's page names the full disk by itself."""
    while True:
        try:
            return fail(job, DISK_FULL)
        except DatabaseError:
            connection.close()
            time.sleep(1)


def fail(job: Job, why: str) -> None:
    claimed_row(job).update(status=Job.Status.FAILED, doing=_storable(why))


def _storable(text: str) -> str:
    return text[:2000].replace("\0", "").encode(errors="replace").decode()
