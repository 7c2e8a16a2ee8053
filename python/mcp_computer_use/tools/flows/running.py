"""One run of a flow's steps."""

import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

from ...flows.filling import filled_pattern, values_for
from ...flows.model import Flow, FlowStep, calls_in, input_key
from ...flows.naming import named_parts
from ...model.errors import ComputerError, Failure
from ...model.lines import cut, one_line, quote
from ...model.results import Result
from ...session import paging
from ...session.pipeline import Call
from ...session.step import TYPES_FROM
from ..base import Verb, waiting_seconds
from ..observing import Read
from ..pointer import Click
from ..series import Series
from . import looking
from .looking import Record
from .preparing import prepared, verb_of

Mend = Callable[[Call, Flow, FlowStep, Mapping[str, str], Failure], Awaitable[Result | None]]
"""Does a step that has stopped in some other way. None if it has not tried."""

_OPTIONAL_MS = 1_000
_MOST_PAGES = 1_000
_MOST_RECORDS = 100_000
_STEPS_SHOWN = 12
_LOOKING_S = 15
_READING_S = 60
_ABSENT = ("ELEMENT_NOT_FOUND", "WINDOW_NOT_FOUND", "PAGE_NOT_FOUND", "CONDITION_FAILED")
_REPEATABLE = ("navigate", "launch", "browser_launch", "scroll", "select_text", "clipboard")
"""Doing one of these again enters nothing twice."""
_SKIPPED = Result(output="skipped")


class _Stop(Exception):
    def __init__(self, step: FlowStep, result: Result, verb: Verb | None = None) -> None:
        self.step, self.result, self.verb, self.rounds = step, result, verb, ""


def _may_enter(verb: Verb) -> bool:
    return verb.acts and verb.name not in _REPEATABLE


def _may_submit(verb: Verb) -> bool:
    return _may_enter(verb) and (verb.name not in TYPES_FROM or getattr(verb, "submit", False))


