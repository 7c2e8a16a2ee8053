"""Navigation, tabs, logs and scripts."""

import asyncio

import pytest

from tests.harness import PATIENCE_MS

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


def scope(reply):
    return reply.result["observations"][0]["scope"]


async def test_an_address_without_a_scheme_is_opened(browser, site, visit):
    site.page("<title>Home</title>Hello")

    reply = await browser.call("browser_navigate", url=f" localhost:{site.server_port} ")

    assert reply.effect == "confirmed"
    assert reply.lines[1:] == [f'{scope(reply)["ref"]} "Home" url="{site.other_url}/"', 'text "Hello"']


async def test_a_failed_load_names_its_cause_and_the_next_works(browser, site, visit, closed_port):
    refused = await browser.call("browser_navigate", url=f"127.0.0.1:{closed_port}")
    silent = await browser.call("browser_navigate", url=site.held("/silent", "never"), timeout_ms=1)

    assert refused.error == silent.error == ("NAVIGATION_FAILED", "yes")
    assert refused.lines[0].endswith("net::ERR_CONNECTION_REFUSED")
    assert "no answer" in silent.lines[0]
    assert (await browser.call("browser_navigate", url=site.page("Fine"))).effect == "confirmed"


@pytest.mark.parametrize("html", ["No such order", ""])
async def test_an_error_page_is_shown_with_its_status_and_confirms_nothing(browser, site, visit, html):
    site.routes["/order"] = lambda request: request.answer(html, 404)

    reply = await browser.call("browser_navigate", url=f"{site.url}/order")

    assert (reply.effect, scope(reply)["attributes"]) == (
        "changed",
        {"url": f"{site.url}/order", "status": "404"},
    )
    assert (html or "HTTP ERROR 404") in reply.text


@pytest.mark.parametrize("by_script", [False, True])
async def test_a_redirect_is_followed_and_confirms_nothing(browser, site, visit, by_script):
    login = site.page("Log in", "/login")
    if by_script:
        account = site.page("<script>location = '/login'</script>", "/account")
    else:
        account = site.page("", "/account", 302, Location=login)

    reply = await browser.call("browser_navigate", url=account)

    assert (reply.effect, scope(reply)["attributes"]["url"]) == ("changed", login)


async def test_a_link_and_the_history_are_followed(browser, site, visit):
    site.page("Second", "/2")
    await visit('<a href="/2">First</a>')

    clicked = await browser.call("click", query="First")
    replies = [await browser.call("browser_navigate", url=word) for word in ("back", "Forward", "reload")]
    beyond = await browser.call("browser_navigate", url="forward")

    assert (clicked.effect, clicked.lines[-1]) == ("changed", 'text "Second"')
    assert [(reply.effect, reply.lines[-1].split('"')[1]) for reply in replies] == [
        ("confirmed", name) for name in ("First", "Second", "Second")
    ]
    assert (beyond.error, site.requests.count("GET /2")) == (("NAVIGATION_FAILED", "no"), 3)


async def test_a_link_to_a_slow_page_is_unknown_until_that_arrives(browser, site, visit):
    await visit(f'<a href="{site.held("/slow", "go on", "Arrived")}">Go</a>')

    reply = await browser.call("click", query="Go", timeout_ms=0)
    site.note("go on")

    assert (reply.effect, "still loading" in reply.lines[1]) == ("unknown", True)
    await browser.do("wait", until="Arrived", timeout_ms=PATIENCE_MS)


async def test_a_page_that_could_not_be_read_on_arrival_is_the_scope_all_the_same(browser, site, visit):
    site.held("/hold", "go on")
    await visit("""<button onclick="record('earlier')">Go</button>""")
    reply = await visit(
        """<button onclick="record('later')">Go</button>
        <script>const held = new XMLHttpRequest(); held.open("GET", "/hold", false); held.send()</script>""",
        timeout_ms=2_000,
    )
    site.note("go on")

    await browser.do("click", query="Go")

    assert (reply.effect, site.events) == ("unknown", ["go on", "later"])


