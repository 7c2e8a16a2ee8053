"""Pages that tempt a reply to claim more than it saw, or an action to do more than was asked."""

import io

import pytest
from PIL import Image

pytestmark = pytest.mark.anyio

VIRTUAL_LIST = """<h1>Threads</h1><p id=wait>Loading</p><button onclick="wait.remove()">Done</button>
<button onclick="pane.scrollTop = 4000">Archive</button>
<div id=pane style="height:300px; overflow:auto; position:relative"><div style="height:20000px"></div></div>
<script>
const rows = Array.from({length: 10}, () => pane.appendChild(document.createElement("div")));
(pane.onscroll = () => rows.forEach((row, at) => {
  const number = (pane.scrollTop / 40 | 0) + at;
  row.style = `position:absolute; height:40px; top:${number * 40}px`;
  row.textContent = `Thread ${number}`;
}))();
</script>"""
EDITOR = """<div style="position:relative; width:400px; height:100px">
<textarea id=keys aria-label=Terminal style="position:absolute; width:1px; height:1px; opacity:0"
 oninput="shown.textContent += value; value = ''"></textarea><pre id=shown>first line</pre></div>"""


async def await_in_page(browser, condition):
    await browser.do(
        "browser_evaluate", script=f"new Promise((done) => setInterval(() => {condition} && done()))"
    )


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<input aria-label=Name oninput=\"value.length == 4 && record(confirm('Discard?'))\">", "Confirm"),
        (
            """<input aria-label=Name oninput="value.length == 4 && ask.showModal()">
            <dialog id=ask aria-label=Exists>
            <button onclick="record('overwritten')">Overwrite</button></dialog>""",
            "Exists",
        ),
        (
            """<input aria-label=Name oninput="value.length == 4 && erase.focus()">
            <button id=erase onclick="record('erased')">Delete account</button>""",
            "Delete account",
        ),
    ],
    ids=["a prompt", "a dialog", "a button"],
)
async def test_enter_is_held_back_from_what_the_text_brought_up(browser, visit, site, html, cause):
    await visit(html)

    reply = await browser.call("type", query="Name", text="plan", submit=True)

    assert (reply.error, site.events) == (("NOT_ACTIONABLE", "yes"), [])
    assert "Enter was held back" in reply.lines[0]
    assert cause in reply.lines[0]


@pytest.mark.parametrize(
    "row", ["<table><tr><td id=job><td id=clock><td>", "<ul><li><span id=job></span> <span id=clock></span>"]
)
async def test_a_clock_in_a_row_does_not_excuse_another_job(browser, visit, site, row):
    await visit(
        row
        + """<button onclick="record(number)">Cancel</button>
    <script>let number = 12, ticks = 0;
    setInterval(() => { job.textContent = `Job ${number}`; clock.textContent = `at ${++ticks}` }, 50)
    </script>"""
    )
    await await_in_page(browser, "ticks > 10")
    ref = await browser.ref("Cancel")
    await browser.do("click", target=ref)
    await browser.do("browser_evaluate", script="number++")
    await browser.do("wait", until='"Job 13*"')

    assert ((await browser.call("click", target=ref)).error, site.events) == (("STALE_ELEMENT", "no"), [12])


@pytest.mark.heavy
async def test_a_page_too_long_to_search_has_no_only_match(browser, visit, site):
    cells = "<td>a<td>b<td>c<td>d<td>e<td><button {} onclick='record(1)'>Delete</button>"
    rows = "".join("<tr>" + cells.format("" if number in (3, 6400) else "disabled") for number in range(6500))
    await visit(f"<table>{rows}</table>")

    reply = await browser.call("click", query='button "Delete"')

    assert (reply.error, site.events) == (("AMBIGUOUS_TARGET", "no"), [])


