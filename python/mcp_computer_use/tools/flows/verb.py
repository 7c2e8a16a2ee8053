"""The tool that saves, lists and runs flows."""

from collections.abc import Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator

from ...model.errors import ComputerError, invalid
from ...model.lines import cut
from ...model.results import FlowSummary, Result
from ...session.pipeline import Call
from ...session.recording import MOST_STEPS
from ..arguments import as_texts
from ..base import Verb
from ..series import MOST_CHARS, size_of

if TYPE_CHECKING:
    from ...flows.model import Flow

_FLOWS_LISTED = 200
_DATA_CHARS = 50_000


class UseFlow(Verb):
    """Save the steps that succeeded in this session as a flow, or run a saved one with no thinking: it stops
    at the first mismatch. On save, inputs names the typed values that may differ, such as {"city":"Oslo"};
    on run, it gives the new ones. outputs likewise names texts that were read. start forgets the steps so
    far."""

    acts = True
    has_steps = True

    action: Literal["save", "run", "list", "start"]
    name: str | None = None  # type: ignore[assignment, misc]
    """The flow's, which takes the place of the verb's own."""
    inputs: Annotated[dict[str, str], BeforeValidator(as_texts)] = {}
    outputs: Annotated[dict[str, str], BeforeValidator(as_texts)] = {}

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
        from ...flows import store

        folder = call.session.settings.flow_dir
        if self.action == "run":
            return await _run(call, store.read(store.find(folder, self.name or "")), self.inputs)
        if self.action == "save":
            return save(call, store.flow_name(self.name or ""), self.inputs, self.outputs)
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
        steps=len(flow.calls()),
        fragile=sum(step.fragile for step in flow.calls()),
        inputs=list(flow.inputs),
    )


def save(call: Call, name: str, inputs: Mapping[str, str], outputs: Mapping[str, str]) -> Result:
    from ...flows import store
    from ...flows.composing import compose
    from ...flows.passwords import retyped
    from .preparing import prepared

    session, recording = call.session, call.session.recording
    if recording.count > MOST_STEPS:
        message = f"a flow may have {MOST_STEPS} steps, and this session has taken {recording.count}"
        raise ComputerError("LIMIT_EXCEEDED", message, "call it with action=start, then do the task again")
    first = recording.first_for(name)
    if not (deeds := recording.deeds[first:]):
        raise invalid("no step has succeeded yet", "do the task first, then save it")
    flow, notes = compose(
        name, retyped(deeds, session.password_fields.refs), inputs, outputs, session.secrets.values
    )
    prepared(flow, inputs, session.settings)
    file, copy = store.write(session.settings.flow_dir, flow)
    failed = [f"{do} after step {count - first}" for count, do in recording.half_done if count >= first]
    recording.mark_saved(name)
    left_out = "left out, since they failed or were cancelled after they were sent"
    notes += [f"{left_out}: {', '.join(failed[:20])}"] * bool(failed)
    notes += [f"the flow that had this name is kept as {copy.name}"] if copy else []
    return Result(flows=[_summary(flow).model_copy(update={"file": str(file)})], notes=notes)


async def _run(call: Call, flow: "Flow", inputs: Mapping[str, str]) -> Result:
    from .running import Run

    result = await (run := Run(flow, inputs, flow.setup + flow.steps)).run(call)
    sizes = accumulate(len(str(record)) for record in run.data)
    data = [record for record, size in zip(run.data, sizes, strict=True) if size <= _DATA_CHARS]
    notes = [f"{len(run.data) - len(data)} more rows of data do not fit; the command replay writes all"]
    sizes = accumulate(map(size_of, reversed(result.steps)))
    unshown = sum(size > MOST_CHARS for size in sizes)
    steps = [Result(effect=own.effect, action=own.action, route=own.route) for own in result.steps[:unshown]]
    return result.model_copy(
        update={
            "data": data,
            "steps": [own if own.effect else Result(output="left out") for own in steps]
            + result.steps[unshown:],
            "notes": result.notes + run.remarks[:5] + notes * (len(data) < len(run.data)),
        }
    )
