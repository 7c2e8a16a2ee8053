"""A person's input to one X11 application, from a runtime of its own."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from subprocess import PIPE

from ...model.errors import ComputerError
from ...model.gestures import Gesture
from ...system.settings import Settings
from .runtime import find_binary


@contextlib.asynccontextmanager
async def watching(
    settings: Settings, display: dict[str, str], title: str, stop_key: str, tell: Callable[[Gesture], None]
) -> AsyncIterator[None]:
    program = settings.runtime_bin or find_binary()
    process = await asyncio.create_subprocess_exec(
        program, "watch-input", "--", stop_key, title, env=display, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    lines = process.stdout
    assert lines

    async def listen() -> None:
        async for line in lines:
            tell(Gesture.model_validate_json(line))
        tell(Gesture(kind="stop"))

    if not await lines.readline():
        cause = (await process.communicate())[1].decode(errors="replace").strip()
        message = f"this application cannot be watched: {cause}"
        raise ComputerError(
            "UNSUPPORTED", message, "record it in an X11 session, or have an agent do the task"
        )
    listening = asyncio.create_task(listen())
    try:
        yield
    finally:
        listening.cancel()
        await asyncio.wait([listening])
        await process.communicate(b"")
