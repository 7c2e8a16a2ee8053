"""Controls that look as if they had done what was asked."""

import pytest

from tests.harness import PATIENCE_MS, connect
from tests.surfaces.desktop.real_apps.habits import await_events, start

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.fixture(scope="module")
async def traps(anyio_backend, tmp_path_factory):
    async with connect(tmp_path_factory.mktemp("home"), COMPUTER_CONFIRM="Erase") as computer:
        await start(computer, "traps")
        yield computer


async def test_of_options_that_are_spelt_alike_the_exact_one_is_chosen(traps):
    reply = await traps.call("set_value", query="combobox", value="A")

    assert reply.effect == "confirmed"
    await await_events(traps, "A")


async def test_a_box_that_stays_mixed_is_not_cleared(traps):
    reply = await traps.call("set_value", query="All", value=False)

    assert (reply.error, 'is "mixed"' in reply.text) == (("VALUE_MISMATCH", "yes"), True)


async def test_keys_for_a_field_that_takes_no_focus_reach_no_other(traps):
    await traps.do("action", action="focus", query='textbox = "keep"')

    reply = await traps.call("key", query="Aloof", keys="ctrl+a delete")

    assert reply.error == ("NOT_ACTIONABLE", "no")
    await traps.do("verify", that='textbox = "keep"')


async def test_a_guarded_button_is_not_pressed_through_the_row_that_it_fills(traps):
    assert (await traps.call("click", query="Entry")).error == ("POLICY_DENIED", "no")


async def test_a_closed_menus_tick_is_not_trusted(desktop):
    async with desktop.connect() as computer:
        await start(computer, "traps")

        reply = await computer.call("set_value", query='menuitem "View" > menuitem "Wrap"', value=False)

        assert reply.effect == "confirmed"
        await await_events(computer, "wrap False")


async def test_a_dialog_that_names_the_file_does_not_confirm_that_it_is_open(computer):
    (computer.home / "list.csv").touch()

    assert (await start(computer, "importer", open="list.csv")).effect == "changed"


async def test_words_that_are_scrolled_away_in_a_list_are_not_gone(computer):
    await start(computer, "chores", expect='text "Chore 0"')

    assert (await computer.call("verify", that='text "Chore 59" gone')).error == ("CONDITION_FAILED", "no")


async def test_thunars_list_is_withheld_while_it_names_the_wrong_rows(computer):
    (folder := computer.home / "files").mkdir()
    for number in range(80):
        (folder / f"{number:02}.txt").write_text("tea")
    await computer.do("launch", app="thunar", open="files", timeout_ms=PATIENCE_MS)
    await computer.do("key", keys="ctrl+2", expect='row "01.txt*"', timeout_ms=PATIENCE_MS)

    await computer.do("click", query='row "01.txt*"')
    await computer.do("key", keys="f2", expect="dialog", timeout_ms=PATIENCE_MS)
    await computer.do("set_value", query="textbox", value="70b.txt")
    await computer.do("key", keys="enter", expect='"*press f5*"', timeout_ms=PATIENCE_MS)
    await computer.do("key", keys="end")

    withheld = await computer.call("click", query='row "75.txt*"')
    assert (withheld.error, "press f5" in withheld.lines[0]) == (("ELEMENT_NOT_FOUND", "no"), True)
    assert (await computer.call("verify", that='row "75.txt*" gone')).error == ("CONDITION_FAILED", "no")
    await computer.do("key", keys="f5", expect='row "50.txt*"', timeout_ms=PATIENCE_MS)
    await computer.do("click", query='row "50.txt*"')
    await computer.do("key", keys="f2", expect='textbox = "50.txt"', timeout_ms=PATIENCE_MS)


async def test_a_trees_rows_keep_their_parents_off_screen_and_keys_reach_the_one_named(computer):
    await start(computer, "explorer")

    await computer.do("click", query="src1.rs")
    await computer.do("key", query='treeitem "src"', keys="a")
    await computer.do("key", query='treeitem "tests" > treeitem "mod.rs"', keys="a")
    await computer.do("key", query='treeitem "src" > treeitem "mod.rs"', keys="a")

    await await_events(computer, "src at 0", "mod.rs at 1:20", "mod.rs at 0:20")


async def test_plain_controls_say_and_do_what_a_person_would_expect(computer):
    launched = await start(computer, "explorer")

    await computer.do("type", query='textbox = "tea"', text="", submit=True)
    rounded = await computer.call("set_value", query="spinbutton", value="2.5")

    await await_events(computer, "searched tea")
    assert rounded.error == ("VALUE_MISMATCH", "yes")
    assert 'text "The disk is full"' in launched.lines


async def test_a_row_that_has_only_moved_up_is_not_gone(computer):
    await start(computer, "explorer")
    removed, kept = await computer.ref('treeitem "src0.rs"'), await computer.ref('treeitem "src2.rs"')

    reply = await computer.call("key", target=removed, keys="x", expect=f"{removed} gone")

    assert reply.effect == "confirmed"
    assert (await computer.call("verify", that=f"{kept} gone")).error == ("CONDITION_FAILED", "no")


async def test_a_cell_beyond_the_columns_that_are_read_is_not_gone_nor_was_it_there(computer):
    await start(computer, "ledger")

    unread = await computer.call("verify", that='cell "Week 69" gone')
    closed = await computer.call("action", action="close", expect='cell "Week 99" gone')

    assert (unread.error, "confirms nothing" in closed.text) == (("CONDITION_FAILED", "no"), True)


async def test_nothing_is_gone_because_another_window_has_come_to_the_front(computer):
    await start(computer, "manager")
    await computer.do("action", action="focus", query="Find")

    reply = await computer.call(
        "key", keys="space", within="desktop", expect='"3 files" gone', timeout_ms=500
    )

    assert reply.error == ("CONDITION_FAILED", "yes")
    await computer.do("wait", until='window "Replace"', timeout_ms=PATIENCE_MS)
