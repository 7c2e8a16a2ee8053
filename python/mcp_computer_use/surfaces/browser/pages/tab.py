"""One page, and what is known of it without asking."""

import asyncio
import contextlib
from typing import Any

from cachetools import LRUCache
from playwright.async_api import Page

from ....model.elements import Scope
from ....model.errors import ComputerError
from ....model.geometry import Rect
from ....model.lines import cut, quote
from ..lifecycle.events import EventSignal
from .connection import TIMEOUT_S, Connection, Gone
from .document import Document, Reading

_URL_CHARS = 300


class Tab(Connection):
    def __init__(
        self, ref: str, page: Page, events: EventSignal, is_attached: bool, pdfs: LRUCache[str, bytes]
    ) -> None:
        super().__init__(ref, page, events, is_attached, pdfs)
        self.title = ""
        self.opener: Tab | None = None
        self.document: Document | None = None
        self.reading: Reading | None = None
        """The latest, which stands in for the page behind a prompt."""
        self.is_dismissed = False
        """Closed at our request. The person's browser ends with its last page, and that is then no fault."""
        self.scrolling = asyncio.Lock()
        """Held by an action, and by a read that scrolls a list, which reuses the rows under the pointer."""
        self._installing = asyncio.Lock()

    async def live_document(self) -> Document:
        async with self._installing:
            if not self.document or self.document.is_gone:
                document = Document(self, await self.session(), None)
                await document.install(self.loading.frame_id)
                self.document = document
            return self.document

    def _navigated(self, event: dict[str, Any]) -> None:
        super()._navigated(event)
        if event["frame"]["id"] == self.loading.frame_id:
            self.reading = None

    def end(self, how: str) -> None:
        self.reading = None
        super().end(how)

    @property
    def result(self) -> int | str | None:
        """An HTTP error's status, or why the page could not be loaded at all."""
        result = self.traffic.results.get((self.loading.unreachable_url or self.url).partition("#")[0])
        if self.loading.unreachable_url:
            return result or "the browser gave no cause"
        return result if isinstance(result, int) else None

    def facts(self) -> dict[str, str]:
        result = self.result
        # A page that never loaded must not pass for the one at its address.
        url = self.url if isinstance(result, str) else self.loading.unreachable_url or self.url
        facts = {
            "url": url,
            "status": isinstance(result, int) and str(result),
            "opener": self.opener and self.opener.ref,
        }
        return {key: value for key, value in facts.items() if value}

    def scope(self, *states: str) -> Scope:
        # The person's window has any size, and a phone lays many a page out wider than its screen.
        width, height = self.reading.page["size"] if self.reading else (0, 0)
        size = (
            {"width": width, "height": height}
            if width
            else self.page.viewport_size or {"width": 0, "height": 0}
        )
        return Scope(
            ref=self.ref,
            title=cut(self.title, _URL_CHARS),
            attributes={key: cut(value, _URL_CHARS) for key, value in self.facts().items()},
            states=list(states),
            bounds=Rect(x=0, y=0, **size),
        )

    async def close(self) -> None:
        """As a person would, so that the page may ask about unsaved work."""
        is_polite = not (self.prompt or self.is_stuck)
        if not is_polite:
            await self.stop_reloads()
        self.events.start(self.page.close(run_before_unload=is_polite))
        await self.events.until(lambda: self.ending or (is_polite and self.prompt), TIMEOUT_S)
        self.is_dismissed = bool(self.ending)

    async def stop_reloads(self) -> None:
        """Before it is closed, when a reload that is under way would get past us and post a form again."""
        if not self.is_borrowed and any(self.reposts.was_posted_to(frame.url) for frame in self.page.frames):
            with contextlib.suppress(Gone, ComputerError):
                if not (self.prompt and self.prompt.dialog):
                    await self.send("Emulation.setScriptExecutionDisabled", 1, value=True)
                await self.send("Page.stopLoading", 1)

    def failed_load(self, cause: str, url: str | None = None, advice: str | None = None) -> ComputerError:
        message = (
            f"{quote(cut(url or self.loading.unreachable_url or self.url, _URL_CHARS))} did not load: {cause}"
        )
        return ComputerError(
            "NAVIGATION_FAILED", message, advice or "check the address, and that its server is running", "yes"
        )

    def mention(self) -> str:
        return f"{self.ref} {quote(cut(self.title, 100))}"

    def not_found(self) -> ComputerError:
        advice = "use browser_pages to see those that are open, or browser_navigate"
        return ComputerError("PAGE_NOT_FOUND", f"{self.ref} {self.ending or 'keeps being replaced'}", advice)
