"""Presentations. A part is `deck`, or the number under which a slide or a shape was first described."""

from collections import Counter

from . import markdown, offsets
from .base import Document, Json, Refusal, Services, Uno

_NAMES = {
    "TitleTextShape": "Title",
    "SubtitleShape": "Subtitle",
    "OutlinerShape": "Content",
    "TextShape": "Text",
}
_EDITING = ("DrawText", "OutlineText")
_LONGEST_TITLE = 200


class Impress(Document):
    def __init__(self, office: Services, view: Uno) -> None:
        super().__init__(office, view)
        self._parts: list[Uno] = []
        self._numbers: dict[Uno, int] = {}

    def _part_for(self, thing: Uno) -> str:
        if thing not in self._numbers:
            self._numbers[thing] = len(self._parts)
            self._parts.append(thing)
        return str(self._numbers[thing])

    def describe(self, in_view: list[int] | None, thorough: bool) -> Json | None:
        current = getattr(self.view, "CurrentPage", None)
        pages = list(self.model.DrawPages)
        slides = [
            {"part": self._part_for(page), "title": _title_of(page), "is_current": page == current}
            for page in pages
        ]
        return {
            "part": "deck",
            "is_partial": len(pages) > 1,
            "is_editing": self.office.context_of(self.view) in _EDITING,
            "slides": slides,
            # The master and the notes are edited in views of their own.
            "fields": self._fields(current) if current in pages else [],
        }

    def _fields(self, page: Uno) -> list[Json]:
        fields, counts = [], Counter[str]()
        for shape in page:
            kind = _kind_of(shape)
            if kind not in _NAMES and not getattr(shape, "String", ""):
                continue
            counts[name := shape.Name or _NAMES.get(kind, "Shape")] += 1
            corner, size = shape.Position, shape.Size
            area = [
                corner.X / page.Width,
                corner.Y / page.Height,
                size.Width / page.Width,
                size.Height / page.Height,
            ]
            fields.append(self._field(shape, name + f" {counts[name]}" * (counts[name] > 1)) | {"area": area})
        notes = [shape for shape in page.NotesPage if _kind_of(shape) == "NotesShape"]
        return fields + [self._field(shape, "Notes") for shape in notes[:1]]

    def _field(self, shape: Uno, name: str) -> Json:
        return {"part": self._part_for(shape), "name": name, "value": shape.String}

    def text(self, part: str) -> tuple[str, int, int]:
        content = self._parts[int(part)].String
        return content, len(content), len(content)

    def select(self, part: str, start: int, end: int) -> None:
        raise Refusal("unsupported", "UNO selects no text in a shape")

    def replace(self, part: str, edges: list[int] | None, content: str) -> None:
        shape = self._parts[int(part)]
        if self.model.isReadonly():
            raise Refusal("locked", "the document is open read-only")
        if edges and shape.String:
            offsets.range_at(shape, *edges).setString(content)
        else:
            shape.setString(content)
            for paragraph in shape.Text if _kind_of(shape) == "OutlinerShape" and content else ():
                paragraph.NumberingLevel = 0
        self.model.setModified(True)

    def markdown(self, part: str) -> str | None:
        if part != "deck":
            return None
        return markdown.of_slides(self.office.export(self.model, "OpenDocument Presentation Flat XML"))

    def press(self, part: str) -> None:
        self.view.CurrentPage = self._parts[int(part)]

    def move(self, part: str, position: int) -> None:
        """By the commands that a person has, so that Undo takes it back."""
        page = self._parts[int(part)]
        if not 1 <= position <= self.model.DrawPages.Count:
            raise Refusal("absent", f"the slides are numbered from 1 to {self.model.DrawPages.Count}")
        self.view.CurrentPage = page
        with self._editing():
            for _ in range(abs(position - page.Number)):
                self.office.dispatch(self.view, "MovePageUp" if position < page.Number else "MovePageDown")


def _kind_of(shape: Uno) -> str:
    kind: str = shape.ShapeType.rpartition(".")[2]
    return kind


def _title_of(page: Uno) -> str:
    """Or else its first text box's words."""
    shapes = [(_kind_of(shape), shape) for shape in page]
    titles = (shape for wanted in ("TitleTextShape", "TextShape") for kind, shape in shapes if kind == wanted)
    return next((" ".join(shape.String.split())[:_LONGEST_TITLE] for shape in titles), "")
