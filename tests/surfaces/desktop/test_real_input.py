"""Layouts, monitors, locks, held keys and the clipboard, on a display that the test can look at."""

import asyncio
import io
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from tests.harness import APPS, PATIENCE_MS, launched, pid_of, sweep, until
from tests.surfaces.desktop.wayland.compositors import TEXT

# Each test starts a desktop of its own.
pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.mark.parametrize("toolkit", sweep("gtk3", "qt"))
async def test_text_and_shortcuts_are_the_same_on_any_layout_which_stays_as_it_was(desktop, toolkit):
    own_keyboard = ["-device", str(desktop.person("keyboard_id"))]
    async with (
        desktop.connect(COMPUTER_DELIVERY="foreground") as computer,
        launched(computer, toolkit) as app,
    ):
        for layout, group in [("de", 0), ("fr", 0), ("ru", 0), ("us,ru", 1)]:
            desktop.run("setxkbmap", layout)
            desktop.person("choose_layout", group)
            if not desktop.sees("caps"):
                desktop.person("key", "Caps_Lock")
            before = desktop.run("xmodmap", "-pke")

            reply = await computer.call("set_value", query="Name", value=TEXT)
            assert (reply.effect, reply.result["route"], app["Name"]) == ("confirmed", "input", TEXT), layout
            await computer.do("key", keys="ctrl+a ctrl+x ctrl+v ctrl+v")
            assert app["Name"] == TEXT * 2, layout

            assert (desktop.sees("caps"), desktop.sees("layout")) == (True, group)
            assert desktop.run("xmodmap", "-pke") == before

        desktop.run("setxkbmap", "us")
        desktop.run("setxkbmap", *own_keyboard, "de")
        desktop.person("key", "Shift_L")
        await computer.do("set_value", query="Name", value="yz@ä")
        assert app["Name"] == "yz@ä"


async def test_a_terminal_gets_a_long_text_whole(computer):
    text = f"{TEXT}\n" * 250
    file, done = computer.home / "typed", computer.home / "done"
    window = (await computer.do("launch", app="XTerm")).result["observations"][0]["scope"]["ref"]

    await computer.do("type", text=f"cat > {file}; touch {done}; exit\n")
    await until(file.exists)
    await computer.do("type", text=text)
    await computer.do("key", keys="ctrl+d", expect=f"{window} gone", timeout_ms=PATIENCE_MS)

    assert len(text) > 10_000
    assert (done.exists(), file.read_text()) == (True, text)


async def test_no_character_reaches_a_window_that_takes_the_focus(desktop):
    async with (
        desktop.connect() as computer,
        launched(computer, "gtk3", "Thief") as thief,
        launched(computer, "qt") as app,
    ):
        await computer.do("click", query="Name", within=thief.window)
        await computer.do("action", action="activate", within=app.window)
        await computer.do("click", query='tab "Pads"')
        typing = asyncio.ensure_future(computer.call("type", query="Left pad", text="a" * 100_000))
        await until(lambda: "Left pad key a" in app["events"])

        thief.ask("take_focus")

        reply = await typing
        assert reply.error == ("NOT_ACTIONABLE", "yes")
        count = app["events"].count("Left pad key a")
        assert f"lost the focus; {count} of 100000 characters were sent" in reply.text
        assert thief["Name"] == ""


async def test_two_servers_take_turns(desktop):
    async with desktop.connect() as one, desktop.connect() as other, launched(one, "gtk3") as app:
        await one.do("click", query="Notes")
        await other.do("windows")

        typing = {"within": "desktop", "timeout_ms": PATIENCE_MS}
        await asyncio.gather(
            one.do("type", text="a" * 600, **typing), other.do("type", text="b" * 600, **typing)
        )

        await until(lambda: len(app["Notes"]) == 1200)
        assert app["Notes"] in ("a" * 600 + "b" * 600, "b" * 600 + "a" * 600)
        await one.do("key", keys="shift", hold="down")
        refused = await other.call("key", keys="a", timeout_ms=0)
        await one.do("key", keys="shift", hold="up")
        assert refused.error == ("NOT_ACTIONABLE", "no")


async def hold(desktop, computer):
    await computer.do("key", keys="ctrl+世", hold="down", within="desktop")
    assert desktop.sees("held")


async def test_held_keys_refuse_text_and_are_released_on_cancel_failure_and_disconnect(desktop):
    layout = desktop.run("xmodmap", "-pke")
    async with desktop.connect() as computer:
        await hold(desktop, computer)
        assert (await computer.call("type", text="a")).error == ("NOT_ACTIONABLE", "no")
        waiting = await computer.begin("wait", until='window "Never"', timeout_ms=PATIENCE_MS)
        waiting.cancel()
        await until(lambda: not desktop.sees("held"))

        timed_out = await computer.call(
            "key", keys="alt", hold="down", expect='window "Never"', timeout_ms=100
        )
        assert (timed_out.error, desktop.sees("held")) == (("CONDITION_FAILED", "yes"), False)
        assert "note: no key is held down now" in timed_out.lines

        await hold(desktop, computer)
    await until(lambda: not desktop.sees("held") and desktop.run("xmodmap", "-pke") == layout)


