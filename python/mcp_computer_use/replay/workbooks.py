"""The sheets of an XLSX or ODS file, with their cells as they are displayed."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils.datetime import to_excel

from ..model.errors import invalid

_MOST_UNPACKED = 300_000_000
_MOST_COLUMNS = 16_384
_MOST_LINES = 1_048_576
_UNDRAWN = re.compile(r"^(mm-dd-yy|m/d/yy h:mm)$|^\[\$-(F[48]00|x-sys)|\?/")
"""Dates that follow the reader's country, and fractions."""
_CURRENCY = re.compile(r"\[\$([^\]-]+)[^\]]*\]")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


@dataclass
class Sheet:
    name: str
    rows: dict[int, list[str]] = field(default_factory=dict)
    """Those that hold anything."""
    hidden_rows: set[int] = field(default_factory=set)
    is_hidden: bool = False


def sheets_of(content: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
                raise invalid(f"it unpacks to more than {_MOST_UNPACKED:,} bytes", "split it")
            if "content.xml" in archive.namelist():
                tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
                return list(map(_of_ods, tables))
        with warnings.catch_warnings(action="ignore"):
            return list(_of_xlsx(content))
    except (zipfile.BadZipFile, SyntaxError, LookupError, ValueError, TypeError, OSError):
        advice = "save it again as XLSX or ODS, with no password"
        raise invalid("it is no XLSX or ODS workbook, or is damaged or encrypted", advice) from None


def _of_xlsx(content: bytes) -> Iterator[Sheet]:
    try:
        import ironcalc
    except ImportError:
        raise invalid(
            "XLSX needs IronCalc, which has no build for Windows on ARM", "save it as ODS or CSV"
        ) from None
    book, scratch = (
        openpyxl.load_workbook(io.BytesIO(content), data_only=True),
        ironcalc.create("", "en", "UTC"),
    )
    formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    for own in book.worksheets:
        for cell in (
            each for row in formulas[own.title].iter_rows() for each in row if each.data_type == "f"
        ):
            if (result := own[cell.coordinate]).value is None and result.data_type == "n":
                message = f"the formula in {own.title}!{cell.coordinate} has never been calculated"
                raise invalid(message, "open the file in a spreadsheet, and save it")
        sheet = Sheet(own.title, is_hidden=own.sheet_state != "visible")
        sheet.hidden_rows = {number for number, row in own.row_dimensions.items() if row.hidden}
        # Its public ways make a cell for each place up to the last one that has a style.
        for (number, column), cell in sorted(own._cells.items()):
            if text := _displayed(cell.value, cell.number_format, scratch):
                cells = sheet.rows.setdefault(number, [])
                cells += [""] * (column - 1 - len(cells)) + [text]
        yield sheet


def _displayed(value: Any, form: str, scratch: Any) -> str:
    """XLSX keeps only a number and its format, so a spreadsheet engine draws it."""
    if value is None or isinstance(value, str | bool):
        return str(value).upper() if isinstance(value, bool) else value or ""
    is_number = isinstance(value, int | float)
    if form.lower() not in ("general", "@") and not _UNDRAWN.search(form):
        # A spreadsheet rounds 2.675 up, though the nearest binary number lies below it.
        scratch.update_cell_with_number(0, 1, 1, value * (1 + 4e-16) if is_number else to_excel(value) + 1e-9)
        scratch.set_cell_style(
            0, 1, 1, scratch.get_cell_style(0, 1, 1) | {"num_fmt": _CURRENCY.sub(r'"\1"', form)}
        )
        if (text := str(scratch.get_formatted_cell_value(0, 1, 1))) != "#VALUE!":
            return text.strip()
    is_day = isinstance(value, datetime.datetime) and value.time() == datetime.time()
    return f"{value:.15g}" if isinstance(value, float) else str(value.date() if is_day else value)


def _of_ods(table: ElementTree.Element) -> Sheet:
    """ODS keeps each cell's text as it was displayed."""
    sheet, number = Sheet(table.get(f"{_TABLE}name", "")), 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells = list[str]()
        for cell in row:
            text = "\n".join(map(_text_in, cell.findall(f"{_TEXT}p")))
            cells += [text] * min(
                int(cell.get(f"{_TABLE}number-columns-repeated", 1)), _MOST_COLUMNS - len(cells)
            )
        count = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if width := max((column for column, text in enumerate(cells, 1) if text), default=0):
            numbers = range(number, min(number + count, _MOST_LINES + 1))
            sheet.rows |= dict.fromkeys(numbers, cells[:width])
            sheet.hidden_rows.update(
                numbers if row.get(f"{_TABLE}visibility", "visible") != "visible" else ()
            )
        number += count
    return sheet


def _text_in(part: ElementTree.Element) -> str:
    own = _SPACES.get(part.tag, "") * min(int(part.get(f"{_TEXT}c", 1)), _MOST_COLUMNS)
    return own + (part.text or "") + "".join(_text_in(inner) + (inner.tail or "") for inner in part)
