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

from ...model.errors import ComputerError, Failure, Sent
from ...system.processes import apart

PROTOCOL = 8
DISTRIBUTION = "mcp-computer-use"

_LONGEST_LINE = 256 * 2**20
_STOP_S = 5
_TIDYING_S = 4
_PULSE_S = 2
"""While a call lasts, the runtime is asked this often whether it is still there."""
_SILENCE_S = 8
_REFS = {kind: re.compile(rb"%b_(\d{1,9})\b" % kind.encode()) for kind in ("ui", "window")}
"""One each, since a pattern that begins with a fixed text gets through a picture many times faster."""
_MOST_NEW_REFS = 1_000_000
"""In one reply. A higher number is an application's text, and must not use up ours."""
_REINSTALL = "install this program again, or point COMPUTER_RUNTIME_BIN at its computer-runtime"

_Request = tuple[str, dict[str, int]]


def find_binary() -> Path:
    """By the distribution's own record, since hosts start servers with a bare PATH."""
    for file in metadata.files(DISTRIBUTION) or []:
        if file.stem == "computer-runtime":
            return Path(file.locate()).resolve()
    raise ComputerError("RUNTIME_UNAVAILABLE", "this installation has no computer-runtime", _REINSTALL)


class Runtime:
    def __init__(
        self,
        process: asyncio.subprocess.Process,
        command: list[str],
        environment: Mapping[str, str],
        highest: Counter[str],
    ) -> None:
        self._process = process
        self._command = command
        self._environment = environment
        self._is_connected = True
        self._has_acted = False
        self._was_stopped = False
        self._highest = highest
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any] | None]] = {}
        self._life = asyncio.create_task(self._attend())

    @classmethod
    async def start(
        cls, command: list[str], environment: Mapping[str, str], highest: Counter[str], policy: object
    ) -> Self:
        """`highest` holds the highest ref of each kind so far, and is kept current for the next runtime."""
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                "serve",
                env=environment,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=_LONGEST_LINE,
                # It ends when its stdin closes, once it has released its keys.
                **apart(),
            )
        except OSError as error:
            raise ComputerError(
                "RUNTIME_UNAVAILABLE", f"the runtime did not start: {error}", _REINSTALL
            ) from None
        runtime = cls(process, command, environment, highest)
        try:
            hello = {"last_window": highest["window"], "last_element": highest["ui"], "policy": policy}
            greeting = await runtime.call("hello", hello)
            if greeting.get("protocol") != PROTOCOL:
                message = (
                    f"it is version {greeting.get('version')} with protocol {greeting.get('protocol')}, "
                    f"and this server speaks protocol {PROTOCOL}"
                )
                raise ComputerError("RUNTIME_UNAVAILABLE", message, _REINSTALL)
        except BaseException as error:
            await runtime.stop()
            if isinstance(error, ComputerError) and error.failure.code != "PERMISSION_DENIED":
                message = f"{command[0]} cannot be used: {error}"
                raise ComputerError("RUNTIME_UNAVAILABLE", message, _REINSTALL) from None
            raise
        return runtime

    @property
    def is_alive(self) -> bool:
        return self._is_connected and self._process.returncode is None

    async def call(self, method: str, params: object, sent_if_lost: Sent = "no") -> Any:
        self._has_acted |= method == "act"
        number, reply = self._send(method, params)
        try:
            while not (await asyncio.wait([reply], timeout=_PULSE_S))[0]:
                await self._or_kill(_SILENCE_S, ("cancel", {}))
        except asyncio.CancelledError:
            tidying: list[_Request] = [("release", {})] * (method == "act")
            await self._or_kill(_TIDYING_S, ("cancel", {"id": number}), *tidying)
            raise
        message = reply.result()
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

    def _send(self, method: str, params: object) -> tuple[int, asyncio.Future[dict[str, Any] | None]]:
        assert self._process.stdin
        number, reply = next(self._ids), asyncio.Future[dict[str, Any] | None]()
        if self.is_alive:
            self._waiting[number] = reply
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            self._process.stdin.write(to_json(request) + b"\n")
        else:
            reply.set_result(None)
        return number, reply

    async def _or_kill(self, seconds: float, *requests: _Request) -> None:
        """One that does not answer is ended, or it might send an action after we have given up on it."""
        if (await asyncio.wait([self._send(*request)[1] for request in requests], timeout=seconds))[1]:
            self._kill()

    def _kill(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        self._hang_up()

    def _hang_up(self) -> None:
        self._is_connected = False
        while self._waiting:
            self._waiting.popitem()[1].set_result(None)

    async def stop(self) -> None:
        assert self._process.stdin
        self._was_stopped |= self.is_alive
        self._process.stdin.close()
        if (await asyncio.wait([self._life], timeout=_STOP_S))[1]:
            self._kill()
            await asyncio.shield(self._life)

    async def _attend(self) -> None:
        assert self._process.stdout
        # Anything but JSON means that it is not our runtime.
        with contextlib.suppress(ValueError):
            async for line in self._process.stdout:
                for kind, ref in _REFS.items():
                    was = self._highest[kind]
                    numbers = (own for own in map(int, ref.findall(line)) if own <= was + _MOST_NEW_REFS)
                    self._highest[kind] = max([was, *numbers])
                message = json.loads(line)
                if reply := self._waiting.pop(message.get("id"), None):
                    reply.set_result(message)
        self._hang_up()
        # On Windows, whoever kills a process chooses its status.
        if (await self._process.wait() or not self._was_stopped) and self._has_acted:
            await self._release_for_it()

    async def _release_for_it(self) -> None:
        """A key stays down after the process that pressed it has been killed."""
        nothing = asyncio.subprocess.DEVNULL
        with contextlib.suppress(OSError):
            helper = await asyncio.create_subprocess_exec(
                *self._command, "release", env=self._environment, stdin=nothing, stdout=nothing, **apart()
            )
            try:
                await asyncio.wait_for(helper.wait(), _TIDYING_S)
            except TimeoutError:
                helper.kill()
                await helper.wait()
