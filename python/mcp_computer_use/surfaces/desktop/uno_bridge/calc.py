"""Spreadsheets. A part is a sheet's name."""

import functools
import re

from .base import Document, Json, Refusal, Services, Uno, emphasis_of, range_name

_GENERAL_EVERY = 10_000
"""Each language's number formats start with General, at a multiple of this."""
_CONTENTS = 1 | 2 | 4 | 16
"""Numbers, dates, texts and formulas, as `CellFlags`."""


class Calc(Document):
    def __init__(self, office: Services, view: Uno) -> None:
        super().__init__(office, view)
        self._formatter = office.service("util.NumberFormatter")
        self._formatter.attachNumberFormatsSupplier(self.model)
        self._sheets = self.model.Sheets
        self._local_formulas: dict[str, str] = {}
        self._spell = functools.lru_cache(4096)(self._formatter.getInputString)

    def describe(self, in_view: list[int] | None, thorough: bool) -> Json | None:
        if not (sheet := getattr(self.view, "ActiveSheet", None)):
            return None
        active, selection = sheet.Name, self.view.Selection
        areas = [range_name(*each) for each in _areas(selection)]
        tables = [
            {
                "part": name,
                "name": name,
                "filled": self._filled(sheet if name == active else thorough and self._sheet(name)),
            }
            for name in self._sheets.ElementNames
        ]
        return {
            "part": active,
            "selection": ";".join(areas) if re.search("[:;]", ";".join(areas)) else None,
            "format": emphasis_of(selection) if areas else "",
            "tables": tables,
            "cells": self._cells_of(sheet.getCellRangeByPosition(*in_view), in_view, selection)
            if in_view
            else [],
        }

    def last_cell(self) -> Json | None:
        """None to its right or below it holds anything, or has the cursor."""
        if not (sheet := getattr(self.view, "ActiveSheet", None)):
            return None
        column, row = map(max, zip(self._end_of(sheet), self._cursor(), strict=True))
        return {"column": column, "row": row}

    def _end_of(self, sheet: Uno) -> tuple[int, ...]:
        cursor = sheet.createCursor()
        cursor.gotoEndOfUsedArea(False)
        return tuple(_areas(cursor)[0][2:])

    def _sheet(self, name: str) -> Uno:
        if not self._sheets.hasByName(name):
            raise Refusal("gone", f"there is no sheet {name!r}")
        return self._sheets.getByName(name)

    def _block(self, part: str, edges: list[int]) -> Uno:
        sheet = self._sheet(part)
        if edges[2] > sheet.RangeAddress.EndColumn or edges[3] > sheet.RangeAddress.EndRow:
            raise Refusal("absent", f"the sheet has no cell {range_name(*edges[2:], *edges[2:])}")
        return sheet.getCellRangeByPosition(*edges)

    def _filled(self, sheet: Uno) -> str | None:
        return range_name(0, 0, *self._end_of(sheet)) if sheet else None

    def _cursor(self) -> tuple[int, ...]:
        """Only its saved view says where it is within a selection: each sheet's entry starts with that."""
        _, active, _, *sheets = self.view.ViewData.split(";")
        return tuple(map(int, re.split("[/+]", sheets[int(active)])[:2]))

    def cells(self, part: str, edges: list[int]) -> list[Json]:
        is_active = part == self.view.ActiveSheet.Name
        return self._cells_of(self._block(part, edges), edges, self.view.Selection if is_active else None)

    def _cells_of(self, block: Uno, edges: list[int], selection: Uno) -> list[Json]:
        """By whole arrays, since each object that crosses the pipe costs as much as twenty calls."""
        left, top, _, _ = edges
        formats = _formats_in(block)
        formulas = [_edges(each) for each in block.queryContentCells(16).RangeAddresses]
        cursor, selected = (self._cursor(), _areas(selection)) if selection else (None, [])
        is_several = [each[:2] * 2 for each in selected[:1]] != selected
        cells = []
        for y, row in enumerate(zip(block.getDataArray(), block.getFormulaArray(), strict=True), top):
            for x, (value, formula) in enumerate(zip(*row, strict=True), left):
                format_key, emphasis = formats.get((x, y), (0, ""))
                cell = self._value(value, format_key) | {"format": emphasis or None}
                if formula.startswith("=") and _is_in(formulas, x, y):
                    cell["formula"] = self._as_typed(formula, block, x - left, y - top)
                if value is None:
                    cell["text"] = block.getCellByPosition(x - left, y - top).String
                states = ["focused"] * ((x, y) == cursor) + ["selected"] * (
                    is_several and _is_in(selected, x, y)
                )
                cells.append(cell | {"states": states})
        return cells

    def _value(self, value: float | str | None, format_key: int) -> Json:
        if not isinstance(value, float):
            return {"text": value or "", "number": 0}
        if not format_key:
            is_whole = value.is_integer() and abs(value) < 1e15
            return {"text": str(int(value)) if is_whole else self._spell(0, value), "number": value}
        text, shown = self._spell(format_key, value), self._formatter.convertNumberToString(format_key, value)
        return {"text": text, "number": value, "shown": shown if shown != text else None}

    def _as_typed(self, formula: str, block: Uno, x: int, y: int) -> str:
        """The arrays have UNO's own separators."""
        if re.search("[;{~]", formula) and formula not in self._local_formulas:
            self._local_formulas[formula] = block.getCellByPosition(x, y).FormulaLocal
        return self._local_formulas.get(formula, formula)

    def select_cells(self, part: str, edges: list[int]) -> None:
        block = self._block(part, edges)
        self.view.ActiveSheet = block.Spreadsheet
        self.view.select(block)
        if edges[:2] == edges[2:]:
            # The cursor alone, as after a click.
            self.view.select(self.model.createInstance("com.sun.star.sheet.SheetCellRanges"))
        self.focus(part)

    def write(self, part: str, edges: list[int], entries: list[Json]) -> None:
        sheet = self._block(part, edges).Spreadsheet
        for x, y in [(each["column"], each["row"]) for each in entries if sheet.isProtected()]:
            if sheet.getCellByPosition(x, y).CellProtection.IsLocked:
                raise Refusal("locked", f"{range_name(x, y, x, y)} is protected")
        with self._editing():
            self.model.addActionLock()
            try:
                # One by one, since Undo does not take back what an array has put into empty cells.
                for each in entries:
                    cell = sheet.getCellByPosition(each["column"], each["row"])
                    _enter(cell, each["text"], each["number"], each["literal"])
            finally:
                self.model.removeActionLock()


