"""The values that a batch has set, which must still hold when it goes on to use them."""

import contextlib
from dataclasses import dataclass

from ..model.elements import Element, Outcome
from ..model.errors import ComputerError
from ..model.lines import caption, quote
from ..model.patterns import Pattern, Step
from ..model.readback import means_the_same
from ..model.surface import Surface


@dataclass(frozen=True)
class _Value:
    step: int
    scope: str
    element: Element
    """As it was once the value had been set."""
    is_dropped: bool


class HeldValues:
    """Those of one run of `set_value` steps. Any other action may use them up, as Submit does."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._values: dict[int, _Value] = {}
        self._unseen: list[_Value] = []

    def note(self, step: int, outcome: Outcome) -> None:
        """Raises if this step has cost an earlier one its value."""
        target, after = outcome.target, outcome.after
        if not (target and after):
            self.forget()
            return
        now = {element.id: element for element in after.elements}
        self._values.pop(target.id, None)
        self._unseen = [value for key, value in self._values.items() if key not in now]
        for key, value in self._values.items():
            _check(value, now.get(key))
        # Choosing a radio button clears another by design, and a cell is read back where it is written.
        if (held := now.get(target.id)) and "radio" not in held.role and held.role != "cell":
            is_dropped = bool(outcome.readback and outcome.readback.commit == "dropped")
            self._values[held.id] = _Value(step, after.scope.ref, held, is_dropped)

    async def check_all(self, may_commit: bool) -> None:
        """Before they are used. `may_commit` says that the next step leaves the focus where it is."""
        values, unseen = list(self._values.values()), self._unseen
        self.forget()
        for value in values:
            if value.is_dropped and not may_commit:
                message = f"{caption(value.element)} would lose the value of step {value.step} with the focus"
                raise ComputerError("VALUE_MISMATCH", message, "press Enter after it, or use its picker")
        for value in (each for each in unseen if each.element.ref):
            pattern, now = Pattern(source="", steps=[Step(ref=value.element.ref)]), None
            with contextlib.suppress(ComputerError):
                now = next(iter((await self._surface.check(value.scope, pattern, False, 0)).matches), None)
            _check(value, now)

    def forget(self) -> None:
        self._values, self._unseen = {}, []


def _check(value: _Value, now: Element | None) -> None:
    """What is hidden now, as on another tab, tells nothing."""
    was = value.element
    if not now or now.ambient or (now.role, now.row) != (was.role, was.row):
        return
    is_ticked = "checked" in now.states
    if is_ticked == ("checked" in was.states) and means_the_same(was.value or "", now.value or ""):
        return
    held = ("checked" if is_ticked else "unchecked") if now.value is None else quote(now.value)
    message = f"{caption(was)} has lost the value of step {value.step}, and is now {held}"
    advice = "see what it holds; setting the fields in another order may keep it"
    raise ComputerError("VALUE_MISMATCH", message, advice)
