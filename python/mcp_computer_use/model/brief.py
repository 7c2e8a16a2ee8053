"""Elements in fewer lines, for the reply to an action. `observe` gives each a line of its own."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from .elements import Element, View
from .lines import SHOWN_CHARS, caption, cut, element_line, quote
from .matching import CELL_SEPARATOR
from .names import normalise
from .repeats import LANDMARKS, Fold, ends_of, lineages
from .roles import CONTROLS, FIELDS

MOST_PLAIN = 12
"""So few have a line each."""

_ADDRESS = re.compile(r"(.*?)([A-Z]{1,3})(\d+)")
_NUMBER = re.compile(r"(?<!<)\b\d+\b")
_BARS = {"menubar", "toolbar", "tablist"}
_FRAMES = _BARS | LANDMARKS | {"main", "region"}
"""Nothing is done to these, so they seldom need a ref."""
_WRAPPERS = {"row", "list", "listitem", "group", "toolbar", "columnheader", "cell", "text"}
_DAYS = {"button", "gridcell", "cell"}
_SHORTEST_MONTH = 28
_MOST_IN_A_MONTH = 100
"""With its rows, its headings and the days around it."""
_MOST_WEEKS = 8
_DAY = re.compile(r"\d+|.*\b\d{4}\b.*")
"""A bare number, or a date with its year."""
_LEAST_LISTED = 3
_LEAST_COUNTED = 8
_MOST_HINTS = 30
_LEAST_CELLS = 4
_SHEET_ROWS = 10
_NAME_CHARS = 60
_LISTED_CHARS = 120
_LIST_CHARS = 1_000


class Brevity(NamedTuple):
    """What the text may leave out."""

    folds: Mapping[int, Fold] = {}
    """By the first element of each."""
    findable: frozenset[int] = frozenset()
    """Those that need no ref, since their role and name find them."""
    text_chars: int = SHOWN_CHARS


class BriefLine(NamedTuple):
    depth: int
    text: str
    end: int
    """The position after the last element that it stands for."""


def findable_in(view: View) -> frozenset[int]:
    """A twin may be scrolled away, though hardly that of a bar's control."""
    is_whole = not any(count for _, count in view.omitted)
    keys = [(each.role, normalise(_name_of(each))) for each in view.elements]
    counts = Counter(keys)
    return frozenset(
        path[-1].id
        for key, path in zip(keys, lineages(view.elements), strict=True)
        if counts[key] == 1
        and (is_whole or path[-1].role in _FRAMES or any(outer.role in _BARS for outer in path))
    )


def brief(elements: list[Element], brevity: Brevity) -> list[BriefLine]:
    if len(elements) <= MOST_PLAIN and not brevity.folds:
        paths = enumerate(lineages(elements), 1)
        return [BriefLine(len(path) - 1, element_line(path[-1]), end) for end, path in paths]
    kept = list(_telling(elements, brevity.folds))
    lines = _Brief([element for _, element in kept], brevity).lines(0, len(kept), 0)
    return [line._replace(end=kept[line.end - 1][0] + 1) for line in lines]


def address_of(element: Element) -> tuple[str, ...]:
    """A cell's table, column and row."""
    match = element.role == "cell" and element.value is not None and _ADDRESS.fullmatch(element.name)
    return match.groups() if match else ()


