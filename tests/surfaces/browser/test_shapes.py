"""Widgets that only their shape, or what they do when tried, gives away."""

import pytest

from tests.surfaces.browser.test_widgets import CALENDAR, SELECT

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

ARROW = '<i style="float: right; width: 12px; height: 12px"></i>'
OWN_SELECT = SELECT.replace("Fruit", "Own")
OWN_CALENDAR = CALENDAR.replace("Due", "Own")
OPTIONS = """<div id=list hidden style="position: absolute; width: 99px; height: 60px; overflow: auto"
 onclick="record(own.value = event.target.textContent); hidden = true"><p role=option>Apple</p>%s</div>"""
CHERRY = "<p role=option>Cherry</p>"
DIAL = """<div style="float: left; width: 40px"><button onclick="step({0}, 1)">▲</button>
<div id={0} style="width: 24px">{1}</div><button onclick="step({0}, -1)">▼</button></div>"""
CLOCK = f"""<input aria-label=Own id=own readonly onclick="clock.hidden = false"
 onblur="relatedTarget = event.relatedTarget; if (!relatedTarget) {{ clock.hidden = true; record(value) }}">
<div id=clock hidden style="position: absolute" onmousedown="return false">
{DIAL.format("hours", 23)}{DIAL.format("minutes", 58)}</div><script>
function step(dial, by) {{
  const period = dial == hours ? 24 : 60;
  dial.textContent = `${{(+dial.textContent + by + period) % period}}`.padStart(2, 0);
  own.value = `${{hours.textContent}}:${{minutes.textContent}}`;
}}</script>"""
STARS = """<p>Own</p><div id=stars></div><script>
function rate(count) {
  stars.innerHTML = [1, 2, 3, 4, 5].map((at) => `<i style="display: inline-block; width: 20px;
    color: ${at > count ? "grey" : "gold"}" onclick="record(${at}); rate(${at})">★</i>`).join("");
}
rate(2)</script>"""
BOX = "<p class=x-checkbox style='cursor: pointer' onclick='record(classList.toggle(`is-checked`))'>%s</p>"


@pytest.mark.parametrize(
    ("html", "value", "event"),
    [
        pytest.param(
            OWN_SELECT.replace("class=select", "").replace("<span class=value", f"{ARROW}<span"),
            "Cherry",
            "Cherry",
            id="a select with no class",
        ),
        pytest.param(
            OWN_SELECT.replace("class=select", "role=group aria-haspopup=listbox aria-label=Own"),
            "Cherry",
            "Cherry",
            id="a group that opens a list",
        ),
        pytest.param(
            f'<input aria-label=Own id=own oninput="list.hidden = false">{OPTIONS % CHERRY}'.replace(
                '"list.', '"window.list.'
            ),
            "Cherry",
            "Cherry",
            id="a plain field that brings up options",
        ),
        pytest.param(
            f'<input aria-label=Own id=own readonly onfocus="window.list.hidden = false">{OPTIONS % CHERRY}',
            "Cherry",
            "Cherry",
            id="a read-only field",
        ),
        pytest.param(
            f"""<input aria-label=Own id=own readonly onclick="window.list.hidden = false">
            {OPTIONS % "<p role=option>Pear</p>"}<script>
            list.addEventListener("scroll", () => list.innerHTML += "{CHERRY}", {{once: true}})</script>""",
            "Cherry",
            "Cherry",
            id="a list that grows at its end",
        ),
        pytest.param(
            OWN_CALENDAR.replace('<button onclick="turn(1)', '<button class=next-year onclick="turn(1)'),
            "2030-03-05",
            "5.3.2030",
            id="an arrow whose class misleads",
        ),
        pytest.param(
            """<input role=combobox aria-expanded=false aria-controls=all aria-label=Own id=own>
            <div role=listbox id=all onclick="record(own.value = 'Cherry')"><p role=option>Cherry</div>""",
            "Cherry",
            "Cherry",
            id="a list that is always shown",
        ),
        pytest.param(CLOCK, "01:02", "01:02", id="a clock with arrows"),
        pytest.param(
            """<fieldset onchange="if (d.value) record(`${y.value} ${m.value} ${d.value}`)">
            <legend>Own</legend><input id=d aria-label=Day>
            <select id=m aria-label=Month><option>May<option>June</select>
            <input id=y aria-label=Year></fieldset>""",
            "2030-06-05",
            "2030 June 05",
            id="a field for each part of a date",
        ),
        pytest.param(
            """<x-switch tabindex=0>Own</x-switch><script>
            customElements.define("x-switch", class extends HTMLElement {
              own = Object.assign(this.attachInternals(), {role: "switch", ariaChecked: "false"});
              onclick = this.addEventListener("click", () => record(!!(this.own.ariaChecked = "true")));
            })</script>""",
            "true",
            True,
            id="a custom element's internals",
        ),
        pytest.param(BOX % "Own", "true", True, id="a checkbox with no input"),
        pytest.param(
            """<button role=switch aria-label=Own onclick="record(firstChild.checked = true)"
            ><input type=checkbox hidden></button>""",
            "true",
            True,
            id="a switch around its input",
        ),
        pytest.param(
            """<p>Own</p><span style="display: block; height: 8px"></span><div><label>
            <span role=checkbox aria-checked=false aria-label=Tea><input type=checkbox
            onchange="record(parentNode.ariaChecked = checked)"></span></label>
            <label><input type=checkbox>Milk</label></div>""",
            "Tea",
            True,
            id="a box with its role twice, after a spacer",
        ),
        pytest.param(
            """<label style="cursor: pointer">Own</label>
            <input type=range aria-label="Pick a value" onchange="record(+value)">""",
            "7",
            7,
            id="a label that passes for a button",
        ),
        pytest.param(
            '<input role=alert aria-label=Own onchange="record(value)">',
            "Ada",
            "Ada",
            id="a field with a wrong role",
        ),
    ],
)
async def test_one_call_by_the_label_sets_it(browser, site, visit, html, value, event):
    await visit(html)

    reply = await browser.do("set_value", query='"Own"', value=value)

    assert (reply.effect, site.events[-1:]) == ("confirmed", [event])


