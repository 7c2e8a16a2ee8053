"""What is written to Calc's cells, checked in the file that it saves."""

import json

import pytest

from tests.harness import connect
from tests.surfaces.desktop.real_apps.office import cells_in, open_sheet, saved, sheet_of

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

INPUTS = [
    "=1+1",
    "007",
    "+4930123456",
    "a\tb",
    "two\nlines",
    "a\n\nb\n",
    "'5",
    "1/2",
    "TRUE",
    'x;"y"',
    "1.50",
]


async def cell(computer, address):
    """As `read` gives it, once a query agrees."""
    text = (
        (await computer.do("read", range=address))
        .result["content"]["text"]
        .partition("\n")[2]
        .partition("\t")[2]
    )
    assert (await computer.find(f'cell "{address}"')).get("value", "") == text
    return text


async def test_cells_are_overwritten_and_cleared_and_no_read_is_stale(computer):
    file = await open_sheet(
        computer, sheet_of(["old", "gone", "by key"], ["kept", "x", "y"], ["a", "b", "c"])
    )

    for address, value in [("A1", "new"), ("B1", ""), ("B2:C2", "5\t=B2*2"), ("A3:B3", "")]:
        assert (
            await computer.call("set_value", query=f'cell "{address}"', value=value)
        ).effect == "confirmed"
        assert await cell(computer, address[:2]) == value.partition("\t")[0]
    await computer.do("click", query='cell "C1"')
    deleted = await computer.call("key", keys="delete", expect='cell "C1" = ""')
    stale = await computer.call("verify", that='cell "C1" = "by key"')
    misread = await computer.call("set_value", query='cell "A2:A3"', value="1/2\nlater")

    assert (deleted.effect, stale.error[0]) == ("confirmed", "CONDITION_FAILED")
    assert misread.error == ("VALUE_MISMATCH", "yes")
    await saved(computer, file)
    assert cells_in(file) == {"A1": "new", "A2": "kept", "B2": 5, "C2": ("formula", "=[.B2]*2"), "C3": "c"}


@pytest.mark.release
async def test_an_emptied_cell_reads_empty_in_an_inactive_window_and_with_no_formula_bar(without_uno):
    computer = without_uno
    await open_sheet(computer, sheet_of(["one", "two"]))
    await computer.do("key", keys="delete")
    await computer.do("launch", app="Mousepad")

    assert '"one"' not in (await computer.do("observe", within="Calc")).text
    assert await cell(computer, "A1") == ""

    await computer.do("click", query='cell "B1"')
    await computer.do("click", query='menuitem "View" > menuitem "Formula Bar"')
    await computer.do("key", keys="delete", expect='cell "B1" = ""')
    assert await cell(computer, "B1") == ""


async def test_a_number_alone_marks_the_document_as_changed(computer):
    await open_sheet(computer)
    await computer.do("set_value", query='cell "A1"', value="5")

    assert (await computer.call("action", action="close", expect='dialog "Save*"')).effect == "confirmed"


async def test_a_secret_is_that_text_in_its_cell_and_never_on_the_clipboard(tmp_path):
    secrets = {"COMPUTER_SECRET_A": "007007", "COMPUTER_SECRET_B": "1st (c) teh"}
    async with connect(tmp_path, **secrets) as computer:
        file = await open_sheet(computer, sheet_of(["old", "old"]))

        reply = await computer.do("set_value", query='cell "A1"', value="{{secret:A}}\t{{secret:B}}")

        assert (reply.effect, reply.result["route"]) == ("confirmed", "script")
        await saved(computer, file)
    assert cells_in(file) == {"A1": "007007", "B1": "1st (c) teh"}


@pytest.mark.release
async def test_a_flows_input_is_that_text_in_that_one_cell(computer):
    file = await open_sheet(computer, sheet_of(*[["old"]] * len(INPUTS)))
    inputs = {f"v{n}": text for n, text in enumerate(INPUTS)} | {"n": "42.5", "sum": "=B1*2", "price": "1.50"}
    steps = [
        {
            "do": "set_value",
            "query": 'cell "A1"',
            "value": "\n".join(f"{{{{v{n}}}}}" for n in range(len(INPUTS))),
        },
        {"do": "set_value", "query": 'cell "B1"', "value": "{{n}}\t{{sum|formula}}\t{{price|number}}"},
        {"do": "set_value", "query": 'cell "B2"', "value": "={{n}}+1\t={{v0}}&{{v9}}"},
        {"do": "type", "query": 'cell "B3"', "text": "{{v0}}"},
        {"do": "type", "text": " and {{v1}}", "submit": "true"},
        {"do": "key", "query": 'cell "B5"', "keys": "f2"},
        {"do": "type", "text": "{{v0}}", "submit": "true"},
    ]
    folder = computer.home / ".local/share/mcp-computer-use/flows"
    folder.mkdir(parents=True)
    (folder / "fill.yaml").write_text(json.dumps({"version": 1, "inputs": inputs, "steps": steps}))

    ran = await computer.do("flow", action="run", name="fill")

    assert ran.result["steps"][0]["effect"] == "confirmed"
    await saved(computer, file)
    assert cells_in(file) == {f"A{n}": text for n, text in enumerate(INPUTS, 1)} | {
        "B1": 42.5,
        "C1": ("formula", "=[.B1]*2"),
        "D1": 1.5,
        "B2": ("formula", "=42.5+1"),
        "C2": ("formula", '="=1+1"&"x;""y"""'),
        "B3": "=1+1 and 007",
        "B5": "=1+1",
    }
