"""Telling which parts of a step's text went into a password field."""

import re

from ...model.elements import Element, Outcome, View

_KEPT = 1_000
_PASTE = re.compile("paste|einfügen|coller|pegar|incolla|colar|plakken|вставить|粘贴|貼り付け|붙여", re.I)


class PasswordFields:
    def __init__(self) -> None:
        self.refs: dict[str, None] = {}
        """Of those that were ever seen to be one. A field that shows its password looks like any other."""
        self._was_target = False

    def hidden_parts(self, do: str, count: int, outcomes: list[Outcome], shown: View | None) -> set[int]:
        """Of the `count` parts that the step may have sent. `shown` is the scope as it was before."""
        first = outcomes[0] if outcomes else Outcome(before=shown)
        views = [view for view in (shown, first.before, first.after, *first.opened) if view]
        seen = [each.ref for view in views for each in view.elements if "password" in each.states]
        self.refs = dict.fromkeys([*self.refs, *filter(None, seen)][-_KEPT:]) if seen else self.refs
        target, was_target = first.target, self._was_target
        self._was_target = self._is_one(target)
        if do == "click":
            is_paste = target and target.role.startswith("menuitem") and _PASTE.search(target.name)
            return {0} if is_paste and (was_target or self._is_one(_focus(first.before))) else set()
        if do not in ("type", "set_value", "key"):
            return set()
        if do != "key" and target and target.role in ("textbox", "searchbox", "combobox"):
            return set(range(count)) if self._is_one(target) else set()
        has_one = any(self._is_one(each) for view in views for each in view.elements)
        if not outcomes:
            return set(range(count)) if has_one else set()
        start, end = target or _focus(first.before), _focus(first.after)
        # Nothing tells where the focus was in between, nor where it is in a window that has closed.
        fields = [self._is_one(start), *[has_one] * (count - 2), self._is_one(end) if end else has_one]
        if count == 1:
            fields = [fields[0] or (not start and fields[1])]
        return {number for number, is_one in enumerate(fields) if is_one}

    def _is_one(self, element: Element | None) -> bool:
        return element is not None and ("password" in element.states or element.ref in self.refs)


def _focus(view: View | None) -> Element | None:
    return (
        next((each for each in reversed(view.elements) if "focused" in each.states), None) if view else None
    )