async def test_stars_are_known_by_their_row_and_the_lit_one_is_not_pressed_again(browser, site, visit):
    await visit(STARS)

    effects = [(await browser.do("set_value", query="Own", value="4")).effect for _ in range(2)]

    assert ("confirmed" in effects, site.events) == (False, [4])


async def test_a_class_alone_does_not_confirm_a_box_that_was_ticked_already(browser, site, visit):
    assert (
        'checkbox "Tea" checked'
        in (await visit((BOX % "Tea").replace("x-checkbox", "'x-checkbox is-checked'"))).text
    )

    replies = [
        await browser.do("set_value", query="Tea", value="true"),
        await browser.do("verify", that='checkbox "Tea" checked'),
    ]

    assert ([each.effect for each in replies], site.events) == (["unknown"] * 2, [])


async def test_an_input_that_its_drawing_has_left_behind_is_no_mismatch(browser, site, visit):
    await visit("""<label class=checkbox onclick="record(classList.toggle('active')); return false">
    <input type=checkbox>Tea</label>""")

    reply = await browser.do("set_value", query="Tea", value="true")

    assert (reply.effect, site.events) == ("unknown", [True])


async def test_a_suggestion_that_is_a_link_is_not_followed(browser, site, visit):
    await visit("""<input aria-label=Town oninput="found.hidden = false"><div id=found hidden
    style="position: absolute; width: 99px; height: 40px"><a href="#" onclick="record(1)">Oslo</a></div>""")

    reply = await browser.do("set_value", query="Town", value="Oslo")

    assert (reply.effect, site.events) == ("changed", [])


async def test_a_rows_ref_follows_it_into_the_elements_of_another(browser, site, visit):
    shown = await visit("""<table id=grid><tr><td>Ada<td><button>Open</button>
    <tr><td>Bob<td><button>Open</button></table>
    <script>grid.onclick = ({target}) => record(target.closest("tr").cells[0].textContent)</script>""")
    ref = next(line.split()[0] for line in shown.text.splitlines() if 'button "Open"' in line)
    await browser.do(
        "browser_evaluate",
        script="['Bob', 'Ada'].map((name, at) => grid.rows[at].cells[0].textContent = name)",
    )

    await browser.do("click", target=ref)

    assert site.events == ["Ada"]


async def test_rows_that_share_an_instruction_are_known_by_their_cells(visit):
    row = """<div role=row aria-label="Press SPACE to select"><div role=gridcell>
    <span role=gridcell>%s</span></div><div role=gridcell>7</div></div>"""

    shown = (await visit(f"<div role=grid>{row % 'Ada'}{row % 'Bob'}</div>")).text

    assert ('row "Ada | 7"' in shown, 'row "Bob | 7"' in shown) == (True, True)


