"""A PDF's text by page. It is read in a process of its own, since a hostile file may crash the library."""

import asyncio
import json
import re
import sys

from ..model.elements import Gap
from ..model.errors import ComputerError, invalid

_ENCRYPTED = 3
"""As an exit code."""
_READING_S = 20


async def pages_of(pdf: bytes) -> list[str]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(pdf), _READING_S)
    except TimeoutError:
        raise ComputerError(
            "LIMIT_EXCEEDED", f"the PDF was not read within {_READING_S} s", "look at its pixels"
        ) from None
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode == _ENCRYPTED:
        raise ComputerError(
            "UNSUPPORTED", "the PDF is encrypted", "give its viewer the password, and look at its pixels"
        )
    if process.returncode:
        raise ComputerError(
            "UNSUPPORTED", "the PDF is damaged, or is no PDF", "get the file again, or tell the user"
        )
    return list(json.loads(output))


def text_of(pages: list[str], wanted: str | None) -> tuple[str, list[Gap]]:
    """With what it leaves out. `wanted` is like `3` or `2-5`."""
    numbers = page_numbers(wanted, len(pages))
    text = "\n\n".join(f"[Page {number} of {len(pages)}]\n{pages[number - 1]}" for number in numbers)
    is_whole = all(pages[number - 1] for number in numbers)
    return text, [] if is_whole else [Gap(reason="pixels", detail="a page with no text may be a scan")]


def page_numbers(wanted: str | None, count: int) -> range:
    """From `3` or `2-5`. All of them if nothing is asked for."""
    if wanted is None:
        return range(1, count + 1)
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–:]\s*(\d{1,9})\s*)?", wanted)
    if not (match and 1 <= int(match[1]) <= min(count, int(match[2] or count))):
        raise invalid(f"{wanted!r} names none of its {count} pages", "write it like 3 or 2-5")
    return range(int(match[1]), min(count, int(match[2] or match[1])) + 1)


if __name__ == "__main__":
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        sys.exit(_ENCRYPTED if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD else 1)
    texts = (page.get_textpage().get_text_bounded() for page in document)
    print(json.dumps([text.replace("\r\n", "\n").strip() for text in texts]))
