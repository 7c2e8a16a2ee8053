"""Starting and ending the browser's process."""

import asyncio
import contextlib
import sys
from collections.abc import Awaitable, Callable
from typing import Any, Self

import anyio
import psutil
from playwright.async_api import BrowserContext, Error, async_playwright

from ....model.errors import invalid
from ....model.lines import quote
from ....system.settings import Settings
from .cookies import Cookies
from .features import feature_flags
from .options import Options, emulation
from .profiles import Profile
from .programs import failed_start, find_program, has_sandbox, is_snap
from .request_filter import proxy_flags

_TIMEOUT_S = 20
_FLAGS = ["--disable-smooth-scrolling", "--no-pings", "--js-flags=--no-profile-guided-optimization"]
"""V8 remembers which of our functions ran hot, and would optimise them all anew in each document."""
_FOR_AN_AGENT = ["--deny-permission-prompts", "--enable-blink-features=WebMCP"]
"""An agent could otherwise press Allow in the browser's window, with the desktop's tools."""


class Chromium:
    """Playwright's driver owns the process, and ends it and its temporary profile when we end in any way."""

    def __init__(
        self,
        context: BrowserContext,
        name: str,
        ending: contextlib.AsyncExitStack,
        cookies: Cookies | None = None,
        profile: Profile | None = None,
        is_snap: bool = False,
    ) -> None:
        self.profile, self.is_snap = profile, is_snap
        self.context = context
        self.cookies = cookies
        self.backend = f"{name} {context.browser.version if context.browser else ''}".strip()
        self._ending = ending

    @classmethod
    async def start(
        cls,
        settings: Settings,
        environment: dict[str, str],
        options: Options,
        install: Callable[[BrowserContext], Awaitable[None]] | None = None,
    ) -> Self:
        program = find_program(settings)
        async with contextlib.AsyncExitStack() as ending:
            playwright = await ending.enter_async_context(async_playwright())
            emulated = emulation(settings, options, playwright.devices)
            profile = (
                await ending.enter_async_context(Profile.opened(options.profile)) if options.profile else None
            )
            # Playwright only emulates a scale, which a picture that it has not taken itself would lack.
            scale = emulated.get("device_scale_factor", 1)
            flags = [
                *_FLAGS,
                *feature_flags(),
                *proxy_flags(settings),
                *[f"--force-device-scale-factor={scale}"] * (scale != 1),
            ]
            proxy: Any = settings.proxy_server and {"server": settings.proxy_server, **settings.proxy_login}
            try:
                context = await playwright.chromium.launch_persistent_context(
                    profile.folder if profile else "",
                    executable_path=program,
                    headless=not options.headed,
                    args=flags + _FOR_AN_AGENT * (not options.is_for_a_person),
                    env=dict(environment),
                    chromium_sandbox=has_sandbox(settings),
                    proxy=proxy,
                    **emulated,
                )
            except Error as error:
                if "Invalid timezone" in error.message:
                    message = f"there is no time zone {quote(options.time_zone or '')}"
                    raise invalid(message, "write it like Europe/Oslo") from None
                raise failed_start(program, error.message) from None
            ending.push_async_callback(_quietly, context.close)
            cookies = Cookies(context, profile)
            await cookies.open()
            ending.push_async_callback(_quietly, cookies.close)
            # On macOS the browser outlives its last window.
            if profile and options.headed and sys.platform != "darwin":
                ending.push_async_callback(_await_own_exit, context, await _pid_of(context))
            if install:
                await install(context)
            return cls(context, program.name, ending.pop_all(), cookies, profile, is_snap(program))

    async def stop(self) -> None:
        await _quietly(self._ending.aclose)


async def answers(context: BrowserContext) -> bool:
    with contextlib.suppress(Exception):
        await asyncio.wait_for(context.cookies("http://localhost"), _TIMEOUT_S)
        return True
    return False


async def _pid_of(context: BrowserContext) -> int:
    assert context.browser
    session = await context.browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    return next(int(each["id"]) for each in processes if each["type"] == "browser")


async def _await_own_exit(context: BrowserContext, pid: int) -> None:
    """With its last window closed it is writing its profile, and Playwright would kill it at that."""
    if not context.pages:
        with contextlib.suppress(psutil.Error):
            await anyio.to_thread.run_sync(psutil.Process(pid).wait, _TIMEOUT_S)


async def _quietly(step: Callable[[], Any]) -> None:
    """The browser may have died already. Playwright raises a bare Exception if its driver has."""
    with contextlib.suppress(Exception):
        await step()