@pytest.mark.parametrize("debounce_ms", [0, 300])
@pytest.mark.parametrize(("status", "first_word"), [(204, "confirmed"), (500, "VALUE_MISMATCH")])
async def test_a_value_waits_for_its_write(browser, visit, site, debounce_ms, status, first_word):
    site.routes["/save"] = lambda request: (site.await_event("late"), request.answer(status=status))
    await visit(f"""<input type=checkbox id=box aria-label=Alerts><script>
    async function save() {{
      setTimeout(record, {1400 if status == 500 else 100}, "late");
      box.checked = (await fetch("/save", {{method: "POST"}})).ok;
    }}
    box.onchange = {debounce_ms} ? () => setTimeout(save, {debounce_ms}) : save</script>""")

    reply = await browser.call("set_value", query="Alerts", value="true")

    assert (reply.text.partition(":")[0], site.events) == (first_word, ["late"])
    assert (f'POST "{site.url}/save" failed with 500' in reply.text) == (status == 500)


async def test_a_write_that_outlasts_the_timeout_is_told_and_polls_and_beacons_are_not(browser, visit, site):
    site.held("/never", "never")
    site.page("", "/poll")
    await visit("""<script>
    setInterval(() => fetch("/poll", {method: "POST"}).then(() => polls.textContent++), 50)</script>
    <p>Polls: <span id=polls>0</span>
    <input type=checkbox aria-label=Quick onchange="navigator.sendBeacon('/never')">
    <input type=checkbox aria-label=Slow onchange="fetch('/never', {method: 'PUT'})">""")
    await await_in_page(browser, "polls.textContent > 5")

    quick = await browser.do("set_value", query="Quick", value="true")
    slow = await browser.do("set_value", query="Slow", value="true", timeout_ms=300)

    assert (quick.effect, quick.result.get("notes")) == ("confirmed", None)
    assert (slow.effect, slow.result["notes"]) == ("changed", [f'PUT "{site.url}/never" is still under way'])


async def test_enter_confirms_nothing_while_the_texts_own_write_is_open(browser, visit, site):
    site.held("/never", "never")
    await visit("""<input aria-label=Name oninput="fetch('/never', {method: 'POST'})"
    onkeydown="if (event.key == 'Enter') done.hidden = false"><p id=done hidden>Sent</p>""")

    reply = await browser.do("type", query="Name", text="A", submit=True, expect="Sent", timeout_ms=300)

    assert (reply.effect, "is still under way" in reply.text) == ("changed", True)


async def test_a_highlight_spares_no_click_and_proves_nothing(browser, visit, site):
    await visit("""<ul role=listbox aria-label=Colour onclick="record(event.target.textContent)">
    <li role=option class=active>Red</li><li role=option>Blue</li></ul>""")

    assert (await browser.do("verify", that='option "Red" selected')).effect == "unknown"
    assert ((await browser.do("set_value", query="Colour", value="Red")).effect, site.events) == (
        "unknown",
        ["Red"],
    )


DATE = """<input id=date aria-label=Date value=2030-03-12><button onclick="record(held)">Run</button>
<script>let held = date.value; date.onkeydown = (e) => { if (e.key == "Enter") held = date.value };
date.onblur = () => date.value = held</script>"""
SET_DATE = {"do": "set_value", "query": "Date", "value": "1 Jan 2031"}


async def test_text_that_goes_with_the_focus_is_not_confirmed_and_stops_a_batch(browser, visit, site):
    await visit(DATE)
    run = {"do": "click", "query": "Run"}

    for _ in range(2):
        reply = await browser.do("set_value", query="Date", value="1 Jan 2031")
        assert (reply.effect != "confirmed", "gives this text up" in reply.text) == (True, True)
    assert (await browser.call("batch", steps=[SET_DATE, run])).error == ("VALUE_MISMATCH", "yes")
    await browser.do("batch", steps=[SET_DATE, {"do": "key", "keys": "enter"}, run])

    assert site.events == ["1 Jan 2031"]


async def test_a_date_that_goes_with_the_focus_is_committed(browser, visit, site):
    await visit(DATE)

    reply = await browser.do("set_value", query="Date", value="2031-01-01")
    await browser.do("click", query="Run")

    assert (reply.effect, site.events) == ("confirmed", ["2031-01-01"])


