"""The stand-in's web server: its page, real PIXI, the module as it ships, and a socket for each tab."""

import contextlib
import mimetypes
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

HERE = Path(__file__).parent
TOP = HERE.parents[3]
FOLDERS = {
    "/standin/": HERE,
    "/pixi/": TOP / ".ci/node_modules/pixi.js/dist",
    "/modules/heatcheck/": TOP / "foundry-module",
}


def file_at(path):
    if path.startswith("/game?"):
        return HERE / "game.html"
    found = (folder / path.removeprefix(start) for start, folder in FOLDERS.items() if path.startswith(start))
    return next(filter(Path.is_file, found), None)


class Host:
    def __init__(self):
        self.worlds = {}

    @contextlib.asynccontextmanager
    async def listening(self, ssl=None):
        """Yield the address to browse to."""
        options = {"process_request": self.respond, "compression": None, "max_size": None, "ssl": ssl}
        async with serve(self.join, "127.0.0.1", 0, close_timeout=0.1, **options) as server:
            yield f"{'https' if ssl else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    def respond(self, connection, request):
        if request.path.startswith("/socket/"):
            return None
        if not (file := file_at(request.path)):
            return connection.respond(HTTPStatus.NOT_FOUND, "Not found\n")
        headers = {"Content-Type": mimetypes.guess_type(file)[0], "Cache-Control": "max-age=3600"}
        return Response(HTTPStatus.OK, "OK", Headers(headers | {"Connection": "close"}), file.read_bytes())

    async def join(self, socket):
        world, user = socket.request.path.split("/")[2:]
        with contextlib.suppress(ConnectionClosed):
            await self.worlds[world].serve(socket, user)
