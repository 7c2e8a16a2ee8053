"""The REPL: bindings, output, deadlines, reset and policy."""

import asyncio
import json
import os
import signal

import pytest
from mcp import types

from tests.code.coder import coding
from tests.harness import await_exit, connect, launched, until

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
async def coder(anyio_backend, tmp_path_factory):
    async with coding(
        connect, tmp_path_factory.mktemp("home"), "mock", COMPUTER_SECRET_PIN="s3cr3t!"
    ) as coder:
        yield coder


async def test_the_documentation_comes_first_and_on_request_and_a_reset_drops_bindings(coder):
    await coder.do("js_reset")

    first, second = await coder.run("const answer = await 41"), await coder.run("answer + 1")
    again = await coder.run("cua.rewriteDocumentation()")
    await coder.do("js_reset")

    assert (first.text, second.text) == (again.text, "42")
    assert first.text.startswith("# cua")
    assert "This is Linux" in first.text
    assert await coder.value("typeof answer") == "undefined"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("const twice = 1; twice", "1"),
        ("const twice = 2; console.log('a', twice); nodeRepl.write({twice})", "a 2\n{ twice: 2 }"),
        ("```js\n1 + 1\n```", "2"),
        ("```1 + 2```", "3"),
        ("(await import('node:path')).basename('/a/b')", "b"),
        ("'import(text)' + ` import(${(await import('node:path')).sep})`", "import(text) import(/)"),
        ("require('node:path').basename('/a/c')", "c"),
        ("Object.keys(process.env).filter(name => name.startsWith('COMPUTER_')).length", "0"),
        ("'s3cr' + '3t!'", "{{secret:PIN}}"),
        ("'half \\ud83d of a pair'", "half ? of a pair"),
        ("", "the cell has ended, and has shown nothing"),
    ],
)
async def test_what_a_cell_shows(coder, code, shown):
    await coder.run("0")

    assert (await coder.run(code)).text == shown


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1;\nlet = = 2", "SCRIPT_FAILED: line 2: SyntaxError"),
        ("\n\nnothing.here", "SCRIPT_FAILED: line 3: ReferenceError"),
        ("throw 'up'", "SCRIPT_FAILED: up"),
        ("await new Promise(() => setImmediate(() => { throw Error('late') }))", "Error: late"),
        ("await cua.desktop.click({x: 1, y: 1}, {buton: 'left'})", 'there is no option "buton"'),
        ("await cua.desktop.click()", "a target is a ref"),
        ("cua.call('js', {code: '1'})", "there is no tool 'js'"),
    ],
)
async def test_a_failure_names_its_cause_and_keeps_the_bindings(coder, code, words):
    await coder.run("const kept = 7")

    reply = await coder.js(code)

    assert words in reply.lines[0]
    assert (reply.error[1], await coder.value("kept")) == ("no", 7)


async def test_a_flood_of_output_is_cut_in_the_middle(coder):
    reply = await coder.run("for (let n = 0; n < 20000; n++) console.log('line', n)")

    assert len(reply.text) < 61_000
    assert (reply.lines[-1], "characters are left out" in reply.text) == ("line 19999", True)


@pytest.mark.parametrize("stall", ["while (true);", "await new Promise(() => {});", "process.exit();"])
async def test_a_cell_that_does_not_end_is_ended_and_sends_nothing_later(coder, stall):
    await coder.do("clipboard", text="before")
    node = await coder.value("process.pid")

    reply = await coder.js(f"{stall} await cua.call('clipboard', {{text: 'after'}})", timeout_ms=300)

    await_exit(node)
    assert reply.error == ("SCRIPT_FAILED" if "exit" in stall else "NOT_RESPONDING", "no")
    assert (await coder.do("clipboard")).text == 'clipboard = "before"'


async def test_what_a_cell_leaves_behind_cannot_act_in_a_later_one(coder):
    await coder.do("clipboard", text="before")
    await coder.run("""
        const gate = Promise.withResolvers();
        const late = gate.promise.then(() => cua.call("clipboard", {text: "after"})).catch(e => e.reason);
    """)

    assert await coder.value("gate.resolve(), late") == "its cell has ended, so nothing is sent"
    assert (await coder.do("clipboard")).text == 'clipboard = "before"'


async def test_a_cancelled_cell_and_a_killed_server_leave_no_process(tmp_path):
    child = "require('node:child_process').spawn('tail', ['-f', '/dev/null']).pid"
    async with coding(connect, tmp_path, "mock") as coder:
        first = await coder.value(f"[process.pid, {child}]")
        (await coder.begin("js", code="while (true);")).cancel()
        for pid in first:
            await asyncio.to_thread(await_exit, pid)
        server, *second = await coder.value(f"[process.ppid, process.pid, {child}]")
        spinning = await coder.begin("js", code="while (true);")
        os.kill(server, signal.SIGKILL)
        await asyncio.gather(spinning, return_exceptions=True)

    for pid in second:
        await_exit(pid)


@pytest.mark.heavy
async def test_keys_are_released_by_a_reset_and_a_timeout_and_the_browser_is_closed(desktop, site):
    async with coding(desktop.connect) as coder, launched(coder, "gtk3") as app:
        await coder.run(
            f"await cua.createBrowserTab('{site.page('Hello')}'); await cua.desktop.keyDown('shift')"
        )
        assert desktop.sees("held")
        await coder.do("js_reset")
        await until(lambda: desktop.sees("held"), False)
        state = await coder.value("cua.getState()")

        reply = await coder.js("await cua.desktop.keyDown('shift'); while (true);", timeout_ms=3000)

        await until(lambda: desktop.sees("held"), False)
        assert reply.error == ("NOT_RESPONDING", "yes")
        assert (app.window in state, "page_" in state) == (True, False)


@pytest.mark.heavy
async def test_policy_confirmation_secrets_and_the_audit_log_hold_in_a_cell(tmp_path):
    answers = [False, True]

    async def person(*_):
        return types.ElicitResult(action="accept", content={"allow": answers.pop(0)})

    log = tmp_path / "audit.jsonl"
    guards = {"COMPUTER_CONFIRM": "Submit", "COMPUTER_AUDIT_LOG": str(log), "COMPUTER_SECRET_PIN": "s3cr3t!"}
    async with (
        coding(connect, tmp_path, "private", {"elicitation_callback": person}, **guards) as coder,
        launched(coder, "gtk3") as app,
    ):
        seen = await coder.value("""(async () => {
            const app = await cua.getApp("Order form");
            const refused = await app.click("Submit").catch(error => error.code);
            await app.click("Submit");
            await app.setValue("Notes", "{{secret:PIN}}");
            return [refused, [...await app.read("Notes")].join(" ")];
        })()""")
        assert (app["events"], app["Notes"]) == (["Submit"], "s3cr3t!")
    async with coding(connect, tmp_path, "mock", COMPUTER_READ_ONLY="1") as coder:
        read_only = await coder.js("await cua.getState(); await cua.desktop.typeText('a')")

    assert seen == ["POLICY_DENIED", " ".join("{{secret:PIN}}")]
    assert read_only.error == ("POLICY_DENIED", "no")
    lines = map(json.loads, log.read_text().splitlines())
    assert [line["answer"] for line in lines if line["tool"] == "computer_click"] == ["no", "yes"]