async def test_a_page_that_failed_to_load_is_the_scope_all_the_same(browser, site, visit, closed_port):
    await visit("""<button onclick="record('earlier')">Go</button>""")
    failed = await browser.call("browser_navigate", url=f"http://127.0.0.1:{closed_port}", new_page=True)

    clicked = await browser.call("click", query='button "Go"')

    assert (failed.error, clicked.is_error, site.events) == (("NAVIGATION_FAILED", "yes"), True, [])


async def test_a_new_page_tells_its_status_or_that_it_failed_to_load(browser, site, visit, closed_port):
    site.page("<p>Nothing here</p>", "/missing", 404)
    await visit(f"""<a href="/missing" target="_blank">Missing</a>
        <a href="http://127.0.0.1:{closed_port}" target="_blank">Dead</a>""")
    opener = (await browser.do("browser_pages")).result["pages"][-1]["ref"]

    assert 'status="404"' in (await browser.do("click", query="Missing")).text
    assert "it failed to load" in (await browser.do("click", query="Dead", within=opener)).text


async def test_a_window_that_is_opened_in_place_is_not_awaited_as_a_new_page(browser, site, visit):
    site.page("<h1>Next</h1>", "/next")
    await visit("""<button onclick="window.open('/next', '_self')">Go</button>""")

    reply = await browser.call("click", query="Go")

    assert (reply.effect, reply.lines[-1].startswith('heading "Next"')) == ("changed", True)


@pytest.mark.parametrize(
    "opening", ["""href="#" onclick="open('/pop', '', 'popup')\"""", 'href="/pop" target="_blank"']
)
async def test_a_new_page_takes_over_and_its_opener_after_it(browser, site, visit, opening):
    site.page(
        """<title>Log in</title><button onclick="record('allowed'); window.close()">Allow</button>""", "/pop"
    )
    first = scope(
        await visit(f'<title>Shop</title><a {opening}>Open</a><input onkeydown="record(1)" autofocus>')
    )

    opened = await browser.do("click", query="Open")
    listed = await browser.do("browser_pages")
    popup = scope(opened)["ref"]
    closed = await browser.call("click", query="Allow", expect=f"{popup} gone")

    assert [(page["title"], page.get("states")) for page in listed.result["pages"][-2:]] == [
        ("Shop", None),
        ("Log in", ["active"]),
    ]
    assert (closed.effect, f'- {popup} "Log in" closed' in closed.lines) == ("confirmed", True)
    assert (await browser.call("key", keys="a", within=popup)).error == ("PAGE_NOT_FOUND", "no")
    assert scope(await browser.do("browser_observe"))["ref"] == first["ref"]
    assert site.events == ["allowed"]


async def test_a_page_that_spins_holds_up_no_other_and_can_be_left(browser, site, visit):
    calm = scope(
        await browser.do("browser_navigate", url=site.page("Calm", "/calm").replace(site.url, site.other_url))
    )
    spinning = scope(
        await visit("""<button onclick="setTimeout(() => { record('spin'); for (;;); }, 400)">Go</button>""")
    )
    await browser.call("click", query="Go")
    site.await_event("spin")
    frozen = asyncio.ensure_future(browser.call("browser_observe", within=spinning["ref"]))

    await browser.do("browser_observe", within=calm["ref"])
    await browser.do("browser_pages")

    assert not frozen.done()
    assert (await frozen).error == ("NOT_RESPONDING", "no")
    left = await browser.call("browser_navigate", url=f"{site.url}/calm", within=spinning["ref"])
    assert left.effect == "confirmed"


async def test_logs_are_bounded_quoted_and_newest_last(browser, site, visit):
    await visit(
        """<script>
      for (let n = 1; n <= 600; n++) console.log(n);
      console.warn("two\\nlines");
      fetch("/missing").then(() => { document.body.append("Done"); throw new TypeError("oops"); });
    </script><p>Busy</p>""",
        expect="Done",
    )

    console, network = [await browser.do("browser_logs", kind=kind) for kind in ("console", "network")]

    assert console.lines[0].startswith("more: 10")
    messages = [line for line in console.lines if line.startswith(("warning", "error"))]
    assert messages[0] == r'warning "two\nlines"'
    assert 'error "Uncaught (in promise) TypeError: oops"' in messages[1:]
    requests = [line.partition(" request=")[0] for line in network.lines]
    assert requests == [f'GET 200 "{site.url}/"', f'GET 404 "{site.url}/missing"']


