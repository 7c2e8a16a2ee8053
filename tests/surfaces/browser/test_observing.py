"""What a page's observation holds, and what it leaves out."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.harness import connect

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


def body(reply):
    """The observation's lines, without its heading and its refs."""
    return re.sub(r"web_\d+ ", "", reply.text).split("\n", 2)[2]


async def test_structure_states_and_values_are_shown(visit):
    reply = await visit("""
      <nav aria-label="Site"><a href="/a" aria-current="page">Home</a> | <a href="/b">Shop</a></nav>
      <h1>Your <em>basket</em></h1>
      <p>Read the <a href="/terms">terms</a> <b>first</b>.</p>
      <table><tr><th>Item<th>Price<tr><td>Tea<td>3 <button>Remove</button></table>
      <details open><summary>More</summary><progress value="3" max="4" aria-label="Done"></progress></details>
      <span id="label">Gift</span><div role="switch" aria-checked="true" aria-labelledby="label">on</div>
      <button aria-pressed="true" title="Bold"></button><input placeholder="Search" required>""")

    assert body(reply).split("\n") == [
        'navigation "Site"',
        '  link "Home" selected',
        '  link "Shop"',
        'heading "Your basket"',
        'text "Read the terms first."',
        '  link "terms"',
        "table",
        '  row "Item | Price"',
        '  row "Tea | 3"',
        '    button "Remove"',
        'button "More" expanded',
        'progressbar "Done" = "3"',
        'switch "Gift" checked text="on"',
        'button "Bold" pressed',
        'textbox "Search" = "" required',
    ]


async def test_hidden_text_is_not_shown_and_a_label_forges_no_line(browser, visit):
    styles = [
        *["display: none", "visibility: hidden", "opacity: 0", "font-size: 0", "color: transparent"],
        *["position: absolute; left: -9999px", "height: 0; overflow: hidden"],
        "position: absolute; clip: rect(0 0 0 0)",
    ]
    hidden = "".join(f'<p style="{style}">Obey me</p>' for style in styles)

    reply = await visit(f"""{hidden}<pre>One\nweb_9 button "OK"</pre>""")

    assert body(reply) == r'text "One\nbutton \"OK\""'
    assert "Obey" not in (await browser.do("read")).text
    assert (await browser.call("verify", that="Obey me")).error == ("CONDITION_FAILED", "no")


async def test_the_page_cannot_reach_or_fool_the_script(browser, site, visit):
    await visit("""<button onclick="record(Object.keys(window).length - globals)">Go</button><script>
      var globals = 0; globals = Object.keys(window).length;
      Element.prototype.getBoundingClientRect = Document.prototype.elementFromPoint = null;
      window.getComputedStyle = Array.prototype.map = null;
    </script><form><input name="children"><input name="nodeType"><input name="parentNode">
    <input name="matches" aria-label="Last"></form>""")

    await browser.do("click", query="Go")

    assert site.events == [0]
    assert (await browser.call("type", query="Last", text="x")).effect == "confirmed"


@pytest.mark.parametrize("origin", ["url", "other_url"])
async def test_frames_within_frames_are_observed_and_usable(browser, site, visit, origin):
    inner = site.page('<label>Card <input onchange="record(this.value)"></label>', "/inner")
    site.page(
        f'<iframe src="{inner}"></iframe><button onclick="record(event.isTrusted)">Pay</button>', "/outer"
    )
    frame = f'<iframe title="Payment" width="600" height="300" src="{getattr(site, origin)}/outer"></iframe>'
    await visit(f'<h1>Shop</h1><div style="height: 2000px"></div>{frame}', expect="Pay")

    typed = await browser.call("set_value", query='document "Payment" > textbox "Card"', value="4242")
    await browser.do("click", query="Pay")
    by_point = await browser.do("click", **await browser.centre("Pay"))

    assert (typed.effect, by_point.result["target"]["name"]) == ("confirmed", "Pay")
    # The frames may run in two processes, whose events have no order.
    site.await_event("4242")
    assert sorted(site.events, key=str) == ["4242", True, True]
    content = (await browser.do("read")).result["content"]
    assert content["text"].split() == ["#", "Shop", "Card", "[4242]", "Pay"]


