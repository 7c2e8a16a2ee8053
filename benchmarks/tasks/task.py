"""What a task is, and the home in which it is done."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

from ..harness import environment_of

PROGRAMS = user_cache_path("mcp-computer-use-tasks") / "bin"
TOOLS = Path(__file__).parents[2] / ".tools"
_START_S = 60


@dataclass(frozen=True)
class Task:
    prompt: str
    found: Callable[[], object]
    """Reads the application's files or database, once the agent and its desktop have ended."""
    wanted: object
    surface: Literal["desktop", "browser"] = "desktop"


@dataclass
class Home:
    path: Path
    servers: contextlib.ExitStack
    variables: dict[str, str] = field(default_factory=dict)
    port: int = 0
    """A task that is set up again gets the same one."""

    @property
    def environment(self) -> dict[str, str]:
        settings = {"DESKTOP": "private", "FILE_ROOTS": str(self.path), "VISION_ENABLED": "1"}
        return environment_of(str(self.path), **settings) | {"LANG": "C.UTF-8"} | self.variables

    def write(self, name: str, text: str) -> Path:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def run(self, *command: str | Path, stdin: str = "") -> str:
        return subprocess.run(
            command,
            input=stdin,
            env=self.environment,
            cwd=self.path,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    def serve(self, command: Callable[[int], list[str | Path]]) -> str:
        """Starts what `command` gives for a free port, and returns its address once it listens."""
        with socket.create_server(("127.0.0.1", self.port)) as probe:
            port = self.port = probe.getsockname()[1]
        server = subprocess.Popen(
            command(port),
            env=self.environment,
            cwd=self.path,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.servers.enter_context(server)
        self.servers.callback(server.terminate)
        deadline = time.monotonic() + _START_S
        while server.poll() is None and time.monotonic() < deadline:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == os.EX_OK:
                    return f"http://127.0.0.1:{port}"
            time.sleep(0.05)
        raise RuntimeError(f"{command(port)[0]} did not start")


TASKS: dict[str, Callable[[Home], Task]] = {}


def task(prepare: Callable[[Home], Task]) -> Callable[[Home], Task]:
    TASKS[prepare.__name__.replace("_", "-")] = prepare
    return prepare
