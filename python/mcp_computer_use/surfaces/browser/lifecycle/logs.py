"""The bounded logs of a page."""

from collections import deque
from collections.abc import Iterable
from itertools import accumulate

from ....model.lines import cut
from ....model.results import Log, LogEntry

_KEPT = 500
_SHOWN_CHARS = 11_000


def newest(kind: str, entries: Iterable[LogEntry], total: int) -> Log:
    latest_first = list(entries)[::-1]
    sizes = accumulate(len(entry.level) + len(entry.text) + 4 for entry in latest_first)
    shown = [entry for entry, size in zip(latest_first, sizes, strict=True) if size <= _SHOWN_CHARS]
    return Log(kind=kind, entries=shown[::-1], dropped=total - len(shown))


class Journal:
    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._entries: deque[LogEntry] = deque(maxlen=_KEPT)
        self._total = 0

    def add(self, level: str, text: str) -> None:
        self._total += 1
        self._entries.append(LogEntry(level=level, text=cut(text.encode(errors="replace").decode())))

    def log(self) -> Log:
        return newest(self._kind, self._entries, self._total)
