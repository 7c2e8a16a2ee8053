"""Hand-made widgets, and what setting one must not do. `benchmarks/widgets` has the real libraries."""

import pytest

pytestmark = pytest.mark.anyio

SELECT = """<label>Fruit</label>
<div class=select tabindex=0 style="border: 1px solid; width: 200px; height: 24px"
 onclick="list.hidden = !list.hidden" onblur="list.hidden = true">
<span class=value id=shown>Apple</span></div>
<div id=list hidden style="position: absolute; cursor: pointer"
 onmousedown="pick(event.target); return false">
<p>Apple<p>Cherry<p>Paris, TX<p>Paris</div><script>
function pick(option) {
  if (!window.isDead) record(shown.textContent = option.textContent);
  list.hidden = true;
}
</script>"""
CALENDAR = """<input aria-label=Due id=due readonly style="cursor: pointer" onclick="draw()">
<div id=popup style="position: absolute; width: 210px"></div>
<button onclick="record('next page')">Next</button>
<script>let month = new Date(2030, 0, 1);
const turn = (by) => { month.setMonth(month.getMonth() + by); draw() };
function pick(day) {
  record(due.value = `${day}.${month.getMonth() + 1}.${month.getFullYear()}`);
  popup.innerHTML = "";
}
function draw() {
  const days = Array.from({length: 28}, (_, at) =>
    `<button style="width: 30px" ${at == 12 ? "disabled" : ""} onclick="pick(${at + 1})">${at + 1}</button>`);
  popup.innerHTML = `<div><button onclick="turn(-1)">‹</button>
    ${month.toLocaleString("de", {month: "long", year: "numeric"})}
    <button onclick="turn(1)">›</button></div><div>${days.join("")}</div>`;
}
document.documentElement.lang = "de"; onkeydown = () => popup.innerHTML = ""</script>"""


async def test_a_select_with_no_role_is_a_combo_box_and_is_set_by_its_label(browser, site, visit):
    assert 'combobox "Fruit" = "Apple"' in (await visit(SELECT)).text

    effects = [
        (await browser.do("set_value", query="Fruit", value=each)).effect for each in ("Paris, TX", "Paris")
    ]
    absent = await browser.call("set_value", query="Fruit", value="Durian")

    assert (effects, site.events) == (["confirmed"] * 2, ["Paris, TX", "Paris"])
    assert (absent.error, '"Cherry"' in absent.text) == (("ELEMENT_NOT_FOUND", "no"), True)
    await browser.do("verify", that='text "Cherry" gone')


async def test_a_select_is_known_by_a_data_attribute_and_through_a_shadow_root(browser, site, visit):
    bare = SELECT.replace("class=select", "class=x1 data-slot=select").replace(
        "class=value", "data-slot=value"
    )
    slotted = bare.replace("<label>Fruit</label>", "<label>Fruit</label><x-box>").replace(
        "<div id=list", "<template shadowrootmode=open><slot></slot></template></x-box><div id=list"
    )

    for page in (bare, slotted):
        assert 'combobox "Fruit" = "Apple"' in (await visit(page)).text
        assert (await browser.do("set_value", query="Fruit", value="Cherry")).effect == "confirmed"
    assert site.events == ["Cherry"] * 2


@pytest.mark.heavy
async def test_an_option_that_is_not_taken_is_a_mismatch(browser, visit):
    await visit(SELECT + "<script>isDead = true</script>")

    assert (await browser.call("set_value", query="Fruit", value="Cherry")).error == ("VALUE_MISMATCH", "yes")


async def test_a_calendar_is_turned_in_its_own_language_and_a_disabled_day_is_refused(browser, site, visit):
    await visit(CALENDAR)

    picked = await browser.do("set_value", query="Due", value="2028-03-05")
    disabled = await browser.call("set_value", query="Due", value="2028-04-13")

    assert (picked.effect, disabled.error, site.events) == (
        "confirmed",
        ("NOT_ACTIONABLE", "no"),
        ["5.3.2028"],
    )


@pytest.mark.parametrize(("placeholder", "held"), [("DD/MM/YYYY", "09/02/2024"), ("Reference", "2024-02-09")])
async def test_a_plain_field_takes_a_date_as_its_placeholder_writes_it(
    browser, site, visit, placeholder, held
):
    await visit(f'<input aria-label=Born placeholder="{placeholder}" onchange="record(value)">')

    reply = await browser.do("set_value", query="Born", value="2024-02-09")

    assert (reply.effect, site.events) == ("confirmed", [held])


