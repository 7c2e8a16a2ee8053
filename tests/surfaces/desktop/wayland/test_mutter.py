"""GNOME's compositor and its real portals, which do not say where a window is."""

import asyncio
import contextlib

import pytest

from tests.harness import PATIENCE_MS, launched, until
from tests.surfaces.desktop.wayland.compositors import TEXT, THROUGH_XWAYLAND, mutter, parts_of
from tests.surfaces.pixels.board import middle_of, picture

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

DIALOG = 'window "Remote desktop"'
SWITCH = 'checkbox "Allow remote interaction"'


@pytest.fixture
async def session(anyio_backend, tmp_path):
    async with mutter(tmp_path) as session:
        yield session


@contextlib.asynccontextmanager
async def asked(session, computer, call):
    """Makes a call that needs the person's leave. A second server is their hand in the dialog."""
    async with session.connect() as person:
        asking = asyncio.ensure_future(call)
        await person.do("wait", until=DIALOG, timeout_ms=PATIENCE_MS)
        assert "Remote desktop" not in (await computer.do("windows")).text
        await person.do("observe", within="Remote desktop")
        yield person, asking
        await asking


async def allow(session, computer):
    async with asked(session, computer, computer.call("screenshot", within="desktop")) as (person, _):
        # It changes only once its slide has been drawn, which waits for the compositor.
        await person.do(
            "set_value", query=SWITCH, value=True, expect=f"{SWITCH} checked", timeout_ms=PATIENCE_MS
        )
        await person.do("click", query="Share", expect=f"{DIALOG} gone", timeout_ms=PATIENCE_MS)


async def test_a_window_is_observed_acted_on_typed_into_and_captured(session):
    async with session.connect(COMPUTER_DELIVERY="foreground") as computer:
        assert (await parts_of(computer))["input"] == ("RemoteDesktop portal", "not asked", True)
        await allow(session, computer)
        parts = await parts_of(computer)
        assert parts["input"] == ("RemoteDesktop portal", "granted", True)
        assert parts["capture"] == ("ScreenCast portal", "granted", True)

        for toolkit in ["gtk3", "gtk4", "qt"]:
            async with launched(computer, toolkit) as app:
                assert 'position="unknown"' in app.launch.text
                values = {"Name": "Ada, 1@2 [{^`~}]", "Notes": TEXT, "Subscribe": True, "Country": "Japan"}
                for name, value in values.items():
                    assert (await computer.call("set_value", query=name, value=value)).effect == "confirmed"
                await computer.do("type", query="Name", text=" é世")
                await computer.do("action", action="menu", query="Name", expect='menuitem "Select All"')
                await computer.do("key", keys="escape", expect='menuitem "Select All" gone')
                await computer.do("click", query='menuitem "File" > menuitem "Export" > menuitem "As PDF"')
                await computer.do("click", query="Ask", expect='dialog "Question"', timeout_ms=PATIENCE_MS)
                await computer.do("key", keys="escape", expect='dialog "Question" gone')

                assert {name: app[name] for name in values} == values | {"Name": values["Name"] + " é世"}
                for tool, arguments in [
                    ("click", {"x": 50, "y": 50}),
                    ("click", {"query": "Submit", "count": 2}),
                    ("screenshot", {}),
                ]:
                    refused = await computer.call(tool, within=app.window, **arguments)
                    assert (refused.error, "does not say where" in refused.text) == (
                        ("UNSUPPORTED", "no"),
                        True,
                    )
                assert app["events"][:2] == ["As PDF", "Ask"]
                assert "Submit" not in app["events"]


@pytest.mark.release
async def test_a_picture_of_a_scaled_desktop_shows_where_to_click_beside_an_x11_window(tmp_path):
    async with mutter(tmp_path, "1920x1440", scale=2) as session, session.connect() as computer:
        await allow(session, computer)
        async with launched(computer, "drawn", variables=THROUGH_XWAYLAND) as old:
            await until(lambda: shows_target(computer))
            shown = await picture(computer, within="desktop", max_side=4000)

            await computer.do("click", capture=shown.info["ref"], **middle_of(shown))
            await until(lambda: old["events"] == ["target"])
            await computer.do("click", x=40, y=35, within=old.window)

            assert (shown.size, old["events"]) == ((960, 720), ["target", "Start"])


