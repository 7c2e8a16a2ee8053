import contextlib
import os
import re
import signal
import subprocess

import pytest

from tests.harness import PATIENCE_MS, PROFILE, await_exit, pid_of, processes_with

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

LINE = "Grüße: héllo 世界 🙂 e\u0301 שלום"


@pytest.mark.parametrize("editor", ["Mousepad", "FeatherPad"])
@pytest.mark.display
async def test_a_line_is_typed_and_saved_through_save_as(computer, editor):
    file = computer.home / "notes é.txt"
    await computer.do("launch", app=editor)

    replies = [
        await computer.call("type", query="textbox", text=LINE),
        await computer.call("click", query='menuitem "File" > menuitem "Save As"', expect='dialog "Save As"'),
        await computer.call(
            "set_value", query='textbox "*name"', value=str(file), expect='button "Save" not disabled'
        ),
        await computer.call("click", query='button "Save"', expect=f'window "*{file.name}*"'),
    ]

    assert [reply.effect for reply in replies] == ["confirmed"] * 4
    assert file.read_text().rstrip("\n") == LINE


async def test_mousepads_observation_stays_within_800_bytes(computer):
    await computer.do("launch", app="Mousepad")

    reply = await computer.do("observe", within="mousepad")

    assert len(reply.text.encode()) <= 800
    assert reply.text.count("menuitem") == 6
    assert 'textbox = "" focused multiline' in reply.text


async def test_launch_opens_a_file_and_later_finds_the_same_window(computer):
    file = computer.home / "-a $(file).txt"
    file.write_text("Dear Ada,\nthank you")

    opened = await computer.call(
        "launch", app="mousepad", open=file.name, expect='textbox = "Dear*"', timeout_ms=PATIENCE_MS
    )
    found = await computer.call("launch", app="Mousepad")

    assert (opened.effect, found.effect) == ("confirmed", "confirmed")
    assert "route" not in found.result
    assert len((await computer.do("windows")).result["windows"]) == 1
    assert (await computer.do("read")).result["content"]["text"] == "Dear Ada,\nthank you"


async def test_a_huge_document_gives_a_small_observation(computer):
    file = computer.home / "huge.txt"
    file.write_text("a line of text\n" * 100_000 + "the end")
    await computer.do(
        "launch", app="Mousepad", open=str(file), expect='textbox = "*the end"', timeout_ms=PATIENCE_MS
    )

    reply = await computer.do("observe")

    assert len(reply.text) < 1500
    assert 'length="1500007"' in reply.text


async def test_closing_with_unsaved_text_is_not_confirmed(computer):
    await computer.do("launch", app="Mousepad")
    await computer.do("type", text="unsaved")

    reply = await computer.call("action", action="close")
    await computer.do("wait", until='button "Don\'t Save"')

    assert reply.effect != "confirmed"


async def test_a_menu_item_is_found_in_its_closed_menu_and_used_by_its_ref(computer):
    await computer.do("launch", app="Mousepad")
    await computer.do("type", text="shout")
    await computer.do("key", keys="ctrl+a")
    item = await computer.find("To Uppercase")

    await computer.do("click", target=item["ref"])

    assert item["attributes"] == {"menu": "Edit > Convert"}
    assert (await computer.do("read")).result["content"]["text"] == "SHOUT"


async def test_a_qt_5_spin_box_is_named_by_the_text_beside_it_and_takes_a_number(computer):
    await computer.do("launch", app="FeatherPad")
    editor = pid_of("featherpad", computer.home)
    await computer.do("click", query='menuitem "Options" > menuitem "Preferences"', expect="dialog")
    await computer.do("click", query='tab "Text"')

    reply = await computer.call("set_value", query='spinbutton "Text tab size"', value=7)
    await computer.do("click", query='button "Close"', expect="dialog gone")
    await computer.do("action", action="close")

    assert reply.effect == "confirmed"
    await_exit(editor)
    assert "textTabSize=7" in (computer.home / PROFILE / "config/featherpad/fp.conf").read_text()


async def test_a_new_process_that_gets_the_old_windows_id_gets_no_ref_of_it(computer):
    old, new = computer.home / "old.txt", computer.home / "new.txt"
    for file in (old, new):
        file.write_text(file.stem)
    launched = await computer.do("launch", app="Mousepad", open=str(old))
    window, field = launched.result["observations"][0]["scope"]["ref"], await computer.ref("textbox")
    environment = processes_with("HOME", computer.home)[pid := pid_of("mousepad", computer.home)]

    # One connection throughout, since a new one could take the id that Mousepad has left.
    spy = ["xprop", "-spy", "-root", "_NET_CLIENT_LIST"]
    with contextlib.ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, env=environment, text=True, **options))
            stack.callback(process.kill)
            return process

        lists = (re.findall(r"0x\w+", line) for line in start(*spy, stdout=subprocess.PIPE).stdout)
        before = next(lists)
        os.kill(pid, signal.SIGKILL)
        assert not next(lists)
        start("mousepad", "--disable-server", new)
        assert next(filter(None, lists)) == before
        replies = [
            await computer.call("type", text="stray", **where)
            for where in [{}, {"within": window}, {"target": field}]
        ]
        await computer.do("wait", until='textbox = "new"', within="Mousepad")
        seen = await computer.do("observe", within="Mousepad")

    assert [reply.error for reply in replies] == [("WINDOW_NOT_FOUND", "no")] * 2 + [("STALE_ELEMENT", "no")]
    assert seen.result["observations"][0]["scope"]["ref"] != window
