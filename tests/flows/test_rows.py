"""Workbooks, encodings and odd rows, and the data that goes out."""

import csv
import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp_computer_use.flows.model import Flow
from mcp_computer_use.flows.naming import named_parts
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.replay.data import write_data
from mcp_computer_use.replay.job import Ending, Job
from mcp_computer_use.replay.oddities import oddities
from mcp_computer_use.replay.rows import Source, read_rows
from openpyxl.utils.datetime import CALENDAR_MAC_1904

DAY = datetime.datetime(2030, 12, 31)
DISPLAYED = [
    (7, "000", "007"),
    (1234.5, "#,##0.00", "1,234.50"),
    (0.125, "0.0%", "12.5%"),
    (0.1 + 0.2, "General", "0.3"),
    (12345678901234, "General", "12345678901234"),
    (1234, "@", "1234"),
    (2.675, "0.00 [$€-407]", "2.68 €"),
    (0.75, "# ?/?", "0.75"),
    (DAY, "dd.mm.yyyy", "31.12.2030"),
    (DAY, "mm-dd-yy", "2030-12-31"),
    (datetime.time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (True, "General", "TRUE"),
    ("two\nlines ", "General", "two\nlines "),
]
ODS = """<d xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><t:table t:name="One">
<t:table-row t:number-rows-repeated="2"><t:table-cell/></t:table-row>
<t:table-row><t:table-cell t:number-columns-repeated="2"/><t:table-cell><x:p>V</x:p></t:table-cell>
</t:table-row>
<t:table-row t:number-rows-repeated="2">
<t:table-cell t:number-columns-repeated="3"><x:p>007</x:p></t:table-cell>
</t:table-row><t:table-row t:visibility="filter"><t:table-cell><x:p>hidden</x:p></t:table-cell></t:table-row>
<t:table-row><t:covered-table-cell/><t:table-cell/><t:table-cell><note><x:p>a comment</x:p></note>
<x:p>a<x:s x:c="2"/><x:span>b</x:span></x:p><x:p>c</x:p></t:table-cell></t:table-row>
<t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>
</t:table></d>"""


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book, tmp_path / "rows.xlsx"


@pytest.mark.parametrize("is_from_a_mac", [False, True])
def test_a_workbooks_cells_are_read_as_they_are_displayed(tmp_path, is_from_a_mac):
    rows = [["Customers"], [], [None, "V"], *([None, value] for value, _, _ in DISPLAYED), [None, "hidden"]]
    book, file = workbook(tmp_path, Notes=[["Read me"]], Data=rows)
    book.epoch = CALENDAR_MAC_1904 if is_from_a_mac else book.epoch
    for number, (_, form, _) in enumerate(DISPLAYED, 4):
        book["Data"].cell(number, 2).number_format = form
    book["Data"].row_dimensions[len(rows)].hidden = True
    book.save(file)

    table = read_rows(Source(file), ["v"])

    assert table.rows == {number: {"v": text} for number, (_, _, text) in enumerate(DISPLAYED, 4)}
    assert "hidden" in table.notes[0]


def test_so_are_those_of_an_ods_file(tmp_path):
    with zipfile.ZipFile(file := tmp_path / "rows.ODS", "w") as archive:
        archive.writestr("content.xml", ODS)

    assert read_rows(Source(file), ["v"]).rows == {4: {"v": "007"}, 5: {"v": "007"}, 7: {"v": "a  b\nc"}}


@pytest.mark.parametrize(
    ("sheets", "sheet", "cause"),
    [
        ({"A": [["v"], [1]], "B": [["Title"], ["v"], [2]]}, None, '"A" from row 2, "B" from row 3'),
        ({"A": [["v"], [1]]}, "B", 'no sheet "B"'),
        ({"A": [["w"], [1]]}, None, 'no column is named "v"'),
        ({"A": [["v"], ["=1+1"]]}, None, "A!A2 has never been calculated"),
    ],
)
def test_a_workbook_that_leaves_doubt_is_refused(tmp_path, sheets, sheet, cause):
    book, file = workbook(tmp_path, **sheets)
    book.save(file)

    with pytest.raises(ComputerError, match=cause):
        read_rows(Source(file, sheet), ["v"])


def test_a_sheet_can_be_named_and_a_damaged_workbook_is_told(tmp_path):
    book, file = workbook(tmp_path, A=[["v"], [1]], B=[["v"], [2]])
    book.save(file)
    assert read_rows(Source(file, " b"), ["v"]).rows == {2: {"v": "2"}}

    file.write_bytes(file.read_bytes()[:900])
    with pytest.raises(ComputerError, match="damaged"):
        read_rows(Source(file), ["v"])


@pytest.mark.parametrize(
    ("name", "encoding", "given", "is_sure"),
    [
        ("Zoë", "utf-8", None, True),
        ("Zoë 世界", "utf-16", None, True),
        ("Jürgen, 5 €", "cp1252", None, False),
        ("£5", "cp1252", None, False),
        ("Wałęsa", "cp1250", "Windows-1250", True),
    ],
)
def test_text_is_decoded_and_a_guess_is_called_one(tmp_path, name, encoding, given, is_sure):
    (file := tmp_path / "rows.txt").write_bytes(f"v;w\r\n{name};x\r\n".encode(encoding))

    table = read_rows(Source(file, encoding=given), ["v"])

    assert (table.rows, "--encoding" not in "".join(table.notes)) == ({2: {"v": name}}, is_sure)


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ("Ada;1\nBob;2\nCy;3", []),
        ("Ada;1\nBob;2\nAda ;1", ["rows 2, 4 have the same inputs"]),
        ("Ada;1\nTotal:;1", ["row 3 looks like a row of totals"]),
        ("Ada;1.200,50 €\nBob;3\n;1.203,50 €", ["row 4 looks like a row of totals"]),
        ("Total Energies;1\n;2", []),
    ],
)
def test_duplicates_and_totals_are_named(tmp_path, rows, named):
    (file := tmp_path / "rows.csv").write_text(f"name;sum\n{rows}")

    assert list(oddities(read_rows(Source(file), ["name", "sum"]))) == named


