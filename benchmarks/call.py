"""The time that `mcp-computer-use call` adds to a call, against the same call from a host on stdio."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .harness import call, connect, environment_of

ROUNDS = 100
SETTINGS = {"DESKTOP": "mock", "TOOL_PROFILE": "full"}


def milliseconds_of(command: list[str], environment: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1000


def tell(what: str, times: list[float]) -> None:
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{what:24} median {statistics.median(times):5.1f} ms, p95 {slow:5.1f} ms")


async def from_a_host() -> list[float]:
    times = []
    async with connect(**SETTINGS) as client:
        for _ in range(ROUNDS + 1):
            start = time.perf_counter()
            await call(client, "computer_observe")
            times.append((time.perf_counter() - start) * 1000)
    return times[1:]


def main() -> None:
    command = [str(Path(sys.executable).with_name("mcp-computer-use")), "call"]
    with tempfile.TemporaryDirectory() as home:
        environment = environment_of(home, **SETTINGS)
        try:
            first, *later = (milliseconds_of([*command, "observe"], environment) for _ in range(ROUNDS + 1))
        finally:
            milliseconds_of([*command, "--stop"], environment)
        bare = [milliseconds_of([sys.executable, "-c", ""], environment) for _ in range(ROUNDS)]
    hosted = asyncio.run(from_a_host())
    tell("from a host", hosted)
    tell("through call", later)
    tell("Python's own start", bare)
    added = statistics.median(later) - statistics.median(hosted)
    print(f"call adds {added:.0f} ms; the first, which starts the server, takes {first:.0f} ms")


if __name__ == "__main__":
    main()
