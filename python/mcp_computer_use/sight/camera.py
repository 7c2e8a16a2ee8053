"""Taking a picture that may be shown."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from ..model.elements import Element, Layout
from ..model.geometry import Frame, Rect
from ..model.masking import Mask
from ..model.patterns import is_element
from ..model.surface import Surface
from ..pixels import decoded, encoded, size_of

_BLANK = (0x80, 0x80, 0x80)


@dataclass(frozen=True)
class Shot:
    """A whole scope, in all the detail that the screen has."""

    layout: Layout
    frame: Frame
    png: bytes
    notes: list[str]
    is_covered: bool

    def image(self, frame: Frame) -> Image.Image:
        box = self.frame.edges_of(frame.area)
        return decoded(self.png).resize(frame.whole.size, Image.Resampling.LANCZOS, box)

    def patches(self, areas: list[Rect]) -> list[Image.Image]:
        image = decoded(self.png)
        return [image.crop(self.frame.in_picture(area).edges) for area in areas]


class Camera:
    def __init__(self, surface: Surface, mask: Callable[[], Mask]) -> None:
        self._surface = surface
        self._mask = mask

    async def take(self, within: str | None, with_elements: bool = False) -> Shot:
        while True:
            mask, picture = self._mask(), await self._surface.capture(within)
            scope = within if is_element(within) else picture.scope.ref
            layout = await self._surface.layout(scope, with_elements or bool(mask.reach))
            # A dialog that has opened meanwhile is no part of the picture.
            if layout.scope.ref == picture.scope.ref:
                break
        layout = layout.model_copy(update={"scope": picture.scope})
        png, frame = picture.png, Frame(picture.area, *size_of(picture.png))
        revealing = [each.bounds for each in layout.elements if each.bounds and _holds_secret(mask, each)]
        if revealing:
            image = decoded(png)
            for bounds in revealing:
                image.paste(_BLANK, frame.in_picture(bounds).edges)
            png = encoded(image)
        reasons = [
            (
                picture.covered,
                "it is covered or off the screen, and those parts are grey; activate it to see them",
            ),
            (picture.denied, "what belongs to no allowed application is grey"),
            (revealing, "what shows a secret is grey"),
        ]
        return Shot(layout, frame, png, [note for applies, note in reasons if applies], picture.covered)


def _holds_secret(mask: Mask, element: Element) -> bool:
    return mask.over(element.model_copy(update={"row": None})) != element.model_copy(update={"row": None})
