"""Markup and styles as the frameworks of large applications write them."""

import pytest

from tests.surfaces.browser.test_widgets import CALENDAR

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

GO = """<button onclick="record('go')">Go</button>"""
PANEL = f'<div><div style="position: fixed; top: 9px; left: 9px">Ready? {GO}</div></div>Stowed<p>Stowed'
PADDING = "<div>" + "<i></i>" * 1600 + "</div>"


@pytest.mark.parametrize(
    "html",
    [
        pytest.param(f'<div style="position: fixed; top: -9999px; width: 99px">{PANEL}</div>', id="fixed"),
        pytest.param(f'<div style="height: 0; margin-top: -199px">{PANEL}</div>', id="flat"),
        pytest.param(
            f'<div style="height: 0; overflow: hidden"><p>{"<i></i>" * 40}</p>{PANEL}</div>', id="clipping"
        ),
    ],
)
async def test_what_is_on_screen_is_seen_though_its_holder_is_not(browser, site, visit, html):
    shown = await visit(html)

    content = await browser.do("read")
    await browser.do("click", query="Go")

    assert [("Ready?" in each.text, "Stowed" in each.text) for each in (shown, content)] == [
        (True, False)
    ] * 2
    assert site.events == ["go"]


async def test_a_virtual_grid_whose_rows_have_no_box_is_read_whole_and_reached(browser, site, visit):
    await visit("""<div role=grid id=grid aria-rowcount=60 onclick="record(event.target.textContent)"
    style="display: grid; grid-template: repeat(60, 25px) / 99px; height: 250px; overflow: auto"></div>
    <script>
    const row = (at) => `<div role=row aria-rowindex=${at} style="display: contents">
      <div role=gridcell style="grid-row: ${at}">Item ${at}</div></div>`;
    const drawn = () => Array.from({length: 12}, (_, at) => at + 1 + (grid.scrollTop / 25 | 0));
    (grid.onscroll = () => grid.innerHTML = drawn().filter((at) => at <= 60).map(row).join(""))()</script>""")

    content = (await browser.do("read", query="grid")).result["content"]
    await browser.do("click", query='row "Item 55"')

    assert (content["text"], site.events) == ("\n".join(f"Item {at}" for at in range(1, 61)), ["Item 55"])


async def test_a_header_with_the_index_of_the_first_row_is_read_once(browser, visit):
    await visit("""<div role=grid>
    <div role=row aria-rowindex=0><div role=columnheader>Name</div></div>
    <div id=pane style="height: 250px; overflow: auto">
    <div id=rows style="height: 1500px; position: relative"></div></div></div><script>
    const row = (at) => `<div role=row aria-rowindex=${at} style="position: absolute; top: ${at * 25}px;
      height: 25px"><div role=gridcell>Item ${at}</div></div>`;
    const drawn = () => Array.from({length: 12}, (_, at) => at + (pane.scrollTop / 25 | 0));
    (pane.onscroll = () => rows.innerHTML = drawn().filter((at) => at < 60).map(row).join(""))()</script>""")

    content = (await browser.do("read", query="grid")).result["content"]

    assert content["text"].splitlines() == ["Name", *(f"Item {at}" for at in range(60))]


async def test_controls_are_called_what_a_person_would_call_them(visit):
    shown = await visit("""<style>.swatch::after { content: ""; display: block; width: 9px; height: 9px;
    background: var(--own) } .swatch { background: none }</style>
    <span aria-label=Export><button disabled><svg width=9 height=9></svg></button></span>
    <button id=:r1: name=cut_row_out class="MuiButton-root css-1x2y trash">
    <svg width=9 height=9></svg></button>
    <button class="flex h-9 rounded-md hover:bg-red"><svg class=trash-can width=9 height=9></svg></button>
    <label for=nothing><label><input type=checkbox></label><span role=button>Legend</span></label>
    <label><input type=checkbox style="position: absolute; clip: rect(0 0 0 0); width: 1px; height: 1px"><div
    aria-hidden=true onclick="" style="width: 9px; height: 9px; cursor: pointer"></div>Grid</label>
    <div role=tab><div role=tab>Orders<button aria-label=Close></button></div></div>
    <button class=swatch aria-label=Swatch style="--own: red"></button>
    <button class=swatch aria-label=Swatch style="--own: blue"></button>""")

    assert [line.split(maxsplit=1)[1] for line in shown.lines[2:]] == [
        'button "Export" disabled',
        'button hint="cut_row_out trash"',
        'button hint="trash can"',
        'checkbox "Legend" unchecked',
        'button "Legend"',
        'checkbox "Grid" unchecked',
        'tab "Orders"',
        'button "Close"',
        'button "Swatch" color="#ff0000"',
        'button "Swatch" color="#0000ff"',
    ]


