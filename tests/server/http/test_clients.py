"""Two clients of one `serve --http`."""

import contextlib

import pytest
from mcp_computer_use.model.errors import ComputerError
from mcp_computer_use.server.http.clients import SILENCE_S, Clients
from starlette.datastructures import Headers

from tests.harness import until
from tests.server.http.servers import bridged, over_http, post, running

pytestmark = pytest.mark.anyio

TAKEN = ("POLICY_DENIED", "no")
SESSION, NAMED = {"Mcp-Session-Id": "first"}, {"Computer-Client": "first"}


@pytest.mark.parametrize(
    ("first", "still_open", "ended", "seconds", "is_free"),
    [
        (SESSION, None, None, SILENCE_S - 1, False),
        (SESSION, None, None, SILENCE_S, True),
        (SESSION, "GET", None, 86_400, False),
        (SESSION, "POST", None, 86_400, False),
        (SESSION, None, "GET", 0, True),
        (SESSION, None, "DELETE", 0, True),
        (NAMED, None, None, SILENCE_S - 1, False),
        (NAMED, None, "GET", 0, True),
        (NAMED | SESSION, None, "DELETE", 0, False),
    ],
)
async def test_the_computer_is_free_once_its_client_has_gone(first, still_open, ended, seconds, is_free):
    now, starts = [0], []
    clients, first, second = Clients(lambda: now[0]), Headers(first), Headers({"Mcp-Session-Id": "second"})

    async def start_over():
        starts.append(True)

    async def call(headers):
        try:
            with clients.request("POST", headers):
                await clients.admit(headers, start_over)
        except ComputerError as error:
            return error.failure.code

    await call(first)
    with clients.request(ended or "POST", first):
        pass
    with clients.request(still_open, first) if still_open else contextlib.nullcontext():
        now[0] += seconds
        assert (await call(second), len(starts)) == ((None, 1) if is_free else ("POLICY_DENIED", 0))
    now[0] += SILENCE_S
    assert [await call(first), await call(first)] == ["STALE_ELEMENT" if is_free else None, None]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with running(home, "serve", "--http", "0", COMPUTER_FLOW_DIR=str(home / "flows")) as server:
        server.home = home
        yield server


@pytest.mark.heavy
@pytest.mark.parametrize("way", ["auto", "legacy", "connect"])
async def test_a_second_client_is_refused_and_later_finds_the_work_but_no_refs(server, site, way):
    def client():
        return (
            bridged(server.url, server.home)
            if way == "connect"
            else over_http(server.url, server.home, mode=way)
        )

    async def is_served(computer):
        return not (await computer.call("windows")).is_error

    mine = site.page("<input aria-label=Note id=note><button onclick=record(note.value)>Go</button>")
    async with client() as second:
        async with client() as first:
            await until(lambda: is_served(first))
            await first.do("flow", action="start")
            await first.do("browser_navigate", url=mine, new_page=True)
            refused = [
                await second.call("browser_navigate", url=site.page("<button>Go</button>", "/theirs")),
                await second.call("flow", action="start"),
                await second.call("click", query="Go"),
            ]
            await first.do("set_value", query="Note", value="unsaved")
            await first.do("click", target=(ref := await first.ref("Go")))
            await first.do("flow", action="save", name=way)
        assert [(each.error, "another client" in each.text) for each in refused] == [(TAKEN, True)] * 3

        await until(lambda: is_served(second))
        assert (await second.call("click", target=ref)).error == ("ELEMENT_NOT_FOUND", "no")
        assert (await second.call("flow", action="save", name="empty")).is_error
        await second.do("browser_observe")
        await second.do("click", query="Go")

    (flow,) = server.home.glob(f"flows/{way}.*")
    assert (mine in flow.read_text(), "Note" in flow.read_text()) == (True, True)
    assert (site.events, "GET /theirs" in site.requests) == (["unsaved"] * 2, False)


async def test_a_request_with_no_session_is_served_only_under_a_name(server):
    meta = {"protocolVersion": "2026-07-28", "clientCapabilities": {}}
    params = {"_meta": {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": params}
    headers = {"Mcp_Protocol_Version": "2026-07-28", "Mcp_Method": "tools/list"}

    nameless = await post(server.url, message, **headers)
    named = await post(server.url, message, Computer_Client="mine", **headers)

    assert (nameless.status_code, "Computer-Client" in nameless.text) == (400, True)
    assert (named.status_code, "computer_observe" in named.text) == (200, True)
