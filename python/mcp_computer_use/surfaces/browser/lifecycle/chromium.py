"""Finding, starting and ending the browser's process."""

import asyncio
import contextlib
import os
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from platformdirs import user_data_dir
from playwright.async_api import BrowserContext, Error, ProxySettings, async_playwright

from ....model.errors import ComputerError
from ....system.settings import Settings
from .cookies import Cookies
from .profiles import Profile
from .request_filter import RequestFilter, proxy_flags

_COMMANDS = [
    *["google-chrome", "google-chrome-stable", "microsoft-edge", "microsoft-edge-stable"],
    *["chromium", "chromium-browser"],
]
_MAC_APPS = ["Google Chrome", "Microsoft Edge", "Chromium"]
_WINDOWS_PROGRAMS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]
_INSTALL = (
    "install Google Chrome, Microsoft Edge or Chromium (on Debian: apt install chromium), "
    "or set COMPUTER_BROWSER_PATH"
)
_TIMEOUT_S = 20
_FLAGS = ["--disable-smooth-scrolling", "--no-pings"]


def find_program(settings: Settings) -> Path:
    places: list[Path | str | None] = [settings.browser_path, *map(shutil.which, _COMMANDS)]
    if sys.platform == "darwin":
        folders = [Path("/Applications"), Path.home() / "Applications"]
        places += [folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS for folder in folders]
    elif sys.platform == "win32":
        # Hosts pass on few variables, and not the one for the folder that Edge is in.
        drive = os.environ.get("SYSTEMDRIVE", "C:")
        roots = [user_data_dir(), f"{drive}/Program Files", f"{drive}/Program Files (x86)"]
        places += [Path(root, program) for program in _WINDOWS_PROGRAMS for root in roots]
    for place in places:
        if place and Path(place).is_file():
            return Path(place)
    raise ComputerError("BROWSER_NOT_RUNNING", "no browser is installed", _INSTALL)


def can_sandbox() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return sys.platform == "win32" or os.geteuid() != 0


class Chromium:
    """Playwright's driver owns the process, and ends it and its temporary profile when we end in any way."""

    def __init__(
        self,
        context: BrowserContext,
        name: str,
        ending: contextlib.AsyncExitStack,
        cookies: Cookies | None = None,
    ) -> None:
        self.context = context
        self.cookies = cookies
        self.backend = f"{name} {context.browser.version if context.browser else ''}".strip()
        self._ending = ending

    @classmethod
    async def start(
        cls,
        settings: Settings,
        request_filter: RequestFilter,
        environment: dict[str, str],
        headed: bool,
        profile_name: str | None,
    ) -> Self:
        program = find_program(settings)
        async with contextlib.AsyncExitStack() as ending:
            profile = ending.enter_context(Profile.opened(profile_name)) if profile_name else None
            playwright = await ending.enter_async_context(async_playwright())
            width, height = settings.browser_viewport
            try:
                context = await playwright.chromium.launch_persistent_context(
                    profile.folder if profile else "",
                    executable_path=program,
                    headless=not headed,
                    args=[*_FLAGS, *proxy_flags(settings), *_scale_flags(settings)],
                    env=dict(environment),
                    chromium_sandbox=can_sandbox(),
                    viewport={"width": width, "height": height},
                    device_scale_factor=settings.browser_scale,
                    locale=settings.browser_locale,
                    proxy=_proxy(settings),
                )
            except Error as error:
                raise _failed_start(program, error) from None
            ending.push_async_callback(_quietly, context.close)
            cookies = Cookies(context, profile)
            await cookies.open()
            ending.push_async_callback(_quietly, cookies.close)
            await request_filter.install(context)
            return cls(context, program.name, ending.pop_all(), cookies)

    async def stop(self) -> None:
        await _quietly(self._ending.aclose)


async def answers(context: BrowserContext) -> bool:
    with contextlib.suppress(Exception):
        await asyncio.wait_for(context.cookies("http://localhost"), _TIMEOUT_S)
        return True
    return False


async def _quietly(step: Callable[[], Any]) -> None:
    """The browser may have died already. Playwright raises a bare Exception if its driver has."""
    with contextlib.suppress(Exception):
        await step()


def _scale_flags(settings: Settings) -> list[str]:
    """Playwright only emulates a scale, which a picture that it has not taken itself would lack."""
    return [f"--force-device-scale-factor={settings.browser_scale}"] * (settings.browser_scale != 1)


def _proxy(settings: Settings) -> ProxySettings | None:
    if not (settings.browser_proxy and settings.proxy_server):
        return None
    url = urlsplit(settings.browser_proxy.get_secret_value())
    proxy = ProxySettings(server=settings.proxy_server)
    if url.username:
        proxy.update({"username": unquote(url.username), "password": unquote(url.password or "")})
    return proxy


def _failed_start(program: Path, error: Error) -> ComputerError:
    complaints = re.findall(r"\[err\] (?:\[.*?\] )?(.+)", error.message)
    fatal = re.findall(r"\[err\] \[.*?:FATAL:.*?\] (.+)", error.message)
    cause = (fatal or complaints[-1:] or [error.message.splitlines()[0].partition(": ")[2]])[0][:300]
    advice = "run mcp-computer-use doctor, or set COMPUTER_BROWSER_PATH to another Chrome, Edge or Chromium"
    return ComputerError("BROWSER_NOT_RUNNING", f"{program} did not start: {cause}", advice)
