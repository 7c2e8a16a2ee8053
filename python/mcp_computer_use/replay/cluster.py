"""Running jobs on a Dask cluster.

Dask runs a task again when its worker is lost, which would enter a row twice. So each task first asks this
process whether its row may begin, and the journal says yes only once.
"""

import asyncio
import contextlib
import os
import uuid
from collections.abc import Mapping
from functools import partial
from typing import Any

from distributed import Client, Queue, as_completed

from ..model.errors import ComputerError
from ..settings import PREFIX
from .job import Ending, Job, perform
from .journal import Journal

_CONNECTING_S = 10
_JOINING_S = 60
_ANSWER_S = 120
_GUARDS = ("allow_apps", "deny_apps", "allow_origins", "read_only", "confirm")


async def run_on_cluster(
    jobs: list[Job], journal: Journal, overrides: Mapping[str, Any], address: str
) -> None:
    guards = {name: os.environ[own] for name in _GUARDS if os.environ.get(own := PREFIX + name.upper())}
    async with contextlib.AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(
                Client(address, asynchronous=True, timeout=_CONNECTING_S)
            )
            await client.wait_for_workers(1, timeout=_JOINING_S)
        except (OSError, ValueError, TypeError) as error:
            message = f"the cluster at {address} cannot be used: {error}"
            raise ComputerError("RUNTIME_UNAVAILABLE", message, "start its scheduler and a worker") from None
        claims = await Queue(f"replay-{uuid.uuid4()}", client)
        stack.callback(claims.close)
        work = partial(_work, claims.name, dict(overrides), guards)
        futures = dict(
            zip(client.map(work, jobs, key=f"{claims.name}", pure=False, retries=0), jobs, strict=True)
        )
        answering = asyncio.create_task(_answer(client, claims, {job.key: job for job in jobs}, journal))
        stack.callback(answering.cancel)
        # Without it no row would begin, and nothing would say why.
        answering.add_done_callback(lambda _: [future.cancel() for future in futures])
        async for future in as_completed(futures, loop=client.loop):
            job = futures.pop(future)
            try:
                journal.end(job, await future, "its worker was lost")
            except Exception as error:
                journal.end(job, None, f"the cluster reports {error!r}")
            future.release()
        if answering.done():
            answering.result()


async def _answer(client: Any, claims: Any, jobs: Mapping[str, Job], journal: Journal) -> None:
    while True:
        key, asker = await claims.get()
        answers = await Queue(asker, client)
        await answers.put(journal.begin(jobs[key]))
        answers.close()


def _work(claims: str, overrides: dict[str, Any], guards: dict[str, str], job: Job) -> Ending | None:
    """Runs on a worker. The user's guards hold wherever that has none of its own."""
    questions, answers = Queue(claims), Queue()
    try:
        questions.put([job.key, answers.name])
        if not answers.get(timeout=_ANSWER_S):
            return None
    finally:
        questions.close()
        answers.close()
    inherited = {name: value for name, value in guards.items() if not os.environ.get(PREFIX + name.upper())}
    return asyncio.run(perform(job, inherited | overrides))
