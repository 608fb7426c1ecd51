"""One table in one process: its sockets, and the order in which they hear things."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from django.conf import settings

from combat.engine.commands import Actor
from combat.projection.questions import Question, Reply, Unanswered
from combat.projection.replies import reply_to
from combat.projection.views import LogLine
from combat.service import RULES_FAILED
from vtt.access.links import SPECTATOR, GuestList
from vtt.live.autopilot import PAUSE_SECONDS, is_autopilot_due, play_autopilot
from vtt.live.connection import Connection, encode
from vtt.live.ephemeral import Lane
from vtt.live.frames import Feeds, Letter
from vtt.live.limits import Budget
from vtt.live.messages import CLOSED_NO_ACCESS, CLOSED_TABLE_MOVED
from vtt.live.presence import Headcount, Presence
from vtt.live.pubsub import PROCESS, Committed, Counted, News
from vtt.live.workers import in_background, look_up, work

logger = logging.getLogger(__name__)

T = TypeVar("T")

_SPECTATORS_AT_A_TIME = 50
_HEAD_START_SECONDS = 0.01
_SETTLE_SECONDS = 0.1


class Hub:
    def __init__(self, campaign: int, encounter: int, news: News) -> None:
        self.campaign, self.encounter = campaign, encounter
        self.guests = GuestList(encounter)
        self.lane = Lane(campaign, encounter, news, lambda: self.connections, lambda: self._feeds.ledger)
        self._news = news
        self._loaded: Feeds | None = None
        self._readers: dict[Actor, set[Connection]] = {}
        # Counted here and sent nothing: vtt.live.delayed serves them.
        self._in_galleries: set[Connection] = set()
        self._turn = asyncio.Lock()
        # Seats and spectators queue apart for answers, so that a crowd cannot slow a player's pointer.
        self._desks: defaultdict[bool, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._budgets: defaultdict[str, Budget] = defaultdict(lambda: Budget(settings.COMMAND_RATE))
        self._for_spectators: deque[tuple[Letter, list[Connection]]] = deque()
        self._presence = Presence()
        self._counted = Headcount()
        self._is_counting = self._is_catching_up = self._is_piloting = False
        self._latest = 0

    @property
    def _feeds(self) -> Feeds:
        """Loaded by the first to join, on a worker thread."""
        if self._loaded is None:
            self._loaded = Feeds(self.encounter)
        return self._loaded

    @property
    def connections(self) -> list[Connection]:
        return [connection for group in self._readers.values() for connection in group]

    async def join(self, connection: Connection) -> None:
        async def seat(welcome: Letter) -> None:
            if connection.is_open:
                self._readers.setdefault(connection.actor, set()).add(connection)
                await connection.post(welcome.payload, welcome.frame)

        if connection.vantage:
            self._in_galleries.add(connection)
        else:
            await self._in_turn(lambda: self._feeds.welcome(connection.actor), seat)
            self.lane.redraw()
        self.count_heads()

    def leave(self, connection: Connection) -> None:
        self._in_galleries.discard(connection)
        group = self._readers.get(connection.actor, set())
        group.discard(connection)
        if not group:
            self._readers.pop(connection.actor, None)
        self.count_heads()

    async def submit(self, actor: Actor, command_id: str, command: dict[str, Any]) -> str | None:
        """Returns once the command's fate is stored and every seat here has its frame."""
        if not self._budgets[actor.seat].spend():
            # A repeat must never be told that it was refused if it was not.
            if fate := await self._at_desk(actor, lambda: self._feeds.ledger.fate_of(actor, command_id)):
                return fate.refused or None
            return f"Too many commands: a seat may send {settings.COMMAND_RATE:g} a second. Try again."
        refused = await self._in_turn(lambda: self._feeds.submit(actor, command_id, command))
        if refused is None:
            self._spread_the_news()
        return refused

    def _spread_the_news(self) -> None:
        self._news.tell_others(Committed(self.campaign, self.encounter, self._feeds.ledger.head.number))

    def _wants_autopilot(self) -> bool:
        """It waits for a seat, so that a fight does not play itself out with nobody there."""
        return any(reader.seat for reader in self._readers) and is_autopilot_due(self._feeds.ledger)

    async def _pilot(self) -> None:
        try:
            while self._wants_autopilot():
                await asyncio.sleep(PAUSE_SECONDS)
                if await self._in_turn(lambda: play_autopilot(self._feeds)):
                    self._spread_the_news()
        except Exception:
            logger.exception("Encounter %d: the autopilot stopped", self.encounter)
        finally:
            self._is_piloting = False

    async def ask(self, actor: Actor, question: Question) -> Reply:
        ledger = self._feeds.ledger
        try:
            return await self._at_desk(
                actor, lambda: reply_to(ledger.ruleset, ledger.head.state, actor, question)
            )
        except Exception:
            logger.exception("Encounter %d: the rules failed on %.500r", self.encounter, question)
            return Unanswered(RULES_FAILED)

    async def older(self, actor: Actor, before: str) -> tuple[LogLine, ...]:
        return await self._at_desk(actor, lambda: self._feeds.older(actor, before))

    def hear_of(self, number: int) -> None:
        """Someone has stored this commit."""
        self._latest = max(self._latest, number)
        if self._is_behind() and not self._is_catching_up:
            self._is_catching_up = True
            in_background(self._catch_up())

    def _is_behind(self) -> bool:
        return self._loaded is not None and self._loaded.ledger.head.number < self._latest

    async def _catch_up(self) -> None:
        try:
            while self._is_behind() and await self._in_turn(self._feeds.ledger.catch_up):
                pass
        except Exception:
            logger.exception("Encounter %d: could not read new commits", self.encounter)
        finally:
            self._is_catching_up = False

    async def check(self, connections: Iterable[Connection], guests: GuestList) -> None:
        """`connections` were open before `guests` was read. A later one may belong to a newer guest."""
        if guests != self.guests:
            self.guests = guests
            self.count_heads()
        for connection in connections:
            actor = guests.actors.get(connection.token)
            if actor is None:
                await connection.close(CLOSED_NO_ACCESS)
            elif (
                connection.token in guests.vantages
                or actor != connection.holder
                or not (connection.pinned or guests.encounter == self.encounter)
            ):
                await connection.close(CLOSED_TABLE_MOVED)

    async def _at_desk(self, actor: Actor, job: Callable[[], T]) -> T:
        async with self._desks[actor == SPECTATOR]:
            return await look_up(job)

    async def _in_turn(self, job: Callable[[], T], then: Callable[[T], Awaitable[None]] | None = None) -> T:
        """Run a job that may move the fight on, and deliver what it wrote before the next one starts."""

        async def take_turn() -> T:
            async with self._turn:
                if self._loaded:
                    self._loaded.keep(self._readers)
                try:
                    result = await work(job)
                finally:
                    await self._deliver(self._loaded.collect() if self._loaded else [])
                if then:
                    await then(result)
                if not self._is_piloting and self._wants_autopilot():
                    self._is_piloting = True
                    in_background(self._pilot())
                return result

        # A thread cannot be cancelled, so the turn must outlive a socket that closes meanwhile.
        return await asyncio.shield(in_background(take_turn()))

    async def _deliver(self, letters: list[Letter]) -> None:
        for letter in letters:
            connections = list(self._readers.get(letter.reader, ()))
            if letter.reader != SPECTATOR:
                for connection in connections:
                    await connection.post(letter.payload, letter.frame)
                continue
            if not self._for_spectators:
                in_background(self._broadcast())
            self._for_spectators.append((letter, connections))

    async def _broadcast(self) -> None:
        """Spectators hear after the seats, and a few at a time, so that the next command need not wait."""
        # A proxy on this machine needs the processor for a moment, to pass the seats' frames on.
        await asyncio.sleep(_HEAD_START_SECONDS)
        while self._for_spectators:
            letter, connections = self._for_spectators[0]
            for index, connection in enumerate(connections):
                if index % _SPECTATORS_AT_A_TIME == 0:
                    await asyncio.sleep(0)
                await connection.post(letter.payload, letter.frame)
            self._for_spectators.popleft()

    def hear_count(self, counted: Counted) -> None:
        if self._presence.hear(counted.process, counted.count):
            self.repeat_count()
        self.count_heads()

    def repeat_count(self) -> None:
        self._news.tell_others(Counted(self.campaign, self.encounter, PROCESS, self._counted))

    def count_heads(self) -> None:
        if not self._is_counting:
            self._is_counting = True
            in_background(self._count_heads())

    async def _count_heads(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        self._is_counting = False
        seats = frozenset(reader.seat for reader in self._readers if reader != SPECTATOR)
        count = Headcount(seats, len(self._readers.get(SPECTATOR, ())) + len(self._in_galleries))
        if count != self._counted:
            self._counted = count
            self.repeat_count()
        if not self.guests.actors:
            return
        for_gm, for_others = map(encode, self._presence.messages(self.guests, count))
        for connection in self.connections:
            payload = for_gm if connection.actor.is_gm else for_others
            if payload != connection.presence:
                connection.presence = payload
                await connection.post(payload)
