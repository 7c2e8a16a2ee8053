"""Prints each application's figures. Run as `python -m benchmarks.applications`."""

import argparse
import asyncio
import contextlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

from ..tasks.task import Home
from .apps import FURTHER, KNOWN, App
from .client import Computer, computer_in
from .controls import set_all
from .text import coverage

_LEAST_ACCOUNTED = 0.97
_COLUMNS = ["words", "in a canvas", "missed", "controls", "confirmed", "unconfirmed", "refused", "untrue"]


async def _open_dialog(computer: Computer, app: App) -> bool:
    main = (await computer.observation())["scope"]["ref"]
    if " > " in app.dialog:
        path = " > ".join(f'menuitem "{label}"' for label in app.dialog.split(" > "))
        await computer.call("click", query=path)
    else:
        await computer.call("key", keys=app.dialog)
    for _ in range(10):
        front = (await computer.call("windows"))["windows"][0]["ref"]
        if front != main:
            return bool(await computer.observation(front))
        await computer.call("wait", until=f"{main} not active", timeout_ms=1_000)
    return False


async def _measure(computer: Computer, app: App, home: Home, pictures: Path | None) -> Counter[str]:
    counts = Counter[str]()

    async def count_text(part: str) -> None:
        seen = await coverage(computer)
        counts.update({"words": seen.words, "in a canvas": seen.in_canvas, "missed": len(seen.missed)})
        if seen.missed:
            print(f"{app.name}, {part}: missed {' '.join(seen.missed)}", file=sys.stderr)
        if pictures:
            (pictures / f"{app.name} {part}.png").write_bytes(await computer.picture())

    document = str(app.document(home)) if app.document else None
    if app.prepare:
        app.prepare(home)
    if error := (await computer.call("launch", app=app.name, open=document, timeout_ms=30_000)).get("error"):
        raise RuntimeError(f"{app.name}: {error['message']}")
    for tool, arguments in app.first:
        await computer.call(tool, **arguments)
    await count_text("window")
    if not await _open_dialog(computer, app):
        print(f"{app.name}: its dialog is a part of its window, or did not open", file=sys.stderr)
    await count_text("dialog")
    for attempt in await set_all(computer):
        counts.update(["controls", attempt.grade])
        if attempt.grade != "confirmed":
            print(f"{app.name}, {attempt.control}: {attempt.grade}, {attempt.why}", file=sys.stderr)
    return counts


async def sweep(apps: list[App], transcripts: Path | None) -> bool:
    total = Counter[str]()
    print(f"| application | {' | '.join(_COLUMNS)} |\n|{' --- |' * (len(_COLUMNS) + 1)}")
    for app in apps:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            home = Home(Path(folder), contextlib.ExitStack(), {"COMPUTER_VISION_ENABLED": "0"})
            async with computer_in(home) as computer:
                try:
                    counts = await _measure(computer, app, home, transcripts)
                finally:
                    if transcripts:
                        (transcripts / f"{app.name}.txt").write_text("\n".join(computer.transcript))
        total += counts
        print(f"| {app.name} | {' | '.join(str(counts[each]) for each in _COLUMNS)} |", flush=True)
    print(f"| all | {' | '.join(str(total[each]) for each in _COLUMNS)} |")
    return not total["untrue"] and total["missed"] <= (1 - _LEAST_ACCOUNTED) * total["words"]


def main() -> int:
    by_name = {app.name: app for app in KNOWN + FURTHER}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(by_name))
    parser.add_argument("--further", action="store_true", help="the five that were first scored apart")
    parser.add_argument("--transcripts", type=Path, metavar="FOLDER", help="for replies and pictures")
    options = parser.parse_args()
    if unknown := set(options.names) - set(by_name):
        parser.error(f"there is no application {unknown.pop()}")
    if options.transcripts:
        options.transcripts.mkdir(parents=True, exist_ok=True)
    apps = [by_name[name] for name in options.names] or (FURTHER if options.further else KNOWN)
    return int(not asyncio.run(sweep(apps, options.transcripts)))


if __name__ == "__main__":
    sys.exit(main())
