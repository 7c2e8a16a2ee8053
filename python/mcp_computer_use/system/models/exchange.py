"""What is asked of a model and what it answers, in any protocol."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import NonNegativeInt

UNUSED_KEY = "unused"
"""The libraries want a key, and would look for one in the environment. Ours is put in as a request leaves."""


@dataclass(frozen=True)
class Function:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    """No temperature or `tool_choice` goes with it, since each is refused by some model."""

    system: str
    text: str
    picture: str | None = None
    """A PNG, in base64."""
    functions: list[Function] = field(default_factory=list)

    @property
    def picture_url(self) -> str:
        return f"data:image/png;base64,{self.picture}"


@dataclass(frozen=True)
class Request:
    """The model's request for a function."""

    name: str
    arguments: Any


@dataclass(frozen=True)
class Answer:
    text: str = ""
    requests: list[Request] = field(default_factory=list)
    is_cut: bool = False
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    complaint: str = ""
    """Why the endpoint did not pass on a call that the model wrote."""
