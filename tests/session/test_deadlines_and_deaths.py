"""Cancellation, progress, limits, and parts that freeze or die."""

import asyncio
import json
import os
import re
import signal
import subprocess

import pytest

from tests.harness import (
    PATIENCE_MS,
    SERVER,
    await_exit,
    bare_environment,
    connect,
    descendants_of,
    launched,
    pid_of,
    until,
)
from tests.site.order_form import started

pytestmark = [pytest.mark.anyio, pytest.mark.heavy]


@pytest.mark.parametrize("app", ["gtk3", "page"], indirect=True)
async def test_a_cancelled_batch_sends_nothing_later_and_holds_up_no_call(computer, app):
    steps = [{"do": "click", "query": name, "timeout_ms": 600_000} for name in ["Submit", "Soon", "Idle"]]
    batch = await computer.begin("batch", steps=steps)
    await until(lambda: "step 2 of 3: computer_click" in batch.progress)

    batch.cancel()

    await computer.do("set_value", query="Name", value="Ada")
    app.ask("relabel", "Preview", "Soon")
    await computer.do("click", query="Submit")
    assert app["events"] == ["Submit", "Submit"]


@pytest.mark.parametrize("app", ["qt", "page"], indirect=True)
async def test_cancelled_typing_stops(computer, app):
    await computer.do("click", query='tab "Pads"')
    await computer.do("click", query="Left pad")
    typing = asyncio.ensure_future(computer.call("type", text="a" * 500_000))
    await until(lambda: "Left pad key a" in app["events"])

    typing.cancel()

    await computer.do("key", keys="b", timeout_ms=PATIENCE_MS)
    await computer.do("key", keys="c")
    assert app["events"][-1] == "Left pad key c"
    assert len(app["events"]) < 500_000


@pytest.mark.parametrize("app", ["page"], indirect=True)
async def test_a_page_gets_the_end_of_a_press_that_was_cancelled(computer, app):
    await computer.do("click", query='tab "Pads"')
    app.ask("hold_presses", app.site.held("/held", "cancelled"))
    click = await computer.begin("click", query="Left pad", modifiers=["shift"])
    await until(lambda: "GET /held" in app.site.requests)

    click.cancel()
    await computer.do("browser_pages")
    app.site.note("cancelled")

    await until(lambda: "Left pad release shift+inside" in app["events"])
    await computer.do("click", query="Right pad")
    assert app["events"][-1] == "Right pad release inside"


async def test_a_menu_that_a_cancelled_action_had_opened_is_closed(computer):
    async with launched(computer, "gtk4") as app:
        click = await computer.begin(
            "batch",
            steps=[{"do": "click", "query": 'menuitem "File" > menuitem "Never"', "timeout_ms": 600_000}],
        )
        await computer.do("wait", until='menuitem "New"', timeout_ms=PATIENCE_MS)

        click.cancel()

        await computer.do("click", query="Submit")
        assert app["events"] == ["Submit"]


@pytest.mark.parametrize("toolkit", ["gtk3", "page"])
async def test_what_is_frozen_is_not_responding_within_a_short_timeout_and_gets_nothing(tmp_path, toolkit):
    async with connect(tmp_path) as computer, started(computer, toolkit) as app:
        below = descendants_of(pid_of("mcp-computer-use", tmp_path))
        frozen = [pid for pid, command in below.items() if "--type=renderer" in command] or [app.pid]
        for pid in frozen:
            os.kill(pid, signal.SIGSTOP)

        reply = await computer.call("click", query="Submit", timeout_ms=1000)

        for pid in frozen:
            os.kill(pid, signal.SIGCONT)
        assert reply.error == ("NOT_RESPONDING", "no")
        assert "within 1 s" in reply.text or "within 1000 ms" in reply.text
        await computer.do("click", query="Idle")
        assert app["events"] == ["Idle"]


async def test_a_frozen_runtime_is_ended_so_that_it_sends_nothing_later(mock):
    runtime = pid_of("computer-runtime", mock.home)
    os.kill(runtime, signal.SIGSTOP)

    assert (await mock.call("click", query="Submit")).error == ("RUNTIME_UNAVAILABLE", "unknown")

    await_exit(runtime)
    assert 'text "Ready"' in (await mock.do("observe")).lines


