"""Stands in for the user's desktop: a private one that belongs to the test rather than to the server."""

import contextlib
import json
import subprocess
import sys

import pytest
from mcp_computer_use.surfaces.desktop.private import PrivateDesktop

from tests.harness import APPS, connect


class UsersDesktop:
    def __init__(self, home, environment, person):
        self.home = home
        self.environment = environment
        self._person = person

    def person(self, *call):
        """Calls a method of `apps/person.py`."""
        print(json.dumps(call), file=self._person.stdin, flush=True)
        return json.loads(self._person.stdout.readline())

    def sees(self, what):
        return self.person("sees")[what]

    def run(self, *command, **options):
        return subprocess.run(
            command, env=self.environment, check=True, stdout=subprocess.PIPE, **options
        ).stdout

    @contextlib.contextmanager
    def running(self, *command, **options):
        with subprocess.Popen(command, env=self.environment, **options) as process:
            try:
                yield process
            finally:
                process.kill()

    def unlock_key_store(self):
        unlock = ["gnome-keyring-daemon", "--daemonize", "--unlock", "--components=secrets"]
        subprocess.run(unlock, env=self.environment, input=b"password", stdout=subprocess.DEVNULL, check=True)

    def connect(self, desktop="host", **settings):
        return connect(self.home, desktop, **self.environment | settings)


@contextlib.asynccontextmanager
async def users_desktop(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        private = await PrivateDesktop.start()
    environment = {
        name: value for name, value in private.environment.items() if not name.startswith("PYTEST")
    }
    # The machine's own login service would tell of the developer's screen.
    environment["DBUS_SYSTEM_BUS_ADDRESS"] = environment["DBUS_SESSION_BUS_ADDRESS"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    try:
        with subprocess.Popen([sys.executable, APPS / "person.py"], env=environment, **pipes) as person:
            yield UsersDesktop(home, environment, person)
    finally:
        await private.stop()
