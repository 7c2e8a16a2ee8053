"""Plays tasks and prints the score of each. Run as `python -m benchmarks.miniwob`."""

import argparse
import asyncio
import statistics

from ..harness import connect
from .episodes import Episode, served_tasks
from .solvers import SOLVERS


async def play(names: list[str], seeds: range, shows_failures: bool) -> list[Episode]:
    played: list[Episode] = []
    with served_tasks() as tasks:
        async with connect() as client:
            for name in names:
                episodes = {seed: await tasks.play(client, name, seed, SOLVERS[name]) for seed in seeds}
                played += episodes.values()
                print(
                    f"{name:28} {sum(each.is_solved for each in episodes.values())}/{len(seeds)}", flush=True
                )
                for seed, episode in episodes.items():
                    if not episode.is_solved:
                        print(f"  seed {seed}: reward {episode.reward}, {episode.trouble or 'no error'}")
                        for call, reply in episode.transcript * shows_failures:
                            print(f"> {call}\n{reply}")
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="default: all that have a solver")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--transcripts", action="store_true", help="print those of failed episodes")
    options = parser.parse_args()
    if unknown := set(options.tasks) - set(SOLVERS):
        parser.error(f"no solver for {', '.join(sorted(unknown))}")
    names = options.tasks or sorted(SOLVERS)
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    played = asyncio.run(play(names, seeds, options.transcripts))
    calls = statistics.median(len(each.transcript) for each in played)
    size = statistics.median(sum(len(reply.encode()) for _, reply in each.transcript) for each in played)
    seconds = statistics.median(each.seconds for each in played)
    print(f"solved {sum(each.is_solved for each in played)} of {len(played)} episodes of {len(names)} tasks")
    print(f"median episode: {calls:g} calls, {size:g} bytes of replies, {seconds:.2f} s")


if __name__ == "__main__":
    main()
