"""Setting a text field, and learning whether the page has taken the text."""

import contextlib
import time
from dataclasses import replace

from ....model.elements import Readback
from ....model.errors import ComputerError, invalid
from ....model.readback import means_the_same
from ..acting import goal, keys, pointer, text
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.connection import Gone, Interrupted
from ..pages.script import Refusal
from ..reading.settle import CEILING_S
from ..reading.snapshot import Line


async def set_text(context: ActionContext, aim: Aim, value: str, is_last: bool = False) -> Goal:
    line = aim.line
    if line.value == value and "focused" not in line.states:
        return goal.value(line, value)
    typed = (
        goal.value(line, value)
        if line.value == value
        else await text.edit(context, aim, value, replaces=True, is_last=is_last)
    )
    return await _if_kept(context, aim, value, typed) or await _entered_again(context, aim, value, typed)


async def _if_kept(context: ActionContext, aim: Aim, value: str, typed: Goal) -> Goal | None:
    """Many a picker only shows the text, and gives it up with the focus."""
    line = aim.line
    if not text.is_tried_without_focus(line) or context.tab.is_halted():
        return typed
    with contextlib.suppress(Gone, Interrupted, Refusal):
        held = (
            context.finish["text"] if "text" in context.finish else await _text_without_focus(context, line)
        )
        if held is None:
            return replace(typed, commit="editing")
        if not means_the_same(value, held) and (held in ("", line.value) or line.value == value):
            return None

    async def read(now: Line) -> Readback | None:
        """Options that have come up show that the text may be no more than a search."""
        readback, page = await typed.read(now), [now, *now.ancestors()][-1]
        offers = "focused" in now.states and any(
            each.role == "option" and each.kind != "option" and not aim.snapshot.at(each.place)
            for each in page.descendants()
        )
        return readback.model_copy(update={"commit": "editing"}) if readback and offers else readback

    return replace(typed, read=read)


async def _entered_again(context: ActionContext, aim: Aim, value: str, typed: Goal) -> Goal:
    """Enter may still commit it. Whatever goes wrong on the way, the text counts as given up."""
    again = Aim(aim.snapshot, aim.line)
    with contextlib.suppress(Gone, Interrupted, Refusal):
        typed = await text.edit(context, again, value, replaces=True)
        if await _has_ignored(context, aim.line, value):
            # A title may take text only once it has been clicked.
            await pointer.press(context, again)
            await context.quiet()
            typed = await text.edit(context, again, value, replaces=True)
            if kept := await _if_kept(context, aim, value, typed):
                return kept
            typed = await text.edit(context, again, value, replaces=True)
    return replace(typed, commit="dropped")


async def _has_ignored(context: ActionContext, line: Line, value: str) -> bool:
    """It shows its old text even with the focus, and nothing is on its way that could change that."""
    await line.document.script.after_timers()
    is_idle = not (context.baseline.is_requesting() or context.baseline.writes())
    return is_idle and value != line.value == await line.script.text()


async def _text_without_focus(context: ActionContext, line: Line) -> str | None:
    # Suggestions that are on their way must not be sent off.
    await line.document.script.after_timers()
    if context.baseline.is_requesting() and not context.baseline.is_writing():
        end = time.monotonic() + CEILING_S
        await context.baseline.rest(context.documents(), end, end)
    try:
        return await line.script.text_without_focus()
    except Refusal:
        # A look finds the field that has been drawn in its place.
        await context.look()
        return await line.script.text_without_focus()


async def siblings(aim: Aim) -> list[Line]:
    """The fields that make one value with it, itself among them."""
    ids = await aim.line.script.sibling_fields()
    return [own for own in map(aim.snapshot.line_of(aim.line), ids) if own]


def _code_in(value: str) -> str:
    return "".join(value.replace("-", " ").split())


async def set_narrow(context: ActionContext, aim: Aim, boxes: list[Line], value: str) -> Goal:
    """Narrow fields in a row may each hold a value. They are boxes for a code only if the focus moves on."""
    code = _code_in(value)
    if len(code) != len(boxes):
        return await set_text(context, aim, value, is_last=True)
    if [box.value for box in boxes] == list(code):
        return await set_boxes(context, aim, boxes, value)
    await text.enter_one(context, aim.line, code[0])
    await context.quiet()
    now = await context.look()
    if (first := now.at(aim.line.place)) and first is now.focus:
        return await set_text(context, Aim(now, first), value, is_last=True)
    return await set_boxes(context, aim, boxes, value, done=1)


async def set_boxes(context: ActionContext, aim: Aim, boxes: list[Line], value: str, done: int = 0) -> Goal:
    """A code, in one box a character."""
    code = _code_in(value)
    if len(code) != len(boxes):
        raise invalid(
            f"{aim.line} has {len(boxes)} boxes for a code, and the value has {len(code)} characters"
        )
    context.pins += tuple(box.place for box in boxes if box.place)
    if "".join(box.value or "" for box in boxes) != code:
        for box, character in zip(boxes[done:], code[done:], strict=True):
            await text.enter_one(context, box, character)
            await context.quiet()
    if "password" in boxes[0].states:
        return goal.UNREADABLE
    return goal.of_lines(
        boxes, lambda now: Readback(kind="text", wanted=code, found="".join(box.value or "" for box in now))
    )


async def set_proxy(context: ActionContext, aim: Aim, value: str) -> Goal:
    """An editor of no known family. What it draws is all that can be read back."""
    line = aim.line
    before = await line.script.text()
    await keys.focus(context, aim)
    await context.prepare()
    await keys.press(context, [["ControlOrMeta", "a"]])
    if not value:
        await keys.press(context, [["Delete"]])
    elif not await context.run(line.script.offer_paste(value), "paste"):
        raise ComputerError(
            "UNSUPPORTED", f"{line} only passes keys on, and takes no paste", "its text is selected; type"
        )

    async def read(_: Line) -> Readback:
        found = await line.script.text()
        return Readback(kind="exact" if found == value != before else "usual", wanted=value, found=found)

    return Goal(line.place, read, is_firm=False)
