"""A job as it is stored."""

import threading
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

import msgspec
from django.db import models, transaction

from vtt.campaigns.models import Campaign, new_token
from vtt.full_disk import WAITING_FOR_ROOM, is_out_of_room
from vtt.jobs.names import stored_name

T = TypeVar("T")

# Set when this process adds a job, so that its supervisor need not wait for the next poll.
work_waiting = threading.Event()


class Queue(models.Manager["Job"]):
    def start(self, work: Callable[..., object], order: object, campaign: Campaign | None = None) -> "Job":
        """Have a child process call `work(run)`, which must be a module-level function.

        `order` is its input, and may be anything that msgspec encodes.
        """
        job = self.create(
            campaign=campaign,
            work=stored_name(work),
            order=msgspec.json.encode(order).decode(),
        )
        transaction.on_commit(work_waiting.set)
        return job


class Job(models.Model):
    """`order` is the job's input and `result` is its output, both as JSON text. Jobs are deleted after a day.

    A server that claims one writes its own `claim`, and renews `heard` while its child runs. `doing` says what is
    going on, or why it failed.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (Status.WAITING, Status.RUNNING)

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="jobs")
    token = models.CharField(max_length=64, default=new_token, unique=True)
    work = models.CharField(max_length=200)
    order = models.TextField()
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.WAITING, db_index=True)
    progress = models.FloatField(default=0)
    doing = models.TextField(blank=True)
    result = models.TextField(blank=True)
    claim = models.CharField(max_length=64, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    heard = models.DateTimeField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[Queue] = Queue()

    def __str__(self) -> str:
        return f"{self.work} ({self.status})"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def obstacle(self) -> str:
        """Why it cannot go on, if the cause is one that could not be stored."""
        return WAITING_FOR_ROOM if self.is_open and is_out_of_room() else ""

    def result_as(self, shape: type[T]) -> T | None:
        """The result, or the latest part of it that the work has shared."""
        return msgspec.json.decode(self.result, type=shape) if self.result else None

    def report(self) -> dict[str, Any]:
        """The job's progress, for a page that polls."""
        return {"status": self.status, "progress": self.progress, "doing": self.obstacle or self.doing}

    def cancel(self) -> bool:
        """Returns False if it had already ended."""
        stopped = Job.objects.filter(pk=self.pk, status__in=self.OPEN).update(status=self.Status.CANCELLED)
        self.refresh_from_db()
        return bool(stopped)
