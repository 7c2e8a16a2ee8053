"""computer_set_value, on every kind of control."""

import pytest

from tests.harness import SLOW

pytestmark = pytest.mark.anyio


async def test_each_kind_of_control_takes_its_value(computer, app):
    values = {
        "Name": ("Ada", "Ada"),
        "Notes": ("two\r\nlines", "two\nlines"),
        "Country": ("japan", "Japan"),
        "City": ("Porto", "Porto"),
        "Volume": (75, 75),
        "Quantity": ("12", 12),
        "Subscribe": (True, True),
        "Large": ("true", True),
    }
    for name, (value, wanted) in values.items():
        reply = await computer.call("set_value", query=name, value=value)

        is_echo = name in ("Volume", "Quantity") and computer.doubts_numbers and app.toolkit != "page"
        assert (reply.effect, app[name]) == ("changed" if is_echo else "confirmed", wanted)


async def test_an_empty_value_clears(computer, app):
    await computer.do("set_value", **await computer.centre('textbox "Name"'), value="Ada")

    reply = await computer.call("set_value", target=await computer.ref('textbox "Name"'), value="")

    assert (reply.effect, app["Name"]) == ("confirmed", "")


async def test_a_value_that_already_holds_sends_nothing(computer, app):
    reply = await computer.call("set_value", query="Subscribe", value="false")

    assert (reply.effect, app["Subscribe"]) == ("confirmed", False)
    assert "route" not in reply.result


async def test_a_click_on_a_checked_radio_button_confirms_nothing(computer, app):
    reply = await computer.call("click", query="Small")

    assert (reply.effect, app["Large"]) == ("unchanged", False)


async def test_a_tab_and_a_tree_item_are_chosen_by_label(computer, app):
    await computer.do("set_value", query="tablist", value="Tree")

    reply = await computer.call("set_value", query='tree "Produce"', value="Vegetables")

    assert (reply.effect, app["tab"], app["Produce"]) == ("confirmed", "Tree", "Vegetables")


async def test_a_missing_option_lists_those_that_there_are(computer, app):
    reply = await computer.call("set_value", query="Country", value="G*")

    assert reply.error == ("ELEMENT_NOT_FOUND", "no")
    assert reply.lines[0].endswith('it has "France", "Germany", "Japan"')
    await computer.do("click", query="Submit")
    assert (app["Country"], app["events"]) == ("France", ["Submit"])


async def test_what_a_control_cannot_take_is_refused_and_its_content_kept(computer, app):
    before = app.ask("state")
    for name, value, code, cause in [
        ("Serial", "x", "NOT_ACTIONABLE", "read-only"),
        ("Coupon", "x", "NOT_ACTIONABLE", "disabled"),
        ("Submit", "x", "NOT_ACTIONABLE", "no value"),
        ("Volume", "101", "INVALID_ARGUMENT", "from 0 to 100"),
        ("Quantity", "many", "INVALID_ARGUMENT", "from 0 to 99"),
        ("Subscribe", "perhaps", "INVALID_ARGUMENT", "true or false"),
        ("Name", "two\nlines", "INVALID_ARGUMENT", "one line"),
    ]:
        reply = await computer.call("set_value", query=name, value=value)

        assert reply.error == (code, "no")
        assert cause in reply.lines[0]
    assert app.ask("state") == before


# GTK 4.8 does not say that a menu item can be ticked.
@pytest.mark.parametrize("app", ["gtk3", pytest.param("qt", marks=SLOW)], indirect=True)
@pytest.mark.display
async def test_a_menu_item_is_ticked_once(computer, app):
    query = 'menuitem "Help" > menuitem "Tips"'

    ticked = await computer.call("set_value", query=query, value=True)
    again = await computer.call("set_value", query=query, value=True)

    assert (ticked.effect, again.effect) == ("confirmed", "confirmed")
    await computer.do("click", query="Submit")
    assert app["events"] == ["Tips", "Submit"]
