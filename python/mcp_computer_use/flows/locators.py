"""The simplest pattern that told an element from all others in its view."""

import re
from collections.abc import Iterator

from ..model.elements import Scope
from ..model.matching import CELL_SEPARATOR, find
from ..model.patterns import Step
from ..session.recording import Seen
from .generalising import DATA
from .wording import Wording

_TELLING = ("hint", "text", "url", "type")
_ORDINAL = re.compile(r"#?\d{1,3}\.?")
"""A row's number, which another row may have next time."""


def scope_step(scope: Scope) -> Step:
    is_dialog = "owner" in scope.attributes or "modal" in scope.states
    role = "page" if scope.ref.startswith("page_") else "dialog" if is_dialog else "window"
    return Step(role=role, name=scope.title or None)


def locator(element: Seen, wording: Wording) -> tuple[list[Step], bool]:
    """Also whether it was unique. A view holds only what was on the screen, so a row is named if in doubt."""
    own, top = Step(role=element.role, name=element.name or None), element.top()
    if top is element or "menu" in element.attributes:
        menus = filter(None, element.attributes.get("menu", "").split(" > "))
        outer = [Step(role="menuitem", name=name) for name in menus]
        return [*outer, *([Step(name=_names(element.row, wording)[0])] if element.row else []), own], True
    tried = [
        [*outer, step] for step in _selves(element, wording) for outer in _surroundings(element, wording)
    ]
    unique = (steps for steps in tried if find(steps, top, closed_too=True) == [element])
    return next(((steps, True) for steps in unique), (tried[0], False))


def _selves(element: Seen, wording: Wording) -> Iterator[Step]:
    """What it holds comes last, since that is what steps change."""
    names = _names(element.name, wording) if element.role in DATA else [element.name]
    yield from (Step(role=element.role, name=name or None) for name in names)
    plain = Step(role=element.role, name=element.name or None)
    for key in filter(element.attributes.__contains__, _TELLING):
        yield plain.model_copy(update={"attributes": {key: element.attributes[key]}})
    for state in ("multiline", "password", "readonly"):
        yield plain.model_copy(update={"states": {state: state in element.states}})
    if element.value is not None and "password" not in element.states:
        yield plain.model_copy(update={"value": element.value})


def _surroundings(element: Seen, wording: Wording) -> Iterator[list[Step]]:
    outers = [outer for outer in element.ancestors() if outer.parent]
    rows = [outer for outer in outers if outer.name == element.row]
    if not (rows and (element.is_in_part or wording.by_inputs(rows[0].name))):
        yield []
    for outer in rows + outers:
        yield from ([Step(role=outer.role, name=name or None)] for name in _names(outer.name, wording))
    named = [Step(role=outer.role, name=outer.name or None) for outer in reversed(outers)]
    yield named


def _names(name: str, wording: Wording) -> list[str]:
    """By the inputs that it shows, or by its first cells. Later ones tend to hold dates and amounts."""
    cells = name.split(CELL_SEPARATOR)
    least = 2 if _ORDINAL.fullmatch(cells[0]) else 1
    firsts = [CELL_SEPARATOR.join([*cells[:count], "*"]) for count in range(least, len(cells))]
    return [*filter(None, [wording.by_inputs(name)]), *firsts, name]
