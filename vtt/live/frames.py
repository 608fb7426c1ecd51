"""Turns one encounter's commits into what each reader is sent. This runs on a worker thread."""

import logging
import weakref
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from combat.engine.commands import Actor
from combat.engine.storage.patches import diff
from combat.projection.audiences import Audience, audience_of
from combat.projection.lines import lines_for_seat, shared_lines
from combat.projection.projecting import ViewCache, view_for
from combat.projection.views import LogLine, View
from combat.service import CommitLog, Moment
from vtt.live.connection import encode
from vtt.live.messages import FrameMessage, PrivateLogMessage

logger = logging.getLogger(__name__)

LOG_PAGE = 60


class EncodedMessage(NamedTuple):
    """An encoded message for every socket of `reader`. `frame` is its number, if it is a frame."""

    reader: Actor
    payload: bytes
    frame: int | None = None


class FrameBuilder:
    """Projects and encodes once for each audience, and only for those that someone is reading."""

    def __init__(
        self, encounter: int, open_log: Callable[[int, Callable[[Moment], None]], CommitLog] = CommitLog
    ) -> None:
        # A cycle would keep a closed table's fight in memory until the collector came round.
        this = weakref.proxy(self)
        self.commit_log = open_log(encounter, lambda moment: this._publish(moment))
        self._readers: dict[Actor, Audience] = {}
        self._views: dict[Audience, View] = {}
        self._view_caches: defaultdict[Audience, ViewCache] = defaultdict(ViewCache)
        self._numbers: Counter[Audience] = Counter()
        self._first_frames: dict[Actor, EncodedMessage] = {}
        self._projected: tuple[Moment | None, dict[Audience, tuple[View, bytes | None]]] = (None, {})
        self._pending: list[EncodedMessage] = []

    def keep(self, readers: Collection[Actor]) -> None:
        """Stop projecting for those who have left."""
        if any(reader not in readers for reader in self._readers):
            self._readers = {reader: audience_of(reader) for reader in self._readers if reader in readers}
            self._views = {audience: self._views[audience] for audience in self._readers.values()}

    def collect(self) -> list[EncodedMessage]:
        messages, self._pending = self._pending, []
        return messages

    def first_frame(self, reader: Actor) -> EncodedMessage:
        """The whole view for a new socket. The messages that are waiting to be collected are older than it."""
        self.commit_log.catch_up()
        audience, head = audience_of(reader), self.commit_log.head
        if audience not in self._views:
            self._views[audience] = self._view(audience, head)
        self._readers[reader] = audience
        if reader not in self._first_frames:
            number, log = self._numbers[audience], self._page(reader, head.number + 1)
            frame = FrameMessage(number, self._views[audience], None, log)
            self._first_frames[reader] = EncodedMessage(reader, encode(frame), number)
        return self._first_frames[reader]

    def submit(
        self, actor: Actor, command_id: str, command: dict[str, Any], only_after: Moment | None = None
    ) -> str | None:
        return self.commit_log.submit(actor, command_id, command, self._project_before_storing, only_after)

    def older(self, reader: Actor, before: str) -> tuple[LogLine, ...]:
        """This reads only stored rows, so any thread may call it at any time."""
        key = before.partition(".")[0]
        if (number := self.commit_log.number_of(key)) is None:
            return ()
        _, entries = next(self.commit_log.entries_before(number + 1))
        lines = lines_for_seat(entries, key, reader)
        ids = [line.id for line in lines]
        return self._page(reader, number, lines[: ids.index(before)]) if before in ids else ()

    def _page(self, reader: Actor, before: int, later: Sequence[LogLine] = ()) -> tuple[LogLine, ...]:
        """A page is counted in lines that this reader may see, because a count of commits would reveal the secret
        ones.
        """
        lines = list(later)
        for key, entries in self.commit_log.entries_before(before):
            lines[:0] = lines_for_seat(entries, key, reader)
            if len(lines) >= LOG_PAGE:
                break
        return tuple(lines[-LOG_PAGE:])

    def _project_before_storing(self, moment: Moment) -> None:
        """A state that cannot be shown must not be stored, or the table could never be opened again."""
        self._projected = moment, {audience: self._next(audience, moment) for audience in self._views}

    def _view(self, audience: Audience, moment: Moment) -> View:
        return view_for(self.commit_log.ruleset, moment.state, audience, self._view_caches[audience])

    def _next(self, audience: Audience, moment: Moment) -> tuple[View, bytes | None]:
        view = self._view(audience, moment)
        patch = diff(self._views[audience], view)
        lines = shared_lines(moment.entries, moment.key, audience)
        if not (patch or lines):
            return view, None
        return view, encode(FrameMessage(self._numbers[audience] + 1, None, patch, lines))

    def _publish(self, moment: Moment) -> None:
        self._first_frames.clear()
        projected = self._projected[1] if self._projected[0] is moment else {}
        for audience in self._views:
            try:
                self._publish_to(audience, moment, *(projected.get(audience) or self._next(audience, moment)))
            except Exception:
                logger.exception("Encounter %d: a commit cannot be shown", self.commit_log.encounter)

    def _publish_to(self, audience: Audience, moment: Moment, view: View, frame: bytes | None) -> None:
        readers = [reader for reader, theirs in self._readers.items() if theirs == audience]
        self._views[audience] = view
        if frame:
            self._numbers[audience] += 1
            self._pending += [EncodedMessage(reader, frame, self._numbers[audience]) for reader in readers]
        for reader in readers:
            if private := lines_for_seat(moment.entries, moment.key, reader, only_private=True):
                self._pending.append(EncodedMessage(reader, encode(PrivateLogMessage(private))))
