"""Getting the model's answer for a turn, through the failures of its endpoint and within the tokens."""

import asyncio
import time
from collections.abc import Callable

from ..system.models.errors import Kind, ModelError
from ..system.models.exchange import Answer, Function
from . import recovery
from .context import Composer, Context
from .options import Options
from .recovery import Recoveries
from .state import Ending, TaskState
from .truncation import Truncation

_RETRIED_AS: dict[Kind, recovery.Kind] = {
    "timeout": "model timeout",
    "rate limit": "rate limit",
    "unreachable": "endpoint failure",
    "unavailable": "endpoint failure",
    "malformed": "endpoint failure",
}
_FIRST_BACK_OFF_S = 0.5
_LONGEST_WAIT_S = 120


class ModelClient:
    def __init__(
        self, options: Options, composer: Composer, state: TaskState, recoveries: Recoveries
    ) -> None:
        self._options, self._composer, self._state, self._recoveries = options, composer, state, recoveries
        self._endpoint = options.endpoint()
        self._truncation = Truncation()
        self._estimated_tokens = 0

    async def answer(self, tools: list[Function], tell: Callable[[], None]) -> Answer:
        while True:
            context = self._composer.compose(self._state, tools)
            try:
                answer = await self._ask(context)
            except ModelError as error:
                wait = self._recover(error, context)
                tell()
                await asyncio.sleep(wait)
            else:
                self._count(context, answer)
                if not self._was_cut(context, answer.prompt_tokens or 0):
                    self._recoveries.note("answer")
                    return answer
                tell()

    def _was_cut(self, context: Context, counted: int) -> bool:
        """An answer to a part of the prompt may be one to another task."""
        if not self._truncation.has_cut(context.size, counted):
            return False
        reason = f"the endpoint cut the prompt to {counted} tokens; give the model a larger context"
        self._recoveries.grant("context overflow", reason)
        self._composer.shrink(context, counted)
        return True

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
            return await self._endpoint.ask(context.prompt, self._options.model_timeout_s)
        except ModelError as error:
            if error.kind != "bad call":
                raise
            return Answer(complaint=str(error))
        finally:
            telemetry.model_seconds = round(telemetry.model_seconds + time.monotonic() - start, 3)

    def _recover(self, error: ModelError, context: Context) -> float:
        """Gives the seconds to wait before the next try."""
        if error.kind == "overflow":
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
        telemetry, size = self._state.telemetry, len(f"{answer.text}{answer.requests}")
        telemetry.prompt_tokens += answer.prompt_tokens or context.tokens
        telemetry.completion_tokens += answer.completion_tokens or self._composer.tokens_in(size)
        telemetry.tokens_are_estimated |= not (answer.prompt_tokens and answer.completion_tokens)
        self._composer.learn(context, answer.prompt_tokens or 0)
