"""Usage: python -m benchmarks.adversary [--cases N] [--seed N] [--surface NAME] [--case SEED] …"""

import argparse
import asyncio
import dataclasses
import itertools
import json
import shlex
import sys
import time
from collections import deque

from . import job
from .cases import SURFACES, case_of, cases_of
from .report import Report
from .spec import Case


async def _work(cases: deque[Case], report: Report, command: list[str], verbose: bool) -> None:
    """After a case that could not be run, nothing is known of the job's state, so it starts afresh."""
    while cases:
        async with job.started(command, verbose) as running:
            while cases:
                case = cases.popleft()
                # What cannot be started ends the run, since every later case would fail alike.
                await running.prepare(case)
                start = time.monotonic()
                try:
                    report.add(case, await running.run(case), time.monotonic() - start)
                except Exception as error:
                    report.add_failure(case, error)
                    break


async def run(cases: list[Case], command: list[str], jobs: int, verbose: bool = False) -> bool:
    waiting, report = deque(cases), Report()
    await asyncio.gather(*(_work(waiting, report, command, verbose) for _ in range(jobs)))
    return report.finish()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.adversary")
    parser.add_argument("--cases", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--surface", choices=list(SURFACES))
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument(
        "--server", type=shlex.split, default=[sys.executable, "-m", "mcp_computer_use"], metavar="COMMAND"
    )
    parser.add_argument("--case", type=int, metavar="SEED", help="run one case, and show all of it")
    options = parser.parse_args()
    if options.case is None:
        cases = list(itertools.islice(cases_of(options.seed, options.surface), options.cases))
    else:
        cases = [case_of(options.case)]
        print(json.dumps(dataclasses.asdict(cases[0]), indent=2, ensure_ascii=False))
    return 0 if asyncio.run(run(cases, options.server, options.jobs, options.case is not None)) else 1


if __name__ == "__main__":
    sys.exit(main())