def _formats_in(block: Uno) -> dict[tuple[int, int], tuple[int, str]]:
    """Each cell's number format and emphasis, unless it is plain."""
    formats: dict[tuple[int, int], tuple[int, str]] = {}
    for alike in block.getUniqueCellFormatRanges():
        key = alike.NumberFormat
        if any(look := (key if key % _GENERAL_EVERY else 0, emphasis_of(alike))):
            for left, top, right, bottom in _areas(alike):
                formats |= {(x, y): look for x in range(left, right + 1) for y in range(top, bottom + 1)}
    return formats


def _enter(cell: Uno, text: str, number: float | None, is_literal: bool) -> None:
    if not text:
        cell.clearContents(_CONTENTS)
    elif number is not None:
        cell.setValue(number)
        if is_literal and cell.FormulaLocal != text:
            cell.setString(text)
    elif is_literal or text.startswith("'"):
        cell.setString(text if is_literal else text[1:])
    else:
        cell.FormulaLocal = text


def _edges(address: Uno) -> tuple[int, ...]:
    return address.StartColumn, address.StartRow, address.EndColumn, address.EndRow


def _areas(selection: Uno) -> list[tuple[int, ...]]:
    """None for a selection of shapes."""
    if hasattr(selection, "getRangeAddress"):
        return [_edges(selection.getRangeAddress())]
    return [_edges(each) for each in getattr(selection, "RangeAddresses", ())]


def _is_in(areas: list[tuple[int, ...]], x: int, y: int) -> bool:
    return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in areas)
