"""The record of which rows have begun and how they ended. It alone decides whether a row may begin."""

import json
import os
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from ..model.errors import ComputerError, invalid
from .job import Ending, Job

VERSION = 1
FILE = "results.jsonl"

_LOST = "it began, and nothing tells how it ended; look in the application before you run it again"


class Journal:
    def __init__(self, folder: Path, tell: Callable[[Job, Ending], None]) -> None:
        self.folder, self._tell = folder, tell
        self._lock = FileLock(folder / f"{FILE}.lock", timeout=0)
        self._endings: dict[str, Ending] = {}
        self._begun_now: set[str] = set()

    def __enter__(self) -> Self:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._file = (self.folder / FILE).open("ab+", buffering=0)
        except Timeout:
            raise ComputerError(
                "NOT_ACTIONABLE", f"another replay is writing to {self.folder}", "let it finish"
            ) from None
        except OSError as error:
            raise invalid(
                f"{self.folder} cannot be written: {error.strerror}", "pass another --out"
            ) from None
        self._file.seek(0)
        # A last line that was cut short was never acted on.
        whole, mark, _ = self._file.read().rpartition(b"\n")
        self._file.truncate(len(whole + mark))
        for number, line in enumerate(whole.splitlines(), 1):
            self._recall(number, line)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()
        self._lock.release()

    def _recall(self, number: int, line: bytes) -> None:
        try:
            entry = json.loads(line)
            if entry["version"] != VERSION:
                raise ValueError("another version wrote it")
            self._endings[entry["key"]] = Ending.model_validate(
                entry if entry["event"] == "ended" else _lost()
            )
        except (ValueError, KeyError, TypeError) as error:
            where, cause = f"line {number} of {self.folder / FILE}", str(error).splitlines()[0]
            message = f"{where} cannot be used ({cause}), so it is not known which rows have run"
            raise invalid(message, "correct it, upgrade, or pass another --out") from None

    def ending(self, job: Job) -> Ending:
        return self._endings.get(job.key) or Ending(outcome="not run")

    def due(self, jobs: list[Job], again: Collection[str]) -> list[Job]:
        return [job for job in jobs if self.ending(job).outcome in ("not run", *again)]

    def begin(self, job: Job) -> bool:
        """True once for each row, and only when that is on the disk."""
        if job.key in self._begun_now:
            return False
        self._begun_now.add(job.key)
        self._write(job, "begun", {})
        self._endings[job.key] = Ending.model_validate(_lost())
        return True

    def end(self, job: Job, ending: Ending | None, why: str = "") -> None:
        """With no ending, whatever ran it was lost."""
        if ending is None and job.key not in self._begun_now:
            self._tell(job, Ending(outcome="not run", message=why))
            return
        ending = ending or Ending.model_validate(_lost(why))
        if ending.png:
            name = f"failure-{job.key}.png"
            (self.folder / name).write_bytes(ending.png)
            ending = ending.model_copy(update={"screenshot": name, "png": None})
        self._write(job, "ended", {"inputs": job.shown_inputs} | ending.model_dump(exclude_defaults=True))
        self._endings[job.key] = ending
        self._tell(job, ending)

    def _write(self, job: Job, event: str, facts: dict[str, Any]) -> None:
        time = datetime.now(UTC).isoformat(timespec="milliseconds")
        entry = {
            "version": VERSION,
            "event": event,
            "time": time,
            "key": job.key,
            "flow": job.flow.name,
            "row": job.row,
        }
        self._file.write(json.dumps(entry | facts).encode() + b"\n")
        os.fsync(self._file.fileno())


def _lost(why: str = "") -> dict[str, str]:
    return {"outcome": "unknown", "message": f"{why}: {_LOST}" if why else _LOST}
