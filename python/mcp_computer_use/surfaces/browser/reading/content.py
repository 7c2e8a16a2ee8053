"""What `computer_read` gives of a page or a part of it."""

import re

from ....model.elements import FORMATTING, OTHER_PAGES, Gap
from ....model.errors import ComputerError, invalid
from ....model.lines import quote
from ....system.pdf import text_of
from ..pages.connection import Gone
from ..pages.document import Document
from ..pages.editors import attach_editors
from ..pages.pdf import Pdf
from ..pages.script import Content
from ..pages.tools import PageTools
from .snapshot import Line, Snapshot

_RANGE = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,6})(?::\$?([A-Z]{1,3})\$?([1-9]\d{0,6}))?")
_ADVICE = {
    "not_drawn": "scroll, then read again",
    "limit": "filter it, then read again",
    "pixels": "look at its pixels",
}


async def whole_text(
    snapshot: Snapshot, line: Line, cells: str | None, goes_on: bool
) -> tuple[str, list[Gap]]:
    """With what it leaves out. `goes_on` says that a cursor asks for more of the last read."""
    document, key, gaps = snapshot.document, (line.place, cells), list[Gap]()
    if not (document and any(gap.reason == "not_drawn" for gap in snapshot.gaps)) or snapshot.prompt:
        return await _text_of(snapshot, line, cells, gaps), gaps
    if not (goes_on and document.scrolled_text and document.scrolled_text[0] == key):
        async with snapshot.tab.scrolling:
            document.scrolled_text = key, await _text_of(snapshot, line, cells, gaps), gaps
    return document.scrolled_text[1:]


async def _text_of(snapshot: Snapshot, line: Line, cells: str | None, gaps: list[Gap]) -> str:
    """Adds what it leaves out to `gaps`."""
    place = line.place
    if "password" in line.states:
        raise ComputerError("UNSUPPORTED", "a password is never shown", "go on without it")
    if snapshot.prompt:
        if line.behind:
            raise ComputerError(
                "NOT_ACTIONABLE",
                f"{snapshot.tab.ref} cannot be read while its dialog is open",
                "answer that first",
            )
        return "\n".join(
            each.value or each.name for each in [line, *line.descendants()] if each.place and not each.behind
        )
    if place and isinstance(place.part, PageTools):
        return place.part.text_of(place.id)
    if place and isinstance(place.part, Pdf) and line.role != "text":
        return _of_pdf(place.part, line.name.split()[1] if line.role == "group" else cells, gaps)
    if line.role == "text" or (line.kind == "option" and not cells):
        return line.name
    document = place.part if place else snapshot.document
    assert isinstance(document, Document)
    if place and line.kind == "frame":
        return await _read(await document.framed(place.id), None, cells, line, gaps)
    return await _read(document, place.id if place else None, cells, line, gaps)


async def _read(
    document: Document, line_id: int | None, cells: str | None, line: Line, gaps: list[Gap]
) -> str:
    if document.pdf and not line_id:
        return _of_pdf(document.pdf, cells, gaps)
    script = document.script.on(line_id, str(line))
    await attach_editors(document, await script.unreached_editors())
    content = await script.content(bool(cells))
    for part in content["parts"]:
        gaps.append(Gap(reason=part["reason"], detail=f"{part['detail']}; {_ADVICE[part['reason']]}"))
    if roles := content.get("left_out"):
        detail = f"around the main content are {', '.join(roles)}; name one to read it"
        gaps.append(Gap(reason="limit", detail=detail))
    if content.get("has_pages"):
        gaps.append(OTHER_PAGES)
    if content.get("has_formatting"):
        gaps.append(FORMATTING)
    if content.get("is_too_deep"):
        gaps.append(Gap(reason="limit", detail="what lies over 600 levels deep is left out"))
    if "rows" in content:
        return _table(content, cells)
    if cells:
        raise invalid(f"range needs a table, not {line}")
    frames = content.get("frames", [])
    first, *rest = content["text"].split("\0") if frames else [content["text"]]
    parts: list[str] = [first]
    for frame_id, after in zip(frames, rest, strict=False):
        try:
            inner = await _read(await document.framed(frame_id), None, None, line, gaps)
        except (Gone, ComputerError):
            inner = "[a frame that could not be read]"
            gaps.append(Gap(reason="not_answering", detail="a frame could not be read"))
        parts += [inner, after]
    return "".join(parts)


def _of_pdf(pdf: Pdf, pages: str | None, gaps: list[Gap]) -> str:
    if pdf.error:
        raise ComputerError.of(pdf.error.failure)
    text, unread = text_of(pdf.pages, pages)
    gaps += unread
    return text


def _table(content: Content, cells: str | None) -> str:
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
