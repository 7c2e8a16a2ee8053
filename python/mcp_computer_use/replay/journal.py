"""The record of which rows have begun and how they ended. It alone decides whether a row may begin."""

import contextlib
import json
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import ValidationError

from ..model.errors import ComputerError, invalid
from ..model.lines import quote
from ..system.storing import write_whole
from .entries import VERSION, Entry, digests_of, line_of, records_of
from .hiding import Unkept, without_details
from .job import Ending, Job
from .line_file import LineFile
from .matching import match

FILE = "results.jsonl"
NOT_RUN = Ending(outcome="not run")

_LOST = "it began, and nothing tells how it ended; look in the application before you run it again"


class Journal:
    def __init__(self, folder: Path, jobs: Sequence[Job], tell: Callable[[Job, Ending], None]) -> None:
        self.folder, self._tell = folder, tell
        self.jobs = list(jobs)
        """Once it is open, those that have begun before have the keys that they had then."""
        self.fault: ComputerError | None = None
        """The first write that failed. No row begins after it, and those that are running may finish."""
        self.halt = ""
        """Why no further row begins, if a row's ending has said so."""
        self._unkept = Unkept(jobs)
        self._entries: dict[str, Entry] = {}
        self._endings: dict[str, Ending] = {}
        self._begun_now: set[str] = set()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(FileLock(self.folder / f"{FILE}.lock", timeout=0, mode=0o600))
                self._file = stack.enter_context(contextlib.closing(LineFile(self.folder / FILE)))
                self._recall_all()
            except Timeout:
                message = f"another replay is writing to {self.folder}"
                raise ComputerError("NOT_ACTIONABLE", message, "let it finish") from None
            except OSError as error:
                message = f"{self.folder} cannot be written: {error.strerror}"
                raise invalid(message, "pass another --out") from None
            flows = groupby(self.jobs, lambda job: job.flow.name)
            self.jobs = [job for _, jobs in flows for job in self._recognised(list(jobs))]
            for job in self.jobs:
                self._unkept.learn(job, self.ending(job))
            self._opened = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def _recall_all(self) -> None:
        content = self._file.read()
        *lines, rest = content.split(b"\n")
        for number, line in enumerate(lines, 1):
            self._recall(number, line)
        if not rest:
            return
        try:
            self._recall(len(lines) + 1, rest)
            self._file.append(b"\n")
        except ComputerError:
            # It was cut short. Only version 1 went on to run such a row.
            if b'{"version": %d' % VERSION not in content and b'"event": "e' not in rest:
                message = f"the last line of {self.folder / FILE} is cut short, and its row may have run"
                advice = "see in the application, take the row out of the CSV if it has, and delete that line"
                raise invalid(message, advice) from None
            self._file.cut_to(len(content) - len(rest))

    def _recall(self, number: int, line: bytes) -> None:
        try:
            fields = json.loads(line)
            entry = Entry.model_validate(fields)
            ending = Ending.model_validate(fields) if entry.event == "ended" else _lost()
        except ValueError as error:
            cause = "it is not JSON"
            if isinstance(error, ValidationError):
                cause = " ".join([*map(str, error.errors()[0]["loc"]), error.errors()[0]["msg"]])
            where = f"line {number} of {self.folder / FILE}"
            message = f"{where} cannot be used ({cause}), so it is not known which rows have run"
            raise invalid(message, "correct it, upgrade, or pass another --out") from None
        self._entries[entry.key], self._endings[entry.key] = entry, ending

    def _recognised(self, jobs: list[Job]) -> list[Job]:
        """The jobs of one flow. A run without rows is none of its rows."""
        name, has_rows = jobs[0].flow.name, jobs[0].row is not None
        entries = [
            (entry, self._endings[key].outcome)
            for key, entry in self._entries.items()
            if entry.flow == name and (entry.row is not None) == has_rows
        ]
        if not has_rows:
            return [jobs[0].model_copy(update={"key": entries[-1][0].key})] if entries else jobs
        try:
            keys = match({job.row or 0: digests_of(job.inputs) for job in jobs}, records_of(entries, jobs))
        except ComputerError as error:
            message = f"{self.folder / FILE}, flow {quote(name)}: {error.failure.message}"
            raise error.amend(message=message) from None
        return [job.model_copy(update={"key": keys[job.row]}) if job.row in keys else job for job in jobs]

    def ending(self, job: Job) -> Ending:
        """As it may be shown now. An earlier one may hold what the flow no longer keeps."""
        ending, entry = self._endings.get(job.key, NOT_RUN), self._entries.get(job.key)
        if not (entry and job.unkept_inputs):
            return ending
        inputs = {name: value for name, value in ending.inputs.items() if name in job.kept_inputs}
        if entry.version == VERSION and inputs == ending.inputs:
            return ending
        return without_details(ending.model_copy(update={"inputs": inputs}))

    def due(self, again: Collection[str]) -> list[Job]:
        return [job for job in self.jobs if self.ending(job).outcome in ("not run", *again)]

    def has_begun_now(self, job: Job) -> bool:
        return job.key in self._begun_now

    def begin(self, job: Job) -> bool:
        """True once for each row, and only when that is on the disk."""
        if self.fault or self.halt or self.has_begun_now(job) or not self._write(line_of(job, "begun")):
            return False
        self._begun_now.add(job.key)
        self._entries.pop(job.key, None)
        self._endings[job.key] = _lost()
        return True

    def end(self, job: Job, ending: Ending | None, why: str = "") -> None:
        """With no ending, whatever ran it was lost."""
        if not self.has_begun_now(job):
            if not (self.fault or self.halt):
                self._tell(job, Ending(outcome="not run", message=why))
            return
        ending = self._unkept.taken_from(job, ending or _lost(why))
        self.halt = self.halt or ending.halts
        if ending.png:
            ending = ending.model_copy(update={"screenshot": self._keep(job, ending.png), "png": None})
        self._write(line_of(job, "ended", ending))
        self._endings[job.key] = ending
        self._tell(job, ending)

    def _keep(self, job: Job, png: bytes) -> str | None:
        file = self.folder / f"failure-{job.key}.png"
        with self.writing(file):
            write_whole(file, png)
            return file.name
        return None

    def _write(self, line: bytes) -> bool:
        with self.writing(self.folder / FILE):
            self._file.append(line)
            return True
        return False

    @contextlib.contextmanager
    def writing(self, path: Path) -> Iterator[None]:
        """A failure becomes the fault."""
        try:
            yield
        except OSError as error:
            message = f"{path} cannot be written: {error.strerror}; no further row was begun"
            advice = "make room, then pass --resume"
            self.fault = self.fault or ComputerError("PERMISSION_DENIED", message, advice)


def _lost(why: str = "") -> Ending:
    return Ending(outcome="unknown", message=f"{why}: {_LOST}" if why else _LOST)
