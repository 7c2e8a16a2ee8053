"""A grid's cell that opens an editor."""

import contextlib
import time

from ....model.elements import Readback
from ....model.errors import ComputerError
from ....model.moments import are_written, moments_in
from ....model.roles import FIELDS
from ..acting import keys, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.script import Refusal
from ..reading.settle import NO_FIRM_EFFECT_S, next_change
from ..reading.snapshot import Line


async def open_editor(context: ActionContext, aim: Aim) -> Aim:
    cell = aim.line
    await pointer.press(context, aim, count=2)
    end = time.monotonic() + NO_FIRM_EFFECT_S
    while True:
        await context.quiet()
        now = await context.look()
        inside = list((now.at(cell.place) or cell).descendants())
        fields = [
            each
            for each in [*inside, now.focus]
            if each and each.role in FIELDS and not aim.snapshot.at(each.place)
        ]
        if fields and not now.prompt and (now.modal() is None or aim.snapshot.modal()):
            return Aim(now, fields[0])
        if time.monotonic() >= end:
            error = ComputerError(
                "NOT_ACTIONABLE", f"{cell} opened no field at a double click", "look at what changed"
            )
            opened = [each for each in inside if each.has_ref and not aim.snapshot.at(each.place)]
            raise error.amend(candidates=[now.export(each) for each in opened[:5]])
        await next_change(context.tab, end - time.monotonic())


async def _close(context: ActionContext, editor: Line) -> None:
    async def if_open() -> Line | None:
        await context.quiet()
        return (await context.look(also=editor.place)).at(editor.place)

    if (live := await if_open()) and "focused" in live.states:
        await keys.commit(context, live)
        # Some close only at a click elsewhere.
        if (live := await if_open()) and "invalid" not in live.states:
            await live.script.press_outside()


async def commit(context: ActionContext, cell: Line, editor: Line, value: str) -> Goal:
    # The editor may close between a look and the next step.
    with contextlib.suppress(Refusal):
        await _close(context, editor)

    async def read(now: Line) -> Readback:
        if still_open := next((each for each in now.descendants() if each.role in FIELDS), None):
            return Readback(kind="usual", wanted=value, found=still_open.value or "", commit="editing")
        # A cell may show its value in a form of its own, such as a date's.
        shown = now.attributes.get("text", now.name)
        if now.name != cell.name and (moments := moments_in(value)) and are_written(moments, [shown]):
            shown = value
        return Readback(
            kind="text" if now.name == cell.name or shown == value else "usual", wanted=value, found=shown
        )

    return Goal(cell.place, read)
