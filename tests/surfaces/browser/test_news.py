"""A reply tells what is new, once, and what it leaves out can still be reached."""

import re

import pytest

pytestmark = pytest.mark.anyio

LINKS = "".join(f"<a href=# onclick=\"record('{name} on ' + document.title)\">{name}</a> " for name in "ABCD")
NAV = f"<nav aria-label=Site><button onclick=\"record('out')\">Log out</button> {LINKS}</nav>"


def record_page(title):
    buttons = "<button>Edit</button><button>Delete</button><button>Copy</button>"
    return f"<title>{title}</title>{NAV}<main><h1>{title}</h1>{buttons}"


def ref_in(reply, name):
    return next(
        each["ref"] for each in reply.result["observations"][0]["elements"] if each.get("name") == name
    )


async def test_a_sites_header_is_one_line_whose_refs_work_but_the_contents_refs_end(browser, site, visit):
    first = await visit(record_page("One"))

    for title in ("Two", "Three"):
        reply = await browser.do("browser_navigate", url=site.page(record_page(title), f"/{title}"))
        assert 'navigation "Site": 6 lines as before' in reply.lines
    await browser.do("click", target=ref_in(first, "B"))
    await browser.do("verify", that=f"{ref_in(first, 'Site')} > {ref_in(first, 'Log out')}")

    assert site.events == ["B on Three"]
    assert (await browser.call("verify", that=f"{ref_in(first, 'B')} gone")).error[0] == "CONDITION_FAILED"
    assert (await browser.call("click", target=ref_in(first, "Delete"))).error == ("STALE_ELEMENT", "no")
    assert 'link "D"' in (await browser.do("browser_observe")).text


async def test_what_is_drawn_anew_in_another_wrapper_is_no_change(browser, site, visit):
    first = await visit(f"""<title>App</title><div id=app>{NAV}</div><p id=note>Idle</p><button onclick="
      app.innerHTML = `<section><div>${{app.innerHTML}}</div></section>`;
      note.textContent = 'Done'">Go</button>""")

    reply = await browser.do("click", query="Go")
    await browser.do("click", target=ref_in(first, "C"))

    assert [line.split('"')[1] for line in reply.lines[1:]] == ["Go", "Done"]
    assert site.events == ["C on App"]


async def test_our_own_scrolling_is_one_line_and_hides_no_change(browser, visit):
    rows = "".join(f"<p>Order {n} <button onclick='this.remove()'>Ship {n}</button></p>" for n in range(200))
    await visit(f"<div id=bar style='position: fixed; right: 0'></div>{rows}")
    await browser.do("browser_evaluate", script="void bar.append('Offline')")

    reply = await browser.do("click", query="Ship 150")

    assert '+ text "Offline"' in reply.lines
    assert re.search(r'^- web_\d+ button "Ship 150"$', reply.text, re.M)
    assert re.fullmatch(r"more: \d+ lines came into view as the target was scrolled to", reply.lines[-1])
    assert len(reply.lines) == 6


async def test_a_batch_tells_a_value_and_a_table_once(browser, visit):
    rows = "".join(f"<tr><td>Tea {n}<td>{n}" for n in range(9))
    await visit(f"""<input aria-label=Name oninput="echo.value = value"><input id=echo aria-label=Echo>
      <button onclick="list.hidden = false">Show</button><table id=list hidden>{rows}</table>""")
    steps = [{"do": "set_value", "query": "Name", "value": "Ada"}, {"do": "click", "query": "Show"}]

    reply = await browser.do("batch", steps=[*steps, {"do": "read", "query": "table"}])

    assert (reply.text.count("Ada"), reply.text.count("Tea 5")) == (1, 1)
    assert 'textbox "Echo" = "Ada"' in reply.text
    assert len(reply.result["changes"][0]["lines"]) == 13


async def test_like_nameless_lines_are_counted_and_can_be_reached(browser, site, visit):
    days = "".join(
        f"<button class=day style='height: 9px' onclick='record({n})'></button>" for n in range(365)
    )
    reply = await visit(f"{days}<p>Recent work")
    first = int(re.search(r'button hint="day": 365 like it, web_(\d+) to', reply.text)[1])

    await browser.do("click", target=f"web_{first + 100}")

    assert (site.events, reply.lines[-1]) == ([100], 'text "Recent work"')
    assert (await browser.do("resolve", query='button hint="day"')).result["matches"]["unshown"] == 355


