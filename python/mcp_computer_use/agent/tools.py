"""The tools that the model is offered in each phase."""

import json
from typing import Annotated, Any

from mcp.types import Tool
from pydantic import Field

from ..server.tools import TOOLS, describe
from ..system.models.exchange import Function
from ..tools import Verb
from .options import Surface
from .state import Phase

_MOST_CONCLUSION_CHARS = 20_000


class Own(Verb):
    """Answered by the agent, not by the server."""

    @classmethod
    def tool(cls) -> str:
        return cls.name


class Finish(Own):
    """End the task as done. summary is the result, for the person. evidence lists the fresh evidence_N that
    show it."""

    name = "finish"

    summary: Annotated[str, Field(max_length=_MOST_CONCLUSION_CHARS)]
    evidence: Annotated[list[str], Field(max_length=20)] = []


class GiveUp(Own):
    """End the task as not done."""

    name = "give_up"

    reason: Annotated[str, Field(max_length=_MOST_CONCLUSION_CHARS)]


SURFACE_TOOLS = {
    "desktop": {"list": ["computer_windows"], "open": ["computer_launch"], "observe": ["computer_observe"]},
    "browser": {"list": ["browser_pages"], "open": ["browser_navigate"], "observe": ["browser_observe"]},
    "both": {
        "list": ["computer_windows", "browser_pages"],
        "open": ["computer_launch", "browser_navigate"],
        "observe": ["computer_observe"],
    },
}
_PHASES: dict[Phase, str] = {
    "discover": "list open observe",
    "act": "click type set_value key scroll batch read verify open",
    "settle": "observe wait verify read screenshot",
    "recover": "list observe resolve click key action screenshot",
}
_ON_PIXELS = "locate screenshot"
_ONLY_IN_A_BATCH = "drag select_text action wait resolve observe list clipboard"
# The agent starts and ends the browser, and the rest is of no use to a task.
_WITHHELD = ("browser_launch", "browser_close", "browser_evaluate", "computer_capabilities", "computer_flow")
_SHARED = {"target", "query", "x", "y", "within", "capture", "expect", "timeout_ms", "max_chars", "cursor"}
MEMO = {"progress": {"type": "string"}, "note": {"type": "string"}}


class Toolbox:
    def __init__(self, listed: list[Tool], surface: Surface, sees: bool, locates: bool) -> None:
        unusable = [*_WITHHELD, *["computer_screenshot"] * (not sees), *["computer_locate"] * (not locates)]
        own: list[type[Verb]] = [Finish, GiveUp]
        self._names = SURFACE_TOOLS[surface]
        self._tools = {tool.name: tool for tool in listed if tool.name not in unusable}
        self.verbs = {name: TOOLS[name] for name in self._tools} | {verb.tool(): verb for verb in own}
        self._tools |= {verb.tool(): describe(verb.tool(), verb) for verb in own}

    def withdraw(self, name: str) -> None:
        self.verbs.pop(name, None)

    def offer(self, phase: Phase, has_pixels: bool, has_evidence: bool, failed: str | None) -> list[Function]:
        """`failed` is the tool to recover from, which may only need other arguments."""
        names = self._named(_PHASES[phase] + f" {_ON_PIXELS}" * has_pixels)
        names += [failed] if failed and failed in self.verbs else []
        names += ["finish"] * has_evidence + ["give_up"]
        return [self._function(name) for name in dict.fromkeys(names)]

    def _named(self, words: str) -> list[str]:
        names = (name for word in words.split() for name in self._names.get(word, [f"computer_{word}"]))
        return [name for name in names if name in self.verbs]

    def _function(self, name: str) -> Function:
        tool = self._tools[name]
        description, properties = tool.description or "", tool.input_schema["properties"]
        if name == "computer_batch":
            further = self._named(f"{_ONLY_IN_A_BATCH} {_ON_PIXELS}")
            description += f" Further steps: {', '.join(map(self._signature, further))}."
            # Some endpoints would take an object without properties for an empty one.
            step = {"type": "object", "properties": {"do": {"type": "string"}}, "additionalProperties": True}
            properties = {"steps": {"type": "array", "items": step}}
        memo = {} if issubclass(self.verbs[name], Own) else MEMO
        parameters = tool.input_schema | {"properties": properties | memo}
        return Function(name, description, parameters)

    def _signature(self, name: str) -> str:
        schema = self._tools[name].input_schema
        own = [
            each for each in schema["properties"] if each not in _SHARED or each in schema.get("required", [])
        ]
        where = ["target or query"] * ("target" in schema["properties"])
        return f"{name.removeprefix('computer_')}({', '.join(where + own)})"


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
