"""Getting the model's answer for a turn, through the failures of its endpoint and within the tokens."""

import asyncio
import re
import time
from collections.abc import Callable
from typing import Any

from ..system.chat import ChatError, Kind
from . import recovery
from .context import Composer, Context
from .endpoint import Answer, Endpoint
from .options import Options
from .recovery import Recoveries
from .state import Ending, TaskState

_RETRIED_AS: dict[Kind, recovery.Kind] = {
    "timeout": "model timeout",
    "rate limit": "rate limit",
    "unreachable": "endpoint failure",
    "unavailable": "endpoint failure",
    "malformed": "endpoint failure",
}
_OVERFLOW = re.compile(r"context.{0,12}(length|size|window)|too (long|large|many tokens)|HTTP 413", re.I)
_FIRST_BACK_OFF_S = 0.5
_LONGEST_WAIT_S = 120


class ModelClient:
    def __init__(
        self, options: Options, composer: Composer, state: TaskState, recoveries: Recoveries
    ) -> None:
        self._options, self._composer, self._state, self._recoveries = options, composer, state, recoveries
        self._endpoint = Endpoint(options)
        self._estimated_tokens = 0

    async def answer(self, tools: list[dict[str, Any]], tell: Callable[[], None]) -> Answer:
        while True:
            context = self._composer.compose(self._state, tools)
            try:
                answer = await self._ask(context)
            except ChatError as error:
                wait = self._recover(error, context)
                tell()
                await asyncio.sleep(wait)
            else:
                self._recoveries.note("answer")
                self._count(context, answer)
                return answer

    async def _ask(self, context: Context) -> Answer:
        telemetry, profile, start = self._state.telemetry, self._state.context, time.monotonic()
        if telemetry.tokens + context.tokens > self._options.max_tokens:
            raise Ending("over_budget", f"the budget of {self._options.max_tokens} tokens is used up")
        telemetry.model_calls += 1
        telemetry.pictures += "picture" in context.parts
        self._estimated_tokens += context.tokens
        profile.mean = self._estimated_tokens // telemetry.model_calls
        if context.tokens > profile.largest:
            profile.largest, profile.parts = context.tokens, context.parts
        try:
            return await self._endpoint.ask(context.messages, context.tools)
        finally:
            telemetry.model_seconds = round(telemetry.model_seconds + time.monotonic() - start, 3)

    def _recover(self, error: ChatError, context: Context) -> float:
        """Gives the seconds to wait before the next try."""
        if error.kind == "refused" and _OVERFLOW.search(str(error)):
            self._recoveries.grant("context overflow", str(error))
            self._composer.shrink(context)
            return 0
        if error.kind not in _RETRIED_AS:
            hint = "; a picture was sent, so check that the model has vision" * ("picture" in context.parts)
            raise Ending("failed", f"{error}{hint * (error.kind == 'refused')}")
        if (error.retry_after_s or 0) > _LONGEST_WAIT_S:
            raise Ending("failed", f"{error}; it asks to wait {error.retry_after_s} s")
        attempt = self._recoveries.grant(_RETRIED_AS[error.kind], str(error))
        if error.retry_after_s is not None:
            return error.retry_after_s
        # Rate limits are mostly by the minute.
        first = {"timeout": 0, "rate limit": 4 * _FIRST_BACK_OFF_S}.get(error.kind, _FIRST_BACK_OFF_S)
        return float(first * 2 ** (attempt - 1))

    def _count(self, context: Context, answer: Answer) -> None:
        telemetry, usage = self._state.telemetry, answer.usage
        telemetry.prompt_tokens += usage.prompt_tokens or context.tokens
        telemetry.completion_tokens += usage.completion_tokens or self._composer.tokens_in(answer.size)
        telemetry.tokens_are_estimated |= not (usage.prompt_tokens and usage.completion_tokens)
        self._composer.learn(context, usage.prompt_tokens or 0)
