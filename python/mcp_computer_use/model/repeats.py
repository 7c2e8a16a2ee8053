"""What a view has in common with the one before it, by content and place."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from .diff import facts_of
from .elements import Element, View
from .roles import CONTROLS

LANDMARKS = {"banner", "navigation", "complementary", "contentinfo", "search"}
_PASSIVE = {"link", "text", "heading", "img", "listitem"}
_CONTENT = _PASSIVE | {"row", "cell", "gridcell", "columnheader", "rowheader"}
_LEAST_FOLDED = 3


class Fold(NamedTuple):
    """A run of whole siblings that a reply's text gives as one line."""

    size: int
    reason: str


def ends_of(elements: list[Element]) -> list[int]:
    """For each, the position after the last that is in it."""
    ends, open_ones = [len(elements)] * len(elements), list[int]()
    for at, element in enumerate(elements):
        while open_ones and elements[open_ones[-1]].depth >= element.depth:
            ends[open_ones.pop()] = at
        open_ones.append(at)
    return ends


def lineages(elements: list[Element]) -> Iterator[list[Element]]:
    path: list[Element] = []
    for element in elements:
        path = [*(outer for outer in path if outer.depth < element.depth), element]
        yield path


def _places(elements: list[Element]) -> list[Hashable]:
    """Its role and name, and those of what it lies in. What holds a page may be named after it."""
    return [
        tuple((each.role, "" if each.role in ("main", "document") else each.name, each.row) for each in path)
        for path in lineages(elements)
    ]


def counterparts(old: View, new: View) -> dict[int, Element]:
    """For each element that was drawn anew, the one whose place it has taken, where only one can be meant."""
    old_ids, new_ids = ({each.id for each in view.elements} for view in (old, new))
    if not (old_ids - new_ids and new_ids - old_ids):
        return {}
    was, now = _places(old.elements), _places(new.elements)
    old_ends, new_ends, counts = ends_of(old.elements), ends_of(new.elements), Counter(was) + Counter(now)
    positions, pairs = {place: at for at, place in enumerate(was)}, dict[int, int]()
    for at, place in enumerate(now):
        if place in positions and counts[place] == 2:
            pairs[at] = start = positions[place]
            # Twins are told apart only by their order in a part that is as it was.
            if was[start : old_ends[start]] == now[at : new_ends[at]]:
                pairs |= dict(zip(range(at, new_ends[at]), range(start, old_ends[start]), strict=True))
    found: dict[int, Element] = {}
    for at, path in enumerate(lineages(new.elements)):
        *outers, own = path
        if at not in pairs or own.id in old_ids or (earlier := old.elements[pairs[at]]).id in new_ids:
            continue
        is_on_a_new_page = any(each.role == "document" and each.id not in old_ids for each in outers)
        has_its_holder = not outers or outers[-1].id in old_ids or outers[-1].id in found
        if has_its_holder and not (is_on_a_new_page and own.role in CONTROLS - _PASSIVE):
            found[own.id] = earlier
    return found


def as_redrawn(old: View, redrawn: dict[int, Element]) -> View:
    """The old view, in which each element has the identity of the one that has taken its place."""
    heirs = {was.id: key for key, was in redrawn.items()}
    elements = [
        own.model_copy(update={"id": heirs[own.id]}) if own.id in heirs else own for own in old.elements
    ]
    return old.model_copy(update={"elements": elements})


def around_the_content(view: View) -> set[int]:
    """What belongs to the site. A Delete button in the content of the next page is for another record."""
    has_main = any(each.role == "main" for each in view.elements)

    def is_around(path: list[Element]) -> bool:
        roles = {each.role for each in path}
        return bool(roles & LANDMARKS) or ("main" not in roles if has_main else roles <= _PASSIVE)

    return {path[-1].id for path in lineages(view.elements) if is_around(path)}


def as_before(
    old: View, new: View, redrawn: dict[int, Element], was_shown: Callable[[Element], bool]
) -> dict[int, Fold]:
    """By the first element of each. Only refs tell what a reply has shown, so each fold holds one."""
    positions, old_ends = {each.id: at for at, each in enumerate(old.elements)}, ends_of(old.elements)
    earlier = [positions.get(redrawn.get(each.id, each).id) for each in new.elements]
    new_ends = ends_of(new.elements)

    def is_same(at: int) -> bool:
        if (start := earlier[at]) is None or ((was := old.elements[start]).ref and not was_shown(was)):
            return False
        return facts_of(was) == facts_of(new.elements[at]) and old_ends[start] - start == new_ends[at] - at

    folds = _runs(new.elements, "as before", is_same, lambda at: earlier[at] == (earlier[at - 1] or 0) + 1)
    return {
        first.id: fold
        for at, first in enumerate(new.elements)
        if (fold := folds.get(first.id)) and any(own.ref for own in new.elements[at : at + fold.size])
    }


def as_read(elements: list[Element], text: str) -> dict[int, Fold]:
    """For a reply that gives that text too."""

    def is_in_it(at: int) -> bool:
        element = elements[at]
        pieces = [*element.name.removesuffix("*").split(" | "), element.value or ""]
        return element.role in _CONTENT and not element.states and all(piece in text for piece in pieces)

    return _runs(elements, "as read above", is_in_it, lambda _: True)


def _runs(
    elements: list[Element], reason: str, fits: Callable[[int], bool], follows: Callable[[int], bool]
) -> dict[int, Fold]:
    ends, folds, start = ends_of(elements), {}, 0
    while start < len(elements):
        end = start
        while end < len(elements) and elements[end].depth == elements[start].depth:
            if not all(fits(at) and (at == start or follows(at)) for at in range(end, ends[end])):
                break
            end = ends[end]
        if end - start >= _LEAST_FOLDED:
            folds[elements[start].id] = Fold(end - start, reason)
        start = max(end, start + 1)
    return folds
