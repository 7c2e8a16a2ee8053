"""Wine on a private desktop, and the Python in which `scripts/foreign.sh` has installed both programs."""

import contextlib
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.harness import APPS, ROOT, Computer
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
"""


class Wine:
    def __init__(self, desktop):
        self.desktop = desktop
        self.home = desktop.home
        self.witness = None

    def path(self, file):
        return "Z:" + str(file).replace("/", "\\")

    def python(self, *arguments):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8", "cwd": self.home}
        return subprocess.run(["wine", PROGRAM, *arguments], env=self.desktop.environment, **options)

    def sees(self, *call):
        """Calls a function of `witness.py`."""
        print(json.dumps(call), file=self.witness.stdin, flush=True)
        return json.loads(self.witness.stdout.readline())

    @contextlib.asynccontextmanager
    async def connect(self, **settings):
        environment = self.desktop.environment | {"COMPUTER_FILE_ROOTS": self.path(self.home), **settings}
        server = StdioServerParameters(
            command=PYTHON[0], args=[*PYTHON[1:], "-m", "mcp_computer_use"], env=environment
        )
        async with Client(server) as client:
            yield Computer(client, self.home)

    def start(self):
        (self.home / "desktop.reg").write_text(REGISTRY)
        self.desktop.run("wine", "regedit", "desktop.reg", cwd=self.home)
        # The desktop's own process has read the registry before that.
        self.desktop.run("wineserver", "--kill")
        self.desktop.run("wineserver", "--wait")


@pytest.fixture(scope="session")
async def wine_session(anyio_backend, tmp_path_factory):
    async with users_desktop(tmp_path_factory.mktemp("wine")) as desktop:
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
                    made = wine.python(APPS / "shortcut.py", name, rf"C:\windows\system32\{program}.exe")
                    assert made.returncode == 0, made.stderr
                yield wine
        finally:
            subprocess.run(["wineserver", "--kill"], env=desktop.environment)
            shutil.rmtree(prefix, ignore_errors=True)


@pytest.fixture(scope="session")
async def server(wine_session):
    async with wine_session.connect() as computer:
        yield computer


@pytest.fixture
def wine(wine_session):
    yield wine_session
    wine_session.sees("end_editors")