async def test_a_new_page_reports_its_first_requests(browser, site, visit):
    site.routes["/app.js"] = lambda request: request.answer("", Content_Type="text/javascript")

    # The load races with the start of listening, so one page would prove little.
    for _ in range(12):
        await visit('<p>Lab</p><script src="/app.js"></script>')

        assert f'GET 200 "{site.url}/app.js"' in (await browser.do("browser_logs", kind="network")).text


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("secret + 1", "42"),
        ("const a = await Promise.resolve(2); ({ a, b: new Set([1n]) })", '{"a":2,"b":["1"]}'),
        ("async () => document.title", '"T"'),
        ("void 0", "undefined"),
    ],
)
async def test_a_script_runs_in_the_pages_own_world(browser, site, visit, script, value):
    await visit("""<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">
      <title>T</title><script>let secret = 41</script>""")

    assert (await browser.do("browser_evaluate", script=script)).text == f"value = {value}"


async def test_a_script_gets_its_target_and_its_failures_are_told(browser, site, visit):
    site.page('<button id="deep">Go</button>', "/frame")
    await visit(f'<iframe src="{site.other_url}/frame"></iframe>', expect="Go")

    reply = await browser.do("browser_evaluate", script="(it) => it.id", target=await browser.ref("Go"))
    thrown = await browser.call("browser_evaluate", script="nothing.here")
    endless = await browser.call("browser_evaluate", script="for (;;);", timeout_ms=200)
    long = await browser.do("browser_evaluate", script="'ab '.repeat(1e6)")

    assert reply.text == 'value = "deep"'
    assert thrown.error == endless.error == ("SCRIPT_FAILED", "yes")
    assert thrown.lines[0] == "SCRIPT_FAILED: ReferenceError: nothing is not defined"
    assert len(long.text) < 12_200


async def test_what_held_before_confirms_no_action_that_left_the_document_in_place(browser, site, visit):
    site.routes["/list.bin"] = lambda request: request.answer("1", **{"Content-Disposition": "attachment"})
    page = scope(await visit("Ready <input aria-label=Name value=Ada>"))["ref"]

    replies = [
        await browser.do("scroll", target=page, expect="Ready"),
        await browser.do("browser_navigate", url=f"{site.url}/list.bin", expect="Ready"),
        kept := await browser.do("set_value", query="Name", value="Ada", expect="Ready"),
    ]
    reloaded = await browser.do("browser_navigate", url="reload", expect="Ready")

    assert [reply.effect for reply in replies] == ["unchanged", "changed", "confirmed"]
    assert not [reply.text for reply in replies if reply.result.get("came_to_hold")]
    assert ("observations" in kept.result, reloaded.result["came_to_hold"]) == (False, True)


async def test_a_batch_with_a_script_is_not_confirmed(browser, visit):
    await visit("Ready")

    steps = [{"do": "verify", "that": "Ready"}, {"do": "browser_evaluate", "script": "document.write(1)"}]

    assert (await browser.call("batch", steps=steps)).effect == "unknown"


async def test_a_page_cannot_pass_for_a_window_by_its_title(mock, site):
    window = (await mock.do("observe")).result["observations"][0]["scope"]["ref"]
    await mock.do("browser_navigate", url=site.page(f"<title>{window}</title>Paid"))

    assert (await mock.call("verify", that="Paid", within=window)).error == ("CONDITION_FAILED", "no")
    closings = [await mock.do("browser_close") for _ in range(2)]
    assert [reply.result.get("route") for reply in closings] == ["system", None]


async def test_a_status_is_not_told_of_an_address_that_a_script_has_gone_on_to(browser, site, visit):
    site.page("<p>Nothing here</p>", "/missing", 404)
    await visit('<a href="/missing">Missing</a>')
    await browser.do("click", query="Missing")
    before = await browser.do("browser_observe")
    await browser.do("browser_evaluate", script="history.pushState(0, '', '/saved')")

    after = await browser.do("browser_observe")

    assert ['status="404"' in each.lines[0] for each in (before, after)] == [True, False]
