"""A flow's inputs from a CSV file or a workbook, as offices keep them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import chardet

from ..flows.model import input_key
from ..model.errors import ComputerError, invalid
from ..model.lines import cut, quote

MOST_ROWS = 100_000
MOST_BYTES = 100_000_000

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
_TITLE_ROWS = 20
_SURE = 0.8

Rows = dict[int, dict[str, str]]
"""By the number that a spreadsheet shows beside each."""
Records = Iterable[tuple[int, list[str]]]


@dataclass(frozen=True)
class Source:
    file: Path
    sheet: str | None = None
    encoding: str | None = None


@dataclass
class Table:
    rows: Rows
    cells: dict[int, list[str]] = field(compare=False)
    """With those of the other columns."""
    notes: list[str] = field(default_factory=list)


class _Misfit(Exception):
    """Why the file cannot be read with one separator, or from one sheet."""

    def __init__(self, cause: str, advice: str, nearness: tuple[int, int] = (0, 0)) -> None:
        self.cause, self.advice, self.nearness = cause, advice, nearness


def read_rows(source: Source, names: Collection[str], is_confidential: bool = False) -> Table:
    """No error shows a cell of a confidential file."""
    file = source.file
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ComputerError("LIMIT_EXCEEDED", f"it has more than {MOST_BYTES} bytes", "split it")
        read = _of_workbook if file.suffix.lower() in _WORKBOOKS else _of_text
        table = read(file.read_bytes(), source, names, is_confidential)
        if not table.rows:
            raise invalid("it has no rows below its header", "add some")
        return table
    except OSError as error:
        fault = invalid(f"it cannot be read: {error.strerror}", "pass the path of a CSV, XLSX or ODS file")
    except ComputerError as error:
        fault = error
    raise fault.amend(message=f"{file}: {fault.failure.message}; no row was run")


def _fitting(
    ways: dict[str, Records], names: Collection[str], is_confidential: bool, is_text: bool
) -> dict[str, Table]:
    """The ways of reading by which a header names every input, and every row fits that header."""
    tables, misfits = {}, []
    for way, records in ways.items():
        try:
            tables[way] = _table(iter(records), names, is_confidential, is_text)
        except _Misfit as misfit:
            misfits.append(misfit)
    if not tables:
        nearest = max(misfits, key=lambda misfit: misfit.nearness)
        raise invalid(nearest.cause, nearest.advice)
    return tables


def _of_workbook(content: bytes, source: Source, names: Collection[str], is_confidential: bool) -> Table:
    from .workbooks import sheets_of

    known, wanted = sheets_of(content), source.sheet and source.sheet.strip().casefold()
    sheets = {
        own.name: own for own in known if (own.name.casefold() == wanted if wanted else not own.is_hidden)
    }
    if not sheets:
        listed = ", ".join(quote(own.name) for own in known)
        raise invalid(f"it has no sheet {quote(source.sheet or '')}", f"pass --sheet with one of {listed}")
    tables = _fitting({name: own.rows.items() for name, own in sheets.items()}, names, is_confidential, False)
    name, *others = [name for name, table in tables.items() if table.rows] or tables
    if others:
        places = ", ".join(
            f"{quote(own)} from row {min(tables[own].rows)}" for own in (name, *others) if tables[own].rows
        )
        raise invalid(f"several sheets fit: {places}", "pass --sheet with the one that you mean")
    table = tables[name]
    if hidden := sheets[name].hidden_rows & table.rows.keys():
        table.rows = {number: row for number, row in table.rows.items() if number not in hidden}
        table.notes.append(f"{len(hidden)} rows are hidden or filtered out, and are left out")
    return table


def _of_text(content: bytes, source: Source, names: Collection[str], is_confidential: bool) -> Table:
    guess = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"],
    )
    encoding = source.encoding or guess["encoding"] or "utf-8"
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise invalid(f"it is not text in {encoding}", "pass --encoding, such as windows-1250") from None
    stated = re.match(r'"?sep=(.)"?\n', text, re.I)
    body = text[stated.end() :] if stated else text
    ways: dict[str, Records] = {
        separator: _records(body, separator, names) for separator in ([stated[1]] if stated else _SEPARATORS)
    }
    tables = _fitting(ways, names, is_confidential, True)
    table, *others = tables.values()
    if any(other != table for other in others):
        kinds = " or by ".join(_SEPARATORS[separator] for separator in tables)
        raise invalid(f"its cells may be separated by {kinds}", "make sep=, or sep=; its first line")
    if not source.encoding and guess["confidence"] < _SURE and not text.isascii():
        table.notes.append(
            f"it is read as {encoding}, which is not certain; see its letters with --dry-run, "
            "and pass --encoding if they are wrong"
        )
    return table


def _count_named(cells: list[str], names: Collection[str]) -> int:
    return len(set(map(input_key, names)) & set(map(input_key, cells)))


def _records(text: str, separator: str, names: Collection[str]) -> Iterator[tuple[int, list[str]]]:
    # One who puts a space after each separator of the header does so in the rows too.
    lines = text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]
    header = max(lines, key=lambda line: _count_named(line.replace('"', "").split(separator), names))
    is_spaced = 0 < header.count(separator) == header.count(f"{separator} ")
    number, reader = (
        0,
        csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=is_spaced),
    )
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        cause = "a quote is not closed" if "end of data" in str(error) else str(error)
        advice = 'put a cell that holds " in quotes, and write each of its own as ""'
        raise _Misfit(f"row {number + 1}: {cause}", advice, (MOST_ROWS, header.count(separator))) from None


def _table(
    records: Iterator[tuple[int, list[str]]], names: Collection[str], is_confidential: bool, is_text: bool
) -> Table:
    """The header is the first of the top rows that names the most inputs."""
    records = (record for record in records if any(map(str.strip, record[1])))
    top = list(islice(records, _TITLE_ROWS))
    counts = [_count_named(cells, names) for _, cells in top] or [0]
    at = counts.index(max(counts))
    header = top[at][1] if top else []
    keys, width, nearness = [input_key(title) for title in header], len(header), (counts[at], len(header))
    for name in names:
        if (count := keys.count(input_key(name))) != 1:
            titles = ", ".join(quote(cut(title, 40)) for title in header[:30]) or "nothing"
            # With no header, the first row is one of values.
            if is_confidential and header and not counts[at]:
                titles = "the name of no input"
            subject = "several columns are" if count else "no column is"
            cause = f"{subject} named {quote(name)}; its header holds {titles}"
            raise _Misfit(cause, f"give it one column for each of {', '.join(names)}", nearness)
    columns, table = {name: keys.index(input_key(name)) for name in names}, Table({}, {})
    titled = max(column for column, key in enumerate(keys, 1) if key)
    for number, cells in chain(top[at + 1 :], records):
        # Even an empty cell too many may be the last one, pushed along by a separator that lacks quotes.
        is_long = len(cells) > width if width > 1 else any(cell.strip() for cell in cells[1:])
        if is_text and (is_long or len(cells) < titled):
            cause = f"row {number} has {len(cells)} cells, and the header {width}, so they may be shifted"
            advice = "give each row a cell for each column, with quotes around one that holds the separator"
            raise _Misfit(cause, advice, nearness)
        row = {name: "".join(cells[column : column + 1]) for name, column in columns.items()}
        table.rows[number], table.cells[number] = row, cells
        if len(table.rows) > MOST_ROWS:
            raise _Misfit(f"it has more than {MOST_ROWS} rows", "split it", nearness)
    return table
