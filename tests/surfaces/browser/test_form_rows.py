"""Forms whose labels are tied to nothing, and hold a menu of their own."""

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

MENU = """<span role=button class=more aria-label=More aria-haspopup=menu aria-expanded=false
onclick="record('menu')">⋮</span>"""
SWITCH = """<input type=checkbox role=switch style="position: absolute; width: 0; height: 0; opacity: 0"
onchange="record(checked)"><span class=switch__core onclick="previousSibling.click()"
style="display: block; width: 40px; height: 20px"></span>"""
FIELD = '<input placeholder="Any" onchange="record(value)">'


def row(label, control):
    return f"<div><div><label for=none>{label}{MENU}</label></div>{'<div>' * 10}{control}{'</div>' * 11}"


@pytest.mark.parametrize(("query", "value", "event"), [("Town", "Oslo", "Oslo"), ("Strict", "true", True)])
async def test_a_label_stands_for_its_control_and_not_for_its_menu(browser, site, visit, query, value, event):
    await visit(row("Town", FIELD) + row("Strict", SWITCH))

    reply = await browser.do("set_value", query=query, value=value)

    assert (reply.effect, site.events) == ("confirmed", [event])


async def test_what_covers_a_control_is_not_the_dialog_that_holds_both(browser, visit):
    await visit("""<div role=dialog aria-label=Edit style="position: relative"><button>Save</button>
    <div style="position: absolute; inset: 0; background: white">Tip</div></div>""")

    assert 'covered by an element "Tip"' in (await browser.call("click", query="Save")).text


async def test_what_hears_the_clicks_of_clear_buttons_is_no_button(visit):
    reply = await visit("""<p>Node</p><div onclick="record(1)" style="cursor: pointer">
    <div style="opacity: 0"><button>Run</button><button>Delete</button></div></div>""")

    assert reply.lines[2:] == ['text "Node"']


async def test_an_editor_is_called_after_the_label_over_its_toolbar_and_tells_a_heading(browser, visit):
    await visit("""<div><label>Body</label><div><button>B</button><button>I</button></div>
    <div contenteditable><h2>Tides</h2></div></div>""")

    reply = await browser.do("select_text", query='textbox "Body"', text="Tides")

    assert ('style="Heading 2"' in reply.text, "format=" in reply.text) == (True, False)


async def test_a_selects_value_is_read_once(browser, visit):
    await visit("""<div style="border: 1px solid; display: flex"><div class=single-value>Guide</div>
    <input role=combobox aria-label=Kind style="border: 0"></div>""")

    assert (await browser.do("read")).result["content"]["text"] == "[Guide]"


async def test_a_group_of_boxes_is_set_past_the_field_that_filters_it(browser, site, visit):
    boxes = (f"<label><input type=checkbox onchange=\"record('{each}')\">{each}</label>" for each in "ABC")
    await visit(f"<fieldset><legend>Products (optional)</legend>{FIELD}{''.join(boxes)}</fieldset>")

    reply = await browser.do("set_value", query='group "Products"', value="A\nC")

    assert (reply.effect, site.events) == ("confirmed", ["A", "C"])


async def test_what_scrolls_into_view_with_a_locked_field_is_not_its_option(browser, site, visit):
    # A small page is read whole.
    await visit(f"""{"<p>Filler</p>" * 3000}<input aria-label=Edges readonly value=Square>
    <p><label><input type=checkbox onchange="record(checked)">Round</label>""")

    reply = await browser.call("set_value", query="Edges", value="Oval")

    assert ("is read-only" in reply.text, site.events) == (True, [])


async def test_a_batch_tells_one_focus_though_it_has_scrolled(browser, visit):
    await visit('<button>Top</button><p style="height: 2000px"></p><button>Bottom</button>')
    steps = [{"do": "click", "query": name} for name in ("Top", "Bottom")]

    assert (await browser.do("batch", steps=steps)).text.count("focused") == 1


@pytest.mark.parametrize(
    ("role", "field", "query"),
    [("button", "<input id=own>", "combobox"), ("combobox", "<p id=own contenteditable>-</p>", "textbox")],
)
async def test_a_field_in_what_opens_a_list_is_given_an_option_and_no_text(
    browser, site, visit, role, field, query
):
    await visit(f"""<div id=box role={role} aria-haspopup=listbox aria-expanded=false
    onclick="window.list.hidden = false; ariaExpanded = true">{field}</div>
    <ul id=list role=listbox hidden style="position: absolute" onclick="hidden = true;
    record(own.value = own.textContent = event.target.textContent); box.ariaExpanded = false">
    <li role=option>Oslo</ul>""")

    reply = await browser.do("set_value", query=query, value="Oslo")

    assert (reply.effect, site.events) == ("confirmed", ["Oslo"])


async def test_a_hand_made_select_has_the_label_in_it_and_lends_its_words_to_no_other(visit):
    box = '<div class=select tabindex=0 style="width: 200px">%s<div><div class=value>%s</div></div></div>'

    reply = await visit(box % ("<div class=label>Year</div>", "2012") + box % ("", "Female"))

    assert [line.split(" ", 1)[1].partition(" hint")[0] for line in reply.lines[2:]] == [
        'combobox "Year" = "2012"',
        'combobox = "Female"',
    ]


async def test_the_labelled_field_that_a_click_brings_is_no_inline_editor(browser, visit):
    await visit("""<button onclick="step.innerHTML = '<label>Name <input id=own></label>'; own.focus()"
    >Next</button><div id=step></div>""")
    await browser.do("click", query="Next")

    assert (await browser.do("set_value", query='textbox "Name"', value="Ada")).effect == "confirmed"


@pytest.mark.parametrize(("gap", "events"), [(4, ["birds"]), (60, [])])
async def test_plain_text_stands_for_a_field_just_under_it_that_has_a_placeholder(
    browser, site, visit, gap, events
):
    await visit(f"<div><div style='margin-bottom: {gap}px'>Channel</div>{FIELD}</div>")

    await browser.call("set_value", query="Channel", value="birds")

    assert site.events == events


async def test_a_button_that_brings_up_a_number_field_sets_that(browser, site, visit):
    await visit("""<label for=mode>Heat</label><button id=mode onclick="own.hidden ^= 1">Default</button>
    <input id=own type=number aria-label=Heat value=0.8 hidden onchange="record(value)">""")

    reply = await browser.do("set_value", query='button "Heat"', value="0.35")

    assert (reply.effect, site.events) == ("confirmed", ["0.35"])


async def test_tags_that_are_drawn_outside_their_field_are_no_mismatch(browser, site, visit):
    await visit("""<section id=tags></section><p><input aria-label=Tags onkeydown="if (event.key == 'Enter') {
    tags.appendChild(document.createElement('p')).append(value); record(value); value = '' }">""")

    reply = await browser.do("set_value", query="Tags", value="alpha\nbeta")

    assert (reply.effect, site.events) == ("changed", ["alpha", "beta"])
    assert reply.result["notes"] == ['textbox "Tags" is empty again, and shows the choice beside it']


async def test_a_row_of_nothing_but_fields_stays_itself_when_one_is_set(browser, site, visit):
    # As React does, it copies a value to the attribute, which names the row.
    await visit("""<table><tr><td><input aria-label=Key value=a oninput="this.defaultValue = value">
    <td><input aria-label=Value value=b oninput="record(value)"></table>""")
    key, value = [await browser.ref(f'textbox "{name}"') for name in ("Key", "Value")]

    steps = [{"do": "set_value", "target": ref, "value": "c"} for ref in (key, value)]
    await browser.do("batch", steps=steps)

    assert site.events == ["c"]
