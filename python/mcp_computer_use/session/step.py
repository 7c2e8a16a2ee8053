"""What the pipeline needs of a verb, and of the host that called it."""

from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from ..model.results import Result

if TYPE_CHECKING:
    from .pipeline import Call


class Step(Protocol):
    acts: ClassVar[bool]

    @classmethod
    def tool(cls) -> str: ...

    def only_looks(self) -> bool:
        """Whether read-only mode allows it."""

    def seconds(self) -> float | None:
        """How long it may take. None for one that only runs other steps."""

    def arguments(self) -> dict[str, Any]: ...

    async def run(self, call: "Call") -> Result: ...


class Host(Protocol):
    can_ask: bool
    doing: str
    """For the notifications of progress."""

    async def ask(self, question: str) -> bool:
        """Whether the person said yes."""
