"""A page's requests, heard from the debugger. Playwright's own events keep 10,000 of them in memory."""

import math
import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from cachetools import LRUCache
from playwright.async_api import CDPSession

from ....model.elements import Element, Request
from ....model.lines import cut
from ....model.names import fits
from ....model.patterns import Step
from ..lifecycle.events import EventSignal
from .exchanges import ALL_BODIES, LARGEST_BODY

_KEPT = 500
_AWAITED_TYPES = ("Document", "Fetch", "XHR", "Script")
_BODY_COMPARED = 4096
_ABANDONED = 0
"""As a status: the page gave it up, or left."""


@dataclass(slots=True)
class _Request:
    method: str
    url: str
    kind: str | None
    is_foreign: bool
    """For another host than its page's."""
    frame_id: str | None
    start: float = field(default_factory=time.monotonic)
    end: float = 0
    status: int | str | None = None
    is_poll: bool = False

    def is_caused(self, since: float) -> bool:
        return self.start >= since and not self.is_poll

    @property
    def address(self) -> str:
        return self.url.partition("?")[0]

    @property
    def is_awaited(self) -> bool:
        return self.kind in _AWAITED_TYPES

    @property
    def is_write(self) -> bool:
        """What cannot even reach another host is, as a rule, telemetry that the network blocks."""
        is_blocked = self.is_foreign and isinstance(self.status, str)
        return self.kind in ("Fetch", "XHR") and self.method not in ("GET", "HEAD") and not is_blocked


class Traffic:
    def __init__(self, events: EventSignal) -> None:
        self.results: dict[str, int | str] = {}
        """For the latest pages that did not load well, their HTTP status or else the cause."""
        self.last_script = 0.0
        """When the page last asked for one."""
        self.is_listening = False
        self._events = events
        self._pending: dict[str, _Request] = {}
        self._recent: deque[_Request] = deque(maxlen=_KEPT)
        self._by_content: LRUCache[int, _Request] = LRUCache(_KEPT)
        """The latest of each method, URL and body."""
        self._navigations: deque[float] = deque(maxlen=_KEPT)
        self._last_ended: LRUCache[tuple[str, str], _Request] = LRUCache(_KEPT)
        self.acted_at = self.input_at = 0.0
        """When the last action began, and when it last sent input."""

    def listen(self, session: CDPSession) -> None:
        session.on("Network.requestWillBeSent", self._begin)
        session.on("Network.responseReceived", self._answer)
        session.on("Network.loadingFinished", self._end)
        session.on("Network.loadingFailed", self._end)
        self._events.start(self._enable(session))

    async def _enable(self, session: CDPSession) -> None:
        sizes = {"maxTotalBufferSize": ALL_BODIES, "maxResourceBufferSize": 2 * LARGEST_BODY}
        await session.send(
            "Network.enable", sizes | {"maxPostDataSize": _BODY_COMPARED, "enableDurableMessages": True}
        )
        self.is_listening = True

    @property
    def navigated_at(self) -> float:
        return self._navigations[-1] if self._navigations else 0

    def is_busy(self, since: float) -> bool:
        return any(each.is_awaited for each in self._pending.values() if each.is_caused(since))

    def is_loading(self, url: str) -> bool:
        return any(each.url == url for each in self._pending.values())

    def pages_abandoned(self, since: float, frame_id: str) -> list[str]:
        """Their addresses."""
        pages = (each for each in self._recent if (each.kind, each.frame_id) == ("Document", frame_id))
        return [each.url for each in pages if each.start >= since and each.status == _ABANDONED]

    def writes(self, since: float) -> list[Request]:
        """What the next document sends as it loads is its own affair."""
        left_at = next((at for at in self._navigations if at >= since), math.inf)
        return [
            Request(method=each.method, address=each.address, status=each.status)
            for each in self._recent
            if each.is_caused(since) and each.is_write and each.start < left_at
        ]

    def matching(self, step: Step, since: float, polls_too: bool) -> list[Element]:
        """Those that have been answered. A name may leave out the method, and the query."""

        def is_meant(each: _Request) -> bool:
            spellings = [
                f"{method}{url}" for method in (f"{each.method} ", "") for url in (each.url, each.address)
            ]
            is_named = any(fits(step.name or "*", spelling) for spelling in spellings)
            return is_named and fits(step.value or "*", str(each.status))

        answered = (each for each in self._recent if each.start >= since and each.status)
        return [
            Element(id=0, role="request", name=cut(f"{each.method} {each.address}"), value=str(each.status))
            for each in answered
            if is_meant(each) and (polls_too or not each.is_poll)
        ]

    def note_navigation(self) -> None:
        self._navigations.append(time.monotonic())
        for request in self._pending.values():
            request.status = request.status or _ABANDONED
        self._pending.clear()

    def _begin(self, event: dict[str, Any]) -> None:
        if redirect := event.get("redirectResponse"):
            self._note(event, redirect["status"])
        facts, kind = event["request"], event.get("type")
        if kind == "Script":
            self.last_script = time.monotonic()
        # A worker's script has no loader, and ends in the worker's own session.
        if not event["loaderId"] or facts["url"].startswith("data:"):
            return
        if len(self._pending) >= _KEPT:
            del self._pending[next(iter(self._pending))]
        is_foreign = urlsplit(facts["url"]).hostname != urlsplit(event.get("documentURL", "")).hostname
        request = self._pending[event["requestId"]] = _Request(
            facts["method"], facts["url"], kind, is_foreign, event.get("frameId")
        )
        if kind != "Document":
            request.is_poll = self._is_repeated(request, facts.get("postData")) or self._is_next_round(
                request
            )
        if kind in (*_AWAITED_TYPES, "Ping"):
            self._recent.append(request)

    def _is_repeated(self, request: _Request, body: str | None) -> bool:
        """With no input in between, and not because it had failed."""
        earlier = self._by_content.get(key := hash((request.method, request.url, body)))
        self._by_content[key] = request
        has_passed = earlier and isinstance(earlier.status, int) and 0 < earlier.status < 400
        return bool(earlier and (earlier.is_poll or (has_passed and earlier.start > self.input_at)))

    def _is_next_round(self, request: _Request) -> bool:
        """Of a long poll, which was open as the action began and is opened again as it ends."""
        earlier = self._last_ended.get((request.method, request.address))
        return bool(
            earlier and earlier.end > self.acted_at and (earlier.is_poll or earlier.start < self.acted_at)
        )

    def _answer(self, event: dict[str, Any]) -> None:
        self._note(event, event["response"]["status"])
        # So does the document of a frame in another process.
        if event["type"] == "Document":
            self._end(event)

    def _end(self, event: dict[str, Any]) -> None:
        if cause := event.get("errorText"):
            self._note(event, cause)
        if (request := self._pending.pop(event["requestId"], None)) and request.is_awaited:
            request.end, self._last_ended[request.method, request.address] = time.monotonic(), request
        self._events.notify()

    def _note(self, event: dict[str, Any], result: int | str) -> None:
        if request := self._pending.get(event["requestId"]):
            if request.status is None:
                request.status = _ABANDONED if event.get("canceled") else result
            if request.kind == "Document":
                self.note_page(request.url, result)
            elif request.is_write:
                self._events.notify()

    def note_page(self, url: str, result: int | str) -> None:
        self.results.pop(url, None)
        if isinstance(result, str) or result >= 400:
            self.results = dict([*self.results.items(), (url, result)][-_KEPT:])
