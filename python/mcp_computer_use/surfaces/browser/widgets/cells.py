"""A grid's cell that opens an editor."""

import contextlib
from collections.abc import Iterator

from ....model.elements import Readback
from ....model.errors import ComputerError
from ....model.moments import are_written, moments_in
from ....model.names import normalise
from ....model.roles import FIELDS
from ..acting import keys, pointer
from ..acting.aim import Aim
from ..acting.context import ActionContext
from ..acting.goal import Goal
from ..pages.script import Refusal
from ..reading.settle import NO_FIRM_EFFECT_S, changes
from ..reading.snapshot import Line


async def only_looks_editable(context: ActionContext, aim: Aim) -> bool:
    """A grid may mark its cells editable and still keep the caret out. It never hears of text put there."""
    line = aim.line
    if "multiline" not in line.states or "focused" in line.states:
        return False
    if not (line.parent and line.parent.role == "row" and (await line.script.facts())["is_cell"]):
        return False
    await pointer.press(context, aim)
    await context.quiet()
    return not await line.script.move_caret_to_end()


def text_of(cell: Line) -> str:
    return cell.name if cell.value is None else cell.value


async def open_editor(context: ActionContext, aim: Aim) -> Aim:
    cell, focus = aim.line, aim.snapshot.focus
    if focus and focus.role in FIELDS and _is_editing(focus, cell):
        return Aim(aim.snapshot, focus)
    await pointer.press(context, aim, count=2)
    async for _ in changes(context.tab, NO_FIRM_EFFECT_S):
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
    error = ComputerError(
        "NOT_ACTIONABLE", f"{cell} opened no field at a double click", "look at what changed"
    )
    opened = [each for each in inside if each.has_ref and not aim.snapshot.at(each.place)]
    raise error.amend(candidates=[now.export(each) for each in opened[:5]])


def _is_editing(editor: Line, cell: Line) -> bool:
    """An open editor lies at its cell's corner and holds its text. A column's filter may lie there too."""
    if not (editor.area and cell.area) or normalise(editor.value or "") != normalise(text_of(cell)):
        return False
    (x, y, *_), (left, top, width, height) = editor.area, cell.area
    return abs(x - left) < min(width, height) / 2 and abs(y - top) < height / 2


@contextlib.contextmanager
def unless_closed() -> Iterator[None]:
    """An editor may close as it takes its value. The cell then tells what came of it."""
    try:
        yield
    except ComputerError as error:
        if error.code != "STALE_ELEMENT":
            raise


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
        shown = now.attributes.get("text", text_of(now))
        is_unmoved = text_of(now) == text_of(cell)
        if not is_unmoved and (moments := moments_in(value)) and are_written(moments, [shown]):
            shown = value
        return Readback(kind="text" if is_unmoved or shown == value else "usual", wanted=value, found=shown)

    return Goal(cell.place, read)
