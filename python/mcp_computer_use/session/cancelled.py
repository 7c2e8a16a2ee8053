"""What calls that got no reply had sent, for the next reply to tell."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..model.lines import caption
from ..model.results import Result

_TIDYING_S = 10
_STEPS_NAMED = 5


@dataclass
class Progress:
    """Of one call."""

    tool: str = ""
    planned: int | None = None
    """How many steps it has, if it is a batch or a flow."""
    done: int = 0
    sent: list[str] = field(default_factory=list)
    under_way: str | None = None
    """The step that may be sending input."""

    def note(self, tool: str, result: Result) -> None:
        self.done, self.under_way = self.done + 1, None
        if result.was_sent() or (result.error and result.error.sent != "no"):
            words = [
                f"{self.done}.",
                result.action or tool,
                caption(result.target) if result.target else None,
            ]
            self.sent.append(" ".join(filter(None, words)))

    def account(self) -> str | None:
        if not (self.sent or self.under_way):
            return None
        parts = [f"an earlier {self.tool} got no reply, since it was cancelled"]
        if self.planned or self.done:
            parts.append(f"{self.done}{f' of {self.planned}' * bool(self.planned)} steps were done")
        if self.sent:
            last = "the last of them " * (len(self.sent) > _STEPS_NAMED)
            parts.append(f"{len(self.sent)} sent input, {last}{'; '.join(self.sent[-_STEPS_NAMED:])}")
        if self.under_way:
            which = f"step {self.done + 1}, {self.under_way}," if self.under_way != self.tool else "it"
            parts.append(f"{which} may have been sent")
        return ". ".join(
            [parts[0], *(part[0].upper() + part[1:] for part in parts[1:]), "Do not just repeat it"]
        )


class Cancellations:
    def __init__(self, notices: list[str]) -> None:
        self._running: dict[asyncio.Event, asyncio.Task[Any] | None] = {}
        self._notices = notices

    @contextlib.contextmanager
    def watching(self, progress: Progress) -> Iterator[None]:
        self._running[ended := asyncio.Event()] = asyncio.current_task()
        try:
            yield
        except asyncio.CancelledError:
            self._notices.extend(filter(None, [progress.account()]))
            raise
        finally:
            del self._running[ended]
            ended.set()

    async def await_tidying(self) -> None:
        """A call that has just been cancelled may still be letting go of its keys."""
        for ended in [ended for ended, task in self._running.items() if task and task.cancelling()]:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), _TIDYING_S)
