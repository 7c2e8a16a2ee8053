"""A PDF's text by page. It is read in a process of its own, since a hostile file may crash the library."""

import asyncio
import json
import re
import sys

from ..model.errors import invalid


async def pages_of(path: str) -> list[str] | None:
    """None for a file that is damaged or needs a password."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, path),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        output, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return None if process.returncode else list(json.loads(output))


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

    texts = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(sys.argv[1]))
    print(json.dumps([text.replace("\r\n", "\n").strip() for text in texts]))
