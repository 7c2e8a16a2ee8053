"""Joining the browser that the person is using."""

import contextlib
import socket
import sys
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_config_path
from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright
from playwright.async_api import TimeoutError as Late

from ....model.errors import ComputerError
from ....system.settings import Attachment, Settings
from .chromium import Chromium

SWITCH = "switch on remote debugging at chrome://inspect/#remote-debugging (in Edge, edge://inspect)"

_FOLDERS = {
    "win32": ["Google/Chrome/User Data", "Microsoft/Edge/User Data", "Chromium/User Data"],
    "darwin": ["Google/Chrome", "Microsoft Edge", "Chromium"],
    "linux": ["google-chrome", "microsoft-edge", "chromium"],
}
_WAKING_MS = 3_000
_KNOWN_PLAYWRIGHT = "1.66.1"


def allowed(settings: Settings, port: int | None = None) -> list[Attachment]:
    """Those that are at that port, if one is named."""
    given = [own for own in settings.browser_attach if not port or urlsplit(str(own)).port == port]
    if not given:
        subject = f"port {port}" if port else "the user's browser"
        advice = f"ask the user to set COMPUTER_BROWSER_ATTACH={port or 1}, or leave attach out"
        raise ComputerError("POLICY_DENIED", f"joining {subject} is not allowed", advice)
    if settings.allow_origins:
        message = "the user's browser cannot be kept to COMPUTER_ALLOW_ORIGINS"
        raise ComputerError("POLICY_DENIED", message, "leave attach out, for a browser that is")
    return given


def find_address(given: Attachment) -> str:
    if isinstance(given, str):
        return given
    usual = [user_config_path() / name for name in _FOLDERS.get(sys.platform, [])]
    for folder in [given] if isinstance(given, Path) else usual:
        # The file outlasts its browser.
        with contextlib.suppress(OSError, ValueError, OverflowError):
            port, path = (folder / "DevToolsActivePort").read_text(encoding="utf-8").split()
            socket.create_connection(("127.0.0.1", int(port)), timeout=1).close()
            return f"ws://127.0.0.1:{int(port)}/{path.lstrip('/')}"
    message = "no Chrome, Edge or Chromium is running with remote debugging"
    raise ComputerError("BROWSER_NOT_RUNNING", message, f"ask the user to start it, and to {SWITCH}")


async def attached(settings: Settings, seconds: float, port: int | None) -> Chromium:
    """Stopping it only ends Playwright's driver, and with that the connection."""
    address = find_address(allowed(settings, port)[0])
    async with contextlib.AsyncExitStack() as ending:
        playwright = await ending.enter_async_context(async_playwright())
        try:
            browser = await _connect(playwright, address, seconds)
        except Error as error:
            raise _not_joined(error, seconds) from None
        return Chromium(browser.contexts[0], "the user's browser", ending.pop_all())


async def _connect(playwright: Playwright, address: str, seconds: float) -> Browser:
    # A sleeping tab never answers, and only this private option keeps Playwright from waiting for it.
    chromium: Any = playwright.chromium
    unset = dict.fromkeys(["slow_mo", "headers", "is_local", "artifacts_dir"])
    try:
        joined = await chromium._impl_obj.connect_over_cdp(
            address, timeout=seconds * 1000, no_defaults=True, max_page_attach_time=_WAKING_MS, **unset
        )
    except (TypeError, AttributeError):
        message = f"attach does not work with Playwright {metadata.version('playwright')}"
        advice = (
            f"ask the user to upgrade mcp-computer-use, or to install it with playwright=={_KNOWN_PLAYWRIGHT}"
        )
        raise ComputerError("UNSUPPORTED", message, advice) from None
    except Error as error:
        if not (address.startswith("http") and "status 404" in error.message):
            raise
        # The switch's port answers WebSocket only.
        parts = urlsplit(address)
        bare = parts._replace(scheme=parts.scheme.replace("http", "ws"), path="/devtools/browser")
        return await _connect(playwright, bare.geturl(), seconds)
    return Browser(joined)


def _not_joined(error: Error, seconds: float) -> ComputerError:
    if isinstance(error, Late) or " 403" in error.message:
        how = f"did not answer within {seconds:.0f} s" if isinstance(error, Late) else "declined"
        message = f"the browser asked the person whether to allow the connection, and they {how}"
        return ComputerError("PERMISSION_DENIED", message, "ask the user before you try again")
    # Playwright's own words repeat the address, which may hold a token.
    cause = (
        "nothing listens there" if "ECONNREFUSED" in error.message else "it does not speak CDP, or refused"
    )
    advice = f"ask the user to check COMPUTER_BROWSER_ATTACH, and to {SWITCH}"
    return ComputerError("BROWSER_NOT_RUNNING", f"the browser could not be joined: {cause}", advice)


async def count_tabs(context: BrowserContext) -> int:
    assert context.browser
    with contextlib.suppress(Error):
        session = await context.browser.new_browser_cdp_session()
        targets = (await session.send("Target.getTargets"))["targetInfos"]
        await session.detach()
        return sum(target["type"] == "page" for target in targets)
    return 0
