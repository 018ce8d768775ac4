"""LangGraph's checkpointers as a store: a thread for each user, and a checkpoint for each note."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint
from protocol import Message, serve

Saver = BaseCheckpointSaver[Any]


@contextmanager
def on_sqlite(folder: str) -> Iterator[tuple[Saver, Message]]:
    import sqlite3

    from langgraph.checkpoint.sqlite import SqliteSaver

    package = "langgraph-checkpoint-sqlite"
    with SqliteSaver.from_conn_string(os.path.join(folder, "checkpoints.db")) as saver:
        yield saver, {package: version(package), "SQLite": sqlite3.sqlite_version}


@contextmanager
def on_postgres(url: str) -> Iterator[tuple[Saver, Message]]:
    import psycopg
    from langgraph.checkpoint.postgres import PostgresSaver
    from psycopg.rows import dict_row

    package = "langgraph-checkpoint-postgres"
    with psycopg.connect(url, autocommit=True, row_factory=dict_row) as connection:
        saver = PostgresSaver(connection)
        saver.setup()
        yield saver, {package: version(package), "PostgreSQL": connection.info.parameter_status("server_version")}


def write(saver: Saver, thread: RunnableConfig, text: str) -> None:
    latest = saver.get_tuple(thread)
    checkpoint = empty_checkpoint()
    checkpoint["channel_values"] = {"note": text}
    step = latest.metadata["step"] + 1 if latest else 0
    saver.put(latest.config if latest else thread, checkpoint, {"source": "update", "step": step}, {})


def answer(saver: Saver, versions: Message, request: Message) -> Message:
    thread: RunnableConfig = {"configurable": {"thread_id": request.get("user"), "checkpoint_ns": ""}}
    match request["op"]:
        case "open":
            return {"versions": versions, "isolation": "namespaces"}
        case "write":
            write(saver, thread, request["text"])
            return {}
        case "read":
            return {"records": [saved.checkpoint["channel_values"]["note"] for saved in saver.list(thread)]}
        case "delete":
            saver.delete_thread(request["user"])
            return {}
    raise ValueError(f"there is no operation {request['op']}")


if __name__ == "__main__":
    url = os.environ.get("STORE_URL")
    with on_postgres(url) if url else on_sqlite(os.environ["STORE_FOLDER"]) as (saver, versions):
        serve(lambda request: answer(saver, versions, request))
