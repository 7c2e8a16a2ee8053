"""The budget of time, which does not run while the agent waits for a person."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Iterator

from .state import Ending


class Clock:
    def __init__(self, budget_s: float) -> None:
        self._budget_s = budget_s
        self._banked = 0.0
        self._since: float | None = None
        self._holds = 0
        self._deadline: asyncio.Timeout | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else time.monotonic() - self._since)

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None) as self._deadline:
                self._set()
                yield
        except TimeoutError:
            raise Ending("over_budget", f"the budget of {self._budget_s} seconds is used up") from None
        finally:
            self._deadline = None
            self._set()

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        self._holds += 1
        self._set()
        try:
            yield
        finally:
            self._holds -= 1
            self._set()

    def _set(self) -> None:
        self._banked = self.seconds
        self._since = time.monotonic() if self._deadline and not self._holds else None
        if self._deadline and not self._deadline.expired():
            end = asyncio.get_running_loop().time() + self._budget_s - self._banked
            self._deadline.reschedule(None if self._holds else end)
