"""Named profiles, which keep logins from one run to the next."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ....system.storing import write_whole


class _Record(BaseModel):
    version: Literal[1]
    session_cookies: list[Any]
    """The browser drops these when it closes, and many logins are nothing else."""
    lasting_cookies: list[Any] | None = None
    """The others, unless the browser was closed in good order and so has written them itself."""


def profile_name(typed: str) -> str:
    """In lower case, so that it is the same folder on every file system."""
    name = typed.strip().lower()
    if not re.fullmatch(r"\w([\w .@-]{0,62}\w)?", name):
        raise invalid(f"{quote(typed)} cannot name a profile", "use up to 64 letters, digits and hyphens")
    return name


class Profile:
    def __init__(self, home: Path) -> None:
        self.folder = home / "browser"
        self._file = home / "profile.json"
        self._record = _Record(version=1, session_cookies=[])
        try:
            if self._file.exists():
                self._record = _Record.model_validate_json(self._file.read_bytes())
        except ValidationError:
            message = f"{self._file} is damaged, or was written by a later version"
            raise invalid(
                message, "upgrade, use another profile, or ask the user to delete that file"
            ) from None
        self.session_cookies, self.lasting_cookies = (
            self._record.session_cookies,
            self._record.lasting_cookies,
        )

    @classmethod
    @contextlib.contextmanager
    def opened(cls, name: str) -> Iterator[Self]:
        home = user_data_path("mcp-computer-use", appauthor=False) / "profiles" / name
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that was copied or restored may have any mode.
        for path, mode in [(home.parent, 0o700), (home, 0o700), (home / "profile.json", 0o600)]:
            with contextlib.suppress(FileNotFoundError):
                path.chmod(mode)
        try:
            lock = FileLock(home / "lock").acquire(blocking=False)
        except Timeout:
            message = f"the profile {quote(name)} is in use by another server"
            raise ComputerError("BROWSER_NOT_RUNNING", message, "close it there, or use another") from None
        with lock:
            yield cls(home)

    def keep(self, cookies: list[Any], is_closed: bool) -> None:
        session = [cookie for cookie in cookies if cookie["expires"] == -1]
        lasting = None if is_closed else [cookie for cookie in cookies if cookie["expires"] != -1]
        record = _Record(version=1, session_cookies=session, lasting_cookies=lasting)
        if record != self._record:
            write_whole(self._file, record.model_dump_json())
            self._record = record
