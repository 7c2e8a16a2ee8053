"""Passing a stdio host's messages on to a server over HTTP, and its answers back."""

import contextlib
import secrets

import anyio
import httpx2
from mcp import types
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared import inbound
from mcp.shared.message import ClientMessageMetadata, SessionMessage

from .web import CLIENT_HEADER

_CONNECTING_S = 10
_RETRY_S = 5


class Bridge:
    def __init__(self, url: str) -> None:
        self._url = url
        self._name = secrets.token_urlsafe()
        self._has_no_session = anyio.Event()
        self._handshake: types.RequestId | None = None
        self._version: str | None = None

    async def run(self, token: str) -> None:
        """Until the host closes stdin."""
        client = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {token}"},
            # The server has a deadline for each call.
            timeout=httpx2.Timeout(None, connect=_CONNECTING_S),
            # A proxy would see the token.
            trust_env=self._url.startswith("https:"),
        )
        remote = streamable_http_client(
            self._url, http_client=client, max_sse_event_size=None, keep_open_on_network_error=True
        )
        async with (
            stdio_server() as (from_host, to_host),
            to_host,
            client,
            remote as (from_server, to_server),
        ):

            async def answer() -> None:
                async for item in from_server:
                    if isinstance(item, SessionMessage):
                        await to_host.send(self._inward(item.message))

            async with anyio.create_task_group() as tasks:
                tasks.start_soon(answer)
                tasks.start_soon(self._show_presence, client)
                async for item in from_host:
                    if isinstance(item, SessionMessage):
                        await to_server.send(self._outward(item.message))
                tasks.cancel_scope.cancel()

    async def _show_presence(self, client: httpx2.AsyncClient) -> None:
        """The server keeps the computer for a client whose stream is open. A session has its own."""
        await self._has_no_session.wait()
        while True:
            with contextlib.suppress(httpx2.HTTPError):
                async with client.stream("GET", self._url, headers={CLIENT_HEADER: self._name}) as stream:
                    if stream.is_client_error:
                        return
                    async for _ in stream.aiter_raw():
                        pass
            await anyio.sleep(_RETRY_S)

    def _outward(self, message: types.JSONRPCMessage) -> SessionMessage:
        """HTTP repeats in headers what stdio has only in the message."""
        headers = {inbound.MCP_PROTOCOL_VERSION_HEADER: self._version} if self._version else {}
        if isinstance(message, types.JSONRPCRequest):
            params = message.params or {}
            if message.method == "initialize":
                self._handshake, headers = message.id, {}
            elif isinstance(meta := params.get("_meta"), dict) and types.PROTOCOL_VERSION_META_KEY in meta:
                self._has_no_session.set()
                facts = {
                    CLIENT_HEADER: self._name,
                    inbound.MCP_PROTOCOL_VERSION_HEADER: meta[types.PROTOCOL_VERSION_META_KEY],
                    inbound.MCP_METHOD_HEADER: message.method,
                    inbound.MCP_NAME_HEADER: params.get(inbound.NAME_BEARING_METHODS.get(message.method, "")),
                }
                headers = {key: inbound.encode_header_value(str(fact)) for key, fact in facts.items() if fact}
        return SessionMessage(message, ClientMessageMetadata(headers=headers))

    def _inward(self, message: types.JSONRPCMessage) -> SessionMessage:
        if isinstance(message, types.JSONRPCResponse) and message.id == self._handshake:
            self._handshake, self._version = None, message.result.get("protocolVersion")
        elif isinstance(message, types.JSONRPCError) and message.error.code == types.CONNECTION_CLOSED:
            message.error.message = (
                f"no answer came from {self._url} ({message.error.message}). Check the server, the tunnel "
                "and the certificate. An action may have been sent, so observe before you repeat it"
            )
        return SessionMessage(message)
