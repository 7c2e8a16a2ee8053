"""Finding a browser's program, and saying why it does not start."""

import os
import re
import shutil
import sys
from pathlib import Path

from platformdirs import user_data_dir

from ....model.errors import ComputerError
from ....system.settings import Settings

SNAP_LIMITS = (
    "it is a snap, which keeps downloads, uploads, named profiles and a private desktop from working"
)
SNAP_FIX = "install Chrome or Edge from its .deb, or set COMPUTER_BROWSER_PATH to one that is no snap"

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
_NO_SANDBOX = re.compile(
    "No usable sandbox|SUID sandbox helper|Failed to move to new namespace|sandboxing failed"
)
_SANDBOX_FIX = (
    "allow it user namespaces (on Ubuntu, Chrome's .deb does, and on Debian chromium-sandbox stands in), "
    "or where a container is the only wall that you want, set COMPUTER_BROWSER_SANDBOX=0"
)
_SCRIPT_BYTES = 8_192


def find_program(settings: Settings) -> Path:
    places: list[Path | str | None] = [*map(shutil.which, _COMMANDS)]
    if sys.platform == "darwin":
        folders = [Path("/Applications"), Path.home() / "Applications"]
        places += [folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS for folder in folders]
    elif sys.platform == "win32":
        # Hosts pass on few variables, and not the one for the folder that Edge is in.
        drive = os.environ.get("SYSTEMDRIVE", "C:")
        roots = [user_data_dir(), f"{drive}/Program Files", f"{drive}/Program Files (x86)"]
        places += [Path(root, program) for program in _WINDOWS_PROGRAMS for root in roots]
    found = [Path(place) for place in places if place and Path(place).is_file()]
    if program := settings.browser_path or min(found, key=is_snap, default=None):
        return program
    raise ComputerError("BROWSER_NOT_RUNNING", "no browser is installed", _INSTALL)


def is_snap(program: Path) -> bool:
    """Its command is a link to `snap`. Ubuntu's `chromium-browser` is a script that runs that command."""
    with program.open("rb") as stream:
        return program.resolve().name == "snap" or b"exec /snap/bin/" in stream.read(_SCRIPT_BYTES)


def has_sandbox(settings: Settings) -> bool:
    """Chromium refuses to start it as root."""
    return settings.browser_sandbox and (sys.platform == "win32" or os.geteuid() != 0)


def failed_start(program: Path, log: str) -> ComputerError:
    complaints = re.findall(r"\[err\] (?:\[.*?\] )?(.+)", log)
    fatal = re.findall(r"\[err\] \[.*?:FATAL:.*?\] (.+)", log)
    cause = (fatal or complaints[-1:] or [log.splitlines()[0].partition(": ")[2]])[0][:300]
    advice = "run mcp-computer-use doctor, or set COMPUTER_BROWSER_PATH to another Chrome, Edge or Chromium"
    if _NO_SANDBOX.search(log):
        cause, advice = "its sandbox cannot start here", _SANDBOX_FIX
    elif is_snap(program):
        cause, advice = f"{SNAP_LIMITS} ({cause})", SNAP_FIX
    return ComputerError("BROWSER_NOT_RUNNING", f"{program} did not start: {cause}", advice)
