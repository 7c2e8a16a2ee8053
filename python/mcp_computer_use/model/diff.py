"""What differs between two views of a scope."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from .elements import Element, Model, Scope, View

_LONG_VALUE = 100
_ROWS = ("row", "listitem", "treeitem")


class Change(Model):
    kind: Literal["added", "removed", "changed"]
    element: Element


def diff(old: View, new: View, ambient: bool = False) -> list[Change]:
    """Leaves out the focus leaving, which its arrival already tells.

    What changes by itself is told only if `ambient` asks for it, or once when it has come to rest.
    """
    before, after = _by_id(old), _by_id(new)
    changes = []
    has_range = any(
        each.role == "table" and "selection" in each.attributes for each in (*old.elements, *new.elements)
    )
    for identity, element in after.items():
        was = before.get(identity)
        # The sheet's own line tells its selection.
        if has_range and was and element.role == "cell" and _unselected(was) == _unselected(element):
            continue
        if was is None:
            changes.append(Change(kind="added", element=element))
        elif _differs(was, element) or (was.ambient and not element.ambient):
            changes.append(Change(kind="changed", element=_without_repetition(was, element)))
    removed_depth = None
    for identity, element in before.items():
        if removed_depth is not None and element.depth > removed_depth and identity not in after:
            continue
        is_removed = identity not in after and not _is_cursor(element)
        removed_depth = element.depth if is_removed and element.ref else None
        if is_removed:
            changes.append(Change(kind="removed", element=element))
    return [
        change
        for change in changes
        if (ambient or not change.element.ambient) and _says_something(change.element)
    ]


def without_shifted_rows(changes: list[Change]) -> list[Change]:
    """A row that moves up gets a new ref, which its `+` line tells. Its `-` line would hide what is gone."""
    arrived = Counter(_facts(each.element)[:2] for each in changes if each.kind == "added")
    kept = []
    for change in changes:
        line = _facts(change.element)[:2]
        if change.kind == "removed" and change.element.role in _ROWS and arrived[line]:
            arrived[line] -= 1
        else:
            kept.append(change)
    return kept


def has_effect(old: View, new: View, target: Element | None) -> bool:
    """Whether an action can be credited with a change. A target that does nothing still takes the focus."""
    if heading(old.scope) != heading(new.scope):
        return True
    before, after = _by_id(old), _by_id(new)
    for change in diff(old, new):
        was, now = before.get(change.element.id), after.get(change.element.id)
        if was is None or now is None:
            return True
        if not was.ambient and not (
            target and target.id == now.id and _without_focus(was) == _without_focus(now)
        ):
            return True
    return False


def is_reordered(old: View, new: View, but: tuple[str, ...] = ()) -> bool:
    """Elements with the roles in `but` do not count, nor does what is in them."""
    before, after = list(_order(old, but)), list(_order(new, but))
    kept = set(before) & set(after)
    return [key for key in before if key in kept] != [key for key in after if key in kept]


def _order(view: View, but: tuple[str, ...]) -> Iterator[int]:
    skipped_depth = None
    for element in view.elements:
        if skipped_depth is None or element.depth <= skipped_depth:
            skipped_depth = element.depth if element.role in but else None
        if skipped_depth is None and not element.ambient:
            yield element.id


def with_focus_of(new: View, old: View, identities: set[int]) -> View:
    """The old view, in which those elements are as in the new one if only their focus differs."""
    after = _by_id(new)

    def updated(was: Element) -> Element:
        now = after.get(was.id) if was.id in identities else None
        return now if now and _without_focus(was) == _without_focus(now) else was

    return old.model_copy(update={"elements": list(map(updated, old.elements))})


def heading(scope: Scope) -> tuple[str, str, str | None]:
    return scope.ref, scope.title, scope.attributes.get("url")


def _by_id(view: View) -> dict[int, Element]:
    return {element.id: element for element in view.elements}


def _facts(element: Element) -> tuple[object, ...]:
    return element.role, element.name, element.value, element.digest, element.states, element.attributes


def _without_focus(element: Element) -> tuple[object, ...]:
    states = [state for state in element.states if state != "focused"]
    attributes = {key: value for key, value in element.attributes.items() if key != "selection"}
    return element.role, element.name, element.value, element.digest, states, attributes


def _unselected(element: Element) -> tuple[object, ...]:
    states = [state for state in element.states if state != "selected"]
    return element.name, element.value, element.digest, states, element.attributes


def _differs(was: Element, now: Element) -> bool:
    if "focused" in was.states and "focused" not in now.states:
        return _without_focus(was) != _without_focus(now)
    return _facts(was) != _facts(now) or was.selection_start != now.selection_start


def _without_repetition(was: Element, now: Element) -> Element:
    """A long value that would read just as it did is not sent again."""
    is_repeated = now.value == was.value and len(now.value or "") > _LONG_VALUE
    return now.model_copy(update={"value": None}) if is_repeated else now


def _is_cursor(element: Element) -> bool:
    """An empty cell is shown only while it has the focus."""
    return element.role == "cell" and element.value == "" and "focused" in element.states


def _says_something(element: Element) -> bool:
    return bool(element.ref or element.name or element.value)
