"""Showing the page."""

import asyncio
import socket
import sys
import threading
import webbrowser

from playwright.async_api import Error, async_playwright

from ...model.errors import ComputerError
from ...server.http.web import first_of, interruption, listening
from ...surfaces.browser.lifecycle.programs import find_program, has_sandbox
from ...surfaces.desktop.host import host_session
from ...system.settings import Settings, inherited_environment
from ..computer import without_options
from .access import Access
from .page import Page

_FLAGS = ["--app=data:text/html,", "--window-size=1280,820", "--class=mcp-computer-use", "--test-type="]


async def serve(page: Page, settings: Settings, opens: bool) -> None:
    """Until the window is closed, or Ctrl+C is pressed."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        access, interrupted = Access(listener.getsockname()[1]), interruption()
        async with listening(page.app(access), listener):
            print("It is at this address until you press Ctrl+C. Keep it to yourself.", file=sys.stderr)
            print(access.address(), flush=True)
            await first_of(interrupted.wait(), _show(access, settings) if opens else asyncio.Future())
            await page.close()


async def _show(access: Access, settings: Settings) -> None:
    """Returns when the window has been closed. Without a window of our own, it never does."""
    if (session := host_session()) is not None:
        try:
            await _in_a_window(access.address(), settings, session)
            return
        except (ComputerError, Error) as error:
            cause = str(error).partition("\n")[0]
            print(f"It opens in the default browser: {cause}", file=sys.stderr)
            # Some browsers' commands return only when the browser ends.
            threading.Thread(target=webbrowser.open, args=[access.address_for_one_use()], daemon=True).start()
    await asyncio.Future()


async def _in_a_window(address: str, settings: Settings, session: dict[str, str]) -> None:
    """Through Playwright, so that the window and its profile end with us, and the token is no argument."""
    program, closed = find_program(settings), asyncio.Event()
    async with async_playwright() as playwright:
        context = await playwright.chromium.launch_persistent_context(
            "",
            executable_path=program,
            headless=False,
            no_viewport=True,
            args=_FLAGS,
            ignore_default_args=["--enable-automation"],
            env=dict(without_options(session | inherited_environment())),
            chromium_sandbox=has_sandbox(settings),
            color_scheme="null",
            reduced_motion="null",
            forced_colors="null",
        )
        page = context.pages[0] if context.pages else await context.wait_for_event("page")
        page.on("close", lambda _: closed.set())
        # Closing the window while it loads is no failure to open it.
        await page.goto(address, wait_until="commit")
        await closed.wait()
