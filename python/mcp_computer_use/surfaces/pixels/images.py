"""Reading, writing and comparing pictures."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable

from PIL import Image, ImageChops

from ...model.geometry import Rect

Take = Callable[[], Awaitable[Image.Image]]

_NOISE = 24
"""Of 255. A browser smooths the same text a little differently from one layer to another."""
_BLINK_S = 1.3
_POLL_S = 0.06
_TALLEST_CARET = 48


def decoded(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")


def size_of(png: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(png), formats=["PNG"]).size


def encoded(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def difference(one: Image.Image, other: Image.Image) -> Rect | None:
    if one.size != other.size:
        return Rect.between(0, 0, *other.size)
    edges = ImageChops.difference(one, other).point(lambda level: level * (level > _NOISE)).getbbox()
    return Rect.between(*edges) if edges else None


async def lasting_difference(before: Image.Image, take: Take) -> Rect | None:
    """What may be a caret gets the time to blink back."""
    end = time.monotonic() + _BLINK_S
    while True:
        box = difference(before, await take())
        if not (box and _may_be_caret(box)) or time.monotonic() >= end:
            return box
        await asyncio.sleep(_POLL_S)


async def blinks(before: Image.Image, take: Take) -> bool:
    """Returns as soon as a caret has come or gone."""
    end = time.monotonic() + _BLINK_S
    while time.monotonic() < end:
        if box := difference(before, await take()):
            return _may_be_caret(box)
        await asyncio.sleep(_POLL_S)
    return False


def _may_be_caret(box: Rect) -> bool:
    return box.width <= box.height <= _TALLEST_CARET


async def comes_to_rest(take: Take, seconds: float) -> bool:
    end, last = time.monotonic() + seconds, await take()
    while time.monotonic() < end:
        await asyncio.sleep(_POLL_S)
        if not difference(last, last := await take()):
            return True
    return False
