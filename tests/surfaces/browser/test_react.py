"""A page that real React draws. It reports its state after each render."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
async def page(browser, site, visit):
    for name in ("react", "react-dom"):
        script = Path(f"/usr/share/nodejs/{name}/umd/{name}.production.min.js").read_bytes()
        site.routes[f"/react/{name}.production.min.js"] = lambda request, script=script: request.answer(
            script
        )
    await browser.do("browser_navigate", url=f"{site.url}/react.html", new_page=True, expect="Redraw")


async def test_controlled_inputs_take_their_values(browser, site):
    values = {
        "Title": "Écrire 世界",
        "Size": "L",
        "Due": "2030-01-31",
        "Level": "7",
        "Urgent": True,
        "Owner": "Grace",
    }

    for name, value in values.items():
        reply = await browser.call("set_value", query=name, value=value)

        assert (reply.effect, site.events[-1][name.lower()]) == ("confirmed", value)


async def test_what_react_takes_back_is_a_mismatch(browser, site):
    typed = await browser.call("type", query="Digits", text="-1a2")
    ticked = await browser.call("set_value", query="Frozen", value=True)
    clicked = await browser.call("click", query="Frozen")

    assert typed.error == ticked.error == ("VALUE_MISMATCH", "yes")
    assert (clicked.effect, site.events[-1]["digits"]) == ("unchanged", "12")


async def test_a_recycled_row_is_stale(browser, site):
    first = await browser.ref('listitem "Buy tea" > button')
    await browser.do("click", target=first)

    again = await browser.call("click", target=first)

    assert again.error == ("STALE_ELEMENT", "no")
    assert again.lines[0].endswith('in the row "Buy tea" and is now in the row "Call Ada"')
    assert site.events[-1]["tasks"] == ["Call Ada", "Pay rent"]


async def test_twins_are_told_apart_by_their_rows(browser, site):
    ambiguous = await browser.call("click", query="Delete")
    await browser.do("click", query='listitem "Call*" > button "Delete"')

    assert ambiguous.error == ("AMBIGUOUS_TARGET", "no")
    assert ambiguous.lines[-1].endswith('(in "Pay rent")')
    assert site.events[-1]["tasks"] == ["Buy tea", "Pay rent"]


async def test_a_remounted_button_keeps_its_ref(browser, site):
    ref = await browser.ref("Redraw")

    await browser.do("batch", steps=[{"do": "click", "target": ref}] * 3)

    assert site.events[-1]["drawing"] == 3


async def test_a_div_with_a_handler_is_a_button_and_a_form_is_submitted(browser, site):
    await browser.do("click", query='button "Reverse"')

    reply = await browser.call("type", query="Title", text="Rest", submit=True, expect='listitem "Rest"')

    assert (reply.effect, site.events[-1]["tasks"]) == (
        "confirmed",
        ["Pay rent", "Call Ada", "Buy tea", "Rest"],
    )


async def test_a_root_that_holds_only_words_is_no_button(browser):
    script = """(() => { const own = document.createElement("p"); document.body.prepend(own);
      ReactDOM.flushSync(() => ReactDOM.createRoot(own).render("Saving completed")) })()"""
    await browser.do("browser_evaluate", script=script)

    assert 'text "Saving completed"' in (await browser.do("browser_observe")).lines
