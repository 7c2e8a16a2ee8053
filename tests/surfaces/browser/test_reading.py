"""What `read` gives of text that is laid out, marked or drawn only in part."""

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_the_rows_that_a_list_has_not_drawn_are_counted(visit):
    rows = "".join(f"<tr height=25><td>Item {at}" for at in range(1, 11))

    reply = await visit(f"""<div style="height: 200px; overflow: auto"><div style="height: 1500px">
    <table style="border-spacing: 0">{rows}</table></div></div>""")

    assert "more: 52 below" in reply.text


async def test_a_virtual_logs_entry_may_hold_a_table(browser, site, visit):
    await visit("""<div id=pane style="height: 200px; overflow: auto"
    onclick="record(event.target.textContent)">
    <div id=room style="height: 2000px; position: relative"></div></div><script>
    const table = "<table><tr><td>pid<tr><td>host</table>";
    const entry = (at) => `<div style="position: absolute; top: ${at * 50}px; height: 50px; overflow: hidden">
      ${at == 2 ? table : `Event ${at}`}</div>`;
    const drawn = () => Array.from({length: 7}, (_, at) => at + (pane.scrollTop / 50 | 0));
    (pane.onscroll = () => room.innerHTML = drawn().filter((at) => at < 40).map(entry).join(""))()
    </script>""")

    missed = await browser.do("resolve", query='"Event 30"')
    content = (await browser.do("read")).result["content"]
    scrolled = await browser.do("scroll", query='"Event 20"')
    await browser.do("click", query='"Event 30"')

    assert "has drawn only the rows near its view" in missed.text
    assert (scrolled.effect, "already" in scrolled.text) == ("confirmed", False)
    assert (content["text"].count("Event"), "host" in content["text"], content.get("note")) == (
        39,
        True,
        None,
    )
    assert [each.strip() for each in site.events] == ["Event 30"]


@pytest.mark.parametrize(
    ("style", "items", "text"),
    [
        (
            "grid; grid: auto / 1fr 2fr",
            "<b>Due</b><i>May</i><b>Sum</b><p>12",
            "**Due** | *May*\n**Sum** | 12",
        ),
        ("grid; grid: auto / 1fr 2fr", "<p>Menu</p><div><p>One<p>Two</div>", "Menu\n\nOne\n\nTwo"),
        ("flex", "<b>Due</b><b>Sum</b>", "**Due** **Sum**"),
        ("flex; flex-flow: column", "<code>a</code><code>b</code>", "`a`\n`b`"),
    ],
    ids=["pairs in a grid", "a page's columns", "a row", "a column"],
)
async def test_text_is_read_as_it_is_laid_out(browser, visit, style, items, text):
    await visit(f'<div style="display: {style}">{items}</div>')

    assert (await browser.do("read")).result["content"]["text"] == text


async def test_words_that_are_struck_out_or_put_in_are_marked(browser, visit):
    await visit("<p><s>20</s> 15</p><pre>the <span class=diff_in>new</span> <del>old</del> chart</pre>")

    text = (await browser.do("read")).result["content"]["text"]

    assert text == "~~20~~ 15\n\n```\nthe ++new++ ~~old~~ chart\n```"


async def test_a_rich_editor_is_exact_by_itself_and_formatted_in_its_page(browser, visit):
    await visit(
        "<div contenteditable aria-label=Body><h2>Day</h2><ul>"
        "<li>Be <span style='font-weight: bold'>warm</span></ul></div>"
    )

    own, page = [(await browser.do("read", **where)).result["content"] for where in ({"query": "Body"}, {})]

    assert (own["text"], page["text"]) == ("Day\nBe warm", "## Day\n\n- Be **warm**")
    assert own["note"].startswith("its formatting is left out")


async def test_what_a_style_strikes_out_is_marked(browser, visit):
    await visit("<p><span style='text-decoration: line-through'>12 EUR</span> 9 EUR")

    assert (await browser.do("read")).result["content"]["text"] == "~~12 EUR~~ 9 EUR"
