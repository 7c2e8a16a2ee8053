"""Usage: python -m benchmarks.replay [--rows N]

Records a task across a page and an editor and replays it, then replays its first half on a cluster that loses
a worker. Every row is checked in the site's own record and in the editor's file.
"""

import argparse
import asyncio
import contextlib
import json
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

import psutil

from tests.flows import orders
from tests.harness import descendants_of, processes_with
from tests.site.server import Site

ROWS = ["order", "--inputs", "rows.csv"]
CLUSTER_ROWS = 40
_WEIGHING_S = 0.5


def megabytes(home: Path) -> float:
    """Shared pages count once, split among their processes."""
    total = 0
    for pid in {own for top in processes_with("HOME", home) for own in (top, *descendants_of(top))}:
        with contextlib.suppress(psutil.Error):
            total += psutil.Process(pid).memory_full_info().pss
    return total / 2**20


async def recorded(home: Path, task: Any, site: Any) -> Any:
    with contextlib.redirect_stdout(None):
        return await orders.record(home, task, orders.offer(site))


async def on_desktops(home: Path, site: Any, count: int, jobs: int) -> bool:
    orders.move_by_input(await recorded(home, orders.order_and_note, site))
    rows, start, weights = orders.rows_for(home, count), time.monotonic(), []
    replaying = asyncio.ensure_future(orders.replay(home, *ROWS, "--jobs", str(jobs), quiet=True))
    while not (await asyncio.wait([replaying], timeout=_WEIGHING_S))[0]:
        weights.append(megabytes(home))
    rate, entered = count / (time.monotonic() - start) * 60, site.events[1:]
    ended = orders.journal_of(home / "order-results", "ended")
    passed = {each["inputs"]["file"] for each in ended if each["outcome"] == "passed"}
    right = sum(
        row["file"] in passed and entered.count(orders.orders_of([row])[0]) == 1 and _has_note(row)
        for row in rows
    )
    print(
        f"--jobs {jobs}: {right} of {count} right, {rate:.1f} rows a minute, "
        f"{statistics.median(each['seconds'] for each in ended):.1f} s a row, at most {max(weights):.0f} MB"
    )
    return bool(right == count)


def _has_note(row: dict[str, str]) -> bool:
    return Path(row["file"]).read_text() == f"Ordered for {row['customer']}"


def _has_sent(request: Any, worker: int) -> bool:
    for pid in descendants_of(worker):
        with contextlib.suppress(psutil.Error):
            if any(own.laddr[:2] == request.client_address for own in psutil.Process(pid).net_connections()):
                return True
    return False


async def on_a_cluster(home: Path, site: Any) -> bool:
    await recorded(home, orders.order, site)
    rows, once = orders.rows_for(home, CLUSTER_ROWS), threading.Lock()
    async with orders.cluster(home, [{}, {}]) as (address, workers):

        def take_order(request: Any) -> None:
            """Midway, the worker dies whose order has just been taken."""
            site.note(json.loads(request.body()))
            if len(site.events) > CLUSTER_ROWS // 2 and once.acquire(blocking=False):
                next(worker for worker in workers if _has_sent(request, worker.pid)).kill()
            request.answer()

        site.routes["/record"] = take_order
        await orders.replay(home, *ROWS, "--cluster", address, quiet=True)
    ended = orders.journal_of(home / "order-results", "ended")
    is_reported = sorted(each["row"] for each in ended) == list(range(2, CLUSTER_ROWS + 2))
    is_entered = bool(sorted(site.events[1:]) == orders.orders_of(rows))
    outcomes = dict(Counter(each["outcome"] for each in ended))
    print(f"--cluster: {outcomes}, each reported once: {is_reported}, each entered once: {is_entered}")
    return is_reported and is_entered


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50)
    count, results = parser.parse_args().rows, []
    for jobs in (1, 2, None):
        with tempfile.TemporaryDirectory() as home, Site() as site:
            part = on_desktops(Path(home), site, count, jobs) if jobs else on_a_cluster(Path(home), site)
            results.append(await part)
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