class Run:
    def __init__(
        self, flow: Flow, inputs: Mapping[str, str], steps: list[FlowStep], mend: Mend | None = None
    ) -> None:
        """`steps` are the flow's set-up, its other steps, or both."""
        self.named: Record = {}
        self.is_in_doubt = False
        """It has stopped, and what it was to enter may have been entered."""
        self.has_entered = False
        self.remarks: list[str] = []
        self._flow, self._inputs, self._steps, self._mend = flow, inputs, steps, mend
        self._calls = list(calls_in(steps))
        self._records: list[Record] = []
        self._last_sent: Verb | None = None

    @property
    def data(self) -> list[Record]:
        return [self.named | record for record in self._records] or [self.named] * bool(self.named)

    async def run(self, call: Call) -> Result:
        self._call, self._actions = call, await self._check(call)
        call.session.recording.start_unless_unsaved()
        call.ignores_pictures = True
        self._is_straight = not (any(step.next for step in self._calls) or _repeats(self._steps))
        self._series = Series(call, len(self._calls) if self._is_straight else None)
        inputs = values_for(self._flow, self._inputs)
        # As they are in a text that has been read.
        self._shown = {key: call.session.secrets.mask.text(own) for key, own in inputs.items()}
        values = inputs | _by_key(self.named)
        try:
            await self._all(self._steps, values, self.named)
            return self._series.finished(f"flow {quote(self._flow.name)}")
        except _Stop as stop:
            self.is_in_doubt = self._leaves_doubt(stop)
            return await self._handed_over(stop)

    async def _check(self, call: Call) -> list[FlowStep]:
        """Gives the steps that may enter something."""
        steps = prepared(self._flow, self._inputs, call.session.settings)
        for step, verb in steps:
            try:
                call.check_allowed(Click(query=step.next) if step.next else verb)
                if key := TYPES_FROM.get(verb.name):
                    await call.session.secrets.reveal(getattr(verb, key))
            except ComputerError as error:
                raise self._flow.wrong(step.line, error.failure.message, error.failure.next).amend(
                    code=error.code
                ) from None
        return [step for step, verb in steps if _may_enter(verb)]

    def _place(self, step: FlowStep) -> str:
        total = f" of {len(self._calls)}" * self._is_straight
        return f"step {len(self._series.done) + 1}{total} (line {step.line})"

    @contextlib.asynccontextmanager
    async def _looking(self, step: FlowStep) -> AsyncIterator[None]:
        """For a step's own work, which is no tool's call."""
        try:
            self._call.check_not_overtaken()
            async with self._call.within_seconds(_READING_S + waiting_seconds(self._flow.timeout_ms)):
                yield
            self._call.check_not_overtaken()
        except TimeoutError:
            error = ComputerError("NOT_RESPONDING", "it could not be read in time", "observe again")
            raise _Stop(step, Result(error=error.failure)) from None
        except ComputerError as error:
            message = error.failure.message.removesuffix("; no step was run")
            raise _Stop(step, Result(error=error.amend(message=message).failure)) from None

    async def _all(self, steps: list[FlowStep], values: dict[str, str], record: Record) -> None:
        """What they name is added to `values` and to `record`."""
        for step in steps:
            async with self._looking(step):
                is_due = not step.condition or await looking.holds(
                    self._call, filled_pattern(step.condition, values), step.arguments.get("within")
                )
            if not is_due:
                self._series.done += [_SKIPPED for _ in calls_in([step])]
            elif step.repeat:
                await self._repeat(step, step.repeat, values)
            elif step.steps:
                await self._all(step.steps, values, record)
            else:
                await self._one(step, values, record)

    async def _repeat(self, step: FlowStep, most: int, values: Mapping[str, str]) -> None:
        async with self._looking(step):
            rounds = (
                await self._matches(step, most, values) if step.each else [{}] * (most + bool(step.until))
            )
        for number, match in enumerate(rounds):
            async with self._looking(step):
                if step.until and await looking.holds(self._call, filled_pattern(step.until, values), None):
                    return
                if number == most:
                    message = f"{step.until} does not hold after {most} rounds"
                    raise ComputerError("LIMIT_EXCEEDED", message, "raise repeat, if it takes more")
            record, start = dict(match), len(self._records)
            try:
                await self._all(step.steps, {**values, **_by_key(match)}, record)
            except _Stop as stop:
                which = "".join(f", {name}={quote(cut(text, 100))}" for name, text in match.items())
                stop.rounds = f"round {number + 1}{which}: {stop.rounds}"
                raise
            inner = self._records[start:] or [{}] * (record != match)
            self._records[start:] = [record | own for own in inner]

    async def _matches(self, step: FlowStep, most: int, values: Mapping[str, str]) -> list[Record]:
        """By their texts, since the rounds may leave the page."""
        query, naming = filled_pattern(step.each or "", values), step.naming or ""
        if not (await looking.fact(self._call, query, None, _OPTIONAL_MS)).holds:
            await looking.holds(self._call, query, None)
            self.remarks.append(f"the repeat in line {step.line} had no match")
            return []
        texts = (await looking.whole(self._call, Read(query=query, all=True))).text.split("\n")
        if len(texts) > most:
            message = f"{step.each} has {len(texts)} matches, and repeat allows {most}"
            raise ComputerError("LIMIT_EXCEEDED", message, "raise repeat")
        for text in (own for own in texts if not named_parts(naming, own, self._shown)):
            raise ComputerError(
                "CONDITION_FAILED", f"{quote(naming)} does not fit {quote(text)}", "correct as"
            )
        return [named_parts(naming, text, self._shown)[0] for text in texts]

    async def _one(self, step: FlowStep, values: dict[str, str], record: Record) -> None:
        async with self._looking(step):
            verb = verb_of(self._flow, step, values, self._call.session.settings)
            is_due = verb and await self._await_element(step, verb)
        if not (verb and is_due):
            self._series.done.append(_SKIPPED)
        elif isinstance(verb, Read) and step.collect:
            await self._collect(step, verb, values)
        elif isinstance(verb, Read) and step.naming:
            async with self._looking(step):
                parts = await looking.named(self._call, verb, step.naming, self._shown)
            record |= parts
            values |= _by_key(parts)
            self._series.done.append(Result(output=f"read {', '.join(parts)}"))
        else:
            await self._perform(step, verb, values)

    async def _await_element(self, step: FlowStep, verb: Verb) -> bool:
        """An action waits by itself. False for an optional step whose element does not come."""
        if not ((query := getattr(verb, "query", None)) and (step.optional or isinstance(verb, Read))):
            return True
        timeout_ms = getattr(verb, "timeout_ms", self._flow.timeout_ms)
        if step.optional and "timeout_ms" not in step.arguments:
            timeout_ms = min(timeout_ms, _OPTIONAL_MS)
        within = getattr(verb, "within", None) or self._call.session.scope
        return (await looking.fact(self._call, query, within, timeout_ms)).holds or not step.optional

    async def _perform(self, step: FlowStep, verb: Verb, values: Mapping[str, str]) -> None:
        result = await self._series.perform(verb, self._place(step), is_last=step is self._calls[-1])
        if (error := result.error) and error.sent == "no":
            if step.optional and error.code in _ABSENT:
                self._series.done.append(_SKIPPED)
                return
            if (
                self._mend
                and verb.acts
                and (mended := await self._mend(self._call, self._flow, step, values, error))
            ):
                result = mended
                self._series.done += [mended] * (not mended.error)
        is_sent = result.error.sent != "no" if result.error else result.was_sent() or bool(error)
        self.has_entered |= is_sent and _may_enter(verb)
        if result.error:
            raise _Stop(step, result, verb)
        self._last_sent = verb if is_sent else self._last_sent

    async def _collect(self, step: FlowStep, read: Read, values: Mapping[str, str]) -> None:
        call, seen = self._call, list[looking.Table]()
        async with self._looking(step):
            table = await looking.table(call, read)
        # Some go round to the first page again.
        while table not in seen[:1]:
            earlier = seen[-1].rows if seen else []
            # "Load more" keeps the rows that were there.
            kept = len(earlier) * (table.rows[: len(earlier)] == earlier)
            self._records += table.records()[kept:]
            self._series.done.append(Result(output=f"collected {len(table.rows) - kept} rows"))
            seen.append(table)
            async with self._looking(step):
                query = step.next and filled_pattern(step.next, values)
                way_on = await looking.way_on(call, query, read.within, len(seen)) if query else None
                if len(self._records) > _MOST_RECORDS or (way_on and len(seen) == _MOST_PAGES):
                    message = f"a run may collect {_MOST_RECORDS:,} rows, from {_MOST_PAGES:,} pages a step"
                    raise ComputerError("LIMIT_EXCEEDED", message, "filter the list")
            if not way_on:
                return
            call.session.shown.note(Result(found=[way_on]))
            click = Click(target=way_on.ref, timeout_ms=self._flow.timeout_ms)
            if (result := await self._series.perform(click, self._place(step), is_last=False)).error:
                raise _Stop(step, result)
            async with self._looking(step):
                table = await looking.next_table(call, read, table, self._flow.timeout_ms)

    def _leaves_doubt(self, stop: _Stop) -> bool:
        """So it is if an action went out, and only what should have followed from it was not seen."""
        error, verb = stop.result.error, stop.verb
        assert error
        is_at_end = not any(step.line > stop.step.line for step in self._actions)
        if error.sent == "unknown":
            return True
        if verb and verb.acts:
            is_check = error.code == "CONDITION_FAILED" and _may_enter(verb)
            return error.sent == "yes" and (_may_submit(verb) or (is_check and is_at_end))
        return bool(self._last_sent and _may_submit(self._last_sent)) or (is_at_end and self.has_entered)

    async def _handed_over(self, stop: _Stop) -> Result:
        """With what was expected, what is left to do, and what is there."""
        call, session, done = self._call, self._call.session, len(self._series.done)
        result = await self._series.stopped(
            stop.result, f"{self._place(stop.step)}: {stop.rounds}".removesuffix(": ")
        )
        left = [step for step in self._calls if step is stop.step or step.line > stop.step.line]
        notes = [
            f"step {number} {'was' if step is stop.step else 'would be'} {_as_json(step)}"
            for number, step in enumerate(left[:_STEPS_SHOWN], done + 1)
        ]
        notes += [f"{len(left) - _STEPS_SHOWN} more steps follow"] * (len(left) > _STEPS_SHOWN)
        observations = []
        for within in filter(None, dict.fromkeys([stop.step.arguments.get("within"), session.scope])):
            with contextlib.suppress(ComputerError, TimeoutError):
                async with call.within_seconds(_LOOKING_S):
                    view = await session.surface.observe(within, False)
                session.scope = view.scope.ref
                session.shown.keep(view)
                call.change_log.forget(view.scope.ref)
                observations.append(paging.observation(session, view))
                break
        return result.model_copy(update={"notes": notes, "observations": observations})


def _by_key(record: Record) -> dict[str, str]:
    return {input_key(name): text for name, text in record.items()}


def _repeats(steps: list[FlowStep]) -> bool:
    return any(step.repeat or _repeats(step.steps) for step in steps)


def _as_json(step: FlowStep) -> str:
    """With its placeholders, since an input may be a password."""
    return cut(one_line(json.dumps(step.arguments, ensure_ascii=False)))
