"""A page at one moment as a tree of lines, and those lines as the session takes them."""

import contextlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ....model.choosing import row_of
from ....model.elements import Element, Gap, Omitted, View
from ....model.geometry import Rect
from ....model.lines import SHOWN_CHARS, caption, cut
from ....model.matching import Node
from ..pages.connection import Gone, Interrupted
from ..pages.document import Document, Reading
from ..pages.pdf import Pdf
from ..pages.refs import Part, Place, Refs
from ..pages.script import ElementScript
from ..pages.tab import Tab
from .request import Want, read

_DEEPEST_SHOWN = 12
_ATTEMPTS = 10
"""Each redirect replaces the document that is being read."""


@dataclass(slots=True, eq=False, kw_only=True)
class Line(Node):
    """The top of a tree is the page itself, and has no place."""

    place: Place | None = None
    area: list[float] | None = None
    side: str | None = None
    """Where it lies, if not on screen."""
    is_counted: bool = False
    """The page has counted it already, with the rows that its list has not drawn."""
    suggests: bool = False
    has_ref: bool = False
    is_canvas: bool = False
    noisy: bool = False
    """It lies in a region that keeps changing by itself."""
    in_new_feed: bool = False
    """It lies in one that the last input has set going."""
    inferred: bool = False
    """Only a class says that it is selected, or whether it is checked."""
    parts: list[int] = field(default_factory=list)
    """Those that it lies in and that were not read whole."""
    selection_start: int = 0
    toggles: bool = False
    """A press adds it to a choice, or takes it away."""
    floats: bool = False
    level: int = 0
    """Greater for an item that lies deeper in its tree, or a heading in the page's outline."""
    is_part: bool = False
    """No snapshot lists it, as none does the cross on a tag."""
    unread: dict[str, int] | None = None
    """About how many lines in it were not read, by side."""

    @property
    def row(self) -> Self | None:
        return row_of(self)

    @property
    def document(self) -> Document:
        assert self.place
        assert isinstance(self.place.part, Document)
        return self.place.part

    @property
    def script(self) -> ElementScript:
        return self.document.script.on(self.place.id if self.place else None, str(self))

    def part(self, part_id: int | None) -> "Line | None":
        place = self.place and part_id and replace(self.place, id=part_id)
        return Line(role="button", name=self.name, place=place, is_part=True) if place else None

    def __str__(self) -> str:
        return caption(Element(id=0, role=self.role, name=cut(self.name, 100)))


