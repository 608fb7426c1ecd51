"""Events between processes, over the channel layer. An event says that the database has changed, or carries an
annotation.

Any event may be lost, late or out of order, and no player ever waits for one to be sent.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection
from functools import cached_property
from typing import Any

import msgspec
from channels.layers import InMemoryChannelLayer, get_channel_layer
from msgspec import Struct

from combat.engine.commands import Actor
from vtt.live.annotations import EphemeralAnnotation
from vtt.live.presence import PresenceCount
from vtt.live.workers import in_background

logger = logging.getLogger(__name__)

PROCESS = secrets.token_hex(8)
_TIMEOUT_SECONDS = 3


class CampaignChanged(Struct, tag="changed"):
    """The campaign's seats, links, current encounter or commits have changed, and must be read again."""

    campaign: int


class Committed(Struct, tag="committed"):
    campaign: int
    encounter: int
    number: int


class PresenceCounted(Struct, tag="counted"):
    campaign: int
    encounter: int
    process: str
    count: PresenceCount


class AnnotationMade(Struct, tag="annotation"):
    """An annotation as it was sent, for each process to project. With None, the drawings have changed."""

    campaign: int
    encounter: int
    process: str
    sender: str
    actor: Actor
    annotation: EphemeralAnnotation | None


Event = CampaignChanged | Committed | PresenceCounted | AnnotationMade


def _group(campaign: int) -> str:
    return f"campaign.{campaign}"


class PubSub:
    """One channel for the whole process, in the group of each campaign that it has a table for."""

    def __init__(self, on_event: Callable[[Event], None]) -> None:
        self._on_event = on_event
        self._channel: str | None = None
        self._following: set[int] = set()
        self._subscribing = asyncio.Lock()
        self._working = True

    @cached_property
    def _layer(self) -> Any:
        return get_channel_layer()

    @cached_property
    def reaches_others(self) -> bool:
        return not isinstance(self._layer, InMemoryChannelLayer)

    def is_working(self) -> bool:
        """The answer is at most a few seconds old."""
        return self._working

    async def send(self, event: Event) -> None:
        message = {"type": "event", "item": msgspec.json.encode(event)}
        await self._attempt(self._layer.group_send(_group(event.campaign), message))

    def publish_to_others(self, event: Event) -> None:
        if self.reaches_others:
            in_background(self.send(event))

    async def follow(self, campaigns: Callable[[], Collection[int]]) -> None:
        """Call this regularly, which retries a failed attempt and renews groups before the layer expires them."""
        async with self._subscribing:
            await self._attempt(self._subscribe(set(campaigns())))

    async def _subscribe(self, campaigns: set[int]) -> None:
        if self._channel is None:
            self._channel = await self._layer.new_channel()
            in_background(self._listen())
        gone, self._following = self._following - campaigns, campaigns
        for campaign in campaigns:
            await self._layer.group_add(_group(campaign), self._channel)
        for campaign in gone:
            await self._layer.group_discard(_group(campaign), self._channel)
        # The calls above are silent when nothing has changed, so they would not show that Redis is away.
        await self._layer.group_send("pulse", {"type": "pulse"})

    async def _listen(self) -> None:
        while True:
            try:
                message = await self._layer.receive(self._channel)
                self._on_event(msgspec.json.decode(message["item"], type=Event))
            except Exception:
                logger.exception("A message from the channel layer was dropped")
                await asyncio.sleep(0.1)

    async def _attempt(self, action: Awaitable[None]) -> None:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await action
        except Exception as error:
            if self._working:
                logger.warning("The channel layer failed, so tables poll the database for now: %r", error)
            self._working = False
        else:
            self._working = True
