"""Named profiles, which keep logins from one run to the next."""

import contextlib
import re
import secrets
import shutil
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import Any, Literal, Self

import anyio
from filelock import FileLock, Timeout
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from ....model.errors import invalid
from ....model.lines import quote
from ....model.origins import origin_of
from ....system.storing import write_whole

_NOT_COPIED = ("copies", "lock", "lockfile", "LOCK", "Singleton*", "*Cache*", "Service Worker", "*.pma")
_MOST_TRIES = 5
_MOST_SITES = 500


class _Sites(BaseModel):
    version: Literal[1]
    origins: list[str]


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


def profile_home(name: str) -> Path:
    return user_data_path("mcp-computer-use", appauthor=False) / "profiles" / name


class Profile:
    def __init__(self, home: Path, is_copy: bool = False) -> None:
        self.folder, self.is_copy = home / "browser", is_copy
        self.sites: list[str] = []
        """Those that it has shown. The browser cannot list the sites for which it stores something."""
        self._file, self._sites_file = home / "profile.json", home / "sites.json"
        with contextlib.suppress(FileNotFoundError, ValidationError):
            self.sites = _Sites.model_validate_json(self._sites_file.read_bytes()).origins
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
    @contextlib.asynccontextmanager
    async def opened(cls, name: str) -> AsyncIterator[Self]:
        """One browser at a time has the profile itself. Each other gets a copy, which ends with it."""
        home = profile_home(name)
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that was copied or restored may have any mode.
        for path, mode in [(home.parent, 0o700), (home, 0o700), (home / "profile.json", 0o600)]:
            with contextlib.suppress(FileNotFoundError):
                path.chmod(mode)
        _sweep(home / "copies")
        with contextlib.ExitStack() as ending:
            if not (is_own := _holds(home / "lock", ending)):
                copy = home / "copies" / secrets.token_hex(8)
                ending.callback(_sweep, copy.parent)
                _holds(copy.with_suffix(".lock"), ending)
                await anyio.to_thread.run_sync(_copy, home, copy)
                home = copy
            yield cls(home, is_copy=not is_own)

    def note_sites(self, urls: Iterable[str]) -> None:
        sites = [*dict.fromkeys([*self.sites, *map(str, filter(None, map(origin_of, urls)))])][-_MOST_SITES:]
        if sites != self.sites:
            write_whole(self._sites_file, _Sites(version=1, origins=sites).model_dump_json())
            self.sites = sites

    def keep(self, cookies: list[Any], is_closed: bool) -> None:
        session = [cookie for cookie in cookies if cookie["expires"] == -1]
        lasting = None if is_closed else [cookie for cookie in cookies if cookie["expires"] != -1]
        record = _Record(version=1, session_cookies=session, lasting_cookies=lasting)
        if record != self._record:
            write_whole(self._file, record.model_dump_json())
            self._record = record


def _holds(lock: Path, ending: contextlib.ExitStack) -> bool:
    with contextlib.suppress(Timeout):
        ending.enter_context(FileLock(lock).acquire(blocking=False))
        return True
    return False


def _sweep(copies: Path) -> None:
    """Also those of servers that were killed."""
    for copy in filter(Path.is_dir, copies.glob("*")):
        with contextlib.ExitStack() as ending:
            if not _holds(copy.with_suffix(".lock"), ending):
                continue
            shutil.rmtree(copy, ignore_errors=True)
        copy.with_suffix(".lock").unlink(missing_ok=True)


def _copy(home: Path, copy: Path) -> None:
    """Again if a site's database was written meanwhile, since its files would not fit together."""

    def databases() -> set[tuple[Path, int]]:
        files = (
            file for name in ("Local Storage", "IndexedDB") for file in home.glob(f"browser/*/{name}/**/*")
        )
        with contextlib.suppress(FileNotFoundError):
            return {(file, file.stat().st_mtime_ns) for file in files}
        return set()

    for _ in range(_MOST_TRIES):
        before = databases()
        shutil.rmtree(copy, ignore_errors=True)
        # Files come and go, and Windows keeps some to the running browser. `profile.json` has its cookies.
        with contextlib.suppress(shutil.Error):
            shutil.copytree(home, copy, ignore=shutil.ignore_patterns(*_NOT_COPIED))
        if databases() == before:
            return
