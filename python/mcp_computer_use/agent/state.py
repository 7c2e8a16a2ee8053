"""All that the agent remembers of a task. A turn's context is built from it, and it is the final report."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

Phase = Literal["discover", "act", "settle", "recover"]
Status = Literal["running", "done", "gave_up", "stopped", "over_budget", "failed"]

MOST_GOAL_CHARS = 20_000
MOST_FACTS = 200


class Step(BaseModel):
    number: int
    phase: Phase
    tool: str
    arguments: dict[str, Any] = {}
    outcome: str
    """An effect, an error's code, or one of `read`, `refused`, `rejected`, `done` and `gave_up`."""
    reply: str
    """Its first line."""
    changes: list[str] = []


class Recovery(BaseModel):
    step: int
    kind: str
    reason: str
    attempt: int
    limit: int
    is_before_call: bool
    """The model had not answered yet."""


class Evidence(BaseModel):
    ref: str
    step: int
    condition: str
    within: str | None = None
    is_fresh: bool = True
    is_cited: bool = False
    """The task was finished on it, and it was checked again then."""


class Profile(BaseModel):
    """Of the context, in estimated tokens."""

    window: int
    largest: int = 0
    parts: dict[str, int] = {}
    """Of the largest turn."""
    mean: int = 0


class Telemetry(BaseModel):
    steps: int = 0
    seconds: float = 0
    """Less the time spent paused or waiting for the person."""
    model_calls: int = 0
    model_seconds: float = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    tokens_are_estimated: bool = False
    pictures: int = 0
    tool_calls: int = 0
    """The agent's own looks are among them."""
    tool_seconds: float = 0
    reply_bytes: int = 0
    """Of the text of those calls' replies."""

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


class TaskState(BaseModel):
    version: Literal[1] = 1
    goal: str
    status: Status = "running"
    conclusion: str = ""
    """The model's summary, or why the run has ended."""
    phase: Phase = "discover"
    progress: str = ""
    facts: list[str] = []
    sent_input: bool = False
    """Also if some only may have been."""
    was_cut_off: bool = False
    """The run ended during an action, which may have had an effect."""
    was_paused: bool = False
    """So the evidence may be of what the person has done."""
    observation: str = ""
    steps: list[Step] = []
    recoveries: list[Recovery] = []
    evidence: list[Evidence] = []
    files: list[str] = []
    """Those that were downloaded or that a condition has found, and that are still there."""
    context: Profile
    telemetry: Telemetry = Field(default_factory=Telemetry)
    earlier: list[str] = Field([], exclude=True)
    """A line for each earlier task of the conversation."""
    last_reply: str = Field("", exclude=True)
    objection: str = Field("", exclude=True)
    """To the model's last answer, which therefore had no reply."""
    picture: str | None = Field(None, exclude=True, repr=False)

    def note(self, progress: str, fact: str) -> None:
        self.progress = progress or self.progress
        if fact:
            self.facts = [*(each for each in self.facts if each != fact), fact][-MOST_FACTS:]


def check_goal(typed: str) -> str:
    if not (goal := typed.strip()):
        raise ValueError("the task is empty")
    if len(goal) > MOST_GOAL_CHARS:
        raise ValueError(f"a task may have {MOST_GOAL_CHARS:,} characters")
    if re.search("[\ud800-\udfff]", goal):
        raise ValueError("the task must be UTF-8 text")
    return goal


Goal = Annotated[str, AfterValidator(check_goal)]


class Ending(Exception):
    def __init__(self, status: Status, conclusion: str) -> None:
        super().__init__(conclusion)
        self.status = status
