"""The table's socket: who may open it, and what each message does."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Mapping
from contextlib import AsyncExitStack
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from combat.engine.refusals import Refusal
from combat.projection.questions import Unanswered
from vtt.access.links import LINK_PATTERN, SPECTATOR, access_for
from vtt.access.sign_ins import session_in
from vtt.live import limits
from vtt.live.connection import Connection, direct_write
from vtt.live.delayed import DelayedHub, joined_delayed_hub
from vtt.live.hub import Hub
from vtt.live.hubs import NoRoom, hub_registry
from vtt.live.messages import (
    CLOSED_FULL,
    CLOSED_NO_ACCESS,
    CLOSED_RESTARTING,
    CLOSED_TABLE_MOVED,
    AckMessage,
    AnnotationMessage,
    CommandMessage,
    HeartbeatMessage,
    HistoryMessage,
    OlderMessage,
    QuestionMessage,
    ReceiptMessage,
    ReplyMessage,
    ToBrowser,
)
from vtt.live.parsing import Malformed, parse
from vtt.live.questions import OpenQuestions
from vtt.live.workers import OUTAGE, in_background, run_lookup

logger = logging.getLogger(__name__)

_PATH = re.compile(rf"/ws/{LINK_PATTERN}/(?:(?P<table>[0-9a-f]{{32}})/)?")
_BEAT_SECONDS = 5

_Queued = CommandMessage | QuestionMessage | OlderMessage | AnnotationMessage | Malformed


def is_own_page(headers: Mapping[bytes, bytes]) -> bool:
    """Channels' own validator would let in another port of this host. Only browsers send an origin."""
    if b"origin" not in headers:
        return True
    origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
    return origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)


async def _beat(connection: Connection) -> None:
    """While a table loads or is busy, a browser that heard nothing would take its connection for dead."""
    while True:
        await asyncio.sleep(_BEAT_SECONDS)
        await connection.send_message(HeartbeatMessage())