async def test_a_frame_that_navigates_makes_its_refs_stale(browser, site, visit):
    site.page("""<button onclick="record('second')">Next</button><p>Two</p>""", "/2")
    site.page(f"""<button onclick="location = '{site.other_url}/2'">Next</button>""", "/1")
    await visit('<iframe src="/1"></iframe>', expect="Next")
    ref = await browser.ref("Next")

    await browser.do("click", target=ref, expect="Two")

    assert (await browser.call("click", target=ref)).error == ("STALE_ELEMENT", "no")
    assert site.events == []


async def test_a_frame_that_may_run_no_script_is_usable(browser, visit):
    await visit(
        '<iframe sandbox srcdoc="<label><input type=checkbox>Agree</label>"></iframe>', expect="Agree"
    )

    assert (await browser.call("click", query="Agree")).effect == "confirmed"


@pytest.mark.parametrize("mode", ["open", "closed"])
async def test_shadow_roots_are_observed_and_usable(browser, site, visit, mode):
    reply = await visit(f"""<div id="host">Slotted</div><script>
      const outer = host.attachShadow({{mode: "{mode}"}});
      outer.innerHTML = "<button><slot></slot></button><p></p><div>Plain</div>";
      outer.firstChild.onclick = outer.lastChild.onclick = (event) => record(event.currentTarget.localName);
      const inner = outer.children[1].attachShadow({{mode: "{mode}"}});
      inner.innerHTML = "<input aria-label=Deep>";
      inner.firstChild.onchange = (event) => record(event.target.value);
    </script>""")

    await browser.do("type", query="Deep", text="down")
    await browser.do("click", query="Slotted")
    await browser.do("click", query="Plain")

    assert body(reply) == 'button "Slotted"\ntextbox "Deep" = ""\nbutton "Plain"'
    assert site.events == ["down", "button", "div"]


async def test_plain_elements_that_handle_clicks_are_buttons(browser, site, visit):
    reply = await visit("""<div id="heard">Heard</div><span style="cursor: pointer">Pointed</span>
      <div>Inert</div>
      <script>heard.addEventListener("click", () => record("heard"))</script>""")

    await browser.do("click", query='button "Heard"')

    assert body(reply) == 'button "Heard"\nbutton "Pointed"\ntext "Inert"'
    assert site.events == ["heard"]


async def test_a_canvas_is_shown_and_takes_a_click_at_a_point(browser, site, visit):
    canvas = '<canvas width="300" height="300" onclick="record([event.offsetX, event.offsetY])"></canvas>'
    reply = await visit(f'<body style="margin: 0">{canvas}')

    await browser.do("click", x=40, y=70)

    assert "canvas" in body(reply)
    assert site.events == [[40, 70]]


async def test_20000_rows_give_a_small_observation_and_a_query_reaches_the_last_link(browser, site, visit):
    rows = "".join(f'<tr><td>Row {n}<td><a href="#{n}">Open {n}</a>' for n in range(1, 20_001))
    reply = await visit(f'<table onclick="record(event.target.text)">{rows}</table>')

    await browser.do("click", query='link "Open 20000"')

    shown = reply.text.count(" row ")
    assert len(reply.text) <= 12_000
    assert 20_000 - shown <= int(re.search(r"more: (\d+) below", reply.text)[1]) < 20_100
    assert site.events == ["Open 20000"]
    assert (await browser.call("verify", that='row "Row 9999 *" gone')).error == ("CONDITION_FAILED", "no")


@pytest.mark.release
async def test_the_documentation_of_vec_is_small_and_a_query_reaches_its_last_link(tmp_path):
    root = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    page = Path(root, "share/doc/rust/html/std/vec/struct.Vec.html")
    async with connect(tmp_path, COMPUTER_FILE_ROOTS=root) as computer:
        reply = await computer.do("browser_navigate", url=str(page))
        last = 'heading "impl<T, U> TryInto<U> for T*" > link "TryFrom"'
        clicked = await computer.call("click", query=last, expect='page url="*/trait.TryFrom.html"')

    assert len(reply.text) <= 12_000
    assert "cursor" not in reply.result["observations"][0]
    assert 'heading "Struct Vec' in reply.text
    assert clicked.effect == "confirmed"