@pytest.mark.parametrize("victim", ["mcp-computer-use", "computer-runtime"])
async def test_held_keys_are_released_when_either_process_is_killed(desktop, victim):
    layout = desktop.run("xmodmap", "-pke")
    async with desktop.connect() as computer:
        await hold(desktop, computer)

        os.kill(pid_of(victim, desktop.home), signal.SIGKILL)

        await until(lambda: not desktop.sees("held") and desktop.run("xmodmap", "-pke") == layout)


@pytest.mark.parametrize("how", ["cancelled", "killed"])
async def test_a_drag_that_is_cut_off_lets_go_of_its_button(desktop, how):
    async with desktop.connect() as computer, launched(computer, "gtk3") as app:
        await computer.do("click", query='tab "Pads"')
        app.ask("keep_busy")
        drag = asyncio.ensure_future(
            computer.call("drag", query="Left pad", to="Right pad", modifiers=["shift"])
        )
        await until(lambda: "Left pad press shift+left" in app["events"])
        assert desktop.sees("held")

        if how == "cancelled":
            drag.cancel()
        else:
            os.kill(pid_of("computer-runtime", desktop.home), signal.SIGKILL)
            assert (await drag).error == ("RUNTIME_UNAVAILABLE", "unknown")
            app.window = (await computer.do("windows")).result["windows"][0]["ref"]

        await until(lambda: not desktop.sees("held"))


@pytest.mark.parametrize("toolkit", sweep("gtk3", "qt", "gtk4"))
async def test_a_click_lands_on_either_of_two_scaled_monitors_and_not_between_them(desktop, toolkit):
    desktop.run("xrandr", "--setmonitor", "*first", "1000/200x800/200+440+100", "screen")
    desktop.run("xrandr", "--setmonitor", "second", "440/100x400/100+0+0", "none")
    async with (
        desktop.connect(COMPUTER_DELIVERY="foreground") as computer,
        launched(computer, toolkit, variables="GDK_SCALE=2 QT_SCALE_FACTOR=2") as app,
    ):
        await computer.do("click", query='tab "Items"')
        await computer.do("click", query='menuitem "File" > menuitem "New"')
        await computer.do("click", query="Item 3")
        assert app["events"] == ["New", "Item 3"]

        screen = await computer.do("observe", within="desktop")
        await computer.do("action", action="hover", x=20, y=30)
        between = await computer.call("click", x=20, y=600)
        assert 'monitors="440,100,1000,800 0,0,440,400"' in screen.text
        assert (between.error, desktop.sees("pointer")) == (("INVALID_ARGUMENT", "no"), [20, 30])


async def test_the_desktops_pixels_count_from_a_monitor_that_lies_left_of_and_above_the_first(mock):
    await mock.do("set_value", query="Second Monitor", value=True, within="Faults")
    await mock.do("action", action="move", bounds="-600,-90,400,400", within="Mock form")
    submit = await mock.centre("Submit")

    reply = await mock.call("click", x=submit["x"] + 40, y=submit["y"] + 10, within="desktop")

    assert '~ text "Submitted 1"' in reply.lines
    shown = (await mock.do("screenshot", within="desktop", max_side=700)).result["screenshot"]
    x, y = (round(each * shown["scale"]) for each in (submit["x"] + 40, submit["y"] + 10))
    assert '~ text "Submitted 2"' in (await mock.call("click", capture=shown["ref"], x=x, y=y)).lines


@pytest.mark.parametrize("locker", ["i3lock", "org.gnome.ScreenSaver", "org.freedesktop.login1"])
async def test_a_locked_screen_is_neither_read_nor_typed_on(desktop, locker):
    command = ["i3lock", "--nofork"] if locker == "i3lock" else [sys.executable, APPS / "locker.py", locker]
    async with desktop.connect() as computer, launched(computer, "gtk3") as app:

        async def is_locked():
            return (await computer.call("windows")).is_error

        with desktop.running(*command):
            await until(is_locked)
            for tool, arguments in [
                ("observe", {}),
                ("click", {"query": "Submit"}),
                ("type", {"text": "guess", "within": "desktop"}),
            ]:
                assert (await computer.call(tool, **arguments)).error == ("PERMISSION_DENIED", "no")
        await until(is_locked, False)

        await computer.do("click", query="Submit")
        assert app["events"] == ["Submit"]


async def test_a_paste_puts_a_picture_back_on_the_clipboard(desktop):
    picture, file = Image.new("RGBA", (3, 2), "teal"), desktop.home / "picture.png"
    picture.save(file)
    clipboard = ["xclip", "-selection", "clipboard", "-target"]

    def is_there():
        offered = subprocess.run(
            [*clipboard, "TARGETS", "-out"], env=desktop.environment, capture_output=True
        )
        return b"image/png" in offered.stdout

    async with desktop.connect() as computer, launched(computer, "gtk3") as app:
        with desktop.running(*clipboard, "image/png", "-quiet", file):
            await until(is_there)

            await computer.do("type", query="Name", text="Ada", paste=True)

        assert app["Name"] == "Ada"
        assert (
            Image.open(io.BytesIO(desktop.run(*clipboard, "image/png", "-out"))).tobytes()
            == picture.tobytes()
        )
