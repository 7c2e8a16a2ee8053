"""The pages of a session, across restarts of the browser, and which of them a call means."""

import asyncio
import contextlib
from functools import partial

from cachetools import LRUCache
from playwright.async_api import BrowserContext, Dialog, Page

from ....model.errors import ComputerError
from ....model.lines import quote, scope_line
from ....model.names import fits, normalise
from ....model.patterns import is_element, is_on_a_page
from ....model.surface import BROWSER
from ....system.settings import Settings
from ..lifecycle.certificates import Certificates
from ..lifecycle.clipboard import PageClipboard, SharedClipboard
from ..lifecycle.cookies import Cookies
from ..lifecycle.downloads import Downloads
from ..lifecycle.events import EventSignal
from ..lifecycle.permissions import Permissions
from ..lifecycle.request_filter import RequestFilter
from .bundle import SCRIPTS, bundle
from .connection import CLOSED, DIED, TIMEOUT_S, Gone, Interrupted
from .pdf import LARGEST
from .prompts import Prompt
from .questions import Questions
from .refs import Refs
from .responses import Responses
from .tab import Tab


async def is_visible(tab: Tab) -> bool:
    with contextlib.suppress(Gone, Interrupted, ComputerError):
        state = await tab.send("Runtime.evaluate", 1, expression="document.visibilityState")
        return bool(state["result"].get("value") == "visible")
    return False


