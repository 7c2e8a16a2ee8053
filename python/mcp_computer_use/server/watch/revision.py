"""A count of changes, for long polls."""

import asyncio
import contextlib

_POLL_S = 20


class Revision:
    def __init__(self) -> None:
        self.number, self._changed = 0, asyncio.Event()

    def advance(self) -> None:
        self.number += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_past(self, known: int) -> None:
        """Also returns after a while, so that the poll is answered before anything times out."""
        if known == self.number:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _POLL_S)
