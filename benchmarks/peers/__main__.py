"""Run as `make bench`. With parts named, or `--only-ours`, it prints its figures and leaves the page alone."""

import argparse
import asyncio
import contextlib
import io

from . import desktop, upkeep, web
from .products import Figures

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
    try:
        for part in parts or PARTS:
            with contextlib.redirect_stdout(io.StringIO()):
                await PARTS[part](figures, rounds, only_ours)
    finally:
        for work in figures.samples:
            for case, m in figures.medians(work).items():
                print(work, case, {k: round(v, 1) for k, v in m.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only-ours", action="store_true")
    asyncio.run(main(**vars(parser.parse_args())))
