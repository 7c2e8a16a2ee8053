"""`call`, and its server in the background."""

import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.harness import SERVER, await_exit, bare_environment, name_of, processes_with, until

pytestmark = pytest.mark.heavy


class Shell:
    def __init__(self, home):
        self.home = home

    def __call__(self, *arguments, input="", **variables):
        environment = bare_environment(self.home, **{"COMPUTER_DESKTOP": "mock", **variables})
        options = {"input": input, "capture_output": True, "encoding": "utf-8", "cwd": self.home}
        done = subprocess.run([SERVER, "call", *arguments], env=environment, **options)
        print(arguments, done.stdout, done.stderr[:1000])
        return done

    def file(self, session="default"):
        return self.home / f".local/state/mcp-computer-use/sessions/session-{session}/server.json"

    def record(self, session="default"):
        return json.loads(self.file(session).read_text())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for file in self.home.glob(".local/state/*/sessions/*/server.json"):
            self("--stop", "--session", file.parent.name.removeprefix("session-"))


@pytest.fixture
def call(tmp_path):
    with Shell(tmp_path) as shell:
        yield shell


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Shell(tmp_path_factory.mktemp("home")) as shell:
        shell("observe")
        yield shell


def test_state_lasts_between_calls_in_a_real_editor_until_it_is_stopped(call, tmp_path):
    (tmp_path / "notes.txt").touch()
    private = {"COMPUTER_DESKTOP": "private", "COMPUTER_FILE_ROOTS": str(tmp_path)}
    launched = call("computer_launch", '{"app": "Mousepad", "open": "notes.txt"}', **private)
    (ref,) = [line.split()[0] for line in launched.stdout.splitlines() if " textbox" in line]

    typed = call("type", f"target={ref}", "text=Grüße = 世界", COMPUTER_DESKTOP="")
    saved = call("key", "-", input='{"keys": "ctrl+s", "expect": "window \\"/*notes.txt*\\""}', **private)
    picture = call("screenshot", "image=true", **private).stdout.rpartition("picture: ")[2].strip()
    assert Path(picture).read_bytes().startswith(b"\x89PNG")
    assert call.file().stat().st_mode & 0o77 == 0
    server = call.record()["pid"]
    stopped = call("--stop")

    assert [done.returncode for done in (launched, typed, saved, stopped)] == [0] * 4
    assert typed.stdout.startswith(f"confirmed: type {ref} textbox")
    assert (tmp_path / "notes.txt").read_text() == "Grüße = 世界"
    assert not {"mousepad", "Xvfb"} & set(map(name_of, processes_with("HOME", tmp_path)))
    assert not Path(picture).exists()
    await_exit(server)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["click", "query=Nothing"], "ELEMENT_NOT_FOUND"),
        (["clack"], "INVALID_ARGUMENT: there is no tool 'clack'"),
        (["cl ick"], "INVALID_ARGUMENT: there is no tool"),
        (["click", "{query: Save}"], "INVALID_ARGUMENT: the arguments are not JSON"),
        (["click", "query=button", "Save"], "INVALID_ARGUMENT: 'Save' is not NAME=VALUE"),
        (["click", "[1]"], "INVALID_ARGUMENT: the arguments are not a JSON object"),
        (["click", "query=a", "query=b"], "INVALID_ARGUMENT: 'query' is given twice"),
        (["type", '{"text": "\\ud83d"}'], "INVALID_ARGUMENT"),
        (["windows", "--session", "../up"], "INVALID_ARGUMENT"),
    ],
)
def test_an_error_is_printed_and_gives_status_1(shared, arguments, start):
    done, typed = shared(*arguments), shared(*arguments, "--json")

    assert (done.returncode, done.stdout[: len(start)], "\nsent: no\n" in done.stdout) == (1, start, True)
    assert json.loads(typed.stdout)["error"]["code"] == start.partition(":")[0]


def test_a_wrong_tool_is_answered_with_the_nearest_first(shared):
    assert "use one of browser_navigate, " in shared("navigate").stdout


