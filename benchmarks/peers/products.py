"""A server under test, and what is counted of it."""

import contextlib
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters, stdio_client
from platformdirs import user_cache_path

from ..harness import call, text_of
from . import cpu

ROOT = Path(__file__).parents[2]
PEERS = user_cache_path("mcp-computer-use") / "peers"
US = "this server"


class Server:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.bytes = 0
        """Of its text, which is what a model pays for."""
        self.data: Any = None
        """The last reply's structured part."""

    async def __call__(self, tool: str, /, **arguments: object) -> str:
        reply = await call(self.client, tool, **arguments)
        self.data = reply.structured_content or reply.meta
        self.bytes += len((text := text_of(reply)).encode())
        return text


@contextlib.asynccontextmanager
async def started(command: list[str], environment: dict[str, str]) -> AsyncIterator[Server]:
    program, *arguments = command
    parameters = StdioServerParameters(
        command=program, args=arguments, env=environment, cwd=environment["HOME"]
    )
    with tempfile.TemporaryFile("w") as log:
        async with Client(stdio_client(parameters, log)) as client:
            await client.list_tools()
            yield Server(client)


@dataclass
class Figures:
    """Samples by work, case and product."""

    samples: dict[str, dict[str, dict[str, list[float]]]] = field(default_factory=dict)

    def add(self, work: str, case: str, product: str, value: float) -> None:
        self.samples.setdefault(work, {}).setdefault(case, {}).setdefault(product, []).append(value)

    async def time(self, work: str, case: str, product: str, step: Awaitable[str]) -> str:
        used, start = cpu.by_process(), time.perf_counter()
        text = await step
        self.add(work, case, product, (time.perf_counter() - start) * 1000)
        for party, spent in cpu.since(used).items() if product == US else []:
            self.add(f"cpu of {work}", case, party, spent)
        return text

    def medians(self, work: str) -> dict[str, dict[str, float]]:
        return {
            case: {product: statistics.median(values) for product, values in products.items()}
            for case, products in self.samples.get(work, {}).items()
        }


def require(holds: object, what: str) -> None:
    """No figure is taken from work that was not done."""
    if not holds:
        raise RuntimeError(f"it did not hold that {what}")
