"""The text of a PDF that a page or a frame shows, as lines. The browser's viewer only draws it."""

import math
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from ....model.errors import ComputerError
from .prompts import part_numbers

LARGEST = 50_000_000
KIND = "pdf"

_LINES_SHOWN = 40
_MOST_LINES = 50_000


@dataclass(eq=False)
class Pdf:
    pages: list[str]
    data: bytes = b""
    error: ComputerError | None = None
    """Why it has none."""
    number: int = field(default_factory=lambda: next(part_numbers))

    def lines(self, is_whole: bool, area: list[float]) -> tuple[list[dict[str, Any]], int]:
        """As the page script gives them, and how many are left out. The first page counts as shown."""
        lines: list[dict[str, Any]] = []
        for number, page in enumerate(self.pages, 1):
            lines.append({"role": "group", "name": f"Page {number} of {len(self.pages)}", "depth": 1})
            lines += [
                {"role": "text", "name": row, "depth": 2} for row in map(str.strip, page.splitlines()) if row
            ]
        top: dict[str, Any] = {"role": "document", "name": "PDF", "depth": 0, "has_ref": True}
        top["attributes"] = {"unreadable": self.error.failure.message} if self.error else {}
        shown = min(_LINES_SHOWN, sum(1 for _ in takewhile(lambda line: line["depth"] > 1, lines[1:])) + 1)
        listed = [top, *lines[: _MOST_LINES if is_whole else shown]]
        return [
            line | {"id": at + 1, "kind": KIND, "area": area, "side": "below" if at > shown else None}
            for at, line in enumerate(listed)
        ], len(lines) + 1 - len(listed)


def viewers_controls(page: dict[str, Any], is_kept: bool) -> dict[str, Any]:
    """The viewer's own page, less its thumbnails and the frame that only draws.

    Where we have the file, its toolbar's buttons go too: Print crashes it, and Download asks the site again.
    """
    kept, depth = [], math.inf
    is_asking = any("modal" in line.get("states", ()) for line in page["lines"])
    unwanted = {"tablist", "document", *["button"] * (is_kept and not is_asking)}
    for line in page["lines"]:
        if line["depth"] <= depth:
            depth = line["depth"] if line["role"] in unwanted else math.inf
            kept += [line] * (depth == math.inf)
    return page | {"lines": kept, "parts": [], "omitted": {}}
