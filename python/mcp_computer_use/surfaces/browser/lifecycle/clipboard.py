"""Keeping a headless browser's own clipboard the same as the session's."""

import asyncio
from typing import Protocol

from playwright.async_api import BrowserContext, Error, Page

from ....model.errors import ComputerError
from .events import EventSignal

_TIMEOUT_S = 5
_SCRATCH = """<textarea autofocus></textarea><script>
document.onpaste = (event) => { window.pasted = event.clipboardData.getData("text/plain"); return false };
document.oncopy = (event) => { event.clipboardData.setData("text/plain", window.text); return false };
</script>"""


class SharedClipboard(Protocol):
    async def current(self) -> str: ...

    async def note_copied(self, text: str) -> None: ...

    def is_the_users(self) -> bool: ...


class PageClipboard:
    """A browser with a window uses its desktop's clipboard by itself."""

    def __init__(self, shared: SharedClipboard, events: EventSignal) -> None:
        self._shared, self._events = shared, events
        self._headless: BrowserContext | None = None
        self._scratch: Page | None = None
        self._text = ""
        """What it holds. It is written only if that differs, so that a page's rich copy stays rich."""
        self._turn = asyncio.Lock()
        self._taking: asyncio.Task[None] | None = None

    def begin(self, headless: BrowserContext | None) -> None:
        self._headless, self._scratch, self._text = headless, None, ""

    def is_the_users(self) -> bool:
        return self._shared.is_the_users()

    def note_copy(self) -> None:
        if self._headless:
            self._taking = self._events.start(self._take())

    async def settle(self) -> None:
        if taking := self._taking:
            await self._events.until(taking.done, _TIMEOUT_S)

    async def before_paste(self) -> None:
        await self.settle()
        text = await self._shared.current()
        if self._headless and text != self._text:
            try:
                async with asyncio.timeout(_TIMEOUT_S), self._turn:
                    self._text = await self._exchange(text)
            except (Error, TimeoutError):
                message = "the browser did not take the clipboard's text"
                raise ComputerError("NOT_RESPONDING", message, "try again, or type the text") from None

    async def _take(self) -> None:
        async with self._turn:
            self._text = await self._exchange(None)
            await self._shared.note_copied(self._text)

    async def _exchange(self, text: str | None) -> str:
        """In a context of its own, where no site hears of it and no permission is needed."""
        if not self._scratch:
            assert self._headless
            assert self._headless.browser
            page = await self._headless.browser.new_page()
            await page.set_content(_SCRATCH)
            self._scratch = page
        await self._scratch.evaluate("text => { window.text = text; window.pasted = '' }", text)
        if text is not None:
            await self._scratch.keyboard.press("ControlOrMeta+c")
        await self._scratch.keyboard.press("ControlOrMeta+v")
        return str(await self._scratch.evaluate("window.pasted"))
