"""Accepting connections, feeding their frames to the tables, and stopping."""

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from heatcheck.engine.refusal import Refusal
from heatcheck.net import site
from heatcheck.net.link import SocketLink
from heatcheck.tables.commits import encode
from heatcheck.tables.hub import Hub
from heatcheck.tables.session import Session
from heatcheck_protocol.frames import Beat

MAX_CONNECTIONS = 20_000
MAX_STRANGERS = 1_000
MAX_HELLO_BYTES = 64 << 10
HELLO_SECONDS = 10
VOUCH_SECONDS = 30
BEAT_SECONDS = 2
STOP_SECONDS = 1
PAUSE_WHEN_TOO_FAST = 0.005

_TABLES = "/tables/"
_BEAT = encode(Beat())
_BEAT_SLICES = 40


class Gateway:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._links: set[SocketLink] = set()
        self._strangers: dict[SocketLink, tuple[Session, float]] = {}
        # Beats go out a slice at a time, so that thousands of them never delay a command.
        self._beating: list[set[SocketLink]] = [set() for _ in range(_BEAT_SLICES)]
        self._admitted = 0

    async def run(self, listener: socket.socket, stop: asyncio.Event) -> None:
        # Its errors are about strangers' broken handshakes, and could quote what they sent.
        logging.getLogger("websockets.server").disabled = True
        server = await serve(
            self._converse,
            sock=listener,
            backlog=socket.SOMAXCONN,
            process_request=self._route,
            compression=None,
            max_size=MAX_HELLO_BYTES,
            server_header=None,
        )
        upkeep = asyncio.create_task(self._keep_up())
        await stop.wait()
        upkeep.cancel()
        await self._stop(server)

    async def _stop(self, server: Server) -> None:
        self._hub.flush()
        server.close(code=CloseCode.SERVICE_RESTART)
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                await server.wait_closed()
        for link in list(self._links):
            link.connection.transport.abort()
        self._hub.flush()

    def _route(self, _: ServerConnection, request: Request) -> Response | None:
        if not request.path.startswith(_TABLES):
            return site.respond(request)
        return site.plain(HTTPStatus.SERVICE_UNAVAILABLE) if len(self._links) >= MAX_CONNECTIONS else None

    async def _converse(self, connection: ServerConnection) -> None:
        assert connection.request and connection.response
        link = SocketLink(connection, self._admit)
        session = Session(self._hub, connection.request.path.partition("?")[0].removeprefix(_TABLES), link)
        for handshake in (connection.request, connection.response):
            handshake.headers.clear()  # They are much of a connection's memory.
        self._links.add(link)
        self._add_stranger(link, session)
        try:
            while True:
                if not session.receive(await connection.recv(decode=False)):
                    await asyncio.sleep(PAUSE_WHEN_TOO_FAST)
        except ConnectionClosed:
            pass
        finally:
            self._links.discard(link)
            self._strangers.pop(link, None)
            for links in self._beating:
                links.discard(link)
            session.ended()

    def _add_stranger(self, link: SocketLink, session: Session) -> None:
        if len(self._strangers) >= MAX_STRANGERS:
            # The oldest makes way, so that idle connections cannot keep players out.
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.connection.transport.abort()
        self._strangers[link] = (session, asyncio.get_running_loop().time())

    def _admit(self, link: SocketLink, heartbeat: bool) -> None:
        self._strangers.pop(link, None)
        if heartbeat:
            self._admitted += 1
            self._beating[self._admitted % _BEAT_SLICES].add(link)

    async def _keep_up(self) -> None:
        while True:
            for number, links in enumerate(self._beating):
                await asyncio.sleep(BEAT_SECONDS / _BEAT_SLICES)
                for link in links:
                    link.send(_BEAT)
                if number % (_BEAT_SLICES // BEAT_SECONDS) == 0:
                    self._hub.sweep()
                    self._turn_away_strangers()

    def _turn_away_strangers(self) -> None:
        now = asyncio.get_running_loop().time()
        for session, since in list(self._strangers.values()):
            patience, cause = (
                (VOUCH_SECONDS, "GM vouched") if session.claim else (HELLO_SECONDS, "hello came")
            )
            if now - since > patience and not session.is_over:
                session.dismiss(Refusal("unavailable", f"No {cause} within {patience} seconds."))
