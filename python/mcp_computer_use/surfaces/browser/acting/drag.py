"""Dragging, as real input."""

import contextlib
import time

from ....model.errors import ComputerError
from ....model.keys import Chord
from ....model.surface import PointTarget, QueryTarget, Target
from ..reading.settle import NO_FIRM_EFFECT_S, next_change
from ..reading.snapshot import Line, Snapshot
from ..reading.target import check_actionable
from .aim import Aim, Point, point_through_sheet, spot_of
from .context import ActionContext
from .guard import check_approved
from .pointer import holding

_STEPS = 6
_THRESHOLD = 8
_OVERSHOOT = 2
_MOST_CORRECTIONS = 3
_GESTURE_S = 10


async def drag(context: ActionContext, aim: Aim, to: Target, modifiers: Chord) -> None:
    destination = None
    try:
        destination = await _destination(context, to, 0)
        end = await point_through_sheet(context, destination)
    except ComputerError as error:
        # A drop zone may show only once something is dragged. The browser's own drag can be called off.
        is_late = error.code == "ELEMENT_NOT_FOUND" and isinstance(to, QueryTarget)
        if not (is_late and aim.line.place and (await aim.line.script.facts())["is_draggable"]):
            raise
    start = await spot_of(context, aim)
    mouse, tab = context.tab.page.mouse, context.tab
    await tab.ask(mouse.move(*start.point))
    await context.prepare()

    async def gesture() -> None:
        async with holding(context, modifiers):
            await mouse.down()
            try:
                await mouse.move(
                    *_towards(start.point, end if destination else (start.point[0] + 99, start.point[1])),
                    steps=2,
                )
                found = destination or await _destination(context, to, NO_FIRM_EFFECT_S)
                is_far = start.has_scrolled or not destination
                point = await point_through_sheet(context, found) if is_far else end
                await _move_over(context, found, start.point, point, _are_peers(aim.line, found.line))
            except ComputerError:
                await tab.page.keyboard.press("Escape")
                raise
            finally:
                await mouse.up()

    await context.send("input", gesture(), _GESTURE_S)
    context.dragged = context.before.snapshot.at(aim.line.place) if context.before else None


async def by(context: ActionContext, aim: Aim, offset: Point) -> None:
    mouse, (x, y) = context.tab.page.mouse, (await spot_of(context, aim)).point

    async def gesture() -> None:
        await mouse.move(x, y)
        await mouse.down()
        try:
            await mouse.move(x + offset[0], y + offset[1], steps=_STEPS)
        finally:
            await mouse.up()

    await context.send("input", gesture(), _GESTURE_S)


async def _destination(context: ActionContext, to: Target, seconds: float) -> Aim:
    end = time.monotonic() + seconds
    while True:
        try:
            snapshot, line = await context.scope.locate(to, "point")
            break
        except ComputerError as error:
            if error.code != "ELEMENT_NOT_FOUND" or time.monotonic() >= end:
                raise
        await next_change(context.tab, end - time.monotonic())
    check_actionable(snapshot, line, "point")
    check_approved(context, snapshot, line)
    return Aim(snapshot, line, (to.x, to.y) if isinstance(to, PointTarget) else None)


def _are_peers(one: Line, other: Line) -> bool:
    """A card and a column may both be items, but differ in height."""
    low, high = sorted(each.area[3] if each.area else 0 for each in (one, other))
    return one.role == other.role and high <= low * 2


async def _move_over(
    context: ActionContext, destination: Aim, start: Point, point: Point, is_peer: bool
) -> None:
    """A board makes room as the thing passes, which moves the destination. A peer only makes way."""
    mouse, line = context.tab.page.mouse, destination.line
    for _ in range(_MOST_CORRECTIONS):
        over = point if destination.point else _just_past(point, start, line)
        await mouse.move(*over, steps=_STEPS)
        # Pages learn of the place at the first move over it, and accept a drop only after the next.
        await mouse.move(*over)
        # A list that is still sliding ignores the moves over it.
        await context.quiet()
        await mouse.move(*over)
        if is_peer or destination.point or not line.place:
            return
        now = None
        with contextlib.suppress(ComputerError):
            now = (await context.look(also=line.place)).at(line.place)
        if not (now and now.area and line.area) or abs(now.area[0] - line.area[0]) < line.area[2] / 2:
            return
        point = point[0] + now.area[0] - line.area[0], point[1]
        line = now


def _just_past(point: Point, start: Point, line: Line) -> Point:
    """A sortable list gives up an item's place only to what has crossed its middle."""
    *_, width, height = line.area or (0, 0)

    def past(to: float, origin: float, size: float) -> float:
        room = min(_OVERSHOOT, size / 25)
        return to + max(-room, min(room, to - origin))

    return past(point[0], start[0], width), past(point[1], start[1], height)


def _towards(start: Point, end: Point) -> Point:
    """Just far enough for a press to become a drag."""
    (x, y), (to_x, to_y) = start, end
    share = min(1, _THRESHOLD / max(abs(to_x - x), abs(to_y - y), 1))
    return x + (to_x - x) * share, y + (to_y - y) * share


def find_dropped(now: Snapshot, dragged: Line) -> Line | None:
    """A board draws a card anew in its new column."""
    alike = [line for line in now.lines.values() if (line.role, line.name) == (dragged.role, dragged.name)]
    return now.at(dragged.place) or (alike[0] if len(alike) == 1 and dragged.name else None)


def whereabouts(now: Snapshot, line: Line) -> str | None:
    """By what holds it, or else by the heading of its column, and by what stands above it."""
    # A button is only the handle of what holds it.
    handled = next(
        (each for each in line.ancestors() if each.role == "region" and line.role == "button"), None
    )
    item = line.row or handled or line
    left, top, width, _ = item.area or (0, 0, 0, 0)
    column = [
        each
        for each in now.lines.values()
        if each.name
        and each.area
        and not (each.folded or each.behind)
        and left - width / 4 <= each.area[0] < left + width
        and each.area[1] + each.area[3] <= top + 1
    ]
    column.sort(key=lambda each: -each.area[1] if each.area else 0)
    holder = next((each for each in item.ancestors() if each.place and each.name), None)
    heading = next((each for each in column if each.role == "heading"), None)
    column = column[: column.index(heading) + 1] if heading and not holder else column
    above = next(
        (each for each in column if each.role == item.role), column[0] if column and not handled else None
    )
    places = [
        f"in {holder}" if holder else heading and f"under {heading}",
        above and above is not heading and f"below {above}",
    ]
    return (
        f"it is now {', '.join(told)}"
        if (told := [each for each in places if isinstance(each, str)])
        else None
    )
