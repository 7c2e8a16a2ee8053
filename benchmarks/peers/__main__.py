"""Run as `make bench`. With parts named, or `--only-ours`, it only prints its figures."""

import argparse
import asyncio
import contextlib
import io
import subprocess
import sys

from . import desktop, report, upkeep, web
from .products import PEERS, ROOT, Figures

PARTS = {
    "windows": desktop.measure_windows,
    "actions": desktop.measure_actions,
    "web": web.measure,
    "start": upkeep.measure_start,
    "rest": upkeep.measure_rest,
    "growth": upkeep.measure_growth,
}


async def main(parts: list[str], rounds: int, only_ours: bool) -> None:
    figures = Figures()
    for part in parts or PARTS:
        print(f"measuring {part}", file=sys.stderr)
        # The tests' harness prints each of its calls.
        with contextlib.redirect_stdout(io.StringIO()):
            await PARTS[part](figures, rounds, only_ours)
    print(*(table for table in report.sections(figures).values() if table.count("\n") > 1), sep="\n\n")
    if not (parts or only_ours):
        report.write(figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only-ours", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    if not arguments.only_ours:
        subprocess.run([ROOT / "scripts/install_peers.sh", PEERS], check=True)
    asyncio.run(main(**vars(arguments)))