class _Brief:
    def __init__(self, elements: list[Element], brevity: Brevity) -> None:
        self._all, self._ends = elements, ends_of(elements)
        self._folds, self._findable, self._text_chars = brevity

    def lines(self, start: int, end: int, depth: int) -> Iterator[BriefLine]:
        """Of siblings, and all that is in them."""
        runs = (self._folded, self._sheet, self._calendar, self._counted, self._like_rows, self._listed)
        rules = (*runs, self._single)
        while start < end:
            found = next(filter(None, (rule(start, end, depth) for rule in rules)))
            yield from found
            start = found[-1].end

    def _leaves(self, start: int, end: int, fits: Callable[[Element], bool]) -> list[Element]:
        at = start
        while at < end and self._ends[at] == at + 1 and fits(own := self._all[at]):
            if own.role != self._all[start].role or own.id in self._folds:
                break
            at += 1
        return self._all[start:at]

    def _folded(self, start: int, end: int, depth: int) -> list[BriefLine]:
        if not (fold := self._folds.get(self._all[start].id)):
            return []
        first, *others = run = self._all[start : min(end, start + fold.size)]
        last = [each for each in others if each.depth == first.depth][-1:]
        extent = " to ".join(
            caption(_copy(each, ref=None, name=cut(each.name, 30))) for each in (first, *last)
        )
        return [BriefLine(depth, f"{extent}: {len(run)} lines {fold.reason}", start + len(run))]

    def _sheet(self, start: int, end: int, depth: int) -> list[BriefLine]:
        """A line for each row. A cell needs no ref, since its address finds it."""
        stop = start
        while stop < end and (address_of(self._all[stop]) or self._is_row_of_cells(stop)):
            stop += 1
        cells = [(at, own) for at in range(start, stop) if address_of(own := self._all[at])]
        if len(cells) < _LEAST_CELLS:
            return []
        rows = [list(row) for _, row in groupby(cells, lambda cell: address_of(cell[1])[::2])]
        shown = rows if len(rows) <= _SHEET_ROWS + 2 else rows[:_SHEET_ROWS]
        lines = [BriefLine(depth, _row([cell for _, cell in row]), row[-1][0] + 1) for row in shown]
        if rest := [cell for row in rows[len(shown) :] for _, cell in row]:
            words = f"cell {quote(rest[0].name)} to {quote(rest[-1].name)}: {len(rest)} cells"
            lines.append(BriefLine(depth, f"{words}, which computer_read gives", stop))
        return lines

    def _is_row_of_cells(self, at: int) -> bool:
        own, inner = self._all[at], self._all[at + 1 : self._ends[at]]
        return (
            own.role == "row" and element_line(own) == "row" and bool(inner) and all(map(address_of, inner))
        )

    def _calendar(self, start: int, end: int, depth: int) -> list[BriefLine]:
        """A month's days, of which only the chosen ones need a line."""
        stop = start
        while stop < min(end, start + _MOST_IN_A_MONTH) and all(
            map(self._may_be_in_a_month, range(stop, self._ends[stop]))
        ):
            stop = self._ends[stop]
        days = [each for each in self._all[start:stop] if each.role in _DAYS and each.ref]
        if not _are_a_month(days) or sum(each.role == "row" for each in self._all[start:stop]) > _MOST_WEEKS:
            return []
        usual = [each for each in days if set(each.states) <= {"disabled", "collapsed"}]
        disabled = sum("disabled" in each.states for each in days)
        words = f"{caption(days[0])} to {caption(days[-1])}: {len(days)} days"
        lines = [words + f", {disabled} of them disabled" * bool(disabled)]
        lines += [element_line(each) for each in days if each not in usual]
        return [BriefLine(depth, line, stop) for line in lines]

    def _may_be_in_a_month(self, at: int) -> bool:
        own = self._all[at]
        is_day = own.role in _DAYS and (_NUMBER.search(own.name) or not own.name) and own.value is None
        return bool(is_day or own.role in ("row", "columnheader")) and own.id not in self._folds

    def _counted(self, start: int, end: int, depth: int) -> list[BriefLine]:
        """The line is a pattern that matches them all."""
        first = self._all[start]

        def is_alike(own: Element) -> bool:
            has_same_keys = own.attributes.keys() == first.attributes.keys()
            return not own.name and own.value is None and own.states == first.states and has_same_keys

        run = self._leaves(start, end, is_alike)
        shared = {
            key: value if all(each.attributes[key] == value for each in run) else "*"
            for key, value in first.attributes.items()
        }
        # A few that a key tells apart are worth their lines.
        if len(run) < (_LEAST_LISTED if shared == first.attributes else _LEAST_COUNTED):
            return []
        kinds = ""
        if shared.get("hint") == "*" and len(run) <= _MOST_HINTS:
            shared["hint"], words = _apart([each.attributes["hint"] for each in run])
            kinds = f"; * is {', '.join(map(quote, words))}"
        line = element_line(_copy(first, ref=None, attributes=shared))
        return [BriefLine(depth, f"{line}: {len(run)} like it{_refs_of(run)}{kinds}", start + len(run))]

    def _like_rows(self, start: int, end: int, depth: int) -> list[BriefLine]:
        """Only the first lists its controls. A query through its row reaches those of another."""
        shape, starts = self._shape_of(start), [start]
        while shape and (at := self._ends[starts[-1]]) < end and self._shape_of(at) == shape:
            starts.append(at)
        if len(starts) <= _LEAST_LISTED:
            return []
        lines = self._single(start, end, depth)
        for at in starts[1:]:
            data = [each for each in self._all[at + 1 : self._ends[at]] if not each.ref]
            lines.append(
                BriefLine(depth, " > ".join(map(element_line, [self._all[at], *data])), self._ends[at])
            )
        words = f"these {len(starts) - 1} have controls like those of {self._all[start].ref}"
        return [*lines, BriefLine(depth, words, lines[-1].end)]

    def _shape_of(self, at: int) -> list[str]:
        """The controls of a row, less the words that they share with it."""
        row, inner = self._all[at], self._all[at + 1 : self._ends[at]]
        is_flat = all(each.depth == row.depth + 1 and each.id not in self._folds for each in inner)
        if row.role not in ("row", "listitem") or not (row.ref and is_flat) or row.id in self._folds:
            return []
        if len(inner) == 1 and _is_its_link(inner[0], row):
            return []
        cells = row.name.split(CELL_SEPARATOR)
        numbers = _NUMBER.findall(cells[0])

        def general(own: Element) -> str:
            shared = max((cell for cell in cells if cell and cell in own.name), key=len, default=None)
            name = own.name.replace(shared, f"<{cells.index(shared)}>") if shared else own.name
            name = _NUMBER.sub(lambda number: "<n>" if number[0] in numbers else number[0], name)
            return element_line(_copy(own, ref=None, name=name))

        controls = [general(each) for each in inner if each.ref]
        return controls if len(inner) - len(controls) <= 1 else []

    def _listed(self, start: int, end: int, depth: int) -> list[BriefLine]:
        """The role comes first, so that no ref can be taken for that of the whole list."""
        run, size = self._leaves(start, end, _is_simple), 0
        if len(run) < _LEAST_LISTED:
            return []
        run = [each for each in run if (size := size + len(_name_of(each))) <= _LIST_CHARS]
        shared = run[0].states if all(each.states == run[0].states for each in run) else []

        def item(own: Element) -> str:
            ref = [own.ref] if own.ref and own.id not in self._findable else []
            return " ".join([*ref, quote(_name_of(own)), *([] if shared else own.states)])

        text = f"{run[0].role} {', '.join(map(item, run))}" + f": all {' '.join(shared)}" * bool(shared)
        return [BriefLine(depth, text, start + len(run))]

    def _single(self, start: int, _: int, depth: int) -> list[BriefLine]:
        own, first, end = self._all[start], start + 1, self._ends[start]
        ref = None if own.role in _FRAMES and own.id in self._findable else own.ref
        text = element_line(_copy(own, ref=ref, name=cut(_name_of(own), self._text_chars)))
        if first < end and any(self._leaves(first, first + 1, lambda inner: _is_its_link(inner, own))):
            text = " > ".join(map(element_line, [_copy(own, ref=None), _copy(self._all[first], name="")]))
            first += 1
        return [BriefLine(depth, text, first), *self.lines(first, end, depth + 1)]