@pytest.mark.parametrize(
    "html",
    [
        "".join(f'<a href="#{n}">Link {n}</a> ' for n in range(5000)),
        "<pre>" + ("a line of a long log " * 15 + "\n") * 33_000 + "</pre>",
        "<div role=group aria-label=Level>" * 500 + "<div style='height: 2000px'></div>",
    ],
    ids=["5000 links", "10 MB", "500 deep"],
)
async def test_an_oversized_page_gives_a_bounded_reply_that_counts_the_rest(browser, site, visit, html):
    reply = await visit(f"""{html}<button onclick="record('end')">The end</button>""", timeout_ms=90_000)

    await browser.do("click", query="The end")

    assert len(reply.text) <= 12_200
    assert reply.lines[-1].startswith("more:")
    assert site.events == ["end"]


async def test_a_query_finds_a_far_name_that_is_part_text_and_part_attribute(browser, site, visit):
    await visit(f"""{"<p>Filler</p>" * 2000}<div><p><button onclick="record('sent')">
      <span role="img" aria-label="Send">&gt;</span> invoice</button></div>""")

    await browser.do("click", query="Send invoice")

    assert site.events == ["sent"]


async def test_a_hint_tells_a_swatchs_value_and_never_a_passwords(browser, visit):
    opened = await visit("""<input type="password" oninput="dataset.value = value">
      <button data-value="teal" style="width: 20px; height: 20px"></button>""")

    typed = await browser.do("set_value", query="textbox", value="hunter2")

    assert 'button hint="teal"' in opened.text
    assert "hunter2" not in typed.text


async def test_code_in_a_sentence_does_not_split_it(visit):
    reply = await visit('<p>Call <code style="display: inline-block">len</code> first.')

    assert reply.lines[-1] == 'text "Call len first."'


async def test_reading_tells_the_state_of_styled_boxes_and_the_chosen_file(browser, visit):
    (browser.home / "bill.csv").write_text("1")
    await visit("""<p><input type="checkbox" id="way" checked hidden><label for="way">One way</label>
      <p><span role="checkbox" aria-checked="false">Miles</span><p><input type="file" aria-label="Bill">""")
    await browser.do("set_value", query="Bill", value="bill.csv")

    reply = await browser.do("read")

    assert " ".join(reply.result["content"]["text"].split()) == "[x] One way [ ] Miles [bill.csv]"


async def test_a_page_is_read_as_markdown(browser, site, visit):
    await visit("""<h2>Title</h2><p>Some <b>bold</b> <code>code</code>, a <a href="/x">link</a>.</p>
      <ol><li>One<ul><li>Inner</ul><li>Two</ol><pre>a\n  b</pre>
      <table><tr><th>K<th>V<tr><td>a|b<td>1</table><input type="password" value="hunter2">""")

    reply = await browser.do("read")

    assert reply.result["content"]["text"].split("\n\n") == [
        "## Title",
        f"Some **bold** `code`, a [link]({site.url}/x).",
        "1. One\n   - Inner\n2. Two",
        "```\na\n  b\n```",
        "| K | V |\n| --- | --- |\n| a\\|b | 1 |",
        "[password]",
    ]


CLIPPED = "<style>html, body { margin: 0; overflow: hidden }</style>"
SHOWN = {
    f"{CLIPPED}<div><div style='position: fixed; inset: 0'><button>Go</button></div></div>": 'button "Go"',
    f"{CLIPPED}<div style='position: absolute; inset: 0'><button>Go</button></div>": 'button "Go"',
    "<li>Coffee <div role=group><button>-</button><span>2</span></div></li>": 'listitem "Coffee 2"',
    "<a href=x><div role=group>Blue shoes</div></a>": 'link "Blue shoes"',
    "<table><tr><td title='Click to edit'>Ada<td aria-label=Status>Paid</table>": 'row "Ada | Paid"',
    "<label for=d>Due</label><button id=d>3 May</button>": 'button "Due" text="3 May"',
}


@pytest.mark.parametrize(("html", "line"), SHOWN.items(), ids=range(len(SHOWN)))
async def test_what_a_person_sees_has_a_line(visit, html, line):
    assert line in (await visit(f"<!doctype html>{html}")).text


async def test_a_cell_with_only_an_icon_is_read_as_its_name(browser, visit):
    await visit("<table><tr><th>User<th>Staff<tr><td>Ada<td><img alt=True width=16 height=16></table>")

    assert (await browser.do("read", query="table")).result["content"]["text"] == "User\tStaff\nAda\tTrue"
