"""Having the agent do a flow's step that has stopped, and proposing what it did as a change to the flow."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from mcp import Client

from ..flows import store
from ..flows.composing import Composer
from ..flows.filling import filled, names_used
from ..flows.model import Flow, FlowStep, input_key
from ..flows.passwords import retyped
from ..model.errors import ComputerError, Failure, invalid
from ..model.literal import restored
from ..model.patterns import is_on_a_page
from ..model.results import Result
from ..server.app import server_of
from ..session.pipeline import Call
from ..session.recording import Deed
from ..system.settings import SettingsError
from ..tools.flows.looking import fact
from .computer import Computer
from .options import PREFIX, read_options
from .run import Agent

_BUDGET = {"max_steps": 8, "max_seconds": 120, "max_tokens": 100_000}
_MOST_TRIES = 3
_CHECKING_MS = 10_000
_MENDABLE = ("ELEMENT_NOT_FOUND", "AMBIGUOUS_TARGET", "NOT_ACTIONABLE", "WINDOW_NOT_FOUND")
"""A refusal by policy is not to be got around."""
_GOAL = """A saved sequence of steps has stopped, since the application has changed. This step was not sent:
{step}
The error was: {error}
Find what now stands for that control, and do this one step with the same values. Do nothing that would come \
after it. If the value or the record itself is missing, give up: never choose another."""


class Mender:
    def __init__(self, files: list[Path], propose: Callable[[str], None]) -> None:
        try:
            options = read_options()
        except SettingsError as error:
            raise invalid(str(error)) from None
        if missing := [PREFIX + name.upper() for name in options.missing()]:
            raise invalid(f"--mend needs a model, and there is no {' and no '.join(missing)}", "set it")
        budget = {name: most for name, most in _BUDGET.items() if name not in options.model_fields_set}
        self._options, self._propose = options.model_copy(update=budget), propose
        self._files, self._tries = {file.stem: file for file in files}, 0

    async def mend(
        self, call: Call, flow: Flow, step: FlowStep, values: Mapping[str, str], failure: Failure
    ) -> Result | None:
        """A row whose agent has sent anything that cannot stand for the step is left in doubt."""
        session, do, scope = call.session, step.arguments["do"], call.session.scope
        arguments = {key: filled(do, key, own, values) for key, own in step.arguments.items()}
        shown = {key: session.masked(restored(str(own))) for key, own in arguments.items()}
        # A model must not see an input that is not to be kept, and so could not enter it.
        unkept = {input_key(name) for name, value in flow.inputs.items() if value is None}
        if failure.code not in _MENDABLE or self._tries == _MOST_TRIES or names_used(step) & unkept:
            return None
        self._tries += 1
        goal = _GOAL.format(step=json.dumps(shown, ensure_ascii=False), error=session.masked(failure.message))
        conclusion, deeds = await self._attempt(call, goal)
        if not (deeds or session.recording.half_done):
            return Result(
                error=failure.model_copy(
                    update={"message": f"{failure.message}; the agent sent nothing: {conclusion}"}
                )
            )
        try:
            if conclusion or not deeds or session.recording.half_done:
                raise invalid(conclusion or "one of its actions failed after it was sent")
            if (expect := arguments.get("expect")) and not (
                await fact(call, expect, None, _CHECKING_MS)
            ).holds:
                raise invalid(f"{shown['expect']} does not hold after it")
            diff = store.propose(
                self._files[flow.name], step, _in_place_of(step, deeds, values, session.secrets.values, scope)
            )
        except ComputerError as error:
            message = f"{failure.message}; the agent acted, and did not mend it: {error.failure.message}"
            return Result(error=failure.model_copy(update={"message": message, "sent": "unknown"}))
        self._propose(f"the agent has mended a step; read {diff}, accept it, then pass --resume")
        return Result(effect="changed", action="a step that the agent mended")

    async def _attempt(self, call: Call, goal: str) -> tuple[str, list[Deed]]:
        """Why it did not succeed, if so, and the actions that it took."""
        session = call.session
        surface = "browser" if is_on_a_page(session.scope) else "desktop"
        agent = Agent(goal, self._options.model_copy(update={"surface": surface}))
        session.recording.start()
        call.end_turn()
        try:
            async with server_of(session) as server, Client(server) as client:
                state = await agent.run(Computer(client, has_vision=False))
        finally:
            await call.take_turn()
        deeds = [
            own
            for own in session.recording.deeds
            if own.do not in ("read", "wait", "verify", "browser_launch")
        ]
        return "" if state.status == "done" else state.conclusion or state.status, retyped(
            deeds, session.password_fields.refs
        )


def _in_place_of(
    step: FlowStep,
    deeds: list[Deed],
    values: Mapping[str, str],
    secrets: Mapping[str, str],
    scope: str | None,
) -> list[FlowStep]:
    """They keep its conditions."""
    inputs = {name: values[name] for name in names_used(step) if values[name].strip()}
    scope = None if "within" in step.arguments else scope
    *others, last = [own for _, own in Composer(deeds, inputs, {}, secrets).recorded(scope)]
    used = {name for own in (*others, last) for name in names_used(own, but="expect")}
    if lost := (names_used(step, but="expect") & inputs.keys()) - used:
        raise invalid(f"its steps do not use {', '.join(sorted(lost))}")
    kept = {key: step.arguments[key] for key in ("expect", "timeout_ms") if key in step.arguments}
    steps = [*others, last.model_copy(update={"arguments": last.arguments | kept})]
    return [own.model_copy(update={"condition": step.condition, "optional": step.optional}) for own in steps]
