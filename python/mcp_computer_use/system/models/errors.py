"""Providers' errors, sorted by what mends them."""

import json
import re
from typing import Any, Literal

Kind = Literal[
    "timeout",
    "unreachable",
    "key",
    "quota",
    "rate limit",
    "unavailable",
    "overflow",
    "bad call",
    "needs responses",
    "refused",
    "malformed",
]

_BY_WORDS: list[tuple[Kind, str]] = [
    ("quota", r"insufficient_quota|credit balance|billing_(error|hard_limit)"),
    # Groq's and llama.cpp's, where the model has written a call that they cannot parse.
    ("bad call", r"tool_use_failed|failed to parse (tool|input)"),
    ("overflow", r"context.{0,12}(length|size|window)|too (long|large|many tokens)"),
    ("needs responses", r"/v1/responses|responses api"),
]
_BY_STATUS: dict[int, Kind] = {
    401: "key",
    402: "quota",
    408: "unavailable",
    413: "overflow",
    429: "rate limit",
}
_STATUS_OF_CODES = {"rate_limit_exceeded": 429, "server_error": 500}


class ModelError(Exception):
    """Its message never holds the key."""

    def __init__(self, kind: Kind, message: str, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after_s = retry_after_s


class Complaint(Exception):
    """An error as its provider gave it: with a status, or inside an answer that has none."""

    def __init__(self, error: Any, status: int | None = None, retry_after: str = "") -> None:
        fields = error if isinstance(error, dict) else {"message": error}
        code = fields.get("code")
        self.status = status or (code if isinstance(code, int) else _STATUS_OF_CODES.get(str(code)))
        self.words = str(fields.get("message") or fields.get("detail") or "")
        self.retry_after_s = (
            round(float(retry_after)) if re.fullmatch(r"\d{1,5}(\.\d+)?", retry_after) else None
        )
        self._named = f"{code} {fields.get('type')} {self.words}"

    @classmethod
    def in_body(cls, body: str, status: int, retry_after: str) -> "Complaint":
        """Only the error itself is kept, since the rest may repeat the request."""
        try:
            given = json.loads(body)
        except (ValueError, RecursionError):
            given = body
        given = given[0] if isinstance(given, list) and given else given
        return cls(given.get("error", given) if isinstance(given, dict) else given, status, retry_after)

    @property
    def kind(self) -> Kind:
        named = (kind for kind, words in _BY_WORDS if re.search(words, self._named, re.I))
        by_words, by_status = next(named, None), _BY_STATUS.get(self.status or 0)
        if by_status and by_words != "quota":
            return by_status
        return by_words or ("unavailable" if (self.status or 0) >= 500 else "refused")


def malformed(why: str) -> ModelError:
    return ModelError("malformed", f"the model's answer is malformed: {why}")
