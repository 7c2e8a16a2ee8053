"""On the user's desktop, while the user works in another window."""

import asyncio
import contextlib
import re

import pytest

from tests.harness import PATIENCE_MS, launched, sweep, until

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

LONG = "abcdefghij" * 10_000


async def active(computer):
    windows = (await computer.do("windows")).result["windows"]
    return next((window["ref"] for window in windows if "active" in window.get("states", [])), None)


@contextlib.asynccontextmanager
async def beside(desktop, toolkit, **settings):
    """The form, and over it the person's own window with the caret in its notes."""
    async with (
        desktop.connect(**settings) as computer,
        launched(computer, toolkit) as form,
        launched(computer, "gtk3", "Own") as own,
    ):
        own.ask("take_focus")
        await computer.do("wait", until=f"{own.window} active", timeout_ms=PATIENCE_MS)
        corner = own.launch.result["observations"][0]["scope"]["bounds"]
        notes = await computer.centre('textbox "Notes"')
        desktop.person("click", corner["x"] + notes["x"], corner["y"] + notes["y"])
        await computer.do("wait", until='textbox "Notes" focused', timeout_ms=PATIENCE_MS)
        await computer.do("observe", within=form.window)
        yield computer, form, own


@pytest.mark.parametrize("toolkit", sweep("gtk3", "gtk4", "qt"))
async def test_a_form_is_filled_in_while_the_person_types_and_no_character_strays(desktop, toolkit):
    values = {"Name": "Ada", "Password": "hunter", "Notes": "héllo 世界\nbye", "Volume": 55, "Quantity": 7}
    if toolkit != "gtk4":
        values |= {"Subscribe": True, "Large": True}
    if toolkit == "gtk3":
        values |= {"Country": "Japan"}
    steps = [{"do": "set_value", "query": name, "value": value} for name, value in values.items()]
    steps += [{"do": "type", "query": "Name", "text": " Love"}, {"do": "type", "text": "lace"}]
    steps += [{"do": "select_text", "query": "Name", "text": "Love", "expect": 'textbox selection="Love"'}]
    steps += [{"do": "click", "query": name} for name in ["Submit"] * 3 + ['tab "Items"', "Item 60"]]
    async with beside(desktop, toolkit) as (computer, form, own):
        pointer = desktop.sees("pointer")
        desktop.person("start_typing")

        reply = await computer.do("batch", steps=steps)

        typed = desktop.person("stop_typing")
        await until(lambda: own["Notes"] == typed)
        assert len(typed) > 10
        assert {name: form[name] for name in values} == values | {"Name": "Ada Lovelace"}
        assert form["events"] == ["Submit"] * 3 + ["Item 60"]
        assert {step["route"] for step in reply.result["steps"]} == {"accessibility"}
        assert [step["effect"] for step in reply.result["steps"][-5:-2]] == ["changed"] * 3
        assert (await active(computer), desktop.sees("pointer")) == (own.window, pointer)


@pytest.mark.parametrize("toolkit", ["gtk3", "qt"])
async def test_a_menu_command_and_a_modal_dialog_work_in_the_background(desktop, toolkit):
    async with beside(desktop, toolkit, COMPUTER_DELIVERY="background") as (computer, form, own):
        await computer.do("click", query='menuitem "File" > menuitem "As PDF"')
        assert (await computer.call("set_value", query='menuitem "Tips"', value=True)).effect == "confirmed"

        asked = await computer.call("click", query="Ask", expect='dialog "Question"')
        assert (asked.effect, await active(computer)) == ("confirmed", own.window)
        await computer.do("click", query="Save", expect='dialog "Question" gone')

        assert form["events"] == ["As PDF", "Tips", "Ask", "Save"]
        for tool, arguments in [
            ("key", {"keys": "a"}),
            ("click", {"query": "Idle", "count": 2}),
            ("click", {"query": 'menuitem "File"'}),
            ("action", {"action": "activate"}),
            ("scroll", {"direction": "down"}),
            ("type", {"query": "Name", "text": "a", "paste": True}),
            ("click", {"x": 5, "y": 5, "within": "desktop"}),
        ]:
            assert (await computer.call(tool, **arguments)).error == ("UNSUPPORTED", "no")
        assert await active(computer) == own.window


