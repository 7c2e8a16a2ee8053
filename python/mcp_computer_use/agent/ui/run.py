"""One task, as the page watches it."""

import asyncio
import base64
import contextlib
from collections.abc import Callable
from typing import Any, Literal

from ...server.watch.channel import Link, Refused
from ...server.watch.messages import Request
from ...server.watch.steps import PICTURES_KEPT
from ..computer import Computer
from ..memory import Memory
from ..options import Options
from ..run import Agent
from .history import Record

Mode = Literal["starting", "running", "stopping", "ended"]


class Run:
    def __init__(self, goal: str, options: Options, memory: Memory, tell: Callable[[], None]) -> None:
        self.agent = Agent(goal, options, tell, memory)
        self.record = Record(report=self.agent.state)
        self.pictures: dict[int, bytes] = {}
        self.mode: Mode = "starting"
        self._tell = tell
        self._question: tuple[int, str, asyncio.Future[bool]] | None = None
        self._questions = 0

    def view(self, after_step: int) -> dict[str, Any]:
        state, options, clock = self.agent.state, self.agent.options, self.agent.clock
        return {
            **self.record.view(self.mode == "ended", after_step),
            "mode": self.mode,
            "doing": f"Step {state.telemetry.steps or 1}: {state.phase}…",
            "progress": state.progress,
            "facts": state.facts,
            "question": self._question and {"number": self._question[0], "text": self._question[1]},
            "is_clock_running": clock.is_running,
            "budgets": {
                "steps": [state.telemetry.steps, options.max_steps],
                "seconds": [clock.seconds, options.max_seconds],
                "tokens": [state.telemetry.tokens, options.max_tokens],
            },
        }

    async def perform(self, computer: Computer, link: Link | None) -> None:
        async def take_picture(step: int) -> None:
            with contextlib.suppress(Refused):
                if link and (jpeg := await link.ask(Request(do="picture"))):
                    pictures = self.pictures | {step: base64.b64decode(jpeg)}
                    self.pictures = dict(list(pictures.items())[-PICTURES_KEPT:])
                    self.record.pictured = list(self.pictures)

        self.agent.after_action = take_picture
        if self.mode == "starting":
            self.set("running")
        try:
            state = await self.agent.run(computer)
        finally:
            if self._question:
                self._question[2].cancel()
        if state.status == "done" and not self.pictures:
            await take_picture(state.steps[-1].number)

    def stop(self) -> None:
        if self.mode != "ended":
            self.agent.stop()
            self.set("stopping")

    async def ask(self, text: str) -> bool:
        self._questions += 1
        self._question = (self._questions, text, asyncio.Future())
        try:
            with self.agent.clock.held():
                self._tell()
                return await self._question[2]
        finally:
            self._question = None
            self._tell()

    def answer(self, number: int, is_allowed: bool) -> None:
        if not self._question or self._question[0] != number or self._question[2].done():
            raise Refused("that question is no longer open")
        self._question[2].set_result(is_allowed)

    def set(self, mode: Mode) -> None:
        self.mode = mode
        self._tell()
