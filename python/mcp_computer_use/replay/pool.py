"""A cluster worker's sessions, which outlast Dask's tasks so that rows can share them."""

import asyncio
import contextlib
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any

from .job import Ending, Job
from .worker import Worker

_IDLE_S = 30
"""A run that was killed says no goodbye."""

_lock = threading.Lock()
_idle: dict[str, list["_Thread"]] = {}


class _Thread(threading.Thread):
    """A browser's events must be heard between rows too, so its loop runs on."""

    def __init__(self, run: str, overrides: Mapping[str, Any]) -> None:
        super().__init__(daemon=True)
        self._run, self._worker = run, Worker(overrides)
        self._runner = asyncio.Runner()
        self._loop = self._runner.get_loop()
        self._jobs = asyncio.Queue[tuple[Job, Future[Ending]] | None]()

    def give(self, work: tuple[Job, Future[Ending]] | None) -> None:
        """None ends it."""
        self._loop.call_soon_threadsafe(self._jobs.put_nowait, work)

    def run(self) -> None:
        with self._runner:
            self._runner.run(self._serve())

    async def _serve(self) -> None:
        async with contextlib.aclosing(self._worker):
            while work := await self._next():
                job, ending = work
                try:
                    ending.set_result(await self._worker.perform(job))
                except Exception as error:
                    ending.set_exception(error)

    async def _next(self) -> tuple[Job, Future[Ending]] | None:
        while True:
            with contextlib.suppress(TimeoutError):
                return await asyncio.wait_for(self._jobs.get(), _IDLE_S)
            with _lock:
                if self in _idle.get(self._run, []):
                    _idle[self._run].remove(self)
                    return None


def perform(run: str, job: Job, overrides: Mapping[str, Any]) -> Ending:
    with _lock:
        thread = _idle[run].pop() if _idle.get(run) else None
    if not thread:
        (thread := _Thread(run, overrides)).start()
    thread.give((job, ending := Future[Ending]()))
    try:
        return ending.result()
    finally:
        with _lock:
            _idle.setdefault(run, []).append(thread)


async def end(run: str) -> None:
    with _lock:
        threads = _idle.pop(run, [])
    for thread in threads:
        thread.give(None)
    await asyncio.gather(*(asyncio.to_thread(thread.join) for thread in threads))
