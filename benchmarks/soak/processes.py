"""The processes below a server: which they are, and which of them outlive it."""

import contextlib
import os
import signal
from pathlib import Path

from tests.harness import descendants_of, name_of, pid_of, processes_with

_MARKS = {
    "runtime": "computer-runtime\0serve",
    "driver": "run-driver",
    "tab": "--type=renderer",
    "bus": "accessibility.conf",
}


class Processes:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._others = set(processes_with("HOME", home))
        """The desktop's own, if that is not the server's."""
        self._seen: dict[int, str | None] = {}
        self.server: int = 0

    def find_server(self) -> None:
        self.server = pid_of("mcp-computer-use", self._home)

    def of(self, part: str) -> list[int]:
        commands = descendants_of(self.server) | {
            pid: _read(pid, "cmdline") for pid in processes_with("HOME", self._home)
        }
        self._seen |= {pid: _birth(pid) for pid in descendants_of(self.server)}
        if part == "browser":
            return [
                pid for pid, line in commands.items() if "-debugging-pipe" in line and "--type=" not in line
            ]
        return (
            [self.server]
            if part == "server"
            else [pid for pid, line in commands.items() if _MARKS[part] in line]
        )

    def left(self) -> list[str]:
        alive = [pid for pid, birth in self._seen.items() if birth and _birth(pid) == birth]
        return [
            f"{name_of(pid)} ({pid})" for pid in {*alive, *processes_with("HOME", self._home)} - self._others
        ]


def send(pids: list[int], how: signal.Signals) -> None:
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, how)


def _read(pid: int, file: str) -> str:
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/{file}").read_text(errors="replace")
    return ""


def _birth(pid: int) -> str | None:
    """Tells a process from a later one with its id. None once it has ended."""
    fields = _read(pid, "stat").rpartition(")")[2].split()
    return fields[19] if fields and fields[0] != "Z" else None
