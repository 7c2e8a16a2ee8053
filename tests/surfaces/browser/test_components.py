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


async def test_an_editor_that_takes_a_paste_from_a_hidden_element_gets_it_into_its_model(
    browser, site, visit
):
    await visit("""<div id=own contenteditable aria-label=Body style="white-space: pre">old</div>
    <div id=bin contenteditable style="position: fixed; left: -999px"></div><script>
    own.onpaste = () => {
      bin.focus();
      setTimeout(() => { record(own.textContent = bin.innerText); own.focus() }) }</script>""")

    reply = await browser.do("set_value", query="Body", value="One\nTwo")

    assert (reply.effect, site.events) == ("confirmed", ["One\nTwo"])


async def test_an_editor_gets_a_key_that_joins_its_paragraphs_before_their_text_is_replaced(
    browser, site, visit
):
    await visit("""<div contenteditable aria-label=Body onkeydown="event.key == 'Delete' && record('joined')">
    <p>One<p>Two</div>""")

    reply = await browser.do("set_value", query="Body", value="Three")

    assert (reply.effect, site.events) == ("confirmed", ["joined"])


async def test_an_editor_that_follows_the_selection_late_is_waited_for(browser, visit):
    await visit("""<div id=own contenteditable aria-label=Body style="white-space: pre">old</div><script>
    document.onselectionchange = () => setTimeout(() => window.hasCaret = true, 100);
    own.onpaste = ({clipboardData}) => {
      if (window.hasCaret) own.textContent = clipboardData.getData("text");
      return false }</script>""")

    assert (await browser.do("set_value", query="Body", value="One\nTwo")).effect == "confirmed"


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        pytest.param(
            """<style>:is(.a, :is(.b)) > :is(i, u):not(.c):hover::after, b:hover { display: block }</style>
            <button hidden>Late</button><button>Go</button>""",
            ['button "Go"'],
            id="a selector with nested commas",
        ),
        pytest.param(
            '<iframe title=Body srcdoc="<body contenteditable>Hi"></iframe>',
            ['document "Body"', 'textbox "Body" = "Hi" multiline'],
            id="an editor that fills its frame",
        ),
        pytest.param(
            "<div><a role=button>Cut</a> <a role=button>Copy</a> <a role=button>Link</a></div><input>",
            ['button "Cut"', 'button "Copy"', 'button "Link"', 'textbox = ""'],
            id="a toolbar above a field",
        ),
        pytest.param(
            '<textarea placeholder="Write\n\na note"></textarea>',
            ['textbox "Write a note" = "" multiline'],
            id="a placeholder of several lines",
        ),
        pytest.param(
            """<input type=checkbox aria-label=Watch style="opacity: 0; margin: 0"><span
            style="position: absolute; left: 8px; width: 13px; height: 16px; cursor: pointer"></span>""",
            ['checkbox "Watch" unchecked'],
            id="a drawn tick",
        ),
    ],
)
async def test_its_lines_are(visit, html, lines):
    assert [line.split(maxsplit=1)[1] for line in (await visit(html)).lines[2:]] == lines


async def test_a_code_editors_lines_do_not_rename_its_row(visit):
    reply = await visit("""<ul><li>Cell <button>Run</button><div class=CodeMirror id=root>
    <textarea></textarea>1 2 3</div></ul>
    <script>root.CodeMirror = {isReadOnly: () => false, getValue: () => "a"}</script>""")

    assert 'listitem "Cell"' in reply.text


async def test_a_status_is_not_told_of_an_address_that_a_script_has_gone_on_to(browser, site, visit):
    site.page("<p>Nothing here</p>", "/missing", 404)
    await visit('<a href="/missing">Missing</a>')
    await browser.do("click", query="Missing")
    before = await browser.do("browser_observe")
    await browser.do("browser_evaluate", script="history.pushState(0, '', '/saved')")

    after = await browser.do("browser_observe")

    assert ['status="404"' in each.lines[0] for each in (before, after)] == [True, False]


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


@pytest.mark.parametrize(("label", "held", "shown"), [("xl", 3, "XL"), ("S", 0, "S"), ("XXL", 1, "M")])
async def test_a_slider_takes_one_of_its_labels_or_goes_back(browser, site, visit, label, held, shown):
    await visit("""<input type=range aria-label=Size max=3 value=1 aria-valuetext=M
    oninput="ariaValueText = ['S', 'M', 'L', 'XL'][value]; record(+value)">""")

    reply = await browser.call("set_value", query="Size", value=label)

    assert (reply.is_error, site.events[-1]) == (label == "XXL", held)
    assert f"[{shown}]" in (await browser.do("read")).text


