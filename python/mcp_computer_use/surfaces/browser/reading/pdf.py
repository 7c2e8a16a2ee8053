"""Getting the very PDF that a document shows."""

import base64
import contextlib

from anyio import Path

from ....model.errors import ComputerError
from ....system.pdf import pages_of
from ..lifecycle.urls import path_of
from ..pages.document import Document
from ..pages.pdf import LARGEST, Pdf


async def pdf_of(document: Document, url: str) -> Pdf:
    data = b""
    try:
        return Pdf(await pages_of(data := await _bytes_of(document, url)), data)
    except ComputerError as error:
        if error.code == "NOT_RESPONDING":
            raise
        return Pdf([], data, error)


async def _bytes_of(document: Document, url: str) -> bytes:
    if kept := document.tab.pdfs.get(url):
        return kept
    with contextlib.suppress(OSError):
        if url.startswith("file:") and (await (file := Path(path_of(url))).stat()).st_size <= LARGEST:
            return await file.read_bytes()
    # The answer to a form cannot be had by its address.
    if not document.tab.reposts.was_posted_to(url) and (text := await document.script.own_bytes(LARGEST)):
        return base64.b64decode(text)
    message = f"the PDF is larger than {LARGEST:,} bytes, or its site does not give it again"
    raise ComputerError("LIMIT_EXCEEDED", message, "look at its pixels, or use the viewer's Download")
