"""Choosing in the pop-ups of hand-made selects."""

import json

import pytest

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]

TAG = """<span class=token><span style="position: absolute; clip-path: inset(50%%)">%s, 1 of 2</span><span
 aria-hidden=true>%s</span><button aria-label=Remove></button></span>"""


async def test_a_tag_with_other_words_for_screen_readers_is_the_value(visit):
    reply = await visit(f"""<div style="border: 1px solid">{TAG % ("Apple", "Apple")}<input role=combobox
    aria-label=Fruit style="border: 0"></div>""")

    assert 'combobox "Fruit" = "Apple"' in reply.text


@pytest.mark.parametrize(("other", "events"), [("no", ["no"]), ("nb", [])])
async def test_an_option_that_is_listed_twice_is_one_only_with_one_value(browser, site, visit, other, events):
    await visit(f"""<select aria-label=Own onchange="record(value)"><option>Chile<option value=no>Norway
    <option>Mali<option value={other}>Norway</select>""")

    reply = await browser.call("set_value", query="Own", value="Norway")

    assert (reply.is_error, site.events) == (not events, events)


async def test_a_colour_is_typed_into_its_picker(browser, site, visit):
    await visit("""<button aria-haspopup=dialog onclick="box.hidden = false">Colour</button>
    <div id=box hidden style="position: absolute; padding: 20px">hex <input oninput="record(value)"></div>""")

    await browser.do("set_value", query="Colour", value="#336699")

    assert site.events[-1] == "#336699"


async def test_an_old_tag_that_the_open_list_hides_from_screen_readers_is_removed(browser, site, visit):
    await visit("""<div style="border: 1px solid"><span id=tags></span><input role=combobox id=own
    aria-label=Own aria-expanded=false style="border: 0" oninput="show(true)" onblur="show(false)"></div>
    <p id=offer hidden role=option style="position: absolute" onmousedown="add(own.value); return false">
    </p><script>
    function show(isOpen) {
      Object.assign(offer, {hidden: !isOpen, textContent: own.value});
      own.ariaExpanded = tags.ariaHidden = isOpen;
    }
    function add(text) {
      own.value = "";
      tags.innerHTML += `<b class=tag style="display: inline-block">${text}<button aria-label=Remove
        onclick="record('removed'); parentNode.remove()"></button></b>`;
    }
    add("Old")</script>""")

    reply = await browser.do("set_value", query="Own", value="Red\nGreen")

    assert (reply.effect, site.events) == ("confirmed", ["removed"])


async def test_a_dropdown_that_acts_and_goes_back_is_no_error_where_that_was_expected(browser, visit):
    await visit("""<select aria-label=Add onchange="out.append(value); value = ''">
    <option><option>Tea</select><p id=out></p>""")

    expected = await browser.call("set_value", query="Add", value="Tea", expect='text "Tea"')
    bare = await browser.call("set_value", query="Add", value="Tea")

    assert (expected.effect, "earlier value" in expected.text) == ("changed", True)
    assert bare.error == ("VALUE_MISMATCH", "yes")


@pytest.mark.parametrize(("room", "effect"), [(40, "confirmed"), (0, "changed")])
async def test_what_floats_under_a_focused_field_is_a_pop_up_only_without_room_of_its_own(
    browser, visit, room, effect
):
    await visit(f"""<input aria-label=Title autofocus><div style="position: relative; height: {room}px">
    <div style="position: absolute; width: 200px; height: 40px">Preview</div></div>""")
    await browser.do("wait", until="textbox focused")

    assert (await browser.do("set_value", query="Title", value="Tea")).effect == effect


CITY = """<label id=own for=city>City</label><input id=city role=combobox aria-expanded=false
oninput="offers.innerHTML = 'Oslo Ost Bergen'.split(' ').filter((own) => own.includes(value))
.map((own) => `<div role=option onmousedown='record(city.value = innerText)'>${own}</div>`).join('')"
onblur="offers.innerHTML = ''">
<div id=offers role=listbox aria-labelledby=own
style="position: absolute; min-height: 4px; width: 99px"></div>"""


async def test_a_combobox_is_not_confused_with_its_own_list(browser, site, visit):
    await visit(CITY)

    reply = await browser.do("set_value", query="City", value="Bergen")

    assert (reply.effect, site.events) == ("confirmed", ["Bergen"])


