"""A page's requests, heard from the debugger. Playwright's own events keep 10,000 of them in memory."""

import time
from collections import deque
from typing import Any, NamedTuple

from playwright.async_api import CDPSession

from ..lifecycle.events import EventSignal
from ..lifecycle.logs import Journal

_KEPT = 500
_AWAITED_TYPES = ("Document", "Fetch", "XHR", "Script")


class _Request(NamedTuple):
    method: str
    url: str
    start: float
    is_awaited: bool
    is_page: bool

    @property
    def address(self) -> str:
        return self.url.partition("?")[0]


class Traffic:
    def __init__(self, events: EventSignal) -> None:
        self.journal = Journal("network")
        self.results: dict[str, int | str] = {}
        """For the latest pages that did not load well, their HTTP status or else the cause."""
        self.last_script = 0.0
        """When the page last asked for one."""
        self.is_listening = False
        self._events = events
        self._pending: dict[str, _Request] = {}
        self._fetched: deque[tuple[str, float]] = deque(maxlen=_KEPT)

    def listen(self, session: CDPSession) -> None:
        """To the page's session, and to that of each frame in another process."""
        session.on("Network.requestWillBeSent", self._begin)
        session.on("Network.responseReceived", self._answer)
        session.on("Network.loadingFinished", self._end)
        session.on("Network.loadingFailed", self._end)
        self._events.start(self._enable(session))

    async def _enable(self, session: CDPSession) -> None:
        await session.send("Network.enable", {"maxTotalBufferSize": 0, "maxPostDataSize": 1})
        self.is_listening = True

    def addresses(self) -> set[str]:
        """Of the requests that are under way."""
        return {request.address for request in self._pending.values()}

    def is_busy(self, since: float, ambient: set[str]) -> bool:
        """Polling does not count: a long poll that is `ambient`, or a short one from its second round on."""
        polled = {url for url, start in self._fetched if start >= since}
        return any(
            request.is_awaited
            and request.start >= since
            and request.address not in ambient
            and not (request.method == "GET" and request.url in polled)
            for request in self._pending.values()
        )

    def forget(self) -> None:
        self._pending.clear()

    def _begin(self, event: dict[str, Any]) -> None:
        if redirect := event.get("redirectResponse"):
            self._note(event, redirect["status"])
        request, kind = event["request"], event.get("type")
        if kind == "Script":
            self.last_script = time.monotonic()
        # A worker's script has no loader, and ends in the worker's own session.
        if event["loaderId"] and not request["url"].startswith("data:"):
            if len(self._pending) >= _KEPT:
                del self._pending[next(iter(self._pending))]
            self._pending[event["requestId"]] = _Request(
                request["method"],
                request["url"],
                time.monotonic(),
                kind in _AWAITED_TYPES,
                kind == "Document",
            )

    def _answer(self, event: dict[str, Any]) -> None:
        self._note(event, event["response"]["status"])
        # So does the document of a frame in another process.
        if event["type"] == "Document":
            self._end(event)

    def _end(self, event: dict[str, Any]) -> None:
        if cause := event.get("errorText"):
            self._note(event, cause)
        request = self._pending.pop(event["requestId"], None)
        if request and request.method == "GET" and request.is_awaited and not cause:
            self._fetched.append((request.url, request.start))
        self._events.notify()

    def _note(self, event: dict[str, Any], result: int | str) -> None:
        if request := self._pending.get(event["requestId"]):
            self.journal.add(f"{request.method} {result}", request.url)
            if request.is_page:
                self.note_page(request.url, result)

    def note_page(self, url: str, result: int | str) -> None:
        self.results.pop(url, None)
        if isinstance(result, str) or result >= 400:
            self.results = dict([*self.results.items(), (url, result)][-_KEPT:])
