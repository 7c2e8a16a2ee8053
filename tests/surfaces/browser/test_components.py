"""Markup and timing that component libraries have, each reduced to one small page."""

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
TAG = """<span class=token><span style="position: absolute; clip-path: inset(50%%)">%s, 1 of 2</span><span
 aria-hidden=true>%s</span><button aria-label=Remove></button></span>"""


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


async def test_a_tag_with_other_words_for_screen_readers_is_the_value(visit):
    reply = await visit(f"""<div style="border: 1px solid">{TAG % ("Apple", "Apple")}<input role=combobox
    aria-label=Fruit style="border: 0"></div>""")

    assert 'combobox "Fruit" = "Apple"' in reply.text


async def test_the_rows_that_a_list_has_not_drawn_are_counted(visit):
    rows = "".join(f"<tr height=25><td>Item {at}" for at in range(1, 11))

    reply = await visit(f"""<div style="height: 200px; overflow: auto"><div style="height: 1500px">
    <table style="border-spacing: 0">{rows}</table></div></div>""")

    assert "more: 52 below" in reply.text


async def test_an_icon_button_goes_by_its_tooltip_or_by_its_icons_name(visit):
    icon = '<span class=mat-ripple></span><x-icon data-icon="%s"></x-icon>'

    reply = await visit(f"""<button class=mdc-icon-button id=mat-button-3>{icon % "gear"}</button>
    <button aria-describedby=tip>{icon % "trash"}</button><p id=tip role=tooltip hidden>Delete order</p>""")

    assert [line.split(" ", 1)[1] for line in reply.lines[2:]] == [
        'button hint="gear"',
        'button "Delete order"',
    ]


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


async def test_a_chart_is_hovered_through_its_clear_sheet_but_not_clicked(browser, site, visit):
    await visit("""<canvas aria-label=Loss></canvas><div onmousemove="record('moved')"
    style="position: absolute; inset: 0; width: 400px; height: 200px"></div>""")

    await browser.do("action", action="hover", query='img "Loss"')
    click = await browser.call("click", query='img "Loss"')

    assert (site.events, click.error) == (["moved"], ("NOT_ACTIONABLE", "no"))


async def test_an_icon_that_is_labelled_with_its_file_stays_out_of_a_name(browser, visit):
    icon = '<i role=img aria-label=open_in_new style="mask-image: url(/open_in_new.1f.svg)"></i>'

    assert 'button "Launch"' in (await visit(f"<button>{icon}Launch</button>")).text
    assert (await browser.do("read")).result["content"]["text"] == "Launch"
