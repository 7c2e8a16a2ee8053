"""Reaching a server of this user's with no network port: a Unix socket or a named pipe, and a key.

Each server leaves a record that only its user can read. A connection carries one request and its answer.
"""

import asyncio
import contextlib
import json
import os
import secrets
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import CancelledError
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener, answer_challenge, deliver_challenge
from pathlib import Path
from typing import Any, Literal

import anyio
from platformdirs import user_state_path
from pydantic import ValidationError

from ...model.elements import Model
from .messages import MOST_BYTES, Request

_BACKLOG = 32
_BROKEN = (OSError, EOFError, AuthenticationError)

Answer = Callable[[bytes, object], Coroutine[Any, Any, bytes]]
"""Takes a request, and a thing that stands for its connection."""


class Refused(Exception):
    """What was asked for does not go with the present state."""


class Ended(Refused):
    def __init__(self) -> None:
        super().__init__("the server has ended")


class Link(Model):
    """A server's record, and the way to ask it."""

    version: Literal[1]
    pid: int
    started: float
    address: str
    key: str

    async def ask(self, request: Request) -> Any:
        connection, answer = await self._exchange(request)
        connection.close()
        return answer

    async def keep(self, request: Request) -> Connection:
        """For what lasts until the connection is closed, as it is when this process ends in any way."""
        return (await self._exchange(request))[0]

    async def _exchange(self, request: Request) -> tuple[Connection, Any]:
        def exchange() -> tuple[Any, dict[str, Any]]:
            connection = Client(self.address, authkey=self.key.encode())
            connection.send_bytes(request.model_dump_json().encode())
            return connection, json.loads(connection.recv_bytes())

        try:
            connection, reply = await anyio.to_thread.run_sync(exchange, abandon_on_cancel=True)
        except _BROKEN:
            raise Ended from None
        if "answer" not in reply:
            connection.close()
            raise Refused(reply["error"]) if "error" in reply else Ended
        return connection, reply["answer"]


def _folder() -> Path:
    return user_state_path("mcp-computer-use", appauthor=False) / "servers"


def running_servers() -> list[Link]:
    """Oldest first. The records of those that were killed are removed."""
    links = []
    for file in _folder().glob("*.json"):
        with contextlib.suppress(OSError, ValidationError):
            link = Link.model_validate_json(file.read_bytes())
            try:
                Client(link.address).close()
                links.append(link)
            except (FileNotFoundError, ConnectionRefusedError):
                import psutil

                # It may be alive in another network namespace.
                if not psutil.pid_exists(link.pid):
                    file.unlink()
    return sorted(links, key=lambda link: link.started)


@contextlib.contextmanager
def listening(answer: Answer, on_close: Callable[[object], None]) -> Iterator[None]:
    loop, has_ended = asyncio.get_running_loop(), threading.Event()
    name, key = secrets.token_hex(8), secrets.token_urlsafe()
    # An abstract socket leaves no file behind when the server is killed.
    address = f"\0mcp-computer-use-{name}" if sys.platform == "linux" else None

    def attend(connection: Connection) -> None:
        # The loop may end at any time.
        with connection, contextlib.suppress(*_BROKEN, CancelledError, RuntimeError):
            # Not in `accept`, which a silent connection would hold up.
            deliver_challenge(connection, key.encode())
            answer_challenge(connection, key.encode())
            try:
                work = answer(connection.recv_bytes(MOST_BYTES), connection)
                connection.send_bytes(asyncio.run_coroutine_threadsafe(work, loop).result())
                connection.recv_bytes(0)
            finally:
                loop.call_soon_threadsafe(on_close, connection)

    def accept() -> None:
        with listener:
            while not has_ended.is_set():
                with contextlib.suppress(*_BROKEN):
                    threading.Thread(target=attend, args=[listener.accept()], daemon=True).start()

    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    (file := _folder() / f"{name}.json").touch(0o600)
    listener = Listener(address, backlog=_BACKLOG)
    address = os.fsdecode(listener.address)
    record = {"version": 1, "pid": os.getpid(), "started": time.time(), "address": address, "key": key}
    file.write_text(json.dumps(record))
    for work in (accept, running_servers):
        threading.Thread(target=work, daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()
        with contextlib.suppress(OSError):
            file.unlink()
            # Only a connection ends the wait for one.
            Client(address).close()
