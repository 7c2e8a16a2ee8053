"""A server with a home of its own, and a folder of pages on loopback."""

import contextlib
import functools
import importlib.metadata
import os
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from mcp import Client, StdioServerParameters, types


def environment_of(home: str, **settings: str) -> dict[str, str]:
    variables = {f"COMPUTER_{name}": value for name, value in settings.items()}
    return {"HOME": home, "PATH": os.environ["PATH"], **variables}


@contextlib.asynccontextmanager
async def connect(**settings: str) -> AsyncIterator[Client]:
    with tempfile.TemporaryDirectory() as home:
        settings = {"TOOL_PROFILE": "browser", "DESKTOP": "private", **settings}
        environment = environment_of(home, **settings)
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "mcp_computer_use"], env=environment
        )
        async with Client(server) as client:
            yield client


async def call(client: Client, tool: str, **arguments: object) -> types.CallToolResult:
    """A call that must succeed."""
    reply = await client.call_tool(tool, arguments)
    if reply.is_error:
        raise RuntimeError(f"{tool} {arguments}: {text_of(reply)}")
    return reply


def text_of(reply: types.CallToolResult) -> str:
    return "\n".join(block.text for block in reply.content if isinstance(block, types.TextContent))


def miniwob_pages() -> Path:
    return Path(str(importlib.metadata.distribution("miniwob").locate_file("miniwob/html")))


class Files(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        """A page may name other hosts, and gets nothing from them."""
        self.send_header("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def serving(folder: Path, handler: type[Files] = Files) -> Iterator[str]:
    """Gives the folder's URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
