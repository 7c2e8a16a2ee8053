"""The client's own routes: settings, the conversation and earlier runs."""

import contextlib
import sys
from collections.abc import Awaitable
from typing import Any

import anyio
from pydantic import BaseModel
from starlette.requests import Request

from ...server.http.web import first_of
from ...server.watch.channel import Refused
from ..state import Goal
from .checks import Finding, check_mcp, check_model
from .conversation import Conversation
from .history import History
from .page import Handler, Known, Page
from .preferences import Preferences, Store
from .run import Run
from .transcript import Transcript


class _Task(BaseModel):
    task: Goal


class _Answer(BaseModel):
    number: int
    allow: bool


class Client(Page):
    kind = "client"

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._history = store, History()
        self._conversation: Conversation | None = None
        self._is_ending = False

    def routes(self) -> dict[str, Handler]:
        return {
            "GET settings": self._settings,
            "PUT settings": self._save,
            "POST key": self._key_source,
            "DELETE key": self._forget_key,
            "POST test-mcp": self._test_mcp,
            "POST test-model": self._test_model,
            "POST runs": self._start,
            "POST stop": self._stop,
            "POST answer": self._answer,
            "DELETE conversation": self._start_over,
            "GET runs": lambda _: anyio.to_thread.run_sync(self._history.listed),
            "GET runs/{run}": self._earlier,
            "DELETE runs/{run}": self._delete,
        }

    @property
    def _run(self) -> Run | None:
        return self._conversation.run if self._conversation else None

    def news(self, known: Known) -> dict[str, Any]:
        conversation, run = self._conversation, self._run
        return {
            "runs": conversation.run_ids if conversation else [],
            "run": run and run.view(known.step if known.run == run.record.id else 0),
            "problem": conversation and conversation.problem,
        }

    async def transcript(self, run: str) -> Transcript:
        return await anyio.to_thread.run_sync(self._history.transcript, run)

    async def picture(self, run: str, step: int) -> bytes | None:
        if self._run and self._run.record.id == run:
            return self._run.pictures.get(step)
        return self._history.picture(run, step)

    def pausing(self) -> contextlib.AbstractContextManager[None]:
        return self._run.agent.paused() if self._run else contextlib.nullcontext()

    async def close(self) -> None:
        self.is_closed = True
        await self._end_conversation()
        await super().close()

    async def _end_conversation(self) -> None:
        if conversation := self._conversation:
            self._is_ending = True
            try:
                await conversation.close()
            finally:
                self._conversation, self._is_ending = None, False
                self.tell()

    def _require_idle(self) -> None:
        """Also keeps an agent that can see this page from changing where the key goes."""
        if self.is_closed or self._is_ending:
            raise Refused("the conversation is ending")
        if self._conversation and self._conversation.is_busy:
            raise Refused("a task is running; stop it first")

    async def _on_trial(self, request: Request) -> Preferences:
        """What the form holds, which a test does not save."""
        form = await request.body()
        self._require_idle()
        return await (self._store.with_key(self._store.parse(form)) if form else self._store.current())

    async def _settings(self, _: Request) -> Any:
        return await self._store.for_the_page() | {"has_private_desktop": sys.platform == "linux"}

    async def _save(self, request: Request) -> Any:
        preferences = self._store.parse(await request.body())
        self._require_idle()
        if preferences.key and not preferences.model_base_url:
            raise Refused("a key belongs to an endpoint, so give that too")
        # Or a person who has chosen a private desktop would go on with their own.
        if self._conversation and self._conversation.place.items() - preferences.model_dump().items():
            raise Refused("to change the surface or the desktop, start a new conversation first")
        await self._store.save(preferences)
        return await self._settings(request)

    async def _key_source(self, request: Request) -> Any:
        return await self._store.key_source(self._store.parse(await request.body()).model_base_url)

    async def _forget_key(self, request: Request) -> Any:
        self._require_idle()
        await self._store.forget_key()
        return await self._settings(request)

    async def _test_mcp(self, request: Request) -> Any:
        return await _while_awaited(request, check_mcp(await self._on_trial(request)))

    async def _test_model(self, request: Request) -> Any:
        return await _while_awaited(request, check_model(_complete(await self._on_trial(request))))

    async def _start(self, request: Request) -> Any:
        task = _Task.model_validate_json(await request.body()).task
        preferences = _complete(await self._store.current())
        self._require_idle()
        await self.stage.resume()
        self._require_idle()
        self._conversation = self._conversation or Conversation(
            preferences, self.stage, self._history, self.tell
        )
        self._conversation.start(task, preferences)

    async def _stop(self, _: Request) -> Any:
        if self._run:
            self._run.stop()

    async def _answer(self, request: Request) -> Any:
        answer = _Answer.model_validate_json(await request.body())
        if not self._run:
            raise Refused("no task has been started")
        self._run.answer(answer.number, answer.allow)

    async def _start_over(self, _: Request) -> Any:
        self._require_idle()
        await self._end_conversation()

    async def _earlier(self, request: Request) -> Any:
        return self._history.read(request.path_params["run"]).view()

    async def _delete(self, request: Request) -> Any:
        self._history.delete(run := request.path_params["run"])
        if (conversation := self._conversation) and run in conversation.run_ids:
            conversation.run_ids.remove(run)
            if conversation.run and conversation.run.record.id == run:
                conversation.run = None
            self.tell()


def _complete(preferences: Preferences) -> Preferences:
    if preferences.missing():
        raise Refused("give the endpoint and the model in the settings first")
    return preferences


async def _while_awaited(request: Request, test: Awaitable[Finding]) -> Any:
    """A test ends when the page gives it up."""
    first: object = await first_of(test, request.receive())
    return first.model_dump() if isinstance(first, Finding) else None