async def test_a_checkbox_that_is_still_held_down_is_not_confirmed(desktop):
    async with desktop.connect() as computer, launched(computer, "qt") as form:
        for wanted in (True, False, True):
            reply = await computer.call("set_value", query="Subscribe", value=wanted)

            assert (reply.effect, form["Subscribe"]) == ("confirmed", wanted)


@pytest.mark.parametrize("editor", sweep("Mousepad", "FeatherPad"))
async def test_an_editor_saves_by_a_dialog_that_was_opened_in_the_background_by_a_server_that_has_ended(
    desktop, editor
):
    file = desktop.home / "list.txt"
    async with desktop.connect() as computer:
        await computer.do("launch", app=editor)
        await computer.do("type", query="textbox multiline", text="eggs")
        opened = await computer.do(
            "click", query='menuitem "File" > menuitem "Save As"', expect="dialog", timeout_ms=PATIENCE_MS
        )
    assert (opened.effect, opened.result["route"]) == ("confirmed", "accessibility")

    async with desktop.connect() as computer:
        await computer.do("key", keys="ctrl+a")
        await computer.do("type", text=str(file))
        save = {"do": "click", "query": 'button "Save"', "expect": 'window "*list.txt*"'}
        await computer.do("batch", steps=[save | {"timeout_ms": PATIENCE_MS}])

    assert file.read_text().rstrip() == "eggs"


@pytest.mark.parametrize("toolkit", sweep("gtk3", "qt"))
async def test_real_input_gives_the_focus_and_the_pointer_back(desktop, toolkit):
    async with beside(desktop, toolkit) as (computer, form, own):
        home = own.window, desktop.sees("pointer")

        await computer.do("type", query="Code", text="42")
        await computer.do("type", query="Name", text="Ada", submit=True)
        clicked = await computer.call("click", **await computer.centre("Submit"))
        focused = await computer.call("click", query="Shout", expect='textbox "Shout" focused')
        await computer.do("type", text="HI")
        assert (await active(computer), desktop.sees("pointer")) == home
        await computer.do("click", query='menuitem "Help"')
        assert await active(computer) == form.window, "its menu is still open"
        await computer.do("click", query='menuitem "About"')

        assert (await active(computer), desktop.sees("pointer")) == home
        assert (clicked.result["route"], focused.effect) == ("input", "confirmed")
        assert (form["events"], form["Shout"]) == (["Name entered", "Submit", "About"], "HI")


async def test_foreground_delivery_uses_keys_and_the_pointer(desktop):
    async with beside(desktop, "gtk3", COMPUTER_DELIVERY="foreground") as (computer, form, _):
        typed = await computer.call("set_value", query="Name", value="Ada É")
        clicked = await computer.call("click", query="Submit")

        assert (typed.effect, typed.result["route"], clicked.result["route"]) == (
            "confirmed",
            "input",
            "input",
        )
        assert (form["Name"], form["events"]) == ("Ada É", ["Submit"])


async def test_real_input_does_not_begin_while_the_person_types_or_holds_a_key(desktop):
    async with beside(desktop, "gtk3") as (computer, form, own):
        desktop.person("start_typing")
        typing = await computer.call("key", query="Name", keys="a", timeout_ms=0)
        typed = desktop.person("stop_typing")
        desktop.person("key", "Control_L", True)
        holding = await computer.call("key", query="Name", keys="a", timeout_ms=1500)
        desktop.person("key", "Control_L", False)

        assert typing.error == holding.error == ("USER_ACTIVE", "no")
        assert (form["Name"], own["Notes"]) == ("", typed)
        await computer.do("key", query="Name", keys="a")
        assert form["Name"] == "a"


