"""Spectators whose link is delayed or lifts the fog.

The table's hub sends them nothing. A delayed hub reads stored commits once they are old enough, so the delay holds
whichever process stored them, and across a restart.
"""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic

from combat.projection.questions import Question, Reply, Unanswered
from combat.projection.views import LogLine
from vtt.access.delays import DelayedCommitLog, TooEarly
from vtt.access.links import CampaignAccess, SpectatorOptions, access_by_campaign
from vtt.live.connection import Connection, encode
from vtt.live.frames import EncodedMessage, FrameBuilder
from vtt.live.messages import (
    CLOSED_NO_ACCESS,
    CLOSED_RESTARTING,
    CLOSED_TABLE_MOVED,
    HeartbeatMessage,
    PresenceMessage,
)
from vtt.live.questions import answer, asker_of
from vtt.live.workers import OUTAGE, in_background, run_lookup, run_query

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_CHECK_SECONDS = 1
_SPECTATORS_AT_A_TIME = 50


class DelayedHub:
    """Serves everyone in this process who watches one encounter with the same spectator options."""

    def __init__(self, campaign: int, encounter: int, options: SpectatorOptions) -> None:
        self._campaign, self._encounter, self._options = campaign, encounter, options
        self._frames: FrameBuilder | None = None
        self._waiting: set[Connection] = set()
        self._watching: set[Connection] = set()
        self._has_arrival = asyncio.Event()
        # The campaign's changes are held back too: when each was seen, and what it was.
        self._changes: deque[tuple[float, CampaignAccess]] = deque()
        self._checked = 0.0

    async def ask(self, question: Question) -> Reply:
        if self._frames is None:
            return Unanswered("This link has nothing to show yet.")
        return await answer(self._campaign, self._frames.commit_log, self._options.actor, question)

    async def older(self, before: str) -> tuple[LogLine, ...]:
        if self._frames is None:
            return ()
        actor = self._options.actor
        return await run_query(self._campaign, asker_of(actor), partial(self._frames.older, actor, before))

    def enter(self, connection: Connection) -> None:
        self._waiting.add(connection)
        self._has_arrival.set()

    def leave(self, connection: Connection) -> None:
        self._waiting.discard(connection)
        self._watching.discard(connection)

    async def run(self) -> None:
        try:
            while self._waiting or self._watching:
                self._has_arrival.clear()
                await self._show()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_arrival.wait(), _POLL_SECONDS)
        except Exception as error:
            if not isinstance(error, OUTAGE):
                logger.exception("Encounter %d: a delayed view failed", self._encounter)
        finally:
            del _delayed_hubs[self._encounter, self._options]
        for connection in self._waiting | self._watching:
            await connection.close(CLOSED_RESTARTING)

    async def _show(self) -> None:
        arrivals = set(self._waiting)
        messages, first_frame = await run_query(
            self._campaign, DelayedHub, partial(self._read, bool(arrivals))
        )
        # A link whose delay has just grown must not get one more frame at the old one.
        if messages or first_frame or monotonic() - self._checked >= _CHECK_SECONDS:
            await self._check(arrivals | self._watching)
        for message in messages:
            await _send_to_all(message, self._watching)
        if first_frame:
            arrivals &= self._waiting
            self._waiting -= arrivals
            self._watching |= arrivals
            await _send_to_all(first_frame, arrivals)
        await self._follow_campaign()

    def _read(self, has_arrivals: bool) -> tuple[list[EncodedMessage], EncodedMessage | None]:
        """Returns the pending messages, and a first frame for new arrivals that is newer than all of them."""
        if self._frames is None:
            try:
                self._frames = FrameBuilder(
                    self._encounter, partial(DelayedCommitLog, delay=self._options.delay)
                )
            except TooEarly:
                return [], None
        self._frames.commit_log.catch_up()
        first_frame = self._frames.first_frame(self._options.actor) if has_arrivals else None
        return self._frames.collect(), first_frame

    async def _check(self, connections: set[Connection]) -> None:
        lists = await run_lookup(lambda: access_by_campaign([self._campaign]))
        campaign_access, self._checked = lists.get(self._campaign, CampaignAccess(None)), monotonic()
        if not self._changes or self._changes[-1][1] != campaign_access:
            self._changes.append((self._checked, campaign_access))
        for connection in connections:
            if connection.token not in campaign_access.actors:
                await connection.close(CLOSED_NO_ACCESS)
            elif campaign_access.spectator_options.get(connection.token) != self._options:
                await connection.close(CLOSED_TABLE_MOVED)
            elif self._frames is None:
                # A browser that hears nothing takes its connection for dead.
                await connection.send_message(HeartbeatMessage())

    async def _follow_campaign(self) -> None:
        """When the table moves on, these spectators follow only after they have been shown its last commits."""
        cutoff = monotonic() - self._options.delay - _POLL_SECONDS
        while len(self._changes) > 1 and self._changes[1][0] <= cutoff:
            self._changes.popleft()
        if not self._changes:
            return
        is_over = all(campaign_access.encounter != self._encounter for _, campaign_access in self._changes)
        presence = encode(PresenceMessage((), None, self._changes[0][1].notices))
        for connection in self._waiting | self._watching if is_over else ():
            await connection.close(CLOSED_TABLE_MOVED)
        for connection in [each for each in self._watching if each.presence != presence]:
            connection.presence = presence
            await connection.send_encoded(presence)


_delayed_hubs: dict[tuple[int, SpectatorOptions], DelayedHub] = {}


@asynccontextmanager
async def joined_delayed_hub(
    connection: Connection, campaign: int, encounter: int, options: SpectatorOptions
) -> AsyncIterator[DelayedHub]:
    if (hub := _delayed_hubs.get((encounter, options))) is None:
        hub = _delayed_hubs[encounter, options] = DelayedHub(campaign, encounter, options)
        in_background(hub.run())
    hub.enter(connection)
    try:
        yield hub
    finally:
        hub.leave(connection)


async def _send_to_all(message: EncodedMessage, connections: set[Connection]) -> None:
    for index, connection in enumerate(list(connections)):
        if index % _SPECTATORS_AT_A_TIME == 0:
            await asyncio.sleep(0)
        await connection.send_encoded(message.payload, message.frame)
