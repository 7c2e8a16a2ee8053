"""Putting inputs into a flow's steps, so that each stays text wherever it lands."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote as percent_encoded

from ..model.errors import invalid
from ..model.lines import cut, quote
from ..model.literal import BRACE, STAR, marked, restored
from ..model.patterns import REF, VISUAL, Step, parse_condition, written
from ..session.recording import PATTERNS
from ..session.step import TYPES_FROM
from .model import INPUT_NAME, Flow, FlowStep, input_key

_PLACEHOLDER = re.compile(rf"\{{{{4}}|\{{\{{\s*({INPUT_NAME}?)\s*(?:\|\s*(\w+)\s*)?\}}\}}")
_KINDS = {
    "number": re.compile(r"([^=\t\r\n\d]{0,4}\d[\d\u00a0\u202f .,'’/:-]*[^\t\r\n\d]{0,4})?"),
    "formula": re.compile(r"[^\t\r\n]*"),
}
"""What an author may say that an input is, which a spreadsheet then reads as it would a person's typing."""
_TYPED = TYPES_FROM | {"clipboard": "text"}
"""Where `{{secret:NAME}}` means something."""
_PLAIN = ("text", "open", "app", "bounds", "range", "description")
_OF_A_SESSION = ("target", "capture", "cursor")


def values_for(flow: Flow, given: Mapping[str, str]) -> dict[str, str]:
    """All inputs or none, so that a recorded value is never entered beside new ones by oversight."""
    values, names = {input_key(name): value for name, value in given.items()}, ", ".join(flow.inputs)
    advice = f"pass each of {names}" if names else "pass no inputs"
    if len(values) < len(given):
        raise invalid("an input is given twice", advice)
    if strays := [name for name in given if input_key(name) not in map(input_key, flow.inputs)]:
        raise invalid(f"flow {quote(flow.name)} has no input {quote(cut(strays[0], 70))}", advice)
    if not given:
        values = {input_key(name): value for name, value in flow.inputs.items() if value is not None}
    if missing := [name for name in flow.inputs if input_key(name) not in values]:
        raise invalid(f"flow {quote(flow.name)} needs the input {quote(missing[0])}", advice)
    return values


def names_used(step: FlowStep, but: str = "") -> set[str]:
    texts = (own for key, own in step.arguments.items() if isinstance(own, str) and key != but)
    return {input_key(match[1]) for text in texts for match in _PLACEHOLDER.finditer(text) if match[1]}


def filled(do: str, key: str, template: Any, values: Mapping[str, str]) -> Any:
    """One argument, as its verb takes it."""
    if key in _OF_A_SESSION or (key == "within" and REF.fullmatch(str(template).strip())):
        raise invalid(
            f"{key} holds a ref, which lasts only for one session", "use a query, an application or a title"
        )
    if not isinstance(template, str):
        return template
    if key in PATTERNS and template.strip():
        return filled_pattern(template, values)
    if _TYPED.get(do) == key:
        return _fill(template, values, _typed)
    if key == "url":
        return restored(
            _fill(
                template, values, lambda value, at: percent_encoded(value, safe="") if at.start() else value
            )
        )
    if key in _PLAIN:
        return restored(_fill(template, values, lambda value, _: value))
    if key != "script" and any(match[1] for match in _PLACEHOLDER.finditer(template)):
        raise invalid(
            f"{key} cannot hold an input, since it is not text", "type the input with type or set_value"
        )
    return template


def _typed(value: str, placeholder: re.Match[str]) -> str:
    value = value.replace("{", BRACE)
    return value if placeholder[2] else marked(value)


def _fill(template: str, values: Mapping[str, str], guard: Callable[[str, re.Match[str]], str]) -> str:
    def replacement(match: re.Match[str]) -> str:
        if not match[1]:
            return BRACE * 2
        if input_key(match[1]) not in values:
            raise invalid(
                f"there is no input {quote(match[1])}, and no step before it has read one",
                "add it under inputs, name a read with as, or write {{{{ for a plain {{",
            )
        value, kind = values[input_key(match[1])], (match[2] or "").lower()
        if kind and kind not in _KINDS:
            raise invalid(f"an input cannot be a {quote(kind)}", "write {{name|number}} or {{name|formula}}")
        if kind and not _KINDS[kind].fullmatch(value):
            raise invalid(f"the input {quote(match[1])} is no {kind}", "correct its value")
        return guard(value, match)

    return _PLACEHOLDER.sub(replacement, template)


def filled_pattern(template: str, values: Mapping[str, str]) -> str:
    """It is parsed first, so that no input can change its shape."""
    pattern = parse_condition(template)
    if VISUAL.match(template) or any(step.ref for step in pattern.steps):
        raise invalid("a ref lasts only for one session", "name the element by its role and its name")
    if not _PLACEHOLDER.search(template):
        return template
    return written([filled_step(step, values) for step in pattern.steps], pattern.gone)


def filled_step(step: Step, values: Mapping[str, str]) -> Step:
    def fill(text: str | None) -> str | None:
        return text and _fill(text, values, lambda value, _: value.replace("{", BRACE).replace("*", STAR))

    attributes = {key: fill(text) for key, text in step.attributes.items()}
    return step.model_copy(
        update={"name": fill(step.name), "value": fill(step.value), "attributes": attributes}
    )
