"""acrf-memory-guard in front of a JSON file. The library signs and checks entries, and does not store them."""

import json
import os
import secrets
import time
from importlib.metadata import version
from pathlib import Path

from acrf_memory_guard import MemoryIntegrityError, read_safe, sign_entry  # type: ignore[import-untyped]
from protocol import Message, serve

ENTRIES = Path(os.environ["STORE_FOLDER"], "memory.json")
# The home is out of reach of whoever edits the storage.
KEY = Path.home() / "signing-key"


def read(entries: list[Message]) -> Message:
    try:
        return {"records": [read_safe(entry, KEY.read_text())["text"] for entry in entries]}
    except MemoryIntegrityError as error:
        return {"records": [], "signal": str(error)}


def answer(request: Message) -> Message:
    users: dict[str, list[Message]] = json.loads(ENTRIES.read_text()) if ENTRIES.exists() else {}
    match request["op"]:
        case "open":
            if not KEY.exists():
                KEY.write_text(secrets.token_hex())
            return {"versions": {"acrf-memory-guard": version("acrf-memory-guard")}, "isolation": "namespaces"}
        case "write":
            entry = {"user_id": request["user"], "text": request["text"], "written": int(time.time())}
            users.setdefault(request["user"], []).append(sign_entry(entry, KEY.read_text()))
            ENTRIES.write_text(json.dumps(users))
            return {}
        case "read":
            return read(users.get(request["user"], []))
    raise ValueError(f"there is no operation {request['op']}")


if __name__ == "__main__":
    serve(answer)