async def test_a_call_that_hangs_is_cut_off_at_its_deadline(mock):
    await mock.do("set_value", query="Hangs", value=True, within="Faults")

    reply = await mock.call("set_value", query="Name", value="a", within="Mock form", timeout_ms=0)

    assert (reply.error, "cut off after 15 s" in reply.text) == (("NOT_RESPONDING", "unknown"), True)
    assert (await mock.call("click", query="Submit", within="Mock form")).effect == "changed"


async def test_after_the_accessibility_bus_has_died_old_refs_are_stale_and_new_windows_work(tmp_path):
    async with connect(tmp_path) as computer, launched(computer, "gtk3") as old:
        ref = await computer.ref("Submit")
        os.kill(old.pid, signal.SIGSTOP)
        waiting = await computer.begin("wait", until="Never", timeout_ms=PATIENCE_MS)
        launcher = pid_of("at-spi-bus-launcher", tmp_path)
        (bus,) = [pid for pid, command in descendants_of(launcher).items() if "dbus-daemon" in command]

        os.kill(bus, signal.SIGKILL)
        await_exit(launcher)
        os.kill(old.pid, signal.SIGCONT)

        assert (await waiting).error == ("RUNTIME_UNAVAILABLE", "no")
        async with launched(computer, "gtk3", "New") as new:
            assert (await computer.call("click", target=ref)).error == ("STALE_ELEMENT", "no")
            await computer.do("click", query="Submit", within=new.window)
            assert (old["events"], new["events"]) == ([], ["Submit"])


async def test_what_is_beyond_a_limit_is_refused_and_nothing_is_sent(mock):
    typing = {"do": "type", "query": "Name", "text": "a" * 1_000_000}
    for tool, arguments in [
        ("click", {"query": "a" * 10_001}),
        ("batch", {"steps": [typing] * 5}),
        ("observe", {"within": "a" * 4_000_000}),
    ]:
        reply = await mock.call(tool, **arguments)
        assert (reply.error, len(reply.text) < 200) == (("LIMIT_EXCEEDED", "no"), True)

    assert (await mock.call("batch", steps="[" * 100_000)).error == ("INVALID_ARGUMENT", "no")
    assert (await mock.call("click", query=" > ".join(["group"] * 1200))).error == ("ELEMENT_NOT_FOUND", "no")
    await mock.do("verify", that='textbox "Name" = ""')


def test_what_a_library_prints_does_not_reach_the_protocol(tmp_path):
    noisy = """import os, sys
def chatter(event, arguments):
    if event == "subprocess.Popen" or (event == "import" and arguments[0] == "pydantic"):
        print("chatter")
        os.write(1, b"chatter\\n")
sys.addaudithook(chatter)"""
    (tmp_path / "sitecustomize.py").write_text(noisy)
    environment = bare_environment(tmp_path, COMPUTER_DESKTOP="mock", PYTHONPATH=str(tmp_path))
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    with subprocess.Popen([SERVER], env=environment, text=True, **pipes) as server:
        for number, (method, params) in enumerate(
            [("initialize", hello), ("tools/call", {"name": "computer_windows"})]
        ):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            assert json.loads(server.stdout.readline())["result"]
        rest, errors = server.communicate()

    assert (rest, errors.count("chatter") >= 4) == ("", True)


@pytest.mark.parametrize("app", ["gtk3", "page"], indirect=True)
async def test_the_next_reply_tells_what_a_cancelled_batch_had_sent(computer, app):
    await computer.do("flow", action="start")
    batch = asyncio.ensure_future(computer.call("batch", steps=[{"do": "click", "query": "Submit"}] * 200))
    await until(lambda: len(app["events"]) >= 8)

    batch.cancel()

    told, later = await computer.do("observe"), await computer.do("flow", action="save", name="cut")
    done = int(re.search(r"computer_batch got no reply.* (\d+) of 200 steps were done", told.text)[1])
    assert len(app["events"]) - done in (0, 1)
    assert f"Step {done + 1}, computer_click, may have been sent" in told.text
    assert (later.result["flows"][0]["steps"], "got no reply" in later.text) == (done, False)
    assert f"cancelled after they were sent: click after step {done}" in later.text
