"""Making the picture that was asked for: cropped, scaled and marked."""

import anyio

from ...model.elements import Element
from ...model.errors import ComputerError, invalid
from ...model.geometry import Frame, Rect
from ...model.patterns import is_element
from ...model.results import Screenshot
from .aiming import check_current
from .camera import Shot
from .images import difference, encoded
from .marks import draw_marks
from .sight import Sight
from .store import Capture

_LONG_SIDE, _SHORT_SIDE = 1_568, 768
"""Together they also keep to 1,568 patches of 28 pixels."""
_MOST_MARKS = 200


def fitted(area: Rect, scale: float) -> Frame:
    """At that scale, or the largest below it that hosts and models leave as it is.

    They shrink a larger picture without a word, and the model then points in pixels that we do not know.
    """
    return Frame.plain(area).scaled(min(scale, _LONG_SIDE / max(area.size), _SHORT_SIDE / min(area.size)))


async def source(
    sight: Sight, within: str | None, capture: str | None, with_elements: bool, whole: bool = False
) -> tuple[Shot, Rect]:
    """A stored picture or a new one, and the area of the scope that is meant."""
    if capture:
        stored = sight.store.capture(capture)
        return stored.shot, stored.standpoint.frame.area
    shot = await sight.camera.take(within, with_elements, whole)
    if not is_element(within):
        return shot, shot.frame.area
    if not (part := shot.layout.part and shot.layout.part.intersection(shot.frame.area)):
        raise ComputerError("NOT_ACTIONABLE", f"{within} is out of view", "scroll to it first")
    return shot, part


async def screenshot(
    sight: Sight,
    within: str | None,
    capture: str | None,
    region: Rect | None,
    marks: bool,
    max_side: int | None,
    whole: bool = False,
) -> tuple[Screenshot, list[str]]:
    shot, area = await source(sight, within, capture, marks and within != "desktop", whole)
    scope, notes = shot.layout.scope, list(shot.notes)
    if region:
        if not capture and (latest := sight.store.latest.get(scope.ref)):
            check_current(latest, shot.layout)
        given = sight.store.capture(capture).standpoint.frame if capture else sight.frame_of(scope)
        if not (part := given.in_scope(region).intersection(area)):
            message = f"the region {region} is off the picture, which is {given.in_picture(area)}"
            raise invalid(message, "pass x,y,w,h in its pixels")
        if part != given.in_scope(region):
            notes.append(f"the region was cut to {given.in_picture(part)}, where the picture ends")
        area = part
    if max_side:
        frame = Frame.plain(area).scaled(min(shot.frame.scale, max_side / max(area.size)))
    else:
        frame = fitted(area, shot.frame.scale)
    marked = await _markable(sight, shot, frame, is_stored=bool(capture)) if marks else []
    if len(marked) > _MOST_MARKS:
        notes.append(f"only {_MOST_MARKS} of {len(marked)} refs are marked; crop it to see the others")
    stored = await keep(sight, shot, frame, marked := marked[:_MOST_MARKS])
    is_crop = bool(region) or whole or area != shot.frame.area
    if not (is_crop or capture):
        sight.store.latest[scope.ref] = stored.standpoint
    facts = Screenshot(
        ref=stored.standpoint.capture,
        scope=scope,
        width=frame.width,
        height=frame.height,
        area=area,
        scale=round(frame.scale, 4),
        is_latest=not (is_crop or capture),
        marks=marked if marks else None,
        png=stored.png,
    )
    return facts, notes


async def keep(sight: Sight, shot: Shot, frame: Frame, marks: list[Element]) -> Capture:
    def drawn() -> bytes:
        image = shot.image(frame)
        if marks:
            draw_marks(image, marks)
        return encoded(image)

    png = shot.png if frame == shot.frame and not marks else await anyio.to_thread.run_sync(drawn)
    return sight.store.add(shot, frame, png)


async def _markable(sight: Sight, shot: Shot, frame: Frame, is_stored: bool) -> list[Element]:
    """With their bounds in the picture. In a stored one, only those that still look as it shows them."""
    scope = shot.layout.scope.ref
    now = await sight.camera.take(scope, scope != "desktop") if is_stored else shot
    parts = [
        (element, part)
        for element in (now.layout.windows if scope == "desktop" else now.layout.elements)
        if element.ref and element.bounds and (part := element.bounds.intersection(frame.area))
    ]
    if is_stored:
        areas = [part for _, part in parts]
        pairs = zip(parts, shot.patches(areas), now.patches(areas), strict=True)
        parts = [
            each for each, was, new in pairs if now.layout.scope.ref == scope and not difference(was, new)
        ]
    return [element.model_copy(update={"bounds": frame.in_picture(part)}) for element, part in parts]
