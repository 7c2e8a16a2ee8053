from typing import Any, Literal, Self

from pydantic import Field

from .elements import Element, Model

Code = Literal[
    "INVALID_ARGUMENT",
    "LIMIT_EXCEEDED",
    "POLICY_DENIED",
    "UNSUPPORTED",
    "ELEMENT_NOT_FOUND",
    "AMBIGUOUS_TARGET",
    "STALE_ELEMENT",
    "ELEMENT_PAGE_MISMATCH",
    "NOT_ACTIONABLE",
    "LOCATOR_FAILED",
    "WINDOW_NOT_FOUND",
    "PAGE_NOT_FOUND",
    "APP_NOT_FOUND",
    "BROWSER_NOT_RUNNING",
    "NAVIGATION_FAILED",
    "NOT_RESPONDING",
    "VALUE_MISMATCH",
    "CONDITION_FAILED",
    "SCRIPT_FAILED",
    "USER_ACTIVE",
    "CAPTURE_EXPIRED",
    "STALE_CAPTURE",
    "VISION_DISABLED",
    "VISION_FAILED",
    "PERMISSION_DENIED",
    "RUNTIME_UNAVAILABLE",
    "INTERNAL",
]
Sent = Literal["no", "yes", "unknown"]


class Failure(Model):
    code: Code
    message: str
    sent: Sent
    next: str
    candidates: list[Element] = []
    question: str | None = Field(None, exclude=True)
    """The window or page of the one candidate, if the person's yes to that would lift this refusal."""
    place: str | None = Field(None, exclude=True)
    """The application or origin in which a secret has not been typed before."""


class ComputerError(Exception):
    """Becomes a tool result with `isError`."""

    def __init__(self, code: Code, message: str, next: str, sent: Sent = "no") -> None:
        super().__init__(message)
        self.failure = Failure(code=code, message=message, next=next, sent=sent)

    @property
    def code(self) -> Code:
        return self.failure.code

    @property
    def sent(self) -> Sent:
        return self.failure.sent

    @classmethod
    def of(cls, failure: Failure) -> Self:
        return cls(failure.code, failure.message, failure.next, failure.sent).amend(
            candidates=failure.candidates, question=failure.question, place=failure.place
        )

    def amend(self, **fields: Any) -> Self:
        self.failure = self.failure.model_copy(update=fields)
        return self


def invalid(message: str, next: str = "correct the argument and call again") -> ComputerError:
    return ComputerError("INVALID_ARGUMENT", message, next)
