"""Prints each library's score. Run as `python -m benchmarks.widgets`."""

import argparse
import asyncio
import re
import sys
from collections import Counter, defaultdict

from .libraries import LIBRARIES
from .run import cases_of

_LEAST_RIGHT = 0.95


async def sweep(libraries: list[str], only: str, transcripts: str | None) -> bool:
    counts = defaultdict[str, Counter[str]](Counter)
    async for case in cases_of(libraries, lambda name: bool(re.search(only, name))):
        for key in (case.name.split()[0], "all"):
            counts[key].update([case.grade, "cases", *["confirmed"] * (case.why == "confirmed")])
        print(f"{case.grade:6} {case.seconds:4.1f} s  {case.name}: {case.why}", flush=True)
        if transcripts == "all" or (transcripts and case.grade != "right"):
            print(case.transcript, end="\n\n")
    print("| library | cases | right | of those, confirmed | untrue |\n| --- | --- | --- | --- | --- |")
    for key in [*libraries, "all"]:
        figures = (str(counts[key][each]) for each in ("cases", "right", "confirmed", "untrue"))
        print(f"| {key} | {' | '.join(figures)} |")
    return not counts["all"]["untrue"] and counts["all"]["right"] >= _LEAST_RIGHT * counts["all"]["cases"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", help=f"of {', '.join(LIBRARIES)}")
    parser.add_argument("--only", default="", metavar="REGEX", help="the cases whose names match")
    parser.add_argument("--transcripts", nargs="?", const="failed", choices=["failed", "all"])
    options = parser.parse_args()
    if unknown := set(options.libraries) - set(LIBRARIES):
        parser.error(f"no page for {', '.join(sorted(unknown))}")
    return 0 if asyncio.run(sweep(options.libraries or LIBRARIES, options.only, options.transcripts)) else 1


if __name__ == "__main__":
    sys.exit(main())
