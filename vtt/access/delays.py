"""A fight as it stood a while ago. Whatever a delayed link is sent, live or in replay, is read through this."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import takewhile

import msgspec
from django.db.models import Max, Min, Q
from django.utils import timezone

from combat.engine.storage.encoding import changed, decode_entries
from combat.engine.storage.patches import Patch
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

    def moments_after(self, moment: Moment) -> Iterator[Moment]:
        cutoff = due_by(self._delay)
        later = self._commits.filter(number__gt=moment.number).order_by("number")
        # Without a delay no clock matters. With one, an hour's backlog must not be read on every look.
        if self._delay:
            first = later.values_list("created", flat=True).first()
            later = later.filter(created__lte=cutoff) if first and first <= cutoff else later.none()
        rows = enumerate(later.values_list("number", "key", "change", "entries"), moment.number + 1)
        for number, (_, key, change, entries) in takewhile(lambda row: row[0] == row[1][0], rows):
            state = changed(self.ruleset, moment.state, msgspec.json.decode(change, type=Patch))
            yield (moment := Moment(number, key, state, decode_entries(entries)))

    def catch_up(self) -> bool:
        before = self.head
        for moment in self.moments_after(before):
            self._advance(moment)
        return self.head is not before

    def number_of(self, key: str) -> int | None:
        """Commits after `head` are not found, because a player knows their keys and could pass them on."""
        number = super().number_of(key)
        return number if number is not None and number <= self.head.number else None
