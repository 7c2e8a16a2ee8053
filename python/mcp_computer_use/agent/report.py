"""A run as text for a terminal."""

import re
from collections.abc import Iterator

from ..model.lines import cut
from .state import Recovery, Step, TaskState
from .tools import compact

_ENDINGS = {"gave_up": "gave up", "over_budget": "over budget"}
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Progress:
    """Gives the lines about what has happened since it was last asked."""

    def __init__(self) -> None:
        self._steps = self._recoveries = 0

    def news(self, state: TaskState) -> Iterator[str]:
        steps, self._steps = state.steps[self._steps :], len(state.steps)
        recoveries, self._recoveries = state.recoveries[self._recoveries :], len(state.recoveries)
        for line in [*(line for step in steps for line in _step(step)), *map(_recovery, recoveries)]:
            yield _printable(line)


def _step(step: Step) -> Iterator[str]:
    yield f"{step.number:>3} {step.phase:<8} {step.tool} {cut(compact(step.arguments), 200)}"
    yield from (f"{'':13}{line}" for line in [step.reply, *step.changes])


def _recovery(recovery: Recovery) -> str:
    return (
        f"{'':13}retry {recovery.attempt} of {recovery.limit}, {recovery.kind}: {cut(recovery.reason, 200)}"
    )


def report(state: TaskState) -> str:
    return _printable("\n".join(_report(state)))


def _report(state: TaskState) -> Iterator[str]:
    used, context = state.telemetry, state.context
    yield f"{_ENDINGS.get(state.status, state.status)}: {state.conclusion}\n"
    rows = [("task", state.goal), ("progress", state.progress), *(("noted", fact) for fact in state.facts)]
    rows += [("evidence", f"{each.ref}: {each.condition}") for each in state.evidence if each.is_cited]
    parts = ", ".join(f"{name} {tokens:,}" for name, tokens in context.parts.items())
    about = "about " * used.tokens_are_estimated
    sent = "was sent" if state.sent_input else "none was sent"
    rows += [
        ("input", "the last action was cut off, and may have had an effect" if state.was_cut_off else sent),
        ("context", parts and f"at most {context.largest:,} of {context.window:,} tokens: {parts}"),
        ("steps", f"{used.steps} in {used.seconds:.1f} s, with {len(state.recoveries)} recoveries"),
        ("model", f"{used.model_calls} calls in {used.model_seconds:.1f} s, {used.pictures} with a picture"),
        ("tokens", f"{about}{used.prompt_tokens:,} in, {used.completion_tokens:,} out"),
        ("computer", f"{used.tool_calls} calls in {used.tool_seconds:.1f} s"),
    ]
    yield from (f"{name:<9} {' '.join(text.split())}" for name, text in rows if text)


def _printable(text: str) -> str:
    """A model's or a page's text must not steer the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def question(text: str) -> str:
    return f"{_printable(text)} [y/N] "
