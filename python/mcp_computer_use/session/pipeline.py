"""The path of every call: scope, target, delivery, effect, changes, and a record of what was shown."""

import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from ..model.elements import Element, Outcome
from ..model.errors import ComputerError, Failure
from ..model.patterns import Pattern, is_element, is_on_a_page
from ..model.ranking import near_misses
from ..model.results import Result
from ..model.surface import BROWSER, Act, QueryTarget, RefTarget, Target
from .effect import effect_of
from .session import Session
from .trail import Trail

T = TypeVar("T")
Job = Callable[["Call"], Awaitable[Result]]

_NEAR_MISSES = 5
_CLOSED = ("WINDOW_NOT_FOUND", "PAGE_NOT_FOUND")

logger = logging.getLogger(__name__)


async def run(session: Session, job: Job, acts: bool) -> Result:
    """Calls that act take turns, so that each reply holds its own changes."""
    async with session.acting if acts else contextlib.nullcontext():
        call = Call(session)
        result = call.trail.tell(session, await call.attempt(job, acts))
        session.shown.note(result)
        return result


class Call:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.trail = Trail()
        self.patient = False
        """Whether a query waits for its element, as it does in a batch."""

    async def attempt(self, job: Job, acts: bool) -> Result:
        """The error boundary: whatever goes wrong becomes a result."""
        try:
            return await job(self)
        except ComputerError as error:
            return Result(error=error.failure)
        except Exception as error:
            logger.exception("a call failed")
            advice = "observe again before you retry"
            sent = "unknown" if acts else "no"
            return Result(error=Failure(code="INTERNAL", message=repr(error), sent=sent, next=advice))

    def within(self, within: str | None) -> str | None:
        if within and is_element(within):
            self.session.shown.fingerprint(within)
        return within or self.session.scope

    def ref(self, ref: str) -> RefTarget:
        return RefTarget(ref=ref, shown=self.session.shown.fingerprint(ref))

    def known(self, pattern: Pattern) -> Pattern:
        """A ref that was never given out would count as gone."""
        for step in pattern.steps:
            self.within(step.ref)
        return pattern

    async def look(self, within: str | None, read: Callable[[str | None], Awaitable[T]]) -> T:
        """Reads the scope. If that is only the default and has closed, looking may as well start over."""
        try:
            return await read(self.within(within))
        except ComputerError as error:
            if within or error.failure.code not in _CLOSED:
                raise
        return await read(BROWSER if is_on_a_page(self.session.scope) else None)

    async def act(
        self,
        label: str,
        action: dict[str, Any],
        within: str | None,
        target: Target | None,
        expect: Pattern | None,
        timeout_ms: int,
    ) -> Result:
        # A ref says where it is. Only a scope that the call itself names can contradict it.
        scope = None if isinstance(target, RefTarget) and not within else self.within(within)
        act = Act(
            within=scope,
            target=target,
            action=action,
            expect=expect,
            timeout_ms=timeout_ms,
            patient=self.patient,
        )
        outcome = await self.explained(self.session.surface.act(act), scope, target)
        result = await self.conclude(label, outcome, expect, focus_counts=action["do"] == "key")
        if scope == "desktop" and not isinstance(target, RefTarget):
            self.session.scope = scope
        return result

    async def conclude(
        self, label: str, outcome: Outcome, expect: Pattern | None, focus_counts: bool = False
    ) -> Result:
        self.trail.add(outcome)
        self._follow(outcome)
        try:
            effect, notes = effect_of(outcome, expect, focus_counts)
        except ComputerError as error:
            if expect and outcome.expected and error.failure.code == "CONDITION_FAILED":
                error.amend(
                    candidates=outcome.expected.matches or await self.near(self.session.scope, expect)
                )
            raise
        return Result(
            effect=effect,
            action=label,
            target=outcome.target,
            scope=outcome.before.scope if outcome.before else None,
            route=outcome.route,
            evidence=self.session.new_evidence() if effect == "confirmed" else None,
            notes=notes,
        )

    def _follow(self, outcome: Outcome) -> None:
        """The default scope moves to a new page, or a window that the same application opened in front."""
        acted_in = outcome.after or outcome.before
        for view in outcome.opened:
            is_kin = acted_in and view.scope.attributes.get("app") == acted_in.scope.attributes.get("app")
            is_in_front = "active" in view.scope.states or is_on_a_page(view.scope.ref)
            if not acted_in or (outcome.before and is_kin and is_in_front):
                acted_in = view
        if acted_in:
            self.session.scope = acted_in.scope.ref

    async def explained(self, request: Awaitable[T], within: str | None, target: Target | None) -> T:
        """Adds near misses to the error of a query that found nothing."""
        try:
            return await request
        except ComputerError as error:
            if error.failure.code == "ELEMENT_NOT_FOUND" and isinstance(target, QueryTarget):
                error.amend(candidates=await self.near(within, target.pattern))
            raise

    async def near(self, within: str | None, pattern: Pattern) -> list[Element]:
        try:
            found = await self.session.surface.find(within, pattern)
        except ComputerError:
            return []
        return (found.matches + near_misses(pattern, found.others, _NEAR_MISSES))[:_NEAR_MISSES]
