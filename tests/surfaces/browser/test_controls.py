"""The controls and gestures of the web."""

import pytest

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("kind", "value"),
    [("date", "2030-02-28"), ("time", "07:05"), ("month", "2030-02"), ("color", "#00ff88"), ("range", "40")],
)
async def test_an_input_with_a_picker_takes_its_value_whole(browser, site, visit, kind, value):
    await visit(f'<input type="{kind}" aria-label="It" onchange="record(value)">')

    wrong = await browser.call("set_value", query="It", value="31/02/2030")
    reply = await browser.call("set_value", query="It", value=value)

    assert (wrong.error, reply.effect, site.events) == (("INVALID_ARGUMENT", "no"), "confirmed", [value])


async def test_a_list_box_takes_several_labels(browser, site, visit):
    await visit("""<select multiple aria-label="Days"
      onchange="record([...selectedOptions].map((o) => o.text))">
      <option selected>Mon<option>Tue<option disabled>Wed<option>Thu</select>""")

    reply = await browser.call("set_value", query="Days", value="thu\nTue")
    disabled = await browser.call("set_value", query="Days", value="Wed")
    cleared = await browser.call("set_value", query="Days", value="")

    assert (reply.effect, cleared.effect, disabled.error) == (
        "confirmed",
        "confirmed",
        ("NOT_ACTIONABLE", "no"),
    )
    assert site.events == [["Tue", "Thu"], []]


async def test_a_hand_made_slider_is_stepped_to_its_value(browser, site, visit):
    await visit("""<div role="slider" tabindex="0" aria-label="Heat" aria-valuemin="0" aria-valuemax="100"
      aria-valuenow="10" onkeydown="record(ariaValueNow -= event.key === 'ArrowUp' ? -5 : 5)">o</div>""")

    reply = await browser.call("set_value", query="Heat", value=65)
    assert (reply.effect, site.events[-1]) == ("confirmed", 65)

    assert (await browser.call("set_value", query="Heat", value=22)).error == ("VALUE_MISMATCH", "yes")


async def test_an_autocomplete_picks_only_the_option_of_exactly_that_label(browser, site, visit):
    await visit("""<input id="city" role="combobox" aria-label="City"><div id="list" role="listbox"></div>
    <script>
      city.oninput = () =>
        setTimeout(() => list.innerHTML = "<p role=option>Paris, TX<p role=option>Paris", 100);
      list.onclick = ({ target }) => { record(city.value = target.textContent); list.innerHTML = ""; };
    </script>""")

    picked = await browser.call("set_value", query="City", value="Paris")
    typed = await browser.call("set_value", query="City", value="Par")

    assert (picked.effect, typed.effect, site.events) == ("confirmed", "changed", ["Paris"])


async def test_a_restyled_checkbox_is_clicked_through_its_label(browser, site, visit):
    await visit(
        '<input type="checkbox" id="c" hidden onchange="record(checked)"><label for="c">Agree</label>'
    )

    reply = await browser.call("set_value", query='checkbox "Agree"', value="true")

    assert (reply.effect, site.events) == ("confirmed", [True])


async def test_an_editable_document_is_one_textbox(browser, site, visit):
    await visit(
        '<div contenteditable aria-label="Body" onblur="record(innerText)"><p>Dear <b>Ada</b></p></div>'
    )

    added = await browser.call("type", query="Body", text=", héllo 🙂")
    selected = await browser.call("select_text", text="Ada")
    replaced = await browser.call("type", text="Grace")
    assert (await browser.find("Body"))["value"] == "Dear Grace, héllo 🙂"
    whole = await browser.call("set_value", query="Body", value="<b>one</b>\ntwo")
    long = await browser.call("type", text="\n<i>line" * 100)
    await browser.do("key", keys="tab")

    assert {each.effect for each in (added, selected, replaced, whole, long)} == {"confirmed"}
    assert site.events[-1].replace("\n\n", "\n") == "<b>one</b>\ntwo" + "\n<i>line" * 100


async def test_a_menu_that_opens_on_hover_is_used(browser, site, visit):
    await visit("""<style>li ul { display: none } li:hover > ul { display: block }</style>
      <ul><li><a href="#shop">Shop</a><ul><li><a href="#tea" onclick="record('tea')">Tea</a></ul></ul>""")

    hovered = await browser.call("action", action="hover", query="Shop")
    await browser.do("click", query='link "Tea"')

    assert (hovered.effect, site.events) == ("changed", ["tea"])


async def test_a_path_through_an_item_that_has_no_menu_does_not_run_it(browser, site, visit):
    await visit("""<div role="menubar"><div role="menuitem" onclick="record('erased')">Erase</div></div>""")

    reply = await browser.call("click", query='menuitem "Erase" > menuitem "Later"')

    assert (reply.error, site.events) == (("ELEMENT_NOT_FOUND", "no"), [])


async def test_a_path_waits_for_a_submenu_rather_than_choose_its_item(browser, site, visit):
    await visit("""<div role="menu"><div role="menuitem" aria-haspopup="true" onclick="record('drinks')"
        onmouseenter="setTimeout(() => (inner.hidden = false), 300)">Drinks</div></div>
      <div role="menu" id="inner" hidden><div role="menuitem" onclick="record('tea')">Tea</div></div>""")

    await browser.do("click", query='menuitem "Drinks" > menuitem "Tea"')

    assert site.events == ["tea"]


