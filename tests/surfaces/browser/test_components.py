"""Selects, calendars and sliders as component libraries make them, each reduced to one small page."""

import pytest

from tests.surfaces.browser.test_widgets import CALENDAR

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

CUSTOM_SELECT = """<label>Own</label>
<x-select class=select onclick="window.list.hidden = false"
 style="display: block; position: relative; width: 200px; height: 24px; border: 1px solid">
<x-search style="position: absolute; inset: 0"><input readonly style="opacity: 0; border: 0"></x-search>
<x-item class=selection-item id=shown style="position: relative; display: block">Apple</x-item></x-select>
<ul id=list hidden %s style="position: absolute; cursor: pointer"
 onclick="record(shown.textContent = event.target.textContent); hidden = true"><li>Apple<li>Cherry</ul>"""

ARROW_BOX = """<label>Own</label><div onclick="window.list.hidden = false" style="display: flex;
 cursor: pointer; width: 200px; height: 24px; border: 1px solid"><span id=shown style="flex: 1">Apple</span>
<i class=icon-down style="width: 12px"></i></div>
<ul id=list hidden style="position: absolute; cursor: pointer">
<li><div onclick="record(shown.textContent = 'Cherry'); list.hidden = true">Cherry</div></ul>"""
TOOLTIP_SLIDER = """<label>Own</label><div class=slider style="position: relative; width: 400px; height: 20px;
 margin-top: 50px"><div class=handle id=thumb tabindex=0 onmousemove="tell()" onmouseleave="tip.hidden = true"
 style="position: absolute; width: 14px; height: 14px; left: 10%"></div></div>
<div id=tip hidden style="position: absolute; width: 30px; height: 20px"></div><script>let held = 10;
function tell() {
  const {left, top} = thumb.getBoundingClientRect();
  Object.assign(tip.style, {left: `${left - 8}px`, top: `${top - 24}px`});
  Object.assign(tip, {hidden: false, textContent: held});
}
thumb.onkeydown = ({key}) => {
  record(held += key == "ArrowUp" ? 10 : -10);
  thumb.style.left = `${held}%`;
  tip.hidden = true;
}</script>"""

END = '<input aria-haspopup=dialog style="border: 0" onchange="record(value)">'


@pytest.mark.parametrize(
    ("html", "value", "events"),
    [
        pytest.param(CUSTOM_SELECT % "", "Cherry", ["Cherry"], id="a select of custom elements"),
        pytest.param(
            CUSTOM_SELECT % "role=menuitemcheckbox", "Cherry", ["Cherry"], id="a list with its items' role"
        ),
        pytest.param(
            CALENDAR.replace("Due", "Own").replace(
                '<button onclick="turn',
                '<button class=disabled-interactive style="cursor: pointer" onclick="turn',
            ),
            "2030-02-05",
            ["5.2.2030"],
            id="arrows with a class for how they are disabled",
        ),
        pytest.param(
            f"<label>Own</label><div role=group>{END}{END}</div>",
            "2030-02-15/2030-03-20",
            ["2030-02-15", "2030-03-20"],
            id="a range in a group",
        ),
        pytest.param(ARROW_BOX, "Cherry", ["Cherry"], id="a box that ends in an arrow"),
        pytest.param(
            CALENDAR.replace("Due", "Own")
            .replace('<button onclick="turn(1)">›</button>', '<i class=right onclick="turn(1)">›</i>')
            .replace('<button onclick="turn(-1)">‹</button>', ""),
            "2030-02-05",
            ["5.2.2030"],
            id="arrows that only listen",
        ),
        pytest.param(TOOLTIP_SLIDER, "30", [20, 30], id="a tooltip that stays behind its thumb"),
        pytest.param(
            """<input type=range aria-label=Own value=5><input type=number aria-label=Own value=5
            onchange="record(previousSibling.value = value)">""",
            "73",
            ["73"],
            id="a slider with a field",
        ),
    ],
)
async def test_one_call_sets_it(browser, site, visit, html, value, events):
    await visit(html)

    reply = await browser.do("set_value", query='"Own"', value=value)

    assert (reply.effect, site.events) == ("confirmed", events)


@pytest.mark.parametrize(("html", "effect"), [(END, "changed"), ("<input>", "confirmed")])
async def test_a_range_that_a_picker_leaves_as_typed_is_not_confirmed(browser, visit, html, effect):
    await visit(f"<label>Stay {html}</label>")

    assert (await browser.do("set_value", query="Stay", value="2030-02-15/2030-03-20")).effect == effect


