"""A virtual desktop of the server's own."""

import asyncio
import json
import os
import shutil
import sys
from typing import Literal, Self

from platformdirs import user_data_path

from ...model.errors import ComputerError
from ...system.settings import inherited_environment

_PACKAGES = {"Xvfb": "xvfb", "dbus-daemon": "dbus", "openbox": "openbox"}
_START_S = 60

ProfileKind = Literal["lasting", "fresh"]


class PrivateDesktop:
    def __init__(self, supervisor: asyncio.subprocess.Process, environment: dict[str, str]) -> None:
        self._supervisor = supervisor
        self.environment = environment

    @classmethod
    async def start(cls, profile: ProfileKind | None = None) -> Self:
        """With no profile of its own, it stands in for the user's desktop."""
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
        supervisor = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", f"{__package__}.supervisor"),
            *(user_data_path("mcp-computer-use", appauthor=False) / "desktops", profile or ""),
            env=inherited_environment(),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        assert supervisor.stdout
        desktop = cls(supervisor, {})
        try:
            report = json.loads(await asyncio.wait_for(supervisor.stdout.readline(), _START_S) or b"{}")
        except TimeoutError:
            report = {"error": f"it was not ready within {_START_S} s"}
        if "environment" not in report:
            await desktop.stop()
            message = f"the private desktop did not start: {report.get('error', 'its supervisor ended')}"
            raise ComputerError("RUNTIME_UNAVAILABLE", message, "run `mcp-computer-use doctor`")
        desktop.environment = report["environment"]
        return desktop

    @property
    def is_alive(self) -> bool:
        """Asks the system, since the event loop hears of an exit a little late."""
        if sys.platform != "linux":
            return False
        try:
            ended = os.waitid(os.P_PID, self._supervisor.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return False
        return ended is None and self._supervisor.returncode is None

    async def stop(self) -> str | None:
        """Returns the folder of the documents that were rescued, if any were."""
        said, _ = await self._supervisor.communicate(b"\n")
        kept: str | None = json.loads(said.splitlines()[-1]).get("kept") if said else None
        return kept
