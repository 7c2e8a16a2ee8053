from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ..model.errors import ComputerError, Failure, invalid
from ..model.firewall import screened
from ..model.judge import overall
from ..model.render import render
from ..model.results import Effect, Result
from ..session.held_values import HeldValues
from ..session.pipeline import Call
from .base import Verb

_MOST_CHARS = 200_000
_PICTURE_CHARS = 25_000
"""What a picture that is returned counts as."""
_FULL = Failure(
    code="LIMIT_EXCEEDED",
    message=f"the steps before it have filled the reply, which holds {_MOST_CHARS} characters or 8 pictures",
    sent="no",
    next="send the rest in another batch",
)


class Batch(Verb):
    """Run steps in order in one call, such as [{"do":"set_value","query":"Name","value":"Ada"},
    {"do":"click","query":"OK"}]. do is a tool's name without computer_. A query waits for its element. Stops
    at the first error."""

    name = "batch"
    acts = True
    has_steps = True
    verbs: ClassVar[list[type[Verb]]] = []
    """What a step may do, where it is offered."""

    steps: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=200)]

    def only_looks(self) -> bool:
        """Each step is checked, before the first is run."""
        return True

    async def run(self, call: Call) -> Result:
        offered = [verb for verb in self.verbs if verb.is_offered(call.session.settings)]
        verbs = self.parsed(offered, call.check_allowed)
        return await run_steps(
            call, verbs, f"batch of {len(verbs)}", lambda number: f"step {number} of {len(verbs)}"
        )

    def parsed(self, offered: list[type[Verb]], check: Callable[[Verb], None] = lambda _: None) -> list[Verb]:
        verbs: list[Verb] = []
        try:
            for arguments in map(dict, self.steps):
                check(verb := verb_named(offered, arguments.pop("do", "")).parse(arguments))
                verbs.append(verb)
        except ComputerError as error:
            message = f"step {len(verbs) + 1}: {error.failure.message}; no step was run"
            raise error.amend(message=message) from None
        return verbs


def verb_named(offered: list[type[Verb]], do: object) -> type[Verb]:
    named = {verb.tool().removeprefix("computer_"): verb for verb in offered}
    if (name := str(do).strip().lower().removeprefix("computer_")) not in named:
        raise invalid(f"do is {name[:100]!r}", f"use one of {', '.join(named)}")
    return named[name]


async def run_steps(call: Call, verbs: list[Verb], label: str, place: Callable[[int], str]) -> Result:
    """`place` names a step by its number."""
    call.wait_for_target, call.progress.planned = True, len(verbs)
    done, room, values = list[Result](), _MOST_CHARS, HeldValues(call.session.surface)
    for number, verb in enumerate(verbs, 1):
        if room < 0:
            return Result(error=_stopped(_FULL, done, place(number)), steps=done)
        call.host.doing = f"{place(number)}: {verb.tool()}"
        result = await _perform(call, verb, number, values, is_last=number == len(verbs))
        if result.error:
            if result.error.code == "ELEMENT_NOT_FOUND":
                await call.look_again()
            error = _stopped(result.error, done, place(number))
            is_in_doubt = result.error.sent == "unknown"
            return Result(error=error, steps=done, step_in_doubt=is_in_doubt, password=result.password)
        call.session.shown.note(result)
        done.append(result)
        has_picture = bool(result.screenshot and result.screenshot.inline)
        room -= len(render(screened(result))) + _PICTURE_CHARS * has_picture
    # Nothing tells what a script has done.
    effects: list[Effect] = [step.effect or "unknown" for step in done if step.effect or step.value]
    effect = overall([*effects, "changed"] if values.losses else effects)
    evidence = next((step.evidence for step in reversed(done) if step.effect), None)
    return Result(
        effect=effect,
        action=label,
        evidence=evidence if effect == "confirmed" else None,
        steps=done,
        notes=values.losses,
    )


async def _perform(call: Call, verb: Verb, number: int, values: HeldValues, is_last: bool) -> Result:
    """Stops where a value that an earlier step has set is lost."""
    try:
        if verb.acts and verb.name != "set_value":
            await values.check_all(keeps_focus=verb.name in ("key", "type"))
    except ComputerError as error:
        return Result(error=error.failure)
    result = await call.perform(verb)
    try:
        if verb.acts and not result.error:
            values.note(number, call.outcome, is_set=verb.name == "set_value")
        # What was waited for has come after the last action's look.
        if verb.name == "wait" and not result.error:
            await call.look_again()
        if is_last and not result.error:
            await values.check_all(keeps_focus=True)
    except ComputerError as error:
        return Result(
            error=error.amend(sent="yes" if result.was_sent() else "no").failure, password=result.password
        )
    return result


def _stopped(failure: Failure, done: list[Result], place: str) -> Failure:
    """`sent` is about all the steps, since that is what a caller would retry."""
    update = {"message": f"{place}: {failure.message}"}
    if any(step.was_sent() for step in done):
        own = {"no": "was not sent", "yes": "was sent", "unknown": "may have been sent"}[failure.sent]
        advice = f"the steps below are done, and step {len(done) + 1} {own}; {failure.next}"
        update |= {"sent": "yes", "next": advice}
    return failure.model_copy(update=update)
