"""`serve --http`: whoever has the token may have the session, one client at a time."""

import asyncio
import socket
import ssl
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...system.settings import Settings
from .call_protocol import PROOF, STOP, proof
from .clients import Clients
from .endpoint import Endpoint
from .gate import Gate, refusal
from .idle import tell_of_ending, until_abandoned
from .web import first_of, interruption, listening


async def serve(
    settings: Settings,
    token: str,
    listener: socket.socket,
    tls: ssl.SSLContext | None,
    ready: Callable[[], None],
) -> None:
    endpoint, clients, interrupted = Endpoint(), Clients(), interruption()
    gate = Gate(clients.around(endpoint), token, settings.http_hosts)
    async with listening(gate, listener, tls), endpoint.open(settings, clients.admit):
        ready()
        await interrupted.wait()
        clients.close()


async def serve_shell(
    settings: Settings, token: str, listener: socket.socket, ready: Callable[[], None]
) -> None:
    """For `call`: it also proves who it is, and ends when it is told to or is idle."""
    endpoint, ending, ended = Endpoint(), interruption(), asyncio.Event()

    async def with_stop(scope: Scope, receive: Receive, send: Send) -> None:
        if (scope["method"], scope["path"]) != ("POST", STOP):
            await endpoint(scope, receive, send)
            return
        ending.set()
        await ended.wait()
        await Response(status_code=204)(scope, receive, send)

    async def with_proof(scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp = Gate(with_stop, token, [])
        if scope["path"] == PROOF:
            endpoint.note_use()
            shown = PlainTextResponse(proof(token, Request(scope).url.query))
            answer = refusal(503, "the server is ending") if ending.is_set() else shown
        await answer(scope, receive, send)

    async with listening(with_proof, listener):
        async with endpoint.open(settings) as session:
            ready()
            await first_of(ending.wait(), until_abandoned(endpoint, session, settings.call_idle_s))
            if ending.is_set():
                tell_of_ending(session, await session.own_scopes())
            ending.set()
        ended.set()