@pytest.mark.parametrize(("branch", "events"), [("Fruit", [3]), ("Nuts", [])])
async def test_a_flat_trees_item_is_sought_under_its_own_branch_alone(browser, site, visit, branch, events):
    rows = [(0, "Nuts"), (1, "Pecan"), (0, "Fruit"), (1, "Other"), (0, "Roots"), (1, "Other")]
    items = "".join(
        f"<div data-depth={depth} style='padding-left: {depth}em' onclick='record({at})'>{name}</div>"
        for at, (depth, name) in enumerate(rows)
    )
    await visit(f"{PADDING}<div class=file-tree style='margin-top: 200vh'>{items}</div>")

    await browser.call("click", query=f'treeitem "{branch}" > treeitem "Other"')

    assert site.events == events


async def test_a_menu_that_lacks_the_item_tells_those_that_it_has(browser, site, visit):
    await visit("""<button aria-haspopup=menu onclick="menu.hidden = false">File</button>
    <div role=menu id=menu hidden><p role=menuitem onclick="record('new')">New... Alt + Shift + N</p></div>
    <script>onkeydown = () => menu.hidden = true</script>""")

    missed = await browser.call("click", query='button "File" > menuitem "Old"')
    await browser.do("click", query='button "File" > menuitem "New"')

    assert ('the menu has "New... Alt + Shift + N"' in missed.text, site.events) == (True, ["new"])


async def test_the_first_field_of_a_form_that_has_just_opened_is_confirmed(browser, visit):
    await visit("""<button onclick="pane.innerHTML = '<input aria-label=Host><input><input>';
    pane.firstChild.focus()">Connection</button><div id=pane></div>""")
    await browser.do("click", query="Connection")

    assert (await browser.do("set_value", query="Host", value="db")).effect == "confirmed"


POPOVER = """<button aria-expanded=false id=own onclick="box.hidden = false; ariaExpanded = true">Due</button>
<div id=box tabindex=-1 hidden style="position: absolute; padding: 20px">
<input type=number aria-label=Hours id=hours value=06>
<input type=number aria-label=Minutes id=minutes value=28>
<input type=number aria-label=Day value=15><button onclick="half = 'am'">AM</button>
<button onclick="half = 'pm'">PM</button></div><script>
let half = "am";
function shut() {
  if (!box.hidden) record(`${hours.value}:${minutes.value} ${half}`);
  [box.hidden, own.ariaExpanded] = [true, false];
}
box.addEventListener("focusout", ({relatedTarget}) => box.contains(relatedTarget) || shut());
onkeyup = ({key}) => key == "Escape" && shut()</script>"""


async def test_setting_a_field_leaves_its_popover_open(browser, site, visit):
    await visit(POPOVER)
    steps = [{"do": "set_value", "query": name, "value": "11"} for name in ("Hours", "Minutes")]

    await browser.do(
        "batch", steps=[{"do": "click", "query": "Due"}, *steps, {"do": "key", "keys": "escape"}]
    )

    assert site.events == ["11:11 am"]


async def test_a_clock_of_plain_inputs_beside_a_date_has_buttons_for_the_half_of_the_day(
    browser, site, visit
):
    await visit(POPOVER)

    await browser.do("set_value", query="Due", value="14:30")

    assert site.events == ["02:30 pm"]


async def test_an_option_is_named_with_its_group(browser, site, visit):
    await visit("""<select aria-label=Town onchange="record(value)">
    <optgroup label=France><option value=1>Paris
    <optgroup label=Texas><option value=2>Paris</select>""")

    await browser.do("set_value", query="Town", value="Texas > Paris")

    assert site.events == ["2"]


async def test_what_holds_an_empty_block_open_is_no_text_and_blocks_are_read_apart(browser, visit):
    await visit("""<p contenteditable aria-label=First
    oninput="firstChild.data = textContent.replace('\\ufeff', '')">&#xfeff;</p><p contenteditable>Second""")

    typed = await browser.do("type", query="First", text="a")

    assert (typed.effect, (await browser.do("read")).result["content"]["text"]) == (
        "confirmed",
        "[a]\n[Second]",
    )


async def test_a_choice_does_not_rename_its_row(browser, site, visit):
    row = """<li>%s <div class=select style="border: 1px solid; width: 200px"><span class=value>None</span>
    <input role=combobox style="border: 0; width: 20px"></div><button onclick="record('%s')">Drop</button>"""
    shown = await visit(f"<ul>{row % ('Ada', 1)}{row % ('Bob', 2)}</ul>")
    await browser.do("browser_evaluate", script="document.querySelector('.value').textContent = 'Admin'")

    await browser.do("click", target=next(line.split()[0] for line in shown.lines if "Drop" in line))

    assert site.events == ["1"]


