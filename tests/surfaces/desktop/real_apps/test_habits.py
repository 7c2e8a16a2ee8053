"""What applications do that the test application does not."""

import pytest

from benchmarks.tasks.utilities import java_options
from tests.harness import PATIENCE_MS, until
from tests.installing import installed
from tests.surfaces.desktop.real_apps.habits import await_events, start

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_a_file_manager_is_used_through_its_late_menus_and_its_drawn_pane_is_told(computer):
    launched = await start(computer, "manager")

    await computer.do("click", query='menuitem "File" > menuitem "Create Folder"')
    await computer.do("drag", query='row "a.txt*"', to="Icon view")
    await await_events(computer, "created", "Name")

    assert 'img "Icon view" hint="canvas"' in launched.text
    assert (await computer.call("verify", that='text "3 files"')).effect == "confirmed"
    read = await computer.do("read")
    assert ("3 files" in read.text, "what its canvas draws is left out" in read.text) == (True, True)
    assert "a.txt" in (await computer.do("read", range="A1:B2")).text
    unread = await computer.call("read", query="Icon view", range="A1:B2")
    assert (unread.error, "canvas" in unread.text) == (("UNSUPPORTED", "no"), True)
    await computer.do("action", action="focus", query="Icon view")
    painted = await computer.do("key", keys="r")
    assert (painted.effect, "repainted" in painted.result) == ("changed", True)


async def test_several_labels_are_a_mismatch_in_a_list_that_takes_one(computer):
    await start(computer, "manager")
    labels = [f"{name} | {' '.join(['plain text'] * 6)}" for name in ("a.txt", "b.txt")]

    unknown = await computer.call("set_value", query="table", value=f"{labels[0]}\nc.txt")
    both = await computer.call("set_value", query="table", value="\n".join(labels))

    assert (unknown.error, both.error) == (("ELEMENT_NOT_FOUND", "no"), ("VALUE_MISMATCH", "yes"))


async def test_a_dialogs_effect_on_its_owner_is_shown_unless_it_is_modal(computer):
    await start(computer, "manager")
    await computer.do("click", query="Find", expect="Replace All")

    first = await computer.do("click", query="Replace All", within="Replace")
    again = await computer.do("click", query="Replace All")
    await computer.do("click", query="Block", expect='window "Replace" modal')
    blocked = await computer.do("click", query="Replace All")

    assert (first.effect, '"Replaced"' in first.text, "window_1" in first.text) == ("changed", True, True)
    assert (again.effect, again.lines[1:]) == ("unchanged", [])
    assert blocked.effect == "unknown"
    assert blocked.lines[1] == "note: its effect may show in window_1, which was not compared"


async def test_a_splash_screen_that_closes_is_no_failure(computer):
    reply = await start(computer, "splash", expect='button "Ready"', timeout_ms=2000)

    assert (reply.effect, reply.result["observations"][0]["scope"]["title"]) == ("confirmed", "Editor")


async def test_a_file_that_a_running_application_takes_under_another_name_is_no_failure(computer):
    (computer.home / "flag.png").touch()
    await start(computer, "single")

    reply = await start(computer, "single", open="flag.png", timeout_ms=PATIENCE_MS)

    assert (reply.effect, reply.result["observations"][0]["scope"]["title"]) == ("changed", "Painter flag")


async def test_a_window_that_names_neither_its_program_nor_its_process_is_found(computer):
    await start(computer, "tk")

    again = await start(computer, "tk")
    await computer.do("key", keys="left left")

    assert (again.result.get("route"), len((await computer.do("windows")).result["windows"])) == (None, 1)
    await await_events(computer, "Left", "Left")


async def test_qt_5_takes_a_password_after_a_menu_that_had_to_be_closed(computer):
    await start(computer, "qt5")
    refused = await computer.call("click", query='menuitem "Groups" > menuitem "New Group"')

    await computer.do("key", keys="a")
    await computer.do("type", query="Password", text="b世c", submit=True)

    assert refused.error == ("NOT_ACTIONABLE", "no")
    await await_events(computer, "ab世c")


async def test_gtk_2_has_a_tree_with_its_open_menus(computer):
    with installed(computer.home, "Old", ["gtk-demo"], []):
        await computer.do("launch", app="Old")

    await computer.do("click", query="Application main window", count=2, expect='window "Application Window"')

    reply = await computer.call("click", query='menuitem "Help" > menuitem "About"', expect='dialog "About*"')

    assert reply.effect == "confirmed"


@pytest.mark.release
async def test_javas_menus_take_keys_and_are_hit_where_they_are_drawn(computer):
    (file := computer.home / "notes.txt").write_text("tea\n")
    command = ["env", f"JAVA_TOOL_OPTIONS={java_options(computer.home)}", "jedit", "-noserver"]
    with installed(computer.home, "Java editor", command, []):
        launched = await computer.do("launch", app="Java editor", open=file.name, timeout_ms=PATIENCE_MS)
    assert '"win0"' not in launched.text
    # At its first start, its help opens over it.
    await computer.do("wait", until='window "jEdit Help"', timeout_ms=PATIENCE_MS)
    await computer.do("action", action="close", within="jEdit Help")
    await computer.do("wait", until='menuitem "Edit"', within="jEdit - notes.txt", timeout_ms=PATIENCE_MS)

    await computer.do(
        "click", query='menuitem "Help"', within="jEdit - notes.txt", expect='menuitem "About*"'
    )
    assert (await computer.call("key", keys="escape", expect='menuitem "About*" gone')).effect == "confirmed"

    for path in (["Edit", "Indent", "Shift Indent Right"], ["File", "Save"]):
        query = " > ".join(f'menuitem "{name}"' for name in path)
        await computer.do("click", query=query, within="jEdit - notes.txt")

    await until(lambda: file.exists() and file.read_text() == "\ttea\n")