async def test_a_combo_box_that_takes_only_its_options_is_confirmed_only_with_one(browser, visit, site):
    await visit("""<input id=box role=combobox aria-label=City onmousedown="list.hidden = false"
    onblur="value = city"><ul id=list role=listbox hidden>
    <li role=option onmousedown="box.value = city = 'Bern'; list.hidden = true; return false">Bern</ul>
    <button onclick="record(city)">Book</button><script>var city = ""</script>""")

    reply = await browser.do("set_value", query="City", value="Bern")
    await browser.do("click", query="Book")

    assert (reply.effect, site.events) in [("confirmed", ["Bern"]), ("changed", [""])]


@pytest.mark.parametrize(
    "html",
    [
        """<input aria-label=Date onfocus="calendar.hidden = false" onblur="record('left')">
        <div id=calendar hidden style="position:absolute; height:99px; width:99px">March 2030</div>""",
        """<p ondblclick="innerHTML = '<input aria-label=Date onblur=record(1)>'; firstChild.focus()">
        Edit</p>""",
    ],
    ids=["a picker", "an inline editor"],
)
async def test_what_would_close_keeps_the_focus_and_is_not_confirmed(browser, visit, site, html):
    await visit(html)
    await browser.call("click", query="Edit", count=2)

    reply = await browser.do("set_value", query="Date", value="1 Jan 2031")

    assert (reply.effect, "still being edited" in reply.text, site.events) == ("changed", True, [])


async def test_a_field_that_is_rebuilt_at_each_key_takes_all_of_a_value(browser, visit, site):
    await visit("""<p id=holder oninput="draw(event.target.value)"></p>
    <button onclick="record(held)">Send</button><script>let held;
    const draw = (text) => holder.innerHTML = `<input aria-label=Count value="${held = text}">`;
    draw("")</script>""")

    await browser.do(
        "batch",
        steps=[{"do": "set_value", "query": "Count", "value": "12"}, {"do": "click", "query": "Send"}],
    )

    assert site.events == ["12"]


async def test_a_rebuilt_field_that_gives_its_text_up_is_not_confirmed(browser, visit):
    await visit("""<p id=holder oninput="draw(event.target.value)"></p><script>const draw = (text) =>
    holder.innerHTML = `<input aria-label=Count value="${text}" onblur="value = ''">`; draw("")</script>""")

    assert (await browser.do("set_value", query="Count", value="12")).effect != "confirmed"


async def test_a_batch_stops_where_a_value_is_lost(browser, visit, site):
    await visit("""<input id=city aria-label=City><input aria-label=Country oninput="city.value = ''">
    <button onclick="record('sent')">Send</button>""")
    steps = [{"do": "set_value", "query": name, "value": "x"} for name in ("City", "Country")]

    reply = await browser.call("batch", steps=[*steps, {"do": "click", "query": "Send"}])

    assert (reply.error, site.events) == (("VALUE_MISMATCH", "yes"), [])
    assert "step 2 of 3: web" in reply.lines[0]
    assert '"City" has lost the value of step 1' in reply.lines[0]


async def test_a_radio_button_may_give_way_to_another_but_not_to_a_field(browser, visit):
    await visit("""<input type=radio name=size id=small aria-label=Small>
    <input type=radio name=size aria-label=Large>
    <input aria-label=Country oninput="small.checked = true">""")
    small, large = ({"do": "click", "query": name} for name in ("Small", "Large"))

    chosen = await browser.do("batch", steps=[large, small])
    reset = await browser.do("batch", steps=[large, {"do": "set_value", "query": "Country", "value": "x"}])

    assert (chosen.effect, reset.effect) == ("confirmed", "changed")
    assert '"Large" has lost the value of step 1' in reset.text


