"""Saving what pages download, under a name that overwrites nothing."""

import contextlib
import itertools
import re
from pathlib import Path

from playwright.async_api import Download as Transfer
from playwright.async_api import Error

from ....model.elements import Download
from ....model.lines import cut
from ....model.results import Log, LogEntry
from .events import EventSignal
from .logs import newest


def file_name(wanted: str) -> str:
    """One that every system takes, and that is neither hidden nor in another folder."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]+', "_", wanted)[-60:].strip(" .") or "download"


class Downloads:
    def __init__(self, folder: Path, events: EventSignal) -> None:
        self.all: list[Download] = []
        self.hindrance: str | None = None
        """What is known to keep this browser's from being saved."""
        self._folder = folder
        self._events = events
        self._untold: dict[int, Download] = {}

    def begin(self, transfer: Transfer) -> None:
        self.all.append(Download(url=cut(transfer.url, 200)))
        number = len(self.all) - 1
        self._update(number)
        self._events.start(self._save(number, transfer))

    def add(self, url: str, name: str, content: bytes) -> None:
        """For what we have made of a page ourselves."""
        self.all.append(Download(url=cut(url, 200)))
        try:
            (path := self._reserve(Path(name))).write_bytes(content)
            self._update(len(self.all) - 1, state="saved", path=str(path))
        except OSError as error:
            self._update(len(self.all) - 1, state="failed", error=str(error))

    def news(self) -> list[Download]:
        """Those that have begun or ended since the last call."""
        untold, self._untold = self._untold, {}
        return list(untold.values())

    def log(self) -> Log:
        entries = [LogEntry(level=each.state, text=each.path or each.url) for each in self.all]
        return newest("downloads", entries, len(entries))

    async def _save(self, number: int, transfer: Transfer) -> None:
        path = None
        try:
            if failure := await transfer.failure():
                return self._update(number, state="failed", error=failure)
            path = self._reserve(Path(Path(transfer.suggested_filename).name or "download"))
            await transfer.save_as(path)
            self._update(number, state="saved", path=str(path))
        except (Error, OSError) as error:
            if path:
                path.unlink(missing_ok=True)
            self._update(number, state="failed", error=self.hindrance or str(error).splitlines()[0])

    def _reserve(self, name: Path) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        for copy in itertools.count():
            path = self._folder / (f"{name.stem} ({copy}){name.suffix}" if copy else name)
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        return path

    def _update(self, number: int, **facts: str) -> None:
        self.all[number] = self._untold[number] = self.all[number].model_copy(update=facts)
        self._events.notify()
