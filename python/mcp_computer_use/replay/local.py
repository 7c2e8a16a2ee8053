"""Running jobs on this machine."""

import asyncio
import contextlib
from collections.abc import Mapping
from typing import Any

from ..tools.flows.running import Mend
from .job import Job
from .journal import Journal
from .worker import Worker


async def run_here(
    jobs: list[Job], journal: Journal, overrides: Mapping[str, Any], at_once: int, mend: Mend | None
) -> None:
    waiting = iter(jobs)

    async def work() -> None:
        async with contextlib.aclosing(Worker(overrides, mend)) as worker:
            for job in filter(journal.begin, waiting):
                journal.end(job, await worker.perform(job))

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(work())
