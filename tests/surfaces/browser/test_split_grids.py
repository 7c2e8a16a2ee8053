"""Grids that draw each row in two elements, one for the pinned columns and one for the rest."""

import re

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

# Its rows are out of order in the document, its indices skip hidden columns, and it draws only near ones.
GRID = """<style>[role=row], [role=row] > * { position: absolute; height: 30px; width: 200px }</style>
<div role=grid aria-colcount=9 style="display: flex; width: 500px; height: 120px">
<div id=pinned style="position: relative; width: 200px"></div>
<div id=pane style="width: 300px; overflow-x: auto" onscroll="draw()">
<div id=rest style="position: relative; width: 800px; height: 100px"></div></div></div><script>
const data = [["Name", "A", "B", "C", "D"], ["Ada", 1, 2, 3, 4], ["Bo", 5, 6, 7, 8]];
const cell = (row, at) => `<div role=${row ? "gridcell" : "columnheader"} aria-colindex=${at * 2 + 1}
  style="left: ${Math.max(at - 1, 0) * 200}px">${data[row][at]}</div>`;
const rows = (columns, width) => [0, 2, 1].map((row) => `<div role=row aria-rowindex=${row + 1}
  style="top: ${row * 30}px; width: ${width}px">
  ${columns.map((at) => cell(row, at)).join("")}</div>`).join("");
function draw() {
  const isNear = (at) => at * 200 > pane.scrollLeft && (at - 1) * 200 < pane.scrollLeft + 300;
  rest.innerHTML = rows([1, 2, 3, 4].filter(isNear), 800);
}
pinned.innerHTML = rows([0], 200);
draw();
</script>"""


async def test_the_parts_of_a_row_are_one_line_in_the_order_shown(visit):
    reply = await visit(GRID)

    assert re.findall(r'row "(.*?)"', reply.text) == ["Name | A | B", "Ada | 1 | 2", "Bo | 5 | 6"]


async def test_a_read_has_the_columns_that_are_not_drawn_and_none_that_is_hidden(browser, visit):
    await visit(GRID)

    content = (await browser.do("read", query="grid")).result["content"]

    assert content["text"] == "Name\tA\tB\tC\tD\nAda\t1\t2\t3\t4\nBo\t5\t6\t7\t8"


async def test_a_grid_is_scrolled_by_the_pane_in_it(browser, visit):
    await visit(GRID)

    reply = await browser.do("scroll", query="grid", direction="right", amount=2)

    assert (reply.result["route"], 'row "Ada | 3 | 4"' in reply.text) == ("script", True)
