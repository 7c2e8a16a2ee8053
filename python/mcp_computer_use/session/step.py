"""What the session needs to know of a verb, and of the host that called it."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Protocol

TYPES_FROM = {"type": "text", "set_value": "value"}
"""The verbs that enter text, each with the argument that holds it."""
CONTENT = tuple(TYPES_FROM.values())
Ask = Callable[[str], Awaitable[bool]]


class Step(Protocol):
    acts: ClassVar[bool]
    has_steps: ClassVar[bool]
    """It only runs other steps, each with its own deadline and its own line in the audit log."""

    @classmethod
    def tool(cls) -> str: ...

    def only_looks(self) -> bool:
        """Whether read-only mode allows it."""

    def seconds(self) -> float:
        """How long it may take."""

    def arguments(self) -> dict[str, Any]: ...


class Host(Protocol):
    can_ask: bool
    doing: str
    """For the notifications of progress."""

    async def ask(self, question: str) -> bool:
        """Whether the person said yes."""


class PlainHost:
    """A program in the server's own process."""

    doing = ""

    def __init__(self, ask: Ask | None = None) -> None:
        self.can_ask, self._ask = ask is not None, ask

    async def ask(self, question: str) -> bool:
        return self._ask is not None and await self._ask(question) is True
