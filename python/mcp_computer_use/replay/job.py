"""One run of one flow, in a session of its own."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Literal

import anyio
from pydantic import Field

from ..flows.document import Flow
from ..model.elements import Model
from ..model.render import render
from ..model.results import Result
from ..model.surface import BROWSER
from ..session import pipeline
from ..session.session import Session
from ..session.step import PlainHost
from ..settings import Settings
from ..verbs import Verb, offered, parse_call
from ..verbs.flow import run_flow
from .rows import Rows

APART: dict[str, Any] = {"desktop": "private", "browser_attach": False}
"""The settings by which jobs that run at once share nothing."""

Outcome = Literal["passed", "failed", "unknown", "not run"]


class Job(Model):
    key: str
    """Follows the row's inputs, so that rows may be added or sorted between two runs."""
    flow: Flow
    row: int | None = None
    inputs: dict[str, str] = {}

    @property
    def title(self) -> str:
        return self.flow.name if self.row is None else f"{self.flow.name}, row {self.row}"

    @property
    def shown_inputs(self) -> dict[str, str]:
        """One that the flow does not keep may be a password."""
        return {name: value for name, value in self.inputs.items() if self.flow.inputs[name] is not None}


class Ending(Model):
    outcome: Outcome
    seconds: float = 0
    message: str = ""
    code: str | None = None
    reply: str = ""
    """The whole of it, where the flow stopped."""
    unconfirmed: int = 0
    """How many of the steps that were done nothing has confirmed."""
    read: list[str] = []
    screenshot: str | None = None
    png: bytes | None = Field(None, exclude=True, repr=False)


def jobs_of(flow: Flow, rows: Rows | None) -> Iterator[Job]:
    twins = Counter[str]()
    for number, cells in rows.items() if rows else [(None, {})]:
        inputs = {name: cells[name] for name in flow.inputs if rows}
        # A digest of a password would let it be guessed.
        facts = sorted(Job(key="", flow=flow, inputs=inputs).shown_inputs.items())
        digest = hashlib.sha256(json.dumps([flow.name, facts]).encode()).hexdigest()[:16]
        twins[digest] += 1
        yield Job(key=f"{digest}-{twins[digest]}", flow=flow, row=number, inputs=inputs)


class _Replay(Verb):
    name = "flow"
    acts = True
    has_steps = True

    job: Job

    def only_looks(self) -> bool:
        return True

    async def run(self, call: pipeline.Call) -> Result:
        return await run_flow(call, self.job.flow, self.job.inputs)


async def perform(job: Job, overrides: Mapping[str, Any]) -> Ending:
    # The mock is a desktop of its own already.
    kept = {"desktop": "mock"} if Settings().desktop == "mock" else {}
    session, start = Session(Settings(**{**overrides, **kept})), time.monotonic()
    try:
        result = await pipeline.run(session, PlainHost(), lambda: _Replay(job=job))
        facts: dict[str, Any] = {
            "seconds": round(time.monotonic() - start, 2),
            "unconfirmed": sum(step.effect not in (None, "confirmed") for step in result.steps),
            "read": [step.content.text for step in result.steps if step.content],
        }
        if not (error := result.error):
            return Ending(outcome="passed", **facts)
        is_in_doubt = error.sent == "unknown" or result.step_in_doubt
        facts |= {"message": error.message, "code": error.code, "reply": render(result)}
        return Ending(
            outcome="unknown" if is_in_doubt else "failed", png=await _picture(session, job.flow), **facts
        )
    finally:
        with anyio.CancelScope(shield=True):
            await session.close()


async def _picture(session: Session, flow: Flow) -> bytes | None:
    """Of the window or page in which it stopped, if that is still there."""
    has_pages = any(str(step.arguments["do"]).startswith("browser_") for step in flow.steps)
    tools = offered(session.settings)
    for within in filter(None, [session.scope, BROWSER if has_pages else "desktop"]):
        arguments = {"within": within}
        result = await pipeline.run(session, PlainHost(), partial(parse_call, tools, "screenshot", arguments))
        if result.screenshot:
            return result.screenshot.png
    return None
