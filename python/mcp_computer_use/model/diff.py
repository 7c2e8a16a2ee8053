"""What differs between two views of a scope."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Literal

from pydantic import Field

from .elements import Element, Model, Scope, View

_LONG_VALUE = 100
_LEAST_PASSING = 8
_ANNOUNCING = ("dialog", "alertdialog", "alert")


class Change(Model):
    kind: Literal["added", "removed", "changed"]
    element: Element
    is_only_availability: bool = Field(False, exclude=True)
    """It has been disabled or enabled, and is otherwise as it was."""
    nesting: int = Field(0, exclude=True)
    """How many of the elements around a new one are told with it."""


def diff(old: View, new: View, ambient: bool = False) -> list[Change]:
    """Leaves out the focus leaving, which its arrival already tells.

    What changes by itself is told only if `ambient` asks for it, or once when it has come to rest.
    """
    before, after = _by_id(old), _by_id(new)
    changes, told_around = [], list[int]()
    has_range = any(
        each.role == "table" and "selection" in each.attributes for each in (*old.elements, *new.elements)
    )
    for identity, element in after.items():
        was = before.get(identity)
        told_around = [depth for depth in told_around if depth < element.depth]
        # The sheet's own line tells its selection.
        if (
            has_range
            and was
            and element.role == "cell"
            and _less(was, "selected") == _less(element, "selected")
        ):
            continue
        if was is None:
            changes.append(Change(kind="added", element=element, nesting=len(told_around)))
            told_around += [element.depth] * (_says_something(element) and (ambient or not element.ambient))
        elif _differs(was, element) or (was.ambient and not element.ambient):
            is_only = _less(was, "disabled") == _less(element, "disabled") and was.states != element.states
            shown = _without_repetition(was, element)
            changes.append(Change(kind="changed", element=shown, is_only_availability=is_only))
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


def without_replaced(changes: list[Change]) -> list[Change]:
    """What has only moved and got a new ref is told by its `+` line. Its `-` line would hide what is gone."""
    arrived = Counter(facts_of(each.element)[:2] for each in changes if each.kind == "added")
    kept = []
    for change in changes:
        line = facts_of(change.element)[:2]
        if change.kind == "removed" and change.element.ref and arrived[line]:
            arrived[line] -= 1
        else:
            kept.append(change)
    return kept


def in_order_of_interest(changes: list[Change], about: Container[int]) -> list[Change]:
    """What the call has named, then dialogs and alerts, then the rest. A new part stays together."""
    parts: list[list[Change]] = []
    for change in changes:
        top = parts[-1][0] if parts else None
        if top and top.kind == change.kind == "added" and _goes_with(change.element, top.element):
            parts[-1].append(change)
        else:
            parts.append([change])

    def rank(part: list[Change]) -> int:
        if any(change.element.id in about for change in part):
            return 0
        return 1 if part[0].kind == "added" and part[0].element.role in _ANNOUNCING else 2

    return [change for part in sorted(parts, key=rank) for change in part]


def _goes_with(element: Element, first: Element) -> bool:
    is_sibling = element.depth == first.depth and not {element.role, first.role} & {*_ANNOUNCING}
    return is_sibling or element.depth > first.depth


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


def has_same_lines(old: View, new: View, but: tuple[str, ...] = ()) -> bool:
    """Whatever they now say. Elements with the roles in `but` do not count."""
    return list(_order(old, but)) == list(_order(new, but))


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


def passing(shown: View, before: View, now: View) -> set[int]:
    """What came after `shown` and has gone again, if that is a whole part and holds no message."""
    lasting = _by_id(shown).keys() | _by_id(now).keys()
    brief = [each for each in before.elements if each.id not in lasting]
    has_message = any(each.role in (*_ANNOUNCING, "status") for each in brief)
    return set() if has_message or len(brief) < _LEAST_PASSING else {each.id for each in brief}


def has_modal(view: View) -> bool:
    return any(each.behind for each in view.elements)


def rows_among_new(changes: list[Change], new: View) -> int:
    """How many old rows lie between new ones, where rows were replaced. The `+` lines hide that."""
    rows = Counter(each.kind for each in changes if each.element.role == "row")
    if rows["added"] < 2 or not rows["removed"]:
        return 0
    added = {each.element.id for each in changes if each.kind == "added"}
    are_new = [each.id in added for each in new.elements if each.role == "row"]
    return are_new[are_new.index(True) : len(are_new) - are_new[::-1].index(True)].count(False)


def without(view: View, identities: set[int]) -> View:
    return view.model_copy(update={"elements": [each for each in view.elements if each.id not in identities]})


def heading(scope: Scope) -> tuple[str, str, str | None]:
    return scope.ref, scope.title, scope.attributes.get("url")


def _by_id(view: View) -> dict[int, Element]:
    return {element.id: element for element in view.elements}


def facts_of(element: Element) -> tuple[object, ...]:
    return element.role, element.name, element.value, element.digest, element.states, element.attributes


def _without_focus(element: Element) -> tuple[object, ...]:
    states = [state for state in element.states if state != "focused"]
    attributes = {key: value for key, value in element.attributes.items() if key != "selection"}
    return element.role, element.name, element.value, element.digest, states, attributes


def _less(element: Element, state: str) -> tuple[object, ...]:
    states = [own for own in element.states if own != state]
    return element.role, element.name, element.value, element.digest, states, element.attributes


def _differs(was: Element, now: Element) -> bool:
    """The focus or the pointer leaving is no news, nor is a dialog's holding the focus for its controls."""
    if now.attributes.get("shown") == "on hover":
        was = was.model_copy(update={"attributes": was.attributes | {"shown": "on hover"}})
    if ("focused" in was.states and "focused" not in now.states) or now.role == "dialog":
        return _without_focus(was) != _without_focus(now)
    return facts_of(was) != facts_of(now) or was.selection_start != now.selection_start


def _without_repetition(was: Element, now: Element) -> Element:
    """A long value that would read just as it did is not sent again."""
    is_repeated = now.value == was.value and len(now.value or "") > _LONG_VALUE
    return now.model_copy(update={"value": None}) if is_repeated else now


def _is_cursor(element: Element) -> bool:
    """An empty cell is shown only while it has the focus."""
    return element.role == "cell" and element.value == "" and "focused" in element.states


def _says_something(element: Element) -> bool:
    return bool(element.ref or element.name or element.value)
