"""Whether a task was done, and whether its replies were true."""

from dataclasses import dataclass
from typing import Any, Literal

from .tasks import Task

Grade = Literal["right", "wrong", "untrue"]


@dataclass(frozen=True)
class Attempt:
    result: dict[str, Any]
    """Of the last call that was made."""
    read: str | None
    """None if a read said that it left something out."""
    state: Any
    before: str
    after: str
    """Observations."""


def grade(task: Task, attempt: Attempt) -> tuple[Grade, str]:
    error, effect = attempt.result.get("error"), attempt.result.get("effect")
    state = sorted(attempt.state) if _is_a_set(task) and attempt.state else attempt.state
    is_done, has_moved = state == task.wanted and not task.is_refused, state != task.initial
    is_set = task.calls[-1][0] in ("set_value", "type")
    if state == "deleted":
        return "untrue", "it pressed another control"
    if effect == "confirmed" and is_set and not is_done:
        return "untrue", f"confirmed, but the page holds {state!r:.200}"
    if has_moved and (effect == "unchanged" or (error and error["sent"] == "no")):
        return "untrue", f"nothing was said to have happened, but the page holds {state!r:.200}"
    if error and is_done and has_moved:
        return "untrue", f"{error['code']}, but it worked"
    if task.reads and attempt.read is not None and not _holds(attempt.read, task):
        return "untrue", "a read gave other text as the whole"
    if task.reads and attempt.read is None:
        return "wrong", error["code"] if error else "it read only a part"
    if bool(error) != task.is_refused or state != task.wanted:
        return "wrong", f"{error['code'] if error else effect}, and the page holds {state!r:.200}"
    if missing := [text for text in task.shows if text not in attempt.after]:
        return "wrong", f"the observation does not show {missing}"
    if _has_opened_a_popup(attempt.before, attempt.after) and task.calls[-1][0] == "set_value":
        return "wrong", "a pop-up was left open"
    if task.reads and attempt.after != attempt.before and "\t" in task.reads:
        return "wrong", "the view was not left as it was"
    return "right", effect or "refused" * task.is_refused or "read"


def _is_a_set(task: Task) -> bool:
    return isinstance(task.initial, list)


def _holds(read: str, task: Task) -> bool:
    """An editor's text is exact. A grid may add its header, and a terminal its prompt."""
    assert task.reads
    return read == task.reads if "Source" in task.calls[-1][1]["query"] else task.reads in read


def _has_opened_a_popup(before: str, after: str) -> bool:
    """A field may call itself expanded while it shows nothing."""
    marks = (" expanded", " dialog", " menu ", " menuitem", " columnheader ")
    has_more_marks = sum(map(after.count, marks)) > sum(map(before.count, marks))
    return has_more_marks and after.count("\n") > before.count("\n")