class Tabs:
    def __init__(self, settings: Settings, clipboard: SharedClipboard) -> None:
        self.settings = settings
        self.events = EventSignal()
        self.downloads = Downloads(settings.download_dir, self.events)
        self.request_filter = RequestFilter(settings, self.events)
        self.certificates = Certificates(settings)
        self.clipboard = PageClipboard(clipboard, self.events)
        self.refs = Refs()
        self.homes: list[str] = []
        """What an application's windows showed as it was joined."""
        self.is_running = False
        self.is_attached = False
        """They are in the person's own browser, which the person goes on using."""
        self.cookies: Cookies | None = None
        self.responses: Responses | None = None
        self._questions: Questions | None = None
        self._pdfs = LRUCache[str, bytes](2 * LARGEST, getsizeof=len)
        self._all: dict[str, Tab] = {}
        self._by_page: dict[Page, Tab] = {}
        self._used: Tab | None = None
        self._front: Tab | None = None
        self._spare: Tab | None = None
        self._closing: asyncio.Task[None] | None = None

    async def install(self, context: BrowserContext) -> None:
        """In a browser of our own, before it loads anything. The user's asks the user."""
        assert context.browser
        session = await context.browser.new_browser_cdp_session()
        permissions = Permissions(session, self.settings.browser_permissions)
        self._questions = Questions(permissions, self.downloads, self.clipboard)
        self.responses = Responses(session, self._loading, self._pdfs, self.settings.proxy_login)
        await asyncio.gather(
            self.request_filter.install(context),
            self.certificates.install(session),
            self.responses.install(),
            context.add_init_script(bundle(SCRIPTS / "question_hook.js")),
        )

    def _loading(self, frame_id: str, url: str) -> Tab | None:
        """A pop-up is no page until its first answer is in."""
        tabs = (tab for tab in self.open() if tab.loading.frame_id == frame_id or tab.traffic.is_loading(url))
        return next(tabs, self.current())

    def watch(self, context: BrowserContext, cookies: Cookies | None) -> None:
        self.is_running, self.cookies = True, cookies
        context.on("page", self._note_page)
        context.on("dialog", self._prompt)
        context.on("close", lambda _: self.end_all(DIED))
        for page in context.pages:
            self.adopt(page)

    def end_all(self, how: str) -> None:
        self.is_running, self.cookies, self.responses, self.homes = False, None, None, []
        self._pdfs.clear()
        self.clipboard.begin(None)
        for tab in self._by_page.values():
            tab.ending = CLOSED if tab.is_dismissed else None
            tab.end(how)
        self._by_page.clear()

    def adopt(self, page: Page) -> Tab:
        if page not in self._by_page:
            tab = Tab(f"page_{len(self._all) + 1}", page, self.events, self.is_attached, self._pdfs)
            self._all[tab.ref] = self._by_page[page] = self._front = tab
            if self._questions and not self.is_attached:
                tab.on_question = partial(self._questions.hear, tab)
                page.on("download", self.downloads.begin)
            page.on("popup", lambda popup: self._note_opener(self.adopt(popup), tab))
            page.on("crash", lambda _: self._note_crash(tab))
            self.events.notify()
        return self._by_page[page]

    def _note_page(self, page: Page) -> None:
        self.adopt(page)

    def _note_opener(self, popup: Tab, opener: Tab) -> None:
        popup.opener = opener
        popup.reposts.follow(opener.reposts)

    def _note_crash(self, tab: Tab) -> None:
        async def close() -> None:
            if self.cookies:
                await self.cookies.note()
            await tab.page.close()

        tab.end("has crashed")
        # Even the last: beside a crashed page, the next one may never open.
        if not tab.is_borrowed:
            self._closing = self.events.start(close())

    async def clear_crashed(self) -> None:
        if closing := self._closing:
            await self.events.until(closing.done, TIMEOUT_S)

    def _prompt(self, dialog: Dialog) -> None:
        if dialog.page:
            self.adopt(dialog.page).show(Prompt.of_dialog(dialog))
        else:
            self.events.start(dialog.dismiss())

    def open(self) -> list[Tab]:
        return [tab for tab in self._by_page.values() if not (tab.ending or self._is_spare(tab))]

    async def keep_window(self, leaving: Tab) -> None:
        """The browser drops session cookies with its last page, so a blank one stays, unlisted.

        A pop-up does not count, since it may close itself just as it has set a cookie.
        """
        others = [tab for tab in self._by_page.values() if tab is not leaving and not tab.ending]
        if self.is_attached or any(not tab.opener for tab in others):
            return
        # Playwright raises a bare Exception if its driver has died.
        with contextlib.suppress(Exception):
            self._spare = self.adopt(await asyncio.wait_for(leaving.page.context.new_page(), TIMEOUT_S))

    def take_spare(self) -> Tab | None:
        spare = self._spare if self._spare and self._is_spare(self._spare) else None
        self._spare = None
        return spare

    def _is_spare(self, tab: Tab) -> bool:
        """A person may have gone somewhere in it."""
        return tab is self._spare and not tab.ending and tab.page.url == "about:blank"

    def current(self) -> Tab | None:
        return self._heir(self._used) or next(reversed(self.open()), None)

    async def find_front(self) -> None:
        """Among the tabs that were there before us."""

        async def look(tab: Tab) -> None:
            if await is_visible(tab):
                self._front = self._used = tab

        await asyncio.gather(*map(look, self.open()))

    async def find_homes(self) -> None:
        """An application's own pages are files, or have a scheme of its own."""
        for tab in (each for each in self.open() if not each.url.startswith(("http", "about:"))):
            with contextlib.suppress(Gone, Interrupted, ComputerError):
                self.homes += [tab.url] * await (await tab.live_document()).script.is_application()

    def use(self, tab: Tab) -> Tab:
        self._used = tab
        return tab

    async def bring_forward(self, tab: Tab) -> None:
        """The browser draws a tab in the background seldom, and input waits for that."""
        if self._front is not tab or self.is_attached:
            await tab.send("Page.bringToFront")
            self._front = tab

    def _heir(self, tab: Tab | None) -> Tab | None:
        """When a pop-up closes, its opener takes over."""
        while tab and tab.ending == CLOSED:
            tab = tab.opener
        return tab if tab and not tab.ending else None

    def known(self, ref: str) -> Tab:
        """The page of a ref, open or not."""
        if is_element(ref):
            return self.refs.place(ref).tab
        if ref not in self._all:
            self._require_browser()
            raise ComputerError(
                "PAGE_NOT_FOUND", f"there is no {ref}", "use browser_pages to see those that are open"
            )
        return self._all[ref]

    def named(self, within: str | None) -> Tab:
        if within and is_element(within):
            if (tab := self.known(within)).ending:
                message = f"{within} was on {tab.ref}, which {tab.ending}"
                raise ComputerError("STALE_ELEMENT", message, "observe again, then choose the target")
            return tab
        self._require_browser()
        if within and is_on_a_page(within):
            if heir := self._heir(tab := self.known(within)):
                return heir
            raise tab.not_found()
        if within and within != BROWSER:
            return self._titled(within)
        if current := self.current():
            return current
        raise ComputerError("PAGE_NOT_FOUND", "no page is open", "use browser_navigate")

    def _require_browser(self) -> None:
        if not self.is_running:
            how = "has ended" if self._all else "has not been started"
            raise ComputerError(
                "BROWSER_NOT_RUNNING", f"the browser {how}", "use browser_navigate, which starts it"
            )

    def has_title(self, title: str) -> bool:
        return any(normalise(tab.title) == normalise(title) for tab in self.open())

    def _titled(self, title: str) -> Tab:
        wanted = normalise(title)
        found = [tab for tab in self.open() if normalise(tab.title) == wanted]
        found = found or [tab for tab in self.open() if fits(f"*{wanted}*", normalise(tab.title))]
        if len(found) == 1:
            return found[0]
        listed = "; ".join(scope_line(tab.scope()) for tab in (found or self.open())[:10])
        if found:
            raise ComputerError("AMBIGUOUS_TARGET", f"{quote(title)} fits {listed}", "pass the page's ref")
        raise ComputerError(
            "PAGE_NOT_FOUND", f"no page has the title {quote(title)}", f"pass one of: {listed}"
        )

    async def read_titles(self) -> None:
        """Asks the browser rather than the pages, any of which may be busy."""

        async def read(tab: Tab) -> None:
            with contextlib.suppress(Gone, ComputerError):
                info = (await tab.send("Target.getTargetInfo"))["targetInfo"]
                # The address stands in for a missing title.
                tab.title = (
                    ""
                    if info["url"].rstrip("/").endswith(info["title"]) and "/" in info["title"]
                    else info["title"]
                )
                tab.url = tab.page.url

        await asyncio.gather(*map(read, self.open()))
