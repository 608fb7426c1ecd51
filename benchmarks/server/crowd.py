"""The people at a table. They read every frame in order and acknowledge as a browser does."""

import asyncio
import json
import multiprocessing
import os
import re
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from multiprocessing.connection import Connection
from time import perf_counter

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server.fight import Order
from benchmarks.server.hosts import Table

_TIMEOUT_SECONDS = 120
_FRAME = re.compile(rb'\{"type": ?"frame", ?"number": ?(\d+)')


class Reader:
    """`times` holds when each frame arrived, the whole view first."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.times: list[float] = []
        self._number: int | None = None
        self._arrived = asyncio.Event()
        self._replies: asyncio.Queue[object] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())
        self._reading.add_done_callback(lambda _: self._arrived.set())

    async def _read(self) -> None:
        while True:
            message = await self.socket.recv(decode=False)
            if frame := _FRAME.match(message):
                self.times.append(perf_counter())
                self._arrived.set()
                if self._number not in (None, int(frame[1]) - 1):
                    raise RuntimeError("A frame was lost.")
                self._number = int(frame[1])
                if len(self.times) % 20 == 0:
                    await self.socket.send(json.dumps({"type": "ack", "number": self._number}))
            elif reply := json.loads(message).get("reply"):
                self._replies.put_nowait(reply.get("refused"))
            elif refused := json.loads(message).get("refused"):
                raise RuntimeError(f"A command was refused: {refused}")

    async def arrival(self, index: int) -> float:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            while len(self.times) <= index:
                if self._reading.done():
                    self._reading.result()
                self._arrived.clear()
                await self._arrived.wait()
        return self.times[index]

    async def ask(self, question: dict[str, object]) -> None:
        await self.socket.send(json.dumps({"type": "question", "id": uuid.uuid4().hex, "question": question}))
        if refused := await asyncio.wait_for(self._replies.get(), _TIMEOUT_SECONDS):
            raise RuntimeError(f"A question was refused: {refused}")

    def leave(self) -> None:
        self._reading.cancel()
        self.socket.transport.abort()


@asynccontextmanager
async def joined(addresses: Sequence[str]) -> AsyncIterator[list[Reader]]:
    readers = []
    try:
        for address in addresses:
            socket = await connect(address, proxy=None, max_size=None, ping_interval=None, compression=None)
            readers.append(Reader(socket))
            await readers[-1].arrival(0)
        yield readers
    finally:
        for reader in readers:
            reader.leave()


async def play(seats: list[Reader], script: Sequence[Order], every: float = 0) -> list[float]:
    """Seconds from each command to the last seat's frame. With no pace, each follows the last at once."""
    delays, start = [], perf_counter()
    for count, order in enumerate(script):
        await asyncio.sleep(start + count * every - perf_counter())
        message = json.dumps({"type": "command", "id": uuid.uuid4().hex, "command": order.command})
        index, sent = len(seats[0].times), perf_counter()
        await seats[order.seat].socket.send(message)
        await seats[order.seat].arrival(index)
        delays.append(max([await seat.arrival(index) for seat in seats]) - sent)
    return delays


@asynccontextmanager
async def audience(table: Table, size: int, frames: int) -> AsyncIterator[None]:
    """Spectators, in a process of their own so that they delay no seat's clock. Each must get every frame."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_watch, args=(table.watch, size, frames, theirs))
    process.start()
    theirs.close()
    try:
        await asyncio.to_thread(ours.recv)
        yield
        await asyncio.to_thread(ours.recv)
    finally:
        process.kill()
        process.join()


def _watch(address: str, size: int, frames: int, pipe: Connection) -> None:
    async def watch() -> None:
        async with joined([address] * size) as readers:
            pipe.send("seated")
            for index in range(1, frames + 1):
                await readers[0].arrival(index)
            for reader in readers:
                await reader.arrival(frames)
            pipe.send("saw it all")

    # Real spectators have machines of their own.
    if hasattr(os, "nice"):
        os.nice(19)
    if size:
        asyncio.run(watch())
    else:
        pipe.send("nobody")
        pipe.send("nothing to see")
