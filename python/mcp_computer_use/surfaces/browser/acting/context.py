"""One action's course on one page: the look before it, what was sent, and what came of it."""

import contextlib
import time
from collections.abc import Coroutine, Iterator
from typing import Any, TypeVar

from ....model.diff import has_effect, is_reordered
from ....model.elements import Element, Outcome, Route, Verdict, View
from ....model.errors import ComputerError
from ....model.patterns import Pattern
from ....model.surface import RefTarget
from ..lifecycle.chromium import answers
from ..pages.connection import CLOSED, DIED, Gone, Interrupted
from ..pages.document import Document, Refusal
from ..pages.refs import Place
from ..reading.capture import Canvas
from ..reading.condition import Watch
from ..reading.request import Want
from ..reading.settle import CEILING_S, NO_EFFECT_S, NO_FIRM_EFFECT_S, START_S, Baseline, next_change, quiet
from ..reading.snapshot import Line, Snapshot
from ..reading.target import ResolvedScope
from .goal import Goal

T = TypeVar("T")
_ROVING = ("toolbar", "tooltip")
"""These follow the focus or the pointer from place to place."""


class ActionContext:
    def __init__(self, scope: ResolvedScope, expect: Pattern | None, timeout_ms: int) -> None:
        self.scope = scope
        self.tab, self.tabs = scope.tab, scope.tabs
        self.timeout_s = timeout_ms / 1000
        self.route: Route | None = None
        self.target: Element | None = None
        self.pins: tuple[Place, ...] = ()
        self.approved: list[RefTarget] = []
        self.checks_once = False
        self.is_sending = False
        self.moved = False
        self.focus_counts = False
        self.menus_open = 0
        """How many we have opened on the way, and must close if the action fails."""
        self._dragged: Line | None = None
        self.baseline = Baseline(self.tabs, self.tab)
        self._expect = expect
        self._expected_before = False
        self._held_in: Document | None = None
        """The document that a navigation means to leave, if `expect` held there."""
        self._before: Snapshot | None = None
        self._before_view: View | None = None
        self._canvas: Canvas | None = None

    async def look(self, also: Place | None = None, **want: Any) -> Snapshot:
        return await self.scope.look(Want(pins=(*self.pins, also) if also else self.pins, **want))

    def watch_position(self, line: Line) -> None:
        """For what is dragged, a new position is an effect."""
        self._dragged = self._before.at(line.place) if self._before else None

    def aim_at(self, snapshot: Snapshot, line: Line) -> None:
        """Names the action's target."""
        if line.place:
            self.target, self.pins = snapshot.export(line), (line.place,)

    async def call(self, line: Line, name: str, *parameters: object, seconds: float = 0) -> Any:
        """Calls the page script about a line."""
        assert line.place
        assert isinstance(line.place.part, Document)
        try:
            return await line.place.part.call(name, line.place.id, *parameters, seconds=seconds)
        except Refusal as refusal:
            raise refusal.amend(message=f"{line} {refusal.failure.message}") from None

    async def quiet(self) -> None:
        await quiet([*self._documents(), self.tab.document])

    def _documents(self) -> list[Document | None]:
        return [place.part for place in self.pins if isinstance(place.part, Document)]

    async def note_before(self) -> None:
        """Only what differs from the first such look is the action's doing."""
        if self._before is None:
            self._before = await self.look()
            self._before_view = self._before.view()
            self._canvas = await Canvas.of(self._before, self._before.at(self.pins[0]) if self.pins else None)
            if self._expect:
                self._expected_before = await self._watch().may_hold(self._expect)
            self.baseline = Baseline(self.tabs, self.tab)

    async def note_before_leaving(self) -> None:
        """A download or a jump to an anchor leaves the document in place, with all that held in it."""
        with contextlib.suppress(ComputerError):
            if self._expect and await self._watch().may_hold(self._expect):
                self._held_in = self.tab.document

    async def sending(self, route: Route) -> None:
        await self.note_before()
        self.route = route

    async def send(self, route: Route, work: Coroutine[Any, Any, T], seconds: float = 5) -> T | None:
        """None if the page was replaced or opened a prompt meanwhile, which the work may have caused."""
        self.route, self.is_sending = route, True

        async def tracked() -> T:
            try:
                return await work
            finally:
                self.is_sending = False

        with contextlib.suppress(Gone, Interrupted):
            return await self.tab.ask(tracked(), seconds)
        return None

    async def script(self, line: Line, name: str, *parameters: object) -> Any:
        """Acts through the page script."""
        await self.note_before()
        try:
            with self.in_doubt():
                answer = await self.call(line, name, *parameters)
        except (Gone, Interrupted):
            answer = None
        self.route = self.route or "script"
        return answer

    @contextlib.contextmanager
    def in_doubt(self) -> Iterator[None]:
        """For a call that acts: a page that does not answer it now may still run it later."""
        try:
            yield
        except ComputerError as error:
            raise error.amend(sent="unknown") if error.failure.code == "NOT_RESPONDING" else error from None

    def _watch(self) -> Watch:
        own = ResolvedScope(self.tabs, self.tab)
        return Watch(own, lambda tab: tab not in self.baseline.open_before or tab is self.tab.opener)

    async def conclude(self, goal: Goal | None) -> Outcome:
        end, drawn = time.monotonic() + self.timeout_s, dict[str, object]()
        try:
            if not self.route:
                await self.note_before()
            outcome = await (self._settle(goal, end) if self.route else self._aftermath(goal))
            if self._canvas and self.route and self._grace(goal, outcome) and not outcome.unreadable:
                drawn = await self._canvas.effect()
                outcome = outcome.model_copy(update=drawn)
        except ComputerError as error:
            if error.failure.code != "NOT_RESPONDING":
                raise
            outcome = self._outcome(unreadable=error.failure.message)
        self._check_requests()
        if not self._expect:
            return outcome
        try:
            verdict = await self._watch().wait_for(
                self._expect, 0 if self.checks_once else end - time.monotonic()
            )
            if not verdict.holds:
                self._check_requests()
            elif self._before:
                self._expected_before |= await self._watch().is_only_where_unread(self._expect, self._before)
            later = await self._aftermath(goal)
            outcome = later.model_copy(update={"readback": later.readback or outcome.readback, **drawn})
        except ComputerError as error:
            if error.failure.code != "NOT_RESPONDING":
                raise
            verdict = Verdict(holds=False, matches=[], doubt=error.failure.message)
        held = self._expected_before or (self._held_in is not None and self._held_in is self.tab.document)
        return outcome.model_copy(update={"expected": verdict, "expected_before": held})

    def _check_requests(self) -> None:
        if self.route and self.baseline.has_stopped_a_page():
            raise self.tabs.request_filter.refusal()

    async def _settle(self, goal: Goal | None, end: float) -> Outcome:
        start = time.monotonic()
        limit = max(end, start + CEILING_S)
        while True:
            await self.baseline.rest(self._documents(), start + CEILING_S, limit)
            if self.tab.loading.is_pending and self.baseline.has_begun_loading() and not self.tab.is_halted():
                with contextlib.suppress(ComputerError):
                    return await self.tab.ask(self._aftermath(goal), 1, despite_prompt=True)
                return self._outcome(unreadable=f"{self.tab.ref} is still loading")
            outcome = await self._aftermath(goal)
            if left := max(0, start + self._grace(goal, outcome) - time.monotonic()):
                await next_change(self.tab, left)
            elif not self.baseline.is_requesting() or time.monotonic() >= start + CEILING_S:
                return outcome

    def _grace(self, goal: Goal | None, outcome: Outcome) -> float:
        """How long after the action this outcome may still give way to another."""
        readback, before, after = outcome.readback, outcome.before, outcome.after
        if self.tab.is_halted() or outcome.downloaded:
            return 0
        is_empty = any(
            not view.elements for view in outcome.opened if view.scope.attributes.get("url") != "about:blank"
        )
        if is_empty and self.baseline.has_fetched_scripts():
            return max(CEILING_S, min(START_S, self.timeout_s))
        if readback and readback.wanted == readback.found:
            return 0
        if is_empty:
            return CEILING_S
        if outcome.opened or outcome.moved or not (before and after):
            return 0
        if goal and goal.is_firm and readback:
            return NO_FIRM_EFFECT_S
        target = None if self.focus_counts else self.target
        return 0 if has_effect(before, after, target) else NO_EFFECT_S

    def _outcome(self, **fields: Any) -> Outcome:
        facts = {"route": self.route, "target": self.target, "before": self._before_view, "moved": self.moved}
        return Outcome(**facts, downloaded=self.baseline.has_downloaded(), **fields)

    async def _aftermath(self, goal: Goal | None) -> Outcome:
        opened = []
        for tab in self.baseline.opened():
            with contextlib.suppress(ComputerError):
                opened.append((await ResolvedScope(self.tabs, tab).look()).view())
                self.tabs.use(tab)
        closed = [tab.scope() for tab in self.baseline.open_before if tab.ending == CLOSED]
        now = await self._look_after()
        if now is None:
            heir = self.tab.opener if self.tab.opener and not self.tab.opener.ending else None
            after = heir and (await ResolvedScope(self.tabs, heir).look()).view()
            readback = None if goal is None or goal.place else await goal.read(Line(role="page", closed=True))
            return self._outcome(after=after, opened=opened, closed=closed, readback=readback)
        after = now.view()
        if self._dragged and (dropped := now.at(self._dragged.place)):
            self.moved = dropped.area != self._dragged.area
        self.moved |= bool(self._before_view and is_reordered(self._before_view, after))
        if self._is_another_page(now, after):
            # To decline the question in front of an error page loads nothing.
            has_declined = self._before and self._before.prompt and not self.baseline.has_begun_loading()
            if isinstance(failure := self.tab.result, str) and not (now.prompt or has_declined):
                raise self.tab.failed_load(failure)
            opened.insert(0, after)
        readback = None
        with contextlib.suppress(Gone, Interrupted, Refusal):
            readback = await goal.read_back(now) if goal else None
        unreadable = None
        if goal and goal.is_firm and not readback:
            unreadable = "the target could not be read back"
        elif self.route and self.baseline.is_requesting():
            unreadable = "a request that it started is still under way; wait for what you expect"
        elif self.baseline.awaits_popup():
            unreadable = "it asked for a new page, which has not opened yet; see browser_pages"
        return self._outcome(
            after=after, opened=opened, closed=closed, readback=readback, unreadable=unreadable
        )

    async def _look_after(self) -> Snapshot | None:
        try:
            return await ResolvedScope(self.tabs, self.tab).look(Want(pins=self.pins))
        except ComputerError:
            if self.tab.ending != CLOSED:
                raise
        # A browser that dies closes its pages first.
        if not (self.tab.is_dismissed or await answers(self.tab.page.context)):
            self.tabs.end_all(DIED)
            raise self.tab.not_found()
        return None

    def _is_another_page(self, now: Snapshot, after: View) -> bool:
        """Then an observation says more than a list of changes, which cannot show a new order either."""
        before, view = self._before, self._before_view
        if not (before and view):
            return True
        if now.document is not before.document or _address(view) != _address(after):
            return True
        return is_reordered(view, after, but=_ROVING)


def _address(view: View) -> str:
    return view.scope.attributes.get("url", "").partition("#")[0].partition("?")[0]