class Snapshot:
    def __init__(self, tab: Tab, refs: Refs, reading: Reading | None) -> None:
        self.tab = tab
        self.prompt = tab.prompt
        self.document = reading.document if reading else None
        self.stamp = f"{reading.document.number} {reading.page['scroll']}" if reading else None
        self.scope = tab.scope()
        self.root = Line(role="page", name=tab.title, ref=tab.ref, attributes=tab.facts())
        self.lines: dict[int, Line] = {}
        self.focus: Line | None = None
        self.gaps: list[Gap] = []
        self.is_noisy = False
        self.busy_count = 0
        self.loader_count = 0
        self.has_empty_main = False
        self.is_full = False
        """It stopped at the most lines that are read at once."""
        self.timer_ms: dict[Document, float] = {}
        """How long the timers that input has set will yet take."""
        self.field_counts: dict[Document, int] = {}
        """How many fields have come up in each so far."""
        self._change_counts: dict[Document, int] = {}
        self.refs = refs
        self._unread: Counter[str] = Counter()
        self._failure = tab.result if isinstance(tab.result, str) else None
        if reading and not self._failure:
            self._add_reading(reading, self.root, (0, 0, 1))
            self._add_lines(tab.tools, tab.tools.lines(), self.root, (0, 0, 1))
        if self.prompt:
            lines = self._add_lines(self.prompt, self.prompt.lines(), self.root, (0, 0, 1))
            self.focus = lines.get(self.prompt.focus)
        elif self._failure:
            self.gaps.append(Gap(reason="not_answering", detail=f"{tab.ref} failed to load"))

    @classmethod
    async def take(cls, tab: Tab, refs: Refs, want: Want = Want()) -> Self:  # noqa: B008
        for _ in range(_ATTEMPTS):
            if tab.ending:
                break
            if tab.prompt:
                return cls(tab, refs, tab.reading)
            with contextlib.suppress(Gone, Interrupted):
                tab.reading = reading = await read(await tab.live_document(), want)
                tab.title, tab.url = reading.page["title"], reading.page["url"]
                # A pop-up has loaded before its requests can be heard.
                if reading.page["status"] >= 400:
                    tab.traffic.note_page(tab.url.partition("#")[0], reading.page["status"])
                return cls(tab, refs, reading)
            want = replace(want, given=None)
        raise tab.not_found()

    def _add_reading(self, reading: Reading, parent: Line, origin: tuple[float, float, float]) -> None:
        page = reading.page
        if pdf := reading.document.pdf:
            self._add_pdf(pdf, reading, parent, origin)
        lines = self._add_lines(reading.document, page["lines"], parent, origin)
        self._unread.update(page["omitted"])
        self.root.area = self.root.area or [0, 0, *page["size"]]
        self.focus = lines.get(page.get("focus", 0), self.focus)
        self._note_coverage(reading.document, page)
        left, top, scale = origin
        for facts in page["lines"]:
            if inner := reading.frames.get(facts["id"]):
                frame = facts["frame"]
                inner_origin = left + frame["x"] * scale, top + frame["y"] * scale, scale * frame["scale"]
                self._add_reading(inner, lines[facts["id"]], inner_origin)
            elif "frame" in facts:
                lines[facts["id"]].states.append("busy")
                detail, key = (
                    f"a frame of {self.tab.ref} could not be read",
                    Place(self.tab, reading.document, facts["id"]).key,
                )
                self.gaps.append(Gap(reason="not_answering", detail=detail, part=key))

    def _add_pdf(self, pdf: Pdf, reading: Reading, parent: Line, origin: tuple[float, float, float]) -> None:
        listed, unread = pdf.lines(reading.is_searched, [0, 0, *reading.page["size"]])
        self._add_lines(pdf, listed, parent, origin)
        self._unread["below"] += unread
        part = _part_key(pdf, 0)
        if pdf.error or (unread and reading.is_searched):
            detail = pdf.error.failure.message if pdf.error else "the PDF has more than can be searched"
            self.gaps.append(Gap(reason="limit", detail=detail, part=part))
        elif not all(pdf.pages):
            self.gaps.append(
                Gap(reason="pixels", detail="a page of the PDF has no text, and may be a scan", part=part)
            )

    def _note_coverage(self, document: Document, page: dict[str, Any]) -> None:
        self.is_noisy |= page["is_noisy"]
        self.busy_count += page["busy_count"]
        self.loader_count += page["loader_count"]
        self.has_empty_main |= page["has_empty_main"]
        self.is_full |= page["is_full"]
        self.field_counts[document] = page["field_count"]
        self._change_counts[document] = page["change_count"]
        if page["timer_ms"]:
            self.timer_ms[document] = page["timer_ms"]
        for part in page["parts"]:
            self.gaps.append(
                Gap(reason=part["reason"], detail=part["detail"], part=_part_key(document, part["id"]))
            )
        if page["is_full"] or page["is_too_deep"]:
            detail = f"{self.tab.ref} has more than can be read at once"
            self.gaps.append(Gap(reason="limit", detail=detail, part=_part_key(document, 0)))
        if page["parsing"]:
            self.gaps.append(Gap(reason="not_answering", detail=f"{self.tab.ref} is still loading"))

    def take_feeds_for_noise(self) -> None:
        """For the next action, which has not started them."""
        for line in self.lines.values():
            line.noisy |= line.in_new_feed

    def has_changed_since(self, earlier: Self) -> bool:
        """In any way that is not ambient, whether or not a line shows it."""
        return any(
            count > earlier._change_counts.get(own, count) for own, count in self._change_counts.items()
        )

    def _add_lines(
        self, part: Part, listed: list[dict[str, Any]], parent: Line, origin: tuple[float, float, float]
    ) -> dict[int, Line]:
        left, top, scale = origin
        is_behind = parent.behind or (self.prompt is not None and part is not self.prompt)
        path, lines = [parent], {}
        for facts in listed:
            place, area = Place(self.tab, part, facts["id"]), facts.get("area")
            del path[facts["depth"] + 1 :]
            line = Line(
                place=place,
                ref=self.refs.given(place),
                parent=path[-1],
                states=list(facts.get("states", [])),
                attributes=dict(facts.get("attributes", {})),
                area=area
                and [left + area[0] * scale, top + area[1] * scale, area[2] * scale, area[3] * scale],
                behind=is_behind or facts.get("behind", False),
                parts=[_part_key(part, own) for own in facts.get("inside", ())],
                **{key: facts[key] for key in _AS_GIVEN if key in facts},
            )
            if (length := len(line.value or "")) > SHOWN_CHARS or (length := len(line.name)) > SHOWN_CHARS:
                line.attributes["length"] = str(length)
            path[-1].children.append(line)
            path.append(line)
            lines[place.id] = self.lines[place.key] = line
        return lines

    def at(self, place: Place | None) -> Line | None:
        return self.lines.get(place.key) if place else None

    def line_of(self, near: Line) -> Callable[[int], Line | None]:
        """By their numbers in the document of that line."""
        return lambda line_id: self.at(near.place and replace(near.place, id=line_id))

    @staticmethod
    def part_id(key: int) -> int:
        return -key & 0xFFFF_FFFF

    def modal(self) -> Line | None:
        return next(
            (line for line in self.lines.values() if "modal" in line.states and not line.behind), None
        )

    def export(self, line: Line, depth: int = 0, with_ref: bool = True, **extra: Any) -> Element:
        assert line.place
        if with_ref and line.has_ref:
            line.ref = self.refs.give(line.place, line.parts)
        is_cut, row = "length" in line.attributes, line.row
        return Element(
            id=line.place.key,
            ref=line.ref if line.has_ref else None,
            role=line.role,
            name=cut(line.name),
            value=line.value and cut(line.value),
            states=line.states,
            # A cell with a text is known by that, though its column finds it too.
            attributes={
                key: cut(value) for key, value in line.attributes.items() if key != "column" or not line.name
            },
            depth=min(depth, _DEEPEST_SHOWN),
            row=row and cut(row.name),
            digest=hash((line.name, line.value)) if is_cut else None,
            selection_start=line.selection_start,
            ambient=line.ambient or line.noisy,
            inferred=line.inferred,
            behind=line.behind,
            # Or each would be a deep copy of its default.
            **{"actions": [], "inside": []} | extra,
        )

    def export_found(self, line: Line, **extra: Any) -> Element:
        """The page itself may be what a pattern found."""
        if not line.place:
            return Element(
                id=0, ref=line.ref, role="page", name=self.scope.title, attributes=self.scope.attributes
            )
        lineage = [(each.place, each.parts) for each in [line, *line.ancestors()] if each.place]
        inside = {key for place, parts in lineage for key in (place.key, _part_key(place.part, 0), *parts)}
        return self.export(line, inside=sorted(inside), **extra)

    def view(self, root: Line | None = None, offscreen: bool = False) -> View:
        elements, omitted = [], self._unread.copy() if not root else Counter[str]()
        stack = [(root, 0)] if root else [(line, 0) for line in reversed(self.root.children)]
        while stack:
            line, depth = stack.pop()
            is_shown = line is root or not (line.folded or line.closed)
            if is_shown and line.side and not offscreen:
                omitted[line.side] += not (line.behind or (line.is_counted and not root))
            elif is_shown:
                elements.append(self.export(line, depth))
            stack += [(child, depth + is_shown) for child in reversed(line.children)]
        if root and not offscreen:
            omitted.update(root.unread)
        empty = None if elements else self._why_empty(omitted.total())
        whole = not (root or offscreen)
        return View(scope=self.scope, elements=elements, omitted=Omitted(**omitted), whole=whole, empty=empty)

    def _why_empty(self, omitted: int) -> str:
        if self._failure:
            return f"it failed to load ({self._failure})"
        if omitted:
            return "nothing is on this part of the page"
        causes = (gap.detail for gap in self.gaps if gap.reason in ("not_answering", "limit"))
        return (
            next(causes, None)
            or "it shows no text and no control, only pixels; if it is starting, wait for what you expect"
        )


def _part_key(document: Part, part_id: int) -> int:
    """Apart from the keys of lines. Part 0 is the whole document."""
    return -(document.number << 32 | part_id)


def bounds_of(line: Line) -> Rect | None:
    return (line.area and Rect(**dict(zip(Rect.model_fields, map(round, line.area), strict=True)))) or None


_AS_GIVEN = """role name value side kind suggests has_ref is_canvas is_caption folded closed ambient
    steady noisy popup inferred selection_start unread toggles floats level is_counted in_new_feed""".split()  # noqa: SIM905
"""What the page script calls as a line does."""
