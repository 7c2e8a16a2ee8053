"""A tool call under way: its progress, its cancellation, and its questions to the person."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Coroutine
from typing import Any

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext

from ..model.errors import Failure
from ..model.results import Result

Context = ServerRequestContext[Any]

_PROGRESS_S = 1
_MOST_WAITING = 16
_QUESTION = "allow"
_ASKS_BY_RESULT = "2026-07-28"
"""From this protocol on, a server asks by answering the call, which the host then makes again."""
# A field, since some hosts accept an empty form without showing it.
_FORM = {
    "type": "object",
    "properties": {_QUESTION: {"type": "boolean", "title": "Allow it", "default": False}},
    "required": [_QUESTION],
}


class Running:
    """In a task of its own, so that it can wait for an answer from one request to the next."""

    def __init__(self, can_ask: bool, work: "Work") -> None:
        self.can_ask = can_ask
        self.doing = ""
        self.started = time.monotonic()
        self.question: asyncio.Future[str] = asyncio.Future()
        self._answer: asyncio.Future[bool] = asyncio.Future()
        self.task = asyncio.create_task(work(self))

    async def ask(self, question: str) -> bool:
        self._answer = asyncio.Future()
        self.question.set_result(question)
        return await self._answer

    def answer(self, response: object) -> None:
        self.question = asyncio.Future()
        if not self._answer.done():
            is_accepted = isinstance(response, types.ElicitResult) and response.action == "accept"
            content = getattr(response, "content", None) or {}
            self._answer.set_result(is_accepted and content.get(_QUESTION) is True)


Work = Callable[[Running], Coroutine[Any, Any, Result]]


class Calls:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Result]] = set()
        self._waiting: dict[str, Running] = {}

    async def serve(
        self, context: Context, params: types.CallToolRequestParams, work: Work
    ) -> Result | types.InputRequiredResult:
        if not (params.request_state or params.input_responses):
            running = Running(_can_ask(context), work)
            self._tasks.add(running.task)
            running.task.add_done_callback(self._tasks.discard)
        elif waiting := self._waiting.pop(params.request_state or "", None):
            running = waiting
            running.answer((params.input_responses or {}).get(_QUESTION))
        else:
            # Starting over would repeat the steps before the question.
            message = "this answers a question that is no longer open"
            advice = "observe to see what was done, then send only what is left"
            return Result(error=Failure(code="POLICY_DENIED", message=message, sent="unknown", next=advice))
        try:
            return await self._attend(context, running)
        except BaseException:
            running.task.cancel()
            raise

    async def _attend(self, context: Context, running: Running) -> Result | types.InputRequiredResult:
        while True:
            either: list[asyncio.Future[Any]] = [running.task, running.question]
            await asyncio.wait(either, timeout=_PROGRESS_S, return_when=asyncio.FIRST_COMPLETED)
            if running.task.done():
                return running.task.result()
            if not running.question.done():
                seconds = round(time.monotonic() - running.started, 1)
                await context.session.report_progress(seconds, message=running.doing)
            elif context.protocol_version >= _ASKS_BY_RESULT:
                return self._park(running)
            else:
                response = None
                with contextlib.suppress(MCPError):
                    question = running.question.result()
                    response = await context.session.elicit_form(question, _FORM, context.request_id)
                running.answer(response)

    def _park(self, running: Running) -> types.InputRequiredResult:
        if len(self._waiting) >= _MOST_WAITING:
            self._waiting.pop(next(iter(self._waiting))).task.cancel()
        state = secrets.token_urlsafe()
        self._waiting[state] = running
        form = types.ElicitRequestFormParams(message=running.question.result(), requested_schema=_FORM)
        return types.InputRequiredResult(
            input_requests={_QUESTION: types.ElicitRequest(params=form)}, request_state=state
        )

    async def close(self) -> None:
        self._waiting.clear()
        for task in self._tasks:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def _can_ask(context: Context) -> bool:
    capabilities = context.session.client_capabilities
    forms = capabilities.elicitation if capabilities else None
    return forms is not None and (forms.form is not None or forms.url is None)
