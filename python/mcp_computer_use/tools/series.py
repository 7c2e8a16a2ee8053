"""Steps that run in one call, as those of a batch or a flow do."""

from ..model.errors import ComputerError
from ..model.firewall import screened
from ..model.judge import overall
from ..model.render import render
from ..model.results import Effect, Result
from ..session.held_values import HeldValues
from ..session.pipeline import Call
from .base import Verb

MOST_CHARS = 200_000
_PICTURE_CHARS = 25_000
"""What a picture that is returned counts as."""


def size_of(result: Result) -> int:
    has_picture = bool(result.screenshot and result.screenshot.inline)
    return len(render(screened(result))) + _PICTURE_CHARS * has_picture


class Series:
    def __init__(self, call: Call, planned: int | None) -> None:
        call.wait_for_target, call.progress.planned = True, planned
        self.done: list[Result] = []
        self._call, self._values = call, HeldValues(call.session.surface)

    async def perform(self, verb: Verb, place: str, is_last: bool) -> Result:
        """Fails where a value that an earlier step has set is lost."""
        call, values = self._call, self._values
        call.host.doing = f"{place}: {verb.tool()}"
        try:
            if verb.acts and verb.name != "set_value":
                await values.check_all(keeps_focus=verb.name in ("key", "type"))
        except ComputerError as error:
            return Result(error=error.failure)
        if (result := await call.perform(verb)).error:
            return result
        try:
            if verb.acts:
                values.note(len(self.done) + 1, call.outcome, is_set=verb.name == "set_value")
            # What was waited for has come after the last action's look.
            if verb.name == "wait":
                await call.look_again()
            if is_last:
                await values.check_all(keeps_focus=True)
        except ComputerError as error:
            failure = error.amend(sent="yes" if result.was_sent() else "no").failure
            return Result(error=failure, password=result.password)
        call.session.shown.note(result)
        self.done.append(result)
        return result

    async def stopped(self, failed: Result, place: str) -> Result:
        """Its `sent` is about all the steps, since that is what a caller would retry."""
        failure, done = failed.error, self.done
        assert failure
        if failure.code == "ELEMENT_NOT_FOUND":
            await self._call.look_again()
        update = {"message": f"{place}: {failure.message}"}
        if any(step.was_sent() for step in done):
            own = {"no": "was not sent", "yes": "was sent", "unknown": "may have been sent"}[failure.sent]
            advice = f"the steps below are done, and step {len(done) + 1} {own}; {failure.next}"
            update |= {"sent": "yes", "next": advice}
        return Result(error=failure.model_copy(update=update), steps=done, password=failed.password)

    def finished(self, label: str) -> Result:
        done, losses = self.done, self._values.losses
        # Nothing tells what a script has done.
        effects: list[Effect] = [step.effect or "unknown" for step in done if step.effect or step.value]
        effect = overall([*effects, "changed"] if losses else effects)
        evidence = next((step.evidence for step in reversed(done) if step.effect), None)
        return Result(
            effect=effect,
            action=label,
            evidence=evidence if effect == "confirmed" else None,
            steps=done,
            notes=losses,
        )
