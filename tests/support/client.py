"""A client on a real socket."""

import asyncio
import json
import secrets

from websockets.asyncio.client import connect

from tests.support.copy import Copy


class Client(Copy):
    @classmethod
    async def open(cls, url, **options):
        client = cls()
        client.url = url
        client.socket = await connect(url, proxy=None, max_size=None, max_queue=None, **options)
        return client

    @classmethod
    async def join(cls, url, token, **hello):
        client = await cls.open(url)
        client.token = token
        await client.send({"type": "hello", "protocol": 1, "token": token, **hello})
        client.welcome = await client.receive()
        assert client.welcome["type"] == "welcome", client.welcome
        return client

    async def send(self, frame):
        await self.socket.send(json.dumps(frame))

    async def receive(self):
        async with asyncio.timeout(20):
            frame = json.loads(await self.socket.recv())
        self.take(frame)
        return frame

    async def until(self, **fields):
        while not fields.items() <= (frame := await self.receive()).items():
            pass
        return frame

    async def exchange(self, frame):
        frame = {"id": secrets.token_hex(6), **frame}
        await self.send(frame)
        return await self.until(ack=frame["id"])

    async def attempt(self, action, /, dice=None, **fields):
        """Send a command and return its update or its refusal."""
        return await self.exchange({"type": "command", "action": {"type": action, **fields}, "dice": dice})

    async def do(self, action, /, **fields):
        frame = await self.attempt(action, **fields)
        assert frame["type"] == "update", frame
        return frame

    async def ask(self, request, /, **fields):
        return await self.exchange({"type": "query", "request": {"type": request, **fields}})

    async def catch_up(self):
        """Read every frame that the server has sent so far."""
        await self.ask("history", before=0)

    async def close(self):
        await self.socket.close()
