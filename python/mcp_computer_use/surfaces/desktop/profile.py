"""The folders in which a private desktop's applications keep their settings, apart from the user's own.

The home stays the user's, so that a document is saved where it says.
"""

import contextlib
import fcntl
import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from .office import Office

assert sys.platform == "linux"

_XDG = {"config": ".config", "data": ".local/share", "state": ".local/state", "cache": ".cache"}
_LINKED = {"config": ["fontconfig", "git"], "data": ["fonts", "Trash"]}
"""No application's profile, and needed as the user has them."""
_COPIED = ["user-dirs.dirs", "mimeapps.list"]


def _users(kind: str) -> Path:
    return Path(os.environ.get(f"XDG_{kind.upper()}_HOME") or Path.home() / _XDG[kind])


class Profile:
    def __init__(self, root: Path, folder: Path) -> None:
        self._root, self.folder = root, folder
        self.office = Office(folder / "config")
        self._claim: IO[str] | None = None

    @classmethod
    @contextlib.contextmanager
    def lasting(cls, root: Path) -> Iterator["Profile"]:
        """The first that no desktop has. One whose desktop is ending is waited for."""
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for number in itertools.count(1):
            profile = cls(root, root / str(number))
            profile.folder.mkdir(exist_ok=True)
            with (profile.folder / "claim").open("a") as claim:
                try:
                    fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    continue
                with (profile.folder / "desktop.json").open("a") as use:
                    fcntl.flock(use, fcntl.LOCK_EX)
                    if not use.tell():
                        print('{"version": 1}', file=use, flush=True)
                    profile._claim = claim
                    yield profile
                return

    def give_up(self) -> None:
        if self._claim:
            fcntl.flock(self._claim, fcntl.LOCK_UN)

    def prepare(self) -> dict[str, str]:
        """Returns the variables that lead applications to it."""
        folder, template = self.folder, self._root / "template"
        if template.is_dir() and not (folder / "config").exists():
            shutil.copytree(template, folder, symlinks=True, dirs_exist_ok=True)
        for name in (*_XDG, "firefox", "home"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        self.office.prepare()
        self._share()
        inherited = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        java = f'{os.environ.get("JAVA_TOOL_OPTIONS", "")} "-Duser.home={folder / "home"}"'
        return {f"XDG_{kind.upper()}_HOME": str(folder / kind) for kind in _XDG} | {
            "XDG_DATA_DIRS": f"{_users('data')}:{inherited}",
            "GSETTINGS_BACKEND": "keyfile",
            # These keep their profiles in the home itself.
            "XRE_PROFILE_PATH": str(folder / "firefox"),
            "MOZ_APP_DATA": str(folder / "data/mozilla"),
            "JAVA_TOOL_OPTIONS": java.strip(),
            "FLATPAK_USER_DIR": os.environ.get("FLATPAK_USER_DIR") or str(_users("data") / "flatpak"),
            "MCP_COMPUTER_USE_HOME": str(folder / "home"),
        }

    def _share(self) -> None:
        with contextlib.suppress(OSError):
            (_users("data") / "Trash").mkdir(mode=0o700, parents=True, exist_ok=True)
        links = {self.folder / kind / own: _users(kind) / own for kind in _LINKED for own in _LINKED[kind]}
        links |= {self.folder / "home" / own.name: own for own in Path.home().glob("[!.]*")}
        links[self.folder / "home/.fonts"] = Path.home() / ".fonts"
        for link in (self.folder / "home").iterdir():
            if link.is_symlink() and not link.exists():
                link.unlink()
        for link, target in links.items():
            if target.exists() and not os.path.lexists(link):
                link.symlink_to(target)
        for name in _COPIED:
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(_users("config") / name, self.folder / "config" / name)

    def rescue(self) -> Path | None:
        """Moves out the documents that lie only in here, so that the next start is clean. Says where to."""
        strays = [own for own in (self.folder / "home").glob("[!.]*") if not own.is_symlink()]
        kept = None
        if documents := [*strays, *self.office.copies()]:
            (unsaved := self._root / "unsaved").mkdir(mode=0o700, parents=True, exist_ok=True)
            kept = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M%S-"), dir=unsaved))
            for document in documents:
                shutil.move(document, kept)
        self.office.forget_recovery()
        return kept
