"""Asking a document and its frames for their lines."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from ....model.errors import ComputerError
from ..pages.connection import Gone
from ..pages.document import Document, Reading
from ..pages.editors import attach_editors
from ..pages.pdf import viewers_controls
from ..pages.refs import Place
from .pdf import pdf_of

_PROBE_ROUNDS = 6
"""Each opens one more level of closed shadow roots."""
_DEEPEST_FRAME = 8


@dataclass(frozen=True)
class Want:
    """What is read besides the screen."""

    pins: tuple[Place, ...] = ()
    roots: tuple[Place, ...] = ()
    """With all that is in them."""
    names: tuple[str, ...] = ()
    everything: bool = False
    options: bool = False
    """Those of closed drop-downs."""
    frames: bool = False
    pdfs: bool = False
    floaters: bool = False
    """Tells which lines lie in something that floats."""
    afresh: bool = False
    """Asks again which elements listen for clicks."""
    given: Reading | None = field(default=None, compare=False)
    """What a document has just answered to the same request."""

    def request(self, document: Document) -> dict[str, Any]:
        pins = [line_id for place in self.pins + self.roots for line_id in _way_to(place, document)]
        return {
            "pins": pins,
            "roots": [place.id for place in self.roots if place.part is document],
            "names": self.names or None,
            "all": self.everything or any(place.id in _way_in(document, place.part) for place in self.roots),
            "options": self.options,
            "frames": self.frames,
            "tellsFloating": self.floaters,
        }


def _way_to(place: Place, document: Document) -> list[int]:
    """The line of `document` that is the place, or frames it."""
    return [place.id] if place.part is document else _way_in(place.part, document)


def _way_in(inner: object, outer: object) -> list[int]:
    while isinstance(inner, Document) and inner.owner:
        inner, line_id = inner.owner
        if inner is outer:
            return [line_id]
    return []


async def read(document: Document, want: Want, clip: object = None, depth: int = 0) -> Reading:
    request = want.request(document) | {"clip": clip}
    async with document.lock:
        is_stale = want.afresh and await document.may_have_new_listeners()
        given = want.given.page if want.given and want.given.document is document else None
        page = given or await document.script.snapshot(request | {"probeAgain": is_stale})
        for _ in range(_PROBE_ROUNDS):
            is_news = page["unprobed"] and await document.probe()
            if not (await attach_editors(document, page["lines"]) or is_news):
                break
            page = await document.script.snapshot(request)
        if page["is_pdf"] and not document.pdf:
            document.pdf = await pdf_of(document, page["url"].partition("#")[0])
        if pdf := document.owner and document.owner[0].pdf:
            page = viewers_controls(page, is_kept=bool(pdf.data))

    async def read_frame(line: dict[str, Any]) -> Reading | None:
        # Twice, since the document that we knew may have been replaced.
        for _ in range(2 * (depth < _DEEPEST_FRAME)):
            try:
                return await read(await document.framed(line["id"]), want, line["frame"]["clip"], depth + 1)
            except Gone:
                continue
            except ComputerError:
                break
        return None

    frames = [line for line in page["lines"] if "frame" in line]
    readings = await asyncio.gather(*map(read_frame, frames))
    inner = {line["id"]: each for line, each in zip(frames, readings, strict=True)}
    return Reading(
        document, page, inner, is_searched=bool(want.everything or want.names or want.roots or want.pdfs)
    )
