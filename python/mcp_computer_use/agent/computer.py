"""The agent's line to a server of its own."""

import asyncio
import contextlib
import os
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from typing import Any

import anyio
from mcp import Client, types
from mcp.server.stdio import stdio_server
from pydantic import TypeAdapter

from ..server.replies import RESULT_KEY
from ..session.step import Ask
from ..system.processes import apart
from ..system.settings import Switch, has_ocr
from .options import PREFIX, Surface

Json = dict[str, Any]

_PROFILES = {"desktop": "desktop-vision", "browser": "browser", "both": "full"}
_ENDING_S = 10
_MOST_QUESTIONS = 1_000


@dataclass(frozen=True)
class Reply:
    text: str
    result: Json
    """The typed result."""
    picture: str | None = None
    """A PNG, in base64."""

    @property
    def error(self) -> Json | None:
        return self.result.get("error")

    @property
    def observation(self) -> Json | None:
        return next(iter(self.result.get("observations", [])), None)


class Computer:
    def __init__(self, client: Client, has_vision: bool, pid: int | None = None) -> None:
        self.client, self.pid = client, pid
        self.may_call = asyncio.Event()
        self.may_call.set()
        self.files: dict[str, None] = {}
        """The paths of what was downloaded, and of the files that conditions have found."""
        self.has_vision = has_vision
        """Whether `computer_locate` has a provider."""
        self.calls = 0
        self.seconds = 0.0
        self.reply_bytes = 0

    async def call(self, tool: str, **arguments: Any) -> Reply:
        await self.may_call.wait()
        start, self.calls = time.monotonic(), self.calls + 1
        try:
            reply = await self.client.call_tool(tool, arguments)
        finally:
            self.seconds += time.monotonic() - start
        text = "\n".join(part.text for part in reply.content if isinstance(part, types.TextContent))
        self.reply_bytes += len(text.encode())
        pictures = [part.data for part in reply.content if isinstance(part, types.ImageContent)]
        result = (reply.meta or {})[RESULT_KEY]
        self.files |= dict.fromkeys(_files_in(result))
        return Reply(text, result, pictures[-1] if pictures else None)

    def anew(self) -> "Computer":
        """The same server, with nothing counted yet."""
        return Computer(self.client, self.has_vision, self.pid)


def _files_in(result: Json) -> Iterator[str]:
    for step in result.get("steps", []):
        yield from _files_in(step)
    yield from (each["path"] for each in result.get("downloads", []) if each.get("state") == "saved")
    yield from (each["name"] for each in result.get("found", []) if each["role"] == "file")


def server_environment(surface: Surface, **overrides: str) -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if value or not name.startswith("COMPUTER_")}
    defaults = {"COMPUTER_VISION_ENABLED": "1" if has_ocr() else "0"}
    forced = {"COMPUTER_TOOL_PROFILE": _PROFILES[surface], "COMPUTER_SCREENSHOT_MODE": "reference"}
    return without_options(defaults | own | forced | overrides)


def without_options(environment: dict[str, str]) -> dict[str, str]:
    """Or every application that is launched would inherit the model's key."""
    return {name: value for name, value in environment.items() if not name.upper().startswith(PREFIX)}


@contextlib.asynccontextmanager
async def connected(environment: dict[str, str], ask: Ask | None) -> AsyncIterator[Computer]:
    async def elicit(_context: object, request: types.ElicitRequestParams) -> types.ElicitResult:
        is_allowed = ask is not None and await ask(request.message)
        return types.ElicitResult(action="accept", content={"allow": is_allowed})

    has_vision = TypeAdapter(Switch).validate_python(environment["COMPUTER_VISION_ENABLED"])
    pids: list[int] = []
    async with Client(
        _server(environment, pids.append),
        elicitation_callback=elicit if ask else None,  # type: ignore[arg-type]
        input_required_max_rounds=_MOST_QUESTIONS,
    ) as client:
        yield Computer(client, has_vision, pids[0])


@contextlib.asynccontextmanager
async def _server(environment: dict[str, str], on_start: Callable[[int], None]) -> AsyncIterator[Any]:
    """Not the SDK's `stdio_client`, which on Windows ends the applications that the server has launched."""
    command = [sys.executable, "-P", "-m", "mcp_computer_use"]
    pipes: Json = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    process = await asyncio.to_thread(lambda: subprocess.Popen(command, env=environment, **pipes, **apart()))
    assert process.stdin
    assert process.stdout
    on_start(process.pid)
    with process.stdout:
        # Both ends of the pipe frame their messages alike.
        async with stdio_server(anyio.wrap_file(process.stdout), _Input(process.stdin)) as streams:
            try:
                yield streams
            finally:
                with anyio.CancelScope(shield=True):
                    for stream in streams:
                        await stream.aclose()
                    await anyio.to_thread.run_sync(_end, process)


class _Input(anyio.AsyncFile[str]):
    """That the server has died is told by the end of its output."""

    async def write(self, text: Any) -> int:
        def send() -> None:
            with contextlib.suppress(OSError, ValueError):
                print(text, end="", file=self.wrapped, flush=True)

        await anyio.to_thread.run_sync(send)
        return len(text)

    async def flush(self) -> None:
        """Each write has."""


def _end(process: "subprocess.Popen[str]") -> None:
    """The server tidies up when its input closes."""
    assert process.stdin
    with contextlib.suppress(OSError):
        process.stdin.close()
    try:
        process.wait(_ENDING_S)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
