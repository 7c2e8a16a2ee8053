"""Windows that tempt a reply to claim more than it saw."""

import pytest

from tests.harness import launched

pytestmark = pytest.mark.anyio


@pytest.fixture
async def app(computer):
    async with launched(computer, "unreliable") as app:
        yield app


@pytest.mark.parametrize(
    ("field", "text", "cause"), [("PIN", "1234", "Delete account"), ("Name", "plan", "That name exists")]
)
async def test_enter_is_held_back_from_what_the_text_brought_up(computer, app, field, text, cause):
    reply = await computer.call("type", query=f'textbox "{field}"', text=text, submit=True)

    assert reply.error == ("NOT_ACTIONABLE", "yes")
    assert "Enter was held back" in reply.lines[0]
    assert cause in reply.lines[0]
    assert app["events"] == []


@pytest.mark.parametrize("expect", ['text "Unsaved" gone', 'window "Unreliable" gone', None])
async def test_a_crash_confirms_nothing(computer, app, expect):
    reply = await computer.call("click", query="Save", **{"expect": expect} if expect else {})

    assert reply.error == ("CONDITION_FAILED", "yes") if expect else reply.effect == "unknown"
    assert "the application died" in reply.text


async def test_quitting_is_no_crash(computer, app):
    assert (await computer.do("click", query="Quit", expect='text "Unsaved" gone')).effect == "confirmed"


@pytest.mark.parametrize(
    ("expect", "first_word"),
    [('text "Sent"', "CONDITION_FAILED"), ('window "Chat notice"', "confirmed"), (None, "unchanged")],
)
async def test_another_applications_window_proves_only_itself(computer, tmp_path, expect, first_word):
    async with (
        launched(computer, "unreliable", "Chat", "TITLE=Chat") as chat,
        launched(computer, "unreliable") as app,
    ):
        app.ask("keep_journal", str(tmp_path / "pressed"))
        chat.ask("announce_once_there", str(tmp_path / "pressed"))

        reply = await computer.call(
            "click", query="Send", timeout_ms=1000, **{"expect": expect} if expect else {}
        )
        await computer.do("wait", until='window "Chat notice"')

        assert reply.text.partition(":")[0] == first_word
        assert ('"Chat notice"' in reply.text) == ("another application's" in reply.text) or expect


async def test_values_are_confirmed_only_once_the_application_holds_them(computer, app):
    dropped = await computer.do("set_value", query="Date", value="2031-01-01")
    assert (dropped.effect, app["Date"]) == ("changed", "2030-03-12")
    assert "gives this text up" in dropped.text
    await computer.do("key", keys="enter")
    assert app["Date"] == "2031-01-01"

    reverted = await computer.call("set_value", query="Alerts", value="true")
    assert (reverted.error, app["Alerts"]) == (("VALUE_MISMATCH", "yes"), False)

    assert ((await computer.do("set_value", query="Late", value="true")).effect, app["Late"]) == (
        "confirmed",
        True,
    )

    named = await computer.do("set_value", query='combobox "Size"', value="Large")
    assert (named.effect, app["Size"]) == ("confirmed", "Large")


async def test_a_list_that_cannot_be_read_may_be_open(computer, app):
    reply = await computer.call("set_value", query='combobox = "Repeat"', value="Weekly")

    assert (reply.error, app["events"]) == (("NOT_ACTIONABLE", "unknown"), ["Repeat"])


@pytest.mark.parametrize(
    ("kind", "note"), [("main", "gives this text up"), ("launcher", "still being edited")]
)
async def test_a_lone_field_loses_the_focus_with_its_window_unless_that_might_close(computer, kind, note):
    async with launched(computer, "unreliable", None, f"ALONE={kind}") as app:
        reply = await computer.do("set_value", query="Date", value="2031-01-01")
        await computer.do("key", keys="enter")

        assert (reply.effect, note in reply.text, app["Date"]) == ("changed", True, "2031-01-01")
