"""computer_type, key, select_text and clipboard."""

import pytest

from tests.harness import on_the_desktop

pytestmark = pytest.mark.anyio

WORLDLY = "héllo 世界 🙂 e\u0301 שלום"


@pytest.mark.parametrize("paste", [False, True])
@pytest.mark.display
async def test_any_text_arrives_whole(computer, app, paste):
    text = f"{WORLDLY}\nsecond line\t" + "x" * 10_000
    await computer.do("clipboard", text="the user's own")

    reply = await computer.call("type", query="Notes", text=text, paste=paste)

    assert (reply.effect, reply.result["route"]) == ("confirmed", "paste" if paste else app.routes["text"])
    assert app["Notes"] == text
    assert (await computer.do("clipboard")).text == 'clipboard = "the user\'s own"'


async def test_typing_goes_on_at_the_caret(computer, app):
    await computer.do("type", target=await computer.ref('textbox "Name"'), text="🙂da")
    await computer.do("key", keys="left left")

    reply = await computer.call("type", text="A")

    assert reply.effect == "confirmed"
    assert app["Name"] == "🙂Ada"


async def test_typing_adds_to_the_end_of_a_field_with_no_caret_placed(computer, app):
    app.ask("fill", "Name", "Ada")

    await computer.do("type", query="Name", text=" Lovelace")

    assert app["Name"] == "Ada Lovelace"


async def test_typing_at_a_point_clicks_there_first(computer, app):
    await computer.do("type", **await computer.centre('textbox "Code"'), text="42")

    assert app["Code"] == "42"


async def test_submit_presses_enter(computer, app):
    await computer.do("type", query="Name", text="Ada", submit=True)

    assert (app["Name"], app["events"]) == ("Ada", ["Name entered"])


async def test_a_field_that_cuts_the_text_is_a_mismatch(computer, app):
    reply = await computer.call("type", query="Code", text="123456")

    assert reply.error == ("VALUE_MISMATCH", "yes")
    assert reply.lines[0].endswith('holds "1234", not "123456"')
    assert app["Code"] == "1234"


async def test_a_field_that_reformats_the_text_is_changed_and_not_confirmed(computer, app):
    reply = await computer.call("set_value", query="Shout", value="hello")

    assert reply.effect == "changed"
    assert reply.lines[1].endswith('holds "HELLO"')
    assert app["Shout"] == "HELLO"


@pytest.mark.display
async def test_chords_arrive_in_order(computer, app):
    await computer.do("set_value", query="Name", value="old")

    reply = await computer.call("key", keys="Ctrl+A Delete n E shift+w é 世 plus")

    assert reply.effect == "changed"
    assert app["Name"] == "nEWé世+"


async def test_keys_are_understood_in_their_usual_spellings(computer, app):
    await computer.do("click", query='tab "Pads"')
    await computer.do("key", query="Left pad", keys="Ctrl+K control+k CTRL + k")
    await computer.do("click", query='tab "Form"')

    await computer.do(
        "key", query="Notes", keys="a Return b Enter c ctrl++ ArrowUp ArrowUp ArrowDown d Page_Down"
    )

    assert app["events"].count("Left pad key ctrl+k") == 3
    assert app["Notes"].replace("+", "") == "a\nbd\nc"


async def test_keys_go_to_their_target(computer, app):
    await computer.do("click", query='tab "Pads"')

    await computer.do("key", query="Right pad", keys="ctrl+k")

    assert app["events"][-1] == "Right pad key ctrl+k"


async def test_an_unknown_key_is_refused_before_any_is_pressed(computer, app):
    reply = await computer.call("key", query="Name", keys="a b ctrl+bogus")

    assert reply.error == ("INVALID_ARGUMENT", "no")
    assert '"bogus"' in reply.text
    assert app["Name"] == ""


@on_the_desktop
@pytest.mark.display
async def test_a_key_can_be_held_on_the_desktop(computer, app):
    await computer.do("click", query='tab "Pads"')
    await computer.do("click", query="Left pad")

    await computer.do("key", keys="shift", hold="down", within="desktop")
    await computer.do("key", keys="a")
    refused = await computer.call("click", query="Left pad", within=app.window)
    await computer.do("key", keys="shift", hold="up", within="desktop")
    await computer.do("key", keys="b", within=app.window)

    assert refused.error == ("NOT_ACTIONABLE", "no")
    assert app["events"][-2:] == ["Left pad key shift+a", "Left pad key b"]


async def test_selected_text_is_shown_and_is_replaced_by_typing(computer, app):
    await computer.do("set_value", query="Notes", value="🙂 one two one")

    ambiguous = await computer.call("select_text", query="Notes", text="one")
    selected = await computer.call("select_text", query="Notes", text="one", occurrence=2)

    assert ambiguous.error == ("AMBIGUOUS_TARGET", "no")
    assert (selected.effect, app["selection"]) == ("confirmed", "one")
    assert selected.text.endswith('selection="one"')
    await computer.do("type", text="three")
    assert app["Notes"] == "🙂 one two three"


@pytest.mark.parametrize(("caret", "wanted"), [("before", "a |b c"), ("after", "a b| c")])
async def test_the_caret_is_placed_beside_text(computer, app, caret, wanted):
    await computer.do("set_value", query="Name", value="a b c")

    await computer.do("select_text", text="b", caret=caret)
    await computer.do("type", text="|")

    assert app["Name"] == wanted


@on_the_desktop
@pytest.mark.display
async def test_the_clipboard_is_shared_with_the_application(computer, app):
    assert (await computer.call("clipboard", text=WORLDLY)).effect == "confirmed"
    # An application fetches what is pasted only later, and takes other keys meanwhile.
    await computer.do("key", query="Name", keys="mod+v", expect='textbox "Name" = "h*"')
    await computer.do("key", keys="x mod+a mod+c", expect='textbox "Name" = "*x"')

    reply = await computer.do("clipboard")

    assert app["Name"] == reply.result["clipboard"] == f"{WORLDLY}x"


async def test_moving_the_selection_to_the_same_words_elsewhere_is_a_change(computer, app):
    await computer.do("set_value", query="Notes", value="fox fox")
    await computer.do("select_text", text="fox", occurrence=1)

    reply = await computer.call("key", keys="end shift+left shift+left shift+left")

    assert (reply.effect, app["selection"]) == ("changed", "fox")
