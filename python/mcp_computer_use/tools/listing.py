"""All matches of a pattern, as the rows of a table."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..flows.naming import checked_of
from ..model.elements import Content, Element, Found, Gap
from ..model.errors import ComputerError
from ..model.lines import SHOWN_CHARS
from ..model.patterns import Step, parse_query
from ..model.ranking import without_captions
from ..model.roles import CHECKABLE
from ..session.pipeline import Call

_MOST_MATCHES = 2_000
"""A search of a page gives no more."""
_ALL = re.compile(r"^\s*all\s+", re.I)


class Column(NamedTuple):
    steps: list[Step]
    takes_all: bool


def parse_columns(columns: Mapping[str, str]) -> list[Column]:
    return [Column(parse_query(_ALL.sub("", own)).steps, bool(_ALL.match(own))) for own in columns.values()]


async def listing(call: Call, scope: str | None, query: str, columns: Mapping[str, str]) -> Content:
    """With `columns`, its first line has their names."""
    surface, pattern = call.session.surface, call.known(parse_query(query))
    searches = [found := await surface.find(scope, pattern)]
    if not (matches := _shown(found)):
        message = f"nothing in {found.scope.ref} matches {pattern.source}"
        raise ComputerError("ELEMENT_NOT_FOUND", message, "observe to see what is there")
    gaps = (await surface.check(found.scope.ref, pattern, False, 0)).gaps
    gaps = [gap for gap in gaps if _may_hide(gap, matches)]
    rows, taken = {each.id: [] if columns else [_text(each)] for each in matches}, set[int]()
    for steps, takes_all in parse_columns(columns):
        inner = pattern.model_copy(update={"steps": pattern.steps + steps})
        searches.append(await surface.find(found.scope.ref, inner))
        cells = {match: list[str]() for match in rows}
        # A part goes to the first column that takes it.
        for part in (own for own in _shown(searches[-1]) if own.id not in taken):
            for match in (own for own in part.inside if own in cells and own != part.id):
                if takes_all or not cells[match]:
                    cells[match].append(checked_of(part.states) if part.role in CHECKABLE else _text(part))
                    taken.add(part.id)
        rows = {match: [*row, ", ".join(cells[match])] for match, row in rows.items()}
    if any(len(each.matches) == _MOST_MATCHES for each in searches):
        gaps.append(Gap(reason="limit", detail=f"only the first {_MOST_MATCHES:,} matches are given"))
    if any(len(_text(each)) > SHOWN_CHARS for own in searches[bool(columns) :] for each in own.matches):
        gaps.append(Gap(reason="limit", detail=f"a text is cut at {SHOWN_CHARS} characters"))
    table = [[*columns]] * bool(columns) + [*rows.values()]
    text = "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in table)
    return Content(scope=found.scope, element=None, text=text, length=len(text), gaps=gaps)


def _shown(found: Found) -> list[Element]:
    return [each for each in without_captions(found.matches) if "menu" not in each.attributes]


def _text(element: Element) -> str:
    return element.name if element.value is None else element.value


def _may_hide(gap: Gap, matches: list[Element]) -> bool:
    is_near = gap.part is None or any(gap.part in each.inside for each in matches)
    return is_near and gap.reason not in ("pixels", "noise")
