"""Verbs of the browser and its pages."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ..model.errors import invalid
from ..model.lines import cut, quote
from ..model.origins import without_login
from ..model.patterns import is_element, is_on_a_page
from ..model.results import Result
from ..model.surface import BROWSER
from ..session.expectation import Expectation
from ..session.pipeline import Call
from ..system.settings import Settings
from .base import Expecting, Ref, Text, Timeout, Verb, waiting_seconds
from .observing import Observe

Page = Annotated[str | None, Field(description="a page's ref or title")]

_APPROVING_S = 120


class LaunchBrowser(Verb):
    """Start the browser. Needed only to show it (headed), for a named profile, which keeps logins, to
    emulate, or to attach to the user's own, or to an application's port."""

    name = "launch"
    needs = "browser"
    acts = True
    harmless = True

    headed: bool | None = None
    profile: str | None = None
    device: Annotated[str | None, Field(max_length=100)] = None
    color_scheme: Literal["light", "dark"] | None = None
    time_zone: Annotated[str | None, Field(max_length=100)] = None
    attach: bool = False
    port: int | None = None

    def check(self) -> None:
        if self.attach and (others := self._options().keys() - {"headed"}):
            raise invalid(f"attach joins a running browser, and so takes no {min(others)}")
        if self.port and not self.attach:
            raise invalid("port goes only with attach")

    def _options(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True, exclude={"attach", "port"})

    def seconds(self) -> float:
        return super().seconds() + _APPROVING_S * self.attach

    def only_looks(self) -> bool:
        return True

    async def run(self, call: Call) -> Result:
        browser = call.session.browser
        started = await (
            browser.attach(_APPROVING_S, self.port) if self.attach else browser.launch(**self._options())
        )
        pages = await browser.pages()
        call.session.scope = next((page.ref for page in pages if "active" in page.states), None)
        return call.session.confirm(
            "attach browser" if self.attach else "launch browser",
            route="system" if started else None,
            notes=["it was already running"] * (not started) + await browser.notes(),
            pages=pages,
        )


class Navigate(Expecting):
    """Open url, or go back, forward or reload. Starts the browser if need be, and replies with the page's
    observation. Act on it with the computer_ tools."""

    name = "navigate"
    takes_no_secrets = ("url",)
    needs = "browser"
    harmless = True

    url: Annotated[str, Field(min_length=1, max_length=2_000_000)]
    within: Page = None
    new_page: bool = False
    timeout_ms: Timeout = 30_000

    def only_looks(self) -> bool:
        """A `javascript:` address is refused where it is understood."""
        return True

    async def run(self, call: Call) -> Result:
        expectation, browser = (
            Expectation(call.session, self.expected(call), self.timeout_ms),
            call.session.browser,
        )
        page, url = await browser.destination(self.url, self.within, self.new_page)
        # However the load ends, or the next action would go to the window or page before this one.
        call.session.scope = page.ref
        outcome = await browser.navigate(page, url, expectation.on_surface, self.timeout_ms)
        return await call.conclude(
            f"navigate {quote(cut(without_login(self.url) if '//' in self.url else self.url))}",
            await expectation.awaited(outcome),
            expectation,
        )


class Pages(Verb):
    """List the open pages."""

    name = "pages"
    needs = "browser"

    async def run(self, call: Call) -> Result:
        return Result(pages=await call.session.browser.pages())


class ObservePage(Observe):
    """Read a page, by default the current one: a line for each element on screen, with refs to act on.
    offscreen adds what is scrolled away; changes gives only what differs from the last reply."""

    needs = "browser"

    async def run(self, call: Call) -> Result:
        within = self.within
        if not (self.cursor or is_on_a_page(within)):
            within = call.session.browser.tabs.named(within).ref if within else BROWSER
        return await Observe.run(self.model_copy(update={"within": within}), call)


class Logs(Verb):
    """A page's console messages or requests, or all downloads, newest last. request gives
    one's headers and bodies."""

    name = "logs"
    needs = "browser"

    within: Page = None
    kind: Literal["console", "network", "downloads"] = "console"
    request: int | None = None

    async def run(self, call: Call) -> Result:
        tabs, notes = call.session.browser.tabs, list[str]()
        if self.request:
            log, notes = await tabs.named(self.within).exchanges.details(self.request)
        elif self.kind == "downloads":
            log = tabs.downloads.log()
        else:
            tab = tabs.named(self.within)
            log = await (tab.console if self.kind == "console" else tab.exchanges).log()
        return Result(log=call.session.passwords.masked(log), notes=notes)


class Evaluate(Verb):
    """Run JavaScript in a page. Gives the value of an expression, or of a function called with target."""

    name = "evaluate"
    takes_no_secrets = ("script",)
    needs = "browser"
    acts = True

    script: Text
    within: Page = None
    target: Ref = None
    timeout_ms: Timeout = 30_000

    @classmethod
    def is_offered(cls, settings: Settings) -> bool:
        return settings.has_browser and settings.enable_evaluate

    def check(self) -> None:
        if self.target and not (is_element(self.target) and is_on_a_page(self.target)):
            raise invalid(f"target {self.target!r} is not a ref such as web_7")

    def seconds(self) -> float:
        return waiting_seconds(self.timeout_ms)

    async def run(self, call: Call) -> Result:
        target = call.ref(self.target) if self.target else None
        value, notes = await call.session.browser.evaluate(self.script, self.within, target, self.timeout_ms)
        return Result(value=value, notes=notes)


class CloseBrowser(Verb):
    """Close the browser and all its pages. The user's own is only left."""

    name = "close"
    needs = "browser"
    acts = True

    def only_looks(self) -> bool:
        return True

    async def run(self, call: Call) -> Result:
        browser = call.session.browser
        action, closed = (
            ("detach browser", []) if browser.tabs.is_attached else ("close browser", browser.scopes())
        )
        was_running = await browser.close()
        if is_on_a_page(call.session.scope):
            call.session.scope = None
        return call.session.confirm(
            action,
            route="system" if was_running else None,
            notes=["none was running"] * (not was_running),
            closed=closed,
        )
