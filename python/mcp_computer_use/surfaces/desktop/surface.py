"""The desktop as a surface. It starts what it needs on first use, and again after that has died."""

import asyncio
import contextlib
import math
import sys
import time
from collections import Counter
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import anyio

from ...model.elements import Capability, Content, Found, Layout, Outcome, Picture, Scope, Search, View
from ...model.errors import ComputerError, Sent
from ...model.lines import quote
from ...model.patterns import Pattern
from ...model.surface import Act, Target
from ...system.pdf import pages_of, text_of
from ...system.settings import Settings, inherited_environment
from .host import host_session
from .private import PrivateDesktop, ProfileKind
from .runtime import Runtime, find_binary

call_times: ContextVar[list[float]] = ContextVar("call_times")
"""Where set, it collects the seconds that each call to the runtime took."""


class Desktop:
    def __init__(self, settings: Settings, profile: ProfileKind = "lasting") -> None:
        self._settings, self._profile = settings, profile
        self._session = host_session() if settings.desktop in ("auto", "host") else None
        found = "private" if self._session is None else "host"
        self.kind = found if settings.desktop == "auto" else settings.desktop
        self.may_hold_keys = False
        self._private: PrivateDesktop | None = None
        self._runtime: Runtime | None = None
        self._highest_refs: Counter[str] = Counter()
        self._starting = asyncio.Lock()

    @property
    def is_there(self) -> bool:
        """A private one starts only when it is needed."""
        return self.kind != "private" or bool(self._private and self._private.is_alive)

    async def observe(self, within: str | None, offscreen: bool) -> View:
        return View.model_validate(await self._call("observe", {"within": within, "offscreen": offscreen}))

    async def find(self, within: str | None, pattern: Pattern) -> Found:
        return Found.model_validate(await self._call("find", {"within": within, "pattern": pattern}))

    async def read(
        self, within: str | None, target: Target | None, cells: str | None, start: int, max_chars: int
    ) -> Content:
        request = {"within": within, "target": target, "range": cells, "start": start, "max_chars": max_chars}
        content = Content.model_validate(await self._call("read", request))
        pages = []
        # The window itself shows why it cannot be read.
        with contextlib.suppress(ComputerError, OSError):
            pages = await pages_of(await anyio.Path(content.pdf).read_bytes()) if content.pdf else []
        if not pages:
            return content
        text, gaps = text_of(pages, cells)
        return content.model_copy(
            update={"text": text[start:][:max_chars], "length": len(text), "gaps": gaps}
        )

    async def check(self, within: str | None, pattern: Pattern, any_window: bool, timeout_ms: int) -> Search:
        request = {"within": within, "pattern": pattern, "any_window": any_window, "timeout_ms": timeout_ms}
        return Search.model_validate(await self._call("check", request))

    async def capture(self, within: str | None, whole: bool = False) -> Picture:
        if whole:
            raise ComputerError(
                "UNSUPPORTED", "only a page has a whole picture", "scroll, and take one of each part"
            )
        return Picture.model_validate(await self._call("capture", {"within": within}))

    async def layout(self, within: str | None, with_elements: bool, whole: bool = False) -> Layout:
        return Layout.model_validate(
            await self._call("layout", {"within": within, "elements": with_elements})
        )

    async def act(self, act: Act) -> Outcome:
        self.may_hold_keys |= act.action.get("hold") == "down"
        return Outcome.model_validate(await self._call("act", act, "unknown"))

    async def release(self) -> None:
        """Lets go of the keys that are held."""
        if self.may_hold_keys and self._runtime:
            self.may_hold_keys = False
            with contextlib.suppress(ComputerError):
                await self._runtime.call("release", {})

    async def launch(self, app: str, file: str | None, expect: Pattern | None, timeout_ms: int) -> Outcome:
        request = {"app": app, "file": file, "expect": expect, "timeout_ms": timeout_ms}
        return Outcome.model_validate(await self._call("launch", request, "unknown"))

    async def capabilities(self) -> list[Capability]:
        return [Capability.model_validate(part) for part in await self._call("capabilities", {})]

    async def windows(self) -> list[Scope]:
        return [Scope.model_validate(window) for window in await self._call("windows", {})]

    async def clipboard(self, text: str | None) -> str:
        return await self._call("clipboard", {"text": text}, "no" if text is None else "unknown") or ""

    async def seconds_since_press(self) -> float:
        """Of a key or a button, by the person and not by us."""
        milliseconds = await self._call("last_press", {})
        return math.inf if milliseconds is None else milliseconds / 1000

    async def display(self) -> dict[str, str]:
        """The environment of a program that is to show a window here."""
        if self.kind == "private":
            await asyncio.shield(self._running())
        return self._environment()

    async def private_windows(self) -> list[Scope]:
        return await self._on_the_private("windows")

    async def close_windows(self) -> list[Scope]:
        """Asks those of a private desktop to close, and returns those that stay."""
        return await self._on_the_private("close_all")

    async def _on_the_private(self, method: str) -> list[Scope]:
        with contextlib.suppress(ComputerError):
            if self._private and self._private.is_alive:
                return [Scope.model_validate(window) for window in await self._call(method, {})]
        return []

    async def close(self) -> str | None:
        """Returns what the user should know about the work that has ended with a private desktop."""
        titles = ", ".join(quote(window.title) for window in await self.close_windows())
        kept = await self._stop()
        news = [
            titles and f"the private desktop has ended, and with it windows that would not close: {titles}",
            kept and f"documents that were not saved elsewhere are in {kept}",
        ]
        return "; ".join(filter(None, news)) or None

    async def _stop(self) -> str | None:
        if self._runtime:
            await self._runtime.stop()
        return await self._private.stop() if self._private else None

    async def _call(self, method: str, params: object, sent_if_lost: Sent = "no") -> Any:
        # Shielded, so that a cancelled call leaves no half-started process unowned.
        runtime = await asyncio.shield(self._running())
        start = time.perf_counter()
        try:
            return await runtime.call(method, params, sent_if_lost)
        finally:
            call_times.get([]).append(time.perf_counter() - start)

    async def _running(self) -> Runtime:
        async with self._starting:
            if self.kind == "private" and not (self._private and self._private.is_alive):
                await self._stop()
                self._private = await PrivateDesktop.start(self._profile)
            if not (self._runtime and self._runtime.is_alive):
                if self._runtime:
                    await self._runtime.stop()
                self._runtime = await Runtime.start(
                    self._command(), self._environment() | self._uno(), self._highest_refs, self._policy()
                )
            return self._runtime

    def _command(self) -> list[str]:
        program = str(self._settings.runtime_bin or find_binary())
        if self._settings.uiaccess and sys.platform == "win32":
            # Such a program cannot be started with pipes, so the wheel's own hands over to it.
            return [str(find_binary()), "--uiaccess", program]
        return [program, *["--mock"] * (self.kind == "mock")]

    def _uno(self) -> dict[str, str]:
        """Tells the runtime where its bridge to LibreOffice is."""
        return {"MCP_COMPUTER_USE_UNO": str(Path(__file__).parent)} if self._settings.uno else {}

    def _policy(self) -> dict[str, Any]:
        own = {"delivery", "allow_apps", "deny_apps", "confirm", "read_only", "mirror", "uiaccess"}
        return self._settings.model_dump(include=own) | {"shared": self.kind == "host"}

    def _environment(self) -> dict[str, str]:
        """The runtime's, which the applications that it launches inherit."""
        if self._private:
            return self._private.environment
        return (self._session or {}) | inherited_environment()
