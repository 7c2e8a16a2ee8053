"""What the server costs apart from its calls: its start, its memory and its idle time, and how these grow."""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from tests.harness import descendants_of, launched

from .cpu import used_ms
from .desktop import WINDOWS, staged
from .drivers import Ours
from .products import US, Figures, require, started
from .web import browser, orders, site

BARE = "a bare server"
ROWS = [2_000, 20_000, 200_000]
IDLE_S = 20
_BARE_SERVER = """
from mcp.server import MCPServer
server = MCPServer("bare")
server.add_tool(lambda: "", "nothing")
server.run()
"""


def _processes(*signs: str) -> set[int]:
    """Ours that have one of those in their command line."""
    return {pid for pid, command in descendants_of(os.getpid()).items() if any(map(command.count, signs))}


def _megabytes(pids: set[int], kind: str) -> float:
    lines = (line for pid in pids for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines())
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{kind}:")) / 1024


async def measure_start(figures: Figures, rounds: int, _only_ours: bool) -> None:
    with tempfile.TemporaryDirectory() as home:
        for _ in range(rounds * 3):
            for name, command in {US: Ours.command, BARE: [sys.executable, "-c", _BARE_SERVER]}.items():
                start = time.perf_counter()
                async with started(command, {"HOME": home, "PATH": os.environ["PATH"]}):
                    figures.add("start", "stdio", name, (time.perf_counter() - start) * 1000)


async def measure_rest(figures: Figures, rounds: int, _only_ours: bool) -> None:
    async with staged(only_ours=True) as stage:
        for subject in WINDOWS.values():
            await stage.open(subject)
        others = _processes("computer-runtime")
        async with stage.driver(Ours, "") as driver:
            for subject in [*WINDOWS.values()] * rounds:
                driver.within = subject.title
                await driver.observe()
            runtime = _processes("computer-runtime") - others
            figures.add(
                "rest", "memory in MB, with all seven windows watched", US, _megabytes(runtime, "Rss")
            )
            await _idle(figures, "beside them, two of which animate", runtime)
            for title in ("gtk3-widget-factory", "GTK Widget Factory"):
                await stage.hand.do("action", action="close", within=title)
            await _idle(figures, "beside the five that are still", runtime)


async def _idle(figures: Figures, case: str, runtime: set[int]) -> None:
    before = sum(map(used_ms, runtime))
    await asyncio.sleep(IDLE_S)
    figures.add("rest", f"ms of CPU in {IDLE_S} s {case}", US, sum(map(used_ms, runtime)) - before)


async def measure_growth(figures: Figures, rounds: int, _only_ours: bool) -> None:
    async def observe(surface: str, driver: Ours, rows: int) -> None:
        for _ in range(rounds):
            text = await figures.time("growth", surface, str(rows), driver.observe())
            require("Order 9" in text and "Order 99" not in text, f"the first rows were read in {surface}")

    for rows in ROWS:
        async with staged(only_ours=True) as stage:
            for toolkit, surface in {"gtk3": "a GTK 3 table", "qt": "a Qt 6 table"}.items():
                async with launched(
                    stage.hand, f"small {toolkit}", variables=f"ROWS={rows}", timeout_ms=60_000
                ):
                    others = _processes("computer-runtime")
                    async with stage.driver(Ours, "Small form", MIRROR="0") as driver:
                        await observe(surface, driver, rows)
                        runtime = _processes("computer-runtime") - others
                        figures.add("weight", surface, str(rows), _megabytes(runtime, "Rss"))
        with site(orders=orders(rows)) as url:
            async with browser(Ours) as driver:
                await driver.server("browser_navigate", url=f"{url}/orders.html", timeout_ms=600_000)
                # Chromium may lay out the longest table for longer than a read waits.
                await driver.server("computer_wait", until='page "Orders"', timeout_ms=600_000)
                await observe("a page's table", driver, rows)
                figures.add(
                    "weight", "a page's table", str(rows), _megabytes(_processes("mcp_computer_use"), "Rss")
                )
                figures.add(
                    "weight", "its Chromium", str(rows), _megabytes(_processes("--type=renderer"), "Pss")
                )