async def test_what_the_action_was_about_comes_first_and_is_never_cut(browser, visit):
    fill = "wall.innerHTML = [...Array(90).keys()].map((n) => `<div>${n} ${'w '.repeat(50)}`).join('</div>')"
    await visit(f"""<div id=wall style='font: 4px/5px serif'></div>
      <label><input type=checkbox onclick="{fill}"> All</label>""")

    reply = await browser.do("click", query="All")

    assert re.fullmatch(r'~ web_\d+ checkbox "All" focused checked', reply.lines[1])
    assert reply.result["changes"][0]["unshown"] > 0


async def test_read_gives_the_main_content_as_a_person_would_copy_it(browser, visit):
    await visit(f"""{NAV}<div>Saved</div><main><p>One<p>Two</p><div><div>Left</div><div>Right</div></div>
      <div style='display: flex'><div>Total</div><div>40</div></div></main><footer>Imprint</footer>""")

    content = (await browser.do("read")).result["content"]

    assert content["text"] == "Saved\n\nOne\n\nTwo\n\nLeft\nRight\nTotal 40"
    assert "navigation, contentinfo" in content["note"]
    assert (await browser.do("read", query="contentinfo")).result["content"]["text"] == "Imprint"


async def test_resolve_gives_an_exact_match_alone(browser, visit):
    await visit("<h2><a href=#>Prices</a></h2><a href=#>Price list</a>")

    matches = (await browser.do("resolve", query="Prices")).result["matches"]

    assert ([each["role"] for each in matches["exact"]], matches["near"]) == (["link"], [])


@pytest.mark.parametrize(
    "later",
    [
        "setTimeout(work, 5)",
        "requestAnimationFrame(() => requestAnimationFrame(work))",
        "kept(work, 5)",
        "{ const { port1, port2 } = new MessageChannel(); port1.onmessage = work; port2.postMessage(0) }",
        "{ new ResizeObserver(work).observe(note); note.style.height = '50px' }",
    ],
    ids=["timer", "frames", "kept timer", "message", "observer"],
)
async def test_a_page_that_has_put_work_off_is_not_taken_for_idle(browser, visit, later):
    await visit(f"""<p id=note>Ready</p><button id=go>Go</button><script>const kept = setTimeout.bind(window);
      const work = () => note.textContent = "Refused";
      go.onclick = () => {{ note.textContent = "Saved"; {later} }}</script>""")

    assert '~ text "Refused"' in (await browser.do("click", query="Go")).lines


async def test_a_batch_that_ends_in_a_wait_tells_of_the_page_after_it(browser, visit):
    await visit("""<p id=old>Draft</p>
    <button onclick="textContent = 'Deleting'; setTimeout(() => old.remove(), 1500)">Delete</button>""")

    steps = [{"do": "click", "query": "Delete"}, {"do": "wait", "until": 'text "Draft" gone'}]

    assert '- text "Draft"' in (await browser.do("batch", steps=steps)).lines


@pytest.mark.heavy
async def test_a_restless_part_that_comes_to_rest_tells_only_what_differs_from_what_was_shown(browser, visit):
    await visit("""<button onclick="clearInterval(timer); board.lastChild.textContent = 'Done'">Stop</button>
    <div id=board><p>Prices</p></div><script>let rounds = 0;
    const cells = Array.from({length: 9}, () => board.appendChild(document.createElement("p")));
    const timer = setInterval(() => cells[rounds % 9].textContent = rounds++, 50)</script>""")
    await browser.do(
        "browser_evaluate", script="new Promise((done) => setInterval(() => rounds > 20 && done()))"
    )
    await browser.do("browser_observe")

    replies = [await browser.do("click", query="Stop")]
    while "Done" not in replies[-1].text:
        replies.append(await browser.do("click", query="Stop"))

    assert [each.text for each in replies if "Prices" in each.text] == []
