"""The values that a batch has set, which must still hold when it goes on to use them."""

import contextlib
import itertools
from dataclasses import dataclass

from ..model.elements import Element, Outcome, View
from ..model.errors import ComputerError
from ..model.lines import caption, quote
from ..model.patterns import Pattern, Step
from ..model.readback import means_the_same
from ..model.roles import CHECKABLE, COLLECTIONS
from ..model.surface import Surface


@dataclass(frozen=True)
class _Value:
    step: int
    scope: str
    element: Element
    """As it was once the value had been set."""
    is_set: bool
    """By `set_value`, and not by a click or as the sum of other boxes."""
    is_dropped: bool


class HeldValues:
    """Those of one run of steps that fill in a form. Any other action may use them up, as Submit does."""

    def __init__(self, surface: Surface) -> None:
        self.losses: list[str] = []
        """Those that a click caused or suffered. It may have been meant, so the batch goes on."""
        self._surface = surface
        self._values: dict[int, _Value] = {}
        self._unseen: list[_Value] = []

    def note(self, step: int, outcome: Outcome | None, is_set: bool) -> None:
        """Raises if this step has cost an earlier one its value."""
        target, after = (outcome.target, outcome.after) if outcome else (None, None)
        if not (outcome and target and after and (is_set or (outcome.readback and target.role in CHECKABLE))):
            self._values, self._unseen = {}, []
            return
        now = {element.id: element for element in after.elements}
        inner = _inside(after, target) if target.role in COLLECTIONS else []
        for element in (target, *inner):
            self._values.pop(element.id, None)
        checked = _checked_radios(after)
        # Choosing a radio button clears another by design. If a second one came on, more has happened.
        if "radio" in target.role and len(checked - _checked_radios(outcome.before or after)) < 2:
            self._values = {
                key: own
                for key, own in self._values.items()
                if key in checked or "radio" not in own.element.role
            }
        self._unseen = [value for key, value in self._values.items() if key not in now]
        for key, value in list(self._values.items()):
            self._check(value, now.get(key), is_set)
        # A cell is read back where it is written.
        if (held := now.get(target.id)) and held.role != "cell":
            is_dropped = bool(outcome.readback and outcome.readback.commit == "dropped")
            is_own = is_set and not _sums_up(held, outcome.before or after, after)
            self._values[held.id] = _Value(step, after.scope.ref, held, is_own, is_dropped)
        # A selection may well end by design, as a file's does when a name is typed.
        for entry in (each for each in inner if _is_chosen(each) and not each.inferred):
            self._values[entry.id] = _Value(step, after.scope.ref, entry, is_set=False, is_dropped=False)

    async def check_all(self, keeps_focus: bool) -> None:
        """Before they are used. `keeps_focus` says that no step is about to move the focus."""
        for value in (each for each in self._values.values() if each.is_dropped and not keeps_focus):
            message = f"{caption(value.element)} would lose the value of step {value.step} with the focus"
            raise ComputerError("VALUE_MISMATCH", message, "press Enter after it, or use its picker")
        unseen, self._unseen = self._unseen, []
        for value in (each for each in unseen if each.element.ref):
            pattern, now = Pattern(source="", steps=[Step(ref=value.element.ref)]), None
            with contextlib.suppress(ComputerError):
                now = next(iter((await self._surface.check(value.scope, pattern, False, 0)).matches), None)
            self._check(value, now, is_set=True)

    def _check(self, value: _Value, now: Element | None, is_set: bool) -> None:
        """What is hidden now, as on another tab, tells nothing. Nor does a box that sums up others."""
        was = value.element
        if not now or now.ambient or (now.role, now.row) != (was.role, was.row) or "mixed" in now.states:
            return
        if _is_chosen(now) == _is_chosen(was) and means_the_same(was.value or "", now.value or ""):
            return
        state = "checked" if now.role in CHECKABLE else "selected"
        held = quote(now.value) if now.value is not None else state if _is_chosen(now) else f"un{state}"
        message = f"{caption(was)} has lost the value of step {value.step}, and is now {held}"
        if is_set and value.is_set:
            advice = "see what it holds; setting the fields in another order may keep it"
            raise ComputerError("VALUE_MISMATCH", message, advice)
        self.losses.append(message)
        del self._values[was.id]


def _is_chosen(element: Element) -> bool:
    return (
        "selected" if element.role in ("option", "row", "listitem", "treeitem") else "checked"
    ) in element.states


def _inside(view: View, holder: Element) -> list[Element]:
    rest = itertools.dropwhile(lambda each: each.id != holder.id, view.elements)
    top = next(rest, holder)
    return list(itertools.takewhile(lambda each: each.depth > top.depth, rest))


def _sums_up(box: Element, before: View, after: View) -> bool:
    """Several others have followed it, as they do Select all. It will follow them in turn."""
    was = {each.id: _is_chosen(each) for each in before.elements if each.role == "checkbox"}
    followers = [each for each in after.elements if was.get(each.id, _is_chosen(each)) != _is_chosen(each)]
    return box.id in was and len(followers) > 2


def _checked_radios(view: View) -> set[int]:
    return {each.id for each in view.elements if "radio" in each.role and "checked" in each.states}
