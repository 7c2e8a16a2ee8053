"""One session, as Streamable HTTP at `/mcp`."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

from ...session.session import Session
from ...system.settings import Settings
from ..app import Admit, serving
from .gate import refusal

PATH = "/mcp"
_MOST_BYTES = 64 * 2**20
"""Above the pipeline's own limit, however the text is escaped."""


class Endpoint:
    def __init__(self) -> None:
        self._manager: StreamableHTTPSessionManager | None = None
        self.requests = 0
        """Those under way."""
        self.last_use = time.monotonic()

    @contextlib.asynccontextmanager
    async def open(self, settings: Settings, admit: Admit | None = None) -> AsyncIterator[Session]:
        session = Session(settings)
        async with serving(session, admit) as server:
            manager = StreamableHTTPSessionManager(server, max_request_body_size=_MOST_BYTES)
            async with manager.run():
                self._manager = manager
                try:
                    yield session
                finally:
                    self._manager = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].rstrip("/") != PATH:
            return await refusal(404, f"MCP is served at {PATH}")(scope, receive, send)
        if not self._manager:
            return await refusal(503, "the server is ending")(scope, receive, send)
        self.requests += 1
        try:
            await self._manager.handle_request(scope, receive, send)
        finally:
            self.requests -= 1
            self.note_use()

    def note_use(self) -> None:
        self.last_use = time.monotonic()

    async def idle_for(self, seconds: float) -> None:
        left = seconds
        while left > 0:
            await asyncio.sleep(left)
            left = seconds if self.requests else self.last_use + seconds - time.monotonic()
