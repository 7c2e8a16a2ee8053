"""Wine on a private desktop, and the Python in which `scripts/foreign.sh` has installed both programs."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.harness import APPS, ROOT, Computer, await_exit, processes_with
from tests.users_desktop import users_desktop

PROGRAM = str(ROOT / ".tools/windows-python/python.exe")
# Under Wine 8, it does not start if its stderr is a file, as pytest's is.
PYTHON = ["bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "wine", PROGRAM]
# One window that holds all of Wine's, which Wine then frames and stacks as Windows would.
REGISTRY = r"""REGEDIT4
[HKEY_CURRENT_USER\Software\Wine\Explorer]
"Desktop"="Default"
[HKEY_CURRENT_USER\Software\Wine\Explorer\Desktops]
"Default"="1200x800"
[HKEY_CLASSES_ROOT\CLSID\{e22ad333-b25f-460c-83d0-0581107395c9}\InprocServer32]
@=%s
"ThreadingModel"="Both"
"""
NOT_CARRIED = {
    "test_a_long_observation_comes_in_parts": "XAML has elements only for the rows in view",
    "test_a_click_lands_in_an_application_that_is_scaled": "it scales Qt, which is not there",
}
SCRIPTS = ROOT / ".tools/windows-python/Scripts"


class WineComputer(Computer):
    """Its applications are the stand-in's, whose order form takes the place of Qt's."""

    doubts_numbers = True

    def __init__(self, client, wine):
        super().__init__(client, wine.home)
        self.wine = wine

    def installed(self, name, toolkit, port, variables):
        return self.wine.installed(name, {"qt": "OrderForm"}.get(toolkit, toolkit), port, variables)

    def process_of(self, app, port):
        """Linux's id for it."""

        def is_it(pid):
            with contextlib.suppress(OSError):
                return str(port) in Path(f"/proc/{pid}/cmdline").read_text().split("\0")

        (pid,) = filter(is_it, processes_with("WINEPREFIX", self.home / "prefix"))
        return pid

    def end(self, app):
        """It quits by itself. Wine 8's server can crash if a program is killed while it polls sockets."""
        with contextlib.suppress(OSError):
            os.kill(app.pid, signal.SIGCONT)
        app.stream.close()
        app.connection.close()
        await_exit(app.pid)


class Wine:
    def __init__(self, desktop):
        self.desktop = desktop
        self.home = desktop.home
        self.witness = None

    def path(self, file):
        return "Z:" + str(file).replace("/", "\\")

    def python(self, *arguments, **variables):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8", "cwd": self.home}
        return subprocess.run(
            ["wine", PROGRAM, *arguments], env=self.desktop.environment | variables, **options
        )

    def sees(self, *call):
        """Calls a function of `witness.py`."""
        print(json.dumps(call), file=self.witness.stdin, flush=True)
        return json.loads(self.witness.stdout.readline())

    @contextlib.asynccontextmanager
    async def connect(self, **settings):
        environment = self.desktop.environment | {"COMPUTER_FILE_ROOTS": self.path(self.home), **settings}
        server = StdioServerParameters(
            command=PYTHON[0], args=[*PYTHON[1:], "-m", "mcp_computer_use"], env=environment, cwd=self.home
        )
        async with Client(server) as client:
            yield WineComputer(client, self)

    @contextlib.contextmanager
    def installed(self, name, kind, port=0, variables=()):
        """One of the stand-in's applications."""
        python, env, apps = map(
            self.path, [SCRIPTS.parent / "pythonw.exe", APPS / "env.py", ROOT / "tests/stand_ins/uia_apps.py"]
        )
        shortcut = self.sees("add_to_start_menu", name, python, env, *variables, apps, kind, str(port))
        try:
            yield
        finally:
            self.sees("remove", shortcut)

    def runtime(self, *arguments):
        environment = self.desktop.environment | {"UIA_STAND_IN": "1"}
        command = ["wine", SCRIPTS / "computer-runtime.exe", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8").stdout

    def start(self):
        (self.home / "desktop.reg").write_text(REGISTRY % json.dumps(self.path(SCRIPTS / "uia_stand_in.dll")))
        self.desktop.run("wine", "regedit", "desktop.reg", cwd=self.home)
        # The desktop's own process has read the registry before that.
        self.desktop.run("wineserver", "--kill")
        self.desktop.run("wineserver", "--wait")


@contextlib.asynccontextmanager
async def on_wine(home):
    """A server for the conformance suite."""
    async with running_wine(home) as wine, wine.connect(UIA_STAND_IN="1") as computer:
        yield computer


@contextlib.asynccontextmanager
async def running_wine(home):
    async with users_desktop(home) as desktop:
        prefix = desktop.home / "prefix"
        desktop.environment |= {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "PYTHONDONTWRITEBYTECODE": "",
            # These would offer downloads, add to the machine's menus, or hold a crashed program.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }
        wine = Wine(desktop)
        wine.start()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        try:
            with desktop.running(*PYTHON, Path(__file__).with_name("witness.py"), **pipes) as wine.witness:
                wine.sees("foreground")
                for name, program in [("Notepad", "notepad"), ("Prompt", "cmd")]:
                    wine.sees("add_to_start_menu", name, rf"C:\windows\system32\{program}.exe")
                yield wine
        finally:
            subprocess.run(["wineserver", "--kill"], env=desktop.environment)
            shutil.rmtree(prefix, ignore_errors=True)
