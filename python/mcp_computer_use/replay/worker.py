"""Running jobs one after another. Those of a flow with set-up steps share a session while they pass."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import anyio
from pydantic import ConfigDict

from ..flows.model import Flow
from ..model.lines import element_line
from ..model.patterns import is_on_a_page
from ..model.render import render
from ..model.results import Result
from ..model.surface import BROWSER
from ..session import pipeline
from ..session.session import Session
from ..session.step import PlainHost
from ..system.settings import Settings
from ..tools import Verb, call_tool
from ..tools.flows.running import Mend, Run
from .hiding import pieces_of, placeholder, secret_name_of
from .job import Ending, Job

_MOST_ROWS = 200
"""Of one session, which remembers each page and ref that it has seen."""


class _Replay(Verb):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    name = "flow"
    acts = True
    has_steps = True

    steps: Run

    def only_looks(self) -> bool:
        return True

    async def run(self, call: pipeline.Call) -> Result:
        return await self.steps.run(call)


@dataclass
class _Start:
    """Where the set-up has left a session."""

    flow: str
    scope: str | None
    pages: dict[str, str] = field(default_factory=dict)
    """The address of each."""
    named: dict[str, str] = field(default_factory=dict)
    rows: int = 0


class Worker:
    def __init__(self, overrides: Mapping[str, Any], mend: Mend | None = None) -> None:
        # The mock is a desktop of its own already.
        kept = {"desktop": "mock"} if Settings().desktop == "mock" else {}
        self._settings, self._mend = Settings(**{**overrides, **kept}), mend
        self._session: Session | None = None
        self._start: _Start | None = None
        self._unshared: set[str] = set()
        """The flows whose very first row has undone the set-up, as by signing out."""

    async def perform(self, job: Job) -> Ending:
        began, ending = time.monotonic(), None
        try:
            is_second = self._start and (self._start.flow, self._start.rows) == (job.flow.name, 1)
            if not (ending := await self._in_the_last_session(job)):
                ending = await self._in_a_new_session(job)
                self._unshared |= {job.flow.name} if is_second and ending.outcome == "passed" else set()
            return ending.model_copy(update={"seconds": round(time.monotonic() - began, 2)})
        finally:
            is_shared = job.flow.setup and job.flow.name not in self._unshared
            if not (is_shared and ending and ending.outcome == "passed"):
                await self.aclose()

    async def aclose(self) -> None:
        session, self._session, self._start = self._session, None, None
        if session:
            with anyio.CancelScope(shield=True):
                await session.close()

    async def _in_the_last_session(self, job: Job) -> Ending | None:
        """None if the row has entered nothing there and not passed: the login may have ended."""
        session, start = self._session, self._start
        if not (session and start and start.flow == job.flow.name and start.rows < _MOST_ROWS):
            return None
        if await _go_back(session, start, job.flow):
            run = self._run_of(job, start, None)
            result = await _steps(session, job, run)
            if not result.error or run.has_entered:
                return await _ending(session, job, run, result)
        return None

    async def _in_a_new_session(self, job: Job) -> Ending:
        await self.aclose()
        session = self._session = Session(self._settings, "fresh")
        setup = Run(job.flow, job.inputs, job.flow.setup, self._mend)
        if job.flow.setup and (result := await _steps(session, job, setup)).error:
            ending = await _ending(session, job, setup, result)
            # A wrong password that is tried for each row would lock the account.
            message = "set-up " * ending.message.startswith("step") + ending.message
            return ending.model_copy(
                update={"outcome": "failed", "message": message, "halts": "the set-up has failed"}
            )
        pages = {page.ref: page.attributes.get("url", "") for page in session.pages()}
        self._start = _Start(job.flow.name, session.scope, pages, setup.named)
        run = self._run_of(job, self._start, self._mend)
        return await _ending(session, job, run, await _steps(session, job, run))

    def _run_of(self, job: Job, start: _Start, mend: Mend | None) -> Run:
        run = Run(job.flow, job.inputs, job.flow.steps, mend)
        run.named, start.rows = dict(start.named), start.rows + 1
        return run


async def _go_back(session: Session, start: _Start, flow: Flow) -> bool:
    """Closes the pages that the last row has opened, and loads the first anew unless the flow does."""
    for page in session.pages():
        if (
            page.ref not in start.pages
            and (await call_tool(session, "action", action="close", within=page.ref)).error
        ):
            return False
    first = flow.steps[0]
    if is_on_a_page(start.scope) and (first.arguments.get("do") != "browser_navigate" or first.condition):
        url = start.pages.get(start.scope or "")
        if (await call_tool(session, "browser_navigate", url=url, within=start.scope)).error:
            return False
    session.scope = start.scope
    return True


async def _steps(session: Session, job: Job, run: Run) -> Result:
    session.recording.start()
    for name, value in job.unkept_inputs.items():
        for number, piece in enumerate(pieces_of(value)):
            session.secrets.hide(secret_name_of(name) + f"_LINE_{number}" * bool(number), piece)
    return await pipeline.run(session, PlainHost(), lambda: _Replay(steps=run))


async def _ending(session: Session, job: Job, run: Run, result: Result) -> Ending:
    for number, password in enumerate(session.passwords.texts):
        session.secrets.hide(f"TYPED{f'_{number}' * bool(number)}", password)
    result, mask = pipeline.fit_to_leave(session, result), session.secrets.mask
    # Some rows of a list must not pass for all of it.
    data = [run.named] * bool(run.named) if result.error else run.data
    facts: dict[str, Any] = {
        "inputs": _shown_inputs(job, session),
        "unconfirmed": sum(step.effect not in (None, "confirmed") for step in result.steps),
        "read": [step.content.text for step in result.steps if step.content],
        "data": [{name: mask.text(text) for name, text in record.items()} for record in data],
    }
    if not (error := result.error):
        return Ending(outcome="passed", message="; ".join(run.remarks[:5]), **facts)
    facts |= {"message": error.message, "code": error.code, "reply": render(result), "found": _found(result)}
    outcome = "unknown" if error.sent == "unknown" or run.is_in_doubt else "failed"
    return Ending.model_validate(facts | {"outcome": outcome, "png": await _picture(session, job.flow)})


def _found(result: Result) -> list[str]:
    """The nearest misses, and what the application itself says is wrong."""
    assert result.error
    shown = [element for view in result.observations for element in view.elements]
    telling = [
        own for own in shown if own.role in ("alert", "alertdialog", "dialog") or "invalid" in own.states
    ]
    elements = [own.model_copy(update={"ref": None}) for own in (*result.error.candidates, *telling)]
    return list(dict.fromkeys(map(element_line, elements)))


def _shown_inputs(job: Job, session: Session) -> dict[str, str]:
    """The session's mask leaves out a password that is very short, so those are looked for here."""
    return {
        name: placeholder(name) if value in session.passwords.texts else session.secrets.mask.text(value)
        for name, value in job.kept_inputs.items()
    }


async def _picture(session: Session, flow: Flow) -> bytes | None:
    """Of the window or page in which it stopped, if that is still there."""
    has_pages = any(str(step.arguments["do"]).startswith("browser_") for step in flow.calls())
    for within in filter(None, [session.scope, BROWSER if has_pages else "desktop"]):
        if screenshot := (await call_tool(session, "screenshot", within=within)).screenshot:
            return screenshot.png
    return None
