"""Who does a task: the reference agent, or any agent that has a shell."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .task import Home, Task

_COMMAND = [sys.executable, "-m", "mcp_computer_use"]


@dataclass(frozen=True)
class Attempt:
    calls: int
    reply_bytes: int
    transcript: str


def by_the_reference_agent(home: Home, task: Task) -> Attempt:
    model = {name: value for name, value in os.environ.items() if name.startswith("AGENT_")}
    command = [*_COMMAND, "agent", "--json", "--surface", task.surface, task.prompt]
    done = subprocess.run(
        command,
        env=home.environment | model,
        cwd=home.path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if not done.stdout:
        sys.exit(done.stderr)
    used = json.loads(done.stdout)["telemetry"]
    return Attempt(used["tool_calls"], used["reply_bytes"], done.stderr)


def by_a_shell_agent(home: Home, task: Task, agent: str) -> Attempt:
    """It reads the prompt from stdin. The `mcp-computer-use` on its PATH is the task's, and is counted."""
    own = ["env", "-i", *(f"{name}={value}" for name, value in home.environment.items()), *_COMMAND]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (log := folder / "log").touch()
        script = folder / "mcp-computer-use"
        counted = [
            sys.executable,
            "-I",
            "-S",
            str(Path(__file__).with_name("counted.py")),
            str(log),
            str(len(own)),
        ]
        script.write_text(
            f'#!/bin/sh\ncd {shlex.quote(str(home.path))} && exec {shlex.join(counted + own)} "$@"\n'
        )
        script.chmod(0o755)
        environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
        try:
            subprocess.run(
                agent, shell=True, input=task.prompt, text=True, env=environment, stdout=sys.stderr
            )
        finally:
            subprocess.run([script, "call", "--stop"], capture_output=True)
        entries = map(json.loads, log.read_text().splitlines())
    calls = [(words, reply) for words, reply in entries if not {"--list", "--stop", "--help"} & {*words}]
    transcript = "".join(f"$ {shlex.join(words)}\n{reply}\n" for words, reply in calls)
    return Attempt(len(calls), sum(len(reply.encode()) for _, reply in calls), transcript)
