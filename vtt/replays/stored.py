"""Replays of stored fights. Each is projected once for a reader, and then only extended."""

import threading
from functools import lru_cache
from uuid import UUID

from combat.engine.commands import Actor
from combat.models import Encounter
from combat.projection.replays import Replay, ReplayBuilder
from combat.service import Moment
from vtt.access.delays import DelayedCommitLog, TooEarly, count_due

_CACHED_REPLAYS = 12
# Replays that are opened together are projected one at a time, which leaves the processor to the live tables.
_projecting = threading.Lock()


class _CachedReplay:
    def __init__(self, encounter: int, reader: Actor) -> None:
        self._commit_log = DelayedCommitLog(encounter, lambda moment: None, delay=0)
        self.builder = ReplayBuilder(self._commit_log.ruleset, reader)
        self._record(self._commit_log.moment(0))

    def catch_up(self) -> None:
        for moment in self._commit_log.moments_after(self._last):
            self._record(moment)

    def _record(self, moment: Moment) -> None:
        self.builder.record(moment.key, moment.state, moment.entries)
        self._last = moment


@lru_cache(_CACHED_REPLAYS)
def _cached_replay(encounter: int, uid: UUID, reader: Actor) -> _CachedReplay:
    """The `uid` is in the key because a deleted encounter's id can come round again."""
    return _CachedReplay(encounter, reader)


def stored_replay(encounter: Encounter, reader: Actor, delay: int = 0, at: str | None = None) -> Replay:
    """The replay holds only the commits that are at least `delay` seconds old."""
    if not (due := count_due(encounter.pk, delay)):
        raise TooEarly
    with _projecting:
        cached = _cached_replay(encounter.pk, encounter.uid, reader)
        if len(cached.builder) < due:
            cached.catch_up()
        return cached.builder.replay(due, at)
