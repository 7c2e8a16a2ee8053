"""Starts the private desktop, prints its environment, and ends all of it when stdin closes.

It is a process of its own because stdin closes however the server ends, SIGKILL included. It is run as a
file, and imports only the standard library.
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
from pathlib import Path
from urllib.parse import quote

assert sys.platform == "linux"

SCREEN = "1440x900x24"
MARK = "MCP_COMPUTER_USE_DESKTOP"
GRACE_S = 1.0
# Each of these would lead an application back to the user's own session.
FOREIGN = (
    "WAYLAND_DISPLAY",
    "SWAYSOCK",
    "AT_SPI_BUS_ADDRESS",
    "SESSION_MANAGER",
    "NO_AT_BRIDGE",
    "GTK_A11Y",
    "XMODIFIERS",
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
        inherited = {name: value for name, value in os.environ.items() if name not in FOREIGN}
        own = {MARK: str(folder), "XDG_RUNTIME_DIR": str(folder), "XAUTHORITY": str(folder / "Xauthority")}
        self.environment = {"LANG": "C.UTF-8"} | inherited | FIXED | own

    def start(self) -> None:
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
        """Returns when stdin closes or a part ends."""
        select.select([sys.stdin.fileno(), *(os.pidfd_open(part.pid) for part in self.parts)], [], [])

    def stop(self) -> None:
        # Xvfb removes its socket only if it is asked to end.
        for how in (signal.SIGTERM, signal.SIGKILL):
            handles = self._processes()
            for handle in handles:
                with contextlib.suppress(ProcessLookupError):
                    signal.pidfd_send_signal(handle, how)
            while handles and (ended := select.select(handles, [], [], GRACE_S)[0]):
                handles = [handle for handle in handles if handle not in ended]
        for part in self.parts:
            part.poll()
        # The document portal, which GTK starts where it is installed, may end before it has unmounted.
        if unmount := shutil.which("fusermount3"):
            subprocess.run([unmount, "-uqz", self.folder / "doc"], check=False, capture_output=True)

    def _processes(self) -> list[int]:
        """All that was started on this desktop carries its mark, however far it has detached itself."""
        mark, handles = os.fsencode(f"{MARK}={self.folder}"), []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (process / "environ").read_bytes().split(b"\0"):
                    handles.append(os.pidfd_open(int(process.name)))
        return handles


def _cookie() -> bytes:
    """An Xauthority entry for any address and display number, since Xvfb has yet to choose one."""
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16))
    return b"\xff\xff" + b"".join(struct.pack(">H", len(field)) + field for field in fields)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with tempfile.TemporaryDirectory(prefix="computer-desktop-", ignore_cleanup_errors=True) as folder:
        desktop = Desktop(Path(folder))
        try:
            desktop.start()
            print(json.dumps({"environment": desktop.environment}), flush=True)
            desktop.wait()
        except (StartError, OSError) as error:
            print(json.dumps({"error": str(error)}), flush=True)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            desktop.stop()


if __name__ == "__main__":
    main()