async def test_text_that_is_no_option_is_told_with_those_that_were_offered(browser, visit):
    await visit(CITY)

    reply = await browser.do("set_value", query="City", value="Os")

    assert reply.effect == "changed"
    assert 'no option came up as "Os", though it offered "Oslo", "Ost"' in reply.text


async def test_a_fields_own_pop_up_does_not_hide_the_page_by_calling_itself_modal(browser, visit):
    await visit("""<h1>Order</h1><input aria-label=Day onclick="own.hidden = false">
    <div id=own role=dialog aria-modal=true hidden
    style="position: absolute"><button>Today</button></div>""")

    await browser.do("click", query="Day")
    await browser.do("click", query="Today")

    assert 'heading "Order"' in (await browser.do("browser_observe")).text


async def test_a_dialog_that_closes_with_its_list_is_said_to(browser, visit):
    await visit("""<dialog id=own aria-label=Order><div role=combobox aria-label=Size aria-expanded=false
    tabindex=0 onclick="offers.hidden = false; ariaExpanded = true">Small</div>
    <div id=offers role=listbox hidden style="position: absolute"><p role=option>Small</div></dialog>
    <script>own.showModal()</script>""")

    reply = await browser.call("set_value", query="Size", value="Huge")

    assert reply.lines[0].endswith('dialog "Order" has closed with its list')


SILENT_FIELD = """<input role=combobox id=own aria-label=Fruit aria-expanded=false autocomplete=off
 onclick="draw()" oninput="draw()"
 onblur="offers.innerHTML = ''; ariaExpanded = false; record([...held].sort())">
<div id=offers role=listbox aria-multiselectable=true style="position: absolute; width: 200px"
 onmousedown="pick(event.target.closest('[role=option]').textContent); return false"></div><script>
const held = new Set(["Apple", "Cherry"]);
function pick(label) {
  if (!held.delete(label)) held.add(label);
  own.value = "";
  draw();
}
function draw() {
  const labels = ["Apple", "Cherry", "Lemon", "Mango"].filter((label) => label.includes(own.value));
  offers.innerHTML = labels.map((label, at) => `<div role=option %s${label}</div>`).join("");
  own.ariaExpanded = true;
}</script>"""


@pytest.mark.parametrize("labels", [["Cherry", "Mango"], ["Lemon", "Mango"], ["Cherry"]], ids=" ".join)
@pytest.mark.parametrize(
    "tick",
    [
        "aria-selected=${held.has(label)}>",
        "aria-selected=${!at}><input type=checkbox ${held.has(label) && 'checked'}>",
    ],
    ids=["selected", "boxes and a highlight"],
)
async def test_where_only_the_list_shows_several_choices_its_ticks_count(browser, site, visit, tick, labels):
    await visit(SILENT_FIELD % tick)

    reply = await browser.do("set_value", query="Fruit", value="\n".join(labels))

    assert (site.events[-1], reply.effect == "confirmed") == (labels, False)
    assert f"its list had {', '.join(map(json.dumps, labels))} ticked\n" in reply.text


async def test_the_number_of_tags_is_no_tag(visit):
    tags = "<b class=tag>Apple</b><b class=tag>Cherry</b><b class=tag-total>2</b>"

    reply = await visit(f"""<div style="border: 1px solid; display: flex">{tags}<input role=combobox
    aria-label=Fruit style="border: 0"></div>""")

    assert 'combobox "Fruit" = "Apple\\nCherry"' in reply.text


async def test_a_button_may_show_its_choice_after_a_caption(browser, site, visit):
    await visit("""<button id=own class=popup-button onclick="offers.hidden = false">Per page: 10</button>
    <div id=offers hidden style="position: absolute" onclick="hidden = true; record(event.target.textContent);
    own.textContent = `Per page: ${event.target.textContent}`"><button>10</button>
    <button>25</button></div>""")

    reply = await browser.do("set_value", query="Per page*", value="25")

    assert (reply.effect, site.events) == ("confirmed", ["25"])


async def test_a_long_lists_likely_options_are_named_first(browser, site, visit):
    others = "".join(f"<option>Zone {number}" for number in range(40))
    await visit(f"""<select aria-label=Zone onchange="record(value)">{others}
    <option>(GMT +01:00) Europe/Oslo</select>""")

    missed = await browser.call("set_value", query="combobox", value="Oslo")
    await browser.do("set_value", query="combobox", value="Europe/Oslo")

    assert 'it has "(GMT +01:00) Europe/Oslo", "Zone 0"' in missed.text
    assert site.events == ["(GMT +01:00) Europe/Oslo"]
