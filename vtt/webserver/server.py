"""Starting to listen, handing each request or socket to the application, and stopping."""

import asyncio
import gc
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server, reactor
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.internet.task import LoopingCall

from vtt.live import limits
from vtt.live.messages import CLOSED_RESTARTING
from vtt.site.addresses import cannot_listen
from vtt.webserver.connections import ConnectionFactory
from vtt.webserver.requests import ASGIApplication, Request
from vtt.webserver.sockets import Socket

_GRACE_SECONDS = 5


class WebServer(Server):
    def __init__(
        self, application: ASGIApplication, host: str, port: int, ready: Callable[[int], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=[host],
            ready_callable=self._listen,
            request_buffer_size=2**16,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=limits.FATAL_MESSAGE_BYTES,
            websocket_max_frame_size=limits.FATAL_MESSAGE_BYTES,
            server_name="hexfront",
        )
        # Daphne insists on an endpoint, but `_listen` opens ours, with our own protocols.
        self.endpoints: list[str] = []
        self._host, self._port, self._ready = host, port, ready

    def _listen(self) -> None:
        # While rules run on a thread, the event loop waits this long to get its turn after each write.
        sys.setswitchinterval(0.001)
        # A full collection stops every table, so what was imported is kept out of it.
        gc.freeze()
        self.ws_factory.protocol = Socket
        factory = ConnectionFactory(self, Request, settings.MAX_SOCKETS)
        try:
            self._listener = reactor.listenTCP(self._port, factory, backlog=1024, interface=self._host)
        except CannotListenError as error:
            raise cannot_listen(self._host, self._port, error.socketError) from None
        LoopingCall(factory.end_overdue).start(1)
        reactor.callLater(0, self._ready, self._listener.getHost().port)

    def create_application(self, protocol: Request | Socket, scope: dict[str, Any]) -> asyncio.Queue[Any]:
        received: asyncio.Queue[Any] = asyncio.Queue()
        scope["asgi"] = {"version": "3.0"}
        if isinstance(protocol, Socket):
            scope["extensions"] = protocol.extensions()
            running = self.application(scope, protocol.next_message, partial(self.handle_reply, protocol))
        else:
            running = protocol.answer(self.application, scope, received.get)
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return received

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        """Take no more, tell browsers to reconnect, and let the work in hand finish."""
        self._listener.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(CLOSED_RESTARTING)
        running = {details.get("application_instance") for details in self.connections.values()} - {None}
        if running:
            await asyncio.wait(running, timeout=_GRACE_SECONDS)
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        if others:
            await asyncio.wait(others, timeout=1)
