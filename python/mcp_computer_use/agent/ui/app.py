"""The page's routes."""

import asyncio
import hashlib
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ...model.errors import ComputerError
from ..state import Goal
from .access import Access
from .checks import check_mcp, check_model
from .preferences import Preferences, Store
from .run import Conflict, Run
from .takeover import Input

Handler = Callable[[Request], Awaitable[Any]]

_STATIC = Path(__file__).with_name("static")
# Not from the system's table, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Task(BaseModel):
    task: Goal


class _Answer(BaseModel):
    number: int
    allow: bool


class _Known(BaseModel):
    """What the page has already."""

    version: int = -1
    run: int = 0
    steps: int = Field(0, ge=0)


class Client:
    def __init__(self, access: Access, store: Store) -> None:
        self._access, self._store = access, store
        self._run: Run | None = None
        self._version = 0
        self._changed = asyncio.Event()
        self._is_closed = False

    def app(self) -> ASGIApp:
        api: dict[str, Handler] = {
            "POST enter": self._enter,
            "GET settings": self._settings,
            "PUT settings": self._save,
            "DELETE key": self._forget_key,
            "POST test-mcp": self._test_mcp,
            "POST test-model": self._test_model,
            "GET run": self._news,
            "POST run": self._start,
            "POST run/{command}": self._steer,
            "GET view": self._view,
        }
        routes = [
            Route(f"/api/{name.split()[1]}", _answering(handler), methods=[name.split()[0]])
            for name, handler in api.items()
        ]
        routes += [
            Route("/" + file.name.removesuffix("index.html"), _serving(file)) for file in _STATIC.iterdir()
        ]
        return self._access.around(Starlette(routes=routes))

    async def close(self) -> None:
        self._is_closed = True
        if self._run:
            await self._run.close()
        self._tell()

    def _tell(self) -> None:
        self._version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    def _require_idle(self) -> None:
        """Also keeps an agent that can see this page from changing where the key goes."""
        if self._is_closed or (self._run and self._run.mode != "ended"):
            raise Conflict("a task is running; stop it first")

    async def _on_trial(self, request: Request) -> Preferences:
        """What the form holds, which a test does not save."""
        form = await request.body()
        self._require_idle()
        return await (self._store.with_key(self._store.parse(form)) if form else self._store.current())

    async def _enter(self, _: Request) -> Any:
        return {"token": self._access.token}

    async def _settings(self, _: Request) -> Any:
        return await self._store.for_the_page() | {"has_private_desktop": sys.platform == "linux"}

    async def _save(self, request: Request) -> Any:
        preferences = self._store.parse(await request.body())
        self._require_idle()
        if preferences.key and not preferences.model_base_url:
            raise Conflict("a key belongs to an endpoint, so give that too")
        await self._store.save(preferences)
        return await self._settings(request)

    async def _forget_key(self, request: Request) -> Any:
        self._require_idle()
        await self._store.forget_key()
        return await self._settings(request)

    async def _test_mcp(self, request: Request) -> Any:
        return (await check_mcp(await self._on_trial(request))).model_dump()

    async def _test_model(self, request: Request) -> Any:
        return (await check_model(_complete(await self._on_trial(request)))).model_dump()

    async def _start(self, request: Request) -> Any:
        task = _Task.model_validate_json(await request.body()).task
        preferences = _complete(await self._store.current())
        self._require_idle()
        self._run = Run(self._run.number + 1 if self._run else 1, task, preferences, self._tell)
        self._tell()

    async def _news(self, request: Request) -> Any:
        """Answers once there is something that the page does not know."""
        known = _Known.model_validate(dict(request.query_params))
        if known.version == self._version and not self._is_closed:
            await self._changed.wait()
        run = self._run and self._run.for_the_page(known.steps if known.run == self._run.number else 0)
        return {"version": self._version, "run": run, "is_closed": self._is_closed}

    async def _steer(self, request: Request) -> Any:
        if not (run := self._run):
            raise Conflict("no task has been started")
        match command := request.path_params["command"]:
            case "stop":
                run.stop()
            case "pause" | "take-over":
                run.pause(wants_input=command == "take-over")
            case "resume":
                await run.resume()
            case "answer":
                answer = _Answer.model_validate_json(await request.body())
                run.answer(answer.number, answer.allow)
            case "input":
                await run.send(Input.model_validate_json(await request.body()))
            case _:
                raise HTTPException(404)

    async def _view(self, request: Request) -> Any:
        if not self._run:
            raise Conflict("no task has been started")
        png = await self._run.picture()
        if (tag := hashlib.sha256(png).hexdigest()) == request.query_params.get("seen"):
            return Response(status_code=204)
        return Response(png, media_type="image/png", headers={"X-Picture": tag})


def _complete(preferences: Preferences) -> Preferences:
    if preferences.missing():
        raise Conflict("give the endpoint and the model in the settings first")
    return preferences


def _answering(handler: Handler) -> Handler:
    async def endpoint(request: Request) -> Response:
        try:
            answer = await handler(request)
        except ValidationError as error:
            # Never the value, which may be the key.
            problem = error.errors()[0]
            field = next(map(str, problem["loc"]), None)
            return JSONResponse({"error": problem["msg"].removeprefix("Value error, "), "field": field}, 422)
        except (Conflict, ComputerError, OSError) as error:
            return JSONResponse({"error": str(error)}, 409)
        return answer if isinstance(answer, Response) else JSONResponse(answer)

    return endpoint


def _serving(file: Path) -> Handler:
    async def endpoint(_: Request) -> Response:
        return FileResponse(file, media_type=_TYPES.get(file.suffix))

    return endpoint