async def test_new_lines_are_not_indented_under_what_does_not_hold_them(browser, visit):
    await visit("""<button onclick="this.after(...pane.content.cloneNode(true).children)">Show</button>
    <template id=pane><input aria-label=Name><div role=tablist><p role=tab>Notes</div></template>""")

    reply = await browser.do("click", query="Show")

    assert [line.index("web_") for line in reply.lines if line.startswith("+")] == [2, 2]


async def test_a_sentence_that_begins_with_code_is_not_broken_where_its_source_is(visit):
    shown = await visit('<p><code style="white-space: pre-wrap">std</code> is\n  always there.')

    assert shown.lines[2:] == ['text "std is always there."']


async def test_a_failed_fetch_is_placed_in_the_pages_own_code(browser, visit, closed_port):
    await visit(f"""<button onclick="fetch('http://127.0.0.1:{closed_port}')">Load</button>""")

    await browser.do("click", query="Load", expect='request "GET *"')

    assert "at apply" not in (log := (await browser.do("browser_logs")).text)
    assert "Failed to fetch" in log


async def test_a_class_for_a_state_does_not_put_a_calendars_buttons_in_it(browser, site, visit):
    await visit(CALENDAR.replace("<button ", "<button class=disabled:opacity-50 "))

    await browser.do("set_value", query="Due", value="2030-02-05")

    assert site.events == ["5.2.2030"]


async def test_a_rows_menu_is_opened_on_the_way(browser, site, visit):
    row = """<tr><td>%s<td><button aria-haspopup=menu onclick="menu.hidden = false; own = %d">More</button>"""
    await visit(f"""<table>{row % ("Ada", 1)}{row % ("Bob", 2)}</table>
    <div role=menu id=menu hidden><p role=menuitem onclick="record(own)">Run</div>""")

    await browser.do("click", query='row "Bob*" > button "More" > menuitem "Run"')

    assert site.events == [2]


async def test_what_a_choice_reveals_in_a_popover_is_not_taken_for_its_list(browser, site, visit):
    shown = await visit("""<div role=tooltip id=box style="position: absolute; width: 300px; height: 200px">
    <button role=combobox aria-label=Range aria-expanded=false id=own onclick="show(true)">None</button>
    <div role=listbox id=list hidden><p role=option
    onclick="own.textContent = textContent; show(false); days.hidden = false">Last / Next</div>
    <label id=days hidden><input type=radio>Week</label></div><script>
    const show = (isOpen) => [list.hidden, own.ariaExpanded] = [!isOpen, isOpen];
    onkeydown = onmousedown = (event) => { if (event.key || !event.isTrusted) record("closed") }</script>""")

    reply = await browser.do("set_value", query="Range", value="Last/Next")

    assert ("dialog" in shown.text, reply.effect, site.events) == (True, "confirmed", [])


async def test_a_title_that_takes_text_only_after_a_click_is_clicked(browser, site, visit):
    await visit("""<input aria-label=Title value=Old onclick="this.isEditing = true"
    oninput="this.isEditing ? record(value) : value = 'Old'">""")

    reply = await browser.do("set_value", query="Title", value="New")

    assert (reply.effect, site.events) == ("confirmed", ["New"])


async def test_a_caption_stands_for_the_field_after_its_help_icon(browser, site, visit):
    await visit("""<div><span class=label>Host</span><button aria-label="Show info"></button></div>
    <input placeholder="e.g. localhost" oninput="record(value)">""")

    await browser.do("set_value", query="Host", value="db")

    assert site.events == ["db"]


@pytest.mark.parametrize(("colour", "events"), [("transparent", ["dropped"]), ("white", [])])
async def test_a_drop_zone_may_lie_over_its_own_caption(browser, site, visit, colour, events):
    await visit(f"""<p draggable=true>Chart</p><div style="position: relative"><p>Drop here</p>
    <div style="position: absolute; inset: 0; background: {colour}" ondragover="return false"
    ondrop="record('dropped')"></div></div>""")

    await browser.call("drag", query="Chart", to='text "Drop here"')

    assert site.events == events


async def test_a_choice_survives_in_a_dialog_that_hands_the_focus_back(browser, site, visit):
    await visit("""<div role=dialog tabindex=-1 id=box><input role=combobox aria-label=Payee id=own
    aria-expanded=false onfocus="show(true)" oninput="show(true)"
    onkeydown="if (event.key == 'Escape') { record(value = ''); show(false) }"
    onblur="show(false); if (!event.relatedTarget) setTimeout(() => this.focus())">
    <div role=listbox id=list hidden style="position: absolute" onmousedown="return false"><p role=option
    onclick="record(own.value = textContent); show(false)">Grocer</div></div>
    <script>const show = (isOpen) => [list.hidden, own.ariaExpanded] = [!isOpen, isOpen]</script>""")

    reply = await browser.do("set_value", query="Payee", value="Grocer")

    assert (reply.effect, site.events) == ("confirmed", ["Grocer"])


