"""Running one job, in a session of its own."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any

import anyio

from ..flows.document import Flow
from ..model.render import render
from ..model.results import Result
from ..model.surface import BROWSER
from ..session import pipeline
from ..session.session import Session
from ..session.step import PlainHost
from ..system.settings import Settings
from ..tools import Verb, offered, parse_call
from ..tools.flow import run_flow
from .hiding import pieces_of, placeholder, secret_name_of
from .job import Ending, Job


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
    session, start = Session(Settings(**{**overrides, **kept}), "fresh"), time.monotonic()
    try:
        for name, value in job.unkept_inputs.items():
            for number, piece in enumerate(pieces_of(value)):
                session.secrets.hide(secret_name_of(name) + f"_LINE_{number}" * bool(number), piece)
        result = await pipeline.run(session, PlainHost(), lambda: _Replay(job=job))
        for number, password in enumerate(session.passwords.texts):
            session.secrets.hide(f"TYPED{f'_{number}' * bool(number)}", password)
        result = pipeline.fit_to_leave(session, result)
        facts: dict[str, Any] = {
            "inputs": _shown_inputs(job, session),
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


def _shown_inputs(job: Job, session: Session) -> dict[str, str]:
    """The session's mask leaves out a password that is very short, so those are looked for here."""
    return {
        name: placeholder(name) if value in session.passwords.texts else session.secrets.mask.text(value)
        for name, value in job.kept_inputs.items()
    }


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
