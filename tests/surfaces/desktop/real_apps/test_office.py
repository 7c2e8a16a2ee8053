import re

import pytest

from tests.harness import PATIENCE_MS
from tests.surfaces.desktop.real_apps.office import open_document, open_sheet, saved

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.mark.release
async def test_values_and_a_sum_are_entered_and_read_back(computer):
    file = await open_sheet(computer)

    filled = await computer.call(
        "set_value", query='cell "A1:B3"', value="Apples\t10\nApp\t32.5\ni think 世界\t-7"
    )
    summed = await computer.call(
        "set_value", query='cell "B4"', value="=SUM(B1:B3)", expect='cell "B4" = "35.5"'
    )
    await computer.do("click", query='cell "D9"')
    read = await computer.do("read", range="A1:C5")

    assert (filled.effect, summed.effect) == ("confirmed", "confirmed")
    assert read.result["content"]["text"].split("\n") == [
        "\tA\tB\tC",
        "1\tApples\t10",
        "2\tApp\t32.5",
        "3\ti think 世界\t-7",
        "4\t\t35.5 (=SUM(B1:B3))",
    ]
    assert (await computer.call("verify", that='cell "D9" focused')).effect == "confirmed"
    body = await saved(computer, file)
    assert re.findall(r"<text:p>(.*?)</text:p>", body) == [
        "Apples",
        "10",
        "App",
        "32.5",
        "i think 世界",
        "-7",
        "35.5",
    ]
    assert 'table:formula="of:=SUM([.B1:.B3])"' in body


@pytest.mark.release
async def test_cells_are_reached_by_address_and_by_pointer(computer):
    await open_sheet(computer)
    await computer.do("set_value", query='cell "C6"', value="here")
    point = await computer.centre('cell "C6"')

    far = await computer.call("set_value", query='cell "AB5000"', value="far")
    assert far.effect == "confirmed"
    assert (await computer.call("verify", that='cell "C6" = "here"')).effect == "confirmed"

    selected = await computer.call("click", query='cell "A1:B2"')
    assert selected.effect == "confirmed"
    assert 'combobox = "A1:B2"' in selected.text

    assert (await computer.call("click", **point, expect='combobox = "C6"')).effect == "confirmed"


async def test_what_calc_alters_or_cannot_take_is_not_confirmed(computer):
    await open_sheet(computer)
    await computer.do("set_value", query='cell "A1"', value="Apples")

    reformatted = await computer.call("set_value", query='cell "B1"', value="007")
    misshapen = await computer.call("set_value", query='cell "C1:D1"', value="1\t2\t3")
    too_large = await computer.call("read", range="A1:Z10000")
    completed = await computer.call("type", query='cell "A2"', text="App")
    while_editing = await computer.call("set_value", query='cell "A3"', value="1")

    assert (reformatted.effect, reformatted.lines[1]) == ("changed", 'note: B1 holds "7"')
    assert misshapen.error == ("INVALID_ARGUMENT", "no")
    assert too_large.error == ("LIMIT_EXCEEDED", "no")
    assert completed.error == ("VALUE_MISMATCH", "yes")
    assert 'holds "Apples", not "App"' in completed.text
    assert while_editing.error == ("NOT_ACTIONABLE", "no")


async def test_a_writer_document_is_one_textbox_that_autocorrect_leaves_alone(computer):
    file = await open_document(computer, ["Dear 🙂 Ada,", "thank you"])

    await computer.do("select_text", text="Ada")
    replaced = await computer.call("type", text="Grace")
    await computer.do("select_text", text="you", caret="after")
    added = await computer.call("type", text=' -- teh "世界"\nbye')

    wanted = ["Dear 🙂 Grace,", 'thank you -- teh "世界"', "bye"]
    assert (replaced.effect, added.effect) == ("confirmed", "confirmed")
    assert (await computer.do("read")).result["content"]["text"] == "\n".join(wanted)
    paragraphs = re.findall(r"<text:p.*?>(.*?)</text:p>", await saved(computer, file))
    assert [re.sub("<.*?>", "", text).replace("&quot;", '"') for text in paragraphs] == wanted


@pytest.mark.release
async def test_any_text_arrives_whole_in_writer(computer):
    file = await open_document(computer, [""])
    lines = ["héllo 世界 🙂 e\u0301 שלום", "word" * 1_250, "text" * 1_250]

    await computer.do("type", text="\n".join(lines))

    paragraphs = re.findall(r"<text:p.*?>(.*?)</text:p>", await saved(computer, file))
    assert [re.sub("<.*?>", "", text) for text in paragraphs] == lines


