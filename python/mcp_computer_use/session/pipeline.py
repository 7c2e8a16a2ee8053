"""The path of every call: policy, deadline, scope, target, delivery, effect, changes, audit and masking."""

import asyncio
import contextlib
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Protocol, Self, TypeVar

from ..model.cells import cells_of
from ..model.elements import Element, Outcome
from ..model.errors import Code, ComputerError, Failure, invalid
from ..model.firewall import screened
from ..model.judge import Intention, judge
from ..model.literal import unmarked
from ..model.patterns import VISUAL, Pattern, is_element, is_on_a_page, with_lost_quotes, with_refs
from ..model.ranking import near_misses
from ..model.results import Result
from ..model.surface import BROWSER, Act, Binding, PointTarget, QueryTarget, RefTarget, Target
from ..surfaces.pixels.aiming import aimed, as_pictured, pictured_scope
from ..surfaces.pixels.conditions import ADVICE
from .cancelled import Progress
from .change_log import ChangeLog
from .expectation import Expectation
from .hold import USED
from .policy.approval import act_with_approval
from .recording import PATTERNS, Traces
from .sending import send_watched
from .session import Session
from .step import TYPES_FROM, Host, Step

T = TypeVar("T")

_NEAR_MISSES = 5
_NOTICES = 8
_ANSWER_S = 600
_LOOKING_S = 3
_HOLD_REFS = ("target", "within", *PATTERNS)
_CLOSED = ("WINDOW_NOT_FOUND", "PAGE_NOT_FOUND")

logger = logging.getLogger(__name__)


class Runnable(Step, Protocol):
    async def run(self, call: "Call") -> Result: ...

    def model_copy(self, *, update: dict[str, Any]) -> Self: ...


async def run(session: Session, host: Host, parse: Callable[[], Runnable]) -> Result:
    """Calls that act take turns, so that each reply holds its own changes."""
    call = Call(session, host)
    try:
        step = parse()
    except ComputerError as error:
        return _reply(session, Result(error=error.failure))
    call.progress.tool = step.tool()
    await session.cancellations.await_tidying()
    try:
        with session.cancellations.watching(call.progress):
            await call.await_resume()
            if step.acts:
                await call.take_turn()
            await session.secrets.learn_stored()
            result = await call.perform(step)
            if result.error and call.holds_keys:
                await session.desktop.release()
                result = result.model_copy(update={"notes": [*result.notes, "no key is held down now"]})
        result = call.change_log.tell(session, result)
        session.shown.note(result)
        return _reply(session, result)
    except asyncio.CancelledError:
        await session.desktop.release()
        raise
    finally:
        call.end_turn()


def _reply(session: Session, result: Result) -> Result:
    news, session.notices[:] = session.notices[-_NOTICES:], []
    if session.hold.news() and not (result.error and USED in result.error.message):
        news.append(USED)
    return fit_to_leave(session, result.model_copy(update={"notes": news + result.notes}) if news else result)


def fit_to_leave(session: Session, result: Result) -> Result:
    """Secrets first, since a cut could leave a part of one."""
    return screened(session.secrets.mask.over(result))


