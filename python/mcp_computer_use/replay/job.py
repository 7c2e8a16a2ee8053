"""One run of one flow, and how it ended."""

import secrets
from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from ..flows.model import Flow
from ..model.elements import Model
from .rows import Rows

APART: dict[str, Any] = {"desktop": "private", "browser_attach": False}
"""The settings by which jobs that run at once share nothing."""

Outcome = Literal["passed", "failed", "unknown", "not run"]


class Job(Model):
    key: str = Field(default_factory=lambda: secrets.token_hex(8))
    """Names the row in the results. It is random, so that it tells nothing of the inputs."""
    flow: Flow
    row: int | None = None
    inputs: dict[str, str] = Field({}, repr=False)

    @property
    def title(self) -> str:
        return self.flow.name if self.row is None else f"{self.flow.name}, row {self.row}"

    @property
    def kept_inputs(self) -> dict[str, str]:
        return {name: value for name, value in self.inputs.items() if self.flow.inputs[name] is not None}

    @property
    def unkept_inputs(self) -> dict[str, str]:
        """Those that have no value in the flow. Each may be a password."""
        return {name: value for name, value in self.inputs.items() if self.flow.inputs[name] is None}


class Ending(Model):
    outcome: Outcome
    inputs: dict[str, str] = {}
    """Those that may be shown, which only the row's own session can tell."""
    seconds: float = 0
    message: str = ""
    code: str | None = None
    reply: str = ""
    """The whole of it, where the flow stopped."""
    unconfirmed: int = 0
    """How many of the steps that were done nothing has confirmed."""
    found: list[str] = []
    """What was there in place of what a step wanted."""
    read: list[str] = []
    data: list[dict[str, str]] = []
    halts: str = Field("", exclude=True)
    """Why no further row should begin."""
    screenshot: str | None = None
    png: bytes | None = Field(None, exclude=True, repr=False)


def jobs_of(flow: Flow, rows: Rows | None) -> Iterator[Job]:
    for number, cells in rows.items() if rows else [(None, {})]:
        yield Job(flow=flow, row=number, inputs=cells)
