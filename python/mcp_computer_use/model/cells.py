"""A text as the cells of a spreadsheet, in which the parts that are marked stay text."""

import re
from collections.abc import Iterator

from .elements import Model
from .literal import CLOSE, OPEN

_MARKED = f"{OPEN}([^{CLOSE}]*){CLOSE}"
_OPERAND = re.compile(r"-?\d+(\.\d+)?|\$?[A-Za-z]{1,3}\$?\d*")
"""A number, or all or a part of a cell's address."""


class Entry(Model):
    text: str
    literal: bool
    """The cell must read exactly so, and is never a formula."""


def cells_of(text: str) -> list[list[Entry]] | None:
    """None if nothing in it is marked. Only tabs and line breaks outside the marks part the cells."""
    if OPEN not in text:
        return None
    lines = _split(text.replace("\r\n", "\n").removesuffix("\n"), "\n")
    return [[_entry(cell) for cell in _split(line, "\t")] for line in lines]


def _split(text: str, separator: str) -> Iterator[str]:
    start = 0
    for match in re.finditer(f"{_MARKED}|{separator}", text):
        if match[0] == separator:
            yield text[start : match.start()]
            start = match.end()
    yield text[start:]


def _entry(cell: str) -> Entry:
    pieces = re.split(_MARKED, cell)
    if len(pieces) == 1:
        return Entry(text=cell, literal=False)
    if not cell.startswith("="):
        # The author's own apostrophe says the same.
        return Entry(text=pieces[0].removeprefix("'") + "".join(pieces[1:]), literal=True)
    formula = pieces[0]
    for marked, plain in zip(pieces[1::2], pieces[2::2], strict=True):
        is_in_quotes, quoted = formula.count('"') % 2, re.sub("[\t\n]", " ", marked).replace('"', '""')
        is_whole = pieces[::2] == ["=", ""]
        formula += (
            marked if is_whole else quoted if is_in_quotes or _OPERAND.fullmatch(marked) else f'"{quoted}"'
        )
        formula += plain
    return Entry(text=formula, literal=False)
