"""A flow and its YAML. Every scalar stays the text that was typed, and each verb reads its own."""

import io
import re
import unicodedata
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from ..model.elements import Model
from ..model.errors import ComputerError, invalid
from ..model.lines import cut, quote
from ..session.recording import MOST_STEPS

VERSION = 1
TIMEOUT_MS = 10_000
MOST_BYTES = 2_000_000
INPUT_NAME = r"[^\W\d][\w -]{0,63}"

_KEYS = ("version", "description", "inputs", "timeout_ms", "steps")
_QUOTES = "correct the file; a text that begins with a sign, or holds ': ', needs quotes around all of it"


class FlowStep(Model):
    arguments: dict[str, Any]
    """With `do`."""
    fragile: bool = False
    line: int = 0
    lines: dict[str, int] = {}
    """Of each argument."""


class Flow(Model):
    name: str
    description: str = ""
    inputs: dict[str, str | None] = {}
    """Each with the value that it was recorded with, unless that is not to be kept."""
    timeout_ms: int = TIMEOUT_MS
    steps: list[FlowStep]

    def wrong(self, line: int, cause: str, advice: str = "correct the file") -> ComputerError:
        return _wrong(self.name, line, cause, advice)


def input_key(name: str) -> str:
    """The same for `First name` and `first_name`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", name).strip().casefold())


def _wrong(name: str, line: int, cause: str, advice: str) -> ComputerError:
    return invalid(f"flow {quote(name)}, line {line}: {cause}; no step was run", advice)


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
            raise _wrong(name, 1, "it is empty", f"begin it with version: {VERSION}")
        return _flow(name, top)
    except UnicodeDecodeError as error:
        raise _wrong(
            name, source.count(b"\n", 0, error.start) + 1, "it is not UTF-8", "save it as UTF-8"
        ) from None
    except MarkedYAMLError as error:
        mark = error.context_mark if "quoted scalar" in (error.context or "") else error.problem_mark
        raise _wrong(name, mark.line + 1, f"it is not YAML: {error.problem}", _QUOTES) from None
    except (YAMLError, RecursionError) as error:
        line = source.decode("utf-8-sig").count("\n", 0, getattr(error, "position", 0)) + 1
        raise _wrong(name, line, f"it is not YAML: {str(error).splitlines()[0]}", _QUOTES) from None
    except _Fault as fault:
        raise _wrong(name, fault.line, fault.cause, fault.advice) from None


def _flow(name: str, top: Node) -> Flow:
    parts = _mapping(top, "a flow")
    if "version" not in parts:
        raise _Fault(top, "it has no version", f"begin it with version: {VERSION}")
    if (version := _text(parts["version"])) not in (str(VERSION), f"{VERSION}.0"):
        raise _Fault(
            parts["version"],
            f"its version is {quote(cut(version, 20))}, and only {VERSION} is known",
            "upgrade mcp-computer-use",
        )
    for node, _ in top.value:
        if (key := _text(node).lower()) not in _KEYS:
            raise _Fault(node, f"a flow has no {quote(cut(key, 60))}", f"use only {', '.join(_KEYS)}")
    steps = parts.get("steps", top)
    if not (isinstance(steps, SequenceNode) and 0 < len(steps.value) <= MOST_STEPS):
        raise _Fault(
            steps, f"steps must be a list of 1 to {MOST_STEPS} steps, each of which begins with '- do:'"
        )
    timeout = _text(parts["timeout_ms"]) if "timeout_ms" in parts else str(TIMEOUT_MS)
    if not (re.fullmatch(r"[0-9]{1,6}", timeout) and int(timeout) <= 600_000):
        raise _Fault(parts["timeout_ms"], "timeout_ms must be a whole number up to 600000")
    return Flow(
        name=name,
        description=_text(parts["description"]) if "description" in parts else "",
        inputs=_inputs(parts.get("inputs")),
        timeout_ms=int(timeout),
        steps=[_step(node) for node in steps.value],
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


def _step(node: Node) -> FlowStep:
    parts = _mapping(node, "a step")
    arguments = {
        key: [_text(item) for item in value.value] if isinstance(value, SequenceNode) else _text(value)
        for key, value in parts.items()
    }
    fragile = str(arguments.pop("fragile", "no")).lower() not in ("", "no", "false")
    lines = {key: _line(value) for key, value in parts.items()}
    return FlowStep(arguments=arguments, fragile=fragile, line=_line(node), lines=lines)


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
    def kept(value: Any) -> Any:
        """Only double quotes can hold every character, on one line."""
        return (
            DoubleQuotedScalarString(value) if isinstance(value, str) and not value.isprintable() else value
        )

    steps = [
        {key: kept(value) for key, value in step.arguments.items()}
        | ({"fragile": True} if step.fragile else {})
        for step in flow.steps
    ]
    inputs = {"inputs": {name: kept(value) for name, value in flow.inputs.items()}} if flow.inputs else {}
    yaml, stream = YAML(), io.StringIO()
    yaml.width = MOST_BYTES
    yaml.dump({"version": VERSION, **inputs, "steps": steps}, stream)
    return stream.getvalue()
