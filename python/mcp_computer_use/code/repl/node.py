"""The Node process that keeps the cells' bindings."""

import asyncio
import contextlib
import json
import os
import signal
import sys
from pathlib import Path
from typing import Any, Self

from ...model.errors import ComputerError
from ...system.settings import inherited_environment

_MARK = b"\x1e"
"""Begins a message. Any other line is the output of a program that a cell has started."""
_LONGEST_LINE = 64 * 2**20


class Node:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._is_closed = False
        self.is_busy = False
        """A cell that waits for the person has given up its turn, and still runs."""

    @classmethod
    async def start(cls) -> Self:
        from playwright._impl._driver import compute_driver_executable

        try:
            process = await asyncio.create_subprocess_exec(
                *(
                    compute_driver_executable()[0],
                    "--no-warnings",
                    Path(__file__).with_name("script") / "main.mjs",
                ),
                env=inherited_environment(),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                limit=_LONGEST_LINE,
                start_new_session=True,
            )
        except OSError as error:
            advice = "reinstall Playwright, or set PLAYWRIGHT_NODEJS_PATH"
            raise ComputerError("RUNTIME_UNAVAILABLE", f"Node did not start: {error}", advice) from None
        node = cls(process)
        words = ""
        try:
            while "ready" not in (message := await node.receive()):
                if "ended" in message:
                    cause = f"Node ended as it started: {words.strip()[:300]}"
                    raise ComputerError("RUNTIME_UNAVAILABLE", cause, "reinstall Playwright")
                words += f" {message.get('text') or message['stray']}"
        except BaseException:
            await node.close()
            raise
        return node

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None and not self._is_closed

    def send(self, **message: Any) -> None:
        assert self._process.stdin
        self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def receive(self) -> dict[str, Any]:
        assert self._process.stdout
        # A reset may have come while the person was asked, and leaves calls in the pipe.
        if self._is_closed:
            return {"ended": True}
        try:
            line = await self._process.stdout.readline()
            stray, mark, message = line.partition(_MARK)
            facts: dict[str, Any] = json.loads(message) if mark else {}
        except ValueError:
            return {"ended": True}
        return facts | {"stray": stray.decode(errors="replace").rstrip()} if line else {"ended": True}

    async def close(self) -> None:
        """With the programs that it has started, which on Windows its own job ends."""
        if self._is_closed:
            return
        self._is_closed = True
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        assert self._process.stdin
        self._process.stdin.close()
        # Its pipe stays open while it is full, or held by a program that has left the group.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._process.communicate(), 1)
