"""A page's console, and its requests."""

import time
from collections import deque
from collections.abc import Iterable
from itertools import accumulate

from playwright.async_api import Page, Request, Response

from ..model.lines import cut
from ..model.results import Log, LogEntry
from .pulse import Pulse

_KEPT = 500
_SHOWN_CHARS = 11_000
_AWAITED_TYPES = ("document", "fetch", "xhr", "script")


def newest(kind: str, entries: Iterable[LogEntry], total: int) -> Log:
    latest_first = list(entries)[::-1]
    sizes = accumulate(len(entry.level) + len(entry.text) + 4 for entry in latest_first)
    shown = [entry for entry, size in zip(latest_first, sizes, strict=True) if size <= _SHOWN_CHARS]
    return Log(kind=kind, entries=shown[::-1], dropped=total - len(shown))


class Journal:
    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._entries: deque[LogEntry] = deque(maxlen=_KEPT)
        self._total = 0

    def add(self, level: str, text: str) -> None:
        self._total += 1
        self._entries.append(LogEntry(level=level, text=cut(text.encode(errors="replace").decode())))

    def log(self) -> Log:
        return newest(self._kind, self._entries, self._total)


class Traffic:
    def __init__(self, page: Page, pulse: Pulse) -> None:
        self.journal = Journal("network")
        self._pulse = pulse
        self._pending: dict[Request, float] = {}
        self._fetched: deque[tuple[str, float]] = deque(maxlen=_KEPT)
        page.on("request", self._begin)
        page.on("response", self._answer)
        page.on("requestfinished", self._end)
        page.on("requestfailed", self._end)

    def addresses(self) -> set[str]:
        """Of the requests that are under way."""
        return set(map(_address, self._pending))

    def is_busy(self, since: float, ambient: set[str]) -> bool:
        """Polling does not count: a long poll that is `ambient`, or a short one from its second round on."""
        polled = {url for url, start in self._fetched if start >= since}
        return any(
            start >= since
            and _address(request) not in ambient
            and not (request.method == "GET" and request.url in polled)
            for request, start in self._pending.items()
        )

    def forget(self) -> None:
        self._pending.clear()

    def _begin(self, request: Request) -> None:
        if request.resource_type in _AWAITED_TYPES:
            self._pending[request] = time.monotonic()

    def _answer(self, response: Response) -> None:
        self.journal.add(f"{response.request.method} {response.status}", response.url)

    def _end(self, request: Request) -> None:
        if request.failure:
            self.journal.add(f"{request.method} {request.failure}", request.url)
        start = self._pending.pop(request, None)
        if start and request.method == "GET" and not request.failure:
            self._fetched.append((request.url, start))
        self._pulse.beat()


def _address(request: Request) -> str:
    return request.url.partition("?")[0]
