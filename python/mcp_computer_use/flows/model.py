"""A flow, as its file gives it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from ..model.elements import Model
from ..model.errors import ComputerError, invalid
from ..model.lines import quote

TIMEOUT_MS = 10_000
INPUT_NAME = r"[^\W\d][\w -]{0,63}"


class FlowStep(Model):
    """One call, or a group of steps."""

    arguments: dict[str, Any] = {}
    """With `do`. A group has none."""
    condition: str | None = None
    optional: bool = False
    naming: str | None = None
    """The name of what it reads or of each match, or a text with a `{{name}}` for each part."""
    collect: bool = False
    next: str | None = None
    """The control that leads to more rows."""
    repeat: int | None = None
    until: str | None = None
    each: str | None = None
    steps: list["FlowStep"] = []
    fragile: bool = False
    line: int = 0
    lines: dict[str, int] = {}
    """Of each key."""
    last_line: int = 0


class Flow(Model):
    name: str
    description: str = ""
    inputs: dict[str, str | None] = {}
    """Each with the value that it was recorded with, unless that is not to be kept."""
    timeout_ms: int = TIMEOUT_MS
    setup: list[FlowStep] = []
    steps: list[FlowStep]

    def wrong(self, line: int, cause: str, advice: str = "correct the file") -> ComputerError:
        return wrong_flow(self.name, line, cause, advice)

    def calls(self) -> list[FlowStep]:
        return list(calls_in(self.setup + self.steps))


def calls_in(steps: Iterable[FlowStep]) -> Iterator[FlowStep]:
    for step in steps:
        yield from calls_in(step.steps) if step.steps else [step]


def input_key(name: str) -> str:
    """The same for `First name` and `first_name`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", name).strip().casefold())


def wrong_flow(name: str, line: int, cause: str, advice: str) -> ComputerError:
    return invalid(f"flow {quote(name)}, line {line}: {cause}; no step was run", advice)
