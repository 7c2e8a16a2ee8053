"""Tables that are made of plain elements, and cells that are found by their column."""

import re

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

STYLE = """<style>.head, .line { display: flex; width: 600px } :is(.head, .line) > * { flex: 1; height: 24px }
:is(.head, .line) > :first-child { flex: 2 } .line input { width: 50px }</style>"""
HEAD = "<div class=head><div>Payee</div><div>Paid</div><div>Received</div></div>"
ROWS = [("Grocer", "12", ""), ("Employer", "", "900")]
EDITS = """<script>for (const cell of document.querySelectorAll(".line > div")) cell.onclick = () => {
  if (cell.firstElementChild) return;
  cell.innerHTML = `<input value="${cell.textContent}">`;
  cell.firstChild.focus();
  cell.onkeydown = ({key, target}) => { if (key == "Enter") record(cell.textContent = target.value) };
}</script>"""


def lines(rows, kind="line"):
    return "".join(f"<div class={kind}>{''.join(f'<div>{cell}</div>' for cell in row)}</div>" for row in rows)


def rows_in(reply):
    return [line.split(" row ")[1] for line in reply.lines if " row " in line]


@pytest.mark.parametrize(
    "html",
    [
        pytest.param(HEAD + lines(ROWS), id="side by side"),
        pytest.param(f"<div><div>{HEAD}</div><div><div>{lines(ROWS)}</div></div></div>", id="wrapped"),
        pytest.param(
            HEAD.replace("Payee", "<label><i></i></label>Payee") + lines(ROWS), id="a label with no words"
        ),
        pytest.param(
            HEAD + "".join(f"<div class=item>{lines([row])}</div>" for row in ROWS), id="each wrapped"
        ),
        pytest.param(
            f"""<style>main > * {{ display: contents !important }}</style>
            <main style="display: grid; grid: auto / 2fr 1fr 1fr">{HEAD}{lines(ROWS)}</main>""",
            id="rows with no box",
        ),
    ],
)
async def test_lines_under_captions_are_rows_and_are_read_with_their_empty_cells(browser, visit, html):
    shown = await visit(STYLE + html)

    content = (await browser.do("read")).result["content"]["text"]

    assert rows_in(shown) == ['"Grocer | 12"', '"Employer | - | 900"']
    assert content.splitlines() == [
        "| Payee | Paid | Received |",
        "| --- | --- | --- |",
        "| Grocer | 12 |  |",
        "| Employer |  | 900 |",
    ]


@pytest.mark.parametrize(
    "html",
    [
        pytest.param(lines([("Ada", "Admin", "Active"), ("Bob", "Guest", "Away")]), id="no header"),
        pytest.param(HEAD.replace("class=head", 'class=head style="width: 300px"') + lines(ROWS), id="apart"),
        pytest.param(
            "<style>.head > div, .line > div { flex: 0 0 30px !important }</style>"
            + lines([("Mon", "Tue", "Wed")], "head")
            + lines([("1", "2", "3")]),
            id="calendar",
        ),
    ],
)
async def test_other_lines_are_no_rows(visit, html):
    assert rows_in(await visit(STYLE + html)) == []


async def test_an_empty_cell_is_set_by_its_column(browser, site, visit):
    await visit(STYLE + HEAD + lines(ROWS) + EDITS)

    reply = await browser.do("set_value", query='row "Employer*" > cell column="Paid"', value="7")

    assert (reply.effect, site.events) == ("confirmed", ["7"])
    await browser.do("verify", that='row "Employer | 7 | 900"')


async def test_a_field_is_called_after_its_column_and_not_after_the_cell_before(visit):
    shown = await visit(STYLE + HEAD + lines([("Grocer", "<input>", "<input>")]))

    assert [line.split(maxsplit=1)[1] for line in shown.lines[-2:]] == [
        'textbox "Paid" = ""',
        'textbox "Received" = ""',
    ]


async def test_a_real_table_has_columns_too(browser, visit):
    await visit("<table><tr><th>Item<th>Due<th>Paid<tr><th>Tea<td>3<td>4</table>")

    await browser.do("verify", that='row "Tea*" > cell "4" column="Paid"')
    assert (await browser.call("verify", that='cell "4" column="Due"', timeout_ms=0)).error


MATRIX = """<style>i { display: inline-block; width: 9px; height: 9px }</style><table><thead>
<tr><th>Right<th colspan=3>Roles<th>Limit<tr><td><td>Active<td>Owner<td>Guest<td><tbody>
<tr><td>Edit<td><td title="Edit (Owner)"><input type=checkbox checked onchange="record('owner')">
<td><input type=checkbox onchange="record('guest')"><td><input value=5>
<tr><td>View<td><i class="fa fa-check"></i><td><i class="fa fa-times"></i><td><i class="not-checked"></i><td>9
</table>"""


async def test_a_box_in_a_matrix_is_called_after_its_column(browser, site, visit):
    await visit(MATRIX)

    await browser.do("set_value", query='row "Edit*" > checkbox "Guest"', value="true")

    assert site.events == ["guest"]
    assert (await browser.call("click", query='checkbox "Edit"')).error == ("ELEMENT_NOT_FOUND", "no")


async def test_cells_with_no_words_say_what_they_show(browser, visit):
    shown = await visit(MATRIX)

    read = await browser.do("read", query="table")

    assert rows_in(shown)[2:] == ['"Edit | - | - | - | 5"', '"View | ✓ | ✗ | - | 9"']
    assert [line for line in read.lines if line.startswith(("Edit", "View"))] == [
        "Edit\t\t[x]\t[ ]\t5",
        "View\t✓\t✗\t\t9",
    ]
    assert (await browser.do("verify", that='row "View | 9"')).effect == "confirmed"


