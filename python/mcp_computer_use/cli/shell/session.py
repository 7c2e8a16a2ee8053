"""A named session: finding its server, or starting one."""

import contextlib
import json
import os
import re
import sys
import time
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from ...server.http.call_protocol import proof
from ...system.storing import write_whole
from .link import Link, ShellError

_VERSION = 1
_PICTURES_KEPT = 64


class ShellSession:
    def __init__(self, name: str) -> None:
        self._name = name.strip().lower()
        if not re.fullmatch(r"\w([\w .@-]{0,62}\w)?", self._name):
            advice = "use up to 64 letters, digits and hyphens"
            raise ShellError("INVALID_ARGUMENT", f"{name[:100]!r} cannot name a session", advice)
        self._folder = (
            user_state_path("mcp-computer-use", appauthor=False) / "sessions" / f"session-{self._name}"
        )
        self._file = self._folder / "server.json"

    def link(self) -> Link:
        if link := self._running():
            return link
        from filelock import FileLock

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):
            return self._running() or self._start()

    def stop(self) -> bool:
        """Whether it was running."""
        if link := self._running(checks_settings=False):
            link.stop()
        self._tell_of_ending()
        self._forget()
        return bool(link)

    def keep_picture(self, data: bytes, ending: str) -> Path:
        for old in sorted(self._folder.glob("picture-*"))[: 1 - _PICTURES_KEPT]:
            old.unlink(missing_ok=True)
        file = self._folder / f"picture-{time.time_ns() // 1000}.{ending}"
        file.write_bytes(data)
        return file

    def _tell_of_ending(self) -> None:
        """What the last server said of the windows that ended with it."""
        if self._file.exists():
            with contextlib.suppress(FileNotFoundError):
                lines = (self._folder / "server.log").read_text("utf-8", "replace").splitlines(keepends=True)
                sys.stderr.writelines(line for line in lines if line.startswith("note: "))

    def _forget(self) -> None:
        for file in [self._file, *self._folder.glob("picture-*")]:
            file.unlink(missing_ok=True)

    def _read(self) -> dict[str, Any] | None:
        with contextlib.suppress(FileNotFoundError, ValueError, TypeError, KeyError):
            record = dict(json.loads(self._file.read_bytes()))
            if record["version"] == _VERSION:
                return record
            message = f"a later version has started the session {self._name!r}"
            raise ShellError("UNSUPPORTED", message, "stop it with that version, or use another --session")
        return None

    def _running(self, checks_settings: bool = True) -> Link | None:
        if not ((record := self._read()) and (link := Link.to(record["port"], record["token"]))):
            return None
        # A guard that is set for this call must not be silently ignored.
        differing = dict(_settings(record["token"]).items() - record["settings"].items())
        if differing and checks_settings:
            message = f"the session {self._name!r} was started with another {', '.join(sorted(differing))}"
            raise ShellError(
                "INVALID_ARGUMENT", message, "end it with `call --stop`, or use another --session"
            )
        return link

    def _start(self) -> Link:
        import secrets
        import subprocess
        from urllib.parse import urlsplit

        from ...system.processes import apart

        if self._file.exists():
            print("note: the earlier session has ended, and its refs with it", file=sys.stderr)
            if sys.platform == "win32":
                print(
                    "note: if your shell ends all that a command starts, put the steps in a batch",
                    file=sys.stderr,
                )
        self._tell_of_ending()
        self._forget()
        token, log = secrets.token_urlsafe(), self._folder / "server.log"
        with log.open("wb") as errors:
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", "mcp_computer_use", "serve", "--http", "0", "--for-call"],
                env=os.environ | {"COMPUTER_HTTP_TOKEN": token},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                **apart(),
            )
        assert server.stdout
        port = urlsplit(server.stdout.readline().strip()).port
        print(log.read_text(encoding="utf-8", errors="replace"), end="", file=sys.stderr)
        if not (port and (link := Link.to(port, token))):
            raise ShellError("RUNTIME_UNAVAILABLE", "the server did not start", "see its words on stderr")
        record = {"version": _VERSION, "pid": server.pid, "port": port, "token": token}
        write_whole(self._file, json.dumps(record | {"settings": _settings(token)}))
        return link


def _settings(token: str) -> dict[str, str]:
    """As digests, since some are secrets."""
    own = (name for name in os.environ if name.startswith("COMPUTER_") and name != "COMPUTER_HTTP_TOKEN")
    return {name: proof(os.environ[name], token) for name in own if os.environ[name]}
