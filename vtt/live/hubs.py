"""This process's hubs. The registry passes events to them, and polls the database in case an event was lost."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from time import monotonic

from django.conf import settings

from combat.service import latest_numbers
from vtt.access.links import SPECTATOR, CampaignAccess, access_by_campaign
from vtt.live import limits, presence
from vtt.live.connection import Connection
from vtt.live.hub import Hub
from vtt.live.pubsub import (
    PROCESS,
    AnnotationMade,
    CampaignChanged,
    Committed,
    Event,
    PresenceCounted,
    PubSub,
)
from vtt.live.workers import OUTAGE, in_background, run_lookup

logger = logging.getLogger(__name__)

_POLL_SECONDS = 2
# Long enough that a reload finds the fight still in memory.
_LINGER_SECONDS = 60
_IDLE_HUBS = 4


class NoRoom(Exception):
    pass


class HubRegistry:
    def __init__(self) -> None:
        self.pubsub = PubSub(self._on_event)
        self._hubs: dict[int, Hub] = {}
        self._idle_since: dict[int, float] = {}
        self._sockets = 0
        self._by_encounter: Counter[int] = Counter()
        self._by_token: Counter[str] = Counter()
        self._is_polling = False

    @asynccontextmanager
    async def joined(self, connection: Connection, campaign: int, encounter: int) -> AsyncIterator[Hub]:
        self._check_room(connection)
        hub = self._hubs.get(encounter) or self._open(campaign, encounter)
        self._count(connection, encounter, +1)
        self._idle_since.pop(encounter, None)
        try:
            await hub.join(connection)
            if hub.campaign_access.actors.get(connection.token) != connection.holder:
                in_background(self._review([hub]))
            yield hub
        finally:
            hub.leave(connection)
            self._count(connection, encounter, -1)
            if not self._by_encounter[encounter]:
                self._idle_since[encounter] = monotonic()
                self._close_idle()

    def _check_room(self, connection: Connection) -> None:
        watches = connection.actor == SPECTATOR
        if self._sockets >= settings.MAX_SOCKETS * (limits.SPECTATORS_SHARE if watches else 1):
            raise NoRoom("This server is full. Try again later.")
        if not watches and self._by_token[connection.token] >= limits.SOCKETS_PER_SEAT:
            raise NoRoom(f"This seat is open in {limits.SOCKETS_PER_SEAT} places already. Close some.")

    def _count(self, connection: Connection, encounter: int, step: int) -> None:
        who = connection.holder.seat or "a spectator"
        logger.info("Encounter %d: %s %s", encounter, who, "joined" if step > 0 else "left")
        self._sockets += step
        self._by_encounter[encounter] += step
        self._by_token[connection.token] += step

    def _open(self, campaign: int, encounter: int) -> Hub:
        logger.info("Encounter %d of campaign %d is open", encounter, campaign)
        hub = self._hubs[encounter] = Hub(campaign, encounter, self.pubsub)
        self.start()
        return hub

    def start(self) -> None:
        """Opening a table does this too. Doing it at start-up reports a wrong REDIS_URL before anyone plays."""
        in_background(self._follow())
        if not self._is_polling:
            self._is_polling = True
            in_background(self._poll())
            in_background(self._repeat())

    async def _follow(self) -> None:
        await self.pubsub.follow(lambda: [hub.campaign for hub in self._hubs.values()])

    def _on_event(self, event: Event) -> None:
        match event:
            case CampaignChanged():
                in_background(self._review([h for h in self._hubs.values() if h.campaign == event.campaign]))
            case Committed() if event.encounter in self._hubs:
                self._hubs[event.encounter].on_commit(event.number)
            case PresenceCounted() if event.encounter in self._hubs and event.process != PROCESS:
                self._hubs[event.encounter].on_presence_count(event)
            case AnnotationMade() if event.encounter in self._hubs and event.process != PROCESS:
                self._hubs[event.encounter].ephemeral.receive(event)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self._close_idle()
            await self._review(list(self._hubs.values()))

    async def _repeat(self) -> None:
        """Tables are refreshed one at a time, because doing all at once would briefly stall each of them."""
        while True:
            in_background(self._follow())
            hubs = list(self._hubs.values())
            for hub in hubs:
                await asyncio.sleep(presence.REPEAT_SECONDS / len(hubs))
                hub.repeat_count()
                hub.update_presence()
                hub.ephemeral.redraw()
            if not hubs:
                await asyncio.sleep(presence.REPEAT_SECONDS)

    def _close_idle(self) -> None:
        """Those that have been idle longest come first."""
        for encounter, since in list(self._idle_since.items()):
            if len(self._idle_since) > _IDLE_HUBS or monotonic() - since > _LINGER_SECONDS:
                logger.info("Encounter %d is closed", encounter)
                del self._hubs[encounter], self._idle_since[encounter]
        self._by_encounter, self._by_token = +self._by_encounter, +self._by_token

    async def _review(self, hubs: Collection[Hub]) -> None:
        """This takes at most seven queries, however many tables there are."""
        if not hubs:
            return
        open_before = {hub: hub.connections for hub in hubs}
        campaigns, encounters = {hub.campaign for hub in hubs}, [hub.encounter for hub in hubs]
        sign_ins = {each.sign_in for group in open_before.values() for each in group if each.sign_in}
        try:
            campaign_access, numbers = await run_lookup(
                lambda: (access_by_campaign(campaigns, sign_ins), latest_numbers(encounters))
            )
        except OUTAGE:
            return
        except Exception:
            logger.exception("Could not check the open tables")
            return
        for hub, connections in open_before.items():
            await hub.check(connections, campaign_access.get(hub.campaign, CampaignAccess(None)))
            hub.on_commit(numbers.get(hub.encounter, 0))


hub_registry = HubRegistry()