async def test_a_button_that_asks_for_a_date_is_given_one_in_its_calendar(browser, site, visit):
    await visit('<button id=due onclick="draw()">No date selected</button>' + CALENDAR.split("\n", 1)[1])

    await browser.do("set_value", query="No date selected", value="2030-02-05")

    assert site.events == ["5.2.2030"]


THUMB = """<div style="display: inline-block; width: 20px; height: 20px"><input type=range value=%d
 style="opacity: 0" onkeyup="record(value)"></div>"""


@pytest.mark.parametrize(
    ("html", "value", "events"),
    [
        (f"<label>Own</label>{THUMB % 10}", "73", ["73"]),
        ('<input type=range aria-label=Own onmouseup="record(value)">', "73", ["73"]),
        (f"<div role=group aria-label=Own>{THUMB % 10}{THUMB % 20}</div>", "40/60", ["60", "40"]),
    ],
    ids=["at a key", "as it is let go", "two thumbs"],
)
async def test_a_slider_that_passes_its_value_on_only_at_the_end_does_so(
    browser, site, visit, html, value, events
):
    await visit(html)

    reply = await browser.do("set_value", query='"Own"', value=value)

    assert (reply.effect, site.events) == ("confirmed", events)


@pytest.mark.parametrize(("label", "held", "shown"), [("xl", 3, "XL"), ("S", 0, "S"), ("XXL", 1, "M")])
async def test_a_slider_takes_one_of_its_labels_or_goes_back(browser, site, visit, label, held, shown):
    await visit("""<input type=range aria-label=Size max=3 value=1 aria-valuetext=M
    oninput="ariaValueText = ['S', 'M', 'L', 'XL'][value]; record(+value)">""")

    reply = await browser.call("set_value", query="Size", value=label)

    assert (reply.is_error, site.events[-1]) == (label == "XXL", held)
    assert f"[{shown}]" in (await browser.do("read")).text


async def test_a_time_is_picked_from_beyond_its_lists_view(browser, site, visit):
    times = (f"{hour:02}:{minute}" for hour in range(24) for minute in ("00", "30"))
    await visit(f"""<input aria-label=Start readonly onclick="offers.hidden = false"><div id=offers
    role=listbox hidden style="position: absolute; height: 90px; width: 90px; overflow: auto"
    onclick="record(previousSibling.value = event.target.innerText); hidden = true"
    >{"".join(f"<div role=option>{each}</div>" for each in times)}</div>""")

    reply = await browser.do("set_value", query="Start", value="14:30")

    assert (reply.effect, site.events) == ("confirmed", ["14:30"])


SEGMENT = "<input role=spinbutton aria-label=%s size=4>"
DAY = "-".join(SEGMENT % unit for unit in ("year", "month", "day"))
CLOCK = ":".join(SEGMENT % unit for unit in ("hour", "minute"))


@pytest.mark.parametrize(
    ("later", "value", "effect", "held"),
    [
        ("", "2030-02-05", "confirmed", "2030 02 05"),
        ("", "2030-02-05T00:00", "confirmed", "2030 02 05"),
        ("", "2030-02-05T14:30", "changed", "2030 02 05"),
        ("", "2030-02-05/2030-03-20", "changed", "2030 02 05"),
        (CLOCK, "2030-02-05T14:30", "confirmed", "2030 02 05 14 30"),
        (CLOCK, "2030-02-05T14:30:15", "changed", "2030 02 05 14 30"),
    ],
)
async def test_segments_are_confirmed_only_with_all_of_the_value(browser, visit, later, value, effect, held):
    await visit(f"""<div role=group aria-label=Start id=own>{DAY}</div><script>
    own.addEventListener("input", () => own.insertAdjacentHTML("beforeend", "{later}"), {{once: true}})
    </script>""")

    reply = await browser.do("set_value", query="Start", value=value)
    values = await browser.do("browser_evaluate", script="[...own.children].map((e) => e.value).join(' ')")

    assert (reply.effect, values.result["value"]) == (effect, f'"{held}"')


async def test_a_combo_box_has_the_value_of_its_segments(browser, visit):
    await visit(f"<div role=combobox aria-label=Start>{DAY}</div>")

    await browser.do("set_value", query="year", value="2030-02-05")

    assert 'combobox "Start" = "2030-02-05"' in (await browser.do("browser_observe")).text
