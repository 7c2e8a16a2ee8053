"""Rows that a person may not mean to enter."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from .rows import Table

_MOST_NAMED = 10
_TOTAL = re.compile(
    r"\W*((grand |sub-? ?)?totals?|sum(me|a)?|gesamt(summe)?|totale|totaal|somme|итого|合計|合计)\W*", re.I
)
_AMOUNT = re.compile(r"\D{0,4}?(-?\d[\d\s.,']*?)(?:[.,](\d{1,2}))?\s?\D{0,4}")


def oddities(table: Table) -> Iterator[str]:
    twins = defaultdict[tuple[str, ...], list[int]](list)
    for number, row in table.rows.items():
        twins[tuple(cell.strip() for cell in row.values())].append(number)
    groups = [numbers for numbers in twins.values() if len(numbers) > 1]
    yield from (f"rows {_listed(numbers)} have the same inputs" for numbers in groups[:_MOST_NAMED])
    yield from [f"so have {len(groups) - _MOST_NAMED} more groups of rows"] * (len(groups) > _MOST_NAMED)
    cells = {number: table.cells[number] for number in table.rows}
    totals = [number for number, row in cells.items() if _is_labelled(row)]
    *others, last = cells
    totals += [last] * (last not in totals and _adds_up([cells[own] for own in others], cells[last]))
    yield from (f"row {number} looks like a row of totals" for number in totals[:_MOST_NAMED])
    if empty := [number for number, row in table.rows.items() if not any(map(str.strip, row.values()))]:
        yield f"no input has a value in row {_listed(empty)}"


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:_MOST_NAMED])) + " and more" * (len(numbers) > _MOST_NAMED)


def _is_labelled(row: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(str.strip, row))))


def _adds_up(rows: list[list[str]], last: list[str]) -> bool:
    """1, 2, 3 adds up too, so it must also lack a cell that the others have."""
    columns = [
        ["".join(row[at : at + 1]) for row in [*rows, last]] for at in range(max(map(len, [*rows, last])))
    ]
    amounts = [list(map(_amount, column)) for column in columns]
    has_gap = any(all(column[:-1]) and not column[-1].strip() for column in columns)
    return len(rows) > 1 and has_gap and any(own[-1] and own[-1] == sum(own[:-1]) for own in amounts)


def _amount(cell: str) -> Decimal:
    match = _AMOUNT.fullmatch(cell.strip()[:40])
    return Decimal(re.sub(r"[^\d-]", "", match[1]) + f".{match[2] or 0}") if match else Decimal()
