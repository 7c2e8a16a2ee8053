"""Headless compositors that stand in for the user's Wayland session."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from mcp_computer_use.surfaces.desktop.private import PrivateDesktop

from tests.harness import APPS, connect, until

NATIVE = {"XDG_SESSION_TYPE": "wayland", "GDK_BACKEND": "wayland", "QT_QPA_PLATFORM": "wayland"}
THROUGH_XWAYLAND = "GDK_BACKEND=x11 QT_QPA_PLATFORM=xcb"
TEXT = "Zyqa, 1@2 [{^`~}] äÖß é Привет 世界 🙂 e\u0301 שלום"
# New windows open on the second output, which is scaled and does not begin at the origin.
SWAY_CONFIG = """
output HEADLESS-1 mode 1000x800 position 0 0
output HEADLESS-2 mode 2880x1800 position 1000 0 scale 2
swaybg_command -
swaynag_command -
focus_follows_mouse no
default_floating_border pixel 2
for_window [title=".*"] floating enable, move workspace main, move position center, focus
workspace main output HEADLESS-2
xwayland force
exec xhost +si:localuser:root >/dev/null && swaymsg workspace main && echo $DISPLAY $SWAYSOCK
"""
LOGICAL_PIXELS = "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\n"


class Session:
    """What it starts carries the private desktop's mark, and so ends with that."""

    def __init__(self, home, environment):
        self.home = home
        self.environment = environment
        self.folder = Path(environment["XDG_RUNTIME_DIR"])
        self.parts = {}

    def start(self, *command, name=None, variables=None, **options):
        name = name or Path(command[0]).name
        with (self.home / f"{name}.log").open("w") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | options
            self.parts[name] = subprocess.Popen(command, env=self.environment | (variables or {}), **options)
        return self.parts[name]

    def run(self, *command):
        return subprocess.check_output(command, env=self.environment, text=True)

    async def await_name(self, name):
        ask = ["--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner"]
        await until(lambda: "true" in self.run("dbus-send", "--session", *ask, f"string:{name}"))

    def swaymsg(self, *words):
        return json.loads(self.run("swaymsg", "--raw", "--", *words))

    def connect(self, **settings):
        return connect(self.home, "host", **self.environment | settings)


async def parts_of(computer):
    parts = (await computer.do("capabilities")).result["capabilities"]
    return {part["part"]: (part["backend"], part["permission"], part["available"]) for part in parts}


@contextlib.asynccontextmanager
async def bare_session(home):
    """A session bus and no display."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        private = await PrivateDesktop.start()
    unwanted = ("PYTEST", "XAUTHORITY", "SWAYSOCK")
    environment = {name: own for name, own in private.environment.items() if not name.startswith(unwanted)}
    bus = environment["DBUS_SESSION_BUS_ADDRESS"]
    session = Session(home, environment | NATIVE | {"DISPLAY": "", "DBUS_SYSTEM_BUS_ADDRESS": bus})
    try:
        yield session
    finally:
        await private.stop()
        for part in session.parts.values():
            with part:
                part.kill()


@contextlib.asynccontextmanager
async def sway(home):
    with tempfile.TemporaryDirectory(prefix="sway-") as folder:
        # It refuses to run as root.
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, **user)
        Path(folder, "config").write_text(SWAY_CONFIG)
        headless = {"WLR_BACKENDS": "headless", "WLR_HEADLESS_OUTPUTS": "2", "WLR_RENDERER": "pixman"}
        variables = headless | {"XDG_RUNTIME_DIR": folder, "HOME": folder}
        async with bare_session(home) as session:
            compositor = session.start(
                "sway", "-c", f"{folder}/config", variables=variables, stdout=subprocess.PIPE, **user
            )
            line = next(line for line in compositor.stdout if line.startswith(b":"))
            display, socket = line.decode().split()
            session.environment |= {
                "WAYLAND_DISPLAY": f"{folder}/wayland-1",
                "DISPLAY": display,
                "SWAYSOCK": socket,
            }
            yield session


@contextlib.asynccontextmanager
async def on_sway(home):
    async with sway(home) as session, session.connect() as computer:
        yield computer


@contextlib.asynccontextmanager
async def mutter(home, size="1440x900", scale=1):
    """GNOME's compositor, with PipeWire and the real portals."""
    async with bare_session(home) as session:
        session.environment["XDG_CURRENT_DESKTOP"] = "GNOME"
        session.start("pipewire")
        await until((session.folder / "pipewire-0").exists)
        session.start("wireplumber")
        settings = home / ".config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(LOGICAL_PIXELS)
        told = ["--", "sh", "-c", "echo $DISPLAY $XAUTHORITY $WAYLAND_DISPLAY; exec sleep infinity"]
        compositor = session.start(
            "mutter",
            "--headless",
            "--wayland",
            f"--virtual-monitor={size}",
            *told,
            variables={"GSETTINGS_BACKEND": "keyfile"},
            stdout=subprocess.PIPE,
        )
        line = next(line for line in compositor.stdout if line.startswith(b":"))
        names = ["DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY"]
        session.environment |= dict(zip(names, line.decode().split(), strict=True))
        # Xwayland starts with its first client, which must not be a runtime that has a deadline.
        session.run("xdotool", "getmouselocation")
        passed = [f"{name}={session.environment[name]}" for name in [*names, *NATIVE, "XDG_CURRENT_DESKTOP"]]
        session.run("dbus-update-activation-environment", *passed)
        await session.await_name("org.gnome.Mutter.RemoteDesktop")
        if scale != 1:
            name, path = "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig"
            call = ["gdbus", "call", "--session", "--dest", name, "--object-path", path, "--method"]
            serial = re.search(r" (\d+),", session.run(*call, f"{name}.GetCurrentState"))[1]
            monitors = f"[(0, 0, {scale}, 0, true, [('Meta-0', '{size}@60.000', {{}})])]"
            session.run(*call, f"{name}.ApplyMonitorsConfig", serial, "1", monitors, "{}")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        session.start(
            "/usr/bin/python3", APPS / "wayland_person.py", name="person", **pipes
        ).stdout.readline()
        yield session
