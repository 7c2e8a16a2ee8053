"""A model's coordinates. Qwen3-VL and Gemini count to 1,000 on each side, and Gemini gives y first."""

from typing import get_args

from PIL import Image, ImageDraw

from ....model.geometry import Rect
from ....system.settings import Coordinates

SIZE = 1365, 768
"""As large as a picture that is sent, since some models shrink one and answer in what is left."""
MARK = Rect(x=994, y=162, width=60, height=60)
QUESTION = "the red square"

Box = tuple[float, float, float, float]


def calibration_picture() -> Image.Image:
    image = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(image).rectangle(
        (MARK.x, MARK.y, MARK.x + MARK.width - 1, MARK.y + MARK.height - 1), "red"
    )
    return image


def in_pixels(box: Box, coordinates: Coordinates, size: tuple[int, int]) -> Rect:
    x, y, width, height = (box[1], box[0], box[3], box[2]) if coordinates.endswith("-yx") else box
    across, down = (side / 1000 if coordinates.startswith("thousandths") else 1 for side in size)
    return Rect.between(x * across, y * down, (x + width) * across, (y + height) * down)


def coordinates_of(box: Box) -> Coordinates | None:
    """By where a model has put the mark. No two ways put it in one place."""

    def hits(coordinates: Coordinates) -> bool:
        x, y = in_pixels(box, coordinates, SIZE).centre
        return 0 <= x - MARK.x < MARK.width and 0 <= y - MARK.y < MARK.height

    return next(filter(hits, get_args(Coordinates)), None)
