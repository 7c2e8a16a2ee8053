"""Views written as an observation's lines, without their refs."""

from mcp_computer_use.model.elements import Element, Scope, View
from mcp_computer_use.model.geometry import Rect
from mcp_computer_use.model.patterns import parse_query

SCOPE = Scope(ref="window_1", title="", bounds=Rect(x=0, y=0, width=1, height=1))


def view_of(text, first=1, **fields):
    elements = []
    for number, line in enumerate(text.splitlines(), first):
        (step,) = parse_query(line.strip()).steps
        element = Element(
            id=number,
            ref=None if step.role in ("text", "heading") else f"ui_{number}",
            role=step.role,
            name=step.name or "",
            value=step.value,
            states=list(step.states),
            attributes=dict(step.attributes),
            depth=(len(line) - len(line.lstrip())) // 2,
        )
        elements.append(element)
    return View(scope=SCOPE, elements=elements, **fields)
