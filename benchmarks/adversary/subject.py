"""The line to a page or a window, past the server."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from .oracle import Event, State

PATIENCE_S = 30


class Subject:
    """Takes `build`, `rest`, `leave`, `tick`, `recycle` and `clear`, and answers each once at rest."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.last_state: State | None = None
        """Set once the application has crashed."""
        self.on_summons: Callable[[str], None] = lambda _: None
        self._send = send
        self._messages = asyncio.Queue[dict[str, Any]]()

    def receive(self, message: dict[str, Any]) -> None:
        if "summons" in message:
            self.on_summons(message["summons"])
        else:
            self._messages.put_nowait(message)

    async def ask(self, command: str, argument: object = None) -> State:
        if self.last_state:
            return self.last_state
        self._send(json.dumps([command, argument]))
        message = await asyncio.wait_for(self._messages.get(), PATIENCE_S)
        if "bug" in message:
            raise RuntimeError(f"the generated application failed: {message['bug']}")
        state = State(**message)
        state.events = [Event(*event) for event in state.events]
        self.last_state = None if state.alive else state
        return state
