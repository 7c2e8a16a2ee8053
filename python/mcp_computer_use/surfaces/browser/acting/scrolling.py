"""Scrolling a pane, and bringing a line into view."""

from ..pages.document import Document
from ..reading.snapshot import Line
from . import goal
from .aim import Aim, spot_of
from .context import ActionContext
from .goal import Goal

_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


async def scroll(context: ActionContext, aim: Aim, direction: str | None, pages: float) -> Goal | None:
    """By script, which scrolls just as far as was asked. The wheel is for what scrolls in its own way."""
    line = aim.line
    if direction is None:
        if not line.place:
            return None
        if line.side or context.unscrolled or await line.script.is_cut_off():
            await context.prepare()
            await context.run(line.script.reveal())
        return goal.fact(line, "in view", lambda now: not now.side)
    await context.prepare()
    for document, line_id in _panes(aim) if line.role != "img" or not line.has_ref else []:
        with context.in_doubt():
            moved = await document.script.on(line_id).scroll(direction, pages)
        if moved is not None:
            context.note_sent("script")
            context.moved = moved
            return None
    spot, mouse, size = await spot_of(context, aim), context.tab.page.mouse, aim.snapshot.scope.bounds
    across, down = _STEPS[direction]
    await context.tab.ask(mouse.move(*spot.point))
    width, height = await line.script.pane_size() if line.place else (size.width, size.height)
    await context.send("input", mouse.wheel(across * pages * width, down * pages * height))
    return None


def _panes(aim: Aim) -> list[tuple[Document, int | None]]:
    """Where to look for a pane, from the inside out."""
    line, document = aim.line, aim.snapshot.document
    if not line.place:
        frames = [each for each in line.descendants() if each.kind == "frame" and each.area and not each.side]
        largest = sorted(frames, key=lambda frame: frame.area[2] * frame.area[3] if frame.area else 0)[-1:]
        return [(each, None) for each in [document, *map(_content, largest)] if each]
    lines = [line, *(each for each in line.ancestors() if each.kind == "frame")]
    outwards = [(each.place.part, each.place.id) for each in lines if each.place]
    return [
        (part, line_id) for part, line_id in [(_content(line), None), *outwards] if isinstance(part, Document)
    ]


def _content(frame: Line) -> Document | None:
    place = frame.place
    return place.part.frames.get(place.id) if place and isinstance(place.part, Document) else None
