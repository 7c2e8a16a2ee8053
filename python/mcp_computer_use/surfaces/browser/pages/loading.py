"""How far a page has got with loading, and what it is about to open."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from playwright.async_api import CDPSession, Error

from ..lifecycle.events import EventSignal

T = TypeVar("T")

_MOST_TRIES, _RETRY_S = 100, 0.02
_START_S = 0.3
"""How long a navigation that the page asked for may take to begin."""
_RESOURCES_S = 1.0
"""How long pictures and the like are waited for, once the document itself is there."""


async def once_active(navigate: Callable[[], Awaitable[T]]) -> T:
    """The browser refuses to navigate, and announces nothing, while it swaps an error page in."""
    for _ in range(_MOST_TRIES):
        try:
            return await navigate()
        except Error as error:
            if "Not attached to an active page" not in error.message:
                raise
        await asyncio.sleep(_RETRY_S)
    return await navigate()


class Loading:
    def __init__(self, events: EventSignal) -> None:
        self.frame_id = ""
        self.is_pending = False
        """The next document is on its way, or is still being parsed."""
        self.unreachable_url: str | None = None
        """Set while the browser shows its own error page."""
        self.popups_asked = 0
        self.starts = 0
        self._events = events
        self._is_running = False
        self._asked_at = self._parsed_at = 0.0

    def listen(self, session: CDPSession, frame_id: str) -> None:
        self.frame_id = frame_id
        session.on("Page.frameRequestedNavigation", self._ask)
        session.on("Page.frameStartedLoading", self._start)
        session.on("Page.frameNavigated", lambda event: self.note_frame(event["frame"]))
        session.on("Page.domContentEventFired", self._parse)
        session.on("Page.frameStoppedLoading", self._stop)
        session.on("Page.windowOpen", self._open)

    @property
    def is_asked(self) -> bool:
        return time.monotonic() < self._asked_at + _START_S

    def note_frame(self, frame: dict[str, Any]) -> None:
        if frame["id"] == self.frame_id:
            self.unreachable_url = frame.get("unreachableUrl")

    async def finish(self, seconds: float, gives_up: Callable[[], object]) -> None:
        end = time.monotonic() + seconds

        async def wait(is_done: Callable[[], bool], latest: float) -> None:
            await self._events.until(lambda: is_done() or gives_up(), min(latest, end) - time.monotonic())

        await wait(lambda: not self._asked_at, self._asked_at + _START_S)
        await wait(lambda: not self.is_pending, end)
        await wait(lambda: not self._is_running, self._parsed_at + _RESOURCES_S)

    def _ask(self, event: dict[str, Any]) -> None:
        if event["disposition"] in ("newTab", "newWindow"):
            self._open(event)
        elif event["frameId"] == self.frame_id:
            self._asked_at = time.monotonic()

    def _open(self, _: object) -> None:
        self.popups_asked += 1
        self._events.notify()

    def _start(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self.frame_id:
            self.starts += 1
            self.is_pending = self._is_running = True
            self._asked_at = 0
            self._events.notify()

    def _parse(self, _: object) -> None:
        self.is_pending, self._parsed_at = False, time.monotonic()
        self._events.notify()

    def _stop(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self.frame_id:
            self.is_pending = self._is_running = False
            self._events.notify()