class Call:
    def __init__(self, session: Session, host: Host) -> None:
        self.session = session
        self.host = host
        self.change_log = ChangeLog()
        self.progress = Progress()
        self.wait_for_target = False
        """Whether a query waits for its element, as it does in a batch."""
        self.ignores_pictures = False
        """Whether points are pixels of the scope whatever screenshot was taken, as they are in a flow."""
        self.holds_keys = False
        """A call that fails will not get to the step that lets go of them."""
        self._has_turn = False
        self._deadlines: list[asyncio.Timeout] = []
        self._step: asyncio.Timeout | None = None
        """The deadline of the step under way."""
        self._inputs_known = session.hold.inputs_told
        self._answer: str | None = None
        self._traces = Traces()

    @property
    def outcome(self) -> Outcome | None:
        """The latest of the step under way, or of the one just done."""
        return next(reversed(self._traces.outcomes), None)

    async def await_resume(self) -> None:
        doing, self.host.doing = self.host.doing, "paused by the person"
        await self.session.hold.await_end()
        self.host.doing = doing

    async def take_turn(self) -> None:
        doing, self.host.doing = self.host.doing, "waiting for an earlier action"
        self._has_turn = await self.session.acting.acquire()
        self.host.doing = doing

    def end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self.session.acting.release()

    def check_allowed(self, step: Step) -> None:
        if self.session.settings.read_only and not step.only_looks():
            advice = "only look, scroll and navigate; tell the user if the task needs more"
            raise ComputerError("POLICY_DENIED", f"read-only mode does not allow this {step.tool()}", advice)

    def check_not_overtaken(self) -> None:
        """By a person who has paused the agent, or used the computer since this call was chosen."""
        self.session.hold.check(self._inputs_known)

    async def perform(self, step: Runnable) -> Result:
        """A tool call, or one step of a batch."""
        self._answer, self._traces = None, Traces(self.session.scope)
        step = self._with_current_refs(step)
        if step.has_steps:
            return await self._attempt(step)
        self.progress.under_way = step.tool() if step.acts else None
        try:
            result = await self._attempt(step)
        except asyncio.CancelledError:
            self._record(step, _failed(step, "NOT_RESPONDING", "cancelled"), is_cancelled=True)
            raise
        self.progress.note(step.tool(), result)
        return self._record(step, result)

    def _with_current_refs(self, step: Runnable) -> Runnable:
        given = {key: own for key in _HOLD_REFS if isinstance(own := getattr(step, key, None), str)}
        now = {key: with_refs(own, self.session.shown.current) for key, own in given.items()}
        return step if now == given else step.model_copy(update=now)

    def _record(self, step: Step, result: Result, is_cancelled: bool = False) -> Result:
        session, traces = self.session, self._traces
        if step.acts and not (result.error and result.error.sent == "no"):
            do, arguments = step.tool().removeprefix("computer_"), step.arguments()
            shown = session.shown.view(traces.default or "")
            traces.hidden_parts, is_password = session.note_typing(do, arguments, traces.outcomes, shown)
            if is_password:
                result = result.model_copy(update={"password": True})
        session.recording.note(step, traces, result, session.scope)
        return self._audit(step, result, is_cancelled)

    async def _attempt(self, step: Runnable) -> Result:
        """The error boundary: whatever goes wrong becomes a result."""
        deadline, hold = None, self.session.hold
        try:
            self.check_allowed(step)
            hold.check(self._inputs_known if step.acts else None)
            async with self.within_seconds(None if step.has_steps else step.seconds()) as deadline:
                # A wait by itself may go on during a pause, and may well be for the person.
                if self._has_turn and not step.has_steps:
                    self._step = deadline
                    hold.enter(deadline)
                return await step.run(self)
        except ComputerError as error:
            return Result(error=error.failure)
        except Exception as error:
            if deadline and deadline.expired():
                self.holds_keys |= self.session.desktop.may_hold_keys
                if hold.is_on:
                    return _failed(step, "USER_ACTIVE", "the person has paused you, which cut it off")
                return _failed(step, "NOT_RESPONDING", f"it was cut off after {step.seconds():.0f} s")
            logger.error("a call failed\n%s", self.session.masked(traceback.format_exc()))
            return _failed(step, "INTERNAL", repr(error))
        finally:
            if deadline:
                hold.leave(deadline)

    @contextlib.asynccontextmanager
    async def within_seconds(self, seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
        async with asyncio.timeout(seconds) as deadline:
            self._deadlines.append(deadline)
            try:
                yield deadline
            finally:
                self._deadlines.pop()

    def _audit(self, step: Step, result: Result, is_cancelled: bool) -> Result:
        log = self.session.audit_log
        if not (log and step.acts):
            return result
        try:
            log.record(self.session.secrets.mask, step, result, self._answer, is_cancelled)
        except OSError as error:
            note = f"the audit log could not be written: {error.strerror}"
            return result.model_copy(update={"notes": [*result.notes, note]})
        return result

    def within(self, within: str | None) -> str | None:
        if VISUAL.match(within or ""):
            raise invalid("a visual can only be an action's target", "pass it as target")
        if within and is_element(within):
            self.session.shown.fingerprint(within)
        return within or self.session.scope

    def ref(self, ref: str) -> RefTarget:
        return RefTarget(ref=ref, shown=self.session.shown.fingerprint(ref))

    def known(self, pattern: Pattern) -> Pattern:
        """A ref that was never given out would count as gone."""
        for step in pattern.steps:
            self.within(step.ref)
        return self.session.secrets.in_pattern(pattern)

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
        capture: str | None,
        typed_into: int | None = None,
    ) -> Result:
        sight = self.session.sight
        # A ref or a picture says where it is. Only a scope that the call itself names can contradict it.
        within = within or pictured_scope(sight, capture, [target, action.get("to")])
        scope = None if isinstance(target, RefTarget) and not within else self.within(within)
        if isinstance(target, QueryTarget) and not within and scope == "desktop":
            scope = self.session.last_tree or scope
        text, secrets = "", list[Binding]()
        if key := TYPES_FROM.get(action["do"]):
            text, secrets = await self.session.secrets.reveal(action[key])
            action = action | {key: unmarked(text)}
        self.holds_keys |= action.get("hold") == "down"
        # Where there are elements, an action on one of them has its effect among them.
        is_blind = target is None or isinstance(target, PointTarget)
        expectation = Expectation(self.session, expect, timeout_ms)
        act = Act(
            within=scope,
            target=target,
            action=action,
            expect=expectation.on_surface,
            timeout_ms=timeout_ms,
            wait_for_target=self.wait_for_target,
            secrets=secrets,
            cells=cells_of(text),
            check_once=is_blind and await expectation.watch_pixels(scope),
            typed_into=typed_into,
        )

        async def send(act: Act) -> Outcome:
            self._traces.acts.append(act if self.ignores_pictures else await aimed(sight, act, capture))
            return await send_watched(self.session, self._traces.acts[-1])

        ask = self._ask if self.host.can_ask else None
        outcome = await self.explained(act_with_approval(send, act, label, ask), scope, target)
        outcome = as_pictured(sight, await expectation.awaited(outcome), target, capture)
        intention = Intention(
            focus_counts=action["do"] == "key",
            sets_value=action["do"] == "set_value",
            is_secret=bool(secrets),
        )
        result = await self.conclude(label, outcome, expectation, intention)
        # A dialog that saves a file closes while that is being waited for.
        if expect and expect.is_about("file"):
            await self.look_again()
        if scope == "desktop" and not isinstance(target, RefTarget):
            self.session.scope = scope
        return result

    async def look_again(self) -> None:
        """After a wait, so that the reply tells of the scope as it is now."""
        if not (last := self.change_log.last_view(self.session.scope)):
            return
        scope = last.scope
        with contextlib.suppress(ComputerError, TimeoutError):
            async with self.within_seconds(_LOOKING_S):
                if not is_on_a_page(scope.ref) and scope.ref not in {
                    each.ref for each in await self.session.desktop.windows()
                }:
                    self.change_log.add(Outcome(closed=[scope]))
                later = Outcome(after=await self.session.surface.observe(scope.ref, False))
            self.change_log.add(later)
            self._follow(later)

    async def _ask(self, question: str) -> bool:
        """Other calls go ahead meanwhile, and the person's time does not count against the deadlines."""
        clock, scope, is_allowed = asyncio.get_running_loop().time, self.session.scope, False
        hold = self.session.hold
        self.check_not_overtaken()
        running = [(each, end - clock()) for each in self._deadlines if (end := each.when())]
        for deadline, _ in running:
            deadline.reschedule(None)
        if self._step:
            hold.leave(self._step)
        self.end_turn()
        with contextlib.suppress(TimeoutError):
            is_allowed = await asyncio.wait_for(
                self.host.ask(self.session.secrets.mask.text(question)), _ANSWER_S
            )
        await self.await_resume()
        await self.take_turn()
        for deadline, left in running:
            deadline.reschedule(clock() + left)
        self._answer = "yes" if is_allowed else "no"
        self.check_not_overtaken()
        if self._step:
            hold.enter(self._step)
        self.session.scope = scope
        return is_allowed

    async def conclude(
        self,
        label: str,
        outcome: Outcome,
        expectation: Expectation,
        intention: Intention = Intention(),  # noqa: B008
    ) -> Result:
        expect, reading = expectation.pattern, expectation.reading
        self.change_log.add(outcome)
        self._traces.outcomes.append(outcome)
        self._follow(outcome)
        if outcome.after:
            self.session.shown.note_present(outcome.after)
        if outcome.before and outcome.after:
            self.session.shown.note_edits(outcome.before, outcome.after, outcome.target)
        matches = outcome.expected.matches if outcome.expected else []
        try:
            verdict = judge(outcome, expect, intention)
        except ComputerError as error:
            if expect and error.code == "CONDITION_FAILED":
                near = matches or (reading and reading.near)
                error.amend(candidates=near or await self.near(self.session.scope, expect))
                if reading and reading.near:
                    error.amend(next=f"do not just send it again. {ADVICE}")
            raise
        if verdict.effect == "confirmed":
            self.change_log.note_confirmed(outcome)
        # No change shows what OCR, a file or a request has proved.
        is_unshown = reading or (expect and (expect.is_about("file") or expect.is_about("request")))
        return self.session.result_of(
            verdict,
            action=label,
            target=outcome.target,
            scope=outcome.before.scope if outcome.before else None,
            route=outcome.route,
            notes=reading.notes if reading else [],
            found=matches if is_unshown else [],
            repainted=outcome.repainted,
            value=outcome.answer,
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
                matches, near = await self._matches_and_misses(within, target.pattern)
                # Then it is a part of the target that is missing, such as an option.
                if matches:
                    raise
                error.amend(candidates=[each for each in near if each.ref] or near)
                if meant := with_lost_quotes(target.pattern):
                    error.amend(next=f"if its first word is a role, put the name in quotes: {meant}")
            raise

    async def near(self, within: str | None, pattern: Pattern) -> list[Element]:
        matches, misses = await self._matches_and_misses(within, pattern)
        return (matches + misses)[:_NEAR_MISSES]

    async def _matches_and_misses(
        self, within: str | None, pattern: Pattern
    ) -> tuple[list[Element], list[Element]]:
        if not pattern.is_about("file"):
            with contextlib.suppress(ComputerError):
                found = await self.session.surface.find(within, pattern)
                return found.matches, near_misses(pattern, found.others, _NEAR_MISSES)
        return [], []


def _failed(step: Step, code: Code, message: str) -> Result:
    advice = "observe again before you retry"
    return Result(
        error=Failure(code=code, message=message, sent="unknown" if step.acts else "no", next=advice)
    )