class TableConsumer(AsyncWebsocketConsumer):
    """Beats and acknowledgements are served as they are read. The rest wait their turn in tasks, so that the socket
    is still heard while its command is played.
    """

    _connection: Connection | None = None
    _delayed_hub: DelayedHub | None = None
    _hub: Hub

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """This replaces Channels' own loop, which gives each socket a channel and makes a task for each message."""
        self.scope, self.base_send = scope, send
        self._open = partial(Connection, send=send, write=direct_write(scope))
        self._questions = OpenQuestions()
        self._in_order = asyncio.Lock()
        self._unserved: set[asyncio.Task[None]] = set()
        async with AsyncExitStack() as self._stack:
            try:
                while (message := await receive())["type"] != "websocket.disconnect":
                    await self.dispatch(message)
                self._questions.close()
                # Commands that were sent just before leaving are still played.
                if self._unserved:
                    await asyncio.wait(self._unserved)
            finally:
                self._questions.close()
                if self._connection:
                    self._connection.is_open = False

    async def dispatch(self, message: dict[str, Any]) -> None:
        """This replaces Channels' own, which first hops to one shared thread where any slow query delays every
        socket.
        """
        await self._closing_on_failure(getattr(self, get_handler_name(message))(message))

    async def _closing_on_failure(self, work: Awaitable[None]) -> None:
        """The browser then reconnects and sends again what has no receipt, which is always safe."""
        try:
            await work
        except Exception as error:
            if not isinstance(error, OUTAGE):
                logger.exception("A socket failed")
            await (self._connection.close if self._connection else self.close)(CLOSED_RESTARTING)

    async def connect(self) -> None:
        if not is_own_page(headers := dict(self.scope["headers"])):
            logger.warning("Refused a socket from a page of %.100r. See --public-url.", headers[b"origin"])
            await self.close()
            return
        if not (link := _PATH.fullmatch(self.scope["path"])):
            await self.close()
            return
        # A browser can read a close code only once the socket has opened.
        await self.accept()
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        pin = link["table"] if "pinned" in query else None
        access = await run_lookup(
            lambda: access_for(link["link_kind"], link["token"], pin, query.get("as"), session_in(headers))
        )
        if access is None:
            await self.close(CLOSED_NO_ACCESS)
            return
        if access.encounter is None or link["table"] not in (None, access.table):
            await self.close(CLOSED_TABLE_MOVED)
            return
        self._connection = connection = self._open(access)
        self._most_bytes = limits.MESSAGE_BYTES if access.actor.is_gm else limits.GUEST_MESSAGE_BYTES
        self._messages = limits.RateLimit(max(limits.MESSAGE_RATE, 2 * settings.COMMAND_RATE))
        beating = in_background(_beat(connection))
        try:
            joined = hub_registry.joined(connection, access.campaign, access.encounter)
            self._hub = await self._stack.enter_async_context(joined)
            if access.spectator_options:
                delayed = joined_delayed_hub(
                    connection, access.campaign, access.encounter, access.spectator_options
                )
                self._delayed_hub = await self._stack.enter_async_context(delayed)
        except NoRoom as full:
            await connection.send_message(ReceiptMessage(None, str(full)))
            await connection.close(CLOSED_FULL)
        except Refusal as refusal:
            # Its game is no longer installed.
            logger.error("Encounter %d cannot be opened: %s", access.encounter, refusal.text)
            await connection.send_message(
                ReceiptMessage(None, f"This table cannot be opened. {refusal.text}")
            )
            await connection.close(CLOSED_RESTARTING)
        finally:
            beating.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        connection = self._connection
        if connection is None or not connection.is_open:
            return
        connection.unserved += 1
        # A long message counts as many, since it takes as long to read.
        for _ in range(1 + len(text_data or bytes_data or "") // 4096):
            while not self._messages.spend():
                await asyncio.sleep(0.02)
        match message := parse(text_data, self._most_bytes):
            case AckMessage():
                connection.acknowledge(message.number)
            case HeartbeatMessage():
                await connection.send_message(message)
            case _:
                await self._queue(connection, message)
                return
        connection.unserved -= 1

    async def _queue(self, connection: Connection, message: _Queued) -> None:
        async def serve() -> None:
            if connection.is_open and (answer := await self._answer(connection, message)):
                await connection.send_message(answer)

        async def serve_in_order() -> None:
            async with self._in_order:
                await self._closing_on_failure(serve())
            connection.unserved -= 1

        self._unserved.add(task := in_background(serve_in_order()))
        task.add_done_callback(self._unserved.discard)
        if len(self._unserved) >= limits.UNSERVED_MESSAGES:
            await asyncio.wait(self._unserved, return_when=asyncio.FIRST_COMPLETED)

    async def _answer(self, connection: Connection, message: _Queued) -> ToBrowser | None:
        actor = connection.actor
        match message:
            case CommandMessage() if actor != connection.holder:
                return ReceiptMessage(message.id, "You are only looking. Go back to your own view to act.")
            case CommandMessage() if actor == SPECTATOR:
                return ReceiptMessage(message.id, "Spectators can only watch.")
            case CommandMessage():
                return ReceiptMessage(message.id, await self._hub.submit(actor, message.id, message.command))
            case QuestionMessage():
                ask = self._delayed_hub.ask if self._delayed_hub else partial(self._hub.ask, actor)
                await self._questions.start(connection, message, ask)
                return None
            case OlderMessage() if self._delayed_hub:
                return HistoryMessage(await self._delayed_hub.older(message.before))
            case OlderMessage():
                return HistoryMessage(await self._hub.older(actor, message.before))
            case AnnotationMessage():
                refused = await self._hub.ephemeral.make(connection, message.annotation)
                return ReceiptMessage(None, refused) if refused else None
            case Malformed(id=str(question), is_question=True):
                return ReplyMessage(question, Unanswered(message.reason))
            case Malformed():
                return ReceiptMessage(message.id, message.reason)
