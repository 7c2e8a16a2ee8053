"""Tasks that follow each other on one server, and so share its browser and its desktop."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

import anyio
import psutil

from ...server.watch.channel import Link, Refused, running_servers
from ...server.watch.messages import Request
from ..computer import Computer, connected, server_environment
from ..memory import Memory
from .history import History
from .preferences import Preferences
from .run import Run
from .stage import Stage

logger = logging.getLogger(__name__)


class Conversation:
    def __init__(
        self, preferences: Preferences, stage: Stage, history: History, tell: Callable[[], None]
    ) -> None:
        self.place = preferences.model_dump(include={"surface", "desktop"})
        """The settings that its server was started with."""
        self.run_ids: list[str] = []
        self.run: Run | None = None
        self.problem: str | None = None
        self._stage, self._history, self._tell = stage, history, tell
        self._memory = Memory()
        self._queue = asyncio.Queue[Run | None]()
        self._task = asyncio.create_task(self._work())

    @property
    def is_busy(self) -> bool:
        return self.run is not None and self.run.mode != "ended"

    def start(self, goal: str, preferences: Preferences) -> None:
        self.run = Run(goal, preferences.model_copy(update=self.place), self._memory, self._tell)
        self.run_ids.append(self.run.record.id)
        self.problem = None
        self._queue.put_nowait(self.run)
        self._tell()

    async def close(self) -> None:
        if self.run:
            self.run.stop()
        self._queue.put_nowait(None)
        await self._task

    async def _work(self) -> None:
        """In one task, since that which has opened the connection to the server must close it."""
        async with contextlib.AsyncExitStack() as server:
            computer = None
            while run := await self._queue.get():
                try:
                    if not (computer and await self._answers()):
                        await server.aclose()
                        computer = await self._connect(server)
                    await run.perform(computer.anew(), self._stage.link)
                except Exception:
                    logger.exception("the run failed")
                    if (state := run.agent.state).status == "running":
                        state.status, state.conclusion = (
                            "failed",
                            "the run broke off; the terminal has the cause",
                        )
                await self._keep(run)

    async def _connect(self, server: contextlib.AsyncExitStack) -> Computer:
        async def ask(text: str) -> bool:
            return self.run is not None and await self.run.ask(text)

        self._memory.scope = None
        environment = server_environment(self.place["surface"], COMPUTER_DESKTOP=self.place["desktop"])
        computer = await server.enter_async_context(connected(environment, ask))
        server.callback(self._stage.leave)
        self._stage.link = await anyio.to_thread.run_sync(_link_to, computer.pid)
        return computer

    async def _answers(self) -> bool:
        with contextlib.suppress(Refused):
            return not self._stage.link or bool(await self._stage.link.ask(Request(do="about")))
        return False

    async def _keep(self, run: Run) -> None:
        try:
            await anyio.to_thread.run_sync(self._history.keep, run.record, run.pictures)
        except OSError as error:
            self.problem = f"this run could not be kept: {error}"
        run.set("ended")


def _link_to(pid: int | None) -> Link | None:
    """On Windows a virtual environment's Python only starts the real one."""
    pids = {pid, *(child.pid for child in psutil.Process(pid).children())}
    return next((link for link in running_servers() if link.pid in pids), None)
