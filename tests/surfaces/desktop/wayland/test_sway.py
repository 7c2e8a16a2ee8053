"""What is particular to sway. The conformance suite runs on it with `--sway`."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from tests.harness import PATIENCE_MS, launched, pid_of, until
from tests.surfaces.desktop.wayland.compositors import TEXT, THROUGH_XWAYLAND, parts_of, sway
from tests.surfaces.pixels.board import GREY, RED, box_of, middle_of, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

FOREGROUND = {"COMPUTER_DELIVERY": "foreground"}


@pytest.fixture
async def session(anyio_backend, tmp_path):
    async with sway(tmp_path) as session:
        yield session


async def test_any_text_reaches_a_native_window_and_an_x11_one_beside_it(session):
    # More kinds of character than a keymap has room for.
    text = TEXT + "".join(map(chr, range(0x4E00, 0x4E00 + 150)))
    async with (
        session.connect(**FOREGROUND) as computer,
        launched(computer, "gtk3") as native,
        launched(computer, "qt", variables=THROUGH_XWAYLAND) as old,
    ):
        session.swaymsg("input type:keyboard xkb_layout ru")
        for app in (native, old):
            reply = await computer.call("set_value", query="Name", value=text, within=app.window)
            await computer.do("click", query='menuitem "File" > menuitem "As PDF"')
            session.swaymsg("input type:keyboard xkb_layout de")

            assert (reply.effect, reply.result["route"]) == ("confirmed", "input")
            assert (app["Name"], app["events"]) == (text, ["As PDF"])
        assert '"xwayland"' in session.run("swaymsg", "-t", "get_tree")

        await computer.do("key", keys="ctrl+a ctrl+c", query="Name", within=native.window)
        await computer.do("type", query="Notes", text="pasted é", paste=True, within=old.window)
        assert (old["Notes"], session.run("wl-paste", "--no-newline")) == ("pasted é", text)


@pytest.mark.release
async def test_a_picture_shows_where_to_click_on_any_output_and_under_any_border(session):
    async with session.connect() as computer, launched(computer, "drawn") as app:
        setups = ["border normal", "floating disable", "layout tabbed", "floating enable, border none"]
        setups += [
            f"output HEADLESS-2 {change}" for change in ["scale 1.5", "transform 90", "transform flipped-90"]
        ]
        for count, setup in enumerate(setups, 1):
            session.swaymsg(setup)
            session.swaymsg("[floating] move position center" if count > 3 else "nop")

            async def is_drawn():
                box = box_of(await picture(computer, within=app.window, max_side=4000), RED)
                return box == pytest.approx((333, 217, 343, 227), abs=1)

            await until(is_drawn)
            await computer.do("click", x=338, y=222, within=app.window)
            shown = await picture(computer, within="desktop", max_side=4000)
            await computer.do("click", capture=shown.info["ref"], **middle_of(shown))
            assert app["events"] == ["target"] * 2 * count, setup


@pytest.mark.parametrize("toolkit", ["gtk3", "qt"])
async def test_a_menu_that_the_compositor_has_moved_is_clicked_where_it_is(session, toolkit):
    async with session.connect(**FOREGROUND) as computer, launched(computer, toolkit) as app:
        # There is no room for them below, or to the right.
        session.swaymsg("move absolute position 2300 px 860 px")
        await computer.do("click", query='menuitem "File" > menuitem "As text"')
        await computer.do("click", query='menuitem "Help" > menuitem "About"')

        assert app["events"] == ["As text", "About"]


async def test_what_covers_a_window_is_neither_shown_nor_hit_and_a_denied_one_is_blank(session):
    async with (
        session.connect(**FOREGROUND) as owner,
        launched(owner, "gtk3") as form,
        launched(owner, "drawn") as board,
        session.connect(COMPUTER_DENY_APPS="board") as guarded,
    ):
        covered = await picture(owner, within=form.window)
        assert box_of(covered, RED) is None
        assert covered.getpixel((covered.width // 2, covered.height // 2)) == GREY

        target = middle_of(await picture(owner, within="desktop", max_side=4000))
        assert box_of(await picture(guarded, within="desktop", max_side=4000), RED) is None
        assert (await guarded.call("click", within="desktop", **target)).error == ("POLICY_DENIED", "no")

        session.swaymsg('[title="Board"] move workspace elsewhere')
        assert (await owner.call("screenshot", within=board.window)).error == ("NOT_ACTIONABLE", "no")
        await owner.do("click", x=338, y=222, within=board.window)
        assert (board["events"], form["events"]) == (["target"], [])


@pytest.mark.release
async def test_typing_stops_for_the_person_for_a_frozen_window_and_for_a_lock(session):
    async with session.connect() as computer, launched(computer, "gtk3") as app:
        assert (await parts_of(computer))["person"] == ("KDE idle", "not needed", True)
        await computer.do("click", query='tab "Pads"')

        async def interrupted(letter, interrupt):
            typing = asyncio.ensure_future(computer.call("type", query="Left pad", text=letter * 100_000))
            await until(lambda: f"Left pad key {letter}" in app["events"])
            await asyncio.to_thread(interrupt)
            return (await typing).error

        # One key could fall into a burst of ours.
        person = ["wtype", "-d", "7", *["-k", "Shift_R", "-s", "7"] * 20]
        assert await interrupted("a", lambda: session.run(*person)) == ("USER_ACTIVE", "yes")

        assert await interrupted("b", lambda: os.kill(app.pid, signal.SIGSTOP)) == ("NOT_RESPONDING", "yes")
        os.kill(app.pid, signal.SIGCONT)

        locker = session.start("swaylock")

        async def is_locked():
            return (await computer.call("windows")).is_error

        await until(is_locked)
        assert (await computer.call("type", text="guess", within="desktop")).error == (
            "PERMISSION_DENIED",
            "no",
        )
        locker.terminate()
        locker.wait()
        await until(is_locked, False)
        await computer.do("key", keys="c", query="Left pad")
        assert app["events"][-1] == "Left pad key c"


async def test_another_compositors_lock_is_not_ours(session, tmp_path_factory):
    async with sway(tmp_path_factory.mktemp("other")) as other, other.connect() as behind_lock:
        other.start("swaylock")

        async def is_locked():
            return (await behind_lock.call("windows")).is_error

        await until(is_locked)
        Path(session.environment["SWAYSOCK"]).unlink()
        async with session.connect() as computer:
            assert (await computer.call("windows")).text.endswith("no windows; launch an application")


async def test_the_button_of_a_runtime_that_was_killed_is_released(session):
    async with session.connect() as computer, launched(computer, "gtk3") as app, session.connect() as other:
        victim = pid_of("computer-runtime", session.home)
        # Its devices stand in for the person's, without which the seat would have none for a moment.
        await other.do("key", keys="shift")
        await computer.do("click", query='tab "Pads"')
        app.ask("keep_busy")
        drag = asyncio.ensure_future(computer.call("drag", query="Left pad", to="Right pad"))
        await until(lambda: "Left pad press left" in app["events"])

        os.kill(victim, signal.SIGKILL)

        assert (await drag).error == ("RUNTIME_UNAVAILABLE", "unknown")
        app.window = (await computer.do("windows")).result["windows"][0]["ref"]
        await computer.do("click", query="Right pad", within=app.window, timeout_ms=PATIENCE_MS)
        await until(lambda: "Right pad press left" in app["events"])


@pytest.mark.release
async def test_without_its_socket_it_is_any_wlroots_compositor_and_no_place_is_guessed(session):
    Path(session.environment["SWAYSOCK"]).unlink()
    async with (
        session.connect() as computer,
        launched(computer, "gtk3") as form,
        launched(computer, "drawn", "Board") as board,
    ):
        assert (await parts_of(computer))["windows"][0] == "wlr-foreign-toplevel"
        await computer.do("action", action="activate", within=board.window)
        shown = await picture(computer, within="desktop", max_side=4000)
        await computer.do("click", capture=shown.info["ref"], **middle_of(shown))
        assert board["events"] == ["target"]

        await computer.do("key", keys="é", query="Name", within=form.window)
        refused = await computer.call("click", query="Submit", count=2)
        assert (form["Name"], form["events"], refused.error) == ("é", [], ("UNSUPPORTED", "no"))
        assert (await computer.call("action", action="close", within=board.window)).effect == "confirmed"
