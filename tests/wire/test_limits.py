"""Each stated limit, against a server whose memory is capped."""

import asyncio
import json
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from heatcheck.net import server as gateway
from heatcheck.net.connection import MAX_HELLO_BYTES
from heatcheck_protocol import values
from tests.support.client import Client
from tests.support.server import Server
from tests.support.units import LASER, mech

MEMORY_CAP = 768 << 20


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    capped = Server(tmp_path_factory.mktemp("capped"), "--rate-limit", "0")
    yield capped.start(preexec_fn=cap_memory if sys.platform == "linux" else None)
    capped.kill()


async def until_closed(client):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            await client.receive()
    return closed.value


async def test_a_frame_over_the_limit_closes_only_its_own_connection(party):
    await party.players[0].socket.send("x" * (values.MAX_FRAME_BYTES + 1))

    assert (await until_closed(party.players[0])).rcvd.code == 1009
    await party.gm.do("homebrew.set", name="large.toml", text="#" * values.MAX_FILE_CHARS)


async def test_a_stranger_may_send_only_a_small_frame(party):
    stranger = await Client.open(party.url)
    await stranger.socket.send("x" * (MAX_HELLO_BYTES + 1))

    assert (await until_closed(stranger)).rcvd.code == 1009


async def test_units_parts_seats_and_text_stop_at_their_limits(party):
    gm = party.gm
    parts = [LASER | {"id": f"p{number}"} for number in range(values.MAX_PARTS + 1)]
    assert "100" in (await gm.attempt("unit.add", unit=mech(parts=parts)))["message"]
    assert "1000" in (await gm.attempt("text", line="x" * 1001))["message"]
    users = [{"id": f"u{number}", "name": "User", "role": "player"} for number in range(values.MAX_SEATS - 6)]
    await gm.do("seats.sync", users=users)
    assert "100 seats" in (await gm.attempt("seat.add", name="One more"))["message"]

    for number in range(values.MAX_UNITS):
        await gm.do(
            "unit.add", unit=mech(f"m{number}", parts=parts[:-1] if number < 50 else [], visibility="hidden")
        )

    assert "500 units" in (await gm.attempt("unit.add", unit=mech()))["message"]
    fresh = await Client.join(party.url, gm.token)
    await fresh.close()
    assert len(fresh.units) == values.MAX_UNITS


async def test_a_client_that_stops_reading_is_dropped_and_the_rest_play_on(party):
    parts = [LASER | {"id": f"p{number}"} for number in range(values.MAX_PARTS)]
    await party.gm.do("unit.add", unit=mech(parts=parts, owners=["p0"]))
    for player in party.players[1:]:
        await player.close()
    stalled = party.players[0]
    stalled.socket.transport.pause_reading()

    for _ in range(250):
        await party.gm.do("unit.remove", unit="mule")
        await party.gm.do("undo")
        party.gm.frames.clear()
    stalled.socket.transport.resume_reading()

    await until_closed(stalled)
    assert stalled.seq < party.gm.seq


async def test_a_connection_that_never_says_hello_is_closed(party):
    silent = await Client.open(party.url)

    assert f"{gateway.HELLO_SECONDS} seconds" in (await silent.receive())["message"]
    await until_closed(silent)


async def test_idle_strangers_make_way_for_a_player(party, many_files):
    strangers = [await Client.open(party.url) for _ in range(gateway.MAX_STRANGERS + 1)]

    player = await Client.join(party.url, party.players[0].token)

    await until_closed(strangers[0])
    assert strangers[0].frames == []
    for client in (player, *strangers):
        client.socket.transport.abort()


async def test_a_right_token_is_let_in_ahead_of_earlier_wrong_guesses(party):
    guessers = [await Client.open(party.url) for _ in range(20)]
    for guesser in guessers:
        await guesser.send({"type": "hello", "protocol": 1, "token": "guess"})
    last_answer = asyncio.ensure_future(guessers[-1].receive())

    player = await Client.join(party.url, party.players[0].token)

    assert not last_answer.done()
    assert (await last_answer)["code"] == "unauthorized"
    for client in (player, *guessers):
        await client.close()


async def test_a_seat_over_its_rate_is_refused_and_others_are_not(tmp_path, seat_a_table):
    with Server(tmp_path, "--rate-limit", "5") as slow:
        party = await seat_a_table(slow)
        flooder = party.players[0]
        for number in range(60):
            action = {"type": "seat.dice", "physical": False}
            await flooder.socket.send(json.dumps({"type": "command", "id": str(number), "action": action}))
        await flooder.until(ack="59")

        codes = [frame.get("code") for frame in flooder.frames if "ack" in frame]
        assert codes[:10] == [None] * 10
        assert "rate_limited" in codes
        await party.players[1].do("seat.dice", physical=False)


@pytest.fixture
def many_files():
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
