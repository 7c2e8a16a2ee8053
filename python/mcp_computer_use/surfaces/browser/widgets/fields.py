"""Setting a text field, and learning whether the page has taken the text."""

import contextlib
import time
from dataclasses import replace

from ....model.readback import means_the_same
from ..acting import goal, text
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.connection import Gone, Interrupted
from ..pages.script import Refusal
from ..reading.settle import CEILING_S
from ..reading.snapshot import Line
from . import choice


async def set_text(context: ActionContext, aim: Aim, value: str) -> Goal:
    line = aim.line
    if line.value == value and "focused" not in line.states:
        return goal.value(line, value)
    if line.value == value:
        return await _committed(context, aim, value, goal.value(line, value))
    # An option of that name far from the screen is there already, and so no suggestion.
    before = await context.look(names=(value,)) if line.suggests else aim.snapshot
    typed, suggests = await text.edit(context, aim, value, replaces=True)
    picked = await choice.in_suggestions(context, Aim(before, line), value, suggests)
    return picked or await _committed(context, aim, value, typed)


async def _committed(context: ActionContext, aim: Aim, value: str, typed: Goal) -> Goal:
    """Many a picker only shows the text, and gives it up with the focus."""
    line = aim.line
    if {"multiline", "password"} & set(line.states) or context.tab.is_halted():
        return typed
    with contextlib.suppress(Gone, Interrupted, Refusal):
        # Suggestions that are on their way must not be sent off.
        await line.document.script.after_timers()
        if context.baseline.is_requesting() and not context.baseline.is_writing():
            end = time.monotonic() + CEILING_S
            await context.baseline.rest(context.documents(), end, end)
        held = await _text_without_focus(context, line)
        if held is None:
            return replace(typed, commit="editing")
        if not means_the_same(value, held) and (held in ("", line.value) or line.value == value):
            # Enter may still commit it.
            typed, _ = await text.edit(context, Aim(aim.snapshot, line), value, replaces=True)
            return replace(typed, commit="dropped")
    return typed


async def _text_without_focus(context: ActionContext, line: Line) -> str | None:
    try:
        return await line.script.text_without_focus()
    except Refusal:
        # A look finds the field that has been drawn in its place.
        await context.look()
        return await line.script.text_without_focus()
