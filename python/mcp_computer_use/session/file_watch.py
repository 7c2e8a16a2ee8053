"""The condition `file "PATH"`, which proves what no window shows."""

import asyncio
import contextlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

from ..model.elements import Element, Gap, Outcome, Search
from ..model.errors import invalid
from ..model.names import fits
from ..model.patterns import Pattern
from ..system.files import allowed_path, is_allowed

_POLL_S = 0.05
_REST_S = 0.5
"""How long a file must stay as it is before it counts as written."""

Stamps = dict[Path, tuple[int, int, int]]


@dataclass(frozen=True)
class FileWatch:
    pattern: Pattern
    path: Path
    """Its name may hold stars."""
    roots: list[Path]

    @classmethod
    def of(cls, pattern: Pattern | None, roots: list[Path]) -> "FileWatch | None":
        if not (pattern and pattern.is_about("file")):
            return None
        name = pattern.steps[0].name or ""
        if "\0" in name or "*" in os.path.dirname(name):  # noqa: PTH120
            raise invalid("a file condition takes a path, with stars in its last name only")
        return cls(pattern, allowed_path(name, roots), roots)

    def stamps(self) -> Stamps:
        files, stamps = [self.path], Stamps()
        with contextlib.suppress(OSError):
            if "*" in self.path.name:
                named = (file for file in self.path.parent.iterdir() if fits(self.path.name, file.name))
                files = [file for file in named if is_allowed(str(file), self.roots)]
        for file in files:
            with contextlib.suppress(OSError):
                facts = file.stat()
                stamps[file] = facts.st_ino, facts.st_size, facts.st_mtime_ns
        return stamps

    async def wait(self, seconds: float) -> Search:
        """Until it exists, or is gone."""
        end = time.monotonic() + seconds
        while bool(stamps := self.stamps()) == self.pattern.gone and time.monotonic() < end:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_S)
        return _found(stamps)

    async def after(self, outcome: Outcome, before: Stamps, seconds: float) -> Outcome:
        """As an action's `expect`. A file that was there counts only if it has been written since."""
        if self.pattern.gone:
            update = {"expected_before": _found(before), "expected": await self.wait(seconds)}
        else:
            update = {"expected": await self._await_written(before, seconds)}
        return outcome.model_copy(update=update)

    async def _await_written(self, before: Stamps, seconds: float) -> Search:
        end, written, since = time.monotonic() + seconds, Stamps(), 0.0
        while True:
            now = time.monotonic()
            news = {file: stamp for file, stamp in self.stamps().items() if before.get(file) != stamp}
            if news != written:
                written, since = news, now
            if written and now - since >= _REST_S:
                return _found(written)
            if now >= end and (not written or since > end):
                gap = Gap(reason="noise", detail="it is still being written")
                return Search(gaps=[gap] * bool(written))
            await asyncio.sleep(_POLL_S)


def _found(stamps: Stamps) -> Search:
    return Search(matches=[Element(id=0, role="file", name=str(file)) for file in list(stamps)[:5]])
