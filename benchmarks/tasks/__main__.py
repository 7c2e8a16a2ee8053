"""Usage: python -m benchmarks.tasks [--agent COMMAND [--record] | --replay] [--transcripts FOLDER] [NAME...]

Has the model that AGENT_MODEL_BASE_URL and AGENT_MODEL_NAME name do each task on a new private desktop, and
prints whether it succeeded, its calls and the bytes of their replies.
"""

import argparse
import contextlib
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from . import development, documents, office, recordings, utilities, web  # noqa: F401
from .agents import COMMAND, Attempt, by_a_recording, by_a_shell_agent, by_the_reference_agent
from .task import TASKS, Home, Task


def outcome_of(task: Task) -> object:
    try:
        return task.found()
    except (OSError, sqlite3.Error, subprocess.CalledProcessError) as error:
        return error


def attempt(name: str, options: argparse.Namespace) -> tuple[bool, Attempt]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.ExitStack() as servers:
        home = Home(Path(folder), servers)
        task = TASKS[name](home)
        if outcome_of(task) == task.wanted:
            raise RuntimeError(f"the check of {name} holds before anything was done")
        if options.replay:
            tried = by_a_recording(home, task, options.server, recordings.load(name))
        elif options.agent:
            tried = by_a_shell_agent(home, task, options.server, options.agent)
        else:
            tried = by_the_reference_agent(home, task, options.server)
        found = outcome_of(task)
    verdict = "yes" if found == task.wanted else "no"
    print(f"| {name} | {verdict} | {tried.calls} | {tried.reply_bytes:,} |", flush=True)
    if found != task.wanted:
        print(f"wanted {task.wanted!r}\nfound  {found!r}", file=sys.stderr)
    elif options.record:
        recordings.save(name, tried.made, recordings.Places(home, task))
    if transcripts := options.transcripts:
        transcripts.mkdir(parents=True, exist_ok=True)
        (transcripts / f"{name}.txt").write_text(f"{task.prompt}\n\n{tried.transcript}")
    return found == task.wanted, tried


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TASKS))
    parser.add_argument(
        "--agent", help="a shell line that starts another agent, which reads the task from stdin"
    )
    parser.add_argument("--record", action="store_true", help="keep that agent's calls, if it succeeds")
    parser.add_argument("--replay", action="store_true", help="make the calls that were kept, with no model")
    parser.add_argument("--server", type=shlex.split, default=COMMAND, help="another mcp-computer-use")
    parser.add_argument("--transcripts", type=Path)
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in TASKS]:
        parser.error(f"there is no task {unknown[0]}; there are {', '.join(TASKS)}")
    if options.record and (options.replay or not options.agent):
        parser.error("--record needs --agent")
    print("| task | done | calls | bytes |\n| --- | --- | --- | --- |")
    verdicts, tried = zip(*(attempt(name, options) for name in options.names or TASKS), strict=True)
    calls, size = sum(each.calls for each in tried), sum(each.reply_bytes for each in tried)
    print(f"| all {len(tried)} | {sum(verdicts)} | {calls} | {size:,} |")
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
