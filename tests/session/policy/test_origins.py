"""COMPUTER_ALLOW_ORIGINS. The outside is a second site on loopback, which counts every connection."""

import pytest

from tests.harness import PATIENCE_MS, connect, until
from tests.site.server import Site

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


class Outside(Site):
    connections = 0

    def verify_request(self, *_):
        self.connections += 1
        return True


@pytest.fixture
def outside():
    with Outside() as site:
        yield site


def sockets_to(*urls):
    """A script that records once each WebSocket has ended, from the page and from a worker."""
    addresses = [f"{url.replace('http', 'ws')}/socket" for url in urls]
    return f"""<script>
        const tried = () =>
            Promise.all({addresses}.map((url) => new Promise((end) => new WebSocket(url).onclose = end)));
        const script = new Blob([`(${{tried}})().then(() => postMessage(0))`]);
        const worker = new Worker(URL.createObjectURL(script));
        worker.onmessage = () => tried().then(() => record("sockets"));
    </script>"""


async def test_nothing_leaves_the_allowed_origins(tmp_path, site, outside):
    site.routes["/away"] = lambda request: request.answer(status=302, Location=outside.url)
    page = f"""<link rel="preconnect" href="{outside.url}"><input aria-label="Draft">
        <a href="{outside.url}">Link</a> <a href="/away">Redirect</a> <a href="{site.other_url}/x">Alias</a>
        <a href="{outside.url}" target="_blank">Tab</a>
        <button onclick="window.open('/away')">Pop-up</button>
        <form action="{outside.url}" method="post"><button>Post</button></form>
        <button onclick="fetch('{outside.url}').catch(() => record('failed'))">Fetch</button>
        <iframe src="{outside.url}"></iframe> <img src="{outside.url}/a.png">
        {sockets_to(outside.url, site.url)}"""
    async with connect(tmp_path, COMPUTER_ALLOW_ORIGINS=f"{site.url}/, *.example.com") as computer:
        opened = await computer.do("browser_navigate", url=site.page(page))
        await computer.do("set_value", query="Draft", value="kept")

        for url in [outside.url, "data:text/html,hi", "example.com", f"https://{site.url[7:]}"]:
            assert (await computer.call("browser_navigate", url=url)).error == ("POLICY_DENIED", "no")
        assert (await computer.call("browser_navigate", url=f"{site.url}/away")).error == (
            "POLICY_DENIED",
            "yes",
        )
        for name in ["Link", "Redirect", "Alias", "Tab", "Pop-up", "Post"]:
            assert (await computer.call("click", query=name)).error == ("POLICY_DENIED", "yes"), name
        await computer.do("click", query="Fetch")

        await until(lambda: {"failed", "sockets"} <= set(site.events))
        assert (outside.connections, site.requests.count("GET /socket")) == (0, 2)
        assert "GET /x" not in site.requests
        assert f"note: blocked what the page loads from {outside.url}: not allowed" in opened.lines
        assert len((await computer.do("browser_pages")).result["pages"]) == 1
        await computer.do("verify", that='textbox "Draft" = "kept"')


async def test_a_wait_that_fails_says_that_the_page_was_kept_from_leaving(tmp_path, site, outside):
    page = site.page(f"""<button onclick="setTimeout(() => location = '{outside.url}', 1000)">Pay</button>""")
    async with connect(tmp_path, COMPUTER_ALLOW_ORIGINS=site.url) as computer:
        await computer.do("browser_navigate", url=page)
        left = await computer.call("click", query="Pay", expect="Paid", timeout_ms=8000)

        assert left.error == ("POLICY_DENIED", "yes")
        assert f"kept from going to {outside.url}" in left.text


async def test_a_page_that_a_stored_service_worker_serves_is_closed_and_logins_stay(tmp_path, site, outside):
    slow_to_close = "Stored<script>onpagehide = () => { while (true); }</script>"
    worker = f"""onfetch = (event) =>
        event.respondWith(new Response("{slow_to_close}", {{headers: {{"Content-Type": "text/html"}}}}))"""
    outside.routes["/worker.js"] = lambda request: request.answer(worker, Content_Type="text/javascript")
    installer = outside.page("""<body><script>
        navigator.serviceWorker.register("/worker.js");
        navigator.serviceWorker.ready.then(() => document.body.append("Installed"));
    </script>""")
    login = site.page("Welcome", "/login", Set_Cookie="user=ada")
    home = site.page(f"""<script>record(document.cookie)</script>
        <a href="{outside.url}">Link</a> <a href="{outside.url}" target="_blank">Tab</a>
        <button onclick="setTimeout(() => location = '{outside.url}', 1500)">Later</button>""")
    async with connect(tmp_path) as earlier:
        await earlier.do("browser_launch", profile="work")
        await earlier.do("browser_navigate", url=installer, expect="Installed")
        await earlier.do("browser_close")

    async with connect(tmp_path, COMPUTER_ALLOW_ORIGINS=site.url) as computer:
        await computer.do("browser_launch", profile="work")
        await computer.do("browser_navigate", url=login)
        for name, closed in [("Link", "page_1"), ("Later", "page_2"), ("Tab", "page_4")]:
            await computer.do("browser_navigate", url=home)
            left = await computer.call("click", query=name, expect="Stored", timeout_ms=PATIENCE_MS)
            pages = (await computer.do("browser_pages")).result["pages"]

            assert (left.error, 'text "Stored"' in left.text) == (("POLICY_DENIED", "yes"), False), name
            assert [page["ref"] for page in pages] == ["page_3"] * (name == "Tab")
            assert f"{closed} was closed" in left.text
        await until(lambda: site.events == ["user=ada"] * 3)


async def test_with_a_proxy_only_the_allowed_origins_reach_it(tmp_path, site, outside):
    page = f'<img src="{outside.url}/a.png">{sockets_to(outside.url)}'
    site.page(page, f"{site.other_url}/")
    site.routes[f"{site.other_url}/record"] = site.routes["/record"]
    settings = {"COMPUTER_ALLOW_ORIGINS": site.other_url, "COMPUTER_BROWSER_PROXY": site.url}
    async with connect(tmp_path, **settings) as computer:
        await computer.do("browser_navigate", url=site.other_url)

        await until(lambda: "sockets" in site.events)
        assert outside.connections == 0
        assert not [request for request in site.requests if str(outside.server_port) in request]