@pytest.mark.parametrize(
    ("naming", "text", "readings"),
    [
        ("total", " 5\n6 ", [{"total": "5\n6"}]),
        ("Order {{n}} for *", "Hello\nOrder  17 for Toys for Us", [{"n": "17"}]),
        ("{{a}} #{{b}}", "Wrong\nsum #4", [{"a": "sum", "b": "4"}]),
        ("Dear {{a}}, bye", "Dear\nAda, bye", [{"a": "Ada"}]),
        ("No. {{n}}", "No. 1\nNo. 2\nNo. 1", [{"n": "1"}, {"n": "2"}]),
        ("{{Who}} #{{n}}", "A* #b #4", [{"n": "4"}]),
        ("ab{{n}}ba", "aba", []),
    ],
)
def test_parts_of_a_text_are_named(naming, text, readings):
    assert named_parts(naming, text, {"who": "A* #b"}) == readings


@given(st.text("ab*{} ", max_size=9).map(lambda text: " ".join(text.split())).filter(bool))
def test_a_part_comes_back_whatever_it_holds(part):
    assert named_parts("* No. {{n}}; *", f"Order No. {part}; thanks", {}) == [{"n": part}]


def test_no_cell_of_the_data_becomes_a_formula(tmp_path):
    texts = ["=1+1", "+49 30", "@a", " =cmd", "-5.5", "007", "a\nb"]
    flow = Flow(name="f", inputs={"who": "x"}, steps=[])
    results = [
        (
            Job(flow=flow, row=2),
            Ending(outcome="passed", inputs={"who": "=A1"}, data=[{"=t": own} for own in texts]),
        ),
        (Job(flow=flow, row=3), Ending(outcome="not run")),
    ]

    write_data(tmp_path / "out.csv", results)
    write_data(tmp_path / "out.xlsx", results)

    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, first, *others, last = csv.reader(file)
    assert (header, first, last) == (
        ["row", "outcome", "who", "'=t"],
        ["2", "passed", "'=A1", "'=1+1"],
        ["3", "not run", "", ""],
    )
    assert [row[3] for row in others] == ["'+49 30", "'@a", "' =cmd", "-5.5", "007", "a\nb"]
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["D"][1:-1]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]
