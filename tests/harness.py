"""A real MCP client on a real server, and a line to the test application's own state."""

import asyncio
import contextlib
import inspect
import json
import os
import select
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.apps import recorder
from tests.installing import APPS, installed

ROOT = Path(__file__).parents[1]
BIN, ENDING = Path(sys.executable).parent, sysconfig.get_config_var("EXE")
SERVER = str(BIN / f"mcp-computer-use{ENDING}")
RUNTIME = str(BIN / f"computer-runtime{ENDING}")
# GTK's bindings belong to the system's Python, or to the one that comes with another GTK.
GTK4_PYTHON = Path(os.environ.get("GTK4_PYTHON", "/usr/bin/python3")).absolute()
GTK4 = ["env", f"GSETTINGS_SCHEMA_DIR={GTK4_PYTHON.parents[1]}/share/glib-2.0/schemas", GTK4_PYTHON]
COMMANDS = {
    "gtk3": ["/usr/bin/python3", APPS / "gtk_app.py", "3"],
    "gtk4": [*GTK4, APPS / "gtk_app.py", "4"],
    "drawn": ["/usr/bin/python3", APPS / "drawn_app.py"],
    "unreliable": ["/usr/bin/python3", APPS / "unreliable_app.py"],
    "qt": [sys.executable, APPS / "qt_app.py"],
    "small gtk3": ["/usr/bin/python3", APPS / "small_app.py", "gtk3"],
    "small gtk4": [*GTK4, APPS / "small_app.py", "gtk4"],
    "small qt": [sys.executable, APPS / "small_app.py", "qt"],
}
# GTK 4 draws in software on a private desktop, and Qt takes long to start. Elsewhere Qt is all that there is.
SLOW = [pytest.mark.heavy] if sys.platform == "linux" else []
TOOLKITS = ["gtk3", *(pytest.param(name, marks=SLOW) for name in ("gtk4", "qt"))]
if sys.platform != "linux":
    TOOLKITS = ["qt"]
on_the_desktop = pytest.mark.parametrize("app", TOOLKITS, indirect=True)
PROFILE = ".local/share/mcp-computer-use/desktops/1"
"""In the home, that of the first private desktop."""
PATIENCE_S = 30
PATIENCE_MS = PATIENCE_S * 1000


@dataclass
class Reply:
    text: str
    result: dict
    is_error: bool
    blocks: list
    """Those after the text."""

    @property
    def effect(self):
        assert not self.is_error, self.text
        return self.result.get("effect")

    @property
    def error(self):
        """The code and whether anything was sent."""
        assert self.is_error, self.text
        return self.result["error"]["code"], self.result["error"]["sent"]

    @property
    def lines(self):
        return [line.strip() for line in self.text.splitlines()]


