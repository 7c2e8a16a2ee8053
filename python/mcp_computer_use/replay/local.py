"""Running jobs on this machine."""

import asyncio
from collections.abc import Mapping
from typing import Any

from .job import Job
from .journal import Journal
from .performing import perform


async def run_here(jobs: list[Job], journal: Journal, overrides: Mapping[str, Any], at_once: int) -> None:
    waiting = iter(jobs)

    async def work() -> None:
        for job in filter(journal.begin, waiting):
            journal.end(job, await perform(job, overrides))

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(work())
