"""Verbs of pixels."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from ..model.errors import invalid
from ..model.geometry import Rect
from ..model.patterns import is_element
from ..model.results import Result
from ..session.pipeline import Call
from ..surfaces.pixels.locating import locate
from ..surfaces.pixels.screenshots import screenshot
from ..system.settings import Settings
from .base import Verb

_LONGEST_TIMEOUT_S = 600


class Seeing(Verb):
    within: str | None = None
    capture: str | None = None

    @classmethod
    def is_offered(cls, settings: Settings) -> bool:
        return settings.has_pictures

    def check(self) -> None:
        if self.within and self.capture:
            raise invalid("pass at most one of within and capture")


class Screenshot(Seeing):
    """Store a picture of a window, page, element or "desktop", or of a region "x,y,w,h" of it or of a
    capture. whole takes a page's full length; image returns the pixels; marks draws refs on it; max_side
    replaces the size that is safe to point at, and never enlarges."""

    name = "screenshot"

    region: Annotated[
        str | None, BeforeValidator(lambda value: str(value) if isinstance(value, list) else value)
    ] = None
    whole: bool = False
    marks: bool = False
    image: bool = False
    max_side: Annotated[int | None, Field(ge=16, le=16_384)] = None

    def check(self) -> None:
        super().check()
        if self.whole and (self.capture or self.region or is_element(self.within)):
            raise invalid("whole takes a new picture of a page", "take it first, then crop its capture")
        if self.region and not Rect.parse(self.region):
            message = f"region {self.region[:60]!r} is not x,y,w,h"
            raise invalid(message, 'write its corner and a size above 0, such as "0,0,400,300"')

    async def run(self, call: Call) -> Result:
        session, region = call.session, Rect.parse(self.region or "")
        picture, notes = await call.look(
            self.within,
            lambda within: screenshot(
                session.sight, within, self.capture, region, self.marks, self.max_side, self.whole
            ),
        )
        if not self.capture:
            session.scope = picture.scope.ref
        update = {
            "inline": self.image or session.settings.inlines_pictures,
            "news": [mark for mark in picture.marks or [] if session.shown.is_news(mark)],
        }
        return Result(screenshot=picture.model_copy(update=update), notes=notes)


class Locate(Seeing):
    """Find what description names in pixels, as a visual_N to act on; OCR finds only text. Without it, list
    the text there."""

    name = "locate"

    description: Annotated[str | None, Field(max_length=1_000)] = None

    def seconds(self) -> float:
        """The provider has a timeout of its own."""
        return super().seconds() + _LONGEST_TIMEOUT_S

    async def run(self, call: Call) -> Result:
        session = call.session
        sighted, notes = await call.look(
            self.within, lambda within: locate(session.sight, self.description, within, self.capture)
        )
        if not self.capture:
            session.scope = sighted.scope.ref
        return Result(sighted=sighted, notes=notes)
