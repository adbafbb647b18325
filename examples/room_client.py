"""Plays one game in a room, always in the first open column: python3 room_client.py LINK"""

import json
import sys
from typing import Any
from urllib.request import Request, urlopen

server, room = sys.argv[1].split("/r/")
api = f"{server}/api/v1/rooms/{room}"


def call(path: str, body: dict[str, Any] | None = None, token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return urlopen(Request(api + path, json.dumps(body).encode() if body else None, headers))


me, answered = json.load(call("/join", {"name": "Leftie"})), None
for line in call("/events", token=me["token"]):
    if line.startswith(b"data:"):
        state = json.loads(line[5:])
        if state["status"] == "over":
            print("The winner is seat", state["winner"])
            break
        if state["to_move"] == me["seat"] and state["turn"] != answered:
            answered, columns = state["turn"], range(1, state["columns"] + 1)
            column = next(own for own in columns if state["moves"].count(own) < state["rows"])
            call(
                "/actions", {"action": "move", "column": column, "turn": state["turn"]}, me["token"]
            )
