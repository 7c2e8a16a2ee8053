"""The runtime's macOS back end on Linux, against a simulated desktop. `cargo test` builds it."""

import subprocess

import pytest

from tests.harness import ROOT, bare_environment, connect
from tests.stand_ins.macos import Desktop, serving
from tests.stand_ins.macos_apps import KINDS

RUNTIME = ROOT / "target/debug/examples/macos_stand_in"


class Mac(Desktop):
    def __init__(self, home):
        super().__init__(KINDS)
        self.home, self.variables, self.computer = home, {}, None
        (home / "Library/Caches").mkdir(parents=True)
        for kind in KINDS:
            (home / "Applications" / f"{kind.__name__}.app").mkdir(parents=True)

    def runtime(self, *arguments):
        environment = bare_environment(self.home) | self.variables
        return subprocess.run([RUNTIME, *arguments], env=environment, capture_output=True, text=True).stdout

    async def launch(self, kind, file=None):
        await self.computer.do("launch", app=kind.__name__, **{"open": str(file)} if file else {})
        return self.running(kind)


@pytest.fixture
def idle_mac(tmp_path):
    with serving(mac := Mac(tmp_path)) as port:
        mac.variables = {
            "MACOS_STAND_IN": str(port),
            "COMPUTER_RUNTIME_BIN": str(RUNTIME),
            "DISPLAY": ":stand-in",
        }
        yield mac


@pytest.fixture
async def mac(anyio_backend, idle_mac):
    async with connect(
        idle_mac.home, "host", COMPUTER_TOOL_PROFILE="desktop-vision", **idle_mac.variables
    ) as idle_mac.computer:
        yield idle_mac
