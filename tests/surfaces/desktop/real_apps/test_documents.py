"""What LibreOffice's own interface adds to Writer, Calc and Impress, checked in the files that they save."""

import re
from pathlib import Path

import pytest

from tests.harness import PATIENCE_MS
from tests.surfaces.desktop.real_apps.office import (
    cells_in,
    open_deck,
    open_document,
    open_sheet,
    saved,
    sheet_of,
    slides_in,
)

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def read(computer, **arguments):
    return (await computer.do("read", **arguments)).result["content"]["text"]


@pytest.mark.release
async def test_a_documents_table_margins_and_styles_are_set_and_read(computer):
    table = (
        f'<table:table table:name="Prices"><table:table-column/><table:table-column/{sheet_of("ab", "cd")}'
    )
    file = await open_document(computer, ["Prices", "Bye"], "Draft", between=f"{table}</table:table>")

    replies = [
        await computer.do("select_text", query="textbox", text="Prices"),
        await computer.do("key", keys="ctrl+1", expect='textbox style="Heading 1"'),
        await computer.do("set_value", query='table "Prices" > cell "A2"', value="=1\t007\nteh\t(c)"),
        await computer.do("select_text", query="textbox", text="007"),
        await computer.do("key", keys="ctrl+b", expect='textbox "Prices.B2" format="bold"'),
        await computer.do("select_text", query="textbox", text="Bye", caret="before"),
        await computer.do("type", text="Thanks\n"),
        await computer.do("set_value", query='textbox "Footer"', value="i am teh foot"),
    ]
    too_wide = await computer.call("set_value", query='cell "Prices.B1"', value="x\ty")

    assert {reply.effect for reply in replies} == {"confirmed"}
    assert too_wide.error == ("ELEMENT_NOT_FOUND", "no")
    assert await read(computer, range="Prices.A3:B3") == "\tA\tB\n3\tteh\t(c)"
    assert (await read(computer)).split("\n") == [
        *["[Header] Draft", "", "# Prices", "", "[Table Prices]"],
        *["| a | b |", "| --- | --- |", "| =1 | **007** |", "| teh | (c) |"],
        *["", "Thanks", "Bye", "", "[Footer] i am teh foot"],
    ]
    body = await saved(computer, file)
    texts = [re.sub("<.*?>", "", own) for own in re.findall(r"<text:[ph] .*?</text:[ph]>", body)]
    assert texts == ["Prices", "a", "b", "=1", "007", "teh", "(c)", "Thanks", "Bye"]
    assert re.search("<style:footer>.*i am teh foot", file.read_text(), re.S)


async def test_a_sheet_tells_what_it_displays_and_one_undo_takes_back_a_whole_write(computer):
    second = f'</table:table><table:table table:name="Q1 v2.0"{sheet_of(["far"])}'
    file = await open_sheet(computer, sheet_of(["old"]) + second)
    rows = "\n".join(f"Item {n}\t{n}.5\t=IF(B{n}>1,1,0)\t2030-01-02" for n in range(1, 61))

    written = await computer.do("set_value", query='cell "A1"', value=rows)
    selected = await computer.do("click", query='cell "B1:B60"', expect='table selection="B1:B60"')
    await computer.do("key", keys="ctrl+shift+4", expect='cell "B60" text="$60.50"')
    last = (await read(computer)).split("\n")[-1]
    bold = await computer.do("key", keys="ctrl+b", expect='cell "B1:B60" format="bold"')
    wider = await computer.call("verify", that='cell "B1:B61" format="bold"')
    await computer.do("key", keys="ctrl+z ctrl+z ctrl+z", expect='table filled="A1"', timeout_ms=PATIENCE_MS)
    other = await computer.do("set_value", query="""cell "'Q1 v2.0'.B1\"""", value="=A1")

    assert {reply.effect for reply in (written, bold, other)} == {"confirmed"}
    assert (wider.is_error, 'cell "B2"' in selected.text) == (True, False)
    assert last == "60\tItem 60\t60.5 [$60.50]\t1 (=IF(B60>1,1,0))\t2030-01-02"
    assert await read(computer, range="Q1 v2.0") == "\tA\tB\n1\tfar\tfar (=A1)"
    assert await read(computer) == "\tA\n1\told"
    await saved(computer, file)
    assert cells_in(file) == {"A1": "old", "A2": "far", "B2": ("formula", "=[.A1]")}


async def test_a_deck_is_read_whole_and_its_slides_are_written_and_moved(computer):
    file = await open_deck(computer, {"Plan": "Hire two", "Risks": "Rent"})

    replies = [
        await computer.do("click", query='listitem "Risks"'),
        await computer.do("set_value", query='textbox "Content"', value='teh "rent"\ni think -- so'),
        await computer.do("set_value", query='textbox "Notes"', value="Be brief"),
        await computer.do("drag", query='listitem "Risks"', to='listitem "Plan"'),
    ]
    elsewhere = await computer.call("verify", that='textbox = "Hire two" gone')

    assert {reply.effect for reply in replies} == {"confirmed"}
    assert elsewhere.error == ("CONDITION_FAILED", "no")
    assert (await read(computer)).split("\n") == [
        *["# Slide 1: Risks", '- teh "rent"', "- i think -- so", "[Notes] Be brief"],
        *["", "# Slide 2: Plan", "- Hire two"],
    ]
    await saved(computer, file)
    assert slides_in(file) == [["Risks", 'teh "rent"', "i think -- so", "Be brief"], ["Plan", "Hire two"]]


async def test_a_read_only_document_is_not_written(computer):
    await open_sheet(computer, sheet_of(["kept"]))
    # Only the kernel still knows the pipe, so nothing else can connect to it.
    pipes = re.findall(r"/\S*OSL_PIPE_\S*computer-use-\S*", Path("/proc/net/unix").read_text())
    assert not all(Path(pipe).exists() for pipe in pipes)
    await computer.do("key", keys="ctrl+shift+m", expect='window "*read-only*"', timeout_ms=PATIENCE_MS)

    refused = await computer.call("set_value", query='cell "A1"', value="new")

    assert refused.error == ("NOT_ACTIONABLE", "no")
    assert await read(computer) == "\tA\n1\tkept"


@pytest.mark.release
async def test_without_uno_a_sheet_still_works_and_says_what_it_lacks(without_uno):
    computer = without_uno
    file = await open_sheet(computer, sheet_of(["old", "gone"]))

    written = await computer.do("set_value", query='cell "A1:C1"', value="new\t\t=SUM(D1:D2)")
    content = (await computer.do("read", range="A1:C1")).result["content"]

    assert (written.effect, written.result["route"]) == ("confirmed", "paste")
    assert content["text"] == "\tA\tB\tC\n1\tnew\t\t0 (=SUM(D1:D2))"
    assert "without their formats" in content["note"]
    await saved(computer, file)
    assert cells_in(file) == {"A1": "new", "C1": ("formula", "=SUM([.D1:.D2])")}