async def test_the_enter_that_makes_a_tag_does_not_send_the_form(browser, site, visit):
    await visit("""<form onsubmit="record('sent'); return false">
    <div class=tags style="border: 1px solid"><input aria-label=Tags style="border: 0" onkeydown="
      if (event.key == 'Enter')
        { insertAdjacentHTML('beforebegin', `<b class=tag>${value}</b> `); value = '' }"></div>
    <button onclick="record('pressed')">Send</button></form>""")

    reply = await browser.do("set_value", query="Tags", value="red\ngreen")

    assert (reply.effect, site.events) == ("confirmed", [])


async def test_a_code_goes_into_a_box_a_digit(browser, site, visit):
    box = '<input maxlength=1 size=1 oninput="record(value); nextSibling?.focus()">'
    await visit(f"<p>Code</p><div>{box * 4}</div>")

    short = await browser.call("set_value", query="Code", value="123")
    reply = await browser.do("set_value", query="Code", value="12 34")

    assert (short.error, reply.effect, site.events) == (("INVALID_ARGUMENT", "no"), "confirmed", list("1234"))


@pytest.mark.parametrize(
    ("on_input", "value", "held"),
    [("", "120", "120,,"), ("", "-12", "-12,,"), ("nextSibling?.focus()", "120", "1,2,0")],
)
async def test_narrow_fields_are_a_code_only_if_the_focus_moves_on(
    browser, site, visit, on_input, value, held
):
    boxes = "".join(f'<input aria-label={name} style="width: 24px" oninput="{on_input}">' for name in "XYZ")
    values = "[...previousSibling.children].map(box => box.value).join()"
    await visit(f'<div>{boxes}</div><button onclick="record({values})">Send</button>')

    reply = await browser.do("set_value", query='textbox "X"', value=value)

    await browser.do("click", query="Send")
    assert (reply.effect, site.events) == ("confirmed", [held])


async def test_no_arrow_is_pressed_to_open_a_date_field_that_it_would_change(browser, site, visit):
    await visit("""<input role=combobox aria-expanded=false aria-label=Date value=05/20/2026
      onclick="setSelectionRange(0, 2)" onkeydown="event.key == 'ArrowDown' && record('stepped')">""")

    await browser.call("set_value", query="Date", value="2024-02-09")

    assert site.events == []


async def test_only_a_button_that_asks_for_a_file_is_clicked_for_one(browser, site, visit):
    await visit("""<p><button onclick="record('deleted')">Delete</button>
    <p><button onclick="const input = Object.assign(document.createElement('input'), {type: 'file'});
      input.onchange = () => record(this.textContent = input.files[0].name);
      input.click()">Attach a file</button>""")
    (path := browser.home / "notes.txt").write_text("notes")

    refused = await browser.call("set_value", query="Delete", value=str(path))
    await browser.do("set_value", query="Attach a file", value=str(path), expect='button "notes.txt"')

    assert (refused.error, site.events) == (("NOT_ACTIONABLE", "no"), ["notes.txt"])


async def test_a_cell_is_set_through_the_editor_that_it_opens(browser, site, visit):
    await visit("""<div role=grid><div role=row><span role=gridcell>Ada</span>
      <span role=gridcell tabindex=0 id=city
      ondblclick="innerHTML = '<input>'; firstChild.focus()" onkeydown="if (event.key == 'Enter')
        { record(textContent = event.target.value); focus() }">Rome</span></div></div>""")

    reply = await browser.do("set_value", query='cell "Rome"', value="Oslo")

    assert (reply.effect, site.events) == ("confirmed", ["Oslo"])


async def test_an_editor_of_no_known_family_is_set_by_a_paste(browser, site, visit):
    await visit("""<div style="position: relative; height: 90px">
    <div style="position: absolute; height: 0; overflow: hidden">
    <textarea id=keys aria-label=Body></textarea></div>
    <pre id=shown>old</pre></div><script>let isAll;
    keys.onkeydown = (event) => isAll ||= event.ctrlKey && event.key == "a";
    keys.onpaste = ({clipboardData}) =>
      record(shown.textContent = (isAll ? "" : shown.textContent) + clipboardData.getData("text")) ?? false
    </script>""")

    reply = await browser.do("set_value", query='textbox "Body"', value="if a:\n  b")

    assert (reply.effect, site.events) == ("confirmed", ["if a:\n  b"])


