"""Sending each request to the surface that its refs and its scope belong to."""

from collections.abc import Callable, Iterator

from ..model.elements import Content, Found, Layout, Outcome, Picture, Search, View
from ..model.errors import ComputerError, invalid
from ..model.patterns import REF, Pattern, is_on_a_page
from ..model.surface import BROWSER, Act, QueryTarget, RefTarget, Surface, Target
from ..system.settings import Settings

_ON_ONE_SURFACE = ("window", "page", "request")


class Router:
    def __init__(
        self,
        settings: Settings,
        desktop: Surface,
        browser: Callable[[], Surface],
        is_page_title: Callable[[str], bool],
    ) -> None:
        self._settings = settings
        self._desktop = desktop
        self._browser = browser
        self._is_page_title = is_page_title

    async def observe(self, within: str | None, offscreen: bool) -> View:
        surface, within = self._route(within)
        return await surface.observe(within, offscreen)

    async def find(self, within: str | None, pattern: Pattern) -> Found:
        surface, within = self._route(within, pattern)
        return await surface.find(within, pattern)

    async def read(
        self, within: str | None, target: Target | None, cells: str | None, start: int, max_chars: int
    ) -> Content:
        surface, within = self._route(within, target)
        return await surface.read(within, target, cells, start, max_chars)

    async def check(self, within: str | None, pattern: Pattern, any_window: bool, timeout_ms: int) -> Search:
        surface, within = self._route(within, pattern)
        return await surface.check(within, pattern, any_window, timeout_ms)

    async def capture(self, within: str | None, whole: bool = False) -> Picture:
        surface, within = self._route(within)
        return await surface.capture(within, whole)

    async def layout(self, within: str | None, with_elements: bool, whole: bool = False) -> Layout:
        surface, within = self._route(within)
        return await surface.layout(within, with_elements, whole)

    async def act(self, act: Act) -> Outcome:
        surface, within = self._route(act.within, act.target)
        if any(
            on_a_page == (surface is self._desktop) for on_a_page in _clues(act.expect, act.action.get("to"))
        ):
            if act.expect and act.expect.is_about("request"):
                raise invalid("only a page's requests can be seen", "expect what the window shows, or a file")
            raise invalid("one action cannot span a window and a page", "act first, then use computer_wait")
        return await surface.act(act.model_copy(update={"within": within}))

    def _route(self, within: str | None, what: Target | Pattern | None = None) -> tuple[Surface, str | None]:
        """What is asked about decides. A scope on the other surface was only the default, and is dropped."""
        settings = self._settings
        scope_is_page = is_on_a_page(within) or (within == BROWSER and settings.has_browser)
        # A page chooses its own title, and must not pass for a window's ref.
        if not (within and (REF.fullmatch(within) or within == "desktop")):
            scope_is_page |= not settings.has_desktop or bool(within and self._is_page_title(within))
        clues = set(_clues(what)) or {scope_is_page}
        if len(clues) > 1:
            raise invalid("the pattern names parts of both a window and a page")
        (on_a_page,) = clues
        if not (settings.has_browser if on_a_page else settings.has_desktop):
            message = f"the profile {settings.tool_profile} has no {'browser' if on_a_page else 'desktop'}"
            raise ComputerError("POLICY_DENIED", message, "ask the user to set COMPUTER_TOOL_PROFILE=full")
        return self._browser() if on_a_page else self._desktop, within if on_a_page == scope_is_page else None


def _clues(*things: Target | Pattern | None) -> Iterator[bool]:
    """For each part that can be on only one surface, whether that is a page."""
    for thing in things:
        if isinstance(thing, RefTarget):
            yield is_on_a_page(thing.ref)
        elif isinstance(thing, QueryTarget):
            yield from _clues(thing.pattern)
        elif isinstance(thing, Pattern):
            yield from (is_on_a_page(step.ref) for step in thing.steps if step.ref)
            yield from (step.role != "window" for step in thing.steps if step.role in _ON_ONE_SURFACE)
