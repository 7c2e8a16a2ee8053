"""What a server lets a watcher do, and what a pause does to its calls."""

import contextlib
import json
from multiprocessing.connection import Client

import pytest
from mcp_computer_use.server.watch.channel import Ended, Refused, running_servers
from mcp_computer_use.server.watch.messages import Input, Request

from tests.harness import PATIENCE_MS, connect

pytestmark = pytest.mark.anyio

HOLD = Request(do="hold")


@pytest.fixture
def watched(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)

    @contextlib.asynccontextmanager
    async def watched(**settings):
        async with connect(tmp_path, "mock", **settings) as host:
            (link,) = running_servers()
            yield host, link

    return watched


def key(keys):
    return Request(do="input", input=Input(do="key", within="desktop", arguments={"keys": keys}))


async def test_a_pause_stops_a_batch_lets_a_wait_go_on_and_holds_a_new_call_back(watched):
    def name(value):
        return {"do": "set_value", "query": "Name", "value": value, "within": "Form"}

    until = {"until": 'textbox "Name" = "Cy"', "within": "Form", "timeout_ms": PATIENCE_MS}
    async with watched() as (host, link):
        batch = await host.begin("batch", steps=[name("Ada"), {"do": "wait", **until}, name("Bob")])
        waiting = await host.begin("wait", **until)
        with await link.keep(HOLD):
            stopped = await batch
            held = await host.begin("batch", steps=[name("Cy")])
            assert (held.progress[0], waiting.done()) == ("paused by the person", False)

        assert (stopped.error, len(stopped.result["steps"])) == (("USER_ACTIVE", "yes"), 1)
        assert [(await each).effect for each in (held, waiting)] == ["confirmed", "confirmed"]


async def test_a_flow_does_not_read_what_comes_during_a_pause(watched, tmp_path):
    steps = [{"do": "read", "query": "Never there", "within": "Form", "as": "{{word}}"}]
    (tmp_path / "flows").mkdir()
    (tmp_path / "flows/look.yaml").write_text(json.dumps({"version": 2, "steps": steps}))
    async with watched(COMPUTER_FLOW_DIR=str(tmp_path / "flows")) as (host, link):
        flow = await host.begin("flow", action="run", name="look")
        with await link.keep(HOLD):
            assert (await flow).error == ("USER_ACTIVE", "no")


async def test_the_steps_hold_no_login_and_no_input_of_a_flow(watched):
    async with watched(COMPUTER_ALLOW_ORIGINS="http://127.0.0.1") as (host, link):
        await host.call("flow", action="run", name="none", inputs={"pin": "hunter2"})
        await host.call("browser_navigate", url="https://ada:hunter2@shop.example")
        await host.call("clipboard", text="hunter2")
        steps = (await link.ask(Request(do="news")))["steps"]

    assert (len(steps), "pin" in str(steps), "hunter2" in str(steps)) == (3, True, False)


async def test_input_needs_the_key_and_a_pause_and_keeps_to_read_only_mode(watched, tmp_path):
    async with watched(COMPUTER_READ_ONLY="1") as (_, link):
        with Client(link.address), pytest.raises(Ended):
            await link.model_copy(update={"key": "another"}).ask(HOLD)
        with pytest.raises(Refused, match="take over first"):
            await link.ask(key("a"))
        with await link.keep(HOLD), pytest.raises(Refused, match="read-only"):
            await link.ask(key("a"))
        (record,) = tmp_path.glob(".local/state/mcp-computer-use/servers/*")
        assert record.stat().st_mode & 0o777 == 0o600

    assert running_servers() == []
