"""Telling the clients of `serve --http` apart, and giving the computer to one at a time."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass

from cachetools import LRUCache
from mcp.server.streamable_http import MCP_SESSION_ID_HEADER
from mcp.shared.inbound import MCP_PROTOCOL_VERSION_HEADER
from starlette.datastructures import Headers
from starlette.responses import StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ...model.errors import ComputerError
from .gate import refusal
from .web import CLIENT_HEADER

SILENCE_S = 60
"""After which a client that keeps no stream open counts as gone."""
_LAST_WITH_SESSIONS = "2025-11-25"
_PING_S = 15
_CLIENTS_KEPT = 1_000


@dataclass
class _Client:
    name: str
    requests: int = 0
    """Those under way. A stream is one."""
    present_until: float = 0
    has_left: bool = False
    """Calls that were under way then may end later, and are no sign of life."""
    has_held: bool = False


class Clients:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._known = LRUCache[str, _Client](_CLIENTS_KEPT)
        self._holder: _Client | None = None
        self._handing_over = asyncio.Lock()
        self._ending = asyncio.Event()

    async def admit(self, headers: Mapping[str, str], start_over: Callable[[], Awaitable[None]]) -> None:
        """Before each tool call. Any client may connect and list the tools."""
        async with self._handing_over:
            caller, holder = self._client(headers), self._holder
            if caller is holder:
                return
            if holder and (holder.requests or self._clock() < holder.present_until):
                message = "another client is using this server, which serves one at a time"
                advice = "try again once it has disconnected, or ask the user for a server of your own"
                raise ComputerError("POLICY_DENIED", message, advice)
            if holder:
                await start_over()
            self._holder, has_held, caller.has_held = caller, caller.has_held, True
            if has_held:
                message = "another client has used this server meanwhile, so your refs and recording are gone"
                raise ComputerError("STALE_ELEMENT", message, "observe again, then choose the target")

    @contextlib.contextmanager
    def request(self, method: str, headers: Mapping[str, str]) -> Iterator[None]:
        """A client has left once its stream has closed, or it has ended the session that it is known by."""
        client = self._client(headers)
        client.requests, client.has_left = client.requests + 1, False
        try:
            yield
        finally:
            client.requests -= 1
            client.has_left |= method == "GET" or (method == "DELETE" and CLIENT_HEADER not in headers)
            client.present_until = 0 if client.has_left else self._clock() + SILENCE_S

    def around(self, app: ASGIApp) -> ASGIApp:
        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            answer, headers = app, Headers(scope=scope)
            has_no_session = headers.get(MCP_PROTOCOL_VERSION_HEADER, "") > _LAST_WITH_SESSIONS
            if has_no_session and not headers.get(CLIENT_HEADER):
                # Hosts then fall back to the handshake.
                message = (
                    "this protocol has no session by which to tell clients apart: begin with initialize, "
                    f"or send a name of your own in the header {CLIENT_HEADER}"
                )
                answer = refusal(400, message)
            elif (
                scope["method"] == "GET"
                and headers.get(CLIENT_HEADER)
                and MCP_SESSION_ID_HEADER not in headers
            ):
                answer = StreamingResponse(self._pings(), media_type="text/event-stream")
            with self.request(scope["method"], headers):
                await answer(scope, receive, send)

        return watched

    def close(self) -> None:
        self._ending.set()

    def _client(self, headers: Mapping[str, str]) -> _Client:
        name = headers.get(CLIENT_HEADER) or headers.get(MCP_SESSION_ID_HEADER, "")
        if self._holder and self._holder.name == name:
            return self._holder
        return self._known.setdefault(name, _Client(name))

    async def _pings(self) -> AsyncIterator[str]:
        """A stream for a client with no session, which shows only that it is still there."""
        while not self._ending.is_set():
            yield ": ping\n\n"
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._ending.wait(), _PING_S)
