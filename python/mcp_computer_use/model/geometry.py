"""Boxes, and how a picture's pixels lie over those of its window or page."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

_NUMBER = r"\s*(-?\d{1,6}(?:\.\d*)?)\s*"
_RECT = re.compile(r"\s*[\[(]?" + "[,; ]".join([_NUMBER] * 4) + r"[\])]?\s*")


class Rect(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.width},{self.height}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """From `x,y,w,h`. None unless it has an area."""
        if not (match := _RECT.fullmatch(text)):
            return None
        x, y, width, height = (round(float(number)) for number in match.groups())
        return cls(x=x, y=y, width=width, height=height) if width > 0 and height > 0 else None

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Self:
        """The smallest that holds these edges, but for errors of rounding."""
        x, y = math.floor(left + 1e-6), math.floor(top + 1e-6)
        return cls(x=x, y=y, width=math.ceil(right - 1e-6) - x, height=math.ceil(bottom - 1e-6) - y)

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> Self:
        lefts, tops, rights, bottoms = zip(*(rect.edges for rect in rects), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def holds(self, other: "Rect") -> bool:
        return self.intersection(other) == other

    def intersection(self, other: "Rect") -> "Rect | None":
        lefts, tops, rights, bottoms = zip(self.edges, other.edges, strict=True)
        shared = Rect.between(max(lefts), max(tops), min(rights), min(bottoms))
        return shared if shared.width > 0 and shared.height > 0 else None


class Frame(NamedTuple):
    """A picture of that size, which shows that area of its scope."""

    area: Rect
    width: int
    height: int

    @classmethod
    def plain(cls, area: Rect) -> Self:
        return cls(area, *area.size)

    @property
    def whole(self) -> Rect:
        return Rect(x=0, y=0, width=self.width, height=self.height)

    @property
    def scale(self) -> float:
        return max(self.width, self.height) / max(self.area.size)

    def scaled(self, scale: float) -> "Frame":
        return Frame(self.area, *(max(1, round(side * scale)) for side in self.area.size))

    def point_in_scope(self, x: int, y: int) -> tuple[int, int]:
        """The scope's pixel under the middle of the picture's."""
        across, down = self._to_scope(x + 0.5, y + 0.5)
        return math.floor(across), math.floor(down)

    def in_scope(self, rect: Rect) -> Rect:
        return Rect.between(*self._to_scope(*rect.edges[:2]), *self._to_scope(*rect.edges[2:]))

    def in_picture(self, rect: Rect) -> Rect:
        return Rect.between(*self.edges_of(rect))

    def edges_of(self, rect: Rect) -> tuple[float, float, float, float]:
        """Of a box in the scope, in the picture."""
        (left, top, right, bottom), area = rect.edges, self.area
        return (
            (left - area.x) * self.width / area.width,
            (top - area.y) * self.height / area.height,
            (right - area.x) * self.width / area.width,
            (bottom - area.y) * self.height / area.height,
        )

    def _to_scope(self, x: float, y: float) -> tuple[float, float]:
        area = self.area
        return area.x + x * area.width / self.width, area.y + y * area.height / self.height
