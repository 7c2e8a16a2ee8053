"""The bounded logs of a page."""

from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import Any

from cachetools import FIFOCache

from ....model.render import log_lines
from ....model.results import Log, LogEntry

_KEPT = 500
_SHOWN_CHARS = 11_000


def newest(kind: str, entries: Iterable[LogEntry], total: int) -> Log:
    runs = [(entry, len([*run])) for entry, run in groupby(entries)]
    latest_first = [entry.model_copy(update={"times": n}) if n > 1 else entry for entry, n in reversed(runs)]
    sizes = accumulate(len("\n".join(log_lines(entry))) + 1 for entry in latest_first)
    shown = [entry for entry, size in zip(latest_first, sizes, strict=True) if size <= _SHOWN_CHARS]
    return Log(kind=kind, entries=shown[::-1], dropped=total - sum(each.times or 1 for each in shown))


class Journal:
    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._entries = FIFOCache[int, LogEntry](_KEPT)
        self._total = 0

    def add(self, level: str, text: str, **more: Any) -> int:
        """Gives the entry's number."""
        self._total += 1
        self._entries[self._total] = LogEntry(level=level, text=text, **more)
        return self._total

    def amend(self, number: int, **fields: object) -> None:
        if entry := self._entries.get(number):
            self._entries[number] = entry.model_copy(update=fields)

    def log(self) -> Log:
        return newest(self._kind, (entry for _, entry in sorted(self._entries.items())), self._total)
