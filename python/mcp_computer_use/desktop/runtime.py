"""One `computer-runtime` process, spoken to in JSON-RPC."""

import asyncio
import contextlib
import itertools
import json
import re
from collections import Counter
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, Self

from pydantic_core import to_json

from ..model.errors import ComputerError, Failure, Sent

PROTOCOL = 1
DISTRIBUTION = "mcp-computer-use"

_LONGEST_LINE = 256 * 2**20
_START_S = 10
_STOP_S = 3
_REF = re.compile(rb"\b(ui|window)_(\d{1,9})\b")
_REINSTALL = "reinstall mcp-computer-use, or point COMPUTER_RUNTIME_BIN at its computer-runtime"


def find_binary() -> Path:
    """By the distribution's own record, since hosts start servers with a bare PATH."""
    for file in metadata.files(DISTRIBUTION) or []:
        if file.stem == "computer-runtime":
            return Path(file.locate()).resolve()
    raise ComputerError("RUNTIME_UNAVAILABLE", "this installation has no computer-runtime", _REINSTALL)


class Runtime:
    def __init__(self, process: asyncio.subprocess.Process, highest: Counter[str]) -> None:
        self._process = process
        self._highest = highest
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any] | None]] = {}
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, command: list[str], environment: Mapping[str, str], highest: Counter[str]) -> Self:
        """`highest` holds the highest ref of each kind so far, and is kept current for the next runtime."""
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                "serve",
                env=environment,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=_LONGEST_LINE,
            )
        except OSError as error:
            raise ComputerError(
                "RUNTIME_UNAVAILABLE", f"the runtime did not start: {error}", _REINSTALL
            ) from None
        runtime = cls(process, highest)
        try:
            hello = {"last_window": highest["window"], "last_element": highest["ui"]}
            greeting = await runtime.call("hello", hello, _START_S, "no")
            if greeting.get("protocol") != PROTOCOL:
                message = (
                    f"it is version {greeting.get('version')} with protocol {greeting.get('protocol')}, "
                    f"and this server speaks protocol {PROTOCOL}"
                )
                raise ComputerError("RUNTIME_UNAVAILABLE", message, _REINSTALL)
        except BaseException as error:
            await runtime.stop()
            if isinstance(error, ComputerError):
                message = f"{command[0]} cannot be used: {error}"
                raise ComputerError("RUNTIME_UNAVAILABLE", message, _REINSTALL) from None
            raise
        return runtime

    @property
    def is_alive(self) -> bool:
        return not self._reader.done() and self._process.returncode is None

    async def call(self, method: str, params: object, timeout_s: float, sent_if_lost: Sent) -> Any:
        assert self._process.stdin
        number = next(self._ids)
        self._waiting[number] = reply = asyncio.get_running_loop().create_future()
        self._process.stdin.write(
            to_json({"jsonrpc": "2.0", "id": number, "method": method, "params": params}) + b"\n"
        )
        try:
            message = await asyncio.wait_for(reply, timeout_s) if self.is_alive else None
        except TimeoutError:
            # Left alive, it might still send the action after we have given up on it.
            await self.stop()
            message = None
        finally:
            del self._waiting[number]
        if message is None:
            advice = "observe again: that starts a new one, with new refs"
            raise ComputerError(
                "RUNTIME_UNAVAILABLE", "the runtime ended or did not answer", advice, sent_if_lost
            )
        if error := message.get("error"):
            if "data" in error:
                raise ComputerError.of(Failure.model_validate(error["data"]))
            raise ComputerError("INTERNAL", error["message"], "observe again before you retry", sent_if_lost)
        return message["result"]

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            await asyncio.wait_for(self._process.wait(), _STOP_S)
        except TimeoutError:
            self._process.kill()
            await self._process.wait()

    async def _read(self) -> None:
        assert self._process.stdout
        # Anything but JSON means that it is not our runtime.
        with contextlib.suppress(ValueError):
            async for line in self._process.stdout:
                for kind, number in _REF.findall(line):
                    self._highest[kind.decode()] = max(self._highest[kind.decode()], int(number))
                message = json.loads(line)
                if (reply := self._waiting.get(message.get("id"))) and not reply.done():
                    reply.set_result(message)
        for reply in self._waiting.values():
            if not reply.done():
                reply.set_result(None)
