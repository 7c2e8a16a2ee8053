"""Rich editors that keep a model of their own."""

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_an_editor_that_takes_a_paste_from_a_hidden_element_gets_it_into_its_model(
    browser, site, visit
):
    await visit("""<div id=own contenteditable aria-label=Body style="white-space: pre">old</div>
    <div id=bin contenteditable style="position: fixed; left: -999px"></div><script>
    own.onpaste = () => {
      bin.focus();
      setTimeout(() => { record(own.textContent = bin.innerText); own.focus() }) }</script>""")

    reply = await browser.do("set_value", query="Body", value="One\nTwo")

    assert (reply.effect, site.events) == ("confirmed", ["One\nTwo"])


async def test_an_editor_gets_a_key_that_joins_its_paragraphs_before_their_text_is_replaced(
    browser, site, visit
):
    await visit("""<div contenteditable aria-label=Body onkeydown="event.key == 'Delete' && record('joined')">
    <p>One<p>Two</div>""")

    reply = await browser.do("set_value", query="Body", value="Three")

    assert (reply.effect, site.events) == ("confirmed", ["joined"])


async def test_an_editor_that_follows_the_selection_late_is_waited_for(browser, visit):
    await visit("""<div id=own contenteditable aria-label=Body style="white-space: pre">old</div><script>
    document.onselectionchange = () => setTimeout(() => window.hasCaret = true, 100);
    own.onpaste = ({clipboardData}) => {
      if (window.hasCaret) own.textContent = clipboardData.getData("text");
      return false }</script>""")

    assert (await browser.do("set_value", query="Body", value="One\nTwo")).effect == "confirmed"


CELLS = """<table><tr><td contenteditable id=cell>Old<td contenteditable>Next</table>
<input id=editor hidden
 onkeydown="if (event.key == 'Enter') record(cell.textContent = value), hidden = true">"""
KEEPS_THE_CARET_OUT = """<script>cell.onmousedown = () => false;
cell.ondblclick = () => (editor.hidden = false, editor.focus())</script>"""


async def test_a_cell_that_only_looks_editable_is_set_through_its_editor(browser, site, visit):
    await visit(CELLS + KEEPS_THE_CARET_OUT)

    typed = await browser.call("type", query='textbox = "Old"', text="er")
    reply = await browser.do("set_value", query='textbox = "Old"', value="New")

    assert (typed.error[0], reply.effect, site.events) == ("NOT_ACTIONABLE", "confirmed", ["New"])


async def test_a_cell_that_is_editable_takes_text_at_its_end(browser, visit):
    await visit(CELLS)

    reply = await browser.do("type", query='textbox = "Old"', text="er")

    assert (reply.effect, len(reply.lines), '= "Older"' in reply.lines[1]) == ("confirmed", 2, True)
