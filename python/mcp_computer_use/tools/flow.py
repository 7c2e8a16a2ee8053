"""Saving and running flows. What reads and writes their files is imported on first use."""

import contextlib
import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator

from ..model.errors import ComputerError, invalid
from ..model.lines import cut, one_line, quote
from ..model.literal import unmarked
from ..model.results import FlowSummary, Result
from ..session import paging
from ..session.pipeline import Call
from ..session.recording import MOST_STEPS
from ..session.step import TYPES_FROM
from ..system.settings import Settings
from .base import DEFAULT_TIMEOUT_MS, Verb
from .batch import Batch, run_steps, verb_named

if TYPE_CHECKING:
    from ..flows.document import Flow, FlowStep

_STEPS_SHOWN = 12
_FLOWS_LISTED = 200
_LOOKING_S = 15


def _texts(inputs: Any) -> Any:
    if isinstance(inputs, str):
        inputs = json.loads(inputs, strict=False, parse_int=str, parse_float=str)
    if not isinstance(inputs, dict):
        return inputs
    return {
        name: json.dumps(own) if isinstance(own, bool | int | float) else own for name, own in inputs.items()
    }


class UseFlow(Verb):
    """Save the steps that succeeded in this session as a flow, or run a saved one with no thinking: it stops
    at the first mismatch. On save, inputs names the typed values that may differ, such as {"city":"Oslo"};
    on run, it gives the new ones. start forgets the steps so far."""

    acts = True
    has_steps = True

    action: Literal["save", "run", "list", "start"]
    name: str | None = None  # type: ignore[assignment, misc]
    """The flow's, which takes the place of the verb's own."""
    inputs: Annotated[dict[str, str], BeforeValidator(_texts)] = {}

    @classmethod
    def tool(cls) -> str:
        return "computer_flow"

    def check(self) -> None:
        if self.action in ("save", "run") and not self.name:
            raise invalid(f"{self.action} needs a name")

    def only_looks(self) -> bool:
        """Each step is checked, before the first is run."""
        return True

    async def run(self, call: Call) -> Result:
        from ..flows import store

        folder = call.session.settings.flow_dir
        if self.action == "run":
            return await run_flow(call, store.read(store.find(folder, self.name or "")), self.inputs)
        if self.action == "save":
            return _save(call, store.flow_name(self.name or ""), self.inputs)
        if self.action == "start":
            call.session.recording.start()
            return Result(notes=["the steps so far are forgotten, and those from now on can be saved"])
        flows, notes, files = [], [], store.files(folder)
        for file in files[:_FLOWS_LISTED]:
            try:
                flows.append(_summary(store.read(file)))
            except ComputerError as error:
                notes.append(error.failure.message.removesuffix("; no step was run"))
        return Result(
            flows=flows, notes=notes + [f"there are {len(files)} in all"] * (len(files) > _FLOWS_LISTED)
        )


def _summary(flow: "Flow") -> FlowSummary:
    return FlowSummary(
        name=flow.name,
        description=cut(flow.description, 200),
        steps=len(flow.steps),
        fragile=sum(step.fragile for step in flow.steps),
        inputs=list(flow.inputs),
    )


def _save(call: Call, name: str, inputs: Mapping[str, str]) -> Result:
    from ..flows import store
    from ..flows.composing import compose
    from ..flows.passwords import retyped

    session, recording = call.session, call.session.recording
    if recording.count > MOST_STEPS:
        message = f"a flow may have {MOST_STEPS} steps, and this session has taken {recording.count}"
        raise ComputerError("LIMIT_EXCEEDED", message, "call it with action=start, then do the task again")
    first = recording.first_for(name)
    if not (deeds := recording.deeds[first:]):
        raise invalid("no step has succeeded yet", "do the task first, then save it")
    flow, notes = compose(name, retyped(deeds, session.password_fields.refs), inputs, session.secrets.values)
    prepared(flow, inputs, session.settings)
    file, copy = store.write(session.settings.flow_dir, flow)
    failed = [f"{do} after step {count - first}" for count, do in recording.half_done if count >= first]
    recording.mark_saved(name)
    left_out = "left out, since they failed or were cancelled after they were sent"
    notes += [f"{left_out}: {', '.join(failed[:20])}"] * bool(failed)
    notes += [f"the flow that had this name is kept as {copy.name}"] if copy else []
    return Result(flows=[_summary(flow).model_copy(update={"file": str(file)})], notes=notes)


