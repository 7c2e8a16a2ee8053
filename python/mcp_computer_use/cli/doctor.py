import asyncio

from ..model.elements import Capability
from ..model.errors import ComputerError
from ..session.session import Session
from ..settings import Settings
from .startup import settings_or_exit

_DESKTOPS = {
    "host": "your own",
    "private": "a private one, which you will not see",
    "mock": "the built-in mock",
}


def run() -> int:
    return asyncio.run(_examine(settings_or_exit()))


async def _examine(settings: Settings) -> int:
    session, results = Session(settings), []
    try:
        if settings.has_desktop:
            results.append(await _examine_desktop(session))
        if settings.has_browser:
            results.append(_report_part(await session.browser.capability()))
        if settings.has_pictures and settings.vision_enabled:
            results.append(_report_part(await session.sight.capability()))
    finally:
        await session.close()
    return 0 if all(results) else 1


async def _examine_desktop(session: Session) -> bool:
    print(f"desktop: {_DESKTOPS[session.desktop.kind]} (COMPUTER_DESKTOP={session.settings.desktop})")
    try:
        results = [_report_part(part) for part in await session.desktop.capabilities()]
    except ComputerError as error:
        return _report(False, "start", error.failure.message, error.failure.next)
    return all(results)


def _report_part(part: Capability) -> bool:
    if part.available:
        return _report(True, part.part, ", ".join(filter(None, [part.backend, part.detail])))
    problem, _, fix = (part.detail or "").rpartition("; ")
    return _report(False, part.part, problem, fix)


def _report(works: bool, part: str, detail: str, fix: str = "") -> bool:
    print(f"{'ok' if works else 'FAIL':<5}{part:<15}{detail}")
    if fix:
        print(f"{'':<5}{'fix':<15}{fix}")
    return works
