"""Verbs that check a condition."""

from ..model.elements import Element, Search
from ..model.errors import ComputerError
from ..model.facts import fact_of
from ..model.lines import caption
from ..model.names import normalise
from ..model.patterns import Pattern, parse_condition
from ..model.results import Result
from ..session.file_watch import FileWatch
from ..session.pipeline import Call
from ..surfaces.pixels.conditions import ADVICE, Reading, TextWatch
from .base import DEFAULT_TIMEOUT_MS, Timeout, Verb, Within, waiting_seconds


class Wait(Verb):
    """Wait until a pattern holds, such as text "Done" or dialog "Save As" gone."""

    name = "wait"

    until: str
    within: Within = None
    timeout_ms: Timeout = DEFAULT_TIMEOUT_MS

    def check(self) -> None:
        parse_condition(self.until)

    def seconds(self) -> float:
        return waiting_seconds(self.timeout_ms)

    async def run(self, call: Call) -> Result:
        return await _confirm(call, self.until, self.within, self.timeout_ms)


class Verify(Verb):
    """Check now that a pattern holds in the live application, such as textbox "Name" = "Ada"."""

    name = "verify"

    that: str
    within: Within = None

    def check(self) -> None:
        parse_condition(self.that)

    async def run(self, call: Call) -> Result:
        return await _confirm(call, self.that, self.within, 0)


async def searched(
    call: Call, pattern: Pattern, within: str | None, timeout_ms: int
) -> tuple[Search, Reading | None]:
    """Waits until it holds. With what OCR has read, if it took that."""
    session, scope, seconds = call.session, call.within(within), timeout_ms / 1000
    if files := FileWatch.of(pattern, session.settings.readable_folders):
        return await files.wait(seconds), None
    if watch := await TextWatch.begin(session.sight, scope, pattern):
        reading = await watch.wait(scope, seconds)
        return reading.search, reading
    return await session.surface.check(scope, pattern, within in (None, "desktop"), timeout_ms), None


async def _confirm(call: Call, condition: str, within: str | None, timeout_ms: int) -> Result:
    session, pattern, scope = call.session, call.known(parse_condition(condition)), call.within(within)
    search, reading = await searched(call, pattern, within, timeout_ms)
    fact, near = fact_of(pattern, search), reading.near if reading else []
    if fact.holds:
        notes = reading.notes if reading else []
        if pattern.gone:
            notes = notes + _namesakes(pattern, near or await _near_first_step(call, scope, pattern))
        return session.confirm(pattern.source, fact, found=search.matches, notes=notes)
    how = f"did not come to hold within {timeout_ms} ms" if timeout_ms else "does not hold"
    if fact.reason:
        how = f"{how if timeout_ms else 'cannot be seen to hold'} ({fact.reason})"
    advice = ADVICE if near else "observe to see what is there"
    error = ComputerError("CONDITION_FAILED", f"{pattern.source} {how}", advice)
    raise error.amend(candidates=search.matches or near or await call.near(scope, pattern))


async def _near_first_step(call: Call, scope: str | None, pattern: Pattern) -> list[Element]:
    first = pattern.steps[0]
    return await call.near(scope, pattern.model_copy(update={"steps": [first]})) if first.name else []


def _namesakes(pattern: Pattern, near: list[Element]) -> list[str]:
    """A part of a name matches nothing, so it is `gone` even while what was meant is still there."""
    step = pattern.steps[0]
    if not step.name or "*" in step.name:
        return []
    wanted = normalise(step.name)
    near = [each for each in near if step.role in (None, each.role) and "menu" not in each.attributes]
    longer = [each for each in near if wanted in normalise(each.name)]
    if not longer or any(normalise(each.name) == wanted for each in longer):
        return []
    return [f"only whole names match, and {caption(longer[0])} is there; to cover it, add *"]