def _apart(texts: list[str]) -> tuple[str, list[str]]:
    """A pattern of the words that all begin and end with, and what its * stands for in each."""
    words = [text.split() for text in texts]
    head = _shared_start([own[:-1] for own in words])
    rests = [own[len(head) :] for own in words]
    tail = _shared_start([own[:0:-1] for own in rests])[::-1]
    return " ".join([*head, "*", *tail]), [" ".join(own[: len(own) - len(tail)]) for own in rests]


def _shared_start(lists: list[list[str]]) -> list[str]:
    return [own[0] for own in takewhile(lambda own: len(set(own)) == 1, zip(*lists, strict=False))]


def _are_a_month(days: list[Element]) -> bool:
    """They count through one, and their names hold a date and no more, such as a price."""
    numbers = [[int(own) for own in re.findall(r"\d+", each.name) if len(own) != 4] for each in days]
    if len(days) < _SHORTEST_MONTH or any(len(own) != 1 for own in numbers):
        return False
    if not all(_DAY.fullmatch(each.name) for each in days):
        return False
    lengths, counted = [len(each.name.split()) for each in days], [own[0] for own in numbers]
    is_in_order = all(later in (day + 1, 1) for day, later in pairwise(counted)) and max(counted) <= 31
    return is_in_order and max(lengths) - min(lengths) <= 2 and len({each.role for each in days}) == 1


