"""The server for one connection at a time, and only with the person's yes."""

import asyncio
import contextlib
import secrets
import sys
import time

from mcp import types
from mcp.server.streamable_http import MCP_SESSION_ID_HEADER
from mcp.server.transport_security import RequestBodyLimitMiddleware
from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from ...model.errors import ComputerError
from ...system.settings import Settings
from ..http.endpoint import PATH, Endpoint
from ..http.gate import refusal
from ..http.web import first_of
from .consent import Consent, plain_name

_ANSWER_S = 120
_PAUSE_S = 10
"""After a no, so that a host which retries does not keep asking."""
_IDLE_S = 1_800
_MOST_GREETING_BYTES = 2**20


class Connection:
    """It has a session of its own, which ends with it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.id: str | None = None
        self.endpoint = Endpoint()
        self._ending = asyncio.Event()
        self._life: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        return not self._ending.is_set()

    async def begin(self, settings: Settings, consent: Consent) -> None:
        opened = asyncio.Event()

        async def live() -> None:
            async with self.endpoint.open(settings):
                opened.set()
                try:
                    await first_of(
                        self._ending.wait(), consent.notice(self.name), self.endpoint.idle_for(_IDLE_S)
                    )
                finally:
                    self._ending.set()
            _log(f"{self.name}: ended")

        self._life = asyncio.create_task(live())
        await first_of(opened.wait(), asyncio.shield(self._life))

    async def end(self) -> None:
        self._ending.set()
        if self._life:
            await asyncio.wait([self._life])


class Relay:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._consent = Consent(settings)
        self._connection: Connection | None = None
        self._greeting = asyncio.Lock()
        self._closing = asyncio.Event()
        self._quiet_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given, connection = Headers(scope=scope).get(MCP_SESSION_ID_HEADER), self._connection
        if scope["path"].rstrip("/") != PATH:
            await refusal(404, f"MCP is served at {PATH}")(scope, receive, send)
        elif given is None:
            with contextlib.suppress(ClientDisconnect):
                await RequestBodyLimitMiddleware(self._greet, _MOST_GREETING_BYTES)(scope, receive, send)
        elif not (connection and connection.is_open and _is_same(given, connection.id)):
            message = "this connection has ended; a new one needs the approval of the person at that computer"
            await refusal(404, message)(scope, receive, send)
        elif scope["method"] == "DELETE":
            await connection.end()
            await Response(status_code=204)(scope, receive, send)
        else:
            await connection.endpoint(scope, receive, send)

    async def close(self) -> None:
        self._closing.set()
        async with self._greeting:
            if self._connection:
                await self._connection.end()

    async def _greet(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, current = await Request(scope, receive).body(), self._connection
        if (name := _client_name(body)) is None:
            # From 2026-07-28 on there are no connections to approve, and hosts then fall back.
            message = "begin with initialize: the relay speaks the protocols up to 2025-11-25"
            await refusal(400, message)(scope, receive, send)
        elif self._greeting.locked() or (current and current.is_open and current.endpoint.requests):
            await refusal(409, "another connection has, or asks for, this computer")(scope, receive, send)
        else:
            async with self._greeting:
                why_not = await self._approve(name, receive)
                _log(f"{name}: {why_not or 'approved'}")
                if why_not:
                    await refusal(403, why_not)(scope, receive, send)
                else:
                    await self._open(name, body, scope, receive, send)

    async def _approve(self, name: str, receive: Receive) -> str | None:
        """Gives the reason for a refusal."""
        declined = "the person at that computer has declined the connection"
        if time.monotonic() < self._quiet_until or self._closing.is_set():
            return declined
        # So no agent has any input while the question is open.
        if self._connection:
            await self._connection.end()
        try:
            async with asyncio.timeout(_ANSWER_S):
                answer = await first_of(receive(), self._consent.ask(name), _false_once(self._closing))
        except TimeoutError:
            return f"the person at that computer has not answered within {_ANSWER_S} s"
        except ComputerError as error:
            return f"the person at that computer cannot be asked: {error.failure.message}"
        if answer is False:
            self._quiet_until = time.monotonic() + _PAUSE_S
            return declined
        return None if answer is True else "the host has stopped waiting"

    async def _open(self, name: str, body: bytes, scope: Scope, receive: Receive, send: Send) -> None:
        connection = self._connection = Connection(name)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def read_again() -> Message:
            return unread.pop() if unread else await receive()

        async def note_id(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200:
                connection.id = Headers(raw=message["headers"]).get(MCP_SESSION_ID_HEADER)
            await send(message)

        try:
            await connection.begin(self._settings, self._consent)
            await connection.endpoint(scope, read_again, note_id)
        finally:
            if not connection.id:
                await connection.end()


def _client_name(body: bytes) -> str | None:
    """None unless it is the handshake."""
    with contextlib.suppress(ValidationError):
        request = types.JSONRPCRequest.model_validate_json(body)
        if request.method == "initialize":
            return plain_name(types.InitializeRequestParams.model_validate(request.params).client_info.name)
    return None


async def _false_once(event: asyncio.Event) -> bool:
    await event.wait()
    return False


def _is_same(given: str, own: str | None) -> bool:
    return own is not None and secrets.compare_digest(given.encode(), own.encode())


def _log(line: str) -> None:
    print(time.strftime("%Y-%m-%d %H:%M:%S"), line, file=sys.stderr, flush=True)
