"""Naming a text that was read, or parts of it, as in `Order {{number}} for *`."""

import re
from collections.abc import Collection, Mapping

from ..model.elements import Element
from ..model.errors import invalid
from ..model.lines import SHOWN_CHARS, cut, quote
from ..model.matching import Node
from ..model.roles import CHECKABLE, CONTROLS
from .model import INPUT_NAME, input_key

_PART = re.compile(rf"(\{{\{{\s*{INPUT_NAME}?\s*\}}\}}|\*)")
_SHORT = CONTROLS | {"heading", "cell", "row", "listitem", "status", "alert"}


def checked_of(states: Collection[str]) -> str:
    return "mixed" if "mixed" in states else str("checked" in states).lower()


def told_by_name(element: Element | Node) -> str | None:
    """The plain text of an element that a read would give as Markdown, or whether it is checked."""
    if element.role in CHECKABLE:
        return checked_of(element.states)
    is_whole = element.role in _SHORT and element.value is None and len(element.name) <= SHOWN_CHARS
    return element.name if is_whole else None


def _pieces(naming: str, inputs: Mapping[str, str]) -> list[str]:
    """Fixed texts, with a placeholder or a star between each two. An input is a fixed text."""
    first, *rest = _PART.split(" ".join(naming.split()))
    pieces = [first]
    for part, after in zip(rest[::2], rest[1::2], strict=True):
        if (key := input_key(part.strip("{ }"))) in inputs:
            pieces[-1] += " ".join(inputs[key].split()) + after
        else:
            pieces += [part, after]
    return pieces


def names_in(naming: str, inputs: Collection[str]) -> list[str]:
    """`inputs` are keys."""
    if re.fullmatch(INPUT_NAME, naming):
        if input_key(naming) in inputs:
            raise invalid(f"{quote(naming)} is an input already", "use another name")
        return [naming]
    pieces = _pieces(naming, dict.fromkeys(inputs, "x"))
    if not (names := [piece.strip("{ }") for piece in pieces[1::2] if piece != "*"]):
        message = f"{quote(cut(naming, 70))} names nothing new"
        raise invalid(message, "use a name, or a text like Order {{number}} *")
    if not all(pieces[2:-1:2]):
        raise invalid("nothing tells where one of its parts ends", "put text between each two")
    return names


def named_parts(naming: str, text: str, inputs: Mapping[str, str]) -> list[dict[str, str]]:
    """Each different reading, by a line of the text or else by all of it."""
    if re.fullmatch(INPUT_NAME, naming):
        return [{naming: text.strip()}]
    pieces = _pieces(naming, inputs)
    readings = [own for line in text.splitlines() if (own := _fit(pieces, " ".join(line.split())))]
    readings = readings or [own for own in [_fit(pieces, " ".join(text.split()))] if own]
    return list({tuple(own.values()): own for own in readings}.values())


def _fit(pieces: list[str], text: str) -> dict[str, str] | None:
    """Each part is as short as it can be. A regular expression could take minutes on a long text."""
    if not (text.startswith(pieces[0]) and text.endswith(pieces[-1])):
        return None
    parts, start = {}, len(pieces[0])
    for at in range(1, len(pieces), 2):
        is_last, after = at == len(pieces) - 2, pieces[at + 1]
        end = len(text) - len(after) if is_last else text.find(after, start)
        if end < start:
            return None
        if pieces[at] != "*":
            parts[pieces[at].strip("{ }")] = text[start:end].strip()
        start = end + len(after)
    return parts
