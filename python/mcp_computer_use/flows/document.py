"""A flow and its YAML. Every scalar stays the text that was typed, and each verb reads its own."""

import io
import math
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from ..model.errors import ComputerError
from ..model.lines import cut, quote
from ..session.recording import MOST_STEPS
from .model import INPUT_NAME, TIMEOUT_MS, Flow, FlowStep, input_key, wrong_flow

VERSION = 2
MOST_BYTES = 2_000_000

_MOST_ROUNDS = 10_000
_DEEPEST = 4
_KEYS = ("version", "description", "inputs", "timeout_ms", "setup", "steps")
_OF_A_CALL = {"if": "condition", "as": "naming"} | {
    key: key for key in ("collect", "next", "optional", "fragile")
}
_OF_A_GROUP = {"if": "condition", "as": "naming", "until": "until", "each": "each"}
_QUOTES = (
    "check its indentation; a text that begins with a sign, or holds ': ' or braces, needs quotes around it"
)


class _Fault(Exception):
    def __init__(self, node: Node, cause: str, advice: str = "correct the file") -> None:
        self.line, self.cause, self.advice = _line(node), cause, advice


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


def parse(name: str, source: bytes) -> Flow:
    if len(source) > MOST_BYTES:
        raise ComputerError("LIMIT_EXCEEDED", f"a flow may have {MOST_BYTES} bytes", "split it")
    try:
        top = YAML(typ="base", pure=True).compose(source.decode("utf-8-sig"))
        if top is None:
            raise wrong_flow(name, 1, "it is empty", f"begin it with version: {VERSION}")
        return _flow(name, top)
    except UnicodeDecodeError as error:
        raise wrong_flow(
            name, source.count(b"\n", 0, error.start) + 1, "it is not UTF-8", "save it as UTF-8"
        ) from None
    except MarkedYAMLError as error:
        mark = error.context_mark if "quoted scalar" in (error.context or "") else error.problem_mark
        raise wrong_flow(name, mark.line + 1, f"it is not YAML: {error.problem}", _QUOTES) from None
    except (YAMLError, RecursionError) as error:
        line = source.decode("utf-8-sig").count("\n", 0, getattr(error, "position", 0)) + 1
        raise wrong_flow(name, line, f"it is not YAML: {str(error).splitlines()[0]}", _QUOTES) from None
    except _Fault as fault:
        raise wrong_flow(name, fault.line, fault.cause, fault.advice) from None


def _flow(name: str, top: Node) -> Flow:
    parts = _mapping(top, "a flow")
    if "version" not in parts:
        raise _Fault(top, "it has no version", f"begin it with version: {VERSION}")
    # The second has only added keys to the first.
    if (version := _text(parts["version"])).removesuffix(".0") not in ("1", "2"):
        raise _Fault(
            parts["version"],
            f"its version is {quote(cut(version, 20))}, and the newest known is {VERSION}",
            "upgrade mcp-computer-use",
        )
    for node, _ in top.value:
        if (key := _text(node).lower()) not in _KEYS:
            raise _Fault(node, f"a flow has no {quote(cut(key, 60))}", f"use only {', '.join(_KEYS)}")
    setup = _steps(parts["setup"], "setup") if "setup" in parts else []
    steps = _steps(parts.get("steps", top), "steps")
    timeout = _text(parts["timeout_ms"]) if "timeout_ms" in parts else str(TIMEOUT_MS)
    if not (re.fullmatch(r"[0-9]{1,6}", timeout) and int(timeout) <= 600_000):
        raise _Fault(parts["timeout_ms"], "timeout_ms must be a whole number up to 600000")
    return Flow(
        name=name,
        description=_text(parts["description"]) if "description" in parts else "",
        inputs=_inputs(parts.get("inputs")),
        timeout_ms=int(timeout),
        setup=setup,
        steps=steps,
    )


def _inputs(node: Node | None) -> dict[str, str | None]:
    inputs: dict[str, str | None] = {}
    for name, value in ({} if node is None or _is_absent(node) else _mapping(node, "inputs", str)).items():
        if not re.fullmatch(INPUT_NAME, name):
            raise _Fault(
                value, f"the input {quote(cut(name, 70))} needs a name of letters, digits and spaces"
            )
        if input_key(name) in map(input_key, inputs):
            raise _Fault(value, f"the input {quote(name)} is there twice")
        inputs[name] = None if _is_absent(value) else _text(value)
    return inputs


def _steps(node: Node, what: str, rounds: tuple[int, ...] = ()) -> list[FlowStep]:
    """`rounds` are those of each group around them."""
    if not (isinstance(node, SequenceNode) and 0 < len(node.value) <= MOST_STEPS):
        raise _Fault(
            node, f"{what} must be a list of 1 to {MOST_STEPS} steps, each of which begins with '- do:'"
        )
    return [_step(each, rounds) for each in node.value]


def _step(node: Node, rounds: tuple[int, ...]) -> FlowStep:
    parts = _mapping(node, "a step")
    lines = {key: _line(value) for key, value in parts.items()}
    is_group = "do" not in parts and any(key in parts for key in ("steps", "repeat", "each"))
    fields: dict[str, Any] = {"line": _line(node), "lines": lines, "last_line": _last_line(node)}
    for key, field in (_OF_A_GROUP if is_group else _OF_A_CALL).items():
        if key in parts:
            value = parts.pop(key)
            fields[field] = _is_on(value) if FlowStep.model_fields[field].annotation is bool else _text(value)
            if fields[field] == "":
                raise _Fault(value, f"{key} is empty")
    return _group(node, parts, fields, rounds) if is_group else _call(node, parts, fields)


