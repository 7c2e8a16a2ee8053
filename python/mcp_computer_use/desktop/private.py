"""A virtual desktop of the server's own."""

import asyncio
import json
import os
import shutil
import sys
from pathlib import Path
from typing import Self

from ..model.errors import ComputerError
from ..settings import inherited_environment

_PACKAGES = {"Xvfb": "xvfb", "dbus-daemon": "dbus", "openbox": "openbox"}
_START_S = 30


class PrivateDesktop:
    def __init__(self, keeper: asyncio.subprocess.Process, environment: dict[str, str]) -> None:
        self._keeper = keeper
        self.environment = environment

    @classmethod
    async def start(cls) -> Self:
        if sys.platform != "linux":
            message = "only Linux has a private desktop"
            raise ComputerError("UNSUPPORTED", message, "unset COMPUTER_DESKTOP to use your own")
        if missing := [program for program in _PACKAGES if not shutil.which(program)]:
            packages = " ".join(_PACKAGES[program] for program in missing)
            raise ComputerError(
                "RUNTIME_UNAVAILABLE",
                f"the private desktop needs {', '.join(missing)}",
                f"install the packages {packages} at-spi2-core, or pass DISPLAY to use your own desktop",
            )
        # In a session of its own, so that it survives whatever ends the server and can clean up.
        keeper = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", Path(__file__).with_name("keeper.py")),
            env=inherited_environment(),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        assert keeper.stdout
        desktop = cls(keeper, {})
        try:
            report = json.loads(await asyncio.wait_for(keeper.stdout.readline(), _START_S) or b"{}")
        except TimeoutError:
            report = {"error": f"it was not ready within {_START_S} s"}
        if "environment" not in report:
            await desktop.stop()
            message = f"the private desktop did not start: {report.get('error', 'its keeper ended')}"
            raise ComputerError("RUNTIME_UNAVAILABLE", message, "run `mcp-computer-use doctor`")
        desktop.environment = report["environment"]
        return desktop

    @property
    def is_alive(self) -> bool:
        """Asks the system, since the event loop hears of an exit a little late."""
        if sys.platform != "linux":
            return False
        try:
            ended = os.waitid(os.P_PID, self._keeper.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return False
        return ended is None and self._keeper.returncode is None

    async def stop(self) -> None:
        assert self._keeper.stdin
        self._keeper.stdin.close()
        await self._keeper.wait()