@pytest.mark.parametrize(
    ("style", "items", "text"),
    [
        (
            "grid; grid: auto / 1fr 2fr",
            "<b>Due</b><i>May</i><b>Sum</b><p>12",
            "**Due** | *May*\n**Sum** | 12",
        ),
        ("grid; grid: auto / 1fr 2fr", "<p>Menu</p><div><p>One<p>Two</div>", "Menu\n\nOne\n\nTwo"),
        ("flex", "<b>Due</b><b>Sum</b>", "**Due** **Sum**"),
        ("flex; flex-flow: column", "<code>a</code><code>b</code>", "`a`\n`b`"),
    ],
    ids=["pairs in a grid", "a page's columns", "a row", "a column"],
)
async def test_text_is_read_as_it_is_laid_out(browser, visit, style, items, text):
    await visit(f'<div style="display: {style}">{items}</div>')

    assert (await browser.do("read")).result["content"]["text"] == text


async def test_words_that_are_struck_out_or_put_in_are_marked(browser, visit):
    await visit("<p><s>20</s> 15</p><pre>the <span class=diff_in>new</span> <del>old</del> chart</pre>")

    text = (await browser.do("read")).result["content"]["text"]

    assert text == "~~20~~ 15\n\n```\nthe ++new++ ~~old~~ chart\n```"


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


async def test_a_link_beside_a_labels_words_stays_out_of_the_name(visit):
    reply = await visit("""<label for=a>Code <a href=/lost style="float: right">Lost it</a></label>
    <input id=a><label for=b>Town <a href=/help title=Help></a></label><input id=b>
    <label for=c>Read the <a href=/terms>terms</a></label><input id=c>""")

    assert [line.split('"')[1] for line in reply.lines if "textbox" in line] == [
        "Code",
        "Town",
        "Read the terms",
    ]


CLEAR_FILE = "<input type=file style='position: absolute; left: 0; opacity: 0'>"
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


@pytest.mark.parametrize(
    ("html", "line"),
    [
        ("<label>Start <input aria-label='Press the down key for a calendar.'></label>", 'textbox "Start"'),
        (
            "<label id=own><b>Volume</b> 10</label><input type=range value=10 aria-labelledby=own>",
            '"Volume" =',
        ),
        (f"<p>Folder<p style='position: relative'>Upload{CLEAR_FILE}", 'button "Upload" ='),
        ("<div><h4>Tool</h4><h4>Bed</h4></div><div><input value=ABS></div>", 'textbox = "ABS"'),
        ("<label class=control-label style='cursor: pointer'>Name</label>", 'text "Name"'),
        ("<ul><li class=active><a href=#>Users</a><li><a href=#>Groups</a></ul>", '"Users" selected'),
        ("<b>Width:</b><input type=number placeholder=200 value=300><p>mm", '= "300"\n'),
        ("<label>Channel 10<input type=range value=10></label>", 'slider "Channel 10"'),
        ("<label for=own>Channel 10</label><input id=own type=range value=10>", 'slider "Channel 10"'),
        ("<style>mark::before { content: '[on]' }</style><a href=#>Hon<mark>dur</mark>as</a>", '"Honduras"'),
        ("<table><tr><th>Name<th>Town<tr><td><button>Ada</button><td><button>Oslo</button>", '"Ada | Oslo"'),
    ],
)
async def test_a_name_is_what_a_person_reads(visit, html, line):
    assert line in (await visit(html)).text


async def test_a_fields_own_pop_up_does_not_hide_the_page_by_calling_itself_modal(browser, visit):
    await visit("""<h1>Order</h1><input aria-label=Day onclick="own.hidden = false">
    <div id=own role=dialog aria-modal=true hidden
    style="position: absolute"><button>Today</button></div>""")

    await browser.do("click", query="Day")
    await browser.do("click", query="Today")

    assert 'heading "Order"' in (await browser.do("browser_observe")).text


async def test_a_time_is_picked_from_beyond_its_lists_view(browser, site, visit):
    times = (f"{hour:02}:{minute}" for hour in range(24) for minute in ("00", "30"))
    await visit(f"""<input aria-label=Start readonly onclick="offers.hidden = false"><div id=offers
    role=listbox hidden style="position: absolute; height: 90px; width: 90px; overflow: auto"
    onclick="record(previousSibling.value = event.target.innerText); hidden = true"
    >{"".join(f"<div role=option>{each}</div>" for each in times)}</div>""")

    reply = await browser.do("set_value", query="Start", value="14:30")

    assert (reply.effect, site.events) == ("confirmed", ["14:30"])


async def test_a_dialog_that_closes_with_its_list_is_said_to(browser, visit):
    await visit("""<dialog id=own aria-label=Order><div role=combobox aria-label=Size aria-expanded=false
    tabindex=0 onclick="offers.hidden = false; ariaExpanded = true">Small</div>
    <div id=offers role=listbox hidden style="position: absolute"><p role=option>Small</div></dialog>
    <script>own.showModal()</script>""")

    reply = await browser.call("set_value", query="Size", value="Huge")

    assert reply.lines[0].endswith('dialog "Order" has closed with its list')
