from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ..model.errors import ComputerError, Failure, invalid
from ..model.results import Result
from ..session.pipeline import Call
from .base import Verb
from .series import MOST_CHARS, Series, size_of

_FULL = Failure(
    code="LIMIT_EXCEEDED",
    message=f"the steps before it have filled the reply, which holds {MOST_CHARS} characters or 8 pictures",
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
        series, room = Series(call, len(verbs)), MOST_CHARS
        for number, verb in enumerate(verbs, 1):
            place = f"step {number} of {len(verbs)}"
            if room < 0:
                return await series.stopped(Result(error=_FULL), place)
            result = await series.perform(verb, place, is_last=number == len(verbs))
            if result.error:
                return await series.stopped(result, place)
            room -= size_of(result)
        return series.finished(f"batch of {len(verbs)}")

    def parsed(self, offered: list[type[Verb]], check: Callable[[Verb], None] = lambda _: None) -> list[Verb]:
        verbs: list[Verb] = []
        try:
            for arguments in map(dict, self.steps):
                kind = verb_named(offered, arguments.pop("do", ""))
                # A step's schema names every tool's arguments, and some hosts fill in all of them.
                given = {key: own for key, own in arguments.items() if key in kind.model_fields or own}
                check(verb := kind.parse(given))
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
