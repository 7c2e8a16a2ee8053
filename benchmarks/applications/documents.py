"""Times LibreOffice's documents through UNO and through accessibility alone.

Run as `python -m benchmarks.applications.documents`.
"""

import asyncio
import contextlib
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from ..tasks import files
from ..tasks.task import Home
from .client import Computer, computer_in

_MIXED = "\n".join(f"Item {n}\t{n}.5\t=B{n}*2\t2030-01-02\tlast" for n in range(1, 201))
_ROWS = [[f"N{n}", "Oslo", str(n), str(n / 4), "paid"] for n in range(2_000)]
_PARAGRAPHS = [f"Paragraph {n}. {'Some plain words fill this line. ' * 12}" for n in range(2_600)]


async def _timed(computer: Computer, tool: str, wanted: str, **arguments: object) -> str:
    """Follows a read to its end. `wanted` is an effect, or words near the end of a text."""
    start = time.perf_counter()
    result = await computer.call(tool, **arguments)
    found = result.get("effect") or result.get("content", {}).get("text", "")
    while cursor := result.get("content", {}).get("cursor"):
        result = await computer.call(tool, cursor=cursor, max_chars=arguments["max_chars"])
        found += result["content"]["text"]
    seconds = time.perf_counter() - start
    return f"{seconds:.1f} s" if wanted in found else result.get("error", {}).get("code", "in part")


async def _figures(home: Home) -> AsyncIterator[str]:
    sheet, letter = files.make_workbook(home, "orders", _ROWS), files.make_letter(home, "book", _PARAGRAPHS)
    patient = {"timeout_ms": 60_000}
    async with computer_in(home) as computer:
        await computer.call("launch", app="LibreOffice Calc", open=str(sheet), expect='cell "A1"', **patient)
        yield await _timed(computer, "read", "N1999", range="A1:E2000", max_chars=200_000)
        yield await _timed(computer, "set_value", "confirmed", query='cell "A1"', value=_MIXED, **patient)
        await computer.call("launch", app="Writer", open=str(letter), expect="textbox multiline", **patient)
        yield await _timed(computer, "read", "Paragraph 2599", max_chars=200_000)


async def main() -> None:
    print("| through | reading 2,000 rows | writing 1,000 cells | reading a million characters |")
    print("|" + " --- |" * 4)
    for name, uno in [("UNO", "1"), ("accessibility", "0")]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            home = Home(Path(folder), contextlib.ExitStack(), {"COMPUTER_UNO": uno})
            print(f"| {name} | {' | '.join([figure async for figure in _figures(home)])} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