async def test_a_choice_in_the_grid_cell_of_its_search_is_the_value_and_a_placeholder_is_not(visit):
    box = """<div style="border: 1px solid; display: grid"><div id={0} style="grid-area: 1/1">{0}</div>
    <input role=combobox aria-label=Kind {1} style="grid-area: 1/1; border: 0; background: none"></div>"""

    shown = await visit(box.format("Email", "") + box.format("Any", "aria-describedby=Any"))

    assert [line.split(" = ")[1] for line in shown.lines if "combobox" in line] == ['"Email"', '""']


async def test_a_choice_that_leaves_no_trace_is_told(browser, visit):
    await visit("""<input role=combobox aria-label=Payee id=own aria-expanded=false oninput="show(true)">
    <div role=listbox id=list hidden style="position: absolute"><p role=option
    onclick="own.value = ''; show(false)">Grocer</div>
    <script>const show = (isOpen) => [list.hidden, own.ariaExpanded] = [!isOpen, isOpen]</script>""")

    reply = await browser.do("set_value", query="Payee", value="Grocer")

    assert (reply.effect != "confirmed", 'is "", not "Grocer"' in reply.text) == (True, True)


async def test_a_calendar_that_the_focus_has_opened_is_used(browser, site, visit):
    await visit(CALENDAR.replace("readonly", "").replace('onclick="draw()"', 'onfocus="draw()"'))
    await browser.do("click", query="Due")

    reply = await browser.do("set_value", query="Due", value="2030-03-04")

    assert (reply.effect, site.events) == ("confirmed", ["4.3.2030"])


SPINNER = """<style>@keyframes turn { to { rotate: 1turn } }</style>
<div class=kXq style="width: 20px; height: 20px; border: 1px solid; animation: turn 1s infinite"></div>"""

PULSING_LOADER = """<style>@keyframes kXq { to { opacity: 0.5 } }</style>
<div class=loader><p style="width: 20px; height: 20px; animation: kXq 1s infinite"></div>"""
DRAWN_SPINNER = """<div data-testid=loading><svg width=20 height=20><circle r=9>
<animate attributeName=r to=1 dur=1s repeatCount=indefinite /></circle></svg></div>"""


@pytest.mark.parametrize(
    "sign", ["Loading…", "Making a demo...", "<progress></progress>", SPINNER, PULSING_LOADER, DRAWN_SPINNER]
)
async def test_the_reply_waits_for_what_a_page_says_it_is_loading(visit, sign):
    shown = await visit(f"""<h1>Shop</h1><div id=main>{sign}</div>
    <script>setTimeout(() => main.textContent = "Ready", 1500)</script>""")

    assert ('text "Ready"' in shown.text, "note:" in shown.text) == (True, False)


@pytest.mark.parametrize(
    ("html", "is_told"),
    [
        ("<p>Loading…", True),
        (f"<ul><li>Build {SPINNER}</ul>", False),
        ("<p>Nothing selected…<p>Meeting notes for the second quarter…<progress value=0.5>", False),
    ],
)
async def test_a_page_that_goes_on_loading_says_so(visit, html, is_told):
    assert ("still loading" in (await visit(html, timeout_ms=1000)).text) == is_told


async def test_a_page_that_marks_the_selection_hears_of_it(browser, site, visit):
    await visit("""<p onmouseup="record(`${getSelection()}`); getSelection().empty(); this.append('!')"
    >Ada lives in Oslo.</p>""")

    reply = await browser.do("select_text", query='text "Ada*"', text="Oslo")

    assert (reply.effect, site.events) == ("changed", ["Oslo"])


async def test_classes_of_css_modules_tell_states_and_hints_without_their_hashes(visit):
    shown = await visit("""<button class="Tab_tab__a1B2c Tab_selected__kfuBd">Orders</button>
    <button class="tab-not-selected">Notes</button><button data-state=active>Files</button>
    <button id=react-aria583-_r_3g_ class="_trash_x2y9z_14"><svg width=9 height=9></svg></button>
    <div role=region aria-label=Notifications></div>""")

    assert [line.split(maxsplit=1)[1] for line in shown.lines[2:]] == [
        'button "Orders" selected',
        'button "Notes"',
        'button "Files" selected',
        'button hint="trash"',
    ]


async def test_a_dialog_that_is_only_called_a_dialog_goes_by_its_heading(visit):
    shown = await visit("""<dialog aria-label="Modal dialog" id=box><h2>Schedule</h2></dialog>
    <script>box.showModal()</script>""")

    assert 'dialog "Schedule"' in shown.text
