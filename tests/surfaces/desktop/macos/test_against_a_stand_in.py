import asyncio
import re

import pytest

from tests.cli.test_doctor_deep import not_ok
from tests.harness import run, sweep
from tests.stand_ins.macos_apps import Backup, Chrome, Dock, Finder, Recorded, Terminal, TextEdit

pytestmark = pytest.mark.anyio


async def text_edit(mac, text=""):
    (file := mac.home / "notes.txt").write_text(text)
    return await mac.launch(TextEdit, file)


def without_refs(reply):
    return [re.sub(r"ui_\d+ ", "", line) for line in reply.lines[1:]]


async def test_a_missing_permission_is_asked_for_once_and_names_the_host(mac):
    await text_edit(mac)
    mac.granted = set()

    replies = [await mac.computer.call(tool) for tool in ("observe", "screenshot") * 2]

    assert {reply.error for reply in replies} == {("PERMISSION_DENIED", "no")}
    assert '"Host" has not been granted Accessibility' in replies[0].text
    assert mac.prompts == ["Accessibility", "ScreenRecording"]


async def test_text_edit_is_read_edited_and_saved_and_no_event_comes_too_soon(mac):
    computer, editor = mac.computer, await text_edit(mac, "Dear 🙂 Ada")
    observed = await computer.do("observe")
    selected = await computer.do("select_text", query="textbox", text="Ada")
    typed = await computer.do("type", text="Grace")
    await mac.launch(Terminal)

    await computer.do("key", keys="a b mod+s", within="TextEdit")
    await computer.do("click", **await computer.centre("Bold"), within="TextEdit")

    assert 'textbox = "Dear 🙂 Ada" focused multiline' in without_refs(observed)
    assert "Apple" not in observed.text
    assert (selected.effect, typed.effect, typed.result["route"]) == (
        "confirmed",
        "confirmed",
        "accessibility",
    )
    assert (editor.file.read_text(), editor.events) == ("Dear 🙂 Graceab", ["bold"])


async def test_a_value_that_is_only_echoed_is_not_confirmed(mac):
    editor = await text_edit(mac)

    reply = await mac.computer.do("set_value", query="Size", value=30, expect='slider "Size" = "30"')

    assert (reply.effect, editor.size) == ("changed", 12)
    assert "no proof" in reply.text


@pytest.mark.parametrize("path", ["copy.txt", *sweep("{home}/léttres/copy.txt", "~/léttres/copy.txt")])
async def test_a_save_panel_of_another_process_takes_a_name_or_a_path(mac, path):
    computer = mac.computer
    await text_edit(mac, "kept")
    (mac.home / "léttres").mkdir()
    opened = await computer.do("click", query='menuitem "File" > menuitem "Save As…"', expect="dialog")
    missing = await computer.call("set_value", query="textbox", value="/no/such/folder/copy.txt")

    named = await computer.do("set_value", query="textbox", value=path.format(home=mac.home))
    await computer.do("click", query='button "Save"', expect="dialog gone")

    assert 'app="TextEdit"' in opened.text
    assert (missing.error, named.effect) == (("INVALID_ARGUMENT", "no"), "confirmed")
    assert (mac.home / ("léttres" if "/" in path else "") / "copy.txt").read_text() == "kept"


async def test_finder_opens_a_folder_but_no_program_and_its_rows_are_selected(mac):
    for name in ("one.txt", "two.txt", "Tool.app/main"):
        (file := mac.home / "work" / name).parent.mkdir(exist_ok=True)
        file.touch()
    refused = [
        await mac.computer.call("launch", app="Finder", open=f"work/{name}")
        for name in ("one.txt", "Tool.app")
    ]
    finder = await mac.launch(Finder, mac.home / "work")

    quietly = await mac.computer.do("action", action="select", query="two.txt")
    assert (quietly.result["route"], finder.chosen.name) == ("accessibility", "two.txt")
    clicked = await mac.computer.do("click", query="one.txt")

    assert (clicked.effect, finder.chosen.name) == ("confirmed", "one.txt")
    assert [reply.error for reply in refused] == [("UNSUPPORTED", "no")] * 2


