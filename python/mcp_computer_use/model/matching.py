"""Which nodes of a tree a pattern matches. The runtime does the same for windows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

from .names import fits, is_named, normalise
from .patterns import Step
from .roles import FIELDS, MENU_ITEMS

CELL_SEPARATOR = " | "
_LABELLED = FIELDS | {"group", "radiogroup"}
_NEEDED = re.compile(r"(?<=\S) (\((?i:optional|required)\)|Optional|Required)$")
_WORDLESS = ("-", "✓", "✗")
"""What stands for an empty cell or an icon in the name of a page's row. A query may leave these out."""

_ALSO_ANSWERS_TO = {
    "menuitemcheckbox": "menuitem",
    "menuitemradio": "menuitem",
    "searchbox": "textbox",
    "gridcell": "cell",
    "grid": "table",
    "treegrid": "table",
    "alertdialog": "dialog",
}


@dataclass(slots=True, eq=False, kw_only=True)
class Node:
    role: str
    name: str = ""
    ref: str | None = None
    value: str | None = None
    states: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    closed: bool = False
    """In a menu or a list that is not open."""
    is_caption: bool = False
    """Text that only repeats its parent's name, and is found only as `text`."""
    kind: str | None = None
    """How a value is put into it."""
    folded: bool = False
    """Another line says the same."""
    behind: bool = False
    """A modal dialog blocks it."""
    popup: bool = False
    """In a menu or a list that is open."""
    ambient: bool = False
    """Its text keeps changing by itself."""
    steady: Sequence[str] = ()
    """The pieces of such a text that do not."""
    parent: Self | None = None
    children: list[Self] = field(default_factory=list)

    def descendants(self) -> Iterator[Self]:
        stack = self.children[::-1]
        while stack:
            yield (node := stack.pop())
            stack += node.children[::-1]

    def ancestors(self) -> Iterator[Self]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def answers_to(self, role: str) -> bool:
        is_option = self.role == "listitem" and self.parent and self.parent.role == "listbox"
        return role in (self.role, "option" if is_option else _ALSO_ANSWERS_TO.get(self.role))


N = TypeVar("N", bound=Node)


def is_about_a_page(step: Step) -> bool:
    return step.role == "page" or bool(step.ref and step.ref.startswith("page_"))


def find(steps: list[Step], root: N, closed_too: bool) -> list[N]:
    """The nodes at or below `root` that the steps lead to. The top of the tree counts only if it is named."""
    pool = [root] * (root.parent is not None or is_about_a_page(steps[0])) + list(root.descendants())
    found: list[N] = []
    for number, step in enumerate(steps):
        if number:
            pool = list(dict.fromkeys(node for outer in found for node in outer.descendants()))
        menus = [node for node in found if node.role in MENU_ITEMS]
        found = _narrow(step, [node for node in pool if closed_too or not node.closed])
        # In a menu's path, an item of that very menu wins over one of its submenus.
        found = [node for node in found if step.name is not None and node.parent in menus] or found
    return found


def _narrow(step: Step, pool: list[N]) -> list[N]:
    pool = [
        node
        for node in pool
        if step.ref in (None, node.ref) and (node.answers_to(step.role) if step.role else not node.is_caption)
    ]
    if step.name is not None:
        name, wanted = step.name, normalise(step.name)
        literal = [node for node in pool if any(is_named(own, wanted) for own in _spellings(node))]
        literal = literal or [
            node for node in pool if node.role in _LABELLED and is_named(_NEEDED.sub("", node.name), wanted)
        ]
        if literal or "*" not in wanted:
            pool = literal
        else:
            pool = [
                node
                for node in pool
                if any(fits(wanted, normalise(own)) or fits(name, own) for own in _spellings(node))
            ]
    return [node for node in pool if _has_facts(step, node)]


def _spellings(node: Node) -> Iterator[str]:
    yield node.name
    if node.role == "row":
        yield node.name.replace(CELL_SEPARATOR, " ")
        cells = node.name.split(CELL_SEPARATOR)
        if (worded := [cell for cell in cells if cell not in _WORDLESS]) != cells:
            yield from (CELL_SEPARATOR.join(worded), " ".join(worded))
    if "text" in node.attributes:
        yield node.attributes["text"]


def _has_facts(step: Step, node: Node) -> bool:
    texts = [(wanted, node.attributes.get(key)) for key, wanted in step.attributes.items()]
    if step.value is not None:
        texts.append((step.value, node.value))
    return all(own is not None and fits(wanted, own) for wanted, own in texts) and all(
        (state in node.states) == present for state, present in step.states.items()
    )
