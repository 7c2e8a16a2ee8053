"""Finding the point of the page at which a line can be hit."""

import contextlib
import time
from dataclasses import dataclass

from ....model.errors import ComputerError
from ....model.lines import cut
from ....model.surface import Fingerprint
from ..pages import script
from ..reading.settle import NO_EFFECT_S, next_change
from ..reading.snapshot import Line, Snapshot
from ..reading.target import unchanged
from .context import ActionContext

Point = tuple[float, float]


@dataclass(frozen=True)
class Aim:
    snapshot: Snapshot
    line: Line
    """The page itself, if nothing in it was named or hit."""
    point: Point | None = None
    """Where the caller said."""
    is_ready: bool = False
    """The snapshot is still current, and the line is in reach."""


@dataclass(frozen=True)
class Spot:
    point: Point
    own: script.Point | None = None
    """The same point in the line's own document."""
    has_scrolled: bool = False


async def spot_of(context: ActionContext, aim: Aim) -> Spot:
    """Scrolls if need be. What covers the line gets a moment to fade."""
    if aim.point:
        return Spot(aim.point)
    if not aim.line.place:
        size = aim.snapshot.scope.bounds
        return Spot((size.width / 2, size.height / 2))
    if aim.line.attributes.get("shown") == "on hover" and (
        host := aim.line.part(await aim.line.script.hover_host())
    ):
        await context.tab.ask(context.tab.page.mouse.move(*(await _free_spot(host, anywhere=True)).point))
        await context.quiet()
    end = time.monotonic() + NO_EFFECT_S
    while True:
        try:
            spot = await _free_spot(aim.line)
            break
        except ComputerError as error:
            if error.failure.code != "NOT_ACTIONABLE" or time.monotonic() >= end:
                raise
        await next_change(context.tab, 0.05)
    if spot.has_scrolled:
        context.note_scrolled_from(aim.snapshot)
    if not spot.has_scrolled or aim.line.is_part:
        return spot
    # A long list reuses its rows for other entries as it scrolls.
    await context.quiet()
    line, row = aim.line, aim.line.row
    now = await context.look(also=aim.line.place)
    # A card with no role may show itself to be a row only now that it is in view.
    row = row or (now.at(line.place) or line).row
    shown = Fingerprint(role=line.role, name=cut(line.name), row=row and cut(row.name))
    spot = await _free_spot(unchanged(now, aim.line.place, line.ref or "the target", shown))
    return Spot(spot.point, spot.own, has_scrolled=True)


async def point_through_sheet(context: ActionContext, aim: Aim) -> Point:
    """For a hover or a drop. A chart or a drop zone hears the pointer on a clear sheet that lies over it."""
    try:
        return (await spot_of(context, aim)).point
    except ComputerError as error:
        line = aim.line
        if error.code != "NOT_ACTIONABLE" or line.document.owner:
            raise
        if not (point := await line.script.point_under_sheet()):
            raise
        return point["x"], point["y"]


async def _free_spot(line: Line, anywhere: bool = False) -> Spot:
    """`anywhere` allows a point on a control inside it."""
    with contextlib.suppress(_FrameIsCovered):
        return await _spot(line, False, anywhere)
    return await _spot(line, True, anywhere)


class _FrameIsCovered(ComputerError):
    """Scrolling its outer document may yet free the line."""


async def _spot(line: Line, must_scroll: bool, anywhere: bool) -> Spot:
    own = await line.script.aim(must_scroll, anywhere)
    point: script.Point = own
    document = line.document
    while document.owner:
        document, frame_id = document.owner
        outer = await document.script.on(frame_id, str(line)).through_frame(point)
        if isinstance(outer, str):
            raise _FrameIsCovered("NOT_ACTIONABLE", f"{line} {outer}", "close or move what covers it")
        point = outer
    return Spot((point["x"], point["y"]), own, must_scroll or own["scrolled"])
