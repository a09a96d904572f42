"""One client's WebSocket, as the tables use it."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from heatcheck_protocol.values import MAX_FRAME_BYTES

MAX_UNREAD_BYTES = 4 << 20


@lru_cache(maxsize=4)
def _framed(data: bytes) -> bytes:
    """With no compression, one framing serves every seat that gets the same text."""
    return Frame(Opcode.TEXT, data).serialize(mask=False)


class SocketLink:
    __slots__ = ("_closing", "_on_admit", "connection")

    def __init__(self, connection: ServerConnection, on_admit: Callable[["SocketLink", bool], None]) -> None:
        self.connection = connection
        self._on_admit = on_admit
        self._closing: asyncio.Task[None] | None = None

    def send(self, data: bytes) -> None:
        transport = self.connection.transport
        if self.connection.protocol.state is not State.OPEN or transport.is_closing():
            return
        # The library would buffer without limit for a client that has stopped reading.
        if transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            transport.abort()
        else:
            transport.write(_framed(data))

    def admit(self, heartbeat: bool) -> None:
        self.connection.protocol.max_message_size = MAX_FRAME_BYTES
        self._on_admit(self, heartbeat)

    def close(self, farewell: bytes | None = None, delay: float = 0) -> None:
        self._closing = self._closing or asyncio.create_task(self._close(farewell, delay))

    async def _close(self, farewell: bytes | None, delay: float) -> None:
        await asyncio.sleep(delay)
        if farewell:
            self.send(farewell)
        try:
            async with asyncio.timeout(2):
                await self.connection.close()
        except TimeoutError:
            self.connection.transport.abort()
