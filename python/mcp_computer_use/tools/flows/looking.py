"""What a flow asks of the application between its actions: conditions, texts and rows."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from ...flows.naming import named_parts, told_by_name
from ...model.elements import FORMATTING, OTHER_PAGES, Content, Element
from ...model.errors import ComputerError
from ...model.facts import FAILS, HOLDS, Fact, fact_of
from ...model.lines import cut, quote
from ...model.patterns import Pattern, Step, parse_condition, parse_query
from ...model.ranking import without_captions
from ...model.roles import COLLECTIONS
from ...session.pipeline import Call
from ..checks import searched
from ..observing import Read

Record = dict[str, str]

_MOST_CHARS = 10_000_000
_LONGEST_NAMED = 100_000
_CLOSED = ("WINDOW_NOT_FOUND", "PAGE_NOT_FOUND")
_ITEMS = {"list": "listitem", "listbox": "option", "tree": "treeitem"}


class Table(NamedTuple):
    names: list[str]
    rows: list[list[str]]

    def records(self) -> list[Record]:
        width = max(map(len, [self.names, *self.rows]))
        names = [*self.names, *[""] * width][:width]
        names = [own if own and own not in names[:at] else f"column {at + 1}" for at, own in enumerate(names)]
        return [
            {
                name: text
                for name, text in zip(names, [*row, *[""] * width], strict=False)
                if text or name in self.names
            }
            for row in self.rows
        ]


async def fact(call: Call, condition: str, within: str | None, timeout_ms: int) -> Fact:
    pattern = call.known(parse_condition(condition))
    try:
        return fact_of(pattern, (await searched(call, pattern, within, timeout_ms))[0])
    except ComputerError as error:
        if within and error.code in _CLOSED:
            return HOLDS if pattern.gone else FAILS
        raise


async def holds(call: Call, condition: str, within: str | None) -> bool:
    """A guess either way would skip a step that was due, or do one that was not."""
    if (now := await fact(call, condition, within, 0)).reason:
        message = f"it cannot be told whether {parse_condition(condition).source} holds ({now.reason})"
        raise ComputerError("CONDITION_FAILED", message, "name the part of the window in which it would be")
    return now.holds


async def way_on(call: Call, query: str, within: str | None, pages_read: int) -> Element | None:
    """The control that leads to the next page. One that is named 2 stands for each page's number in turn."""
    *outer, own = (pattern := call.known(parse_query(query))).steps
    if is_numbered := own.name == "2":
        pattern = pattern.model_copy(
            update={"steps": [*outer, own.model_copy(update={"name": str(pages_read + 1)})]}
        )
    found = without_captions((await call.session.surface.find(call.within(within), pattern)).matches)
    usable = [
        each
        for each in found
        if each.ref and "disabled" not in each.states and not (is_numbered and each.row)
    ]
    return next(reversed(usable), None)


async def _content(call: Call, read: Read) -> Content:
    """With secrets masked, or a later step could type one where it must not go."""
    content = await read.content(call, read.within, 0, _MOST_CHARS)
    call.session.scope = content.scope.ref
    return content.model_copy(update={"text": call.session.secrets.mask.text(content.text)})


async def whole(call: Call, read: Read) -> Content:
    content = await _content(call, read)
    gaps = [
        gap.detail
        for gap in content.gaps
        if gap.reason != "pixels" and gap not in (OTHER_PAGES, FORMATTING) and read.query
    ]
    gaps += [f"it has over {_MOST_CHARS:,} characters"] * (content.length > _MOST_CHARS)
    if gaps:
        raise ComputerError("LIMIT_EXCEEDED", f"it cannot be read whole: {gaps[0]}", "read less at a time")
    return content


async def named(call: Call, read: Read, naming: str, inputs: Mapping[str, str]) -> Record:
    content = await whole(call, read)
    name = content.element and not read.range and told_by_name(content.element)
    text = call.session.secrets.mask.text(name) if name else content.text
    readings = named_parts(naming, text, inputs)
    if len(readings) != 1:
        how = f"fits {len(readings)} lines of" if readings else "does not fit"
        message = f"{quote(naming)} {how} what was read: {quote(cut(text, 200))}"
        raise ComputerError("CONDITION_FAILED", message, "correct as, or read a smaller part")
    if any(len(part) > _LONGEST_NAMED for part in readings[0].values()):
        message = f"a text that is named may have {_LONGEST_NAMED:,} characters"
        raise ComputerError("LIMIT_EXCEEDED", message, "read a smaller part")
    return readings[0]


async def table(call: Call, read: Read) -> Table:
    content = await whole(call, read)
    element, has_header = content.element, bool(read.columns)
    if element and element.role in _ITEMS:
        query = f"{read.query or element.role} > {_ITEMS[element.role]}"
        content = await whole(call, read.model_copy(update={"query": query, "all": True}))
    elif element and element.ref and element.role in COLLECTIONS:
        header = Pattern(source="", steps=[Step(ref=element.ref), Step(role="columnheader")])
        has_header = bool((await call.session.surface.find(content.scope.ref, header)).matches)
    rows = [line.split("\t") for line in content.text.split("\n") if line.strip()]
    return Table(rows[0], rows[1:]) if has_header and rows else Table([], rows)


async def next_table(call: Call, read: Read, last: Table, timeout_ms: int) -> Table:
    """The old rows, or none, may stay for a while after the click."""
    clock, cause = asyncio.get_running_loop().time, ""
    deadline = clock() + timeout_ms / 1000
    while True:
        try:
            now = await table(call, read)
            if now.rows not in ([], last.rows) and now.names == last.names:
                return now
            cause = "the rows are the same as before" if now.names == last.names else "the headers are others"
        except ComputerError as error:
            if error.code not in ("ELEMENT_NOT_FOUND", "LOCATOR_FAILED"):
                raise
            cause = error.failure.message
        if clock() > deadline:
            advice = "give next a pattern that does not match on the last page"
            raise ComputerError("CONDITION_FAILED", f"next was pressed, and {cause}", advice)
        await asyncio.sleep(0.1)