class Computer:
    doubts_numbers = sys.platform != "linux"
    """There a number is read back only from the property that was set."""

    def __init__(self, client, home):
        self.client = client
        self.home = home

    def installed(self, name, toolkit, port, variables):
        return installed(self.home, name, [*COMMANDS[toolkit], str(port)], variables)

    def process_of(self, app, _port):
        return app.pid

    def end(self, app):
        app.end()

    async def call(self, tool, on_progress=None, **arguments):
        name = tool if tool.startswith(("browser_", "js")) else f"computer_{tool}"
        reply = await self.client.call_tool(name, arguments, progress_callback=on_progress)
        block, *others = reply.content
        assert all(other.type != "text" for other in others)
        print(f"> {tool} {str(arguments)[:300]}\n{block.text[:3000]}")
        return Reply(block.text, reply.meta["mcp-computer-use/result"], reply.is_error, others)

    async def do(self, tool, **arguments):
        """A call that must succeed."""
        reply = await self.call(tool, **arguments)
        assert not reply.is_error, reply.text
        return reply

    async def begin(self, tool, **arguments):
        """A long call as a task, once it has told of its progress."""
        progress = []

        async def note(_done, _total, message):
            progress.append(message)

        task = asyncio.ensure_future(self.call(tool, note, **arguments))
        task.progress = progress
        await until(lambda: progress)
        return task

    async def find(self, query, **arguments):
        reply = await self.do("resolve", query=query, **arguments)
        (element,) = reply.result["matches"]["exact"]
        return element

    async def ref(self, query, **arguments):
        return (await self.find(query, **arguments))["ref"]

    async def centre(self, query):
        bounds = (await self.find(query))["bounds"]
        return {"x": bounds["x"] + bounds["width"] // 2, "y": bounds["y"] + bounds["height"] // 2}


def sweep(first, *others):
    """Parameters of a slow test. The first runs in CI, and the others before a release."""
    return [first, *(pytest.param(each, marks=pytest.mark.release) for each in others)]


async def until(read, wanted=True):
    """Waits for what sends the test no event, such as the state of another process."""
    end = time.monotonic() + PATIENCE_S
    while bool(await seen if inspect.isawaitable(seen := read()) else seen) != wanted:
        assert time.monotonic() < end, "it did not come to hold"
        await asyncio.sleep(0.01)


def bare_environment(home, **variables):
    """As little as a host passes. The empty DISPLAY keeps the server from looking for the user's own."""
    own = {"HOME": str(home), "PATH": os.environ["PATH"], "DISPLAY": ""}
    # OCR would fill the gaps that many tests are about.
    return own | {"COMPUTER_VISION_ENABLED": "0"} | variables


def run(home, *arguments, **variables):
    environment = bare_environment(home, **variables)
    return subprocess.run(
        [SERVER, *arguments], env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


@contextlib.asynccontextmanager
async def connect(home, desktop="private", client=None, /, **variables):
    variables = {"COMPUTER_DESKTOP": desktop, "COMPUTER_FILE_ROOTS": str(home), **variables}
    server = StdioServerParameters(command=SERVER, env=bare_environment(home, **variables), cwd=home)
    async with Client(server, **client or {}) as connected:
        yield Computer(connected, home)


class App:
    """A running test application. Its methods are called over a socket, past the server."""

    routes = {"named": "accessibility", "text": "accessibility"}

    def __init__(self, toolkit, connection):
        self.toolkit = toolkit
        self.connection = connection
        self.stream = connection.makefile("rw", encoding="utf-8")
        self.pid = int(self.stream.readline())
        self.window = self.launch = None

    def ask(self, method, *arguments):
        print(json.dumps([method, *arguments]), file=self.stream, flush=True)
        return json.loads(self.stream.readline())

    def __getitem__(self, name):
        return self.ask("state")[name]

    def await_ticks(self, count):
        self.ask("await_ticks", count)
        self.stream.readline()

    def has_ended(self):
        with contextlib.suppress(ConnectionError):
            return bool(select.select([self.connection], [], [], 0)[0]) and not self.connection.recv(1)
        return True

    def end(self):
        with contextlib.suppress(OSError):
            os.kill(self.pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
        self.stream.close()
        self.connection.close()


async def _launch(computer, toolkit, name=None, variables="", **arguments):
    """Installs the test application under that name, and has the server launch it."""
    name = name or f"Test {toolkit}"
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        computer.installed(name, toolkit, port := listener.getsockname()[1], variables.split()),
    ):
        listener.settimeout(PATIENCE_S)
        reply = await computer.do("launch", app=name, **arguments)
        connection, _ = listener.accept()
    connection.settimeout(PATIENCE_S)
    app = App(toolkit, connection)
    app.pid, app.launch = computer.process_of(app, port), reply
    app.window = reply.result["observations"][0]["scope"]["ref"]
    return app


@contextlib.asynccontextmanager
async def launched(computer, *arguments, **options):
    app = await _launch(computer, *arguments, **options)
    try:
        yield app
    finally:
        computer.end(app)
        await computer.do("wait", until=f"{app.window} gone", timeout_ms=PATIENCE_MS)


class AppPool:
    """Keeps each toolkit's process between tests, since a new window comes much sooner than a new process."""

    def __init__(self, computer):
        self._computer, self._idle = computer, {}

    @contextlib.asynccontextmanager
    async def app(self, toolkit):
        computer, app = self._computer, self._idle.pop(toolkit, None)
        if app:
            app.ask("build")
            until = f'window "{recorder.TITLE}" active > button "Submit"'
            await computer.do("wait", until=until, within="desktop", timeout_ms=PATIENCE_MS)
            app.launch = await computer.do("observe", within=recorder.TITLE)
            app.window = app.launch.result["observations"][0]["scope"]["ref"]
        else:
            app = await _launch(computer, toolkit)
        try:
            yield app
        finally:
            windows = (await computer.do("windows")).result["windows"]
            # One that has been frozen, or left in a dialog, might not be the same again.
            is_as_new = [each["ref"] for each in windows] == [app.window]
            # GTK 4.14 now and then loses the window of a process that has destroyed an earlier one.
            is_reusable = toolkit != "gtk4" or "GTK4_PYTHON" not in os.environ
            if is_as_new and is_reusable and not (app.has_ended() or is_stopped(app.pid)):
                app.ask("put_away")
                self._idle[toolkit] = app
            else:
                computer.end(app)
            await computer.do("wait", until=f"{app.window} gone", timeout_ms=PATIENCE_MS)

    def end(self):
        for app in self._idle.values():
            self._computer.end(app)


def is_stopped(pid):
    return (
        sys.platform == "linux" and Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "T"
    )


def processes_with(variable, value):
    """The environment of each process that carries this variable, by its id."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            entries = os.fsdecode((process / "environ").read_bytes()).split("\0")
            if f"{variable}={value}" in entries:
                found[int(process.name)] = dict(entry.partition("=")[::2] for entry in entries if entry)
    return found


def descendants_of(pid):
    """The command line of each, by its id."""
    found = {}
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in map(int, children.read_text().split()):
                found |= {child: Path(f"/proc/{child}/cmdline").read_text()} | descendants_of(child)
    return found


def pid_of(program, home):
    (pid,) = [pid for pid in processes_with("HOME", home) if name_of(pid) == program[:15]]
    return pid


def name_of(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text().strip()


def await_exit(pid):
    with contextlib.suppress(ProcessLookupError):
        handle = os.pidfd_open(pid)
        ended = select.select([handle], [], [], PATIENCE_S)[0]
        os.close(handle)
        assert ended, f"{name_of(pid)} is still running"