def grid_row(index, *cells):
    drawn = (
        f'<div role=gridcell tabindex=-1 aria-colindex={at} style="order: {at}; width: 99px">{text}</div>'
        for at, text in cells
    )
    return f'<div role=row aria-rowindex={index} style="display: flex">{"".join(drawn)}</div>'


async def test_a_grid_keeps_a_row_whose_index_a_pinned_one_has_too_and_its_cells_order(browser, visit):
    rows = grid_row(1, (2, "Oslo"), (1, "Ada")) + grid_row(2, (1, "Bo"), (2, "Rome"))
    shown = await visit(f"<div role=grid><div role=rowgroup>{rows}</div><hr>{grid_row(1, (1, 'Sum'))}</div>")

    read = await browser.do("read", query="grid")

    assert '"Ada | Oslo"' in rows_in(shown)
    assert read.lines[1:] == ["Ada\tOslo", "Bo\tRome", "Sum"]


@pytest.mark.parametrize(
    ("held", "effect", "events"),
    [("Ada", "confirmed", ["Bo"]), ("", "NOT_ACTIONABLE", [])],
    ids=["an editor", "a filter"],
)
async def test_a_field_over_a_cell_takes_its_value_only_as_its_editor(
    browser, site, visit, held, effect, events
):
    await visit(f"""<div role=grid>{grid_row(1, (1, "Ada"), (2, "Oslo"))}</div><input autofocus value="{held}"
    style="position: absolute; left: 8px; top: 8px; width: 150px" onkeydown="if (event.key == 'Enter') {{
    record(document.querySelector('[role=gridcell]').textContent = value); this.remove() }}">""")
    await browser.do("wait", until="textbox focused")

    reply = await browser.call("set_value", query='gridcell "Ada"', value="Bo")

    assert (reply.text.partition(":")[0], site.events) == (effect, events)


SUMS = """<table><thead><tr><th>Item<th>Due<th>Paid<tbody><tr><th>All<th>3<th>4
<tr><td rowspan=2>Tea<td>1<td>2<tr><td>2<td>2</table>"""


async def test_a_cell_keeps_its_column_under_a_row_of_sums_and_beside_a_tall_cell(browser, visit):
    assert rows_in(await visit(SUMS))[-1] == '"- | 2 | 2"'

    table = await browser.do("read", query="table")
    cell = await browser.do("read", query='row "Tea*" > cell column="Paid"')

    assert table.result["content"]["text"].endswith("Tea\t1\t2\n\t2\t2")
    assert cell.result["content"]["text"] == "2"


@pytest.mark.parametrize(("state", "is_told"), [("", True), ("disabled", False)])
async def test_a_table_is_said_to_have_other_pages(browser, visit, state, is_told):
    await visit(f"<div>{SUMS}</div><nav class=pagination><a>1</a><button {state}>Next</button></nav>")

    assert ("has other pages" in (await browser.do("read", query="table")).text) == is_told


@pytest.mark.parametrize("query", [{"query": "grid"}, {}])
async def test_a_grid_that_draws_only_some_columns_is_read_across_and_left_as_it_was(browser, visit, query):
    await visit("""<div id=grid role=grid aria-colcount=12 style="width: 300px; overflow: auto">
    <div id=top_row role=row aria-rowindex=1></div><div id=row role=row aria-rowindex=2></div></div>
    <style>[role=row] { position: relative; width: 1200px; height: 20px }</style><script>
    const cells = (role, text) => [1, 2, 3, 4].map((at) => at + (grid.scrollLeft / 100 | 0))
      .filter((at) => at < 13).map((at) => `<div role=${role} aria-colindex=${at}
      style="position: absolute; width: 100px; left: ${at * 100 - 100}px">${text}${at}</div>`).join("");
    (grid.onscroll = () => {
      top_row.innerHTML = cells("columnheader", "h");
      row.innerHTML = cells("gridcell", "c");
    })()</script>""")

    text = (await browser.do("read", **query)).result["content"]["text"]

    assert re.findall(r"\b[hc]\d+", text) == [f"{kind}{at}" for kind in "hc" for at in range(1, 13)]
    assert (await browser.do("verify", that='gridcell "c1"')).effect == "confirmed"


async def test_a_cell_for_screen_readers_keeps_its_column_and_its_words_out(browser, visit):
    await visit("""<table><tr><th>Name<th>Role<th>Town<tr><td>Ada<td style="position: absolute; width: 1px;
    height: 1px; overflow: hidden; clip: rect(0 0 0 0)">Admin<td>Oslo</table>""")

    assert (await browser.do("read", query="table")).lines[-1] == "Ada\t\tOslo"


async def test_a_cell_that_holds_only_a_colour_or_a_button_is_not_empty(browser, visit):
    page = await visit("""<table><tr><th>Track<th>Colour<th>State<th>Talks<th><tr><td>Birds
    <td><div style="width: 16px; height: 16px; background: #2a9d0f"></div>
    <td><button>open</button><td>3<td><button>Edit</button></table>""")

    read = await browser.do("read", query="table")

    assert rows_in(page)[-1] == '"Birds | #2a9d0f | open | 3"'
    assert read.lines[-1] == "Birds\t#2a9d0f\topen\t3\tEdit"


async def test_a_cells_editor_may_close_as_it_takes_its_value(browser, site, visit):
    await visit("""<div role=grid><div role=row><div role=gridcell tabindex=0
    ondblclick="this.replaceChildren(editor.content)">Oslo</div></div></div><template id=editor>
    <select onchange="record(parentNode.textContent = value)"><option>Oslo<option>Rome</select></template>""")

    reply = await browser.do("set_value", query="gridcell", value="Rome")

    assert (reply.effect, site.events) == ("confirmed", ["Rome"])
