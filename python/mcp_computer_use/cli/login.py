"""Signing in for the agent, and moving logins between machines and tools."""

import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from playwright.async_api import Error

from ..model.errors import ComputerError, invalid
from ..surfaces.browser.lifecycle.chromium import Chromium
from ..surfaces.browser.lifecycle.options import Options
from ..surfaces.browser.lifecycle.profiles import profile_home, profile_name
from ..surfaces.browser.lifecycle.storage_state import give_state, read_state, take_state
from ..surfaces.browser.lifecycle.urls import parse_url
from ..surfaces.desktop.host import host_session
from ..system.processes import end_descendants_with_us
from ..system.settings import Settings, inherited_environment
from ..system.storing import write_whole
from .startup import settings_or_exit


def run(name: str, url: str | None, export_to: Path | None, import_from: Path | None) -> int:
    end_descendants_with_us()
    settings = settings_or_exit()
    try:
        name = profile_name(name)
        if export_to:
            asyncio.run(_export(settings, name, export_to))
        elif import_from:
            asyncio.run(_import(settings, name, import_from))
        else:
            asyncio.run(_sign_in(settings, name, parse_url(url or "", settings)))
    except ComputerError as error:
        print(f"{error.code}: {error}\nnext: {error.failure.next}", file=sys.stderr)
        return 2 if error.code == "INVALID_ARGUMENT" else 1
    return 0


@contextlib.asynccontextmanager
async def _browser(
    settings: Settings, name: str | None, display: dict[str, str] | None = None
) -> AsyncIterator[Chromium]:
    options = Options(headed=display is not None, profile=name, is_for_a_person=True)
    chromium = await Chromium.start(settings, inherited_environment() | (display or {}), options)
    try:
        yield chromium
    finally:
        await chromium.stop()


def _check_is_no_copy(chromium: Chromium, name: str) -> None:
    if chromium.profile and chromium.profile.is_copy:
        message = f'the profile "{name}" is in use by a server, and cannot be changed meanwhile'
        raise ComputerError("BROWSER_NOT_RUNNING", message, "close the browser there, or use another name")


async def _sign_in(settings: Settings, name: str, url: str) -> None:
    if (display := host_session()) is None:
        advice = "run it on your desktop with --export, then here with --import"
        raise ComputerError("UNSUPPORTED", "there is no desktop here on which you could sign in", advice)
    async with _browser(settings, name, display) as chromium:
        _check_is_no_copy(chromium, name)
        context, has_ended = chromium.context, asyncio.Event()
        context.on("close", lambda _: has_ended.set())
        print("Sign in, then close the window.", file=sys.stderr)
        # The window itself tells the person why a page does not load.
        with contextlib.suppress(Error):
            await context.pages[0].goto(url, wait_until="commit")
            # Or the keyboard would stay in the address bar.
            await context.pages[0].bring_to_front()
        # On macOS the browser outlives its last window.
        while context.pages and not has_ended.is_set():
            with contextlib.suppress(Error):
                await context.pages[0].wait_for_event("close", timeout=0)
    _say_how_to_use(name)


async def _export(settings: Settings, name: str, file: Path) -> None:
    if not profile_home(name).exists():
        raise invalid(f'there is no profile "{name}"', "sign in first: mcp-computer-use login NAME URL")
    async with _browser(settings, name) as chromium:
        assert chromium.profile
        state = await take_state(chromium.context, chromium.profile.sites)
    try:
        write_whole(file, state.model_dump_json(indent=2))
    except OSError as error:
        raise invalid(f"{file} cannot be written: {error.strerror}", "name another file") from None
    counts = f"{len(state.cookies)} cookies and the storage of {len(state.origins)} sites"
    print(
        f"Wrote {counts}. Whoever has the file is signed in: keep it outside COMPUTER_FILE_ROOTS.",
        file=sys.stderr,
    )


async def _import(settings: Settings, name: str, file: Path) -> None:
    state = read_state(file)
    # The browser may refuse it halfway, when the profile's own logins are gone.
    async with _browser(settings, None) as trial:
        await give_state(trial.context, state, [])
    async with _browser(settings, name) as chromium:
        _check_is_no_copy(chromium, name)
        assert chromium.profile
        await give_state(chromium.context, state, chromium.profile.sites)
        chromium.profile.note_sites(site.origin for site in state.origins)
    if state.expired():
        print(f"warning: {state.expired()} of its {len(state.cookies)} cookies have expired", file=sys.stderr)
    _say_how_to_use(name)


def _say_how_to_use(name: str) -> None:
    print(
        f'Saved. Set COMPUTER_BROWSER_PROFILE="{name}", or pass it to browser_launch as profile.',
        file=sys.stderr,
    )
