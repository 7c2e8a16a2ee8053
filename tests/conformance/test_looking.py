"""computer_capabilities, windows, launch, observe, resolve and read."""

import re

import pytest

from tests.harness import PATIENCE_MS, TOOLKITS, launched, on_the_desktop, until

pytestmark = pytest.mark.anyio

FORM = """\
menubar
  menuitem "File" collapsed
  menuitem "Help" collapsed
tablist
  tab "Form" selected
  tab "Tree"
  tab "Items"
  tab "Pads"
textbox "Name" = ""
textbox "Password" password
textbox "Code" = ""
textbox "Shout" = ""
textbox "Serial" = "SN-1" readonly
textbox "Coupon" = "none" disabled
textbox "Notes" = "" multiline
combobox "Country" = "France"
combobox "City" = ""
slider "Volume" = "20" range="0..100"
spinbutton "Quantity" = "1"
checkbox "Subscribe" unchecked
radio "Small" checked
radio "Large" unchecked
button "Submit"
button "Idle"
button "Locked" disabled
button "Preview"
button "Later"
button "Ask"
button "Choose file"
button "Resend"
text "Ready"
text "Clock 0\""""


@pytest.mark.display
async def test_every_part_works(computer, desktop_kind, on_wayland):
    reply = await computer.do("capabilities")

    assert reply.lines[0] == f"desktop: {desktop_kind}"
    parts = {part["part"]: part["available"] for part in reply.result["capabilities"]}
    assert parts == dict.fromkeys(
        ["windows", "accessibility", "input", "capture", "clipboard", "browser"] + ["person"] * on_wayland,
        True,
    ) | {"vision": False}


@pytest.mark.parametrize("toolkit", TOOLKITS)
async def test_launch_opens_a_file_and_waits_for_what_is_expected(computer, toolkit):
    file = computer.home / "a note.txt"
    file.write_text("Dear Ada")

    async with launched(
        computer, toolkit, open=file.name, expect='textbox = "Dear*"', timeout_ms=PATIENCE_MS
    ) as app:
        assert (app.launch.effect, app["Notes"]) == ("confirmed", "Dear Ada")


@on_the_desktop
@pytest.mark.display
async def test_the_window_is_listed(computer, app):
    reply = await computer.do("windows")

    assert re.fullmatch(rf'{app.window} "Order form" app="[^"]+" active', reply.lines[1])


async def test_the_form_reads_the_same_in_every_toolkit(computer, app):
    reply = await computer.do("observe", within="Order form")

    # Up to 4.14 at least, GTK gives its radio buttons the role of a checkbox.
    wanted = (
        FORM.replace("radio", "checkbox") if app.toolkit == "gtk4" and " radio " not in reply.text else FORM
    )
    if app.toolkit == "page":
        wanted = wanted.replace('"City" = ""', '"City" = "" collapsed')
    assert re.sub(r"(ui|web)_\d+ | focused", "", reply.text).partition("\n")[2] == wanted


async def test_each_line_is_a_pattern_that_matches_its_element(computer, app):
    await computer.do("set_value", query="Notes", value='a "quoted"\\ line\n* ' + "long " * 200)
    await computer.do("select_text", query="Notes", text="quoted")
    reply = await computer.do("observe")

    lines = [line for line in reply.lines if not line.startswith("more:")]
    checked = await computer.call("batch", steps=[{"do": "verify", "that": line} for line in lines])

    assert checked.effect == "confirmed"


async def test_refs_last_from_one_observation_to_the_next(computer, app):
    first = await computer.do("observe")
    await computer.do("click", query='tab "Items"')
    await computer.do("click", query='tab "Form"')
    second = await computer.do("observe")

    assert re.findall(r"(?:ui|web)_\d+ \w+", first.text) == re.findall(r"(?:ui|web)_\d+ \w+", second.text)


async def test_what_is_scrolled_away_is_counted_and_can_be_had(computer, app):
    await computer.do("click", query='tab "Items"')

    on_screen = await computer.do("observe")
    everything = await computer.do("observe", offscreen=True)

    shown = on_screen.text.count('button "Item')
    assert on_screen.lines[-1] == f"more: {60 - shown} below; scroll, or pass offscreen=true"
    assert re.findall(r'"Item (\d+)"', everything.text) == [str(number) for number in range(1, 61)]


