"""Installing a test application as each system expects it, so that `computer_launch` finds it by name."""

import contextlib
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path

APPS = Path(__file__).parent / "apps"


@contextlib.contextmanager
def installed(home, name, command, variables):
    """`variables` are words such as `ROWS=20`."""
    if sys.platform == "win32":
        with _in_the_start_menu(name, command, variables):
            yield
    else:
        (_as_a_bundle if sys.platform == "darwin" else _as_an_entry)(
            home, name, ["env", *variables, *command]
        )
        yield


def _as_an_entry(home, name, command):
    entry = home / ".local/share/applications" / f"{name.replace(' ', '-')}.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    line = " ".join(f'"{word}"' for word in command)
    entry.write_text(f"[Desktop Entry]\nType=Application\nName={name}\nExec={line} %f\n")


def _as_a_bundle(home, name, command):
    contents = home / "Applications" / f"{name}.app" / "Contents"
    program = contents / "MacOS/start"
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_text(f"#!/bin/sh\nexec {shlex.join(map(str, command))}\n")
    program.chmod(0o755)
    facts = {"CFBundleExecutable": "start", "CFBundleIdentifier": f"test.{name.replace(' ', '-')}"}
    (contents / "Info.plist").write_bytes(plistlib.dumps(facts | {"CFBundlePackageType": "APPL"}))


@contextlib.contextmanager
def _in_the_start_menu(name, command, variables):
    """That is the user's own, so the shortcut is taken out again. It cannot set variables by itself."""
    python, *script = command
    windowless = Path(python).with_name("pythonw.exe")
    making = [sys.executable, APPS / "shortcut.py", name, windowless, APPS / "env.py", *variables, *script]
    shortcut = Path(subprocess.run(making, check=True, capture_output=True, text=True).stdout.strip())
    try:
        yield
    finally:
        shortcut.unlink()
