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
