"""The browser as a surface. It starts at the first navigation, and again after it has ended."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from typing import Any

from playwright.async_api import Error

from ...model.elements import (
    Capability,
    Content,
    Element,
    Found,
    Layout,
    Outcome,
    Picture,
    Scope,
    Search,
    View,
)
from ...model.errors import ComputerError, invalid
from ...model.matching import find
from ...model.patterns import Pattern, Step
from ...model.roles import CONTROLS
from ...model.surface import Act, QueryTarget, RefTarget, Target
from ...system.settings import Settings, inherited_environment
from .act import act
from .acting.evaluate import evaluate
from .acting.navigate import HISTORY, navigate
from .lifecycle.attach import attached, count_tabs
from .lifecycle.chromium import Chromium, answers
from .lifecycle.clipboard import SharedClipboard
from .lifecycle.options import Options
from .lifecycle.profiles import profile_name
from .lifecycle.programs import SNAP_FIX, SNAP_LIMITS
from .lifecycle.urls import parse_url
from .pages.connection import DIED, Gone, Interrupted
from .pages.tab import Tab
from .pages.tabs import Tabs
from .pages.tools import ROLE as TOOL
from .reading import far_rows
from .reading.capture import capture, layout
from .reading.condition import watch_for
from .reading.content import whole_text
from .reading.coverage import gaps_for
from .reading.request import Want
from .reading.snapshot import Line, Snapshot, bounds_of
from .reading.target import ResolvedScope

_MOST_MATCHES = 2_000
_MOST_OTHERS = 2_000


class Browser:
    def __init__(
        self, settings: Settings, display: Callable[[], Awaitable[dict[str, str]]], clipboard: SharedClipboard
    ) -> None:
        self.tabs = Tabs(settings, clipboard)
        self._settings = settings
        self._display = display
        self._chromium: Chromium | None = None
        self._defaults = self._options = Options(settings.browser_headed, settings.browser_profile)
        self._port: int | None = None
        self._news: list[str] = []
        self._starting = asyncio.Lock()

    @property
    def has_window(self) -> bool:
        return self._options.headed or self.tabs.is_attached

    async def launch(self, **given: Any) -> bool:
        """Takes fields of `Options`. Whether it had to be started. One that died comes back as it was."""
        if self.tabs.is_attached:
            await self._check_attached(not given)
            return False
        wanted = replace(self._options, **given)
        wanted = replace(wanted, profile=wanted.profile and profile_name(wanted.profile))
        # Shielded, so that a cancelled call leaves no half-started process unowned.
        return await asyncio.shield(self._start(wanted))

    async def _start(self, options: Options) -> bool:
        async with self._starting:
            if self._chromium and await answers(self._chromium.context):
                if options != self._options:
                    advice = "use browser_close first, which closes its pages"
                    raise invalid("the browser is already running, with other options", advice)
                return False
            await self._end(DIED)
            environment = await self._display() if options.headed else inherited_environment()
            chromium = await Chromium.start(self._settings, environment, options, self.tabs.install)
            self._chromium, self._options = chromium, options
            self.tabs.watch(chromium.context, chromium.cookies)
            self.tabs.clipboard.begin(None if options.headed else chromium.context)
            self.tabs.downloads.hindrance = f"{SNAP_LIMITS}; {SNAP_FIX}" if chromium.is_snap else None
            if chromium.profile and chromium.profile.is_copy:
                self._news.append(
                    "another browser has that profile open, so this is a copy, and nothing new is kept"
                )
            return True

    def news(self) -> list[str]:
        """For the next reply."""
        news, self._news = self._news, []
        return news + self.tabs.request_filter.news() + self.tabs.certificates.news()

    async def attach(self, seconds: float, port: int | None) -> bool:
        """Not shielded: the browser's question must not outlast the call, which holds other actions back."""
        async with self._starting:
            if self._chromium and await answers(self._chromium.context):
                if not self.tabs.is_attached or port not in (None, self._port):
                    raise invalid(
                        "another browser is running", "use browser_close first, which closes its pages"
                    )
                return False
            await self._end(DIED)
            self._chromium, self._port = await attached(self._settings, seconds, port), port
            self.tabs.is_attached = True
            self.tabs.watch(self._chromium.context, None)
            await self.tabs.find_homes()
            await self.tabs.find_front()
            return True

    async def _check_attached(self, is_meant: bool) -> None:
        """Another browser, with none of the logins, must not silently take the place of the user's."""
        advice = "use browser_launch with attach, or browser_close to go on with a browser of our own"
        if not (self._chromium and await answers(self._chromium.context)):
            raise ComputerError("BROWSER_NOT_RUNNING", "the user's browser has ended the connection", advice)
        if not is_meant:
            raise invalid("the user's browser is attached", "use browser_close first")

    async def notes(self) -> list[str]:
        if not (self.tabs.is_attached and self._chromium):
            return []
        asleep = await count_tabs(self._chromium.context) - len(self.tabs.open())
        return [f"{asleep} further tabs are asleep, and are listed once they wake"] * (asleep > 0)

    async def close(self) -> bool:
        """Whether there was a browser to close."""
        async with self._starting:
            was_running = self._chromium is not None
            if not self.tabs.is_attached:
                await asyncio.gather(*(tab.stop_reloads() for tab in self.tabs.open()))
            await self._end(
                "was left in the user's browser" if self.tabs.is_attached else "was closed with its browser"
            )
            self.tabs.is_attached = False
            self._options = self._defaults
        return was_running

    async def _end(self, how: str) -> None:
        self.tabs.end_all(how)
        if chromium := self._chromium:
            self._chromium = None
            await chromium.stop()

    async def capability(self) -> Capability:
        """From a browser that really starts and answers."""
        backend, detail = "none", None
        try:
            async with contextlib.AsyncExitStack() as ending:
                chromium = self._chromium
                if not (chromium and await answers(chromium.context)):
                    chromium = await Chromium.start(self._settings, inherited_environment(), Options())
                    ending.push_async_callback(chromium.stop)
                backend = chromium.backend
                detail = f"{SNAP_LIMITS}; {SNAP_FIX}" if chromium.is_snap else None
        except ComputerError as error:
            detail = f"{error.failure.message}; {error.failure.next}"
        return Capability(
            part="browser", permission="granted", available=backend != "none", backend=backend, detail=detail
        )

    def scopes(self) -> list[Scope]:
        current = self.tabs.current()
        return [
            tab.scope(*["active"] * (tab is current), *["modal"] * bool(tab.prompt))
            for tab in self.tabs.open()
        ]

    async def pages(self) -> list[Scope]:
        await self.tabs.read_titles()
        return self.scopes()

    async def destination(self, url: str, within: str | None, new_page: bool) -> tuple[Tab, str]:
        """The page to navigate, opened if need be, and the address or the move through its history."""
        word = url.strip().lower().replace("refresh", "reload")
        if word in HISTORY:
            return self.tabs.named(within), word
        url = parse_url(url, self._settings)
        return self.tabs.named(within) if within and not new_page else await self._page(new_page), url

    async def navigate(self, tab: Tab, url: str, expect: Pattern | None, timeout_ms: int) -> Outcome:
        async with self._reading(tab), self._saving_cookies():
            await self.tabs.bring_forward(tab)
            if self.tabs.is_attached and url.startswith("file:"):
                await tab.ask(self.tabs.request_filter.install_in_page(tab.page))
            return await navigate(ResolvedScope(self.tabs, tab), url, expect, timeout_ms)

    async def _page(self, is_new: bool) -> Tab:
        await self.tabs.clear_crashed()
        has_started = await self.launch()
        current = self.tabs.current()
        # The person's tab may hold their work, so it is sent elsewhere only by name.
        if (has_started or not is_new) and current and not current.is_borrowed:
            return current
        assert self._chromium
        try:
            tab = self.tabs.take_spare() or self.tabs.adopt(await self._chromium.context.new_page())
            tab.is_borrowed = False
            if self.tabs.cookies:
                await self.tabs.cookies.give_back()
            return tab
        except Error as error:
            message = f"no page could be opened: {error.message.splitlines()[0]}"
            raise ComputerError("BROWSER_NOT_RUNNING", message, "use browser_close, then try again") from None

    async def evaluate(
        self, script: str, within: str | None, target: RefTarget | None, timeout_ms: int
    ) -> tuple[str, list[str]]:
        scope = ResolvedScope.of(self.tabs, within, target)
        async with self._reading(scope.tab), self._saving_cookies():
            return await evaluate(scope, script, target, timeout_ms)

    async def observe(self, within: str | None, offscreen: bool) -> View:
        scope = ResolvedScope.of(self.tabs, within)
        self.tabs.use(scope.tab)
        snapshot = await scope.look(Want(everything=offscreen and not scope.root, afresh=True))
        if not scope.root:
            return snapshot.view(offscreen=offscreen).model_copy(
                update={"is_loading": snapshot.loader_count > 0}
            )
        root = scope.top(snapshot)
        if (offscreen := offscreen or bool(root.side)) and root.place:
            snapshot = await scope.look(Want(roots=(root.place,)))
        return snapshot.view(scope.top(snapshot), offscreen)

    async def find(self, within: str | None, pattern: Pattern) -> Found:
        scope = ResolvedScope.of(self.tabs, within, pattern)
        self.tabs.use(scope.tab)
        if pattern.is_about("request"):
            made = scope.tab.traffic.matching(Step(), scope.tab.traffic.acted_at, polls_too=True)
            return Found(scope=scope.tab.scope(), matches=[], others=made)
        snapshot = await scope.look(replace(scope.wants(pattern), options=True))
        top = scope.top(snapshot)
        found = find(pattern.steps, top, closed_too=True)[:_MOST_MATCHES]
        taken = set(found)
        others = [line for line in top.descendants() if not line.folded and line not in taken]
        others = sorted(others, key=lambda line: bool(line.side))[:_MOST_OTHERS]
        matches, others_found = (
            [_described(snapshot, line, lines is found) for line in lines] for lines in (found, others)
        )
        gaps = gaps_for(snapshot, pattern, top)
        return Found(scope=snapshot.scope, matches=matches, others=others_found, gaps=gaps)

    async def read(
        self, within: str | None, target: Target | None, cells: str | None, start: int, max_chars: int
    ) -> Content:
        scope = ResolvedScope.of(self.tabs, within, target)
        async with self._reading(scope.tab):
            if target:
                snapshot, line = await _locate_to_read(scope, target)
            else:
                snapshot = await scope.look(Want(frames=True))
                line = scope.top(snapshot)
            text, gaps = await whole_text(snapshot, line, cells, goes_on=start > 0)
        element = snapshot.export(line) if line.place else None
        part = text[start : start + max_chars]
        return Content(scope=snapshot.scope, element=element, text=part, length=len(text), gaps=gaps)

    async def check(self, within: str | None, pattern: Pattern, any_window: bool, timeout_ms: int) -> Search:
        return await watch_for(self.tabs, within, pattern, any_window).wait_for(pattern, timeout_ms / 1000)

    async def capture(self, within: str | None, whole: bool = False) -> Picture:
        scope = ResolvedScope.of(self.tabs, within)
        async with self._reading(scope.tab):
            return await capture(scope, whole)

    async def layout(self, within: str | None, with_elements: bool, whole: bool = False) -> Layout:
        return await layout(ResolvedScope.of(self.tabs, within), with_elements, whole)

    async def act(self, request: Act, /) -> Outcome:
        async with self._saving_cookies():
            return await act(self.tabs, request)

    @contextlib.asynccontextmanager
    async def _saving_cookies(self) -> AsyncIterator[None]:
        """A login that a reply tells of is on disk by then."""
        yield
        if self.tabs.cookies:
            await self.tabs.cookies.save()

    @contextlib.asynccontextmanager
    async def _reading(self, tab: Tab) -> AsyncIterator[None]:
        self.tabs.use(tab)
        try:
            yield
        except (Gone, Interrupted):
            if tab.ending:
                raise tab.not_found() from None
            message = f"{tab.ref} was replaced, or opened a dialog, while it was being read"
            raise ComputerError("LOCATOR_FAILED", message, "observe again") from None


async def _locate_to_read(scope: ResolvedScope, target: Target) -> tuple[Snapshot, Line]:
    try:
        return await scope.locate(target, "read")
    except ComputerError as error:
        if error.code == "ELEMENT_NOT_FOUND" and isinstance(target, QueryTarget) and not scope.tab.prompt:
            async with scope.tab.scrolling:
                now = await scope.look(scope.wants(target.pattern))
                if found := await far_rows.locate(scope, now, target.pattern, "read"):
                    return found
        raise


def _described(snapshot: Snapshot, line: Line, is_match: bool) -> Element:
    export = snapshot.export_found if is_match or not line.place else snapshot.export
    actions = ["press"] * (line.role in CONTROLS) + ["call"] * (line.role == TOOL)
    return export(line, bounds=bounds_of(line), actions=actions)
