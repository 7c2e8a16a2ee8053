"""One page: what is known of it without asking, and asking it without ever hanging."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from playwright.async_api import CDPSession, ConsoleMessage, Dialog, Error, FileChooser, Frame, Page

from ..model.elements import Scope
from ..model.errors import ComputerError
from ..model.geometry import Rect
from ..model.lines import cut, quote
from .loading import Loading
from .logs import Journal
from .prompts import Prompt
from .pulse import Pulse
from .reposts import Reposts
from .traffic import Traffic

if TYPE_CHECKING:
    from .document import Document
    from .reading import Reading

T = TypeVar("T")

PATIENCE_S = 5.0
CLOSED = "has closed"
DIED = "has ended with its browser"
_URL_CHARS = 300


class Interrupted(Exception):
    """A prompt has opened, and the page stands still until it is answered."""


class Gone(Exception):
    """The document has been replaced, or its page has ended."""


class Tab:
    def __init__(self, ref: str, page: Page, pulse: Pulse, is_attached: bool) -> None:
        self.ref = ref
        self.page = page
        self.pulse = pulse
        self.title = ""
        self.url = page.url
        self.opener: Tab | None = None
        self.ending: str | None = None
        """How it ended, as a predicate."""
        self.prompt: Prompt | None = None
        self.document: Document | None = None
        self.installing = asyncio.Lock()
        self.frame_sessions: dict[Frame, tuple[str, CDPSession]] = {}
        self.reading: Reading | None = None
        """The latest, which stands in for the page behind a prompt."""
        self.loading = Loading(pulse)
        self.traffic = Traffic(pulse)
        self.reposts = Reposts(pulse, self._show_unless_asking, is_attached)
        self.console = Journal("console")
        self.is_dismissed = False
        """Closed at our request. The person's browser ends with its last page, and that is then no fault."""
        self.is_borrowed = is_attached
        """The person's, and not opened by us."""
        self._is_attached = is_attached
        self._is_stuck = False
        self._attaching = pulse.start(self._attach())
        page.on("console", self._log)
        page.on(
            "pageerror", lambda error: self.console.add("error", f"Uncaught {error.name}: {error.message}")
        )
        if not is_attached:
            page.on("filechooser", self._choose)
        page.on("dialogclosed", self._drop_prompt)
        page.on("close", lambda _: self.end(CLOSED))

    async def _attach(self) -> CDPSession:
        self.pulse.start(self._note_frame(session := await self.page.context.new_cdp_session(self.page)))
        self.traffic.listen(session)
        # A page's target has the id of its main frame, and tells it even while a script runs.
        self.loading.listen(session, (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"])
        session.on("Page.frameNavigated", self._navigated)
        self.reposts.listen(session)
        return session

    async def _note_frame(self, session: CDPSession) -> None:
        await session.send("Page.enable")
        self.loading.note_frame((await session.send("Page.getFrameTree"))["frameTree"]["frame"])

    def _navigated(self, event: dict[str, Any]) -> None:
        if event["frame"]["id"] == self.loading.frame_id:
            self.reading, self.url = None, event["frame"]["url"] + event["frame"].get("urlFragment", "")
            self.traffic.forget()
            if self.prompt and not self.prompt.is_blocking:
                self.prompt = None

    def _log(self, message: ConsoleMessage) -> None:
        self.console.add(message.type, message.text)
        for handle in message.args:
            self.pulse.start(handle.dispose())

    def show(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.pulse.beat()

    def _show_unless_asking(self, prompt: Prompt) -> None:
        """A page that keeps reloading itself must not replace the question before it can be answered."""
        if not self.prompt:
            self.show(prompt)

    def _choose(self, chooser: FileChooser) -> None:
        self.show(Prompt(chooser))

    @contextlib.contextmanager
    def acted_in(self) -> Iterator[None]:
        """While we listen for file choosers the browser shows none, and the person needs theirs."""
        if self._is_attached:
            self.page.on("filechooser", self._choose)
        try:
            yield
        finally:
            if self._is_attached:
                self.page.remove_listener("filechooser", self._choose)

    def _drop_prompt(self, dialog: Dialog) -> None:
        """A person may have answered it."""
        if self.prompt and self.prompt.source is dialog:
            self.prompt = None
        self.pulse.beat()

    def discard(self, how: str) -> None:
        """It ends at once, so that no call chooses it while the browser is still closing it."""
        self.end(how)
        if not self.is_borrowed:
            self.pulse.start(self.page.close())

    def end(self, how: str) -> None:
        self.ending = self.ending or how
        # Refs keep a page that has ended, but need nothing of what it held.
        self.prompt = self.reading = None
        self.console, self.traffic = Journal("console"), Traffic(self.pulse)
        self.pulse.beat()

    def is_halted(self) -> bool:
        return bool(self.prompt or self.ending)

    async def session(self) -> CDPSession:
        await self.pulse.until(self._attaching.done, PATIENCE_S)
        if not self._attaching.done() or self._attaching.exception():
            raise Gone
        return self._attaching.result()

    async def send(self, method: str, seconds: float = PATIENCE_S, **parameters: object) -> dict[str, Any]:
        """For what the browser itself answers, whatever the page is doing."""
        return await self.ask((await self.session()).send(method, parameters), seconds, despite_prompt=True)

    async def ask(
        self, work: Coroutine[Any, Any, T], seconds: float = PATIENCE_S, despite_prompt: bool = False
    ) -> T:
        task = self.pulse.start(work)
        await self.pulse.until(
            lambda: task.done() or self.ending or (self.prompt and not despite_prompt), seconds
        )
        if task.done():
            self._is_stuck &= despite_prompt
            try:
                return task.result()
            except Error as error:
                raise Gone(error.message) from error
        if self.ending:
            raise Gone
        if self.prompt and not despite_prompt:
            raise Interrupted
        if self.loading.is_pending:
            advice = "wait for what you expect on it, or navigate elsewhere"
            raise ComputerError("NOT_RESPONDING", f"{self.ref} is still loading", advice)
        self._is_stuck = True
        advice = "try again later; navigating or closing it stops its script"
        raise ComputerError("NOT_RESPONDING", f"{self.ref} did not answer within {seconds:.0f} s", advice)

    async def check_answers(self, seconds: float) -> None:
        """For a caller with less patience than ours."""
        if seconds < PATIENCE_S and not (self.prompt or self.loading.is_pending):
            with contextlib.suppress(Gone, Interrupted):
                await self.ask(
                    (await self.session()).send("Runtime.evaluate", {"expression": "0"}), max(seconds, 1)
                )

    async def stop_script(self) -> None:
        """A page that spins would hold up whatever is to replace it."""
        if self._is_stuck:
            with contextlib.suppress(Gone, ComputerError):
                await self.send("Runtime.terminateExecution")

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
        # The person's window has whatever size it had when it was last read.
        width, height = self.reading.page["size"] if self.reading else (0, 0)
        size = self.page.viewport_size or {"width": width, "height": height}
        return Scope(
            ref=self.ref,
            title=cut(self.title, _URL_CHARS),
            attributes={key: cut(value, _URL_CHARS) for key, value in self.facts().items()},
            states=list(states),
            bounds=Rect(x=0, y=0, **size),
        )

    async def close(self) -> None:
        """As a person would, so that the page may ask about unsaved work."""
        is_polite = not (self.prompt or self._is_stuck)
        self.pulse.start(self.page.close(run_before_unload=is_polite))
        await self.pulse.until(lambda: self.ending or (is_polite and self.prompt), PATIENCE_S)
        self.is_dismissed = bool(self.ending)

    def failed_load(self, cause: str, url: str | None = None) -> ComputerError:
        message = (
            f"{quote(cut(url or self.loading.unreachable_url or self.url, _URL_CHARS))} did not load: {cause}"
        )
        return ComputerError(
            "NAVIGATION_FAILED", message, "check the address, and that its server is running", "yes"
        )

    def mention(self) -> str:
        return f"{self.ref} {quote(cut(self.title, 100))}"

    def not_found(self) -> ComputerError:
        advice = "use browser_pages to see those that are open, or browser_navigate"
        return ComputerError("PAGE_NOT_FOUND", f"{self.ref} {self.ending or 'keeps being replaced'}", advice)
