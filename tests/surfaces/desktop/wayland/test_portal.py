"""The parts of the portals that those under mutter lack, against a stand-in."""

import json
import stat
import subprocess
import sys

import pytest
from PIL import Image

from tests.harness import APPS, RUNTIME, until
from tests.surfaces.desktop.wayland.compositors import mutter, parts_of
from tests.surfaces.pixels.board import RED, box_of, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

KEY = {"keys": "a", "within": "desktop"}


@pytest.fixture
async def session(anyio_backend, tmp_path):
    async with mutter(tmp_path) as session:
        command = ["/usr/bin/python3", APPS / "portal.py", tmp_path / "screen.png"]
        session.start(*command, name="portal", stdin=subprocess.PIPE, bufsize=0)
        await session.await_name("org.freedesktop.portal.Desktop")
        yield session


def calls(session, method):
    lines = (session.home / "portal.log").read_text().splitlines()
    return [json.loads(line)[1:] for line in lines if line.startswith(f'["{method}"')]


async def test_a_restore_token_is_kept_for_the_next_server_until_the_person_ends_the_session(session):
    file = session.home / ".local/state/mcp-computer-use/portal.json"
    async with session.connect() as computer:
        await computer.do("key", **KEY)
        await computer.do("key", **KEY)
        assert (await computer.call("click", x=5, y=5, within="desktop")).error == ("PERMISSION_DENIED", "no")
    assert json.loads(file.read_text()) == {"version": 1, "restore_token": "token 1"}
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    async with session.connect() as computer:
        await computer.do("key", **KEY)
        session.parts["portal"].stdin.write(b"\n")
        await until(file.exists, False)
        await computer.do("key", **KEY)

    assert [options.get("restore_token") for _, options in calls(session, "SelectDevices")] == [
        None,
        "token 1",
        None,
    ]
    assert [call[-2:] for call in calls(session, "NotifyKeyboardKeysym")] == [
        [ord("a"), 1],
        [ord("a"), 0],
    ] * 4


async def test_the_token_outlasts_a_session_that_the_lock_screen_ends(session):
    async with session.connect() as computer:
        await computer.do("key", **KEY)
        locker = session.start(sys.executable, APPS / "locker.py", "org.gnome.ScreenSaver", name="locker")
        await session.await_name("org.gnome.ScreenSaver")
        session.parts["portal"].stdin.write(b"\n")
        await until(lambda: "asked" in (session.home / "locker.log").read_text())
        locker.terminate()
        locker.wait()
        await computer.do("key", **KEY)

    assert calls(session, "SelectDevices")[-1][1]["restore_token"] == "token 1"


async def test_without_a_screencast_pictures_come_from_the_screenshot_portal_and_leave_no_file(session):
    screen, file = Image.new("RGB", (2880, 1800), "white"), session.home / "screen.png"
    screen.paste(RED, (200, 400, 240, 420))
    screen.save(file)
    async with session.connect() as computer:
        assert (await parts_of(computer))["capture"] == ("Screenshot portal", "not asked", True)
        assert box_of(await picture(computer, within="desktop", max_side=4000), RED) == (100, 200, 120, 210)
        assert list(session.home.glob("*.png")) == [file]

        screen.crop((0, 0, 2880, 900)).save(file)
        assert (await computer.call("screenshot", within="desktop")).error == ("UNSUPPORTED", "no")

        file.unlink()
        for _ in range(2):
            assert (await computer.call("screenshot", within="desktop")).error == ("PERMISSION_DENIED", "no")
        assert len(calls(session, "Screenshot")) == 3


def test_the_runtime_needs_no_library_of_pipewire_or_wayland():
    linked = subprocess.run(["ldd", RUNTIME], check=True, capture_output=True, text=True).stdout

    assert "libc.so" in linked
    assert not [name for name in ("pipewire", "wayland", "xkb") if name in linked]
