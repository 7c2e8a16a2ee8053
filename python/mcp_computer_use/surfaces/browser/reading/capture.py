"""Pictures of a page, where things lie in them, and what an action drew on a canvas."""

import base64
import contextlib
from dataclasses import dataclass

from PIL import Image

from ....model.elements import Gap, Layout, Picture
from ....model.errors import ComputerError
from ....model.geometry import Frame, Rect
from ...pixels.images import comes_to_rest, decoded, lasting_difference
from ..pages.connection import TIMEOUT_S, Gone, Interrupted
from ..pages.pdf import KIND as PDF_KIND
from ..pages.tab import Tab
from ..pages.tabs import is_visible
from .request import Want
from .settle import CEILING_S
from .snapshot import Line, Snapshot, bounds_of
from .target import ResolvedScope

_LONGEST_SIDE = 16_384
_WIDEST = 4_096
_WHOLE_S = 30


async def capture(scope: ResolvedScope, whole: bool) -> Picture:
    """The look first, since it refuses a page outside the allowed origins."""
    tab = scope.tab
    # That would also raise the person's own browser over the window that they work in.
    if not (scope.tabs.is_attached and await is_visible(tab)):
        await scope.tabs.bring_forward(tab)
    if (await scope.look()).prompt:
        message = f"{tab.ref} is not drawn while its dialog is open"
        raise ComputerError("NOT_ACTIONABLE", message, "observe, then answer it")
    if whole:
        return await _whole(tab)
    png, page = await _png(tab), tab.scope()
    return Picture.model_construct(scope=page, area=page.bounds, png=png)


async def _whole(tab: Tab) -> Picture:
    """Its area is counted from the viewport's corner, as all bounds are."""
    metrics = await tab.ask((await tab.session()).send("Page.getLayoutMetrics"))
    content, view = metrics["cssContentSize"], metrics["cssLayoutViewport"]
    longest = int(_LONGEST_SIDE * content["width"] / metrics["contentSize"]["width"])
    width = min(round(content["width"]), _WIDEST)
    size = {"width": width, "height": min(round(content["height"]), longest)}
    png = await _png(tab, _WHOLE_S, captureBeyondViewport=True, clip={"x": 0, "y": 0, "scale": 1, **size})
    is_cut = size != {side: round(content[side]) for side in size}
    note = f"the page is {content['width']:.0f}x{content['height']:.0f}, and not all of it is shown"
    area = Rect(x=-view["pageX"], y=-view["pageY"], **size)
    return Picture.model_construct(scope=tab.scope(), area=area, png=png, note=note if is_cut else None)


async def _png(tab: Tab, seconds: float = TIMEOUT_S, **options: object) -> bytes:
    session = await tab.session()
    taken = await tab.ask(
        session.send("Page.captureScreenshot", {"optimizeForSpeed": True, **options}), seconds
    )
    return base64.b64decode(taken["data"])


async def layout(scope: ResolvedScope, with_elements: bool, whole: bool) -> Layout:
    snapshot = await scope.look(Want(everything=whole and with_elements, pdfs=with_elements))
    if whole and snapshot.is_full:
        message = f"{scope.tab.ref} is too long to search whole for what must not be shown"
        raise ComputerError("LIMIT_EXCEEDED", message, "take a picture of each screen instead")

    def place(line: Line) -> Rect | None:
        """Any of a PDF's lines may be what its viewer shows."""
        return bounds_of(line) if whole or line.kind == PDF_KIND else _visible(snapshot, line)

    shown = [
        (line, bounds)
        for line in snapshot.root.descendants()
        if with_elements and not (line.folded or line.closed) and (bounds := place(line))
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
