"""The live view of one server, and the person's hold on it."""

import asyncio
import contextlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Literal

from ...server.watch.channel import Link, Refused
from ...server.watch.messages import Input, Request

Hold = Literal["pausing", "paused", "taken_over"]


class Stage:
    def __init__(self, tell: Callable[[], None]) -> None:
        self.link: Link | None = None
        self.hold: Hold | None = None
        self._tell = tell
        self._holding = contextlib.ExitStack()
        self._turn = asyncio.Lock()

    async def scene(self, seen: str) -> Any:
        return await self._linked().ask(Request(do="scene", seen=seen))

    async def pause(self, takes_over: bool, also: Callable[[], AbstractContextManager[None]]) -> None:
        """`also` lasts as long as the pause."""
        async with self._turn:
            link = self._linked()
            if not self.hold:
                self._holding.enter_context(also())
                self._set("pausing")
                try:
                    self._holding.enter_context(await link.keep(Request(do="hold")))
                except BaseException:
                    self.release()
                    raise
            self._set("taken_over" if takes_over else "paused")

    async def resume(self) -> None:
        """After the person's last input has arrived."""
        async with self._turn:
            self.release()

    def release(self) -> None:
        self._holding.close()
        self._set(None)

    async def send(self, given: Input) -> None:
        async with self._turn:
            if self.hold != "taken_over":
                raise Refused("take over first")
            await self._linked().ask(Request(do="input", input=given))

    def leave(self) -> None:
        self.link = None
        self.release()

    def _linked(self) -> Link:
        if not self.link:
            raise Refused("there is nothing to show")
        return self.link

    def _set(self, hold: Hold | None) -> None:
        self.hold = hold
        self._tell()
