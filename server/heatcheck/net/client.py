"""A GM's connection to a running server, for the command line."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from heatcheck.engine.refusal import Refusal
from heatcheck_protocol import PROTOCOL
from heatcheck_protocol.values import Json

PATIENCE_SECONDS = 30


class Client:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    def command(self, action: Json) -> Json:
        """The action's update. A refusal is raised."""
        command_id = secrets.token_hex(8)
        return self.exchange({"type": "command", "id": command_id, "action": action}, command_id)

    def exchange(self, frame: Json, ack: str | None) -> Json:
        self._connection.send(json.dumps(frame))
        while True:
            answer: Json = json.loads(self._connection.recv(PATIENCE_SECONDS))
            if answer["type"] == "refused":
                raise Refusal(answer["code"], answer["message"])
            if answer.get("ack") == ack:
                return answer


@contextmanager
def seated(url: str, token: str) -> Iterator[Client]:
    try:
        with connect(url, proxy=None, compression=None, max_size=None, ping_interval=None) as connection:
            client = Client(connection)
            client.exchange({"type": "hello", "protocol": PROTOCOL, "token": token}, None)
            yield client
    except (OSError, WebSocketException) as error:
        raise Refusal("unavailable", f"Cannot reach the server at {url}: {error}.") from None
