"""A flow's inputs from a CSV file, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..flows.document import input_key
from ..model.errors import ComputerError, invalid
from ..model.lines import cut, quote

MOST_ROWS = 100_000
MOST_BYTES = 100_000_000

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}

Rows = dict[int, dict[str, str]]
"""By the number that a spreadsheet shows beside each."""


class _Misfit(Exception):
    """Why the file cannot be read with one separator."""

    def __init__(self, cause: str, advice: str, columns: int = 0) -> None:
        self.cause, self.advice, self.columns = cause, advice, columns


def read_rows(file: Path, names: Collection[str], is_confidential: bool = False) -> Rows:
    """The separator is the one by which the header names every input, and every row fits the header.

    No error shows a cell of a confidential file.
    """
    text = _text_of(file)
    stated = re.match(r'"?sep=(.)"?\n', text, re.I)
    body, readings = text[stated.end() :] if stated else text, dict[str, Rows]()
    misfits = []
    for separator in [stated[1]] if stated else _SEPARATORS:
        try:
            readings[separator] = _reading(body, separator, names, is_confidential)
        except _Misfit as misfit:
            misfits.append(misfit)
    if not readings:
        nearest = max(misfits, key=lambda misfit: misfit.columns)
        raise _wrong(file, nearest.cause, nearest.advice)
    rows, *others = readings.values()
    if any(other != rows for other in others):
        kinds = " or by ".join(_SEPARATORS[separator] for separator in readings)
        raise _wrong(file, f"its cells may be separated by {kinds}", "make sep=, or sep=; its first line")
    if not rows:
        raise _wrong(file, "it has no rows below its header", "add some")
    return rows


def _wrong(file: Path, cause: str, advice: str) -> ComputerError:
    return invalid(f"{file}: {cause}; no row was run", advice)


def _text_of(file: Path) -> str:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ComputerError("LIMIT_EXCEEDED", f"{file} has more than {MOST_BYTES} bytes", "split it")
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise _wrong(file, f"it cannot be read: {error.strerror}", "pass the path of a CSV file") from None
    except UnicodeDecodeError:
        raise _wrong(file, "it is not text in UTF-8", "save it as CSV UTF-8") from None
    return text


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # One who puts a space after each separator of the header does so in the rows too.
    header = next((line for line in text.splitlines() if line.strip(f" {separator}")), "")
    is_spaced = 0 < header.count(separator) == header.count(f"{separator} ")
    number, reader = (
        0,
        csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=is_spaced),
    )
    try:
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield number, cells
    except csv.Error as error:
        cause = "a quote is not closed" if "end of data" in str(error) else str(error)
        advice = 'put a cell that holds " in quotes, and write each of its own as ""'
        raise _Misfit(f"row {number + 1}: {cause}", advice, header.count(separator) + 1) from None


def _reading(text: str, separator: str, names: Collection[str], is_confidential: bool) -> Rows:
    records = _records(text, separator)
    _, header = next(records, (0, []))
    keys, width = [input_key(title) for title in header], len(header)
    for name in names:
        if (count := keys.count(input_key(name))) != 1:
            titles = ", ".join(quote(cut(title, 40)) for title in header[:30]) or "nothing"
            # With no header, the first row is one of values.
            if is_confidential and header and not any(input_key(own) in keys for own in names):
                titles = "the name of no input"
            subject = "several columns are" if count else "no column is"
            cause = f"{subject} named {quote(name)}; its header holds {titles}"
            raise _Misfit(cause, f"give it one column for each of {', '.join(names)}", width)
    columns, rows = {name: keys.index(input_key(name)) for name in names}, Rows()
    titled = max(column for column, key in enumerate(keys, 1) if key)
    for number, cells in records:
        # Even an empty cell too many may be the last one, pushed along by a separator that lacks quotes.
        is_long = len(cells) > width if width > 1 else any(cell.strip() for cell in cells[1:])
        if is_long or len(cells) < titled:
            cause = f"row {number} has {len(cells)} cells, and the header {width}, so they may be shifted"
            raise _Misfit(
                cause,
                f"give each row a cell for each column, with quotes around one that holds {separator!r}",
                width,
            )
        rows[number] = {name: cells[column] for name, column in columns.items()}
        if len(rows) > MOST_ROWS:
            raise _Misfit(f"it has more than {MOST_ROWS} rows", "split it", width)
    return rows