def _call(node: Node, parts: dict[str, Node], fields: dict[str, Any]) -> FlowStep:
    if stray := next((key for key in ("repeat", "each", "steps") if key in parts), None):
        raise _Fault(
            parts[stray], f"{stray} does not go with do", "begin a group with '- repeat:' or '- if:'"
        )
    step = FlowStep(arguments={key: _argument(key, value) for key, value in parts.items()}, **fields)
    is_read = str(step.arguments.get("do")).lower().removeprefix("computer_") == "read"
    if (step.naming or step.collect or step.next) and not is_read:
        raise _Fault(node, "as, collect and next go only with 'do: read'")
    if step.naming and (step.collect or step.next):
        raise _Fault(node, "as names one text, and not rows", "name their parts with columns")
    return step.model_copy(update={"collect": True}) if step.next else step


def _argument(key: str, node: Node) -> Any:
    if key == "columns":
        return {name: _text(value) for name, value in _mapping(node, key, str).items()}
    return [_text(item) for item in node.value] if isinstance(node, SequenceNode) else _text(node)


def _group(node: Node, parts: dict[str, Node], fields: dict[str, Any], rounds: tuple[int, ...]) -> FlowStep:
    steps, bound = parts.pop("steps", node), parts.pop("repeat", None)
    for key, value in parts.items():
        advice = "use only if, repeat, until, each, as and steps"
        raise _Fault(value, f"a group has no {quote(cut(key, 60))}", advice)
    if bound or "until" in fields or "each" in fields:
        if not (bound and re.fullmatch("0*[1-9][0-9]{0,8}", _text(bound))):
            advice = "give it the most rounds that it may take, as in 'repeat: 50'"
            raise _Fault(bound or node, "this repeat could go on for ever", advice)
        fields["repeat"] = int(_text(bound))
    if ("each" in fields) != ("naming" in fields):
        raise _Fault(node, "each and as go together", "name the match with as, and use {{that name}} below")
    rounds = (*rounds, fields.get("repeat", 1))
    if len(rounds) > _DEEPEST:
        raise _Fault(node, f"groups may lie {_DEEPEST} deep")
    if math.prod(rounds) > _MOST_ROUNDS:
        raise _Fault(bound or node, f"these steps could run more than {_MOST_ROUNDS:,} times", "repeat less")
    return FlowStep(steps=_steps(steps, "a group's steps", rounds), **fields)


def _is_on(node: Node) -> bool:
    if (word := _text(node).lower()) not in ("", "no", "false", "off", "yes", "true", "on"):
        raise _Fault(node, f"{quote(cut(word, 20))} is neither true nor false")
    return word in ("yes", "true", "on")


def _last_line(node: Node) -> int:
    """A mapping's own end lies past the comments after it."""
    if not isinstance(node, MappingNode | SequenceNode) or node.flow_style:
        return int(node.end_mark.line) + bool(node.end_mark.column)
    last = node.value[-1]
    return _last_line(last[1] if isinstance(node, MappingNode) else last)


def _mapping(node: Node, what: str, spelling: Any = str.lower) -> dict[str, Node]:
    if not isinstance(node, MappingNode):
        raise _Fault(node, f"{what} must be lines of the form 'name: value'")
    parts: dict[str, Node] = {}
    for key, value in node.value:
        if (name := spelling(_text(key))) in parts:
            raise _Fault(
                key, f"{quote(cut(name, 60))} is there twice", "remove one, or begin a new step with '- '"
            )
        parts[name] = value
    return parts


def _is_absent(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not (node.value or node.style)


def _text(node: Node) -> str:
    # YAML would drop the first word of `&more` and of `!important`.
    if node.anchor or node.ctag.handle:
        raise _Fault(node, "a flow has no anchors or tags", _QUOTES)
    if isinstance(node, ScalarNode):
        return str(node.value)
    # Without quotes, YAML takes {{name}} for a mapping in a mapping.
    inner = node
    for _ in range(2):
        is_lone_key = (
            isinstance(inner, MappingNode) and len(inner.value) == 1 and _is_absent(inner.value[0][1])
        )
        inner = inner.value[0][0] if is_lone_key else node
    if not isinstance(inner, ScalarNode):
        raise _Fault(node, "a text belongs here", _QUOTES)
    return f"{{{{{inner.value}}}}}"


def dump(flow: Flow) -> str:
    parts = {"inputs": _kept(flow.inputs), "setup": _written(flow.setup), "steps": _written(flow.steps)}
    return _yaml({"version": VERSION} | {key: part for key, part in parts.items() if part})


def dump_steps(steps: list[FlowStep]) -> str:
    return _yaml(_written(steps))


def _written(steps: list[FlowStep]) -> list[dict[str, Any]]:
    def keys(step: FlowStep) -> dict[str, Any]:
        return {key: getattr(step, field) for key, field in _OF_A_CALL.items() if getattr(step, field)}

    return [_kept(step.arguments | keys(step)) for step in steps]


def _kept(value: Any) -> Any:
    """Only double quotes can hold every character, on one line."""
    if isinstance(value, dict):
        return {key: _kept(own) for key, own in value.items()}
    return DoubleQuotedScalarString(value) if isinstance(value, str) and not value.isprintable() else value


def _yaml(content: object) -> str:
    yaml, stream = YAML(), io.StringIO()
    yaml.width = MOST_BYTES
    yaml.dump(content, stream)
    return stream.getvalue()