def prepared(flow: "Flow", inputs: Mapping[str, str], settings: Settings) -> list[tuple["FlowStep", Verb]]:
    """Finds all that is wrong without the application. Typing an empty input is no step."""
    from ..flows.filling import filled, values_for

    values, steps = values_for(flow, inputs), []
    offered = [verb for verb in Batch.verbs if verb.is_offered(settings)]
    for step in flow.steps:
        key, arguments = "do", dict[str, Any]()
        try:
            kind = verb_named(offered, step.arguments.get("do", ""))
            for key in (own for own in step.arguments if own != "do"):
                arguments[key] = filled(kind.name, key, step.arguments[key], values)
            key = ""
            if "timeout_ms" in kind.model_fields:
                arguments.setdefault("timeout_ms", max(flow.timeout_ms, _own_timeout(kind)))
            is_idle = kind.name == "type" and step.arguments.get("text") and not arguments["text"]
            verb = kind.parse(arguments | ({"text": " "} if is_idle else {}))
        except ComputerError as error:
            message = error.failure.message
            keys = (
                [key]
                if key
                else [own for own in step.lines if re.match(rf'(.* argument ")?{re.escape(own)}\b', message)]
            )
            line = step.lines.get(next(iter(keys), ""), step.line)
            raise flow.wrong(line, message, error.failure.next).amend(code=error.code) from None
        # Blank text would count as none, and leave the old clipboard for the next paste.
        if kind.name == "clipboard" and isinstance(text := arguments.get("text"), str):
            verb = verb.model_copy(update={"text": unmarked(text)})
        if not is_idle or getattr(verb, "submit", False):
            steps.append((step, verb.model_copy(update={"text": ""}) if is_idle else verb))
    return steps


def _own_timeout(kind: type[Verb]) -> int:
    """Only one that is longer than most, as that of a navigation."""
    default: int = kind.model_fields["timeout_ms"].default
    return default if default > DEFAULT_TIMEOUT_MS else 0


async def run_flow(call: Call, flow: "Flow", inputs: Mapping[str, str]) -> Result:
    steps = prepared(flow, inputs, call.session.settings)
    for step, verb in steps:
        try:
            call.check_allowed(verb)
            if key := TYPES_FROM.get(verb.name):
                await call.session.secrets.reveal(getattr(verb, key))
        except ComputerError as error:
            raise flow.wrong(step.line, error.failure.message, error.failure.next).amend(
                code=error.code
            ) from None
    call.session.recording.start_unless_unsaved()
    call.ignores_pictures = True

    def place(number: int) -> str:
        return f"step {number} of {len(steps)} (line {steps[number - 1][0].line})"

    result = await run_steps(call, [verb for _, verb in steps], f"flow {quote(flow.name)}", place)
    return await _handed_over(call, result, [step for step, _ in steps]) if result.error else result


def _as_json(step: "FlowStep") -> str:
    """With its placeholders, since an input may be a password."""
    return cut(one_line(json.dumps(step.arguments, ensure_ascii=False)))


async def _handed_over(call: Call, result: Result, steps: list["FlowStep"]) -> Result:
    """With what was expected, what is left to do, and what is there."""
    session, done = call.session, len(result.steps)
    left = list(enumerate(steps, 1))[done:]
    notes = [
        f"step {number} {'was' if number == done + 1 else 'would be'} {_as_json(step)}"
        for number, step in left[:_STEPS_SHOWN]
    ]
    notes += [f"{len(left) - _STEPS_SHOWN} more steps follow"] * (len(left) > _STEPS_SHOWN)
    observations = []
    for within in filter(None, dict.fromkeys([left[0][1].arguments.get("within"), session.scope])):
        with contextlib.suppress(ComputerError, TimeoutError):
            async with call.within_seconds(_LOOKING_S):
                view = await session.surface.observe(within, False)
            session.scope = view.scope.ref
            session.shown.keep(view)
            call.change_log.forget(view.scope.ref)
            observations.append(paging.observation(session, view))
            break
    return result.model_copy(update={"notes": notes, "observations": observations})
