import asyncio
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from ..model.elements import Capability
from ..model.errors import ComputerError
from ..session.session import Session
from ..system.processes import end_descendants_with_us
from ..system.settings import Settings
from .startup import settings_or_exit

_DESKTOPS = {
    "host": "your own",
    "private": "a private one, which you will not see",
    "mock": "the built-in mock",
}
_PANES = {"Accessibility": "Privacy_Accessibility", "Screen Recording": "Privacy_ScreenCapture"}


def run(deep: bool, is_agreed: bool, report: Path) -> int:
    end_descendants_with_us()
    if deep:
        from . import acceptance

        return acceptance.run(settings_or_exit(), is_agreed, report)
    return asyncio.run(_examine(settings_or_exit()))


async def _examine(settings: Settings) -> int:
    session, results = Session(settings), []
    try:
        if settings.has_desktop:
            results.append(await _examine_desktop(session))
        if settings.has_browser:
            results.append(_report_part(await session.browser.capability()))
            results.append(_examine_attaching(settings))
        if settings.has_pictures and settings.vision_enabled:
            results.append(_report_part(await session.sight.capability()))
    finally:
        await session.close()
    return 0 if all(results) else 1


async def _examine_desktop(session: Session) -> bool:
    print(f"desktop: {_DESKTOPS[session.desktop.kind]} (COMPUTER_DESKTOP={session.settings.desktop})")
    try:
        parts = await session.desktop.capabilities()
    except ComputerError as error:
        return _report(False, "start", error.failure.message, error.failure.next)
    results = [_report_part(part) for part in parts]
    if sys.platform == "darwin" and (pane := settings_pane(parts)):
        print("Opening System Settings. The application that is your MCP host needs the same permissions.")
        _open(pane)
    return all(results)


def _examine_attaching(settings: Settings) -> bool:
    """Without connecting, about which the browser would ask."""
    from ..surfaces.browser.lifecycle.attach import SWITCH, allowed, find_address

    if not settings.browser_attach:
        print(f"{'off':<5}{'attach':<15}to use your own browser, set COMPUTER_BROWSER_ATTACH=1, and {SWITCH}")
        return True
    try:
        addresses = [find_address(own) for own in allowed(settings)]
    except ComputerError as error:
        return _report(False, "attach", error.failure.message, error.failure.next)
    return _report(True, "attach", ", ".join(urlsplit(own).netloc.rpartition("@")[2] for own in addresses))


def settings_pane(parts: list[Capability]) -> str | None:
    """The address of macOS' pane for the first permission that is missing."""
    fixes = [part.detail or "" for part in parts if not part.available]
    anchors = (anchor for fix in fixes for name, anchor in _PANES.items() if f"Security > {name}" in fix)
    return next((f"x-apple.systempreferences:com.apple.preference.security?{own}" for own in anchors), None)


def _open(address: str) -> None:
    subprocess.run(["/usr/bin/open", address], check=False)


def _report_part(part: Capability) -> bool:
    if part.available:
        asks = "will ask for your permission" if part.permission == "not asked" else None
        return _report(True, part.part, ", ".join(filter(None, [part.backend, asks, part.detail])))
    if part.part == "person":
        print(f"{'off':<5}{part.part:<15}{part.detail}")
        return True
    problem, _, fix = (part.detail or "").rpartition("; ")
    return _report(False, part.part, problem, fix)


def _report(works: bool, part: str, detail: str, fix: str = "") -> bool:
    print(f"{'ok' if works else 'FAIL':<5}{part:<15}{detail}")
    if fix:
        print(f"{'':<5}{'fix':<15}{fix}")
    return works
