"""One task, as the page watches and steers it."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Any, Literal

from mcp import MCPError

from ..computer import Computer, connected, server_environment
from ..run import Agent
from . import takeover
from .preferences import Preferences

Mode = Literal["starting", "running", "pausing", "paused", "taken_over", "stopping", "ended"]

_LAST_PICTURE_S = 2

logger = logging.getLogger(__name__)


class Conflict(Exception):
    """What was asked for does not go with the present state."""


class Run:
    def __init__(self, number: int, goal: str, preferences: Preferences, tell: Callable[[], None]) -> None:
        self.number = number
        self.mode: Mode = "starting"
        self._preferences, self._tell = preferences, tell
        self._agent = Agent(goal, preferences, tell)
        self._computer: Computer | None = None
        self._picture: bytes | None = None
        self._question: tuple[int, str, asyncio.Future[bool]] | None = None
        self._questions = 0
        self._pause: asyncio.Task[None] | None = None
        self._wants_input = False
        self._input = asyncio.Lock()
        self._task = asyncio.create_task(self._perform())

    def for_the_page(self, known_steps: int) -> dict[str, Any]:
        state, options, clock = self._agent.state, self._preferences, self._agent.clock
        return {
            **state.model_dump(exclude={"steps", "observation"}),
            "number": self.number,
            "mode": self.mode,
            "steps": [step.model_dump() for step in state.steps[known_steps:]],
            "question": self._question and {"number": self._question[0], "text": self._question[1]},
            "is_clock_running": clock.is_running,
            "budgets": {
                "steps": [state.telemetry.steps, options.max_steps],
                "seconds": [clock.seconds, options.max_seconds],
                "tokens": [state.telemetry.tokens, options.max_tokens],
            },
        }

    async def picture(self) -> bytes:
        """The last one stays when the run has ended."""
        if self._computer:
            try:
                self._picture = await self._computer.live_picture()
            except MCPError as error:
                raise Conflict(str(error).partition("\n")[0].partition(": ")[2]) from None
        if not self._picture:
            raise Conflict("there is nothing to show")
        return self._picture

    def stop(self) -> None:
        if self.mode != "ended":
            self._agent.stop()
            self._set("stopping")

    async def close(self) -> None:
        self.stop()
        await self._task

    def pause(self, wants_input: bool) -> None:
        self._require("running", "pausing", "paused", "taken_over")
        self._wants_input = wants_input
        if self.mode == "running":
            self._pause = asyncio.create_task(self._hold())
            self._set("pausing")
        elif self.mode != "pausing":
            self._set("taken_over" if wants_input else "paused")

    async def resume(self) -> None:
        """After the person's last input has arrived."""
        async with self._input:
            self._require("pausing", "paused", "taken_over")
            assert self._pause
            self._pause.cancel()
            self._set("running")

    def answer(self, number: int, is_allowed: bool) -> None:
        if not self._question or self._question[0] != number or self._question[2].done():
            raise Conflict("that question is no longer open")
        self._question[2].set_result(is_allowed)

    async def send(self, given: takeover.Input) -> None:
        async with self._input:
            self._require("taken_over")
            assert self._computer
            try:
                reason = await takeover.send(self._computer, self._preferences.surface, given)
            except MCPError:
                reason = "the run has ended"
        if reason:
            raise Conflict(reason)

    async def _hold(self) -> None:
        async with self._agent.paused():
            if self.mode == "pausing":
                self._set("taken_over" if self._wants_input else "paused")
            await asyncio.Future()

    async def _ask(self, text: str) -> bool:
        self._questions += 1
        self._question = (self._questions, text, asyncio.Future())
        try:
            with self._agent.clock.held():
                self._tell()
                return await self._question[2]
        finally:
            self._question = None
            self._tell()

    async def _perform(self) -> None:
        preferences, state = self._preferences, self._agent.state
        try:
            environment = server_environment(preferences.surface, COMPUTER_DESKTOP=preferences.desktop)
            async with connected(environment, self._ask) as self._computer:
                if self.mode == "starting":
                    self._set("running")
                await self._agent.run(self._computer)
                self._set("stopping")
                with contextlib.suppress(Conflict, TimeoutError):
                    await asyncio.wait_for(self.picture(), _LAST_PICTURE_S)
                self._computer = None
        except Exception:
            logger.exception("the run failed")
            if state.status == "running":
                state.status, state.conclusion = "failed", "the run broke off; the terminal has the cause"
        finally:
            self._computer = None
            if self._question:
                self._question[2].cancel()
            if self._pause:
                self._pause.cancel()
            self._set("ended")

    def _require(self, *modes: Mode) -> None:
        if self.mode not in modes:
            raise Conflict(f"the run is {self.mode.replace('_', ' ')}")

    def _set(self, mode: Mode) -> None:
        self.mode = mode
        self._tell()
