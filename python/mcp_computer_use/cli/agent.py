import asyncio
import os
import re
import signal
import sys
import threading
from concurrent.futures import Future

from mcp import MCPError

from ..agent.computer import connected, server_environment
from ..agent.options import PREFIX, Options, Surface, read_options
from ..agent.report import Progress, question, report
from ..agent.run import Agent
from ..agent.state import TaskState, check_goal
from ..system.settings import SettingsError
from .startup import check_settings


def run(task: list[str], surface: Surface | None, json: bool) -> int:
    check_settings()
    try:
        goal, options = check_goal(" ".join(task)), read_options()
    except ValueError as error:
        print(f"INVALID_ARGUMENT: {error}", file=sys.stderr)
        return 2
    except SettingsError as error:
        print(error, file=sys.stderr)
        return 2
    if missing := [PREFIX + name.upper() for name in options.missing()]:
        advice = "set it, such as AGENT_MODEL_BASE_URL=http://localhost:11434/v1, or use the command client"
        print(f"INVALID_ARGUMENT: there is no {' and no '.join(missing)}\nnext: {advice}", file=sys.stderr)
        return 2
    if not surface and "surface" not in options.model_fields_set and re.search(r"\bhttps?://", goal):
        surface = "browser"
    state = asyncio.run(_perform(goal, options.model_copy(update={"surface": surface or options.surface})))
    print(state.model_dump_json(indent=2) if json else f"\n{report(state)}")
    return {"done": 0, "stopped": 130}.get(state.status, 1)


async def _perform(goal: str, options: Options) -> TaskState:
    progress, loop = Progress(), asyncio.get_running_loop()

    def tell() -> None:
        for line in progress.news(agent.state):
            print(line, file=sys.stderr, flush=True)

    async def ask(text: str) -> bool:
        with agent.clock.held():
            return (await _line_after(question(text))).strip().lower() in ("y", "yes")

    agent = Agent(goal, options, tell)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(agent.stop))
    try:
        async with connected(
            server_environment(options.surface), ask if sys.stdin.isatty() else None
        ) as computer:
            await agent.run(computer)
    except* MCPError:
        agent.state.status, agent.state.conclusion = (
            "failed",
            "the server did not start; its own words are above",
        )
    return agent.state


async def _line_after(prompt: str) -> str:
    """In a thread that does not keep the program from ending."""
    print(prompt, end="", file=sys.stderr, flush=True)
    line = Future[str]()
    line.set_running_or_notify_cancel()
    threading.Thread(target=lambda: line.set_result(_read_line()), daemon=True).start()
    return await asyncio.wrap_future(line)


def _read_line() -> str:
    """Past `sys.stdin`, whose lock would be held at the exit."""
    return os.read(sys.stdin.fileno(), 1024).decode(errors="replace")
