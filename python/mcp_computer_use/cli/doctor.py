import asyncio

from ..desktop.surface import Desktop
from ..model.errors import ComputerError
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
    desktop = Desktop(settings)
    print(f"desktop: {_DESKTOPS[desktop.kind]} (COMPUTER_DESKTOP={settings.desktop})")
    try:
        capabilities = await desktop.capabilities()
    except ComputerError as error:
        _report(False, "start", error.failure.message, error.failure.next)
        return 1
    finally:
        await desktop.close()
    for part in capabilities:
        problem, _, fix = (part.detail or "").rpartition("; ")
        if part.available:
            _report(True, part.part, ", ".join(filter(None, [part.backend, part.detail])))
        else:
            _report(False, part.part, problem, fix)
    return 0 if all(part.available for part in capabilities) else 1


def _report(works: bool, part: str, detail: str, fix: str = "") -> None:
    print(f"{'ok' if works else 'FAIL':<5}{part:<15}{detail}")
    if fix:
        print(f"{'':<5}{'fix':<15}{fix}")
