"""Which of several matches an action takes, and whether a ref still means what was shown.

The runtime has the same rules for windows, and both run one table of cases.
"""

import re
from collections.abc import Callable
from typing import Literal

from .lines import cut
from .matching import CELL_SEPARATOR, N, Node
from .roles import CHECKABLE, COLLECTIONS, CONTROLS, FIELDS, MENU_ITEMS
from .surface import Fingerprint

Intent = Literal["press", "edit", "set_value", "point", "read"]
"""What is to be done with a target, which decides between several matches."""

_PRESSED_FROM_INSIDE = {"button", "link", "tab"} | MENU_ITEMS | CHECKABLE


def _suits(node: Node, intent: Intent) -> bool:
    if intent == "press":
        return node.role in CONTROLS
    if intent == "edit":
        return node.kind == "text"
    return intent == "point" or node.role in FIELDS | CHECKABLE | COLLECTIONS or node.kind == "file"


def best(found: list[N], intent: Intent) -> list[N]:
    """The matches between which nothing decides."""
    preferences: list[Callable[[N], bool]] = [
        lambda node: not node.behind,
        lambda node: _suits(node, intent),
        lambda node: intent in ("point", "read") or "disabled" not in node.states,
        lambda node: not node.closed,
        # An open menu takes every click.
        lambda node: node.popup,
        lambda node: not node.folded,
    ]
    for is_preferred in preferences:
        found = list(filter(is_preferred, found)) or found
    # A tree item or a menu is itself a target, whatever lies below it.
    outer = {
        above for node in found for above in node.ancestors() if above.role not in MENU_ITEMS | {"treeitem"}
    }
    return [node for node in found if node not in outer]


def pressed_with(node: N) -> list[N]:
    """The node and the controls around it, which a press on it reaches too."""
    return [node, *(outer for outer in node.ancestors() if outer.role in _PRESSED_FROM_INSIDE)]


def row_of(node: N) -> N | None:
    return next((outer for outer in node.ancestors() if outer.role in ("row", "listitem")), None)


def difference(node: Node, shown: Fingerprint) -> Literal["itself", "row"] | None:
    """Where the live node differs from what the caller was shown."""
    if node.role != shown.role or not _reads(node, shown.name):
        return "itself"
    row = row_of(node)
    is_same_row = _reads(row, shown.row) if row and shown.row is not None else not row and shown.row is None
    return None if is_same_row else "row"


def _reads(node: Node, shown: str) -> bool:
    """A countdown changes its digits and stays the same. In a row, only the parts that tick may do so."""
    name = cut(node.name)
    if name == shown or not node.ambient or _letters(name) != _letters(shown):
        return name == shown
    texts = [part for part in (node, *node.descendants()) if part.role == "text"]
    steady = [piece for text in texts for piece in (text.steady if text.ambient else [text.name])]
    if any(_holds(name, piece) and not _holds(shown, piece) for piece in steady):
        return False
    ticking = [part.name for part in node.children if part.ambient and CELL_SEPARATOR in name]
    cells = zip(name.split(CELL_SEPARATOR), shown.split(CELL_SEPARATOR), strict=False)
    return not ticking or all(now == was or now in ticking for now, was in cells)


def _holds(text: str, piece: str) -> bool:
    """With its numbers whole, so that job 1 is not found in job 12."""
    return bool(re.search(rf"(?<!\d){re.escape(piece)}(?!\d)", text))


def _letters(text: str) -> list[str]:
    return [*filter(str.isalpha, text)]
