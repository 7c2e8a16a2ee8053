"""Drawing refs on a picture."""

from itertools import cycle

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from ...model.elements import Element
from ...model.geometry import Rect

# Dark enough for white figures, and far enough apart to tell which label belongs to which box.
_COLOURS = ["#c0001a", "#0041c2", "#006b2d", "#8200a8", "#8a4500"]
_FONT_PX = 13


def draw_marks(image: Image.Image, elements: list[Element]) -> None:
    """Their bounds are pixels of the image. A label is its ref's number, of one size at any scale."""
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(_FONT_PX)
    marks = [
        (element.ref.partition("_")[2], element.bounds, colour)
        for element, colour in zip(elements, cycle(_COLOURS))
        if element.ref and element.bounds
    ]
    ink, boxes, taken = _ink(image), [box for _, box, _ in marks], list[Rect]()
    for _, box, colour in marks:
        draw.rectangle(_corners(box), outline=colour)
    # The smallest have the fewest places to choose from.
    for number, box, colour in sorted(marks, key=lambda mark: mark[1].width * mark[1].height):
        places = _places(box, round(draw.textlength(number, font)) + 5, _FONT_PX, image.size)
        others = [other for other in boxes if other.intersection(_grown(box, 50)) and not other.holds(box)]
        taken.append(place := min(places, key=lambda place: _cost(place, box, taken, others, ink)))
        draw.rectangle(_corners(place), colour)
        middle = place.x + place.width / 2, place.y + place.height / 2
        draw.text(middle, number, "white", font, anchor="mm", stroke_width=0.2, stroke_fill="white")


def _ink(image: Image.Image) -> Image.Image:
    """White where there is something to read."""
    return image.convert("L").filter(ImageFilter.FIND_EDGES).point(lambda level: 255 * (level > 160))


def _places(box: Rect, width: int, height: int, size: tuple[int, int]) -> list[Rect]:
    """In its corners, and then against its edges from outside."""
    left, top, right, bottom = box.edges
    corners = [(x, y) for y in (top, bottom - height) for x in (left, right - width)]
    corners += [(left - width, top), (right, top), (left, top - height), (left, bottom)]
    return [
        Rect(
            x=max(0, min(x, size[0] - width)), y=max(0, min(y, size[1] - height)), width=width, height=height
        )
        for x, y in corners
    ]


def _cost(place: Rect, box: Rect, taken: list[Rect], others: list[Rect], ink: Image.Image) -> tuple[int, ...]:
    """Worst is to hide another label, then to pass for another box's, then to hide text."""
    near = (label for label in taken if abs(label.y - place.y) < place.height)
    hidden = sum(shared.width * shared.height for label in near if (shared := place.intersection(label)))
    reach = place if box.holds(place) else _grown(place, 8)
    is_doubtful = any(other.intersection(reach) for other in others)
    return hidden, is_doubtful, ink.crop(_grown(place, -2).edges).histogram()[255] // 8


def _grown(box: Rect, by: int) -> Rect:
    return Rect(x=box.x - by, y=box.y - by, width=box.width + 2 * by, height=box.height + 2 * by)


def _corners(box: Rect) -> tuple[int, int, int, int]:
    return box.x, box.y, box.x + box.width - 1, box.y + box.height - 1
