"""Spectators whose link is delayed or lifts the fog.

They are sent nothing by the table's hub. A gallery reads stored commits as they come of age, so the delay holds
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
from combat.projection.replies import reply_to
from combat.projection.views import LogLine
from combat.service import RULES_FAILED
from vtt.access.delays import DelayedLedger, TooEarly
from vtt.access.links import GuestList, Vantage, guest_lists
from vtt.live.connection import Connection, encode
from vtt.live.frames import Feeds, Letter
from vtt.live.messages import (
    CLOSED_NO_ACCESS,
    CLOSED_RESTARTING,
    CLOSED_TABLE_MOVED,
    BeatMessage,
    PresenceMessage,
)
from vtt.live.workers import OUTAGE, in_background, look_up

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.25
_CHECK_SECONDS = 1
_SPECTATORS_AT_A_TIME = 50


class Gallery:
    """All who watch one encounter from one vantage in this process."""

    def __init__(self, campaign: int, encounter: int, vantage: Vantage) -> None:
        self._campaign, self._encounter, self._vantage = campaign, encounter, vantage
        self._feeds: Feeds | None = None
        self._waiting: set[Connection] = set()
        self._seated: set[Connection] = set()
        self._arrival = asyncio.Event()
        self._desk = asyncio.Lock()
        # The campaign's changes are held back too: when each was seen, and what it was.
        self._changes: deque[tuple[float, GuestList]] = deque()
        self._checked = 0.0

    async def ask(self, question: Question) -> Reply:
        if self._feeds is None:
            return Unanswered("This link has nothing to show yet.")
        ledger, actor = self._feeds.ledger, self._vantage.actor
        try:
            async with self._desk:
                return await look_up(lambda: reply_to(ledger.ruleset, ledger.head.state, actor, question))
        except Exception:
            logger.exception("Encounter %d: the rules failed on %.500r", self._encounter, question)
            return Unanswered(RULES_FAILED)

    async def older(self, before: str) -> tuple[LogLine, ...]:
        if self._feeds is None:
            return ()
        async with self._desk:
            return await look_up(partial(self._feeds.older, self._vantage.actor, before))

    def enter(self, connection: Connection) -> None:
        self._waiting.add(connection)
        self._arrival.set()

    def leave(self, connection: Connection) -> None:
        self._waiting.discard(connection)
        self._seated.discard(connection)

    async def run(self) -> None:
        try:
            while self._waiting or self._seated:
                self._arrival.clear()
                await self._show()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._arrival.wait(), _LOOK_SECONDS)
        except Exception as error:
            if not isinstance(error, OUTAGE):
                logger.exception("Encounter %d: a delayed view failed", self._encounter)
        finally:
            del _galleries[self._encounter, self._vantage]
        for connection in self._waiting | self._seated:
            await connection.close(CLOSED_RESTARTING)

    async def _show(self) -> None:
        arrivals = set(self._waiting)
        letters, welcome = await look_up(partial(self._read, bool(arrivals)))
        # A link whose delay has just grown must not get one more frame at the old one.
        if letters or welcome or monotonic() - self._checked >= _CHECK_SECONDS:
            await self._check(arrivals | self._seated)
        for letter in letters:
            await _post(letter, self._seated)
        if welcome:
            arrivals &= self._waiting
            self._waiting -= arrivals
            self._seated |= arrivals
            await _post(welcome, arrivals)
        await self._follow_campaign()

    def _read(self, welcomes: bool) -> tuple[list[Letter], Letter | None]:
        """The letters are older than the welcome."""
        if self._feeds is None:
            try:
                self._feeds = Feeds(self._encounter, partial(DelayedLedger, delay=self._vantage.delay))
            except TooEarly:
                return [], None
        self._feeds.ledger.catch_up()
        welcome = self._feeds.welcome(self._vantage.actor) if welcomes else None
        return self._feeds.collect(), welcome

    async def _check(self, connections: set[Connection]) -> None:
        lists = await look_up(lambda: guest_lists([self._campaign]))
        guests, self._checked = lists.get(self._campaign, GuestList(None)), monotonic()
        if not self._changes or self._changes[-1][1] != guests:
            self._changes.append((self._checked, guests))
        for connection in connections:
            if connection.token not in guests.actors:
                await connection.close(CLOSED_NO_ACCESS)
            elif guests.vantages.get(connection.token) != self._vantage:
                await connection.close(CLOSED_TABLE_MOVED)
            elif self._feeds is None:
                # A browser that hears nothing takes its connection for dead.
                await connection.tell(BeatMessage())

    async def _follow_campaign(self) -> None:
        """When the table moves on, its last commits are shown out before the gallery follows."""
        cutoff = monotonic() - self._vantage.delay - _LOOK_SECONDS
        while len(self._changes) > 1 and self._changes[1][0] <= cutoff:
            self._changes.popleft()
        if not self._changes:
            return
        is_over = all(guests.encounter != self._encounter for _, guests in self._changes)
        presence = encode(PresenceMessage((), None, self._changes[0][1].notices))
        for connection in self._waiting | self._seated if is_over else ():
            await connection.close(CLOSED_TABLE_MOVED)
        for connection in [each for each in self._seated if each.presence != presence]:
            connection.presence = presence
            await connection.post(presence)


_galleries: dict[tuple[int, Vantage], Gallery] = {}


@asynccontextmanager
async def in_gallery(
    connection: Connection, campaign: int, encounter: int, vantage: Vantage
) -> AsyncIterator[Gallery]:
    if (gallery := _galleries.get((encounter, vantage))) is None:
        gallery = _galleries[encounter, vantage] = Gallery(campaign, encounter, vantage)
        in_background(gallery.run())
    gallery.enter(connection)
    try:
        yield gallery
    finally:
        gallery.leave(connection)


async def _post(letter: Letter, connections: set[Connection]) -> None:
    for index, connection in enumerate(list(connections)):
        if index % _SPECTATORS_AT_A_TIME == 0:
            await asyncio.sleep(0)
        await connection.post(letter.payload, letter.frame)
