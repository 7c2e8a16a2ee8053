"""Dialogs, and how a scope follows them."""

import pytest

from tests.harness import on_the_desktop

pytestmark = pytest.mark.anyio


@pytest.mark.display
async def test_a_modal_dialog_is_shown_and_answered(computer, app):
    opened = await computer.call("click", query="Ask", expect='dialog "Question"')
    assert opened.effect == "confirmed"
    assert 'text "Keep the changes?"' in opened.text

    answered = await computer.call("click", query="Save", expect='dialog "Question" gone')

    assert answered.effect == "confirmed"
    assert app["events"] == ["Ask", "Save"]
    assert (await computer.do("observe")).text.startswith(app.window)


async def test_a_dialog_is_shown_without_being_expected(computer, app):
    reply = await computer.call("click", query="Ask")

    assert reply.effect == "changed"
    observed = await computer.do("observe", within=app.window)
    assert '"Question"' in observed.lines[app.toolkit == "page"]
    assert "Submit" not in observed.text


async def test_what_is_behind_a_modal_dialog_is_not_touched(computer, app):
    name = await computer.ref('textbox "Name"')
    await computer.do("click", query="Ask", expect="dialog")

    replies = [
        await computer.call("set_value", target=name, value="x"),
        await computer.call("click", query="Submit"),
    ]

    for reply in replies:
        assert reply.error == ("NOT_ACTIONABLE", "no")
        assert "behind the modal dialog" in reply.text
    assert (app["Name"], app["events"]) == ("", ["Ask"])


async def test_a_ref_of_a_closed_dialog_is_stale_even_when_it_opens_again(computer, app):
    await computer.do("click", query="Ask", expect="dialog")
    save = await computer.ref('button "Save"')
    await computer.do("key", keys="escape", expect="dialog gone")
    await computer.do("click", query="Ask", expect="dialog")

    reply = await computer.call("click", target=save)

    assert reply.error == ("STALE_ELEMENT", "no")
    assert app["events"] == ["Ask", "Ask"]


@on_the_desktop
async def test_a_file_dialog_takes_a_path(computer, app):
    path = computer.home / "chosen é.txt"
    await computer.do("click", query="Choose file", expect='dialog "Pick a file"')

    await computer.do(
        "set_value", query='textbox "*name"', value=str(path), expect='button "Save" not disabled'
    )
    await computer.do("click", query='button "Save"', expect="dialog gone")

    assert app["events"] == ["Choose file", f"chose {path}"]
