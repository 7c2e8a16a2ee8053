"""The connection to one page: hearing its events, and asking it without ever hanging."""

import contextlib
from collections.abc import Callable, Coroutine, Iterator
from typing import Any, TypeVar

from cachetools import LRUCache
from playwright.async_api import CDPSession, Dialog, Error, FileChooser, Frame, Page

from ....model.errors import ComputerError
from ..lifecycle.events import EventSignal
from .bundle import SCRIPTS, bundle
from .console import Console, Remote
from .exchanges import Exchanges
from .loading import Loading
from .prompts import Prompt
from .reposts import Reposts
from .tools import PageTools
from .traffic import Traffic

T = TypeVar("T")

TIMEOUT_S = 5.0
CLOSED = "has closed"
DIED = "has ended with its browser"


class Interrupted(Exception):
    """A prompt has opened, and the page stands still until it is answered."""


class Gone(Exception):
    """The document has been replaced, or its page has ended."""


class Connection:
    def __init__(
        self, ref: str, page: Page, events: EventSignal, is_attached: bool, pdfs: LRUCache[str, bytes]
    ) -> None:
        self.ref = ref
        self.page = page
        self.events = events
        self.url = page.url
        self.ending: str | None = None
        """How it ended, as a predicate."""
        self.prompt: Prompt | None = None
        self.frame_sessions: dict[Frame, tuple[str, CDPSession]] = {}
        self.loading = Loading(events)
        self.traffic = Traffic(events)
        self.reposts = Reposts(events, self.offer, is_attached)
        self.console = Console(events, self._hear_question, lambda: self.traffic.input_at)
        self.exchanges = Exchanges(events)
        self.tools = PageTools(events)
        self.pdfs = pdfs
        """Those that the browser has loaded of late, by their addresses."""
        self.on_question: Callable[[CDPSession, list[Remote]], None] | None = None
        self.is_borrowed = is_attached
        """The person's, and not opened by us."""
        self._is_attached = is_attached
        self.is_stuck = False
        self._hears_work = False
        self._attaching = events.start(self._attach())
        if not is_attached:
            page.on("filechooser", self._choose)
        page.on("dialogclosed", self._drop_prompt)
        page.on("close", lambda _: self.end(CLOSED))

    async def _attach(self) -> CDPSession:
        self.events.start(self._note_frame(session := await self.page.context.new_cdp_session(self.page)))
        self.listen(session)
        # A page's target has the id of its main frame, and tells it even while a script runs.
        self.loading.listen(session, (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"])
        session.on("Page.frameNavigated", self._navigated)
        self.reposts.listen(session)
        self.tools.listen(session)
        return session

    def listen(self, session: CDPSession) -> None:
        """To the page's session, and to that of each frame in another process."""
        for listener in (self.traffic, self.exchanges, self.console):
            listener.listen(session)

    def _hear_question(self, session: CDPSession, values: list[Remote]) -> None:
        if self.on_question:
            self.on_question(session, values)

    async def _note_frame(self, session: CDPSession) -> None:
        await session.send("Page.enable")
        self.loading.note_frame((await session.send("Page.getFrameTree"))["frameTree"]["frame"])

    def _navigated(self, event: dict[str, Any]) -> None:
        if event["frame"]["id"] == self.loading.frame_id:
            self.url = event["frame"]["url"] + event["frame"].get("urlFragment", "")
            self.traffic.note_navigation()
            if self.prompt and not self.prompt.dialog:
                self.prompt = None

    def show(self, prompt: Prompt) -> None:
        # The page goes on behind most questions, and would wait for ever for one that has been replaced.
        if (old := self.prompt) and not old.dialog:
            self.events.start(old.answer(False, [field.text for field in old.fields]))
        self.prompt = prompt
        self.events.notify()

    def offer(self, prompt: Prompt) -> bool:
        """Whether it is shown. A page that keeps asking must not replace an open question."""
        if not self.is_halted():
            self.show(prompt)
        return self.prompt is prompt

    def _choose(self, chooser: FileChooser) -> None:
        self.show(Prompt.of_chooser(chooser))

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
        if self.prompt and self.prompt.dialog is dialog:
            self.prompt = None
        self.events.notify()

    def discard(self, how: str) -> None:
        """It ends at once, so that no call chooses it while the browser is still closing it."""
        self.end(how)
        if not self.is_borrowed:
            self.events.start(self.page.close())

    def end(self, how: str) -> None:
        self.ending = self.ending or how
        # Refs keep a page that has ended, but need nothing of what it held.
        self.prompt = None
        self.traffic = Traffic(self.events)
        self.console.clear()
        self.exchanges.clear()
        self.events.notify()

    def is_halted(self) -> bool:
        return bool(self.prompt or self.ending)

    async def session(self) -> CDPSession:
        await self.events.until(self._attaching.done, TIMEOUT_S)
        if not self._attaching.done() or self._attaching.exception():
            raise Gone
        return self._attaching.result()

    async def send(self, method: str, seconds: float = TIMEOUT_S, **parameters: object) -> dict[str, Any]:
        """For what the browser itself answers, whatever the page is doing."""
        return await self.ask((await self.session()).send(method, parameters), seconds, despite_prompt=True)

    async def ask(
        self, work: Coroutine[Any, Any, T], seconds: float = TIMEOUT_S, despite_prompt: bool = False
    ) -> T:
        task = self.events.start(work)
        await self.events.until(
            lambda: task.done() or self.ending or (self.prompt and not despite_prompt), seconds
        )
        if task.done():
            self.is_stuck &= despite_prompt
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
        self.is_stuck = True
        advice = "try again later; navigating or closing it stops its script"
        raise ComputerError("NOT_RESPONDING", f"{self.ref} did not answer within {seconds:.0f} s", advice)

    async def hear_work(self) -> None:
        """Only a page that we load or act in gets a script in its own world."""
        if not (self._hears_work or self.prompt):
            with contextlib.suppress(Gone, Interrupted):
                source = ";".join(bundle(SCRIPTS / name) for name in ("work_hook.js", "internals_hook.js"))
                hook = {"source": source, "runImmediately": True}
                self._hears_work, session = True, await self.session()
                # With these, a move of the pointer does not wait for the next frame.
                for domain in () if self._is_attached else ("DOM", "Overlay"):
                    self.events.start(session.send(f"{domain}.enable"))
                await self.ask(session.send("Page.addScriptToEvaluateOnNewDocument", hook))

    async def check_answers(self, seconds: float) -> None:
        """For a caller with a shorter timeout than ours."""
        if seconds < TIMEOUT_S and not (self.prompt or self.loading.is_pending):
            with contextlib.suppress(Gone, Interrupted):
                await self.ask(
                    (await self.session()).send("Runtime.evaluate", {"expression": "0"}), max(seconds, 1)
                )

    async def stop_script(self) -> None:
        """A page that spins would hold up whatever is to replace it."""
        if self.is_stuck:
            with contextlib.suppress(Gone, ComputerError):
                await self.send("Runtime.terminateExecution")
