"""Clicks, hovering and drags, as real input."""

import contextlib
import time
from collections.abc import AsyncIterator
from typing import Literal

from ...model.errors import ComputerError
from ...model.keys import Chord
from ...model.surface import PointTarget, Target
from .. import goal
from ..goal import Goal
from ..guard import check_approved
from ..roles import CHECKABLE
from ..settle import CEILING_S
from ..snapshot import Line
from ..tab import Gone, Interrupted
from ..target import check_actionable
from ..turn import Turn
from .aim import Aim, Point, Spot, spot_of

Button = Literal["left", "middle", "right"]
_DRAG_STEPS = 6
_DRAG_THRESHOLD = 8
_DRAG_OVERSHOOT = 2


async def click(turn: Turn, aim: Aim, button: Button, count: int, modifiers: Chord) -> Goal | None:
    line = aim.line
    is_plain = button == "left" and count == 1 and not modifiers
    if is_plain and line.kind == "select" and line.role == "combobox":
        is_open = "expanded" in line.states
        await turn.script(line, "setOpen", not is_open)
        return goal.state(line, "expanded", not is_open, "likely")
    if line.kind == "option" and not line.area and line.parent and line.place:
        await turn.script(line, "choose", [line.place.id])
        turn.pins += (line.parent.place,) if line.parent.place else ()
        return goal.value(line.parent, line.name)
    await press(turn, aim, button, count, modifiers or [])
    if is_plain and line.role in CHECKABLE:
        return goal.state(line, "checked", "radio" in line.role or "checked" not in line.states, "likely")
    if is_plain and line.role == "tab" and "selected" not in line.states:
        return goal.state(line, "selected", kind="likely")
    return None


async def press(
    turn: Turn, aim: Aim, button: Button = "left", count: int = 1, modifiers: Chord | None = None
) -> None:
    check_approved(turn, aim.snapshot, aim.line)
    mouse = turn.tab.page.mouse

    async def gesture() -> None:
        async with _holding(turn, modifiers or []):
            for number in range(1, count + 1):
                await mouse.down(button=button, click_count=number)
                await mouse.up(button=button, click_count=number)

    route = turn.route
    async with _guarded(turn, aim) as guard:
        await turn.send("input", gesture())
    if guard.has_blocked:
        turn.route = route
        message = f"{aim.line} moved just as it was pressed, so the press was held back"
        raise ComputerError("LOCATOR_FAILED", message, "wait until the page is still, then try again")


class _Guard:
    has_blocked = False


@contextlib.asynccontextmanager
async def _guarded(turn: Turn, aim: Aim) -> AsyncIterator[_Guard]:
    """Moves onto the line, and sees to it that a press there reaches nothing else."""
    end, guard = time.monotonic() + CEILING_S, _Guard()
    while True:
        spot = await spot_of(turn, aim)
        await turn.tab.ask(turn.tab.page.mouse.move(*spot.point))
        # What the pointer's arrival changes is no effect of the press.
        await turn.note_before()
        if not spot.own or await turn.call(aim.line, "guardPointer", spot.own):
            break
        if time.monotonic() >= end:
            message = f"{aim.line} keeps moving, or something covers it when the pointer arrives"
            raise ComputerError("LOCATOR_FAILED", message, "use the keyboard, or its action press")
    try:
        yield guard
    finally:
        guard.has_blocked = bool(spot.own) and await drop_guard(turn, aim.line)


async def drop_guard(turn: Turn, line: Line) -> bool:
    """Whether it blocked anything. A page that is on its way out is not waited for."""
    dropping = turn.tab.pulse.start(turn.call(line, "dropGuard"))
    await turn.tab.pulse.until(lambda: dropping.done() or turn.tab.loading.is_pending, CEILING_S)
    with contextlib.suppress(Gone, Interrupted, ComputerError):
        return dropping.done() and bool(dropping.result())
    return False


@contextlib.asynccontextmanager
async def _holding(turn: Turn, modifiers: Chord) -> AsyncIterator[None]:
    async with contextlib.AsyncExitStack() as held:
        for key in modifiers:
            await turn.tab.page.keyboard.down(key)
            held.push_async_callback(turn.tab.page.keyboard.up, key)
        yield


async def hover(turn: Turn, aim: Aim) -> None:
    spot = await spot_of(turn, aim)
    await turn.note_before()
    await turn.send("input", turn.tab.page.mouse.move(*spot.point))


async def drag(turn: Turn, aim: Aim, to: Target, modifiers: Chord) -> Goal | None:
    snapshot, line = await turn.setting.locate(to, "point")
    check_actionable(snapshot, line, "point")
    check_approved(turn, snapshot, line)
    destination = Aim(snapshot, line, (to.x, to.y) if isinstance(to, PointTarget) else None)
    end = await spot_of(turn, destination)
    start = await spot_of(turn, aim)
    mouse, tab = turn.tab.page.mouse, turn.tab
    await tab.ask(mouse.move(*start.point))
    await turn.note_before()

    async def gesture() -> None:
        async with _holding(turn, modifiers):
            await mouse.down()
            try:
                await mouse.move(*_towards(start, end), steps=2)
                point = (await spot_of(turn, destination) if start.has_scrolled else end).point
                if not destination.point:
                    point = _just_past(point, start.point, line)
                await mouse.move(*point, steps=_DRAG_STEPS)
                # Pages learn of the place at the first move over it, and accept a drop only after the next.
                await mouse.move(*point)
            finally:
                await mouse.up()

    await turn.send("input", gesture())
    turn.watch_position(aim.line)
    return None


def _just_past(point: Point, start: Point, line: Line) -> Point:
    """A sortable list gives up an item's place only to what has crossed its middle."""
    *_, width, height = line.area or (0, 0)

    def past(to: float, origin: float, size: float) -> float:
        room = min(_DRAG_OVERSHOOT, size / 25)
        return to + max(-room, min(room, to - origin))

    return past(point[0], start[0], width), past(point[1], start[1], height)


def _towards(start: Spot, end: Spot) -> Point:
    """Just far enough for a press to become a drag."""
    (x, y), (to_x, to_y) = start.point, end.point
    share = min(1, _DRAG_THRESHOLD / max(abs(to_x - x), abs(to_y - y), 1))
    return x + (to_x - x) * share, y + (to_y - y) * share