async def test_an_editor_that_is_built_anew_at_each_click_is_read_each_time(browser, visit):
    await visit("""<button onclick=build()>Next</button><div id=box></div><script>let count = 0;
    function build() {
      box.innerHTML = "<div class=CodeMirror><textarea aria-label=Source></textarea>shown</div>";
      const text = `draft ${++count}`;
      box.firstChild.CodeMirror = {isReadOnly: () => false, getValue: () => text} } build()</script>""")

    for count in range(2, 8):
        assert f'"Source" = "draft {count}"' in (await browser.do("click", query="Next")).text


async def test_an_editor_below_the_screen_is_read_whole(browser, visit):
    await visit("""<p style="height: 300vh">Notes</p><div class=CodeMirror id=root><textarea></textarea>1 if
    </div><script>root.CodeMirror = {isReadOnly: () => false, getValue: () => "if a:\\n  b"}</script>""")

    assert "if a:\n  b" in (await browser.do("read")).text


async def test_an_editor_that_inserts_a_paste_a_moment_later_gets_it_once(browser, visit):
    await visit("""<div id=own contenteditable aria-label=Body style="white-space: pre">old</div><script>
    own.onpaste = ({clipboardData}) => {
      const text = clipboardData.getData("text/plain");
      const bin = own.appendChild(document.createElement("div"));
      getSelection().collapse(bin);
      setTimeout(() => {
        own.textContent = bin.innerText || text;
        getSelection().collapse(own.firstChild, own.textContent.length) }) }</script>""")

    assert (await browser.do("set_value", query="Body", value="One\nTwo")).effect == "confirmed"


async def test_a_part_of_a_time_that_takes_only_keys_gets_keys(browser, site, visit):
    await visit("""<div role=spinbutton aria-label=Minute contenteditable onkeydown="if (event.key < 10) {
      textContent = (textContent + event.key).slice(-2); record(textContent); return false }">00</div>""")

    await browser.do("set_value", query="Minute", value="30")

    assert "30" in site.events


async def test_what_an_editor_answers_is_only_data(browser, visit):
    await visit("""<div class=CodeMirror id=root><textarea aria-label=Source></textarea>shown</div><script>
    root.CodeMirror = {isReadOnly: () => false, getValue: () => ({length: 1e9}),
      getCursor() { throw 1 }}</script>""")

    assert (await browser.call("set_value", query="Source", value="x", timeout_ms=0)).result.get(
        "effect"
    ) != "confirmed"


@pytest.mark.parametrize(
    "html",
    ["<label>Notes</label>{}", "<div><label><input type=checkbox hidden><b>Notes</b></label></div><p>{}"],
)
async def test_a_plain_button_after_a_label_is_not_pressed(browser, site, visit, html):
    await visit(html.format('<button onclick="record(1)">Delete</button>'))

    reply = await browser.call("set_value", query='text "Notes"', value="Cherry")

    assert (reply.error[1], site.events) == ("no", [])


async def test_a_slider_that_takes_no_keys_is_dragged(browser, site, visit):
    await visit("""<div style="position: relative; width: 400px; height: 20px"><p role=slider id=thumb
      aria-label=Volume aria-valuemin=0 aria-valuemax=100 aria-valuenow=10 onmousedown="isHeld = true"
      style="position: absolute; margin: 0 -8px; width: 16px; height: 16px; left: 10%"></div><script>
    onmousemove = ({x}) => window.isHeld && (thumb.style.left = `${thumb.ariaValueNow = (x - 6) / 4 | 0}%`);
    onmouseup = () => record(thumb.ariaValueNow, isHeld = false)</script>""")

    reply = await browser.do("set_value", query="Volume", value="73")

    assert (reply.effect, site.events[-1]) == ("confirmed", "73")


async def test_a_time_is_picked_in_columns_and_a_click_outside_closes_them(browser, site, visit):
    await visit("""<input aria-label=Start id=start readonly style="cursor: pointer" value=00:00>
    <div id=popup hidden style="position: absolute; height: 90px"></div><script>
    const parts = ["00", "00"], cell = (_, at) => `<li>${`${at}`.padStart(2, 0)}`;
    popup.innerHTML = [24, 60].map((length, at) => `<ul style="float: left; height: 90px; overflow: auto"
      onclick="parts[${at}] = event.target.textContent">${Array.from({length}, cell).join("")}</ul>`
    ).join("");
    onclick = ({target}) => {
      popup.hidden = target != start && !popup.contains(target);
      start.value = parts.join(":");
      if (popup.hidden) record(start.value);
    }</script>""")

    reply = await browser.do("set_value", query="Start", value="14:30")

    assert (reply.effect, site.events) == ("confirmed", ["14:30"])
