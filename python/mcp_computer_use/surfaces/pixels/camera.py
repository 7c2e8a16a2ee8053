"""Taking a picture that may be shown."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image

from ...model.elements import Element, Layout
from ...model.errors import ComputerError
from ...model.geometry import Frame, Rect
from ...model.masking import Mask
from ...model.patterns import is_element, is_on_a_page
from ...model.surface import Surface
from .echoes import Echoes
from .images import decoded, encoded, size_of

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
        self._echoes = Echoes()
        self.live = asyncio.Lock()
        """Held for a live picture, and while a secret is entered."""
        self._watched: tuple[str | None, Image.Image | None] | None = None
        """The scope into which the last action typed a secret, and its picture before that."""

    async def watch_for_echo(self, within: str | None) -> None:
        try:
            picture = await self._surface.capture(within)
            self._watched = picture.scope.ref, decoded(picture.png)
        except ComputerError:
            self._watched = within, None

    async def take_live(self, within: str) -> Shot:
        """An action may be under way, and take a secret off the screen between the picture and the look."""
        async with self.live if self._mask().reach else contextlib.nullcontext():
            before = await self._surface.layout(within, True) if self._mask().reach else None
            return await self.take(within, earlier=before.elements if before else [])

    def expect_no_echo(self) -> None:
        self._watched = None

    async def stop_watching(self) -> None:
        """Only when the next action begins, since an echo may come late."""
        await self._learn_echo()
        self._watched = None

    async def _learn_echo(self) -> None:
        if watched := self._watched:
            with contextlib.suppress(ComputerError):
                picture = await self._surface.capture(watched[0])
                self._echoes.learn(picture.scope.ref, watched[1], decoded(picture.png))

    def _echoes_in(self, png: bytes, layout: Layout, frame: Frame) -> list[Rect]:
        if not self._echoes:
            return []
        lost = self._echoes.lost_in
        if layout.scope.ref in lost or ("desktop" in lost and not is_on_a_page(layout.scope.ref)):
            return [frame.whole]
        windows = [frame.in_picture(own.bounds) for own in layout.windows if own.ref in lost and own.bounds]
        return windows + self._echoes.places(decoded(png))

    async def take(
        self,
        within: str | None,
        with_elements: bool = False,
        whole: bool = False,
        earlier: Sequence[Element] = (),
    ) -> Shot:
        while True:
            mask, picture = self._mask(), await self._surface.capture(within, whole)
            scope = within if is_element(within) else picture.scope.ref
            layout = await self._surface.layout(scope, with_elements or bool(mask.reach), whole)
            # A dialog that has opened meanwhile is no part of the picture.
            if layout.scope.ref == picture.scope.ref:
                break
        layout = layout.model_copy(update={"scope": picture.scope})
        png, frame = picture.png, Frame(picture.area, *size_of(picture.png))
        await self._learn_echo()
        revealing = self._echoes_in(png, layout, frame) + [
            frame.in_picture(each.bounds)
            for each in [*earlier, *layout.elements]
            if each.bounds and _holds_secret(mask, each)
        ]
        if revealing:
            image = decoded(png)
            for bounds in revealing:
                image.paste(_BLANK, bounds.edges)
            png = encoded(image)
        reasons = [
            (
                picture.covered,
                "it is covered or off the screen, and those parts are grey; activate it to see them",
            ),
            (picture.denied, "what belongs to no allowed application is grey"),
            (revealing, "what shows a secret is grey"),
            (picture.note, picture.note or ""),
        ]
        return Shot(layout, frame, png, [note for applies, note in reasons if applies], picture.covered)


def _holds_secret(mask: Mask, element: Element) -> bool:
    return mask.over(element.model_copy(update={"row": None})) != element.model_copy(update={"row": None})
