"""Which processes the time went to."""

import contextlib
from pathlib import Path

APPLICATION, PLUMBING, RUNTIME, SERVER = PARTIES = [
    "application or Chromium",
    "D-Bus, X or Playwright",
    "runtime",
    "Python server",
]
_PROGRAMS = {
    "computer-runtime": RUNTIME,
    **dict.fromkeys(["mcp_computer_use", "mcp-computer-use"], SERVER),
    **dict.fromkeys(["dbus-daemon", "at-spi2-registryd", "Xvfb", "openbox", "run-driver"], PLUMBING),
}


def _processes() -> set[int]:
    return {int(folder.name) for folder in Path("/proc").glob("[0-9]*")}


_STRANGERS = _processes()


def used_ms(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e6


def by_process() -> dict[tuple[int, str], float]:
    """Of all that began after the benchmark, since launched applications are not its descendants."""
    used = {}
    for pid in _processes() - _STRANGERS:
        with contextlib.suppress(OSError):
            names = (Path(word).name for word in Path(f"/proc/{pid}/cmdline").read_text().split("\0")[:3])
            used[pid, next(filter(None, map(_PROGRAMS.get, names)), APPLICATION)] = used_ms(pid)
    return used


def since(before: dict[tuple[int, str], float]) -> dict[str, float]:
    spent = dict.fromkeys(PARTIES, 0.0)
    for process, used in by_process().items():
        spent[process[1]] += max(0, used - before.get(process, 0))
    return spent
