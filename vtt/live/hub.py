"""One table in one process: its sockets, and the order in which they are sent messages."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from django.conf import settings

from combat.engine.commands import Actor
from combat.projection.questions import Question, Reply
from combat.projection.views import LogLine
from vtt.access.links import SPECTATOR, CampaignAccess
from vtt.full_disk import DISK_FULL, WAITING_FOR_ROOM, DiskFull
from vtt.live.autopilot import PAUSE_SECONDS, is_autopilot_due, play_autopilot
from vtt.live.connection import Connection, encode
from vtt.live.ephemeral import EphemeralRelay
from vtt.live.frames import EncodedMessage, FrameBuilder
from vtt.live.limits import RateLimit
from vtt.live.messages import CLOSED_NO_ACCESS, CLOSED_TABLE_MOVED, ReceiptMessage
from vtt.live.presence import Presence, PresenceCount
from vtt.live.pubsub import PROCESS, Committed, PresenceCounted, PubSub
from vtt.live.questions import answer, asker_of
from vtt.live.workers import in_background, run_command, run_query
from vtt.play.logs import CampaignLog

logger = logging.getLogger(__name__)

T = TypeVar("T")

_SPECTATORS_AT_A_TIME = 50
_HEAD_START_SECONDS = 0.01
_SETTLE_SECONDS = 0.1


class Hub:
    def __init__(self, campaign: int, encounter: int, pubsub: PubSub) -> None:
        self.campaign, self.encounter = campaign, encounter
        self.campaign_access = CampaignAccess(encounter)
        self.ephemeral = EphemeralRelay(campaign, encounter, pubsub)
        self._pubsub = pubsub
        self._loaded: FrameBuilder | None = None
        self._readers: dict[Actor, set[Connection]] = {}
        # Counted here and sent nothing: vtt.live.delayed serves them.
        self._delayed: set[Connection] = set()
        self._command_lock = asyncio.Lock()
        self._rate_limits: defaultdict[str, RateLimit] = defaultdict(lambda: RateLimit(settings.COMMAND_RATE))
        self._for_spectators: deque[tuple[EncodedMessage, list[Connection]]] = deque()
        self._presence = Presence()
        self._counted = PresenceCount()
        self._is_counting = self._is_catching_up = self._is_autopilot_running = False
        self._latest = 0

    @property
    def _frames(self) -> FrameBuilder:
        """The first socket to join loads this, on a worker thread."""
        if self._loaded is None:
            self._loaded = FrameBuilder(self.encounter, CampaignLog)
        return self._loaded

    @property
    def connections(self) -> list[Connection]:
        return [connection for group in self._readers.values() for connection in group]

    async def join(self, connection: Connection) -> None:
        async def add_reader(first_frame: EncodedMessage) -> None:
            if connection.is_open:
                self._readers.setdefault(connection.actor, set()).add(connection)
                self.ephemeral.join(connection, self._frames.commit_log)
                await connection.send_encoded(first_frame.payload, first_frame.frame)

        if connection.spectator_options:
            self._delayed.add(connection)
        else:
            await self._serialised(lambda: self._frames.first_frame(connection.actor), add_reader)
        self.update_presence()

    def leave(self, connection: Connection) -> None:
        self._delayed.discard(connection)
        self.ephemeral.leave(connection)
        group = self._readers.get(connection.actor, set())
        group.discard(connection)
        if not group:
            self._readers.pop(connection.actor, None)
        self.update_presence()

    async def submit(self, actor: Actor, command_id: str, command: dict[str, Any]) -> str | None:
        """Returns once the command or its refusal is stored, and every seat here has its frame."""
        if not self._rate_limits[actor.seat].spend():
            too_many = f"Too many commands: a seat may send {settings.COMMAND_RATE:g} a second. Try again."
            return await self._refuse_unless_stored(actor, command_id, too_many)
        try:
            refused = await self._serialised(lambda: self._frames.submit(actor, command_id, command))
        except DiskFull:
            return await self._refuse_unless_stored(actor, command_id, DISK_FULL)
        if refused is None:
            self._publish_commit()
        return refused

    async def _refuse_unless_stored(self, actor: Actor, command_id: str, reason: str) -> str | None:
        """A repeat must never be told that it was refused if it was not."""
        earlier = await self._query(actor, lambda: self._frames.commit_log.stored_result(actor, command_id))
        return (earlier.refused or None) if earlier else reason

    def _publish_commit(self) -> None:
        self._pubsub.publish_to_others(
            Committed(self.campaign, self.encounter, self._frames.commit_log.head.number)
        )

    def _wants_autopilot(self) -> bool:
        """It waits for a seat, so that a fight does not play itself out with nobody there."""
        return any(reader.seat for reader in self._readers) and is_autopilot_due(self._frames.commit_log)

    async def _run_autopilot(self) -> None:
        try:
            while self._wants_autopilot():
                await asyncio.sleep(PAUSE_SECONDS)
                try:
                    if await self._serialised(lambda: play_autopilot(self._frames)):
                        self._publish_commit()
                except DiskFull:
                    for connection in (each for each in self.connections if each.actor.seat):
                        await connection.send_message(ReceiptMessage(None, WAITING_FOR_ROOM))
        except Exception:
            logger.exception("Encounter %d: the autopilot stopped", self.encounter)
        finally:
            self._is_autopilot_running = False

    async def ask(self, actor: Actor, question: Question) -> Reply:
        return await answer(self.campaign, self._frames.commit_log, actor, question)

    async def older(self, actor: Actor, before: str) -> tuple[LogLine, ...]:
        return await self._query(actor, lambda: self._frames.older(actor, before))

    def on_commit(self, number: int) -> None:
        """Some process has stored the commit with this number."""
        self._latest = max(self._latest, number)
        if self._is_behind() and not self._is_catching_up:
            self._is_catching_up = True
            in_background(self._catch_up())

    def _is_behind(self) -> bool:
        return self._loaded is not None and self._loaded.commit_log.head.number < self._latest

    async def _catch_up(self) -> None:
        try:
            while self._is_behind() and await self._serialised(self._frames.commit_log.catch_up):
                pass
        except Exception:
            logger.exception("Encounter %d: could not read new commits", self.encounter)
        finally:
            self._is_catching_up = False

    async def check(self, connections: Iterable[Connection], campaign_access: CampaignAccess) -> None:
        """`connections` were open before `campaign_access` was read. A later one may belong to a newer link."""
        if campaign_access.notices != self.campaign_access.notices:
            in_background(self._look_up_the_party())
        if campaign_access != self.campaign_access:
            self.campaign_access = campaign_access
            self.update_presence()
        for connection in connections:
            actor = campaign_access.holder(connection.token, connection.sign_in)
            if actor is None:
                await connection.close(CLOSED_NO_ACCESS)
            elif (
                connection.token in campaign_access.spectator_options
                or actor != connection.holder
                or not (connection.pinned or campaign_access.encounter == self.encounter)
            ):
                await connection.close(CLOSED_TABLE_MOVED)

    async def _look_up_the_party(self) -> None:
        """A draft only refers to the party, so no commit tells of a change to them."""
        commit_log = self._loaded and self._loaded.commit_log
        if isinstance(commit_log, CampaignLog) and commit_log.is_draft:
            await self._serialised(commit_log.look_up_the_party)

    async def _query(self, actor: Actor, job: Callable[[], T]) -> T:
        return await run_query(self.campaign, asker_of(actor), job)

    async def _serialised(
        self, job: Callable[[], T], then: Callable[[T], Awaitable[None]] | None = None
    ) -> T:
        """Run a job that may move the fight on, and deliver what it wrote before the next one starts."""

        async def run_and_deliver() -> T:
            async with self._command_lock:
                if self._loaded:
                    self._loaded.keep(self._readers)
                try:
                    result = await run_command(self.campaign, job)
                finally:
                    await self._deliver(self._loaded.collect() if self._loaded else [])
                if then:
                    await then(result)
                if not self._is_autopilot_running and self._wants_autopilot():
                    self._is_autopilot_running = True
                    in_background(self._run_autopilot())
                return result

        # A thread cannot be cancelled, so the task must outlive a socket that closes meanwhile.
        return await asyncio.shield(in_background(run_and_deliver()))

    async def _deliver(self, messages: list[EncodedMessage]) -> None:
        for message in messages:
            connections = list(self._readers.get(message.reader, ()))
            if message.reader != SPECTATOR:
                for connection in connections:
                    await connection.send_encoded(message.payload, message.frame)
                continue
            if not self._for_spectators:
                in_background(self._broadcast())
            self._for_spectators.append((message, connections))

    async def _broadcast(self) -> None:
        """Spectators are served after the seats, and a few at a time, so that the next command need not wait."""
        # A proxy on this machine needs the processor for a moment, to pass the seats' frames on.
        await asyncio.sleep(_HEAD_START_SECONDS)
        while self._for_spectators:
            message, connections = self._for_spectators[0]
            for index, connection in enumerate(connections):
                if index % _SPECTATORS_AT_A_TIME == 0:
                    await asyncio.sleep(0)
                await connection.send_encoded(message.payload, message.frame)
            self._for_spectators.popleft()

    def on_presence_count(self, counted: PresenceCounted) -> None:
        if self._presence.receive(counted.process, counted.count):
            self.repeat_count()
        self.update_presence()

    def repeat_count(self) -> None:
        self._pubsub.publish_to_others(PresenceCounted(self.campaign, self.encounter, PROCESS, self._counted))

    def update_presence(self) -> None:
        if not self._is_counting:
            self._is_counting = True
            in_background(self._update_presence())

    async def _update_presence(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        self._is_counting = False
        seats = frozenset(reader.seat for reader in self._readers if reader != SPECTATOR)
        count = PresenceCount(seats, len(self._readers.get(SPECTATOR, ())) + len(self._delayed))
        if count != self._counted:
            self._counted = count
            self.repeat_count()
        if not self.campaign_access.actors:
            return
        for_gm, for_others = map(encode, self._presence.messages(self.campaign_access, count))
        for connection in self.connections:
            payload = for_gm if connection.actor.is_gm else for_others
            if payload != connection.presence:
                connection.presence = payload
                await connection.send_encoded(payload)
