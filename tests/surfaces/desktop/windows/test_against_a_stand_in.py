"""The Windows program's trees, actions and events, under Wine with a stand-in for UI Automation."""

import os
import re
import signal

import pytest

from tests.cli.test_doctor_deep import not_ok
from tests.harness import launched

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


def without_refs(reply):
    return [re.sub(r"ui_\d+ ", "", line) for line in reply.lines[1:]]


def notepad(computer, text=""):
    (computer.home / "notes.txt").write_text(text)
    return launched(computer, "Notepad", open="notes.txt")


@pytest.mark.release
async def test_notepad_shows_what_lies_in_offscreen_containers_and_saves_by_its_menu(with_uia):
    async with notepad(with_uia, "Dear ") as app:
        typed = await with_uia.do("type", query="textbox", text="Ada 🙂")
        await with_uia.do("click", query="Add New Tab")
        await with_uia.do("click", query='menuitem "File" > menuitem "Recent" > menuitem "a.txt"')
        await with_uia.do("click", query='menuitem "File" > menuitem "Save"')

        assert (typed.effect, app["events"]) == ("confirmed", ["new tab", "a.txt"])
        assert (with_uia.home / "notes.txt").read_text(encoding="utf-8-sig") == "Dear Ada 🙂"

        app.ask("fail", 2)
        assert 'text "UTF-8"' in (await with_uia.do("observe")).text, "a passing failure is tried again"
        app.ask("fail", 10_000)
        observed = await with_uia.do("observe")
        assert "Dear Ada" in observed.text
        assert "a part failed to be read" in observed.text
        assert (await with_uia.call("verify", that='text "UTF-8" gone')).error == ("CONDITION_FAILED", "no")


async def test_calculator_is_pressed_in_the_background_and_an_echo_is_no_proof(with_uia):
    async with launched(with_uia, "Calculator") as app:
        steps = [{"do": "click", "query": name} for name in ("Six", "Multiply by", "Seven")]
        await with_uia.do("batch", steps=steps)
        result = await with_uia.do("click", query="Equals", expect='text "Display is 42"')
        old = await with_uia.do("click", query="Memory store")
        echoed = await with_uia.do("set_value", query="Precision", value=9, expect='slider = "9"')

        assert (result.effect, result.result["route"], app["shown"]) == ("confirmed", "accessibility", "42")
        assert (old.result["route"], app["events"]) == ("accessibility", ["stored"])
        assert echoed.effect == "changed"
        assert 'hint="canvas"' in app.launch.text


async def test_explorer_gives_rows_that_it_has_no_elements_for(with_uia):
    (folder := with_uia.home / "many").mkdir(exist_ok=True)
    for number in range(90):
        (folder / f"file {number:02}.txt").touch()
    async with launched(with_uia, "Explorer", "File Explorer", open="many") as app:
        rows = (await with_uia.do("read", query="Items View")).result["content"]["text"].splitlines()
        assert (len(rows), app["scrolled"]) == (90, 0)

        for query, name in [('listitem "file 80.txt"', "file 80.txt"), ('listitem "* 41.*"', "file 41.txt")]:
            clicked = await with_uia.do("click", query=query)
            assert (clicked.effect, app["chosen"]) == ("confirmed", name)
        assert app["events"] == ["file 80.txt"], "only the one with a whole name is realized"


async def test_excel_is_read_past_its_loops_and_its_cells_are_really_written(with_uia):
    async with launched(with_uia, "Excel") as app:
        assert [line for line in without_refs(app.launch) if line.startswith("cell")] == [
            'cell "A1" = "Item" focused selected',
            'cell "B2" = "42"',
            'cell "A3" = "Total"',
        ]
        assert "more:" not in app.launch.text

        for address, value in [("B3", "7\t8"), ("B2", "42"), ("A40", "far\n=2*3")]:
            assert (
                await with_uia.do("set_value", query=f'cell "{address}"', value=value)
            ).effect == "confirmed"

        written = {"B3": "7", "C3": "8", "B2": "42", "A40": "far", "A41": "=2*3"}
        assert app["cells"] == {"A1": "Item", "A3": "Total"} | written
        assert '"41"\t' not in (
            read := (await with_uia.do("read", range="A40:A41")).result["content"]["text"]
        )
        assert read.splitlines()[1:] == ["40\tfar", "41\t6 (=2*3)"]
        assert (await with_uia.call("verify", that='cell "A1" = "Item" gone')).is_error


@pytest.mark.parametrize("keeps_its_child", [True, False])
async def test_an_electron_composer_gets_its_text_and_its_page_is_not_lost_unsaid(with_uia, keeps_its_child):
    async with launched(with_uia, "Composer") as app:
        typed = await with_uia.do("set_value", query="Message", value="hello")
        await with_uia.do("click", query="Send")
        assert (typed.effect, app["events"]) == ("confirmed", ["sent hello"])

        app.ask("be_covered", keeps_its_child)
        observed = await with_uia.do("observe", within=app.window)

        assert ('button "Send"' if keeps_its_child else "while its window is covered") in observed.text
        assert (await with_uia.call("verify", that='button "Send" gone', within=app.window)).is_error


async def test_a_terminal_is_its_lines_and_gets_keys(with_uia):
    async with launched(with_uia, "Terminal", "Shell") as app:
        await with_uia.do("type", query="textbox", text="ls")

        assert without_refs(app.launch)[2:5] == ['text "PS> dir"', 'text "notes.txt"', 'text "PS>"']
        assert app["events"] == ["l", "s"]


async def test_the_taskbar_is_on_the_desktop(with_uia):
    async with launched(with_uia, "Taskbar") as app:
        observed = await with_uia.do("observe", within="desktop")
        volume = re.search(r'(ui_\d+) button "Volume', observed.text)[1]

        await with_uia.do("click", target=volume)
        await with_uia.do("click", target=volume, count=2)

        assert app["events"] == ["volume"] * 3


async def test_a_frozen_application_and_one_that_was_ended_confirm_nothing(with_uia):
    async with launched(with_uia, "Calculator") as app:
        os.kill(app.pid, signal.SIGSTOP)
        frozen = await with_uia.call("observe", within=app.window)
        os.kill(app.pid, signal.SIGCONT)

        ended = await with_uia.call("click", query="Off", expect='button "Six" gone', within=app.window)

        assert frozen.error == ("NOT_RESPONDING", "no")
        assert ended.result.get("effect") != "confirmed"
        assert "may have died" in ended.text


async def test_a_raw_tree_is_shown_again_as_it_was_and_can_leave_out_its_text(wine, with_uia):
    async with launched(with_uia, "Excel") as app:
        (wine.home / "raw.json").write_text(wine.runtime("observe", "--raw", "Book1"), encoding="utf-8")
        bare = wine.runtime("observe", "--raw", "--no-text", "Book1")

    async with launched(with_uia, "Recorded", open="raw.json") as again:
        assert without_refs(again.launch)[1:] == without_refs(app.launch)[1:]
    assert all(kept in bare for kept in ("XLSpreadsheetGrid", '"B2"', "a loop"))
    assert not re.search('Total|Book1|"Item"', bare)


async def test_doctor_deep_passes(wine):
    with (
        wine.installed("Windows Notepad", "Notepad"),
        wine.installed("Calculator", "Calculator"),
        wine.installed("File Explorer", "Explorer"),
    ):
        done = wine.python("-m", "mcp_computer_use", "doctor", "--deep", "--yes", UIA_STAND_IN="1")

    assert done.returncode == 0, done.stdout + done.stderr
    assert not_ok((wine.home / "doctor-report.json").read_text()) == {}
