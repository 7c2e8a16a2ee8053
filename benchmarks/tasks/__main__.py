"""Usage: python -m benchmarks.tasks [--agent COMMAND] [--transcripts FOLDER] [NAME...]

Has the model that AGENT_MODEL_BASE_URL and AGENT_MODEL_NAME name do each task on a new private desktop, and
prints whether it succeeded, its calls and the bytes of their replies.
"""

import argparse
import contextlib
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from . import development, documents, office, utilities, web  # noqa: F401
from .agents import by_a_shell_agent, by_the_reference_agent
from .task import TASKS, Home, Task


def outcome_of(task: Task) -> object:
    try:
        return task.found()
    except (OSError, sqlite3.Error, subprocess.CalledProcessError) as error:
        return error


def attempt(name: str, agent: str | None, transcripts: Path | None) -> bool:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.ExitStack() as servers:
        home = Home(Path(folder), servers)
        task = TASKS[name](home)
        if outcome_of(task) == task.wanted:
            raise RuntimeError(f"the check of {name} holds before anything was done")
        tried = by_a_shell_agent(home, task, agent) if agent else by_the_reference_agent(home, task)
        found = outcome_of(task)
    verdict = "yes" if found == task.wanted else "no"
    print(f"| {name} | {verdict} | {tried.calls} | {tried.reply_bytes:,} |", flush=True)
    if found != task.wanted:
        print(f"wanted {task.wanted!r}\nfound  {found!r}", file=sys.stderr)
    if transcripts:
        transcripts.mkdir(parents=True, exist_ok=True)
        (transcripts / f"{name}.txt").write_text(f"{task.prompt}\n\n{tried.transcript}")
    return found == task.wanted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TASKS))
    parser.add_argument(
        "--agent", help="a shell line that starts another agent, which reads the task from stdin"
    )
    parser.add_argument("--transcripts", type=Path)
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in TASKS]:
        parser.error(f"there is no task {unknown[0]}; there are {', '.join(TASKS)}")
    print("| task | done | calls | bytes |\n| --- | --- | --- | --- |")
    verdicts = [attempt(name, options.agent, options.transcripts) for name in options.names or TASKS]
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
