"""What one task of a conversation leaves to the next."""

from dataclasses import dataclass, field

from ..model.lines import cut, quote
from ..model.passwords import Passwords
from .state import TaskState

_TASKS_KEPT = 50
_CHARS_KEPT = 600


@dataclass
class Memory:
    tasks: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    scope: str | None = None
    """The window or page that was last observed."""
    passwords: Passwords = field(default_factory=Passwords)

    def add(self, state: TaskState) -> None:
        goal, conclusion = (quote(cut(text, _CHARS_KEPT)) for text in (state.goal, state.conclusion))
        line = f"{goal} -> {state.status}: {conclusion}"
        if state.status != "done" and state.progress:
            line += f"; progress: {quote(state.progress)}"
        line += "; its last action was cut off, and may have had an effect" * state.was_cut_off
        line += "".join(f"; file {quote(path)}" for path in state.files[-5:])
        self.tasks, self.facts = [*self.tasks, line][-_TASKS_KEPT:], state.facts
