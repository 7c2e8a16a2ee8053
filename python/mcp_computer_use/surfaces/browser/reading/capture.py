"""Pictures of a page, where things lie in them, and what an action drew on a canvas."""

import base64
import contextlib
from dataclasses import dataclass

from PIL import Image

from ....model.elements import Gap, Layout, Picture
from ....model.errors import ComputerError
from ....model.geometry import Frame, Rect
from ...pixels.images import comes_to_rest, decoded, lasting_difference
from ..pages.connection import Gone, Interrupted
from ..pages.tab import Tab
from .settle import CEILING_S
from .snapshot import Line, Snapshot, bounds_of
from .target import ResolvedScope


async def capture(scope: ResolvedScope) -> Picture:
    """The look first, since it refuses a page outside the allowed origins."""
    tab = scope.tab
    await scope.tabs.bring_forward(tab)
    if (await scope.look()).prompt:
        message = f"{tab.ref} is not drawn while its dialog is open"
        raise ComputerError("NOT_ACTIONABLE", message, "observe, then answer it")
    png, page = await _png(tab), tab.scope()
    return Picture.model_construct(scope=page, area=page.bounds, png=png)


async def _png(tab: Tab) -> bytes:
    taken = await tab.ask((await tab.session()).send("Page.captureScreenshot", {"optimizeForSpeed": True}))
    return base64.b64decode(taken["data"])


async def layout(scope: ResolvedScope, with_elements: bool) -> Layout:
    snapshot = await scope.look()
    shown = [
        (line, bounds)
        for line in snapshot.root.descendants()
        if with_elements and not (line.folded or line.closed) and (bounds := _visible(snapshot, line))
    ]
    return Layout(
        scope=snapshot.scope,
        part=_visible(snapshot, scope.top(snapshot)) if scope.root else None,
        elements=[snapshot.export(line, with_ref=not line.behind, bounds=bounds) for line, bounds in shown],
        opaque=[bounds for line, bounds in shown if line.is_canvas],
        stamp=snapshot.stamp,
    )


def _visible(snapshot: Snapshot, line: Line) -> Rect | None:
    bounds = None if line.side else bounds_of(line)
    return bounds and bounds.intersection(snapshot.scope.bounds)


@dataclass(frozen=True)
class Canvas:
    """As it was before an action."""

    tab: Tab
    area: Rect
    before: Image.Image

    @classmethod
    async def of(cls, snapshot: Snapshot, target: Line | None) -> "Canvas | None":
        """The target, if it is one. An action with no target may reach any."""
        lines = [target] if target else snapshot.root.descendants()
        areas = [area for line in lines if line.is_canvas and (area := _visible(snapshot, line))]
        if areas and not snapshot.prompt:
            with contextlib.suppress(Gone, Interrupted):
                return cls(snapshot.tab, area := Rect.around(areas), await _part(snapshot.tab, area))
        return None

    async def effect(self) -> dict[str, object]:
        """As fields of the outcome."""

        async def take() -> Image.Image:
            return await _part(self.tab, self.area)

        try:
            if not (box := await lasting_difference(self.before, take)):
                return {}
            if await comes_to_rest(take, CEILING_S):
                return {"repainted": Frame(self.area, *self.before.size).in_scope(box)}
        except (Gone, Interrupted):
            return {
                "gaps": [
                    Gap(
                        reason="not_answering",
                        detail="the page was replaced, or opened a dialog, while its pixels were compared",
                    )
                ]
            }
        return {"gaps": [Gap(reason="noise", detail="its pixels keep changing, maybe by themselves")]}


async def _part(tab: Tab, area: Rect) -> Image.Image:
    image = decoded(await _png(tab))
    return image.crop(Frame(tab.scope().bounds, *image.size).in_picture(area).edges)
