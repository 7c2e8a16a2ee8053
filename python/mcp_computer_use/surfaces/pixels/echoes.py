"""Finding a secret in pictures of a window that shows it and tells nothing of its text, as a terminal does.

What changed as the secret was typed is cut into slices a few characters wide. Later pictures are searched
for their outlines, so they are found when the text has scrolled, wrapped, or taken another colour.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageChops

from ...model.geometry import Rect

_NOISE = 24
_MOST_SLICES = 400
"""With more, the window is grey as a whole."""
_TALLEST_LINE = 64
_LEAST_EDGES = 12
"""A caret has fewer in any one slice, and would be found everywhere."""


@dataclass(frozen=True)
class _Slice:
    rows: tuple[bytes, ...]

    def places(self, outlines: bytes, width: int) -> Iterator[Rect]:
        key = max(range(len(self.rows)), key=lambda row: self.rows[row].count(255))
        at, height = -1, len(self.rows)
        while (at := outlines.find(self.rows[key], at + 1)) >= 0:
            top = at - key * width
            if top >= 0 and all(outlines.startswith(row, top + n * width) for n, row in enumerate(self.rows)):
                # The ends of the secret may be in no slice of their own.
                left, y = top % width, top // width
                yield Rect.between(left - height, y - 2, left + len(self.rows[0]) + height, y + height + 2)


def _differences(one: Image.Image, other: Image.Image) -> Image.Image:
    return ImageChops.difference(one.convert("L"), other.convert("L")).point(lambda own: 255 * (own > _NOISE))


def _outlines(image: Image.Image) -> Image.Image:
    return _differences(image, ImageChops.offset(image, 1, 0))


def _lines(changes: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    """The box of each run of rows in which something changed."""
    top = None
    for y, has_changed in enumerate([*changes.getprojection()[1], 0]):
        if top is not None and (not has_changed or y - top == _TALLEST_LINE):
            left, _, right, _ = changes.crop((0, top, changes.width, y)).getbbox() or (0, 0, 0, 0)
            yield left, top, right, y
            top = None
        if top is None and has_changed:
            top = y


def _slices(before: Image.Image, after: Image.Image) -> Iterator[_Slice]:
    outlines = _outlines(after)
    for left, top, right, bottom in _lines(_differences(before, after)):
        height = bottom - top
        # The last character's width is left out, since the caret is there.
        width = min(3 * height, right - left - height)
        for x in range(left + 1, right - width + 1, max(1, height // 3)) if width >= height else []:
            pixels = outlines.crop((x, top, x + width, bottom)).tobytes()
            rows = tuple(pixels[at : at + width] for at in range(0, len(pixels), width))
            if pixels.count(255) >= _LEAST_EDGES and len(set(rows)) > 2:
                yield _Slice(rows)


class Echoes:
    def __init__(self) -> None:
        self._slices: set[_Slice] = set()
        self.lost_in: set[str] = set()
        """The scopes in which so much changed that the secret could be anywhere."""

    def __bool__(self) -> bool:
        return bool(self._slices or self.lost_in)

    def learn(self, scope: str, before: Image.Image | None, after: Image.Image) -> None:
        if not before or before.size != after.size:
            before = Image.new("RGB", after.size, after.getpixel((after.width // 2, after.height // 2)))
        if len(slices := set(_slices(before, after))) > _MOST_SLICES:
            self.lost_in.add(scope)
        else:
            self._slices |= slices

    def places(self, image: Image.Image) -> list[Rect]:
        """In pixels of the picture."""
        outlines = _outlines(image).tobytes()
        return [place for own in self._slices for place in own.places(outlines, image.width)]