def test_a_pattern_that_has_lost_its_quotes_is_not_guessed_at_but_explained(shared):
    done = shared("click", "query=button Submit")

    assert done.stdout.startswith("ELEMENT_NOT_FOUND")
    assert 'put the name in quotes: button "Submit"' in done.stdout


def test_arguments_as_an_editor_saves_them_and_the_list_of_tools(shared):
    done = shared("Set-Value", "-", "--json", input='\ufeff{"query": "Name",\r\n"value": "007"}\r\n')

    assert json.loads(done.stdout)["effect"] == "confirmed"
    assert "computer_click(button?=left|middle|right, count?" in shared("--list").stdout


def test_a_guard_that_the_session_lacks_is_not_ignored(shared):
    done = shared("click", "query=Save", COMPUTER_READ_ONLY="1")

    assert (done.returncode, "another COMPUTER_READ_ONLY\nsent: no" in done.stdout) == (1, True)


def test_it_imports_no_heavy_library(shared):
    imported = shared("windows", PYTHONPROFILEIMPORTTIME="1").stderr.split()

    assert "http.client" in imported
    assert not {"mcp", "pydantic", "asyncio", "importlib.metadata"} & set(imported)


def test_calls_at_once_start_one_server_for_each_name(call, tmp_path):
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda name: call("clipboard", f"text={name.lower()}", "--session", name), ["a", "A", "b"]
            )
        )

    assert [call("clipboard", "--session", name).stdout for name in "ab"] == [
        f'clipboard = "{n}"\n' for n in "ab"
    ]
    servers = [pid for pid in processes_with("HOME", tmp_path) if Path(sys.executable).name in name_of(pid)]
    assert sorted(servers) == sorted(call.record(name)["pid"] for name in "ab")


def test_it_ends_when_idle_but_not_during_a_call_and_the_next_call_says_so(call):
    waited = call("wait", "until=Never", "timeout_ms=2500", COMPUTER_CALL_IDLE_S="2")
    await_exit(call.record()["pid"])
    after = call("windows")

    assert waited.stdout.startswith("CONDITION_FAILED")
    assert (after.returncode, "the earlier session has ended" in after.stderr) == (0, True)


def test_a_stranger_on_the_port_of_a_dead_server_gets_neither_token_nor_call(call):
    call("windows")
    old, heard = call.record(), []
    os.kill(old["pid"], signal.SIGKILL)
    await_exit(old["pid"])

    class Stranger(SimpleHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.command} {self.path} {self.headers}")
            self.send_error(404)

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", old["port"]), Stranger) as stranger:
        threading.Thread(target=stranger.serve_forever, args=[0.01], daemon=True).start()
        done = call("clipboard", "text=private")
        stranger.shutdown()

    assert done.returncode == 0
    assert heard
    assert all(request.startswith("GET /proof?") and old["token"] not in request for request in heard)


def test_a_wrong_setting_is_named(call):
    done = call("windows", COMPUTER_DESKTOP="mine")

    assert (done.returncode, "INVALID_ARGUMENT: COMPUTER_DESKTOP='mine'" in done.stderr) == (1, True)


@pytest.mark.anyio
async def test_idling_ends_no_desktop_with_unsaved_work_and_what_ends_is_named(call):
    private = {"COMPUTER_DESKTOP": "private", "COMPUTER_CALL_IDLE_S": "2"}
    steps = [{"do": "launch", "app": app} for app in ("XTerm", "Mousepad")] + [
        {"do": "type", "text": "draft"}
    ]
    call("batch", json.dumps({"steps": steps}), **private)
    server = call.record()["pid"]

    await until(lambda: "xterm" in map(name_of, processes_with("HOME", call.home)), False)
    kept = call("click", "query=Cancel", "within=Mousepad", "timeout_ms=30000", **private)
    read = call("read", "query=textbox", **private)

    assert (call.record()["pid"], read.stdout.splitlines()[-1]) == (server, "draft")
    assert 'may be asking about unsaved work: "*Untitled 1 - Mousepad"' in kept.stdout
    assert 'would not close: "*Untitled 1 - Mousepad"' in call("--stop").stderr

    call("launch", "app=Galculator", **private)
    await_exit(call.record()["pid"])
    assert 'it had "galculator" open' in call("windows").stderr