async def test_keys_for_an_x11_window_go_through_the_portal_where_xwayland_would_hold_them(session, tmp_path):
    # This XWayland is too old for the option, so another process stands in for its command line.
    (stand_in := tmp_path / "Xwayland").symlink_to("/bin/sh")
    session.start(stand_in, "-c", "sleep infinity; :", session.environment["DISPLAY"], "-enable-ei-portal")
    async with session.connect() as computer, launched(computer, "gtk3", variables=THROUGH_XWAYLAND) as app:
        async with asked(session, computer, computer.call("key", keys="a", query="Name")) as (person, asking):
            await person.do("click", query="Cancel")

        assert ((await asking).error, app["Name"]) == (("PERMISSION_DENIED", "no"), "")


async def shows_target(computer):
    with contextlib.suppress(TypeError):
        return middle_of(await picture(computer, within="desktop", max_side=4000))


@pytest.mark.release
async def test_a_request_that_is_declined_is_permission_denied_and_is_not_made_again(session):
    async with session.connect() as computer, launched(computer, "gtk3") as app:
        async with asked(session, computer, computer.call("key", keys="a", query="Name")) as (person, asking):
            await person.do("click", query="Cancel")

        again = [await computer.call("key", keys="a"), await computer.call("screenshot", within="desktop")]
        for reply in [await asking, *again]:
            assert (reply.error, "declined" in reply.text) == (("PERMISSION_DENIED", "no"), True)
        assert (await parts_of(computer))["input"] == ("RemoteDesktop portal", "denied", False)
        await computer.do("click", query="Submit", within=app.window)
        assert (app["Name"], app["events"]) == ("", ["Submit"])


async def test_real_input_waits_for_the_person_and_a_policy_is_not_put_at_risk(session):
    mouse = session.parts["person"]

    async def keep_moving_during(call):
        while not call.done():
            mouse.stdin.write(b"\n")
            await asyncio.to_thread(mouse.stdout.readline)
        return call.result()

    async with session.connect() as computer, launched(computer, "gtk3") as app:
        await allow(session, computer)
        refused = await keep_moving_during(
            asyncio.ensure_future(
                computer.call("key", keys="a", query="Name", within=app.window, timeout_ms=0)
            )
        )
        await computer.do("key", keys="b", query="Name", within=app.window, expect='textbox "Name" = "b"')
        assert (refused.error, app["Name"]) == (("USER_ACTIVE", "no"), "b")

        async with launched(computer, "small gtk3"):
            switched = await computer.call("click", x=720, y=150, within="desktop")
            assert (switched.effect, "scope" in switched.result) == ("changed", False)
            assert switched.result["observations"][0]["scope"]["ref"] == app.window
            assert (await computer.call("click", x=5, y=5, within="desktop")).effect == "unknown"

        async with session.connect(COMPUTER_DENY_APPS="Vault") as guarded:
            assert (await guarded.call("screenshot", within="desktop")).error == ("POLICY_DENIED", "no")


@pytest.mark.release
async def test_letters_keep_their_case_under_caps_lock_and_a_paste_leaves_the_clipboard(session):
    async with session.connect(COMPUTER_DELIVERY="foreground") as computer:
        await allow(session, computer)
        async with launched(computer, "gtk3") as app:
            await computer.do("set_value", query="Name", value="Mine")
            await computer.do("key", query="Name", keys="ctrl+a ctrl+c capslock")

            await computer.do("set_value", query="Password", value="Hunter2x")
            await computer.do("type", query="Notes", text="pasted", paste=True)
            await computer.do("key", query="Notes", keys="ctrl+v", expect='textbox "Notes" = "pastedMine"')

            assert (app["Password"], app["Notes"]) == ("Hunter2x", "pastedMine")
