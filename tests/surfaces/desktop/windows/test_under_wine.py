"""Both programs as they are built for Windows. With no stand-in for UI Automation, no window has a tree."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from mcp_computer_use.cli.demo import LINE

from tests.harness import await_exit, processes_with, until
from tests.surfaces.desktop.windows.wine import PYTHON
from tests.surfaces.pixels.board import GREY, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

WHITE = (255, 255, 255)


class Notepad:
    def __init__(self, wine, file, ref):
        self.wine, self.file, self.ref = wine, file, ref
        self.title = f"{file.name} - Notepad"

    def sees(self, what):
        return self.wine.sees(what, self.title)

    async def holds(self, text):
        await until(lambda: self.sees("text") == text)


async def notepad(wine, computer, name, text="", bounds="100,80,500,400"):
    file = wine.home / name
    file.write_text(text, encoding="utf-8-sig")
    reply = await computer.do("launch", app="Notepad", open=wine.path(file))
    assert reply.effect == "confirmed"
    editor = Notepad(wine, file, reply.result["observations"][0]["scope"]["ref"])
    await computer.do("action", action="move", bounds=bounds, within=editor.ref)
    return editor


def running(wine, program):
    def is_it(pid):
        with contextlib.suppress(OSError):
            return program in Path(f"/proc/{pid}/cmdline").read_text().partition("\0")[0]

    return {pid for pid in processes_with("WINEPREFIX", wine.home / "prefix") if is_it(pid)}


async def test_notepad_is_launched_listed_typed_into_clicked_and_saved(wine, server):
    editor = await notepad(wine, server, "nötes & 世界.txt")
    listed = await server.do("windows")
    typed = await server.do("type", text="Grüße 世界 🙂\nsecond\tline", within=editor.ref)
    await editor.holds("Grüße 世界 🙂\r\nsecond\tline")
    await server.do("click", x=9, y=52, within=editor.ref)
    await server.do("key", keys="A shift+end ctrl+c ctrl+s", within=editor.ref)
    copied = await server.do("clipboard")

    assert listed.lines == ["desktop: host", f'{editor.ref} "{editor.title}" app="notepad" active']
    assert editor.sees("place") == {"x": 100, "y": 80, "width": 500, "height": 400}
    assert typed.effect == "changed"
    assert copied.result["clipboard"] == "Grüße 世界 🙂"
    await until(lambda: editor.file.read_bytes().decode("utf-8-sig") == "AGrüße 世界 🙂\r\nsecond\tline")


async def test_the_clipboard_has_windows_line_breaks_and_comes_back_whole_after_a_paste(wine, server):
    editor = await notepad(wine, server, "paste.txt")
    stored = await server.do("clipboard", text="one 🙂\ntwo\r\n")
    assert (stored.effect, wine.sees("clipboard")) == ("confirmed", ["one 🙂\r\ntwo\r\n", None])

    wine.sees("copy", "the person's", "in a format of its own")
    await server.do("type", text="pasted\nlines", paste=True, within=editor.ref)

    await editor.holds("pasted\r\nlines")
    assert wine.sees("clipboard") == ["the person's", "in a format of its own"]


async def test_pictures_show_the_screen_and_never_what_covers_a_window(wine, server):
    back = await notepad(wine, server, "back.txt")
    await notepad(wine, server, "front.txt", "█" * 9, bounds="300,250,500,400")
    screen = await picture(server, within="desktop", max_side=1200)
    window = await picture(server, within=back.ref)

    background = screen.getpixel((5, 5))
    assert (screen.size, window.size) == ((1200, 800), (500, 400))
    assert [screen.getpixel(point) for point in [(99, 200), (200, 200), (801, 500)]] == [
        background,
        WHITE,
        background,
    ]
    assert background != WHITE
    # To the right of the caret, which blinks.
    assert window.crop((20, 0, 200, 170)).tobytes() == screen.crop((120, 80, 300, 250)).tobytes()
    assert {colour for _, colour in window.crop((200, 170, 460, 340)).getcolors()} <= {GREY, WHITE}


async def test_keys_reach_only_the_window_that_was_named_and_the_focus_goes_back(wine, server):
    named = await notepad(wine, server, "named.txt")
    other = await notepad(wine, server, "other.txt", bounds="300,250,500,400")
    await server.do("action", action="activate", within=other.ref)

    await server.do("type", text="here", within=named.ref)

    await named.holds("here")
    assert (other.sees("text"), wine.sees("foreground")) == ("", other.title)


async def test_a_window_is_managed_and_its_dialog_is_modal(wine, server):
    editor = await notepad(wine, server, "managed.txt")
    for action, is_minimized in [("minimize", True), ("restore", False), ("maximize", False)]:
        reply = await server.do("action", action=action, within=editor.ref)
        assert (reply.effect, editor.sees("is_minimized")) == ("confirmed", is_minimized)
    assert editor.sees("place")["width"] >= 1200

    await server.do("type", text="unsaved", within=editor.ref)
    asked = await server.do("action", action="close", within=editor.ref, expect="dialog")
    assert f'owner="{editor.ref}" modal' in asked.text
    await server.do("key", keys="alt+n", within=editor.ref, expect=f"{editor.ref} gone")

    assert editor.file.read_text(encoding="utf-8-sig") == ""


async def test_typing_stops_for_input_that_is_not_ours(wine, server):
    editor = await notepad(wine, server, "shared.txt")
    typing = asyncio.ensure_future(server.call("type", text="a" * 20_000, within=editor.ref))
    await until(lambda: editor.sees("text"))

    wine.sees("press", "VK_F12")

    assert (await typing).error == ("USER_ACTIVE", "yes")
    assert len(editor.sees("text")) < 20_000


@pytest.mark.release
@pytest.mark.parametrize("program", ["python.exe", "computer-runtime.exe"])
async def test_a_held_key_comes_up_when_either_program_is_killed_and_the_editor_stays(wine, program):
    others = running(wine, "")
    async with wine.connect() as computer:
        editor = await notepad(wine, computer, "stays.txt", "kept")
        await computer.do("key", keys="shift", hold="down", within="desktop")
        assert wine.sees("is_down", "VK_SHIFT")
        (victim,), (runtime,) = (running(wine, name) - others for name in (program, "computer-runtime.exe"))

        os.kill(victim, signal.SIGKILL)

        await until(lambda: wine.sees("is_down", "VK_SHIFT"), False)
        await_exit(runtime)
    assert editor.sees("text") == "kept"


async def test_what_the_server_has_started_is_ended_with_it(wine):
    script = """
