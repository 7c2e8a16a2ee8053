"""Who does a task: the reference agent, any agent that has a shell, or a recording of one."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from .recordings import Call, Places, Recorded
from .task import Home, Task

COMMAND = [sys.executable, "-m", "mcp_computer_use"]
_TURN_S = 1
"""Stands for the model's turn, during which applications finish what they were doing."""


@dataclass(frozen=True)
class Attempt:
    calls: int
    reply_bytes: int
    transcript: str
    made: list[Call] = field(default_factory=list)
    """Of an agent that has a shell."""

    @classmethod
    def of(cls, calls: list[Call]) -> "Attempt":
        transcript = "".join(f"$ {shlex.join(call.words)}\n{call.reply}\n" for call in calls)
        return cls(len(calls), sum(len(call.reply.encode()) for call in calls), transcript, calls)


def by_the_reference_agent(home: Home, task: Task, server: list[str]) -> Attempt:
    model = {name: value for name, value in os.environ.items() if name.startswith("AGENT_")}
    done = subprocess.run(
        [*server, "agent", "--json", "--surface", task.surface, task.prompt],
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


def by_a_shell_agent(home: Home, task: Task, server: list[str], agent: str) -> Attempt:
    """It reads the prompt from stdin. The `mcp-computer-use` on its PATH is the task's, and is counted."""
    own = ["env", "-i", *(f"{name}={value}" for name, value in home.environment.items()), *server]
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
        calls = [Call(*json.loads(line)) for line in log.read_text().splitlines()]
    return Attempt.of([call for call in calls if not {"--list", "--stop", "--help"} & {*call.words}])


def by_a_recording(home: Home, task: Task, server: list[str], recording: list[Recorded]) -> Attempt:
    def run(*words: str) -> str:
        command = [*server, *words]
        return subprocess.run(
            command, env=home.environment, cwd=home.path, capture_output=True, text=True
        ).stdout

    calls, places = list[Call](), Places(home, task)
    try:
        for recorded in recording:
            words = recorded.words(calls, places)
            calls.append(call := Call(words, run(*words)))
            if call.has_failed and not recorded.fails:
                print(f"call {len(calls)} now fails: {call.reply.splitlines()[0]}", file=sys.stderr)
            time.sleep(_TURN_S)
    finally:
        run("call", "--stop")
    return Attempt.of(calls)
