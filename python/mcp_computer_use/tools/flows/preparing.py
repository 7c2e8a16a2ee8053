"""A flow's steps as verbs, and all that can be found wrong with them without the application."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...flows.filling import filled, filled_pattern, names_used, values_for
from ...flows.model import Flow, FlowStep, calls_in, input_key
from ...flows.naming import names_in
from ...model.errors import ComputerError
from ...model.literal import unmarked
from ...model.patterns import parse_query
from ...system.settings import Settings
from ..base import DEFAULT_TIMEOUT_MS, Verb
from ..batch import Batch, verb_named

_ANY_TEXT = "1"
"""Stands for what a step will read."""


def prepared(flow: Flow, inputs: Mapping[str, str], settings: Settings) -> list[tuple[FlowStep, Verb]]:
    """Each call once, whether or not a run would come to it."""
    values, read = values_for(flow, inputs), dict[str, str]()
    for step in (own for own in calls_in(flow.setup) if names_used(own) & values.keys()):
        raise flow.wrong(
            step.line, "set-up cannot use an input", "it runs once for many rows, so move this to steps"
        )
    setup = list(_prepared(flow, flow.setup, read, settings))
    return [*setup, *_prepared(flow, flow.steps, read | values, settings)]


def _prepared(
    flow: Flow, steps: list[FlowStep], values: dict[str, str], settings: Settings
) -> Iterator[tuple[FlowStep, Verb]]:
    """Adds the names that they read to `values`."""
    for step in steps:
        patterns = {"if": step.condition, "until": step.until, "each": step.each, "next": step.next}
        for key, pattern in patterns.items():
            with _blaming(flow, step, [key]):
                if pattern and (own := filled_pattern(pattern, values)) and key in ("each", "next"):
                    parse_query(own)
        if not step.steps and (verb := verb_of(flow, step, values, settings)):
            yield step, verb
        with _blaming(flow, step, ["as"]):
            names = names_in(step.naming, [*map(input_key, flow.inputs)]) if step.naming else []
        # What a round reads lasts for that round.
        inner = dict(values) if step.repeat else values
        inner |= dict.fromkeys(map(input_key, names), _ANY_TEXT)
        yield from _prepared(flow, step.steps, inner, settings)


@contextlib.contextmanager
def _blaming(flow: Flow, step: FlowStep, keys: list[str]) -> Iterator[None]:
    """Names the line of the last of `keys`, or else of the argument that the error is about."""
    try:
        yield
    except ComputerError as error:
        message = error.failure.message
        named = [own for own in step.lines if re.match(rf'(.* argument ")?{re.escape(own)}\b', message)]
        line = step.lines.get(next(iter(keys[-1:] or named), ""), step.line)
        advice = error.failure.next + ", if, optional, as, collect, next" * (
            "there is no argument" in message
        )
        raise flow.wrong(line, message, advice).amend(code=error.code) from None


def verb_of(flow: Flow, step: FlowStep, values: Mapping[str, str], settings: Settings) -> Verb | None:
    """Typing an empty input is no step."""
    keys, arguments = ["do"], dict[str, Any]()
    with _blaming(flow, step, keys):
        offered = [verb for verb in Batch.verbs if verb.is_offered(settings)]
        kind = verb_named(offered, step.arguments.get("do", ""))
        for key in (own for own in step.arguments if own != "do"):
            keys.append(key)
            arguments[key] = filled(kind.name, key, step.arguments[key], values)
    with _blaming(flow, step, []):
        if "timeout_ms" in kind.model_fields:
            arguments.setdefault("timeout_ms", max(flow.timeout_ms, _own_timeout(kind)))
        is_idle = kind.name == "type" and step.arguments.get("text") and not arguments["text"]
        verb = kind.parse(arguments | ({"text": " "} if is_idle else {}))
    if is_idle:
        return verb.model_copy(update={"text": ""}) if getattr(verb, "submit", False) else None
    # Blank text would count as none, and leave the old clipboard for the next paste.
    if kind.name == "clipboard" and isinstance(text := arguments.get("text"), str):
        return verb.model_copy(update={"text": unmarked(text)})
    return verb


def _own_timeout(kind: type[Verb]) -> int:
    """Only one that is longer than most, as that of a navigation."""
    default: int = kind.model_fields["timeout_ms"].default
    return default if default > DEFAULT_TIMEOUT_MS else 0