async def test_a_long_observation_comes_in_parts(computer, app):
    await computer.do("click", query='tab "Tree"')
    table = await computer.ref('table "People"')
    if 'shown="part"' in (await computer.do("observe", within=table)).text:
        pytest.skip("this GTK has elements only for the rows in view, and an observation does not scroll")

    parts = [await computer.do("observe", within=table, offscreen=True, max_chars=2000)]
    while cursor := parts[-1].result["observations"][0].get("cursor"):
        parts.append(await computer.do("observe", cursor=cursor, max_chars=2000))

    assert all(len(part.text) <= 2000 for part in parts)
    assert re.findall(r"Person (\d+)", "".join(part.text for part in parts)) == [
        str(n) for n in range(1, 201)
    ]


async def test_changes_gives_only_what_differs(computer, app):
    assert (await computer.call("observe", changes=True)).effect == "unchanged"
    app.ask("relabel", "Preview", "Erase all")

    reply = await computer.do("observe", changes=True)

    assert re.fullmatch(r'~ (?:ui|web)_\d+ button "Erase all"', "\n".join(reply.lines[1:]))


async def test_resolve_gives_matches_with_bounds_and_actions_then_near_misses(computer, app):
    buttons = await computer.do("resolve", query="button", limit=3)
    misspelt = await computer.do("resolve", query="Sumbit", within=app.window)

    assert re.fullmatch(
        r'(?:ui|web)_\d+ button "Submit" bounds="\d+,\d+,\d+,\d+" actions=".+"', buttons.lines[1]
    )
    assert buttons.lines[-1] == "more: 5 further matches; raise limit"
    assert misspelt.lines[1] == "no match"
    assert re.match(r'near: (?:ui|web)_\d+ button "Submit"', misspelt.lines[2])


async def test_a_long_text_is_read_whole_in_parts(computer, app):
    text = "".join(f"línea {number} 🙂\n" for number in range(2500))
    notes = await computer.ref('textbox "Notes"')
    await computer.do("set_value", target=notes, value=text)

    first = await computer.do("read", target=notes, max_chars=20_000)
    rest = await computer.do("read", cursor=first.result["content"]["cursor"], max_chars=20_000)

    assert first.result["content"]["text"] + rest.result["content"]["text"] == text == app["Notes"]
    assert (await computer.call("verify", that='textbox = "*línea 2499 *"')).effect == "confirmed"


async def test_a_table_is_read_as_rows(computer, app):
    await computer.do("click", query='tab "Tree"')

    whole = await computer.do("read", query="People")
    part = await computer.do("read", query="People", range="B199:B200", within=app.window)

    rows = whole.result["content"]["text"].split("\n")
    assert (len(rows), rows[:2]) == (201, ["Who\tWhere", "Person 1\tRoom 101"])
    assert part.result["content"]["text"] == "Where\nRoom 299\nRoom 300"


async def test_a_password_is_in_no_reply(computer, app):
    replies = [
        await computer.do("set_value", query="Password", value="hunter2"),
        await computer.do("type", query="Password", text="hunter3"),
        await computer.do("observe"),
        await computer.do("read"),
        await computer.call("read", query="Password"),
        await computer.call("verify", that='textbox "Password" = "h*"'),
    ]

    assert app["Password"] == "hunter2hunter3"
    assert replies[0].effect == "changed"
    assert replies[-1].error == ("CONDITION_FAILED", "no")
    assert not any("hunter" in f"{reply.text}{reply.result}" for reply in replies)


@pytest.mark.heavy
@pytest.mark.parametrize("toolkit", TOOLKITS)
async def test_20000_rows_give_a_small_observation_and_no_false_answer(computer, toolkit):
    async with launched(computer, toolkit, variables="ROWS=20000"):
        await computer.do("click", query='tab "Tree"')

        reply = await computer.do("observe")
        last_is_gone = await computer.call("verify", that='row "Person 20000 *" gone')

    shown = reply.text.count('row "Person')
    assert len(reply.text) < 2500
    # GTK 4 does not say how many rows there are.
    assert ('shown="part"' if toolkit == "gtk4" else f"more: {20_000 - shown} below") in reply.text
    assert last_is_gone.error == ("CONDITION_FAILED", "no")


@pytest.mark.parametrize("app", ["gtk3"], indirect=True)
async def test_nesting_500_deep_is_counted_and_nothing_in_it_is_gone(computer, app):
    app.ask("nest", 500)

    async def is_counted():
        return (await computer.do("observe")).lines[-1].startswith("more: 1 below")

    # The toolkit lays it out only after it has answered.
    await until(is_counted)

    assert (await computer.call("verify", that='button "Deepest" gone')).error == ("CONDITION_FAILED", "no")