async def test_a_list_that_closes_at_a_click_elsewhere_gets_no_escape(browser, site, visit):
    await visit(f"""<input aria-label=Own id=own readonly onclick="window.list.hidden = false">
    {(OPTIONS % CHERRY).replace("; hidden = true", "")}<script>
    onpointerdown = ({{target}}) => {{ if (target == document.body) list.hidden = true }};
    onkeydown = ({{key}}) => record(key)</script>""")

    reply = await browser.do("set_value", query="Own", value="Cherry")

    assert (reply.effect, site.events) == ("confirmed", ["Cherry"])


async def test_a_grid_that_counts_its_columns_from_0_loses_none(browser, visit):
    cells = "".join(f"<span role=cell aria-colindex={at}>{name}</span>" for at, name in enumerate("abc"))
    await visit(f"<div role=table><div role=row>{cells}</div></div>")

    assert (await browser.do("read", query="table")).result["content"]["text"].strip() == "a\tb\tc"


@pytest.mark.parametrize(
    "html",
    [
        "<div><span>Own</span><div><button>Copy</button><button>Save</button></div><div>%s</div></div>",
        "<a href=#own>Own</a><section aria-label=Own><h2>Own</h2><button>Fold</button>%s</section>",
    ],
    ids=["past a toolbar", "under a heading"],
)
async def test_a_caption_stands_for_the_one_field_of_its_section(browser, site, visit, html):
    await visit(html % '<textarea aria-label=Content oninput="record(value)"></textarea>')

    reply = await browser.do("set_value", query='"Own"', value="Ada")

    assert (reply.effect, site.events) == ("confirmed", ["Ada"])


async def test_a_field_under_another_tab_is_pointed_to_and_left_alone(browser, visit):
    await visit("""<button role=tab aria-controls=roles>Roles</button>
    <div id=roles hidden><label>Group <input></label></div>""")

    reply = await browser.call("set_value", query="Group", value="Editors")

    assert (reply.error, 'under tab "Roles"' in reply.text) == (("ELEMENT_NOT_FOUND", "no"), True)


async def test_a_moment_is_typed_as_the_placeholder_writes_it_also_over_an_invalid_one(browser, site, visit):
    await visit("""<input aria-label=Due placeholder="YYYY-MM-DD HH:MM:SS" class=invalid
    value=2030-06-05T14:30 onchange="record(value); className = ''">""")

    reply = await browser.do("set_value", query="Due", value="2030-06-05T14:30")

    assert (reply.effect, site.events) == ("confirmed", ["2030-06-05 14:30:00"])


async def test_a_rich_editor_tells_the_format_of_its_selection(browser, visit):
    await visit("<div contenteditable aria-label=Intro>Bring your friends</div>")
    await browser.do("select_text", query="Intro", text="friends")

    assert (await browser.do("key", keys="ctrl+b", expect='textbox format="bold"')).effect == "confirmed"


async def test_a_button_that_moves_away_under_the_press_is_told_to_have_got_no_click(browser, site, visit):
    await visit("""<div id=panel style="height: 99px">Colours</div><button onclick="record(1)">Save</button>
    <script>onmousedown = () => panel.remove()</script>""")

    reply = await browser.do("click", query="Save")

    assert ("got no click" in reply.text, site.events) == (True, [])


async def test_a_caption_does_not_stand_for_a_later_field_that_has_its_own_label(browser, site, visit):
    await visit("""<form><p>Size</p><div><button>Small</button><button>Large</button></div>
    <label>Notes <textarea oninput="record(value)"></textarea></label></form>""")

    reply = await browser.call("set_value", query="Size", value="Huge")

    assert (reply.error, site.events) == (("ELEMENT_NOT_FOUND", "no"), [])


def far_cards(notes):
    card = (
        "<div><p>%s</p>"
        + "<p>Note</p>" * notes
        + "<button onclick='record(this.title)' title=%s>Drop</button></div>"
    )
    return f"<div style='height: 200vh'></div><div id=cards>{card % ('Ada', 1)}{card % ('Bob', 2)}</div>"


async def test_a_long_section_is_no_row_when_only_its_button_is_read(browser, site, visit):
    await visit(far_cards(14))
    found = await browser.do("resolve", query='button "Drop"')

    await browser.do("click", target=found.result["matches"]["exact"][1]["ref"])

    assert site.events == ["2"]


async def test_a_card_that_scrolling_turns_into_something_longer_is_stale(browser, site, visit):
    await visit(f"""{far_cards(1)}<script>
    onscroll = () => cards.lastChild.firstChild.outerHTML = "<p>Cyd</p>".repeat(14)</script>""")

    reply = await browser.call("click", query='listitem "Bob*" > button "Drop"')

    assert (reply.error, site.events) == (("STALE_ELEMENT", "no"), [])