@pytest.mark.release
async def test_a_long_writer_document_is_read_whole_and_keeps_its_caret(without_uno):
    computer = without_uno
    paragraphs = [f"paragraph {number}." for number in range(600)]
    await open_document(computer, paragraphs)
    await computer.do("select_text", text="paragraph 3.", caret="after")

    read = await computer.do("read")
    typed = await computer.call("type", text=" Here.", expect='textbox = "*paragraph 3. Here.*"')

    assert read.result["content"]["text"] == "\n".join(paragraphs)
    assert typed.effect == "confirmed"


@pytest.mark.release
async def test_input_reaches_the_named_one_of_two_windows_of_one_process(computer):
    await open_sheet(computer)
    await open_document(computer, ["letter"])

    await computer.do("set_value", query='cell "A1"', value="in the sheet", within="Calc")
    await computer.do("set_value", query="textbox multiline", value="in the letter", within="letter.fodt")

    assert (await computer.do("read", within="Calc")).result["content"]["text"] == "\tA\n1\tin the sheet"
    assert (await computer.do("read", within="Writer")).result["content"]["text"] == "in the letter"


@pytest.mark.release
async def test_a_toolbars_style_is_applied_and_the_caret_then_ends_the_selection(computer):
    file = await open_document(computer, ["Notice", "Dear Ada"])
    await computer.do("select_text", text="Notice")

    styled = await computer.call("set_value", query='combobox "Paragraph Style"', value="Heading 1")
    await computer.do("select_text", query="textbox multiline", text="Ada", caret="before")
    await computer.do("type", text="old ")

    assert styled.effect == "confirmed"
    body = await saved(computer, file)
    assert re.search(r"<text:h [^>]*>Notice</text:h>", body)
    assert "Dear old Ada" in re.sub("<.*?>", "", body)


@pytest.mark.release
async def test_a_dialogs_drop_down_is_set_and_read_back(computer):
    await open_sheet(computer)
    await computer.do("set_value", query='cell "A1:B2"', value="1\t9\n2\t8")
    await computer.do("click", query='cell "A1:B2"')
    await computer.do(
        "click", query='menuitem "Data" > menuitem "Sort"', expect='dialog "Sort"', timeout_ms=PATIENCE_MS
    )

    chosen = await computer.call("set_value", query='group "Sort Key 1" > combobox', value="B")
    sort = await computer.call("click", query="OK", expect='cell "A1:B2" = "2\\t8\\n1\\t9"')

    assert (chosen.effect, sort.effect) == ("confirmed", "confirmed")


async def test_a_protected_cell_with_text_is_not_taken_for_the_zero_that_it_refused(computer):
    cell = "<table:table-row><table:table-cell><text:p>Total</text:p></table:table-cell></table:table-row>"
    await open_sheet(computer, f'table:protected="true">{cell}')

    assert (await computer.call("set_value", query='cell "A1"', value="0")).is_error


async def test_a_toolbar_that_lags_spares_no_send_and_keys_then_reach_the_document(computer):
    file = await open_document(computer, ["First", "Second"])
    style = {"do": "set_value", "query": 'combobox "Paragraph Style"', "value": "Heading 2"}

    await computer.do("batch", steps=[style, {"do": "key", "keys": "down"}, style])
    await computer.do("key", keys="end")
    await computer.do("type", text=" half")

    headings = re.findall(r'style-name="Heading_20_2"[^>]*>([^<]*)', await saved(computer, file))
    assert headings == ["First", "Second half"]


@pytest.mark.release
async def test_a_header_and_a_save_that_cannot_be_seen_are_not_denied(without_uno):
    computer = without_uno
    copy = (await open_document(computer, ["Body"], header="Draft")).with_name("copy.fodt")
    await computer.do("key", keys="ctrl+pageup")

    replies = [await computer.do("type", text="Fina"), await computer.do("key", keys="l")]
    absent = await computer.call("verify", that='textbox = "*Draft*" gone')
    await computer.do("key", keys="ctrl+shift+s", expect="dialog", timeout_ms=PATIENCE_MS)
    await computer.do("set_value", query='textbox "Name"', value=str(copy))
    replies.append(await computer.do("key", keys="enter"))
    await computer.do("wait", until='window "copy.fodt*"', within="desktop", timeout_ms=PATIENCE_MS)

    assert {reply.effect for reply in replies} <= {"changed", "unknown"}
    assert (absent.error, "headers" in absent.text) == (("CONDITION_FAILED", "no"), True)
    assert "FinalDraft" in re.sub("<.*?>", "", copy.read_text())
