"""A run as a person reads it: in the page, or as one HTML file."""

import base64
import itertools
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from platformdirs import user_downloads_path

from ...server.watch.messages import Entry
from ...server.watch.steps import described
from ...system.storing import write_whole
from ..state import Recovery, Step, TaskState

Json = dict[str, Any]

_TONES = {"confirmed": "good", "done": "good", "changed": "busy", "read": "plain", "ran": "plain"}
_TONES |= dict.fromkeys(("unchanged", "unknown", "cancelled", "USER_ACTIVE", "gave_up"), "warn")
_ENDINGS = {
    "done": ("Done", "good"),
    "gave_up": ("Gave up", "warn"),
    "stopped": ("Stopped", "plain"),
    "over_budget": ("Over budget", "warn"),
    "failed": ("Failed", "bad"),
}


def entry_of(step: Step) -> Entry:
    """A summary is left to the result."""
    arguments = described({name: value for name, value in step.arguments.items() if name != "summary"})
    return Entry(**step.model_dump() | {"arguments": arguments})


def step_view(entry: Entry) -> Json:
    words = {"title": _sentence(_words(entry.tool) or "no call"), "outcome": _words(entry.outcome)}
    reply = (
        "" if entry.outcome in ("read", "done", "gave_up") else entry.reply.removeprefix(f"{entry.outcome}: ")
    )
    return entry.model_dump() | words | {"reply": reply, "tone": _TONES.get(entry.outcome, "bad")}


def recovery_view(recovery: Recovery) -> Json:
    text = f"{_sentence(recovery.kind)}, retry {recovery.attempt} of {recovery.limit}: {recovery.reason}"
    return {"step": recovery.step, "is_before_call": recovery.is_before_call, "text": text}


def result_view(state: TaskState) -> Json:
    (title, tone), used, context = _ENDINGS[state.status], state.telemetry, state.context
    doubt = ". The last action was cut off, and may have had an effect." * state.was_cut_off
    figures = f"{used.steps} step{'s' * (used.steps != 1)} in {used.seconds:.1f} s"
    figures += ", with no input sent" * (not state.sent_input)
    figures += ". You paused it, so the result may be partly your work" * state.was_paused
    return {
        "title": title,
        "tone": tone,
        "answer": state.conclusion if state.status == "done" else _sentence(state.conclusion) + doubt,
        "files": state.files,
        "evidence": [each.condition for each in state.evidence if each.is_cited],
        "figures": f"{figures}. The largest context was {context.largest:,} of {context.window:,} tokens.",
    }


def _words(name: str) -> str:
    return re.sub("^(computer|browser)_", "", name).replace("_", " ").lower()


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Transcript:
    title: str
    started: datetime
    steps: list[Entry]
    pictures: dict[int, bytes]
    state: TaskState | None = None

    def as_html(self) -> bytes:
        pages = Environment(loader=PackageLoader(__package__ or "", "."), autoescape=True, trim_blocks=True)
        page = pages.get_template("transcript.html").render(
            title=self.title,
            started=self.started.astimezone(),
            steps=list(map(step_view, self.steps)),
            pictures={number: base64.b64encode(jpeg).decode() for number, jpeg in self.pictures.items()},
            recoveries=list(map(recovery_view, self.state.recoveries if self.state else [])),
            result=self.state and result_view(self.state),
        )
        return page.encode(errors="replace")

    def save_among_downloads(self) -> Path:
        (folder := user_downloads_path()).mkdir(parents=True, exist_ok=True)
        stem = f"run {self.started.astimezone():%Y-%m-%d %H%M%S}"
        names = (folder / f"{stem}{f' ({number})' * (number > 1)}.html" for number in itertools.count(1))
        write_whole(file := next(name for name in names if not name.exists()), self.as_html())
        return file
