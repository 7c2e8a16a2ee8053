"""How often the agent tries again after each kind of setback."""

from collections import Counter
from typing import Literal

from .state import Ending, Recovery, TaskState

Kind = Literal[
    "model timeout",
    "rate limit",
    "endpoint failure",
    "context overflow",
    "malformed call",
    "refused call",
    "vision failure",
    "stale ref",
    "failed call",
    "rejected completion",
]
Success = Literal["answer", "call", "action", "sighting"]

LIMITS: dict[Kind, tuple[int, Success | None]] = {
    "model timeout": (2, "answer"),
    "rate limit": (5, "answer"),
    "endpoint failure": (3, "answer"),
    "context overflow": (3, "answer"),
    "malformed call": (3, "call"),
    "refused call": (4, "call"),
    "vision failure": (2, "sighting"),
    "stale ref": (3, "action"),
    "failed call": (8, "action"),
    "rejected completion": (3, None),
}
"""The number of retries, and the success after which they are counted anew."""


class Recoveries:
    def __init__(self, state: TaskState) -> None:
        self._state = state
        self._counts = Counter[Kind]()

    def grant(self, kind: Kind, reason: str) -> int:
        """Gives the number of this retry, or ends the run."""
        (limit, reset_by), attempt = LIMITS[kind], self._counts[kind] + 1
        if attempt > limit:
            raise Ending("failed", f"{kind}, {attempt} times: {reason}")
        self._counts[kind] = attempt
        step = self._state.telemetry.steps
        self._state.recoveries.append(
            Recovery(
                step=step,
                kind=kind,
                reason=reason,
                attempt=attempt,
                limit=limit,
                is_before_call=reset_by == "answer",
            )
        )
        return attempt

    def is_spent(self, kind: Kind) -> bool:
        return self._counts[kind] >= LIMITS[kind][0]

    def note(self, success: Success) -> None:
        for kind, (_, reset_by) in LIMITS.items():
            if reset_by == success:
                del self._counts[kind]