async def test_chromes_pop_ups_are_parts_of_its_window(mac):
    computer, chrome = mac.computer, await mac.launch(Chrome)

    chosen = await computer.do("set_value", query="Fruit", value="Pear")
    typed = await computer.do("set_value", query="Note", value="ripe")
    chrome.show_find_bar()
    await computer.do("click", query="Reload")

    assert (chosen.effect, typed.effect) == ("confirmed", "confirmed")
    assert (chrome.fruit, chrome.field.kept, chrome.events) == ("Pear", "ripe", ["reload"])
    assert len((await computer.do("windows")).result["windows"]) == 1
    assert 'textbox "Find"' in (await computer.do("observe")).text


async def test_only_a_call_that_uses_up_its_time_means_frozen(mac):
    computer, editor = mac.computer, await text_edit(mac)

    editor.bold.refusals = 2
    assert "Bold" in (await computer.do("observe")).text
    editor.bold.refusals = 1000
    assert "a part failed to be read" in (await computer.do("observe")).text
    assert (await computer.call("verify", that='button "Bold" gone')).error == ("CONDITION_FAILED", "no")
    editor.is_frozen = True
    assert (await computer.call("observe")).error == ("NOT_RESPONDING", "no")


async def test_an_application_that_has_ended_confirms_nothing(mac):
    editor = await text_edit(mac)
    editor.bold.actions["AXPress"] = editor.quit

    reply = await mac.computer.call("click", query="Bold", expect='button "Bold" gone')

    assert reply.result.get("effect") != "confirmed"
    assert "may have died" in reply.text


async def test_a_terminal_gets_keys(mac):
    terminal = await mac.launch(Terminal)

    await mac.computer.do("type", query="textbox", text="pwd")

    assert terminal.events == list("pwd")
    assert 'text "notes.txt"' in (await mac.computer.do("observe")).text


async def test_pictures_are_taken_one_at_a_time_and_in_pixels(mac):
    await text_edit(mac)

    replies = await asyncio.gather(
        *(asyncio.to_thread(mac.runtime, "screenshot", mac.home / f"{n}.png") for n in range(4))
    )

    assert all('"width":1440' in reply for reply in replies)
    assert not mac.is_wedged


async def test_the_dock_and_menu_extras_are_on_the_desktop(mac):
    computer, dock, backup = mac.computer, Dock(mac), Backup(mac)
    observed = await computer.do("observe", within="desktop")
    notes, extra = (
        re.search(rf'(ui_\d+) \w+ "{name}"', observed.text)[1] for name in ("Notes", "Backup status")
    )

    await computer.do("click", target=notes)
    await computer.do("click", query=f'{extra} > menuitem "Back Up Now"')

    assert (dock.events, backup.events) == (["Notes"], ["now"])


async def test_a_raw_tree_is_shown_again_as_it_was_and_can_leave_out_its_text(mac):
    editor = await text_edit(mac, "Dear Ada")
    before = without_refs(await mac.computer.do("observe"))
    (file := mac.home / "raw.json").write_text(mac.runtime("observe", "--raw", "TextEdit"))
    bare = mac.runtime("observe", "--raw", "--no-text", "TextEdit")
    editor.quit()

    await mac.launch(Recorded, file)

    assert without_refs(await mac.computer.do("observe")) == before[2:]
    assert "AXTextArea" in bare
    assert not re.search("Ada|notes|Bold", bare)


@pytest.mark.release
@pytest.mark.parametrize("is_truthful", [True, False])
async def test_doctor_deep_passes_and_catches_an_editor_that_lies(idle_mac, monkeypatch, is_truthful):
    if not is_truthful:
        monkeypatch.setattr(TextEdit, "save", lambda _: None)
    report, variables = idle_mac.home / "report.json", idle_mac.variables | {"COMPUTER_DESKTOP": "host"}

    done = run(idle_mac.home, "doctor", "--deep", "--yes", "--report", report, **variables)

    if is_truthful:
        assert (done.returncode, not_ok(report.read_text())) == (0, {}), done.stdout
    else:
        assert (done.returncode, not_ok(report.read_text())["editor set_value"]) == (1, "untrue")
