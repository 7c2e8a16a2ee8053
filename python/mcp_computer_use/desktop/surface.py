"""The desktop as a surface. It starts what it needs on first use, and again after that has died."""

import asyncio
import time
from collections import Counter
from contextvars import ContextVar
from typing import Any

from ..model.elements import Capability, Content, Found, Outcome, Scope, Verdict, View
from ..model.errors import Sent
from ..model.patterns import Pattern
from ..model.surface import Act, Target
from ..settings import Settings, inherited_environment
from .host import host_session
from .private import PrivateDesktop
from .runtime import Runtime, find_binary

# The runtime bounds each of its own waits. This only catches one that has hung altogether.
_HUNG_S = 180

call_times: ContextVar[list[float]] = ContextVar("call_times")
"""Where set, it collects the seconds that each call to the runtime took."""


class Desktop:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._session = host_session() if settings.desktop in ("auto", "host") else None
        self.kind = settings.desktop if settings.desktop != "auto" else "host" if self._session else "private"
        self._private: PrivateDesktop | None = None
        self._runtime: Runtime | None = None
        self._highest_refs: Counter[str] = Counter()
        self._starting = asyncio.Lock()

    async def observe(self, within: str | None, offscreen: bool) -> View:
        return View.model_validate(await self._call("observe", {"within": within, "offscreen": offscreen}))

    async def find(self, within: str | None, pattern: Pattern) -> Found:
        return Found.model_validate(await self._call("find", {"within": within, "pattern": pattern}))

    async def read(
        self, within: str | None, target: Target | None, cells: str | None, start: int, max_chars: int
    ) -> Content:
        request = {"within": within, "target": target, "range": cells, "start": start, "max_chars": max_chars}
        return Content.model_validate(await self._call("read", request))

    async def check(self, within: str | None, pattern: Pattern, any_window: bool, timeout_ms: int) -> Verdict:
        request = {"within": within, "pattern": pattern, "any_window": any_window, "timeout_ms": timeout_ms}
        return Verdict.model_validate(await self._call("check", request, timeout_ms))

    async def act(self, act: Act) -> Outcome:
        return Outcome.model_validate(await self._call("act", act, act.timeout_ms, "unknown"))

    async def launch(self, app: str, file: str | None, expect: Pattern | None, timeout_ms: int) -> Outcome:
        request = {"app": app, "file": file, "expect": expect, "timeout_ms": timeout_ms}
        return Outcome.model_validate(await self._call("launch", request, timeout_ms, "unknown"))

    async def capabilities(self) -> list[Capability]:
        return [Capability.model_validate(part) for part in await self._call("capabilities", {})]

    async def windows(self) -> list[Scope]:
        return [Scope.model_validate(window) for window in await self._call("windows", {})]

    async def clipboard(self, text: str | None) -> str:
        return await self._call("clipboard", {"text": text}) or ""

    async def display(self) -> dict[str, str]:
        """The environment of a program that is to show a window here."""
        if self.kind == "private":
            await asyncio.shield(self._running())
        return self._environment()

    async def close(self) -> None:
        for part in (self._runtime, self._private):
            if part:
                await part.stop()

    async def _call(self, method: str, params: object, timeout_ms: int = 0, sent_if_lost: Sent = "no") -> Any:
        # Shielded, so that a cancelled call leaves no half-started process unowned.
        runtime = await asyncio.shield(self._running())
        start = time.perf_counter()
        try:
            # A patient query, the action's own effect and `expect` may each take the timeout.
            return await runtime.call(method, params, _HUNG_S + 3 * timeout_ms / 1000, sent_if_lost)
        finally:
            call_times.get([]).append(time.perf_counter() - start)

    async def _running(self) -> Runtime:
        async with self._starting:
            if self.kind == "private" and not (self._private and self._private.is_alive):
                await self.close()
                self._private = await PrivateDesktop.start()
            if not (self._runtime and self._runtime.is_alive):
                if self._runtime:
                    await self._runtime.stop()
                command = [
                    str(self._settings.runtime_bin or find_binary()),
                    *["--mock"] * (self.kind == "mock"),
                ]
                self._runtime = await Runtime.start(command, self._environment(), self._highest_refs)
            return self._runtime

    def _environment(self) -> dict[str, str]:
        """The runtime's, which the applications that it launches inherit."""
        if self._private:
            return self._private.environment
        return (self._session or {}) | inherited_environment()
