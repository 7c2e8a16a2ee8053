"""Telling apart the lines that one query matches."""

from collections.abc import Iterator

from ....model.elements import Element
from ....model.lines import cut
from .snapshot import Line, Snapshot


def told_apart(snapshot: Snapshot, twins: list[Line]) -> list[Element]:
    """Each with the nearest of its holders that not all of them have."""
    holders = [[name for name in _holders(snapshot, line) if name not in ("", line.name)] for line in twins]
    shared = set.intersection(*map(set, holders))
    return [
        snapshot.export_found(line, holder=next((cut(name) for name in own if name not in shared), None))
        for line, own in zip(twins, holders, strict=True)
    ]


def _holders(snapshot: Snapshot, line: Line) -> Iterator[str]:
    yield line.row.name if line.row else ""
    yield from (outer.name for outer in line.ancestors() if outer.place)
    heading = None
    for each in snapshot.lines.values():
        # Off the screen, a nearer heading may not have been read.
        if each is line and heading and not (line.side or heading.side):
            yield heading.name
        heading = each if each.role == "heading" else heading
