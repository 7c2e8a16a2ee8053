"""How often OCR confirms a line that is there, and one that differs from it by one character."""

import argparse
import asyncio
import json
import random
import statistics
import string
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from mcp import Client

from .harness import call, connect

_SCREENS, _LINES = 8, 10
_FORMS = [
    "total {number}",
    "{number} files copied to /srv/{word}",
    "error: cannot open {word}.txt",
    "Order {number} was sent to {name}",
    "{name} saved {word}_{number}.csv",
    "Balance: {number}.50 EUR",
    "{word} is up to date",
    "Tests passed: {number}",
]
_WORDS = "report backup invoice archive photos summary ledger notes draft budget".split()  # noqa: SIM905
_NAMES = ["Berlin", "Oslo", "Madrid", "Lima", "Cairo", "Tokyo", "Dublin"]
_CANVAS = """<canvas id=c width=600 height=300></canvas><script>const pen = c.getContext("2d");
pen.font = "14px sans-serif"; LINES.forEach((line, at) => pen.fillText(line, 10, 24 + at * 24))</script>"""


def screen(chance: random.Random) -> list[str]:
    def line() -> str:
        fillers = {"word": chance.choice(_WORDS), "name": chance.choice(_NAMES)}
        return chance.choice(_FORMS).format(number=chance.randrange(2, 10_000), **fillers)

    return list({line(): None for _ in range(3 * _LINES)})[:_LINES]


def altered(line: str, chance: random.Random) -> str:
    """One letter or digit is dropped, doubled or replaced."""
    at = chance.choice([at for at, each in enumerate(line) if each.isalnum()])
    others = (string.digits if line[at].isdigit() else string.ascii_lowercase).replace(line[at].lower(), "")
    return line[:at] + chance.choice(["", line[at] * 2, chance.choice(others)]) + line[at + 1 :]


async def in_xterm(client: Client, lines: list[str]) -> None:
    with tempfile.NamedTemporaryFile("w") as file:
        print(*lines, sep="\n", file=file, flush=True)
        await call(client, "computer_type", text=f"clear; cat {file.name}", submit=True)


async def on_a_canvas(client: Client, lines: list[str]) -> None:
    await call(
        client, "browser_navigate", url="data:text/html," + _CANVAS.replace("LINES", json.dumps(lines))
    )


async def measure(client: Client, show: Callable[[list[str]], Awaitable[None]], seed: int) -> str:
    chance, counts, seconds = random.Random(seed), Counter[str](), []

    async def holds(line: str) -> bool:
        return not (await client.call_tool("computer_verify", {"that": f"text {json.dumps(line)}"})).is_error

    for _ in range(_SCREENS):
        await show(lines := screen(chance))
        start = time.perf_counter()
        await holds(lines[0])
        seconds.append(time.perf_counter() - start)
        for line in lines:
            counts["true"] += 1
            counts["true confirmed"] += await holds(line)
            for other in {altered(line, chance) for _ in range(3)} - {*lines}:
                counts["false"] += 1
                counts["false confirmed"] += await holds(other)
    shares = [f"{counts[f'{kind} confirmed']} of {counts[kind]}" for kind in ("true", "false")]
    return " | ".join([*shares, f"{statistics.median(seconds):.1f} s"])


async def main(seed: int) -> None:
    print(
        "| text | true lines confirmed | false lines confirmed | a new picture |\n| --- | --- | --- | --- |"
    )
    async with connect(TOOL_PROFILE="full", VISION_ENABLED="1") as client:
        await call(client, "computer_launch", app="XTerm")
        print(f"| XTerm's 6 × 13 font | {await measure(client, partial(in_xterm, client), seed)} |")
        print(f"| a canvas, 14 px | {await measure(client, partial(on_a_canvas, client), seed)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=101)
    asyncio.run(main(parser.parse_args().seed))
