"""What a site's developer asks of `browser_logs`."""

import json
import re

import pytest

pytestmark = pytest.mark.anyio


def number_of(path, log):
    return int(re.search(rf'{path}[^"]*" request=(\d+)', log.text)[1])


async def test_a_failure_has_its_body_and_any_request_its_headers_without_credentials(browser, visit, site):
    failure = {"error": "no such plan", "echo": "c00kie-value", "access_token": "t0ken-value"}
    site.routes["/order"] = lambda request: request.answer(
        json.dumps(failure), 422, Set_Cookie="n=fresh-value; Path=/"
    )
    await visit("""<script>document.cookie = "s=c00kie-value"</script>
    <button onclick="fetch('/order?api_key=key-value&page=2', { method: 'POST',
      headers: { Authorization: 'Bearer bearer-value', 'X-Plan': 'gold' },
      body: JSON.stringify({ plan: 'gold', password: 'typed-value' }) })
      .then((answer) => answer.text())">Order""")

    await browser.do("click", query="Order")
    log = await browser.do("browser_logs", kind="network")
    details = await browser.do("browser_logs", request=number_of("/order", log))

    assert "no such plan" in log.text
    for words in (
        "x-plan: gold",
        "s=[hidden]",
        "Bearer [hidden]",
        "n=[hidden]; Path=/",
        "page=2",
        "no such plan",
    ):
        assert words in details.text
    assert json.loads(details.result["log"]["entries"][-1]["text"])["error"] == "no such plan"
    assert "-value" not in log.text + details.text + json.dumps([log.result, details.result])


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ("word " * 4_000, "has 20,000 characters, of which 8,000 are shown"),
        ("word " * 300_000, "has 1,500,000 bytes, and none over 1,000,000 is kept"),
        (b"\xff\xfe\x00", "3 bytes that are not text"),
    ],
    ids=["long", "huge", "binary"],
)
async def test_a_body_that_is_not_shown_whole_says_why(browser, visit, site, body, note):
    site.routes["/data"] = lambda request: request.answer(body, Content_Type="application/octet-stream")
    await visit(
        "<script>fetch('/data').then((a) => a.arrayBuffer()).then(() => document.title = 'Got')</script>",
        expect='page "Got"',
    )

    log = await browser.do("browser_logs", kind="network")
    details = await browser.do("browser_logs", request=number_of("/data", log))
    unknown = await browser.call("browser_logs", request=999)

    assert (note in details.text, len(details.text) < 10_000) == (True, True)
    assert unknown.error == ("INVALID_ARGUMENT", "no")


async def test_objects_are_expanded_and_an_action_tells_of_its_uncaught_error(browser, visit, site):
    site.routes["/app.js"] = lambda request: request.answer("\nfunction save(cart) { cart.items.push(1) }")
    await visit("""<script src=/app.js></script><button onclick="save({})">Save</button><button>Idle</button>
    <script>const own = { cart: { items: [{ id: 1, tags: new Set(["a"]) }] }, token: "t0ken",
      get trap() { record("got") } };
    own.self = own; console.log("state", own, 5, null, undefined, true)</script>""")

    saved = await browser.do("click", query="Save")
    idle = await browser.do("click", query="Idle")
    log = await browser.do("browser_logs")

    logged, thrown = log.result["log"]["entries"]
    assert (
        logged["text"]
        == 'state {cart: {items: [{id: 1, tags: ["a"]}]}, token: "[hidden]", self: …} 5 null undefined true'
    )
    assert thrown["text"].startswith("Uncaught TypeError: Cannot read properties of undefined")
    assert (thrown["stack"][0], len(thrown["stack"])) == (f"save {site.url}/app.js:2:34", 2)
    assert re.search(r'note: the page threw "Uncaught TypeError: .* at save \S+/app.js:2:34"', saved.text)
    assert ("threw" in idle.text, site.events) == (False, [])


async def test_a_message_that_repeats_is_one_line_and_a_missing_file_is_named(browser, visit, site):
    site.routes["/logo.png"] = lambda request: request.answer("", 404)
    await visit("<script>for (let n = 0; n < 20; n++) console.warn('Retrying')</script><img src=/logo.png>")

    log = await browser.do("browser_logs")

    assert ('warning "Retrying": 20 times' in log.lines, '/logo.png"' in log.text) == (True, True)
