"""The client's earlier runs: a folder for each, with its report and its pictures."""

import contextlib
import re
import secrets
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import BaseModel, Field, ValidationError

from ...server.watch.channel import Refused
from ...system.storing import write_whole
from ..state import TaskState
from .transcript import Transcript, entry_of, recovery_view, result_view, step_view


class Record(BaseModel):
    version: Literal[1] = 1
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))
    report: TaskState
    pictured: list[int] = []
    """The steps that have a picture."""

    def view(self, has_ended: bool = True, after_step: int = 0) -> dict[str, Any]:
        state = self.report
        steps = [entry_of(own) for own in state.steps if own.number > after_step]
        return {
            "id": self.id,
            "goal": state.goal,
            "steps": list(map(step_view, steps)),
            "pictured": self.pictured,
            "recoveries": list(map(recovery_view, state.recoveries)),
            "result": result_view(state) if has_ended else None,
        }


class History:
    def __init__(self) -> None:
        self._folder = user_data_path("mcp-computer-use", appauthor=False) / "runs"

    def keep(self, record: Record, pictures: dict[int, bytes]) -> None:
        """The report first, so that no picture is left where the page cannot delete it."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home := self._home(record.id)).mkdir(exist_ok=True)
        write_whole(home / "run.json", record.model_dump_json())
        for number, jpeg in pictures.items():
            (home / f"{number}.jpg").write_bytes(jpeg)

    def listed(self) -> list[dict[str, Any]]:
        """Newest first. One that cannot be read is listed too, so that it can be deleted."""
        rows = []
        for file in self._folder.glob("*/run.json"):
            started = datetime.fromtimestamp(file.stat().st_mtime, UTC)
            try:
                record = self.read(file.parent.name)
                row, started = {"goal": record.report.goal} | result_view(record.report), record.started
            except Refused as error:
                row = {"goal": str(error), "title": "Unreadable", "tone": "bad"}
            rows.append(row | {"id": file.parent.name, "started": started.isoformat()})
        return sorted(rows, key=lambda row: row["started"], reverse=True)

    def read(self, run: str) -> Record:
        try:
            return Record.model_validate_json((file := self._home(run) / "run.json").read_bytes())
        except FileNotFoundError:
            raise Refused("that run is not kept") from None
        except ValidationError:
            raise Refused(f"{file} is damaged, or was written by a later version") from None

    def picture(self, run: str, step: int) -> bytes | None:
        with contextlib.suppress(FileNotFoundError):
            return (self._home(run) / f"{step}.jpg").read_bytes()
        return None

    def transcript(self, run: str) -> Transcript:
        record = self.read(run)
        pictures = {step: jpeg for step in record.pictured if (jpeg := self.picture(run, step))}
        steps = list(map(entry_of, record.report.steps))
        return Transcript(record.report.goal, record.started, steps, pictures, record.report)

    def delete(self, run: str) -> None:
        shutil.rmtree(self._home(run))

    def _home(self, run: str) -> Path:
        if not re.fullmatch("[0-9a-f]{16}", run):
            raise Refused("that run is not kept")
        return self._folder / run
