"""The stand-in's server side: one world's documents, who may write them, and the module socket."""

import json
import secrets

from websockets.asyncio.server import broadcast

PLAYER, ASSISTANT, GAMEMASTER = 1, 3, 4
OWNER = 3


def random_id():
    return secrets.token_hex(8)


def merged(source, changes):
    """Objects merge and everything else is replaced, as in a Foundry update."""
    both = {
        key: merged(source[key], value) for key, value in changes.items() if is_nested(source, key, value)
    }
    return source | changes | both


def is_nested(source, key, value):
    return isinstance(value, dict) and isinstance(source.get(key), dict)


class World:
    """Documents are kept flat, by uuid. An unlinked token's actor has a record of its differences only."""

    def __init__(self, generation):
        self.id = random_id()
        self.about = {"id": self.id, "generation": generation, "system": "worldbuilding", "modules": []}
        self.records = {}
        self.tabs = {}
        self.socket_log = []

    def add(self, kind, parent=None, **data):
        """Put a document in the world before anyone joins, and return its uuid."""
        data.setdefault("_id", random_id())
        uuid = ".".join(filter(None, [parent, kind, data["_id"]]))
        self.records[uuid] = data
        return uuid

    def all(self, kind):
        return [data for uuid, data in self.records.items() if uuid.split(".")[-2] == kind]

    async def serve(self, socket, user):
        if user not in self.tabs.values():
            self.send(self.tabs, event="userActivity", user=user, active=True)
        self.tabs[socket] = user
        self.send([socket], event="world", **self.about, records=self.records, active=[*self.tabs.values()])
        try:
            async for text in socket:
                request = json.loads(text)
                (self.emit if request["event"] == "emit" else self.modify)(socket, user, request)
        finally:
            del self.tabs[socket]
            if user not in self.tabs.values():
                self.send(self.tabs, event="userActivity", user=user, active=False)

    def send(self, sockets, **message):
        broadcast(sockets, json.dumps(message))

    def emit(self, socket, user, request):
        self.socket_log.append((user, request["data"]))
        # Only v14 is known to honour `recipients`, so v13 shows every message to everyone.
        recipients = request.get("recipients") if self.about["generation"] >= 14 else None
        others = [
            tab
            for tab, id_ in self.tabs.items()
            if tab is not socket and (not recipients or id_ in recipients)
        ]
        self.send(others, event="emit", name=request["name"], data=request["data"], sender=user)

    def modify(self, socket, user, request):
        uuid, data = request["uuid"], request["data"]
        if not self.allows(user, request["action"], uuid, data):
            self.send([socket], event="error", ack=request["ack"], message=f"{user} may not change {uuid}")
            return
        if request["action"] == "delete":
            self.records = {key: kept for key, kept in self.records.items() if not key.startswith(uuid)}
        elif request["action"] == "update":
            self.records[uuid] = merged(self.records.get(uuid, {}), data)
        else:
            self.records[uuid] = data
        self.send(self.tabs, **request, user=user, record=self.records.get(uuid))

    def allows(self, user, action, uuid, data):
        if self.records[f"User.{user}"]["role"] >= ASSISTANT:
            return True
        path = uuid.split(".")
        match path[-2]:
            case "ChatMessage":
                return self.records.get(uuid, data)["author"] == user
            case "Combat":
                return action == "update" and data.keys() <= {"round", "turn"}
            case "Actor" | "Item":
                ownership = self.records[f"Actor.{path[path.index('Actor') + 1]}"]["ownership"]
                return ownership.get(user, ownership.get("default", 0)) == OWNER
        return False
