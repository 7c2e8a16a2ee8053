"""A person who watches has paused the agent, and may be using the computer in its place."""

import asyncio
import contextlib

from ..model.errors import ComputerError

WAITING_S = 45
"""How long a call waits for the end of a pause. Hosts cancel one after 60 s or more."""
_FINISHING_S = 1
USED = "the person has used the computer since your last reply"


class Hold:
    def __init__(self) -> None:
        self.inputs = 0
        """How many the person has sent."""
        self.inputs_told = 0
        """How many of them the agent has heard of."""
        self._holders: set[object] = set()
        self._steps: set[asyncio.Timeout] = set()
        self._has_ended, self._is_idle = asyncio.Event(), asyncio.Event()

    @property
    def is_on(self) -> bool:
        return bool(self._holders)

    async def begin(self, holder: object) -> None:
        """Cuts off an action that takes long, which could otherwise be confirmed by what the person does."""
        self._holders.add(holder)
        self._has_ended.clear()
        end = asyncio.get_running_loop().time() + _FINISHING_S
        for deadline in self._steps:
            if not deadline.expired():
                deadline.reschedule(min(end, deadline.when() or end))
        while self._steps:
            await self._is_idle.wait()

    def end(self, holder: object) -> None:
        self._holders.discard(holder)
        if not self._holders:
            self._has_ended.set()

    async def await_end(self) -> None:
        if self.is_on:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_ended.wait(), WAITING_S)

    def check(self, inputs_known: int | None) -> None:
        """An action gives the number of inputs that the agent knew of when it chose it."""
        if self.is_on:
            advice = "call again, which waits until they resume; or tell the user that you are paused"
            raise ComputerError("USER_ACTIVE", "the person has paused you", advice)
        if inputs_known not in (None, self.inputs):
            raise ComputerError("USER_ACTIVE", USED, "observe again, then choose what is left to do")

    def enter(self, step: asyncio.Timeout) -> None:
        self._steps.add(step)
        self._is_idle.clear()

    def leave(self, step: asyncio.Timeout) -> None:
        self._steps.discard(step)
        if not self._steps:
            self._is_idle.set()

    def news(self) -> bool:
        """Whether the agent is yet to hear of the person's input. It then counts as told."""
        if self.is_on or self.inputs_told == self.inputs:
            return False
        self.inputs_told = self.inputs
        return True
