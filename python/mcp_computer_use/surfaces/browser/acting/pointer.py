"""Clicks and hovering, as real input."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable
from typing import Literal

from ....model.errors import Code, ComputerError
from ....model.keys import Chord
from ....model.roles import CHECKABLE
from ..pages.connection import Gone, Interrupted
from ..pages.document import Reading
from ..pages.script import Finish
from ..reading.request import Want
from ..reading.settle import CEILING_S
from ..reading.snapshot import Line
from . import goal
from .aim import Aim, point_through_sheet, spot_of
from .context import ActionContext
from .goal import Goal
from .guard import check_approved

Button = Literal["left", "middle", "right"]


async def click(
    context: ActionContext, aim: Aim, button: Button, count: int, modifiers: Chord
) -> Goal | None:
    line = aim.line
    is_plain = button == "left" and count == 1 and not modifiers
    if is_plain and line.kind == "select" and line.role == "combobox":
        is_open = "expanded" in line.states
        await context.prepare()
        await context.run(line.script.set_open(not is_open))
        return goal.state(line, "expanded", not is_open, "usual")
    if line.kind == "option" and not line.area and line.parent and line.place:
        await context.prepare()
        await context.run(line.script.choose([line.place.id]))
        context.pins += (line.parent.place,) if line.parent.place else ()
        return goal.value(line.parent, line.name)
    await press(context, aim, button, count, modifiers or [], is_last=True)
    if is_plain and line.role in CHECKABLE:
        return goal.state(line, "checked", "radio" in line.role or "checked" not in line.states, "usual")
    if is_plain and line.role == "tab":
        return goal.state(line, "selected", kind="usual")
    return None


async def press(
    context: ActionContext,
    aim: Aim,
    button: Button = "left",
    count: int = 1,
    modifiers: Chord | None = None,
    is_last: bool = False,
) -> None:
    check_approved(context, aim.snapshot, aim.line)
    mouse = context.tab.page.mouse

    async def gesture() -> None:
        async with holding(context, modifiers or []):
            for number in range(1, count + 1):
                await asyncio.gather(
                    mouse.down(button=button, click_count=number), mouse.up(button=button, click_count=number)
                )

    if await _move_onto(context, aim):
        await send_guarded(
            context, aim.line, gesture(), "moved just as it was pressed", "LOCATOR_FAILED", is_last
        )
    else:
        await context.send("input", gesture())


async def send_guarded(
    context: ActionContext, line: Line, work: Awaitable[None], why: str, code: Code, is_last: bool = False
) -> None:
    """Under a guard that is set. Input that it has held back was not sent."""
    context.baseline.note_input()
    try:
        await context.attempt(work)
    finally:
        if not (has_blocked := await drop_guard(context, line, is_last)):
            context.log.append("input")
    if has_blocked:
        message = f"{line} {why}, so the press was held back"
        raise ComputerError(code, message, "wait until the page is still, then try again")


async def _move_onto(context: ActionContext, aim: Aim) -> bool:
    """Whether a guard now keeps a press from anything but the line."""
    end = time.monotonic() + CEILING_S
    while True:
        spot = await spot_of(context, aim)
        await context.tab.ask(context.tab.page.mouse.move(*spot.point))
        # What the pointer's arrival changes is no effect of the press.
        is_first = not context.before
        await context.prepare()
        if is_first and context.before and not spot.has_scrolled:
            texts = (each for each in context.before.view.elements if each.role in ("text", "tooltip"))
            context.hover_texts = {each.id for each in texts} - aim.snapshot.lines.keys()
        if not spot.own or await aim.line.script.guard_pointer(spot.own):
            return bool(spot.own)
        if time.monotonic() >= end:
            message = f"{aim.line} keeps moving, or something covers it when the pointer arrives"
            raise ComputerError("LOCATOR_FAILED", message, "use the keyboard, or its action press")


async def drop_guard(context: ActionContext, line: Line, is_last: bool = False, blurs: bool = False) -> bool:
    """Whether it blocked anything. A page that is on its way out is not waited for.

    After the action's last send, an idle page tells its state in the same call.
    """
    document = line.document

    async def drop() -> Finish:
        if not (is_last and document is context.tab.document and line.place):
            return Finish(blocked=await document.script.drop_guard())
        request = Want(pins=context.pins).request(document)
        return await document.script.finish(request, line.place.id if blurs else None)

    dropping = context.tab.events.start(drop())
    await context.tab.events.until(lambda: dropping.done() or context.tab.loading.is_pending, CEILING_S)
    with contextlib.suppress(Gone, Interrupted, ComputerError):
        if dropping.done():
            context.finish = finish = dropping.result()
            context.idle = Reading(document, finish["page"]) if "page" in finish else None
    return context.finish["blocked"]


@contextlib.asynccontextmanager
async def holding(context: ActionContext, modifiers: Chord) -> AsyncIterator[None]:
    async with contextlib.AsyncExitStack() as held:
        for key in modifiers:
            await context.tab.page.keyboard.down(key)
            held.push_async_callback(context.tab.page.keyboard.up, key)
        yield


async def hover(context: ActionContext, aim: Aim) -> None:
    if aim.line.attributes.get("shown") == "on hover":
        # What shows it is a part of the effect.
        await context.prepare()
    point = await point_through_sheet(context, aim)
    await context.prepare()
    await context.send("input", context.tab.page.mouse.move(*point))


async def move_to(context: ActionContext, aim: Aim) -> None:
    """On the way to the action."""
    await context.tab.ask(context.tab.page.mouse.move(*(await spot_of(context, aim)).point))


async def move_away(context: ActionContext) -> None:
    """From a widget that shows another value under the pointer than it holds."""
    await context.attempt(context.tab.page.mouse.move(0, 0))