def _is_its_link(inner: Element, outer: Element) -> bool:
    """It has nearly all of a heading's or an item's words."""
    is_most = inner.name in outer.name and len(inner.name) * 2 > len(outer.name)
    return inner.role == "link" and outer.role in ("heading", "listitem") and is_most


def _telling(elements: list[Element], folds: Mapping[int, Fold]) -> Iterator[tuple[int, Element]]:
    """With their positions. A wrapper, a label or a heading is left out if it only repeats a name."""
    ends, at = ends_of(elements), 0
    while at < len(elements):
        own, after = elements[at], at + 1
        following = elements[after] if after < len(elements) and ends[after] == after + 1 else None
        if fold := folds.get(own.id):
            after = min(at + fold.size, len(elements))
            yield from enumerate(elements[at:after], at)
        elif _is_in_its_row(own) and ends[at] == after:
            pass
        elif not following or following.id in folds:
            yield at, own
        elif after < ends[at] and following.name == own.name and not (following.ref or _has_facts(following)):
            yield after, own
            after += 1
        elif not _has_facts(own) and _only_names(own, following, holds_only_that=ends[at] == after + 1):
            yield after, _copy(following, depth=own.depth)
            after += 1
        else:
            yield at, own
        at = after


def _is_in_its_row(cell: Element) -> bool:
    """The row's line has said all that there is to say of it."""
    is_plain = cell.value is None and not cell.states and cell.attributes.keys() <= {"column"}
    is_said = cell.name in (cell.row or "").split(CELL_SEPARATOR) or "column" in cell.attributes
    return cell.role in ("cell", "gridcell") and is_plain and is_said


def _only_names(own: Element, following: Element, holds_only_that: bool) -> bool:
    if holds_only_that:
        return own.role in _WRAPPERS and own.name == following.name
    is_label = own.role == "text" and own.depth == following.depth and following.role in FIELDS
    return is_label and f"{normalise(following.name)} ".startswith(f"{normalise(own.name)} ")


def _copy(element: Element, **update: object) -> Element:
    return element.model_copy(update=update)


def _name_of(element: Element) -> str:
    """A control's tooltip may go on to explain it."""
    if element.role not in CONTROLS or element.role in ("link", "option", "treeitem"):
        return element.name
    return cut(element.name, min(_NAME_CHARS, len(element.name.partition("\n")[0]) or _NAME_CHARS))


def _has_facts(element: Element) -> bool:
    return bool(element.value is not None or element.states or element.attributes)


def _is_simple(element: Element) -> bool:
    return 0 < len(_name_of(element)) <= _LISTED_CHARS and element.value is None and not element.attributes


def _refs_of(run: list[Element]) -> str:
    numbers = [int(each.ref.partition("_")[2]) for each in run if each.ref]
    if len(numbers) == len(run) and numbers == list(range(numbers[0], numbers[0] + len(run))):
        return f", {run[0].ref} to {run[-1].ref}"
    return "".join(f", {each.ref}" for each in run if each.ref) * (len(run) < _LEAST_COUNTED)


def _row(cells: list[Element]) -> str:
    """A cell that follows its left neighbour is only its value."""
    words, column = [], 0
    for cell in cells:
        line = element_line(_copy(cell, ref=None)).removeprefix("cell ")
        last, column = column, int(address_of(cell)[1], 36)
        words.append(line.removeprefix(f"{quote(cell.name)} = ") if column == last + 1 else line)
    return f"cell {', '.join(words)}"
