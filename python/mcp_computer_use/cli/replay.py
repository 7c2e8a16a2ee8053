import asyncio
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..flows import store
from ..flows.model import Flow
from ..model.errors import ComputerError, invalid
from ..model.lines import one_line, quote
from ..replay.data import DATA, ENDINGS, write_data
from ..replay.hiding import check_row
from ..replay.job import APART, Ending, Job, jobs_of
from ..replay.journal import FILE, NOT_RUN, Journal
from ..replay.local import run_here
from ..replay.oddities import oddities
from ..replay.reports import JUNIT, PAGE, Results, remove_reports, tally, write_reports
from ..replay.rows import Source, read_rows
from ..system.processes import end_descendants_with_us
from ..system.settings import Settings
from ..tools.flows.running import Mend
from .startup import settings_or_exit

_MOST_JOBS = 64


def run(
    flows: list[str],
    inputs: Path | None,
    sheet: str | None,
    encoding: str | None,
    dry_run: bool,
    data: Path | None,
    out: Path | None,
    resume: bool,
    again: list[str],
    jobs: int,
    cluster: str | None,
    mend: bool,
) -> int:
    end_descendants_with_us()
    try:
        overrides = _overrides(jobs, cluster)
        settings = settings_or_exit().model_copy(update=overrides)
        files = [_file(name, settings) for name in flows]
        read = list(map(store.read, files))
        work = _jobs(read, Source(inputs, sheet, encoding) if inputs else None, settings)
        _check_data(data, inputs, read)
        if dry_run:
            _say("\n".join([*map(_as_understood, work), f"{len(work)} would run, and none has"]))
            return 0
        folder = out or Path(f"{work[0].flow.name}-results")
        progress = _Progress()
        with Journal(folder, work, progress.tell) as journal:
            mender = _mender(files, journal) if mend else None
            due = journal.due(again) if inputs or resume or again else journal.jobs
            if len(due) < len(work) and not (resume or again):
                message = (
                    f"{folder / FILE} says that {len(work) - len(due)} of these rows have been run before"
                )
                raise invalid(message, "pass --resume to run the others, or another --out to run them all")
            with journal.writing(folder):
                remove_reports(folder)
            try:
                with progress.over(len(work), len(due)):
                    asyncio.run(_run(due, journal, overrides, jobs, cluster, mender))
            finally:
                results = _report(
                    journal, {job.key for job in due}, data or folder / DATA if _gives_data(read) else None
                )
            if journal.fault:
                raise journal.fault
    except ComputerError as error:
        print(f"{error.code}: {error.failure.message}\nnext: {error.failure.next}", file=sys.stderr)
        return 2 if error.code in ("INVALID_ARGUMENT", "LIMIT_EXCEEDED") else 1
    return int(any(ending.outcome != "passed" for _, ending in results))


def _overrides(jobs: int, cluster: str | None) -> dict[str, Any]:
    """Rows that run at once must share no desktop and no browser."""
    if not 1 <= jobs <= _MOST_JOBS:
        raise invalid(f"--jobs takes 1 to {_MOST_JOBS}", "for more, use --cluster")
    if cluster and not importlib.util.find_spec("distributed"):
        raise invalid("--cluster needs Dask", "install this program again, with its extra cluster")
    if jobs == 1 and not cluster:
        return {}
    return APART if sys.platform == "linux" or cluster else APART | {"tool_profile": "browser"}


def _file(name: str, settings: Settings) -> Path:
    is_file = Path(name).is_file() or Path(name).name != name
    return Path(name).expanduser() if is_file else store.find(settings.flow_dir, name)


def _gives_data(flows: list[Flow]) -> bool:
    return any(step.naming or step.collect for flow in flows for step in flow.calls())


def _check_data(file: Path | None, inputs: Path | None, flows: list[Flow]) -> None:
    if not file:
        return
    if file.suffix.lower() not in ENDINGS or not file.parent.is_dir():
        raise invalid(f"{file} is no .csv or .xlsx file in a folder that exists", "pass another --data")
    if inputs and file.exists() and file.samefile(inputs):
        raise invalid("--data would replace the inputs", "name another file")
    if not _gives_data(flows):
        raise invalid(
            "no step names or collects what it reads", "give a read as or collect, or leave out --data"
        )


