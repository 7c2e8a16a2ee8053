"""Answering those who watch one session."""

import base64
import contextlib
import logging
import traceback
from collections.abc import AsyncIterator
from typing import Any, Self

import anyio
from pydantic import ValidationError
from pydantic_core import to_json

from ...model.errors import ComputerError
from ...session.session import Session
from .channel import listening
from .messages import About, Request
from .steps import StepLog
from .takeover import Takeover
from .view import LiveView

logger = logging.getLogger(__name__)


class Watchers:
    def __init__(self, session: Session) -> None:
        self._session, self._view = session, LiveView(session)
        self._takeover = Takeover(session, self._view)
        self.steps = StepLog(session, self._view.picture)
        self.host = ""
        """What the host calls itself."""
        self._work: set[anyio.CancelScope] = set()
        self._has_ended = False

    @classmethod
    @contextlib.asynccontextmanager
    async def of(cls, session: Session) -> AsyncIterator[Self]:
        watchers = cls(session)
        with contextlib.ExitStack() as ending:
            try:
                ending.enter_context(listening(watchers._answer, watchers._forget))
            except OSError as error:
                logger.warning("this server cannot be watched: %s", error)
            try:
                yield watchers
            finally:
                await watchers._end()

    async def _end(self) -> None:
        """Or a last look could start what the session has just ended."""
        self._has_ended = True
        for scope in self._work:
            scope.cancel()
        with anyio.CancelScope(shield=True):
            await self.steps.close()

    def _forget(self, connection: object) -> None:
        self._session.hold.end(connection)
        self.steps.followers.discard(connection)

    async def _answer(self, request: bytes, connection: object) -> bytes:
        self._work.add(scope := anyio.CancelScope())
        try:
            with scope:
                if self._has_ended:
                    return to_json({"ended": True})
                return to_json({"answer": await self._do(Request.model_validate_json(request), connection)})
            return to_json({"ended": True})
        except ValidationError:
            problem = "the server does not understand this; it may be of another version"
        except ComputerError as error:
            problem = self._session.masked(error.failure.message)
        except Exception as error:
            logger.error("a watcher's request failed\n%s", self._session.masked(traceback.format_exc()))
            problem = f"that failed with {type(error).__name__}; the server's log has the cause"
        finally:
            self._work.discard(scope)
        return to_json({"error": problem})

    async def _do(self, request: Request, connection: object) -> Any:
        match request.do:
            case "about":
                return About(host=self.host, calls=self.steps.count)
            case "follow":
                self.steps.followers.add(connection)
            case "hold":
                await self._session.hold.begin(connection)
            case "news":
                return await self.steps.news(request.version, request.step)
            case "picture":
                jpeg = await (self.steps.picture(request.step) if request.step else self._view.picture())
                return jpeg and base64.b64encode(jpeg).decode()
            case "scene":
                return await self._view.scene(request.seen)
            case "input" if request.input:
                await self._takeover.send(request.input)
        return None
