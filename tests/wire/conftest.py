import asyncio
from types import SimpleNamespace

import pytest

from tests.support.client import Client


@pytest.fixture
async def seat_a_table():
    """Seats a GM and five players at a new table of a server."""
    seated = []

    async def seat(server):
        table, token = server.new_table()
        url = server.socket_url(table)
        gm = await Client.join(url, token)
        tokens = [(await gm.do("seat.add", seat=f"p{n}", name=f"Player {n}"))["token"] for n in range(5)]
        players = [await Client.join(url, token) for token in tokens]
        seated.extend([gm, *players])
        return SimpleNamespace(id=table, url=url, gm=gm, players=players, everyone=[gm, *players])

    yield seat
    for client in seated:
        client.socket.transport.abort()
    await asyncio.sleep(0)


@pytest.fixture
async def party(server, seat_a_table):
    return await seat_a_table(server)