async def test_a_tab_that_only_wraps_a_link_is_clicked_on_the_link(browser, site, visit):
    await visit("""<div role="tablist"><div role="tab" style="width: 99px; padding: 20px; text-align: center">
      <a href="#two" role="presentation" onclick="record('two')">Two</a></div></div>""")

    await browser.do("click", query='tab "Two"')

    assert site.events == ["two"]


@pytest.mark.parametrize(("source", "half"), [("Top", "lower"), ("Bottom", "upper")])
async def test_a_drag_crosses_the_middle_of_its_destination(browser, site, visit, source, half):
    await visit("""<style>body { margin: 0; user-select: none } p { margin: 0; height: 40px }</style>
      <p role="button">Top<p role="button" id="middle">Middle<p role="button">Bottom</p>
      <script>middle.onmouseup = ({ y }) => record(y > 60 ? "lower" : y < 60 ? "upper" : "none")</script>""")

    await browser.do("drag", query=source, to="Middle")

    assert site.events == [half]


async def test_keys_do_not_tell_the_state_that_their_field_had_on_the_way(browser, visit):
    await visit('<input aria-label="Note" value="old">')

    reply = await browser.call("key", query="textbox", keys="ctrl+a")

    assert [line.endswith('selection="old"') for line in reply.lines[1:]] == [True]


async def test_a_field_that_hands_on_the_focus_counts_as_touched(browser, site, visit):
    await visit("""<input aria-label="Depart" onfocus="record('opened'); day.focus()">
      <button id="day">1</button>""")

    reply = await browser.call("set_value", query="Depart", value="tomorrow")

    assert (reply.error, site.events) == (("NOT_ACTIONABLE", "yes"), ["opened"])


async def test_setting_a_label_offers_its_field(browser, visit):
    await visit('<p>From</p><input aria-label="From, required">')

    reply = await browser.call("set_value", query="From", value="Seattle")

    assert reply.error == ("NOT_ACTIONABLE", "no")
    assert 'textbox "From, required"' in reply.lines[-1]


async def test_a_form_that_the_browser_holds_back_says_why(browser, visit):
    await visit('<form><input aria-label="Email" required><button>Save</button></form>')

    reply = await browser.call("click", query="Save")

    assert 'invalid error="Please fill out this field."' in reply.text
    await browser.do("verify", that='textbox "Email" invalid error="Please fill*"')


async def test_changes_are_told_in_the_order_of_time(browser, visit):
    await visit(
        '<button onmouseenter="tip.hidden = false" onclick="tip.remove()">Go</button><h2 id="tip" hidden>Tip'
    )

    reply = await browser.call("click", query="Go")

    assert [line.partition(" in ")[0] for line in reply.lines[1:] if "Go" not in line] == [
        "earlier",
        '+ heading "Tip"',
        "then",
        '- heading "Tip"',
    ]


async def test_native_drag_and_drop_carries_its_data_to_a_place_that_is_scrolled_away(browser, site, visit):
    await visit("""<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
      <p style="margin-top: 2000px" ondragover="return false"
        ondrop="record(event.dataTransfer.getData('text')); this.append(' is full'); return false">Bin</p>""")

    reply = await browser.call("drag", query="Card", to="Bin", expect="Bin is full")

    assert (reply.effect, site.events) == ("confirmed", ["card"])


async def test_a_new_order_is_shown_as_an_observation(browser, visit):
    await visit('<ul id="list"><li>A<li>B</ul><button onclick="list.append(list.firstChild)">Sort</button>')

    reply = await browser.call("click", query="Sort")

    assert reply.effect == "changed"
    assert reply.text.index('"B"') < reply.text.index('"A"')


async def test_the_named_pane_scrolls_and_not_the_page(browser, site, visit):
    await visit("""<div aria-label="Terms" style="height: 100px; overflow: auto" onscroll="record(scrollTop)">
      <p style="height: 1000px">Small print</p></div><div style="height: 2000px"></div>
      <script>onscroll = () => record("page")</script>""")

    reply = await browser.call("scroll", query="Terms", direction="down", amount=2)

    assert (reply.effect, site.events) == ("changed", [180])


async def test_a_dialogs_list_that_is_drawn_outside_it_is_not_behind_it(browser, site, visit):
    await visit("""<button>Behind</button><div style="position: fixed; inset: 0"></div>
      <div role="dialog" aria-modal="true" aria-label="Edit" style="position: fixed; inset: 200px">
        <button aria-haspopup="listbox" onclick="list.hidden = false">Size</button></div>
      <div id="list" role="listbox" hidden style="position: absolute; top: 230px; left: 200px">
        <p role="option" onclick="record('large'); list.hidden = true">Large</div>""")

    behind = await browser.call("click", query="Behind")
    await browser.do("set_value", query="Size", value="Large")

    assert (behind.error, site.events) == (("NOT_ACTIONABLE", "no"), ["large"])


async def test_a_chart_is_hovered_through_its_clear_sheet_but_not_clicked(browser, site, visit):
    await visit("""<canvas aria-label=Loss></canvas><div onmousemove="record('moved')"
    style="position: absolute; inset: 0; width: 400px; height: 200px"></div>""")

    await browser.do("action", action="hover", query='img "Loss"')
    click = await browser.call("click", query='img "Loss"')

    assert (site.events, click.error) == (["moved"], ("NOT_ACTIONABLE", "no"))