def _mender(files: list[Path], journal: Journal) -> Mend:
    from ..agent.mending import Mender

    def tell(proposal: str) -> None:
        journal.halt = proposal

    return Mender(files, tell).mend


def _as_understood(job: Job) -> str:
    shown = job.inputs | dict.fromkeys(job.unkept_inputs)
    cells = (f"{name}={'(not shown)' if text is None else quote(text)}" for name, text in shown.items())
    return f"{job.title}: {' '.join(cells)}"


def _jobs(flows: list[Flow], inputs: Source | None, settings: Settings) -> list[Job]:
    """Checks every row against its flow."""
    if len({flow.name for flow in flows}) < len(flows):
        raise invalid("two of the flows have the same name", "name each once")
    if inputs and (bare := [flow for flow in flows if not flow.inputs]):
        raise invalid(
            f"flow {quote(bare[0].name)} has no inputs, so every row would do the same", "leave out --inputs"
        )
    jobs: list[Job] = []
    is_confidential = any(None in flow.inputs.values() for flow in flows)
    for flow in flows:
        if table := inputs and read_rows(inputs, flow.inputs, is_confidential):
            for note in [*table.notes, *oddities(table)]:
                _say(f"warning: {note}")
        for job in jobs_of(flow, table.rows if table else None):
            try:
                check_row(job, settings)
            except ComputerError as error:
                place = f"{inputs.file}, row {job.row}: " if inputs else ""
                raise error.amend(message=place + error.failure.message) from None
            jobs.append(job)
    return jobs


async def _run(
    due: list[Job],
    journal: Journal,
    overrides: dict[str, Any],
    jobs: int,
    cluster: str | None,
    mend: Mend | None,
) -> None:
    if cluster and due:
        from ..replay.cluster import run_on_cluster

        await run_on_cluster(due, journal, overrides, cluster.strip())
    else:
        await run_here(due, journal, overrides, jobs, mend)


class _Progress:
    def over(self, count: int, due: int) -> "tqdm[Any]":
        self._bar = tqdm(total=count, initial=count - due, unit="row", disable=None if count > 1 else True)
        return self._bar

    def tell(self, job: Job, ending: Ending) -> None:
        self._bar.update()
        # With a single run there is room for all that a model or a person needs to take over.
        detail = (
            f"\n{ending.reply}"
            if ending.reply and job.row is None
            else "".join(f"\n  found {own}" for own in ending.found[:3])
        )
        _say(_line(job, ending) + detail)


def _line(job: Job, ending: Ending) -> str:
    doubt = f"nothing confirmed {ending.unconfirmed} of its steps" * bool(ending.unconfirmed)
    return one_line(
        ": ".join(filter(None, [ending.outcome, job.title, " ".join(ending.message.split()) or doubt]))
    )


def _report(journal: Journal, due: set[str], data: Path | None) -> Results:
    """A row that was to be repeated, and was not, does not count as it ended before."""
    missed = {job.key for job in journal.jobs if job.key in due and not journal.has_begun_now(job)}
    results = [(job, NOT_RUN if job.key in missed else journal.ending(job)) for job in journal.jobs]
    earlier = [(job, ending) for job, ending in results if job.key not in due]
    lines = [
        f"not repeated without --again {ending.outcome}; {_line(job, ending)}"
        for job, ending in earlier
        if ending.outcome != "passed"
    ]
    lines += [f"not repeated, since they have run before: {tally(earlier)}"] * bool(earlier)
    lines += [f"no further row was begun: {journal.halt}"] * bool(journal.halt)
    if data:
        with journal.writing(data):
            lines.append(f"what was read is in {data}: {write_data(data, results)} rows")
    lines.append(tally(results))
    with journal.writing(journal.folder):
        write_reports(journal.folder, results)
        lines[-1] += f"; see {journal.folder / PAGE} and {journal.folder / JUNIT}"
    _say("\n".join(lines))
    return results


def _say(text: str) -> None:
    """The output may be on the disk that is full, which is no reason to stop a row halfway."""
    try:
        tqdm.write(text, file=sys.stdout)
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
