"""One session, with methods for the tools that scripts use most."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self, TypedDict, Unpack

import anyio

from ...model.errors import ComputerError
from ...model.render import render
from ...model.results import Result
from ...session import pipeline
from ...session.session import Session
from ...session.step import Ask, PlainHost
from ...system.settings import Settings
from ...tools import offered, parse_call

Setting = str | int | float | bool | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class Expecting(TypedDict, total=False):
    expect: str
    timeout_ms: int


class Where(Expecting, total=False):
    """With a method's first argument, `query`, which also takes a ref."""

    x: int
    y: int
    within: str
    capture: str


class Computer:
    """The desktop and the browser, for asyncio. Use it in `async with`, which ends what it has started.

    `settings` are the `COMPUTER_…` variables in lower case, and win over them. `ask` answers `confirm`'s
    questions. Each method is the tool of that name: it returns a `Result`, or raises a `ComputerError`.
    """

    def __init__(self, *, ask: Ask | None = None, **settings: Setting) -> None:
        given: dict[str, Any] = {name: _as_typed(value) for name, value in settings.items()}
        if isinstance(labels := settings.get("confirm"), list | tuple):
            given["confirm"] = json.dumps(list(labels), ensure_ascii=False) if labels else ""
        self._session = Session(Settings(**given))
        self._tools, self._host = offered(self._session.settings), PlainHost(ask)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with anyio.CancelScope(shield=True):
            await self._session.close()

    async def call(self, tool: str, /, **arguments: Any) -> Result:
        """Any tool, such as `clipboard` or `browser_logs`."""
        result = await pipeline.run(
            self._session, self._host, lambda: parse_call(self._tools, tool, arguments)
        )
        if result.error:
            error = ComputerError.of(result.error)
            error.add_note(render(result))
            raise error
        return result

    async def launch(
        self, app: str, open: str | os.PathLike[str] | None = None, **how: Unpack[Expecting]
    ) -> Result:
        return await self.call("launch", app=app, open=open and os.fspath(open), **how)

    async def navigate(
        self, url: str, *, within: str | None = None, new_page: bool = False, **how: Unpack[Expecting]
    ) -> Result:
        return await self.call("browser_navigate", url=url, within=within, new_page=new_page, **how)

    async def observe(
        self, within: str | None = None, *, offscreen: bool = False, changes: bool = False
    ) -> Result:
        tool = "observe" if self._session.settings.has_desktop else "browser_observe"
        return await self.call(tool, within=within, offscreen=offscreen, changes=changes)

    async def resolve(self, query: str, *, within: str | None = None) -> Result:
        return await self.call("resolve", query=query, within=within)

    async def read(
        self, query: str | None = None, *, within: str | None = None, range: str | None = None
    ) -> str:
        """The whole text, however many replies that takes."""
        parts: list[str] = []
        result = await self.call("read", query=query, within=within, range=range)
        while result.content:
            parts.append(result.content.text)
            if not result.content.cursor:
                break
            result = await self.call("read", cursor=result.content.cursor, max_chars=200_000)
        return "".join(parts)

    async def screenshot(self, within: str | None = None) -> bytes:
        """A PNG, in whose pixels `x` and `y` then count."""
        picture = (await self.call("screenshot", within=within)).screenshot
        assert picture
        return picture.png

    async def click(
        self,
        query: str | None = None,
        *,
        button: Literal["left", "middle", "right"] = "left",
        count: int = 1,
        modifiers: Sequence[str] = (),
        **where: Unpack[Where],
    ) -> Result:
        return await self.call("click", query=query, button=button, count=count, modifiers=modifiers, **where)

    async def type(
        self,
        text: str,
        *,
        query: str | None = None,
        paste: bool = False,
        submit: bool = False,
        **where: Unpack[Where],
    ) -> Result:
        return await self.call("type", text=text, query=query, paste=paste, submit=submit, **where)

    async def set_value(self, query: str, value: str | float | bool, **where: Unpack[Where]) -> Result:
        return await self.call("set_value", query=query, value=value, **where)

    async def key(self, keys: str, *, query: str | None = None, **where: Unpack[Where]) -> Result:
        return await self.call("key", keys=keys, query=query, **where)

    async def scroll(
        self,
        query: str | None = None,
        *,
        direction: Literal["up", "down", "left", "right"] | None = None,
        amount: float = 1,
        **where: Unpack[Where],
    ) -> Result:
        return await self.call("scroll", query=query, direction=direction, amount=amount, **where)

    async def wait(self, until: str, *, within: str | None = None, timeout_ms: int | None = None) -> Result:
        return await self.call("wait", until=until, within=within, timeout_ms=timeout_ms)

    async def verify(self, that: str, *, within: str | None = None) -> Result:
        return await self.call("verify", that=that, within=within)

    async def batch(self, steps: Sequence[Mapping[str, Any]]) -> Result:
        return await self.call("batch", steps=[dict(step) for step in steps])


def _as_typed(value: Setting) -> str:
    """Settings are read from text, as a variable has it."""
    return (
        ",".join(map(str, value))
        if isinstance(value, Sequence) and not isinstance(value, str)
        else str(value)
    )