@pytest.mark.parametrize("gesture", [("move", 3, 4), ("key", "Shift_R")], ids=["mouse", "keyboard"])
async def test_typing_stops_with_a_count_when_the_person_stirs(desktop, gesture):
    async with beside(desktop, "qt") as (computer, form, own):
        pointer = desktop.sees("pointer")
        await computer.do("click", query='tab "Pads"')
        typing = asyncio.ensure_future(computer.call("type", query="Left pad", text=LONG))
        await until(lambda: "Left pad key a" in form["events"])

        desktop.person(*gesture)

        reply = await typing
        assert reply.error == ("USER_ACTIVE", "yes")
        sent = int(re.search(rf"; (\d+) of {len(LONG)} characters were sent", reply.text)[1])
        await until(lambda: sum(" key " in event for event in form["events"]) >= sent)
        assert await active(computer) == own.window
        assert sum(" key " in event for event in form["events"]) == sent
        assert desktop.sees("pointer") == ([3, 4] if gesture[0] == "move" else pointer)


async def test_the_focus_stays_where_the_person_has_put_it(desktop):
    async with beside(desktop, "qt") as (computer, form, _):
        await computer.do("click", query='tab "Pads"')
        corner, pad = (
            form.launch.result["observations"][0]["scope"]["bounds"],
            await computer.centre("Right pad"),
        )
        typing = asyncio.ensure_future(computer.call("type", query="Left pad", text=LONG))
        await until(lambda: "Left pad key a" in form["events"])

        desktop.person("click", corner["x"] + pad["x"], corner["y"] + pad["y"])

        assert (await typing).error == ("USER_ACTIVE", "yes")
        assert await active(computer) == form.window


async def test_an_application_that_is_launched_does_not_keep_the_focus(desktop):
    async with desktop.connect() as computer, launched(computer, "gtk3") as own, launched(computer, "qt"):
        assert await active(computer) == own.window


@pytest.mark.parametrize("moment", ["real input", "an open menu", "a dialog", "a launch"])
async def test_none_of_the_persons_keys_reaches_a_window_of_ours(desktop, moment):
    async with beside(desktop, "gtk3") as (computer, form, own):
        if moment == "real input":
            await computer.do("click", query='tab "Pads"')
            typing = asyncio.ensure_future(computer.call("type", query="Left pad", text=LONG))
            await until(lambda: "Left pad key a" in form["events"])
        elif moment == "an open menu":
            await computer.do("click", query='menuitem "Help"')

        desktop.person("start_typing")
        if moment == "real input":
            assert (await typing).error == ("USER_ACTIVE", "yes")
        for _ in range(5 * (moment == "a dialog")):
            await computer.do("click", query="Ask", expect='dialog "Question"')
            await computer.do("click", query="Save", expect='dialog "Question" gone')
        for app in ["Mousepad", "FeatherPad"] * (moment == "a launch"):
            await computer.do("launch", app=app)
        await until(lambda: len(own["Notes"]) > 10)
        typed = desktop.person("stop_typing")

        await until(lambda: own["Notes"] == typed)
        assert (await active(computer), desktop.sees("held")) == (own.window, False)


async def test_a_modifier_that_the_person_holds_while_their_keys_wait_still_counts(desktop):
    async with beside(desktop, "gtk3") as (computer, _, own):
        await computer.do("click", query='menuitem "Help"')

        desktop.person("key", "Shift_L", True)
        desktop.person("key", "a")
        await until(lambda: own["Notes"] == "A")
        desktop.person("key", "b")
        desktop.person("key", "Shift_L", False)
        desktop.person("key", "c")

        await until(lambda: own["Notes"] == "ABc")


async def test_a_person_on_vnc_stops_real_input(desktop):
    """VNC's servers make input through XTest, as xdotool does."""
    async with beside(desktop, "qt") as (computer, form, _):
        await computer.do("click", query='tab "Pads"')
        typing = asyncio.ensure_future(computer.call("type", query="Left pad", text=LONG))
        await until(lambda: "Left pad key a" in form["events"])

        desktop.run("xdotool", "key", "Shift_R")

        assert (await typing).error == ("USER_ACTIVE", "yes")
