"""A fight as it stood a while ago. Whatever a delayed link is sent, live or in replay, is read through this."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from combat.models import Commit
from combat.service import CommitLog, Moment


class TooEarly(Exception):
    """Even the fight's first commit is younger than the delay."""


def due_by(delay: int) -> datetime:
    return timezone.now() - timedelta(seconds=delay)


def count_due(encounter: int, delay: int) -> int:
    """How many commits, from the first, are `delay` seconds old. Replicas' clocks may stamp them out of order."""
    commits = Commit.objects.filter(encounter=encounter, number__gte=0)
    too_new = Q(created__gt=due_by(delay))
    found = commits.aggregate(first_new=Min("number", filter=too_new), last=Max("number"))
    if delay and found["first_new"] is not None:
        return int(found["first_new"])
    return 0 if found["last"] is None else int(found["last"]) + 1


class DelayedCommitLog(CommitLog):
    """A read-only log whose `head` never passes a commit that is younger than `delay` seconds."""

    def __init__(self, encounter: int, on_commit: Callable[[Moment], None], delay: int) -> None:
        if not (due := count_due(encounter, delay)):
            raise TooEarly
        super().__init__(encounter, on_commit)
        self._delay = delay
        self.head = self.moment(due - 1)

    def number_of(self, key: str) -> int | None:
        """Commits after `head` are not found, because a player knows their keys and could pass them on."""
        number = super().number_of(key)
        return number if number is not None and number <= self.head.number else None

    def _commits_after(self, number: int) -> QuerySet[Commit]:
        later = super()._commits_after(number)
        if not self._delay:
            return later
        # An hour's backlog must not be read on every poll, so only its first commit is looked at.
        cutoff, first = due_by(self._delay), later.values_list("created", flat=True).first()
        return later.filter(created__lte=cutoff) if first and first <= cutoff else later.none()
