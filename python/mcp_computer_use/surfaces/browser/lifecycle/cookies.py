"""Keeping the cookies that the browser would lose.

It drops session cookies with its last page, and writes the others to disk only every 30 s.
"""

import asyncio
import contextlib
from typing import Any

from playwright.async_api import BrowserContext, Error, Page

from .profiles import Profile

_EVERY_S = 0.5
_TIMEOUT_S = 5


class Cookies:
    def __init__(self, context: BrowserContext, profile: Profile | None) -> None:
        self._context, self._profile = context, profile
        self._known: list[Any] = []
        self._were_dropped = False
        self._turn = asyncio.Lock()
        self._watch: asyncio.Task[None] | None = None
        context.on("page", self._follow)
        for page in context.pages:
            self._follow(page)

    async def open(self) -> None:
        if self._profile:
            session, lasting = self._profile.session_cookies, self._profile.lasting_cookies
            if lasting is not None:
                # The browser's own copy may be older, and undo a logout.
                await self._context.clear_cookies()
            self._known = [*session, *(lasting or [])]
            await self._add(self._known)
            self._watch = asyncio.create_task(self._keep_noting())

    async def close(self) -> None:
        if self._profile and self._watch:
            self._watch.cancel()
            is_alive = await self.note()
            await self._context.close()
            if is_alive:
                self._profile.keep(self._known, is_closed=True)

    async def save(self) -> None:
        """A browser with no profile has nothing to keep for later."""
        if self._profile:
            await self.note()

    async def give_back(self) -> None:
        """Before a new page loads anything."""
        if self._were_dropped:
            await self.note()

    async def note(self) -> bool:
        """Whether the browser has answered."""
        # Playwright raises a bare Exception if its driver has died.
        with contextlib.suppress(Exception):
            async with asyncio.timeout(_TIMEOUT_S), self._turn:
                if self._were_dropped and self._context.pages:
                    await self._add([cookie for cookie in self._known if cookie["expires"] == -1])
                    self._were_dropped = False
                cookies = await self._context.cookies()
                if not self._were_dropped:
                    self._known = cookies
                    if self._profile:
                        self._profile.keep(cookies, is_closed=False)
                        self._profile.note_sites(page.url for page in self._context.pages)
            return True
        return False

    def _follow(self, page: Page) -> None:
        page.on("close", self._note_closed)

    def _note_closed(self, _: Page) -> None:
        self._were_dropped |= not self._context.pages

    async def _keep_noting(self) -> None:
        """No event tells of a new cookie."""
        while True:
            await asyncio.sleep(_EVERY_S)
            await self.note()

    async def _add(self, cookies: list[Any]) -> None:
        try:
            await self._context.add_cookies(cookies)
        except Error:
            # The browser takes some from a site that it does not take from us, and then refuses them all.
            await asyncio.gather(
                *(self._context.add_cookies([each]) for each in cookies), return_exceptions=True
            )
