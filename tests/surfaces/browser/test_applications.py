"""What large web applications do, each in a few lines."""

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


async def test_an_application_that_draws_late_is_shown_and_not_called_empty(site, visit):
    script = "setTimeout(() => { document.body.innerHTML = '<h1>Lab</h1>' }, 1600)"
    site.routes["/app.js"] = lambda request: request.answer(script, Content_Type="text/javascript")

    reply = await visit('<body><script src="/app.js"></script>', timeout_ms=30_000)

    assert reply.lines[-1] == 'heading "Lab"'


async def test_words_are_found_as_text_whatever_holds_them_but_a_real_control(browser, visit):
    await visit('<h2>Notebook</h2><p onmousedown="" onclick="">1 4 9</p><button>Saved</button>')

    for words in ("Notebook", "1 4 9"):
        assert (await browser.call("verify", that=f'text "{words}"')).effect == "confirmed"
        assert (await browser.call("verify", that=f'text "{words}" gone')).is_error
    assert (await browser.call("verify", that='text "Saved"')).is_error


async def test_a_toolbar_that_follows_the_focus_does_not_bring_the_whole_page_again(browser, visit):
    await visit("""<div id="bar" role="toolbar" aria-label="Cell"><button>Delete</button></div>
      <input aria-label="One"><input aria-label="Two" onfocus="this.before(bar)">""")

    reply = await browser.call("click", query="Two")

    assert (reply.effect, "observations" in reply.result) == ("changed", False)


async def test_what_is_only_scrolled_away_is_told_from_what_is_gone(browser, visit):
    await visit("""<button onclick="this.remove()">Close</button><p>Top</p>
      <p style="margin-top: 3000px">Bottom</p>""")

    closed = await browser.do("click", query="Close")
    scrolled = await browser.do("scroll", direction="down", amount=9)

    assert (closed.lines[-1].startswith("- "), "out of view" in closed.text) == (True, False)
    assert scrolled.lines[1:] == ['+ text "Bottom"', "more: 1 lines are now out of view"]


async def test_a_batch_that_ends_by_observing_all_shows_the_page_once(browser, site, visit):
    other = site.page('<h1>Second</h1><button onclick="this.remove()">Close</button>', "/other")
    await visit(f'<a href="{other}">Next</a>')
    steps = [{"do": "click", "query": "Next"}, {"do": "browser_observe", "offscreen": True}]

    reply = await browser.do("batch", steps=steps)
    later = await browser.do("click", query="Close")

    assert reply.text.count('heading "Second"') == 1
    assert "earlier" not in later.text
