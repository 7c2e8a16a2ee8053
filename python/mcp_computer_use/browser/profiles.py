"""Named profiles, which keep logins from one run to the next."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from playwright.async_api import BrowserContext
from pydantic import BaseModel, ValidationError

from ..model.errors import ComputerError, invalid
from ..model.lines import quote
from ..storing import write_whole


class _Record(BaseModel):
    version: Literal[1]
    session_cookies: list[Any]
    """The browser drops these when it closes, and many logins are nothing else."""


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

    @classmethod
    @contextlib.contextmanager
    def opened(cls, name: str) -> Iterator[Self]:
        home = user_data_path("mcp-computer-use", appauthor=False) / "profiles" / name
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock = FileLock(home / "lock").acquire(blocking=False)
        except Timeout:
            message = f"the profile {quote(name)} is in use by another server"
            raise ComputerError("BROWSER_NOT_RUNNING", message, "close it there, or use another") from None
        with lock:
            yield cls(home)

    async def restore(self, context: BrowserContext) -> None:
        await context.add_cookies(self._record.session_cookies)
        # After a crash they would be out of date, and might undo a logout.
        self._write([])

    async def save(self, context: BrowserContext) -> None:
        self._write([cookie for cookie in await context.cookies() if cookie.get("expires") == -1])

    def _write(self, cookies: list[Any]) -> None:
        write_whole(self._file, _Record(version=1, session_cookies=cookies).model_dump_json())
