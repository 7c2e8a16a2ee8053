"""Between places in a text and offsets in its string. A cursor takes a field or a whole table in one step."""

from collections.abc import Iterator

from .base import Refusal, Uno

_LONGEST_STEP = 32_767
_TABLE = "com.sun.star.text.TextTable"


def _blocks(text: Uno) -> Iterator[Uno]:
    """Its paragraphs, and the cells of its tables. The string leaves out a table that comes first."""
    has_begun = False
    for block in text:
        if not block.supportsService(_TABLE):
            has_begun = True
            yield block
        elif has_begun:
            yield from map(block.getCellByName, block.CellNames)


def starts_with_a_table(text: Uno) -> bool:
    return bool(text.createEnumeration().nextElement().supportsService(_TABLE))


def place_at(text: Uno, offset: int) -> Uno:
    cursor, step = text.createTextCursor(), offset
    cursor.gotoStart(False)
    while offset:
        step = min(step, offset, _LONGEST_STEP)
        if cursor.goRight(step, True) and (length := len(cursor.String)) <= offset:
            cursor.collapseToEnd()
            offset, step = offset - length, step * 2
        elif step > 1:
            cursor.collapseToStart()
            step //= 2
        else:
            return _place_in_table(cursor, offset - 1)
    return cursor


def _place_in_table(step: Uno, offset: int) -> Uno:
    for table in (each for each in step if each.supportsService(_TABLE)):
        for cell in map(table.getCellByName, table.CellNames):
            if offset <= len(cell.String):
                return place_at(cell, offset)
            offset -= len(cell.String) + 1
    raise Refusal("absent", "that place lies inside a field, which is taken only whole")


def range_at(text: Uno, start: int, end: int) -> Uno:
    cursor = place_at(text, start)
    if end > start:
        last = place_at(text, end)
        if last.Text != cursor.Text:
            raise Refusal("absent", "the text reaches over the edge of a table's cell")
        cursor.gotoRange(last, True)
    return cursor


def offset_in(text: Uno, place: Uno) -> int:
    """Of a place in that very text."""
    cursor = text.createTextCursor()
    cursor.gotoStart(False)
    cursor.gotoRange(place, True)
    return len(cursor.String)


def offset_of_cell(text: Uno, cell: Uno) -> int | None:
    offset = 0
    for block in _blocks(text):
        if block == cell:
            return offset
        offset += len(block.String) + 1
    return None
