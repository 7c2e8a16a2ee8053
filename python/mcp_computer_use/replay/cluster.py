"""Running jobs on a Dask cluster.

Dask runs a task again when its worker is lost, which would enter a row twice. So each task first asks this
process whether its row may begin, and the journal says yes only once.
"""

import asyncio
import contextlib
import logging
import os
import uuid
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import Any

from distributed import Client, Queue, as_completed
from distributed.exceptions import WorkerStartTimeoutError

from ..model.errors import ComputerError
from ..system.settings import PREFIX
from . import pool
from .job import Ending, Job
from .journal import Journal

_CONNECTING_S = 10
_JOINING_S = 60
_REJOINING_S = 20
_WATCHING_S = 1
_ANSWER_S = 120
_GUARDS = ("allow_apps", "deny_apps", "allow_origins", "read_only", "confirm")


async def run_on_cluster(
    jobs: list[Job], journal: Journal, overrides: Mapping[str, Any], address: str
) -> None:
    # Dask logs a traceback for each fault that is reported here.
    for logger in map(logging.getLogger, ("distributed", "distributed.client")):
        logger.handlers, logger.propagate = [logging.NullHandler()], False
    async with contextlib.AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(
                Client(address, asynchronous=True, timeout=_CONNECTING_S)
            )
            await client.wait_for_workers(1, timeout=_JOINING_S)
            await _check_install("the scheduler", client.run_on_scheduler)
            await _check_workers(client, await client.nthreads())
        except (OSError, ValueError, TypeError) as error:
            message = f"the cluster at {address} cannot be used: {error}"
            raise ComputerError("RUNTIME_UNAVAILABLE", message, "start its scheduler and a worker") from None
        try:
            await _run(client, jobs, journal, overrides)
        except OSError:
            raise _broken(f"the scheduler at {address} was lost") from None


async def _check_install(part: str, run: Callable[..., Awaitable[object]]) -> None:
    """Dask does not report a task that cannot be unpickled."""
    try:
        await asyncio.wait_for(run(_is_installed), _CONNECTING_S)
    except OSError:
        # It has left meanwhile, which is noticed elsewhere.
        return
    except Exception as error:
        message = f"{part} lacks mcp-computer-use, or has another version ({error})"
        advice = "install this version there, with its extra `cluster`, then pass --resume"
        raise ComputerError("RUNTIME_UNAVAILABLE", message, advice) from None


async def _check_workers(client: Any, workers: Iterable[str]) -> None:
    await asyncio.gather(
        *(_check_install(f"the worker at {own}", partial(client.run, workers=[own])) for own in workers)
    )


def _is_installed() -> None:
    """To be found is all that it has to do."""


async def _run(client: Any, jobs: list[Job], journal: Journal, overrides: Mapping[str, Any]) -> None:
    guards = {name: os.environ[own] for name in _GUARDS if os.environ.get(own := PREFIX + name.upper())}
    claims = await Queue(f"replay-{uuid.uuid4()}", client)
    work = partial(_work, claims.name, dict(overrides), guards)
    futures = dict(zip(client.map(work, jobs, key=claims.name, pure=False, retries=0), jobs, strict=True))
    tasks = [
        asyncio.create_task(_collect(client, futures, journal)),
        asyncio.create_task(_answer(client, claims, {job.key: job for job in jobs}, journal)),
        asyncio.create_task(_watch(client)),
    ]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        next(filter(done.__contains__, tasks)).result()
        with contextlib.suppress(OSError):
            await asyncio.wait_for(client.run(pool.end, claims.name, on_error="ignore"), _REJOINING_S)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for job in filter(journal.has_begun_now, futures.values()):
            journal.end(job, None, "the run broke off")
        claims.close()


async def _collect(client: Any, futures: dict[Any, Job], journal: Journal) -> None:
    """Takes each out of `futures` as it ends."""
    async for future in as_completed(futures, loop=client.loop):
        if client.status != "running":
            raise ConnectionError
        try:
            ending, why = await future, "its worker was lost"
        except Exception as error:
            ending, why = None, f"the cluster reports {type(error).__name__}: {error}"
        journal.end(futures.pop(future), ending, why)
        future.release()


async def _watch(client: Any) -> None:
    """Dask would wait for ever for a new worker, and for a scheduler that has gone silent."""
    checked = set[str]()
    while True:
        async with asyncio.timeout(_REJOINING_S + _CONNECTING_S):
            try:
                await client.wait_for_workers(1, timeout=_REJOINING_S)
            except WorkerStartTimeoutError:
                raise _broken(f"the cluster has had no worker for {_REJOINING_S} s") from None
            workers = set(await client.nthreads())
        await _check_workers(client, workers - checked)
        checked = workers
        await asyncio.sleep(_WATCHING_S)


def _broken(cause: str) -> ComputerError:
    return ComputerError("RUNTIME_UNAVAILABLE", cause, "start it again, then pass --resume")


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
    return pool.perform(claims, job, inherited | overrides)