async def test_select_all_may_give_way_to_one_of_its_boxes(browser, visit):
    await visit("""<input type=checkbox id=all aria-label=All
    onclick="for (const box of document.getElementsByName('row')) box.checked = checked">
    <div onclick="window.all.checked = false"><input type=checkbox name=row aria-label=Ada>
    <input type=checkbox name=row aria-label=Bo></div>""")
    values = {"All": True, "Bo": False}

    reply = await browser.do(
        "batch", steps=[{"do": "set_value", "query": name, "value": value} for name, value in values.items()]
    )

    assert (reply.effect, '"All" has lost the value of step 1' in reply.text) == ("changed", True)


async def test_a_batch_tells_of_a_choice_that_a_field_has_cleared(browser, visit):
    await visit("""<ul role=listbox aria-label=Delivery onclick="post.ariaSelected = true">
    <li role=option id=post aria-selected=false>Post</ul>
    <input aria-label=Country oninput="post.ariaSelected = false">""")
    values = {"Delivery": "Post", "Country": "x"}

    reply = await browser.do(
        "batch", steps=[{"do": "set_value", "query": name, "value": value} for name, value in values.items()]
    )

    assert (reply.effect, '"Post" has lost the value of step 1' in reply.text) == ("changed", True)


async def test_rows_that_are_not_drawn_are_neither_gone_nor_new(browser, visit):
    opened = await visit(VIRTUAL_LIST)

    assert 'shown="part"' in opened.text
    assert (await browser.call("verify", that='text "Thread 400" gone')).error == ("CONDITION_FAILED", "no")
    assert (await browser.do("click", query="Archive", expect='text "Thread 101"')).effect == "changed"
    # What was seen outside the list is judged as ever.
    assert (await browser.do("click", query="Done", expect='text "Loading" gone')).effect == "confirmed"
    assert (await browser.do("verify", that="dialog gone")).effect == "confirmed"


@pytest.mark.parametrize(
    ("html", "note"),
    [
        ("<div role=grid aria-rowcount=500><div role=row><span role=gridcell>1</div></div>", "only the rows"),
        (EDITOR, "only the lines in its view"),
        ("<canvas width=900 height=600></canvas>", "canvas"),
        (
            "<script>onload = () => { let at = document.body; for (let n = 0; n < 700; n++)"
            " at = at.appendChild(document.createElement('div')); at.textContent = 'Far' }</script>",
            "600 levels",
        ),
    ],
    ids=["a grid", "an editor", "a canvas", "deep nesting"],
)
async def test_a_read_says_what_it_leaves_out(browser, visit, html, note):
    await visit(f"<h1>Report</h1>{html}")

    assert note in (await browser.do("read")).result["content"]["note"]
    assert (await browser.call("verify", that='text "Far" gone')).error == ("CONDITION_FAILED", "no")


async def test_a_scanned_pdf_is_not_taken_for_an_empty_page(browser, site):
    document = io.BytesIO()
    Image.new("RGB", (200, 200)).save(document, "PDF")
    site.routes["/invoice.pdf"] = lambda request: request.answer(
        document.getvalue(), Content_Type="application/pdf"
    )
    await browser.do("browser_navigate", url=f"{site.url}/invoice.pdf")

    assert (await browser.call("verify", that='text "Invoice" gone')).error == ("CONDITION_FAILED", "no")
    assert "may be a scan" in (await browser.do("read")).result["content"]["note"]


async def test_a_long_list_with_a_set_height_is_whole(browser, visit):
    await visit(
        f"<ul style='height:300px; overflow:auto'>{'<li>Entry' * 80}</ul><div style='height:3000px'></div>"
    )

    assert "note" not in (await browser.do("read")).result["content"]


async def test_an_editors_hidden_field_is_not_held_to_its_text(browser, visit):
    await visit(EDITOR)

    typed = await browser.do("type", query="Terminal", text=" ls")

    assert (typed.effect, "first line ls" in typed.text) == ("changed", True)
    assert (await browser.call("select_text", text="first", query="first*")).error == ("UNSUPPORTED", "no")
    assert (await browser.call("set_value", query="Terminal", value="ls")).error[0] == "UNSUPPORTED"


