"""What the rows have named and collected, beside their inputs, as CSV or XLSX."""

import csv
import io
import re
from pathlib import Path

from ..system.storing import write_whole
from .reports import NOT_IN_XML, Results

DATA = "data.csv"
ENDINGS = (".csv", ".xlsx")

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"-[\d.,]*")


def table_of(results: Results) -> list[list[str]]:
    """With its header. A row that read nothing has a line too, so that it is not missed."""
    has_rows = any(job.row for job, _ in results)
    has_several = len({job.flow.name for job, _ in results}) > 1
    is_telling = has_rows or has_several or any(ending.outcome != "passed" for _, ending in results)
    lines = list[tuple[dict[str, str], dict[str, str], dict[str, str]]]()
    for job, ending in results:
        own = {
            "flow": job.flow.name * has_several,
            "row": str(job.row or ""),
            "outcome": ending.outcome * is_telling,
        }
        own = {name: text for name, text in own.items() if text}
        lines += [(own, ending.inputs, record) for record in ending.data or [{}] * is_telling]
    columns = [
        (part, name)
        for part in range(3)
        for name in dict.fromkeys(name for line in lines for name in line[part])
    ]
    return [
        [name for _, name in columns],
        *([line[part].get(name, "") for part, name in columns] for line in lines),
    ]


def write_data(file: Path, results: Results) -> int:
    """Gives the count of its lines, less the header."""
    table = [[NOT_IN_XML.sub("\ufffd", cell) for cell in row] for row in table_of(results)]
    write_whole(file, _xlsx(table) if file.suffix.lower() == ".xlsx" else _csv(table))
    return len(table) - 1


def _csv(table: list[list[str]]) -> bytes:
    """Excel takes a file for UTF-8 only by its BOM."""

    def inert(cell: str) -> str:
        return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell

    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in table)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(table: list[list[str]]) -> bytes:
    from openpyxl import Workbook

    sheet = (book := Workbook()).worksheets[0]
    for row in table:
        sheet.append(row)
    for cell in (own for row in sheet.iter_rows() for own in row):
        cell.data_type, cell.number_format = "s", "@"
    book.save(content := io.BytesIO())
    return content.getvalue()
