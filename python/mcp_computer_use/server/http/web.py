"""Serving an ASGI application on a socket."""

import asyncio
import contextlib
import logging
import signal
import socket
import ssl
import sys
from collections.abc import AsyncIterator, Awaitable
from typing import TypeVar

import uvicorn
from starlette.types import ASGIApp

T = TypeVar("T")

CLIENT_HEADER = "Computer-Client"
"""A name by which a client is known from one request to the next, where MCP gives it none."""
_ENDING_S = 3
_UNANSWERED_MS = 60_000


class _Server(uvicorn.Server):
    def capture_signals(self) -> contextlib.AbstractContextManager[None]:  # type: ignore[override]
        """The work is to stop first, while its clients can still hear of it."""
        return contextlib.nullcontext()


@contextlib.asynccontextmanager
async def listening(
    app: ASGIApp, listener: socket.socket, tls: ssl.SSLContext | None = None
) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        log_config=None,
        log_level=logging.WARNING,
        timeout_graceful_shutdown=_ENDING_S,
    )
    config.load()
    config.ssl = tls
    # Or a reply's body would wait for the acknowledgement of its head. Connections inherit it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Or a stream to a machine that has dropped off the network would stay open for a quarter of an hour.
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving


def interruption() -> asyncio.Event:
    """Set by Ctrl+C, or by a request to end."""
    event, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(event.set))
    return event


async def first_of(*waits: Awaitable[T]) -> T:
    """The others are cancelled, and have ended when this returns."""
    tasks = [asyncio.ensure_future(wait) for wait in waits]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    return next(task for task in tasks if task in done).result()