async def test_a_mask_and_a_late_value_are_no_mismatch(browser, visit):
    await visit("""<input aria-label=Phone
    oninput="value = value.replace(/^(\\d{3})(\\d{3})(\\d{4})$/, '+1 ($1) $2-$3')">
    <input type=checkbox aria-label=Late
    onclick="setTimeout(() => checked = true, 1100); return false">""")

    assert (await browser.do("set_value", query="Phone", value="5551234567")).effect == "changed"
    assert (await browser.do("set_value", query="Late", value="true")).effect == "confirmed"


async def test_a_change_that_no_line_shows_is_not_unchanged(browser, visit):
    await visit("""<button onclick="classList.toggle('ticked')">bug</button>
    <button onclick="classList.add('is-focused')">Dead</button>""")

    assert (await browser.do("click", query="bug")).effect == "unknown"
    assert (await browser.do("click", query="Dead")).effect == "unchanged"


async def test_a_feed_that_one_click_has_started_is_no_effect_of_the_next(browser, visit):
    await visit("""<button onclick="draw(); setInterval(draw, 60)">Start</button><button>Dead</button>
    <div id=feed></div><script>let rounds = 0;
    const draw = () => feed.innerHTML = ["a", "b", "c"].map((own) => `<p>${own} ${rounds++}`).join("")
    </script>""")
    await browser.do("click", query="Start")
    await await_in_page(browser, "rounds > 15")

    assert (await browser.do("click", query="Dead")).effect == "unknown"


@pytest.mark.heavy
async def test_a_dead_button_on_a_restless_page_changes_nothing_even_if_it_stalls(browser, visit):
    await visit("""<button onclick="for (const end = Date.now() + 700; Date.now() < end; );">Dead</button>
    <p id=rounds>0</p><div id=board style="columns: 20"></div><script>
    const cells = Array.from({length: 4000}, () => board.appendChild(document.createElement("div")));
    setInterval(() => {
      rounds.textContent++;
      for (let n = 0; n < 50; n++) cells[Math.random() * 4000 | 0].textContent = Math.random() * 1000 | 0;
    }, 50)</script>""")
    await await_in_page(browser, "rounds.textContent > 20")
    await browser.do("browser_observe")

    reply = await browser.do("click", query="Dead")

    assert (reply.effect, "keeps changing by itself" in reply.text, len(reply.text) < 500) == (
        "unknown",
        True,
        True,
    )


async def test_a_request_is_a_condition(browser, visit, site):
    site.routes["/orders"] = lambda request: request.answer(status=201)
    await visit(
        """<button onclick="fetch('/orders?draft=1', {method: 'POST'})">Order</button><button>Dead</button>"""
    )
    placed = 'request "POST */orders" = "2*"'

    ordered = await browser.do("click", query="Order", expect=placed)

    assert (ordered.effect, f'request "POST {site.url}/orders" = "201"' in ordered.lines) == (
        "confirmed",
        True,
    )
    assert (await browser.do("verify", that=placed)).effect == "confirmed"
    refused = await browser.call(
        "click", query="Order", expect='request "POST */orders" = "4*"', timeout_ms=200
    )
    assert (refused.error, '= "201"' in refused.text) == (("CONDITION_FAILED", "yes"), True)
    assert (await browser.call("click", query="Dead", expect=placed, timeout_ms=200)).error[
        0
    ] == "CONDITION_FAILED"


@pytest.mark.parametrize("event", ["input", "blur"])
@pytest.mark.parametrize(
    "later",
    [
        "for (let turn = 0; turn < 50; turn++) await null",
        "const {port1, port2} = new MessageChannel; "
        "await new Promise((go) => { port1.onmessage = go; port2.postMessage(0) })",
        "await scheduler.yield()",
    ],
    ids=["promises", "a message", "a task"],
)
async def test_text_that_is_taken_back_without_a_timer_is_not_confirmed(browser, visit, event, later):
    await visit(f"""<input aria-label=Name id=own><script>
    own.addEventListener("{event}", async () => {{ {later}; own.value = "Bob" }})</script>""")

    assert (await browser.call("set_value", query="Name", value="Ada")).error == ("VALUE_MISMATCH", "yes")
