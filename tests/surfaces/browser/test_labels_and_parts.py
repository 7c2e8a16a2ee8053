"""Widgets whose markup does not tie their label, their value and their drawing together."""

import pytest

from tests.surfaces.browser.test_widgets import CALENDAR, SELECT

pytestmark = pytest.mark.anyio

TICK = 'type=checkbox onchange="record(checked)"'
TEXT = 'onchange="record(value)"'
SQUARE = "display: inline-block; width: 20px; height: 20px; background: grey"
SLIDER = """<label>Volume</label>
<div class=slider style="position: relative; width: 400px; height: 20px; background: grey">
<div class=thumb id=thumb style="position: absolute; left: 30px; width: 20px; height: 20px"></div>
<div class=%s id=tip hidden>60</div></div><script>
onmousemove = ({buttons, x}) => {
  if (!buttons) return;
  thumb.style.left = x - 18 + "px";
  tip.textContent = 50 + Math.round((x - 8) / 4);
};
onmouseup = () => record(+tip.textContent)</script>"""
# Its rows are taller than it reckons.
STICKY_GRID = """<div id=pane style="height: 200px; overflow: auto">
<div style="float: left; width: 0; height: 2000px"></div>
<div style="position: sticky; top: 0; height: 200px; overflow: hidden">
<table id=grid cellspacing=0></table></div>
<div hidden>No rows</div></div><script>
function draw() {
  const first = Math.min(88, Math.round(pane.scrollTop / 20));
  grid.innerHTML = Array.from({length: 12}, (_, at) => `<tr height=22><td>Row ${first + at}`).join("");
  grid.style.translate = `0 ${first * 20 - pane.scrollTop}px`;
}
pane.onscroll = () => setTimeout(draw, 40); draw()</script>"""


@pytest.mark.parametrize(
    ("html", "value", "event"),
    [
        pytest.param(
            f"<label role=checkbox aria-checked=false><input {TICK} hidden>Own</label>",
            "true",
            True,
            id="a label with its box's role",
        ),
        pytest.param(
            f'<input {TICK} hidden id=box><div class=form-checkbox onclick="box.click()">Own</div>',
            "true",
            True,
            id="a box that a script draws",
        ),
        pytest.param(
            f"""<input {TICK} id=box style="position: absolute; opacity: 0">
            <div style="position: relative; {SQUARE}"></div><label for=box>Own</label>""",
            "true",
            True,
            id="a box under its drawing",
        ),
        pytest.param(
            f"""<label for=box id=own>Own</label><span role=switch aria-checked=false aria-labelledby=own
            style="{SQUARE}" onclick="record(ariaChecked = true)"></span>
            <input type=checkbox id=box aria-hidden=true hidden>""",
            "true",
            True,
            id="a switch and its form's input",
        ),
        pytest.param(
            """<p id=own>Own</p><div><input type=radio id=s aria-labelledby=own><label for=s>Small</label>
            <input type=radio id=l aria-labelledby=own onchange="record(id)">
            <label for=l>Large</label></div>""",
            "Large",
            "l",
            id="boxes that share a label",
        ),
        pytest.param(
            f"""<fieldset><legend onclick="0">Own</legend><label><input {TICK}>Tea</label>
            <label><input type=checkbox>Milk</label></fieldset>""",
            "Tea",
            True,
            id="a legend that listens",
        ),
        pytest.param(
            f'<div><input {TEXT}><label style="position: absolute; top: 0; left: 9px">Own</label></div>',
            "Ada",
            "Ada",
            id="a floating label",
        ),
        pytest.param(
            f"""<div><div><span class=title-label>Own</span></div><div></div></div>
            <div><input placeholder="Please enter" {TEXT}></div>""",
            "Ada",
            "Ada",
            id="a caption deep in its box",
        ),
        pytest.param(
            '<button aria-pressed=false onclick="record(ariaPressed = true)">Own</button>',
            "true",
            True,
            id="a button that stays pressed",
        ),
        pytest.param(
            SELECT.replace("Fruit", "Own").replace(
                "<span class=value", "<select hidden></select><span class=value"
            ),
            "Cherry",
            "Cherry",
            id="a select over a native one",
        ),
        pytest.param(
            SELECT.replace("Fruit", "Own")
            .replace("<div class=select", "<select hidden></select><div class=chosen-box")
            .replace("class=value", ""),
            "Cherry",
            "Cherry",
            id="a select behind a native one",
        ),
        pytest.param(
            CALENDAR.replace("Due", "Own").replace(
                "›<", '<i style="position: absolute; clip: rect(0 0 0 0)">Next month, 2030</i>+<'
            ),
            "2030-03-05",
            "5.3.2030",
            id="an arrow with words for a screen reader",
        ),
    ],
)
async def test_one_call_by_the_label_sets_it(browser, site, visit, html, value, event):
    await visit(html)

    reply = await browser.do("set_value", query='"Own"', value=value)

    assert (reply.effect, site.events) == ("confirmed", [event])


async def test_a_slider_with_no_role_is_set_by_its_tooltip_whatever_its_range(browser, site, visit):
    assert 'slider "Volume" = "60"' in (await visit(SLIDER % "tooltip")).text

    reply = await browser.do("set_value", query="Volume", value="123")

    assert (reply.effect, site.events[-1]) == ("confirmed", 123)


async def test_a_slider_that_tells_no_value_takes_only_a_share_of_its_track(browser, site, visit):
    assert 'slider "Volume" text="10% along"' in (await visit(SLIDER % "other")).text

    number = await browser.call("set_value", query="Volume", value="75")
    share = await browser.do("set_value", query="Volume", value="75%")

    assert (number.error, share.effect, site.events) == (("UNSUPPORTED", "no"), "changed", [125])


async def test_text_that_brings_up_options_is_not_confirmed(browser, visit):
    await visit("""<input aria-label=Town oninput="found.innerHTML = '<p role=option>Oslo'">
    <div role=listbox id=found style="margin-top: 99px"></div>""")

    assert (await browser.do("set_value", query="Town", value="Oslo")).effect == "changed"


async def test_a_time_that_is_no_option_may_be_written_in_the_fields_own_way(browser, visit):
    await visit("""<input role=combobox aria-label=Time onclick="times.hidden = false"
    onblur="times.hidden = true; value = value.replace('14:30', '2:30 PM')">
    <div id=times role=listbox hidden><p role=option>1:00 PM</div>""")

    reply = await browser.do("set_value", query="Time", value="14:30")

    assert (reply.effect, '= "2:30 PM"' in reply.text) == ("changed", True)


async def test_a_click_that_was_to_open_a_branch_counts_as_sent(browser, site, visit):
    await visit('<div class=tree-item onclick="record(1)">Europe</div>')

    reply = await browser.call("click", query='treeitem "Europe" > treeitem "Oslo"')

    assert (reply.error, site.events) == (("ELEMENT_NOT_FOUND", "yes"), [1])


async def test_rows_that_stick_in_their_pane_and_are_drawn_late_are_each_read_once(browser, visit):
    await visit(STICKY_GRID)

    content = (await browser.do("read", query="table")).result["content"]

    assert content["text"].splitlines() == [f"Row {number}" for number in range(100)]


@pytest.mark.parametrize("first", [1, 0])
async def test_recycled_rows_are_shown_in_their_own_order(visit, first):
    rows = (
        f"<div role=row aria-rowindex={first + at}><div role=gridcell>Row {at + 1}</div></div>"
        for at in (1, 0)
    )

    shown = (await visit(f"<div role=grid>{''.join(rows)}</div>")).text

    assert shown.index("Row 1") < shown.index("Row 2")
