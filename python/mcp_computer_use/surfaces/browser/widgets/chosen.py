"""Compares what a widget shows of its choice with the labels that were asked for."""

import re

from ....model.elements import Readback
from ..acting.goal import Goal
from ..reading.snapshot import Line
from . import options

PATH = " > "
SUMMARY = re.compile(r"\d|…|\.\.\.")


def has(pieces: list[str], label: str) -> bool:
    """A nested choice is shown as its path, or as its last step."""
    path = label.split(PATH)

    def is_path(piece: str) -> bool:
        steps = re.split(r"\s*[/>›»]\s*", piece)
        return len(steps) == len(path) and all(map(options.is_label, steps, path))

    return any(options.is_label(piece, path[-1]) or is_path(piece) for piece in pieces)


def pieces_of(shown: str, labels: list[str]) -> list[str]:
    """A label may itself hold a comma or an "and"."""
    if "\n" in shown or any(has([shown], label) for label in labels):
        return [*filter(None, shown.split("\n"))]
    whole = "".join(f"{re.escape(label)}|" for label in sorted(labels, key=len, reverse=True))
    return re.findall(rf"({whole}.+?)(?:,? and |, |$)", shown)


def shows(shown: str, labels: list[str]) -> bool:
    pieces = pieces_of(shown, labels)
    return len(pieces) == len(labels) and all(has(pieces, label) for label in labels)


def goal_of(line: Line, labels: list[str]) -> Goal:
    wanted = "\n".join(labels)
    # As in "Sort by: Date".
    caption = "".join(re.findall(r"^[^:\n]+: ", options.shown_by(line)))

    async def read(now: Line) -> Readback:
        """It may show more than the labels, or a short form of them. Only no change at all is a sure miss."""
        shown = options.shown_by(now)
        if shows(shown, labels) or shows(shown.removeprefix(caption), labels):
            return Readback(kind="usual" if now.value is None else "exact", wanted=wanted, found=wanted)
        # The words of one with no name may be its caption.
        is_unmoved = line.name and now.value and now.value == line.value and not SUMMARY.search(shown)
        is_unmoved = is_unmoved and not any(label in shown for label in labels)
        return Readback(kind="exact" if is_unmoved else "usual", wanted=wanted, found=shown)

    return Goal(line.place, read, is_firm=line.value is not None)
