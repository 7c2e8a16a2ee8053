"""Starts the private desktop, prints its environment, and ends all of it when stdin closes.

It is a process of its own because stdin closes however the server ends, SIGKILL included. Its arguments are
the folder of the profiles and `lasting` or `fresh`. With none, applications keep the user's own.
"""

import contextlib
import json
import os
import secrets
import select
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

assert sys.platform == "linux"

from .profile import Profile  # noqa: E402

SCREEN = "1440x900x24"
MARK = "MCP_COMPUTER_USE_DESKTOP"
QUITTING_S, GRACE_S = 5.0, 1.0
# A variable that begins with one of these would lead an application back to the user's own session.
FOREIGN = (
    "WAYLAND_DISPLAY",
    "SWAYSOCK",
    "AT_SPI_BUS_ADDRESS",
    "SESSION_MANAGER",
    "NO_AT_BRIDGE",
    "GTK_A11Y",
    "XMODIFIERS",
    "CHROME_CONFIG_HOME",
    "CHROME_USER_DATA_DIR",
    "GNOME_KEYRING_",
    "GNOME_TERMINAL_",
    "KONSOLE_DBUS_",
    "VSCODE_",
    "TMUX",
)
FIXED = {
    "XDG_SESSION_TYPE": "x11",
    "XDG_CURRENT_DESKTOP": "",
    "GDK_BACKEND": "x11",
    "GDK_SCALE": "1",
    "GSK_RENDERER": "cairo",
    "GTK_IM_MODULE": "gtk-im-context-simple",
    "GTK_USE_PORTAL": "0",
    "GIO_USE_VFS": "local",
    # Switching accessibility on must not be written to the user's settings.
    "GSETTINGS_BACKEND": "memory",
    "QT_QPA_PLATFORM": "xcb",
    "QT_IM_MODULE": "compose",
    "QT_SCALE_FACTOR": "1",
    "SAL_USE_VCLPLUGIN": "gtk3",
}


class StartError(Exception):
    pass


class Desktop:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parts: list[subprocess.Popen[bytes]] = []
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)}
        own = {MARK: str(folder), "XDG_RUNTIME_DIR": str(folder), "XAUTHORITY": str(folder / "Xauthority")}
        self.environment = {"LANG": "C.UTF-8"} | inherited | FIXED | own

    def start(self, profile: Profile | None) -> None:
        if profile:
            # Many a single instance is found by a socket in the temporary folder.
            (self.folder / "tmp").mkdir()
            self.environment |= profile.prepare() | {"TMPDIR": str(self.folder / "tmp")}
        authority = self.environment["XAUTHORITY"]
        Path(authority).write_bytes(_cookie())
        screen = ("-screen", "0", SCREEN, "-dpi", "96")
        display = self._run(
            "Xvfb", "-displayfd", "1", "-auth", authority, "-nolisten", "tcp", "-noreset", *screen
        )
        self.environment["DISPLAY"] = f":{display}"
        # The accessibility bus starts through this one, when the runtime first asks for it.
        address = f"unix:path={quote(str(self.folder))}/bus"
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        self._run("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}")
        configuration = str(Path(__file__).with_name("openbox.xml"))
        self._run(
            "openbox",
            "--sm-disable",
            "--config-file",
            configuration,
            "--startup",
            "echo ready",
            until="ready",
        )

    def _run(self, *command: str, until: str = "") -> str:
        """Starts a program, and returns the line by which it says that it is ready."""
        log = self.folder / f"{command[0]}.log"
        with log.open("wb") as errors:
            part = subprocess.Popen(
                command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                bufsize=0,
            )
        self.parts.append(part)
        assert part.stdout
        while part.stdout in select.select([part.stdout, sys.stdin], [], [])[0]:
            line = part.stdout.readline().decode(errors="replace")
            if not line:
                break
            if line.startswith(until):
                return line.strip()
        raise StartError(f"{command[0]} said: {log.read_text(errors='replace').strip()[-500:]}")

    def wait(self) -> None:
        """Returns when stdin closes or says anything, or a part ends."""
        select.select([sys.stdin.fileno(), *(os.pidfd_open(part.pid) for part in self.parts)], [], [])

    def stop(self, profile: Profile | None) -> None:
        # Applications come first, since they need the display and the bus in order to keep their work.
        locks = profile.office.keep_unsaved(self._processes(), self.environment) if profile else []
        _end(self._processes() - {part.pid for part in self.parts}, signal.SIGTERM, QUITTING_S)
        # Xvfb removes its socket only if it is asked to end.
        for how in (signal.SIGTERM, signal.SIGKILL):
            _end(self._processes(), how, GRACE_S)
        for part in self.parts:
            part.poll()
        if profile:
            profile.office.unlock(locks)
        # The document portal, which GTK starts where it is installed, may end before it has unmounted.
        if unmount := shutil.which("fusermount3"):
            subprocess.run([unmount, "-uqz", self.folder / "doc"], check=False, capture_output=True)

    def _processes(self) -> set[int]:
        """All that was started on this desktop carries its mark, however far it has detached itself."""
        mark, found = os.fsencode(f"{MARK}={self.folder}"), set()
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (process / "environ").read_bytes().split(b"\0"):
                    found.add(int(process.name))
        return found


def _end(pids: set[int], how: signal.Signals, seconds: float) -> None:
    handles, end = set(), time.monotonic() + seconds
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            handles.add(handle := os.pidfd_open(pid))
            signal.pidfd_send_signal(handle, how)
    while handles and (ended := select.select(handles, [], [], max(0, end - time.monotonic()))[0]):
        for handle in ended:
            handles.remove(handle)
            os.close(handle)


def _cookie() -> bytes:
    """An Xauthority entry for any address and display number, since Xvfb has yet to choose one."""
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16))
    return b"\xff\xff" + b"".join(struct.pack(">H", len(field)) + field for field in fields)


def _report(**facts: object) -> None:
    """A server that was killed reads nothing."""
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{json.dumps(facts)}\n".encode())


def main(root: str = "", kind: str = "") -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with contextlib.ExitStack() as stack:
        temporary = tempfile.TemporaryDirectory(prefix="computer-desktop-", ignore_cleanup_errors=True)
        desktop, profile = Desktop(Path(stack.enter_context(temporary))), None
        try:
            # A home that cannot be written has no lasting one.
            with contextlib.suppress(OSError):
                profile = stack.enter_context(Profile.lasting(Path(root))) if kind == "lasting" else None
            if kind:
                profile = profile or Profile(Path(root), desktop.folder / "profile")
                # Its last desktop may have ended with the power.
                profile.rescue()
            desktop.start(profile)
            _report(environment=desktop.environment)
            desktop.wait()
        except (StartError, OSError) as error:
            _report(error=str(error))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            if profile:
                profile.give_up()
            desktop.stop(profile)
            if profile and (kept := profile.rescue()):
                _report(kept=str(kept))


if __name__ == "__main__":
    main(*sys.argv[1:])
