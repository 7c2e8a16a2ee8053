"""Finding the point of the page at which a line can be hit."""

import time
from dataclasses import dataclass

from ....model.errors import ComputerError
from ....model.lines import cut
from ....model.surface import Fingerprint
from ..pages.document import Document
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


@dataclass(frozen=True)
class Spot:
    point: Point
    own: dict[str, float] | None = None
    """The same point in the line's own document."""
    has_scrolled: bool = False


async def spot_of(context: ActionContext, aim: Aim) -> Spot:
    """Scrolls if need be. What covers the line gets a moment to fade."""
    if aim.point:
        return Spot(aim.point)
    if not aim.line.place:
        size = aim.snapshot.scope.bounds
        return Spot((size.width / 2, size.height / 2))
    end = time.monotonic() + NO_EFFECT_S
    while True:
        try:
            spot = await _free_spot(context, aim.line)
            break
        except ComputerError as error:
            if error.failure.code != "NOT_ACTIONABLE" or time.monotonic() >= end:
                raise
        await next_change(context.tab, 0.05)
    if not spot.has_scrolled:
        return spot
    # A long list reuses its rows for other entries as it scrolls.
    await context.quiet()
    line, row = aim.line, aim.line.row
    shown = Fingerprint(role=line.role, name=cut(line.name), row=row and cut(row.name))
    now = await context.look(also=aim.line.place)
    spot = await _free_spot(context, unchanged(now, aim.line.place, line.ref or "the target", shown))
    return Spot(spot.point, spot.own, has_scrolled=True)


async def _free_spot(context: ActionContext, line: Line) -> Spot:
    assert line.place
    for must_scroll in (False, True):
        own = point = await context.call(line, "aim", must_scroll)
        document = line.place.part
        while isinstance(document, Document) and document.owner and "refusal" not in point:
            document, frame_id = document.owner
            point = await document.call("throughFrame", frame_id, point)
        if "refusal" not in point:
            return Spot((point["x"], point["y"]), own, must_scroll or own["scrolled"])
    raise ComputerError("NOT_ACTIONABLE", f"{line} {point['refusal']}", "close or move what covers it")
