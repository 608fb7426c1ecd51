"""Replays of stored fights. Each is projected once for a reader, a slice at a time, and then only extended."""

import threading
from time import monotonic
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import connection

from combat.engine.commands import Actor
from combat.models import Commit, Encounter
from combat.projection.replays import Replay, ReplayBuilder, ReplayProgress
from combat.service import CommitLog, Moment
from vtt.access.delays import TooEarly, count_due

_CACHED_REPLAYS = 12
_SLICE_SECONDS = 0.4
# An unfinished replay that was asked for this recently is kept even past the cache's size, or it might never finish.
_WANTED_SECONDS = 10


class _CachedReplay:
    def __init__(self, encounter: int, reader: Actor, building: threading.Semaphore) -> None:
        self._encounter, self._reader, self._building = encounter, reader, building
        self._loaded: tuple[CommitLog, ReplayBuilder] | None = None
        self._last: Moment | None = None
        self.wanted_until = 0.0

    def advance(self, due: int, at: str | None) -> Replay | ReplayProgress:
        """Builds one slice, unless the replay has `due` commits already."""
        if self._recorded < due:
            self.wanted_until = monotonic() + _WANTED_SECONDS
            _release_database()
            if self._building.acquire(timeout=_SLICE_SECONDS):
                try:
                    self._build_slice(due)
                finally:
                    self._building.release()
        if self._loaded is None or self._recorded < due:
            return ReplayProgress(100 * self._recorded // due)
        self.wanted_until = 0
        return self._loaded[1].replay(due, at)

    @property
    def _recorded(self) -> int:
        return self._last.number + 1 if self._last else 0

    def _build_slice(self, due: int) -> None:
        deadline = monotonic() + _SLICE_SECONDS
        if self._loaded is None:
            commit_log = CommitLog(self._encounter)
            self._loaded = commit_log, ReplayBuilder(commit_log.ruleset, self._reader)
        commit_log, builder = self._loaded
        last = self._last or self._record(builder, commit_log.moment(0))
        for moment in commit_log.moments_after(last):
            self._record(builder, moment)
            if monotonic() >= deadline:
                return
        if self._recorded < due:
            raise Commit.DoesNotExist(f"Encounter {self._encounter} lacks commit {self._recorded}.")

    def _record(self, builder: ReplayBuilder, moment: Moment) -> Moment:
        builder.record(moment.key, moment.state, moment.entries)
        self._last = moment
        return moment


# The encounter's uid is the key, because a deleted encounter's id can come round again. The latest is last.
_cache: dict[tuple[UUID, Actor], _CachedReplay] = {}
# A campaign builds one replay at a time, which leaves the processor to the other tables.
_building: WeakValueDictionary[int, threading.Semaphore] = WeakValueDictionary()
_cache_lock = threading.Lock()


def replay_or_progress(
    encounter: Encounter, reader: Actor, delay: int = 0, at: str | None = None
) -> Replay | ReplayProgress:
    """Ask again for more progress. The replay holds only the commits that are at least `delay` seconds old."""
    if not (due := count_due(encounter.pk, delay)):
        raise TooEarly
    return _cached_replay(encounter, reader).advance(due, at)


def stored_replay(encounter: Encounter, reader: Actor, delay: int = 0, at: str | None = None) -> Replay:
    """Like `replay_or_progress`, however long it takes."""
    while isinstance(replay := replay_or_progress(encounter, reader, delay, at), ReplayProgress):
        pass
    return replay


def _cached_replay(encounter: Encounter, reader: Actor) -> _CachedReplay:
    campaign = encounter.campaign_encounter.campaign_id
    with _cache_lock:
        building = _building.setdefault(campaign, threading.Semaphore())
        cached = _cache.pop((encounter.uid, reader), None) or _CachedReplay(encounter.pk, reader, building)
        _cache[encounter.uid, reader] = cached
        for key in list(_cache)[:-_CACHED_REPLAYS]:
            if _cache[key].wanted_until < monotonic():
                del _cache[key]
    return cached


def _release_database() -> None:
    """A crowd that waits for one replay must not hold all of the process's connections meanwhile."""
    if not connection.in_atomic_block:
        connection.close()
