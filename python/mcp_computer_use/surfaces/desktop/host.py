"""Finding the user's own desktop."""

import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY")
_SESSION = (
    *_DISPLAYS,
    "XAUTHORITY",
    "SWAYSOCK",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
    "XDG_DATA_DIRS",
    "XDG_CURRENT_DESKTOP",
    "LANG",
)


def host_session() -> dict[str, str] | None:
    """The variables that lead to the user's desktop, or None where there is none. Only Linux has any.

    Many hosts pass a server little more than HOME and PATH, but have the rest themselves. So the nearest
    process that says anything about a display decides, and an empty DISPLAY says that there is none.
    """
    if sys.platform != "linux":
        return {}
    for environment in _own_and_inherited():
        if any(name in environment for name in _DISPLAYS):
            session = {name: environment[name] for name in _SESSION if name in environment}
            return session if any(session.get(name) for name in _DISPLAYS) else None
    return None


def _own_and_inherited() -> Iterator[Mapping[str, str]]:
    yield os.environ
    pid = os.getppid()
    while pid > 1:
        process = Path("/proc", str(pid))
        try:
            entries = os.fsdecode((process / "environ").read_bytes()).split("\0")
            pid = int((process / "stat").read_bytes().rpartition(b")")[2].split()[1])
        except OSError:
            return
        yield dict(entry.partition("=")[::2] for entry in entries)
