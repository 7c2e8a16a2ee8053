"""Waiting on the browser's events."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")


class EventSignal:
    """Notified whenever something happens that someone may be waiting for."""

    def __init__(self) -> None:
        self.count = 0
        self._next = asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()

    def notify(self, *_: object) -> None:
        self.count += 1
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, holds: Callable[[], object], seconds: float) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(max(0, seconds)):
                while not holds():
                    await self._next.wait()
        return bool(holds())

    def start(self, work: Awaitable[T]) -> asyncio.Task[T]:
        """The work goes on if its caller gives up, so that a key or button that is down comes up again."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # Counts as seen, even if no one waits for it any more.
        self.notify()
