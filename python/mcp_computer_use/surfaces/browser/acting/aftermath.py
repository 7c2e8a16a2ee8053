"""What came of an action: waiting for the page and for the work that it started, and reading the result."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from ....model.diff import has_effect, has_same_lines, is_reordered, without
from ....model.elements import Gap, Outcome, Readback, Search, View
from ....model.errors import ComputerError
from ....model.facts import fact_of
from ....model.patterns import Pattern
from ....model.repeats import as_redrawn, counterparts
from ..lifecycle.certificates import ADVICE as CERTIFICATE_ADVICE
from ..lifecycle.chromium import answers
from ..pages.connection import CLOSED, DIED, Gone, Interrupted
from ..pages.document import Reading
from ..pages.script import Refusal
from ..pages.tab import Tab
from ..pages.tabs import Tabs
from ..reading.request import Want
from ..reading.settle import (
    CEILING_S,
    LATE_VALUE_S,
    LOCKED_S,
    NO_EFFECT_S,
    NO_FIRM_EFFECT_S,
    START_S,
    next_change,
    quiet,
)
from ..reading.snapshot import Line, Snapshot
from ..reading.target import ResolvedScope
from . import off_screen
from .context import ActionContext
from .drag import find_dropped, whereabouts
from .goal import Goal

_LOOK_AGAIN_S = 0.2
_LEAST_ON_A_PAGE = 5
_SHORT_TIMER_MS = 60
"""So short a wait is worth it even after a visible effect, as when a chosen row loads its preview."""
_BETWEEN_PARTS_MS = 250
"""An application that starts up draws one part after another."""
_MISSED = "it moved from under the pointer while it was pressed, and so got no click"
_ROVING = ("toolbar", "tooltip")
"""These follow the focus or the pointer from place to place."""


async def conclude(context: ActionContext, goal: Goal | None, before: Search | None = None) -> Outcome:
    """`before` is what `expect` found, for an action that takes no look before it."""
    if not context.log.route:
        await context.prepare()
    return await _Aftermath(context, goal, context.before.expected if context.before else before).observe()


def check_certificates(tabs: Tabs, tab: Tab, since: float) -> None:
    """A load that we end for its certificate leaves the page as it was, with no word of the cause."""
    for url in tab.traffic.pages_abandoned(since, tab.loading.frame_id):
        if cause := tabs.certificates.refusal(url, since):
            raise tab.failed_load(cause, url, CERTIFICATE_ADVICE)


class _Aftermath:
    def __init__(self, context: ActionContext, goal: Goal | None, expected_before: Search | None) -> None:
        self.context, self.goal, self.expected_before = context, goal, expected_before
        self.tab, self.tabs, self.baseline = context.tab, context.tabs, context.baseline
        self.start = time.monotonic()
        self.end = self.start + context.timeout_s
        self.now: Snapshot | None = None
        self.outcome = self._outcome()

    async def observe(self) -> Outcome:
        context, drawn, expected, has_lapsed = self.context, dict[str, object](), None, False
        with self._unless_silent():
            await (self._settle() if context.log.route else self._look())
            canvas = context.before and context.before.canvas
            if canvas and context.log.route and self._grace() and not self.baseline.is_requesting():
                drawn = await canvas.effect()
            await self._await_content()
        self._check_requests()
        if context.expect:
            seconds = 0 if context.checks_once else self.end - time.monotonic()
            expected = await self._search(context.expect, seconds)
        with self._unless_silent():
            has_moved_on = bool(expected) and await self._look_after_search()
            has_waited = bool(context.log.route) and await self._await_own_work()
            held = bool(context.expect and expected and fact_of(context.expect, expected).holds)
            if context.expect and (has_waited or (held and has_moved_on)):
                later = await self._search(context.expect, 0)
                holds = fact_of(context.expect, later).holds
                # A sign of work may come and go. What a failed write has taken back did not come to hold.
                has_lapsed = held and not holds and not self._has_a_failed_write()
                expected = expected if has_lapsed else later
        update = {"expected": expected, "expected_before": self.expected_before, "has_lapsed": has_lapsed}
        errors = self.tab.console.errors(self.baseline.at) if context.log.route else []
        work = {"is_busy": self._is_at_work(), "is_loading": self._is_loading()}
        told = {"errors": errors, "answer": context.answer, **await self._off_screen(), **work}
        return self.outcome.model_copy(update={**update, **told, **drawn})

    async def _look_after_search(self) -> bool:
        """Whether the page may have moved on, and so taken back what the search saw."""
        earlier, was_at_work = self.now, self._is_at_work()
        await self._look()
        return was_at_work or bool(earlier and self.now and self.now.has_changed_since(earlier))

    async def _off_screen(self) -> dict[str, object]:
        before, now, scope = self.context.before, self.now, self.context.scope
        if before and now and self.outcome.after and not (self.outcome.opened or self.tab.is_halted()):
            with contextlib.suppress(ComputerError, Gone, Interrupted):
                views = self.outcome.before or before.view, self.outcome.after
                return {
                    "pushed_out": await off_screen.pushed_out(scope, before.snapshot, *views),
                    "new_fields": await off_screen.new_fields(scope, before.snapshot, now),
                }
        return {}

    @contextlib.contextmanager
    def _unless_silent(self) -> Iterator[None]:
        try:
            yield
        except ComputerError as error:
            if error.code != "NOT_RESPONDING":
                raise
            self.outcome = self._outcome(gaps=[Gap(reason="not_answering", detail=error.failure.message)])

    async def _search(self, expect: Pattern, seconds: float) -> Search:
        try:
            search = await self.context.watch().wait_for(expect, seconds, self.expected_before)
        except ComputerError as error:
            if error.code != "NOT_RESPONDING":
                raise
            return Search(gaps=[Gap(reason="not_answering", detail=error.failure.message)])
        if not fact_of(expect, search).holds:
            self._check_requests()
        return search

    def _has_a_failed_write(self) -> bool:
        return any(write.has_failed for write in self.baseline.writes())

    def _check_requests(self) -> None:
        if self.context.log.route and self.baseline.has_stopped_a_page():
            raise self.tabs.request_filter.refusal()
        if self.context.log.route and self.baseline.has_begun_loading():
            check_certificates(self.tabs, self.tab, self.baseline.at)

    async def _rest(self, ceiling: float) -> None:
        await self.baseline.rest(self.context.documents(), ceiling, max(self.end, self.start + CEILING_S))

    async def _settle(self) -> None:
        ceiling = self.start + CEILING_S
        if await self._is_done_at_once():
            return None
        while True:
            await self._rest(ceiling)
            if self.tab.loading.is_pending and self.baseline.has_begun_loading() and not self.tab.is_halted():
                try:
                    return await self.tab.ask(self._look(), 1, despite_prompt=True)
                except ComputerError:
                    raise ComputerError("NOT_RESPONDING", f"{self.tab.ref} is still loading", "") from None
            await self._look()
            if (left := min(self.start + self._grace(), max(self.end, ceiling)) - time.monotonic()) > 0:
                await next_change(self.tab, left)
            elif not self.baseline.is_requesting() or time.monotonic() >= ceiling:
                return None

    async def _is_done_at_once(self) -> bool:
        """The page was idle as the last send ended, and shows an effect."""
        idle, before = self.context.idle, self.context.before
        if not (idle and idle.is_current() and before and self.baseline.is_calm()):
            return False
        await self._look(idle)
        now, after = self.now, self.outcome.after
        # A page hears of its own scrolling only with the next frame.
        is_in_place = (
            now and after and (now.stamp, after.omitted) == (before.snapshot.stamp, before.view.omitted)
        )
        return bool(is_in_place and not self._grace() and self.baseline.is_calm())

    async def _await_own_work(self) -> bool:
        """A debounced handler may yet start a write, and a write may yet fail. Whether there was any."""
        is_at_stake = self.goal or self.context.expect or self._grace()
        timers = self.now.timer_ms if self.now and not self.tab.is_halted() else {}
        waiting = [document for document, ms in timers.items() if is_at_stake or ms <= _SHORT_TIMER_MS]
        for document in waiting:
            with contextlib.suppress(Gone, Interrupted):
                await document.script.after_timers()
        if waiting:
            await self._rest(time.monotonic() + CEILING_S)
        is_writing = self.baseline.is_writing()
        while self.baseline.is_writing() and time.monotonic() < self.end:
            await self.tabs.events.until(lambda: not self.baseline.is_writing(), self.end - time.monotonic())
            await self._rest(time.monotonic() + NO_EFFECT_S)
        if waiting or is_writing:
            await self._look()
        was_at_work = self._is_at_work()
        while self._is_at_work() and time.monotonic() < self.end:
            await next_change(self.tab, min(_LOOK_AGAIN_S, self.end - time.monotonic()))
            await self.context.quiet()
            await self._look()
        return bool(waiting or is_writing or was_at_work)

    async def _await_content(self) -> None:
        end = min(self.end, self.start + (START_S if self.outcome.opened else LATE_VALUE_S))
        while self._is_loading() and time.monotonic() < end:
            await quiet([self.tab.document], min(CEILING_S, end - time.monotonic()), _BETWEEN_PARTS_MS)
            await self._rest(min(end, time.monotonic() + CEILING_S))
            await self._look()

    def _is_loading(self) -> bool:
        """It has shown a new sign of loading. A value or a condition has a wait of its own."""
        context, now, before = self.context, self.now, self.context.before
        has_own_end = context.expect or (self.goal and not self.outcome.opened)
        if not (now and context.log.route) or has_own_end or self.tab.is_halted():
            return False
        known = before.snapshot.loader_count if before and before.snapshot.document is now.document else 0
        return now.loader_count > known

    def _is_at_work(self) -> bool:
        """By the page's own word: it is busy, or has locked the target with no write to account for that."""
        now, before, pins = self.now, self.context.before, self.context.pins
        if not (now and before and (self.goal or self.context.expect)) or self.tab.is_halted():
            return False
        was, target = (each.at(pins[0]) if pins else None for each in (before.snapshot, now))
        is_locked = bool(was and target and "disabled" in target.states and "disabled" not in was.states)
        is_early = time.monotonic() < self.start + LOCKED_S and not self.outcome.writes
        is_busy = now.document is before.snapshot.document and now.busy_count > before.snapshot.busy_count
        return is_busy or (is_locked and is_early)

    def _grace(self) -> float:
        """How long after the action the outcome may still give way to another."""
        outcome, context = self.outcome, self.context
        readback, before, after = outcome.readback, outcome.before, outcome.after
        if self.tab.is_halted() or outcome.downloaded:
            return 0
        opened = [view for view in outcome.opened if view.scope.attributes.get("url") != "about:blank"]
        is_empty = any(not view.elements for view in opened) or self._has_gone_blank()
        if is_empty and self.baseline.has_fetched_scripts():
            return max(CEILING_S, min(START_S, context.timeout_s))
        if self.now and self.now.has_empty_main and self.baseline.has_fetched_scripts():
            return LATE_VALUE_S
        if readback and readback.wanted == readback.found and not readback.held_before:
            return 0
        if is_empty:
            return CEILING_S
        if self._has_only_a_new_address():
            return LATE_VALUE_S if self.baseline.has_fetched_scripts() else CEILING_S
        if outcome.opened or outcome.moved or not (before and after):
            return 0
        if readback and readback.commit == "awaited":
            return LATE_VALUE_S
        if self.goal and self.goal.is_firm and readback:
            return NO_FIRM_EFFECT_S
        return (
            0 if has_effect(before, after, None if context.focus_counts else context.target) else NO_EFFECT_S
        )

    def _has_gone_blank(self) -> bool:
        before, after = self.outcome.before, self.outcome.after
        return bool(before and after and len(before.elements) > _LEAST_ON_A_PAGE and not after.elements)

    def _has_only_a_new_address(self) -> bool:
        """A router keeps the old page on screen until it has prepared the new one."""
        before, after = self.outcome.before, self.outcome.after
        is_elsewhere = before and after and _address(before) != _address(after)
        return bool(before and after and is_elsewhere and has_same_lines(before, after, but=_ROVING))

    def _outcome(self, **fields: Any) -> Outcome:
        context = self.context
        before = context.before and context.before.view
        if before and self.now and (gone := context.hover_texts - self.now.lines.keys()):
            before = without(before, gone)
        return Outcome(
            route=context.log.route,
            target=context.target,
            unscrolled=context.unscrolled,
            before=before,
            moved=context.moved,
            downloaded=self.baseline.has_downloaded(),
            writes=self.baseline.writes(),
            **fields,
        )

    async def _look(self, given: Reading | None = None) -> None:
        context, goal, opened = self.context, self.goal, []
        for tab in self.baseline.opened():
            with contextlib.suppress(ComputerError):
                opened.append((await ResolvedScope(self.tabs, tab).look()).view())
                self.tabs.use(tab)
        closed = [tab.scope() for tab in self.baseline.open_before if tab.ending == CLOSED]
        self.now = now = await self._snapshot(given)
        if now is None:
            heir = self.tab.opener if self.tab.opener and not self.tab.opener.ending else None
            after = heir and (await ResolvedScope(self.tabs, heir).look()).view()
            readback = None if goal is None or goal.place else await goal.read(Line(role="page", closed=True))
            self.outcome = self._outcome(after=after, opened=opened, closed=closed, readback=readback)
            return
        after, before = now.view(), context.before
        # Many a dropdown opens as the button goes down.
        target = now.at(context.pins[0]) if context.pins else None
        landing = (
            _MISSED if context.finish.get("missed") and not (target and "expanded" in target.states) else None
        )
        if context.dragged and (dropped := find_dropped(now, context.dragged)):
            context.moved = dropped.area != context.dragged.area
            landing = whereabouts(now, dropped) if context.moved else None
        context.moved |= bool(before and is_reordered(before.view, after))
        if self._is_another_page(now, after):
            # To decline the question in front of an error page loads nothing.
            has_declined = before and before.snapshot.prompt and not self.baseline.has_begun_loading()
            if isinstance(failure := self.tab.result, str) and not (now.prompt or has_declined):
                raise self.tab.failed_load(failure)
            opened.insert(0, after)
        # A target that has gone since an earlier look keeps what was read of it then.
        readback = await self._read_back(now) or self.outcome.readback
        gaps, notes = list(self._gaps(now, readback)), [*filter(None, [landing]), *context.notes]
        self.outcome = self._outcome(
            after=after, opened=opened, closed=closed, readback=readback, gaps=gaps, notes=notes
        )

    async def _read_back(self, now: Snapshot) -> Readback | None:
        goal, before = self.goal, self.context.before
        with contextlib.suppress(Gone, Interrupted, Refusal):
            readback = await goal.read_back(now, before.snapshot if before else None) if goal else None
            is_early = time.monotonic() < self.start + LATE_VALUE_S
            if readback and readback.commit == "awaited" and (self._has_a_failed_write() or not is_early):
                return readback.model_copy(update={"commit": "taken"})
            return readback
        return None

    def _gaps(self, now: Snapshot, readback: Readback | None) -> Iterator[Gap]:
        context, before = self.context, self.context.before
        if self.goal and self.goal.is_firm and not readback:
            yield Gap(reason="not_exposed", detail="the target could not be read back")
        if context.log.route and self.baseline.is_requesting() and not self.baseline.is_writing():
            detail = "a request that it started is still under way; wait for what you expect"
            yield Gap(reason="not_answering", detail=detail)
        if context.is_unanswered:
            yield Gap(reason="not_answering", detail="the page's tool has not answered yet")
        if self.baseline.awaits_popup():
            detail = "it asked for a new page, which has not opened yet; see browser_pages"
            yield Gap(reason="not_answering", detail=detail)
        if now.is_noisy:
            yield Gap(
                reason="noise", detail="a part of the page keeps changing by itself, and may hide its effect"
            )
        elif before and now.has_changed_since(before.snapshot):
            yield Gap(reason="not_exposed", detail="the page changed in a way that no line on screen shows")

    async def _snapshot(self, given: Reading | None) -> Snapshot | None:
        try:
            return await ResolvedScope(self.tabs, self.tab).look(Want(pins=self.context.pins, given=given))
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
        before = self.context.before
        if (
            not before
            or now.document is not before.snapshot.document
            or _address(before.view) != _address(after)
        ):
            return True
        old = as_redrawn(before.view, counterparts(before.view, after))
        return is_reordered(old, after, but=_ROVING)


def _address(view: View) -> str:
    return view.scope.attributes.get("url", "").partition("#")[0].partition("?")[0]
