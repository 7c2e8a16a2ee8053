"""Starting a toolkit's process on the server's private desktop."""

import asyncio
import contextlib
import json
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from mcp import Client

from benchmarks.harness import call
from tests.installing import installed

from .subject import PATIENCE_S, Subject

_ROOT = Path(__file__).parents[2]
# GTK's bindings belong to the system's Python.
_PYTHONS = {"gtk": "/usr/bin/python3", "qt": sys.executable}


@contextlib.asynccontextmanager
async def launched(client: Client, home: Path, toolkit: str, name: str) -> AsyncIterator[Subject]:
    """The process ends when its socket closes."""
    connections = asyncio.Queue[tuple[asyncio.StreamReader, asyncio.StreamWriter]]()
    listener = await asyncio.start_server(
        lambda reader, writer: connections.put_nowait((reader, writer)), "127.0.0.1", 0, limit=2**24
    )
    port = listener.sockets[0].getsockname()[1]
    command = [_PYTHONS[toolkit], "-m", "benchmarks.adversary.window", toolkit, name, str(port)]
    with contextlib.closing(listener), installed(home, name, command, [f"PYTHONPATH={_ROOT}"]):
        await call(client, "computer_launch", app=name)
        reader, writer = await asyncio.wait_for(connections.get(), PATIENCE_S)
    subject = Subject(lambda line: writer.write(f"{line}\n".encode()))
    listening = asyncio.create_task(_listen(reader, subject))
    try:
        await subject.ask("clear")
        yield subject
    finally:
        listening.cancel()
        writer.close()


async def _listen(reader: asyncio.StreamReader, subject: Subject) -> None:
    with contextlib.suppress(ConnectionError):
        async for line in reader:
            subject.receive(json.loads(line))
    subject.receive({"bug": "it ended unasked"})
