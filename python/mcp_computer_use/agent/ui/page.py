"""The routes that the client and `watch` share."""

import abc
import base64
import contextlib
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import anyio
from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ...model.errors import ComputerError
from ...server.watch.channel import Refused
from ...server.watch.messages import Input
from ...server.watch.revision import Revision
from .access import Access
from .stage import Stage
from .transcript import Transcript

Handler = Callable[[Request], Awaitable[Any]]

_STATIC = Path(__file__).with_name("static")
# Not from the system's table, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Known(BaseModel):
    """What the page has already."""

    version: int = -1
    run: str = ""
    step: int = Field(0, ge=0)


class Page(abc.ABC):
    kind: str

    def __init__(self) -> None:
        self.stage = Stage(self.tell)
        self.is_closed = False
        self._revision = Revision()

    @abc.abstractmethod
    def news(self, known: Known) -> dict[str, Any]: ...

    @abc.abstractmethod
    async def transcript(self, run: str) -> Transcript: ...

    @abc.abstractmethod
    async def picture(self, run: str, step: int) -> bytes | None: ...

    def routes(self) -> dict[str, Handler]:
        return {}

    def pausing(self) -> contextlib.AbstractContextManager[None]:
        """What else stands still during a pause."""
        return contextlib.nullcontext()

    async def close(self) -> None:
        self.is_closed = True
        self.stage.leave()

    def tell(self) -> None:
        self._revision.advance()

    def app(self, access: Access) -> ASGIApp:
        async def enter(_: Request) -> Any:
            return {"token": access.token, "kind": self.kind}

        api: dict[str, Handler] = {
            "POST enter": enter,
            "GET news": self._news,
            "GET view": lambda request: self.stage.scene(request.query_params.get("seen", "")),
            "POST pause": lambda _: self.stage.pause(False, self.pausing),
            "POST take-over": lambda _: self.stage.pause(True, self.pausing),
            "POST resume": lambda _: self.stage.resume(),
            "POST input": self._input,
            "GET runs/{run}/pictures/{step:int}": self._picture,
            "POST runs/{run}/export": self._export,
            **self.routes(),
        }
        routes = [
            Route(f"/api/{name.split()[1]}", _answering(handler), methods=[name.split()[0]])
            for name, handler in api.items()
        ]
        files = (file for file in _STATIC.iterdir() if file.suffix in _TYPES)
        routes += [Route("/" + file.name.removesuffix("index.html"), _serving(file)) for file in files]
        return access.around(Starlette(routes=routes))

    async def _news(self, request: Request) -> Any:
        """Answers once there is something that the page does not know."""
        known = Known.model_validate(dict(request.query_params))
        if not self.is_closed:
            await self._revision.wait_past(known.version)
        stage = {"hold": self.stage.hold, "is_live": self.stage.link is not None}
        return {"version": self._revision.number, "is_closed": self.is_closed, **stage, **self.news(known)}

    async def _input(self, request: Request) -> Any:
        await self.stage.send(Input.model_validate_json(await request.body()))

    async def _picture(self, request: Request) -> Any:
        jpeg = await self.picture(**request.path_params)
        return jpeg and base64.b64encode(jpeg).decode()

    async def _export(self, request: Request) -> Any:
        transcript = await self.transcript(request.path_params["run"])
        return str(await anyio.to_thread.run_sync(transcript.save_among_downloads))


def _answering(handler: Handler) -> Handler:
    async def endpoint(request: Request) -> Response:
        try:
            return JSONResponse(await handler(request))
        except ValidationError as error:
            # Never the value, which may be the key.
            problem = error.errors()[0]
            field = next(map(str, problem["loc"]), None)
            return JSONResponse({"error": problem["msg"].removeprefix("Value error, "), "field": field}, 422)
        except (Refused, ComputerError, OSError) as error:
            return JSONResponse({"error": str(error)}, 409)

    return endpoint


def _serving(file: Path) -> Handler:
    async def endpoint(_: Request) -> Response:
        return FileResponse(file, media_type=_TYPES[file.suffix])

    return endpoint
