"""What `computer_read` gives of a page or a part of it."""

import contextlib
import re
from typing import Any

from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ..pages.connection import Gone
from ..pages.document import Document
from .snapshot import Line, Snapshot

_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,6})(?::\$?([A-Z]{1,3})\$?([1-9]\d{0,6}))?")
_LONG_READ_S = 25


async def text_of(snapshot: Snapshot, line: Line, cells: str | None) -> str:
    place = line.place
    if "password" in line.states:
        raise ComputerError("UNSUPPORTED", "a password is never shown", "go on without it")
    if snapshot.prompt:
        if line.behind:
            raise ComputerError("NOT_ACTIONABLE", snapshot.doubt or "", "answer that first")
        return "\n".join(
            each.value or each.name for each in [line, *line.descendants()] if each.place and not each.behind
        )
    if line.role == "text" or (line.kind == "option" and not cells):
        return line.name
    document = place.part if place else snapshot.document
    assert isinstance(document, Document)
    if place and line.kind == "frame":
        return await _read(await document.framed(place.id), None, cells, line)
    return await _read(document, place.id if place else None, cells, line)


async def _read(document: Document, line_id: int | None, cells: str | None, line: Line) -> str:
    content = await document.call("content", line_id, bool(cells), seconds=_LONG_READ_S)
    if "rows" in content:
        return _table(content, cells)
    if cells:
        raise invalid(f"range needs a table, not {line}")
    frames = content.get("frames", [])
    first, *rest = content["text"].split("\0") if frames else [content["text"]]
    parts: list[str] = [first]
    for frame_id, after in zip(frames, rest, strict=False):
        inner = "[a frame that could not be read]"
        with contextlib.suppress(Gone, ComputerError):
            inner = await _read(await document.framed(frame_id), None, None, line)
        parts += [inner, after]
    return "".join(parts)


def _table(content: dict[str, Any], cells: str | None) -> str:
    """Headers come first. A range counts the rows below them."""
    headers, rows = content["rows"][: content["headers"]], content["rows"][content["headers"] :]
    down, across = _slices(cells) if cells else (slice(None), slice(None))
    return "\n".join("\t".join(row[across]).rstrip("\t") for row in headers + rows[down])


def _slices(cells: str) -> tuple[slice, slice]:
    if not (match := _RANGE.fullmatch(cells.upper().replace(" ", ""))):
        raise invalid(f"{quote(cells)} is not a range", "write it like A1:D20")
    columns = sorted(_column(letters) for letters in (match[1], match[3] or match[1]))
    rows = sorted(int(number) for number in (match[2], match[4] or match[2]))
    return slice(rows[0] - 1, rows[1]), slice(columns[0] - 1, columns[1])


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))
