import asyncio
import itertools
from collections.abc import Awaitable, Callable

from ..desktop.surface import Desktop
from ..model.errors import invalid
from ..model.results import Result
from ..model.surface import Surface
from ..settings import Settings
from .shown import Shown

_CURSORS_KEPT = 16

Continuation = Callable[[int], Awaitable[Result]]
"""Gives the next part of a long reply, in at most that many characters."""


class Session:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.desktop = Desktop(settings)
        self.surface: Surface = self.desktop
        self.shown = Shown()
        self.scope: str | None = None
        """The scope last observed or acted on."""
        self.acting = asyncio.Lock()
        self._evidence = itertools.count(1)
        self._cursor_numbers = itertools.count(1)
        self._cursors: dict[str, Continuation] = {}

    def new_evidence(self) -> str:
        return f"evidence_{next(self._evidence)}"

    def new_cursor(self, continuation: Continuation) -> str:
        cursor = f"cursor_{next(self._cursor_numbers)}"
        self._cursors = dict([*self._cursors.items(), (cursor, continuation)][-_CURSORS_KEPT:])
        return cursor

    async def resume(self, cursor: str, max_chars: int) -> Result:
        if cursor not in self._cursors:
            raise invalid(f"{cursor!r} is not a cursor of a recent reply", "call again without it")
        return await self._cursors[cursor](max_chars)

    async def close(self) -> None:
        await self.desktop.close()
