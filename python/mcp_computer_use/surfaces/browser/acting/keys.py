"""Chords, as real input."""

import re

from ....model.errors import ComputerError
from ....model.keys import Chord
from ....model.passwords import PASTES
from ..pages.tab import Tab
from ..reading.snapshot import Line, Snapshot
from . import guard, pointer
from .aim import Aim
from .context import ActionContext

_ON_THE_LAYOUT = re.compile(r"[ -~]|F(\d|1[0-2])|[A-Z][a-z]\w*")
"""Playwright knows the keys of a US keyboard only."""
_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}


async def focus(context: ActionContext, aim: Aim) -> None:
    """What takes no focus by itself is clicked, as a person would, unless that would press it."""
    line = aim.line
    if aim.point and (line.kind == "text" or not line.has_ref or line.role == "img"):
        await pointer.press(context, aim)
    elif line.place and not await line.script.focus():
        if line.role not in ("text", "img", "group", "document"):
            raise ComputerError(
                "NOT_ACTIONABLE", f"{line} does not take the focus", "click it, then press the keys"
            )
        await pointer.press(context, aim)


async def press_at(context: ActionContext, aim: Aim, chords: list[Chord]) -> None:
    await focus(context, aim)
    context.focus_counts = True
    await context.prepare()
    await press(context, chords)


def still_focused(snapshot: Snapshot, field: int) -> Line:
    focus = snapshot.focus
    if not (focus and focus.place and focus.place.key == field):
        place = snapshot.modal() or focus or "nothing"
        raise ComputerError("NOT_ACTIONABLE", f"the focus has moved to {place}", "observe")
    return focus


async def press_in(context: ActionContext, field: Line, chords: list[Chord]) -> None:
    """Only while that field has the focus."""
    context.focus_counts = True
    await context.prepare()
    for chord in chords:
        await guard.check_keys(context, chord)
        await field.script.guard_keys()
        await pointer.send_guarded(
            context, field, _press(context.tab, chord), "lost the focus just then", "NOT_ACTIONABLE"
        )


async def commit(context: ActionContext, field: Line) -> None:
    """Enter, which is kept from sending the field's form."""
    await field.script.guard_submit()
    await pointer.send_guarded(
        context, field, _press(context.tab, ["Enter"]), "lost the focus just then", "NOT_ACTIONABLE"
    )


async def press(context: ActionContext, chords: list[Chord]) -> None:
    for number, chord in enumerate(chords):
        if context.tab.is_halted():
            message = f"only {number} of {len(chords)} chords were pressed before the page stopped"
            raise ComputerError("NOT_ACTIONABLE", message, "observe, to see its dialog")
        await guard.check_keys(context, chord)
        if chord in PASTES:
            await context.tabs.clipboard.before_paste()
        await context.send("input", _press(context.tab, chord))


async def _press(tab: Tab, chord: Chord) -> None:
    *modifiers, key = chord
    if _ON_THE_LAYOUT.fullmatch(key):
        # Only a key that is named by its place on the keyboard is shifted.
        if "Shift" in modifiers and len(key) == 1 and key.isalnum():
            key = f"{'Digit' if key.isdigit() else 'Key'}{key.upper()}"
        await tab.page.keyboard.press("+".join([*modifiers, key]))
        return
    key = key.upper() if "Shift" in modifiers else key
    event = {"key": key, "modifiers": sum(_MODIFIER_BITS[name] for name in set(modifiers))}
    text = key if len(chord[-1]) == 1 and set(modifiers) <= {"Shift"} else ""
    session = await tab.session()
    await session.send("Input.dispatchKeyEvent", event | {"type": "keyDown", "text": text})
    await session.send("Input.dispatchKeyEvent", event | {"type": "keyUp"})
