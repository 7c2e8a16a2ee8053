"""One action on one page, up to its last send: its target, the look before it, and what was sent."""

import contextlib
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from ....model.elements import Element, Route, Search, View
from ....model.errors import ComputerError
from ....model.patterns import Pattern
from ....model.surface import RefTarget
from ..pages.connection import Gone, Interrupted
from ..pages.document import Document, Reading
from ..pages.refs import Place
from ..pages.script import Finish
from ..reading.capture import Canvas
from ..reading.condition import Watch
from ..reading.request import Want
from ..reading.settle import Baseline, quiet
from ..reading.snapshot import Line, Snapshot
from ..reading.target import ResolvedScope
from .send_log import SendLog

T = TypeVar("T")


@dataclass(frozen=True)
class Prepared:
    """All that the effect is told against."""

    snapshot: Snapshot
    view: View
    canvas: Canvas | None
    expected: Search | None


class ActionContext:
    def __init__(self, scope: ResolvedScope, expect: Pattern | None, timeout_ms: int) -> None:
        self.scope = scope
        self.tab, self.tabs = scope.tab, scope.tabs
        self.expect = expect
        self.timeout_s = timeout_ms / 1000
        self.log = SendLog()
        self.target: Element | None = None
        self.pins: tuple[Place, ...] = ()
        self.approved: list[RefTarget] = []
        self.checks_once = False
        self.goes_on = False
        """It is the Enter after a text."""
        self.is_sending = False
        self.moved = False
        self.focus_counts = False
        self.menus_open = 0
        """How many we have opened on the way, and must close if the action fails."""
        self.dragged: Line | None = None
        """For it, a new position is an effect."""
        self.baseline = Baseline(self.tabs, self.tab)
        self.before: Prepared | None = None
        self.unscrolled: View | None = None
        self.hover_texts: set[int] = set()
        """The tooltips that the pointer's arrival has brought. That they go again is no effect."""
        self.finish = Finish(blocked=False)
        """What the page has told as the last send ended."""
        self.idle: Reading | None = None
        self.answer: str | None = None
        """That of the page's tool that was called."""
        self.is_unanswered = False
        self.notes: list[str] = []
        """What was seen on the way, and no later look shows."""

    async def look(self, also: Place | None = None, **want: Any) -> Snapshot:
        return await self.scope.look(Want(pins=(*self.pins, also) if also else self.pins, **want))

    def aim_at(self, snapshot: Snapshot, line: Line) -> None:
        """Names the action's target."""
        if line.place:
            self.target, self.pins = snapshot.export(line), (line.place,)

    def note_scrolled_from(self, snapshot: Snapshot) -> None:
        """Once the action is prepared, scrolling is a part of its effect."""
        if not (self.before or self.unscrolled):
            self.unscrolled = snapshot.view()

    async def quiet(self) -> None:
        await quiet([*self.documents(), self.tab.document])

    def documents(self) -> list[Document | None]:
        return [place.part for place in self.pins if isinstance(place.part, Document)]

    def watch(self) -> Watch:
        def covers(tab: object) -> bool:
            return tab not in self.baseline.open_before or tab is self.tab.opener

        return Watch(ResolvedScope(self.tabs, self.tab), covers, since=self.baseline.at)

    async def prepare(self, current: Snapshot | None = None) -> None:
        """Only what differs from the first such look is the action's doing."""
        if self.before is None:
            snapshot = current or await self.look()
            snapshot.take_feeds_for_noise()
            canvas = await Canvas.of(snapshot, snapshot.at(self.pins[0]) if self.pins else None)
            expected = await self.watch().search_before(self.expect) if self.expect else None
            self.before = Prepared(snapshot, snapshot.view(), canvas, expected)
            self.baseline = Baseline(self.tabs, self.tab, self.goes_on)

    def note_sent(self, route: Route) -> None:
        self.log.append(route)
        self.baseline.note_input()

    async def send(self, route: Route, work: Awaitable[T], seconds: float = 5) -> T | None:
        """None if the page was replaced or opened a prompt meanwhile, which the work may have caused."""
        self.note_sent(route)
        return await self.attempt(work, seconds)

    async def attempt(self, work: Awaitable[T], seconds: float = 5) -> T | None:
        """For input that the page's guard may hold back. The caller notes it as sent unless that did."""
        self.is_sending, self.finish = True, Finish(blocked=False)

        async def tracked() -> T:
            try:
                return await work
            finally:
                self.is_sending = False

        with contextlib.suppress(Gone, Interrupted):
            return await self.tab.ask(tracked(), seconds)
        return None

    async def run(self, call: Awaitable[T], route: Route = "script") -> T | None:
        """Acts through the page script, which refuses before it does anything."""
        answer = None
        self.baseline.note_input()
        with contextlib.suppress(Gone, Interrupted), self.in_doubt():
            answer = await call
        self.log.append(route)
        return answer

    @contextlib.contextmanager
    def in_doubt(self) -> Iterator[None]:
        """For a call that acts: a page that does not answer it now may still run it later."""
        try:
            yield
        except ComputerError as error:
            raise error.amend(sent="unknown") if error.code == "NOT_RESPONDING" else error from None
