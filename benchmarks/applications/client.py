"""A server on a private desktop, whose replies are kept."""

import base64
import contextlib
import sys
from collections.abc import AsyncIterator
from typing import Any

from mcp import Client, StdioServerParameters, types

from ..harness import text_of
from ..tasks.task import Home

Json = dict[str, Any]


class Computer:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.transcript: list[str] = []

    async def _reply(self, tool: str, **arguments: object) -> types.CallToolResult:
        reply = await self._client.call_tool(f"computer_{tool}", arguments)
        self.transcript.append(f"> {tool} {arguments}\n{text_of(reply)}")
        return reply

    async def call(self, tool: str, **arguments: object) -> Json:
        return dict(((await self._reply(tool, **arguments)).meta or {})["mcp-computer-use/result"])

    async def observation(self, within: str | None = None) -> Json:
        """Empty if the window has closed."""
        result = await self.call("observe", within=within, max_chars=200_000)
        return dict(result["observations"][0]) if "observations" in result else {}

    async def matches(self, query: str) -> list[Json]:
        return list((await self.call("resolve", query=query, limit=50)).get("matches", {}).get("exact", []))

    async def picture(self) -> bytes:
        """At its own size, so that its pixels are those of the bounds."""
        reply = await self._reply("screenshot", image=True, max_side=4_000)
        return next(
            base64.b64decode(each.data) for each in reply.content if isinstance(each, types.ImageContent)
        )


@contextlib.asynccontextmanager
async def computer_in(home: Home) -> AsyncIterator[Computer]:
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "mcp_computer_use"], env=home.environment, cwd=home.path
    )
    async with Client(server) as client:
        yield Computer(client)
