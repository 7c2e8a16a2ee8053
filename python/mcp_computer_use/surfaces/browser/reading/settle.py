"""Waiting until a page has finished reacting."""

import contextlib
import time
from collections.abc import AsyncIterator, Iterable

from ....model.elements import Request
from ....model.errors import ComputerError
from ..pages.connection import Gone, Interrupted
from ..pages.document import Document
from ..pages.tab import Tab
from ..pages.tabs import Tabs

QUIET_MS = 20
"""A little more than one frame."""
NO_EFFECT_S = 0.3
"""How long nothing must happen before we say that nothing did."""
NO_FIRM_EFFECT_S = 0.8
LATE_VALUE_S = 3
"""For a target that has not moved at all. A value may come from a server."""
LOCKED_S = 1.5
"""How long a control that its own action has disabled may be at work. Many stay disabled for good."""
CEILING_S = 1.2
"""A page that never rests still gets its reply."""
START_S = 5
"""For an application whose scripts have yet to draw anything."""


async def quiet(
    documents: Iterable[Document | None], seconds: float = NO_EFFECT_S, ms: int = QUIET_MS
) -> None:
    for document in dict.fromkeys(documents):
        if document and not (document.is_gone or document.tab.is_halted() or document.tab.loading.is_pending):
            with contextlib.suppress(Gone, Interrupted):
                await document.script.quiet(ms, seconds)


async def next_change(tab: Tab, seconds: float) -> None:
    """Returns when the page or the browser stirs, or after that long."""

    async def stirred() -> None:
        with contextlib.suppress(Gone, Interrupted, ComputerError):
            if tab.document:
                await tab.document.script.stirred(seconds)

    if tab.document and not (tab.document.is_gone or tab.is_halted()):
        tab.events.start(stirred())
    count = tab.events.count
    await tab.events.until(lambda: tab.events.count > count, seconds)


async def changes(tab: Tab, seconds: float) -> AsyncIterator[float]:
    """Yields its deadline at once, after each change, and a last time when that has passed."""
    end = time.monotonic() + seconds
    yield end
    while time.monotonic() < end:
        await next_change(tab, end - time.monotonic())
        yield end


class Baseline:
    """The moment before an action, from which what it started is counted."""

    def __init__(self, tabs: Tabs, tab: Tab, goes_on: bool = False) -> None:
        """`goes_on` says that it completes the action before it, whose open writes are then its own."""
        self.at, last = time.monotonic(), tab.traffic.acted_at
        is_open = goes_on and any(write.status is None for write in tab.traffic.writes(last))
        self._writes_since = last if is_open else self.at
        self.open_before = tabs.open()
        self._tabs, self._tab = tabs, tab
        self._downloads = len(tabs.downloads.all)
        self._pages_stopped = tabs.request_filter.pages_stopped
        self._popups = tab.loading.popups_asked
        self._starts = tab.loading.starts

    def opened(self) -> list[Tab]:
        return [tab for tab in self._tabs.open() if tab not in self.open_before]

    def has_downloaded(self) -> bool:
        return len(self._tabs.downloads.all) > self._downloads

    def has_stopped_a_page(self) -> bool:
        return self._tabs.request_filter.pages_stopped > self._pages_stopped

    def has_begun_loading(self) -> bool:
        return self._tab.loading.starts > self._starts

    def is_requesting(self) -> bool:
        return not self._tab.is_halted() and self._tab.traffic.is_busy(self.at)

    def note_input(self) -> None:
        self._tab.traffic.acted_at, self._tab.traffic.input_at = self.at, time.monotonic()

    def writes(self) -> list[Request]:
        return self._tab.traffic.writes(self._writes_since)

    def is_writing(self) -> bool:
        return not self._tab.is_halted() and any(write.status is None for write in self.writes())

    def has_fetched_scripts(self) -> bool:
        return self._tab.traffic.last_script >= self.at

    def awaits_popup(self) -> bool:
        is_answered = (
            self.opened() or self.has_downloaded() or self.has_stopped_a_page() or self._tab.is_halted()
        )
        return self._tab.loading.popups_asked > self._popups and not is_answered

    def is_calm(self) -> bool:
        """The browser has nothing under way for the action."""
        tab = self._tab
        has_more = self.opened() or self.awaits_popup() or self.has_downloaded() or self.is_requesting()
        return not (has_more or self.has_begun_loading() or tab.loading.is_asked or tab.is_halted())

    async def rest(self, documents: list[Document | None], ceiling: float, limit: float) -> None:
        """Loads, pop-ups and downloads may take until `limit`; all else only until `ceiling`."""
        tab, events, now = self._tab, self._tabs.events, time.monotonic
        while True:
            await quiet([*documents, tab.document], min(NO_EFFECT_S, max(0, ceiling - now())))
            count = events.count
            await events.until(lambda: not self.awaits_popup(), min(limit, self.at + 3 * CEILING_S) - now())
            for each in [tab, *self.opened()]:
                if each is not tab or self.has_begun_loading() or not tab.loading.is_pending:
                    await each.loading.finish(limit - now(), each.is_halted)
            await events.until(lambda: not self.is_requesting(), ceiling - now())
            await events.until(self._are_downloads_done, limit - now())
            if events.count == count or now() >= ceiling:
                return

    def _are_downloads_done(self) -> bool:
        return all(download.state != "running" for download in self._tabs.downloads.all[self._downloads :])