import subprocess, win32api, win32gui
from mcp_computer_use.system.processes import end_descendants_with_us
end_descendants_with_us()
editor = subprocess.Popen("notepad", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
while not win32gui.FindWindow("Notepad", None):
    assert editor.poll() is None
win32api.TerminateProcess(win32api.GetCurrentProcess(), 9)
"""
    killed = wine.python("-c", script)

    assert killed.returncode == 9, killed.stderr
    await until(lambda: running(wine, "notepad"), False)


async def test_what_cannot_be_done_is_refused_with_its_cause(wine, server):
    script = wine.home / "script.bat"
    script.write_text("")
    parts = (await server.do("capabilities")).result["capabilities"]
    to_a_console = await server.call("launch", app="Prompt", open=wine.path(script))
    on_a_share = await server.call("launch", app="Notepad", open=r"\\127.0.0.1\share\notes.txt")
    async with wine.connect(COMPUTER_UIACCESS="1") as computer:
        unsigned = await computer.call("windows")

    assert [part["available"] for part in parts[:5]] == [True, False, True, True, True]
    assert parts[0]["detail"] == "has been run only under Wine"
    assert (to_a_console.error, on_a_share.error) == (("UNSUPPORTED", "no"), ("POLICY_DENIED", "no"))
    # Only a copy that has taken over the pipes can give that answer.
    assert unsigned.error == ("PERMISSION_DENIED", "no")
    assert "computer-runtime.exe does not hold the UIAccess right" in unsigned.text


@pytest.mark.release
async def test_the_demo_has_notepad_save_the_line_and_config_names_the_program(wine):
    demo = wine.python("-m", "mcp_computer_use", "demo")
    entry = wine.python("-m", "mcp_computer_use", "config", "cursor")

    assert f"notes.txt\n{LINE}\n\nThe file on disk holds the line.\n" in demo.stdout, (
        demo.stdout + demo.stderr
    )
    assert json.loads(entry.stdout)["mcpServers"]["computer"]["command"].endswith(r"\python.exe")


@pytest.mark.release
async def test_a_shells_calls_share_one_server_that_can_be_watched_until_it_is_stopped(wine):
    def call(*words):
        """Reads one line, since under Wine the server's hidden console keeps the pipe open."""
        command = [*PYTHON, "-m", "mcp_computer_use", "call", *words]
        environment = wine.desktop.environment | {"COMPUTER_DESKTOP": "mock"}
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        ) as run:
            return run.wait(), run.stdout.readline().decode().strip()

    try:
        entered = call("set_value", "query=Name", "value=Zoë")
        checked = call("verify", 'that=textbox "Name" = "Zoë"')
        (record,) = wine.home.glob(
            "prefix/drive_c/users/*/AppData/Local/mcp-computer-use/sessions/*/server.json"
        )
        pid = str(json.loads(record.read_text())["pid"])
        watched = wine.python("-m", "mcp_computer_use", "watch", pid, "--save", "run.html")
    finally:
        stopped = call("--stop")

    assert (entered[0], checked) == (0, (0, 'confirmed: textbox "Name" = "Zoë", evidence_2'))
    assert stopped == (0, "the session has ended")
    assert watched.stderr == ""
    assert "Zoë" in (wine.home / "run.html").read_text()


async def test_what_a_host_has_stripped_from_the_environment_is_put_back(wine):
    script = """
import os, sys
from mcp_computer_use import cli
del os.environ["PATHEXT"], os.environ["WINDIR"]
os.environ["TEMP"], sys.argv[1:] = "the host's", ["config", "cursor"]
try:
    cli.main()
finally:
    print(".EXE" in os.environ["PATHEXT"].upper(), os.environ["WINDIR"].lower(), os.environ["TEMP"])
"""
    assert wine.python("-c", script).stdout.splitlines()[-1] == r"True c:\windows the host's"
