"""A flat OpenDocument file as Markdown. Exporting is many times faster than asking for each paragraph."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_MARKS = {
    "**": ("font-weight", "bold|[6-9]00"),
    "*": ("font-style", "italic|oblique"),
    "~~": ("text-line-through-style", "(?!none).+"),
}
_UNSEEN = {
    "tracked-changes",
    "notes",
    "forms",
    "binary-data",
    "hidden-text",
    "hidden-paragraph",
    "desc",
    "number",
}
_MARGINS = re.compile(r"(header|footer)(?:-(left|first))?")
_MOST_REPEATS = 1_000


class _Run(NamedTuple):
    text: str
    marks: tuple[str, ...] = ()


def of_text(flat: bytes) -> str:
    reader = _Reader(flat)
    body = reader.blocks(reader.body)
    margins = reader.margins()
    headers, footers = (
        [line for line in margins if line.startswith(kind)] for kind in ("[Header", "[Footer")
    )
    return _joined([headers, body, reader.asides, footers])


def of_slides(flat: bytes) -> str:
    reader, slides = _Reader(flat), []
    for number, page in enumerate(reader.body.findall("page"), 1):
        title = page.find("*[@class='title']")
        heading = " ".join(reader.blocks(title)) if title is not None else ""
        is_hidden = reader.property(page, "drawing-page", "visibility") == "hidden"
        lines = [f"# Slide {number}{' (hidden)' * is_hidden}{f': {heading}' * bool(heading)}"]
        lines += [line for shape in page if shape is not title for line in reader.block(shape)]
        notes = page.find("notes/*[@class='notes']")
        if notes is not None and (said := "\n".join(reader.blocks(notes))):
            lines.append(f"[Notes] {said}")
        slides.append(lines)
    return _joined([*slides, reader.asides])


def _joined(sections: list[list[str]]) -> str:
    return "\n\n".join(text for lines in sections if (text := "\n".join(lines).strip("\n")))


class _Reader:
    def __init__(self, flat: bytes) -> None:
        self.root = ElementTree.fromstring(flat)
        for element in self.root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
        self.body = self.root.findall("body/*")[0]
        self.asides: list[str] = []
        """Notes, comments and frames, which follow the text."""
        self._styles = {(each.get("family"), each.get("name")): each for each in self.root.iter("style")}
        self._automatic = set(self.root.findall("automatic-styles/style"))
        self._lists = {each.get("name"): each for each in self.root.iter("list-style")}
        self._counts: dict[tuple[str | None, int], int] = {}

    def _lineage(self, element: Element, family: str) -> Iterator[Element]:
        name, seen = element.get("style-name"), set()
        while name not in seen and (style := self._styles.get((family, name))) is not None:
            yield style
            seen.add(name)
            name = style.get("parent-style-name")

    def property(self, element: Element, family: str, name: str) -> str | None:
        """What a paragraph's named style gives all of its text, such as a heading's bold, is no emphasis."""
        styles = (
            each for each in self._lineage(element, family) if family == "text" or each in self._automatic
        )
        return next((value for style in styles for part in style if (value := part.get(name))), None)

    def margins(self) -> list[str]:
        pages = {page.get("name"): page for page in self.root.iter("master-page")}
        used = {style.get("master-page-name") for style in self._automatic} | {"Standard"}
        used |= {page.get("next-style-name") for name, page in pages.items() if name in used}
        lines = []
        for margin in (each for name, page in pages.items() if name in used for each in page):
            kind = _MARGINS.fullmatch(margin.tag)
            if kind and margin.get("display") != "false" and (text := "\n".join(self.blocks(margin))):
                lines.append(f"[{kind[1].title()}{f', {kind[2]} page' * bool(kind[2])}] {text}")
        return list(dict.fromkeys(lines))

    def blocks(self, holder: Element) -> list[str]:
        return [line for child in holder for line in self.block(child)]

    def block(self, element: Element) -> list[str]:
        match element.tag:
            case "p" | "h":
                is_title = any(each.get("name") == "Title" for each in self._lineage(element, "paragraph"))
                level = int(element.get("outline-level", 1)) if element.tag == "h" else int(is_title)
                text = _marked(self._runs(element, "paragraph", ()))
                return [f"{'#' * level} {text}" if level and text else text]
            case "list":
                return self._list(element, element.get("style-name"), 1)
            case "table":
                return self._table(element)
            case "frame" if element.find("image") is not None and element.find("table") is None:
                return [
                    f"![{element.findtext('title') or element.findtext('desc') or element.get('name', '')}]"
                ]
            case "custom-shape" | "rect" | "ellipse" | "line" | "connector" | "polygon" | "path":
                return [*filter(None, self.blocks(element))]
        return [] if element.tag in _UNSEEN or element.tag.endswith("-source") else self.blocks(element)

    def _list(self, holder: Element, style: str | None, level: int) -> list[str]:
        look = self._lists.get(style, Element("")).find(f"list-level-style-number[@level='{level}']")
        is_numbered = look is not None and bool(look.get("num-format"))
        if not (holder.get("continue-list") or holder.get("continue-numbering") == "true"):
            self._counts[style, level] = int(look.get("start-value", 1)) - 1 if look is not None else 0
        lines, indent = [], "  " * (level - 1)
        for item in holder:
            mark = None
            for part in item:
                if part.tag == "list":
                    lines += self._list(part, style, level + 1)
                    continue
                if mark is None and item.tag == "list-item" and part.tag == "p":
                    count = int(item.get("start-value", self._counts.get((style, level), 0) + 1))
                    self._counts[style, level], mark = count, f"{count}. " if is_numbered else "- "
                elif mark:
                    mark = " " * len(mark)
                lines += [
                    line if part.tag == "h" else f"{indent}{mark or ''}{line}" for line in self.block(part)
                ]
        return lines

    def _table(self, table: Element) -> list[str]:
        def rows_in(holder: Element) -> Iterator[Element]:
            for child in holder:
                yield from [child] if child.tag == "table-row" else rows_in(child)

        def cell_text(cell: Element) -> str:
            return "\n".join(self.blocks(cell)).strip("\n").replace("|", "\\|").replace("\n", "<br>")

        rows = [
            [text for cell in row for text in [cell_text(cell)] * _repeats(cell, "number-columns-repeated")]
            for row in rows_in(table)
        ]
        lines = (
            [f"| {' | '.join(row)} |" for row in [*rows[:1], ["---"] * len(rows[0]), *rows[1:]]]
            if rows
            else []
        )
        return ["", *[f"[Table {name}]" for name in [table.get("name")] if name], *lines, ""]

    def _runs(self, element: Element, family: str, outer: tuple[str, ...]) -> Iterator[_Run]:
        if self.property(element, family, "display") == "none":
            return
        own = {mark: self.property(element, family, name) for mark, (name, _) in _MARKS.items()}
        marks = tuple(
            mark
            for mark, value in own.items()
            if (re.fullmatch(_MARKS[mark][1], value) if value else mark in outer)
        )
        yield _Run(_collapsed(element.text), marks)
        for child in element:
            yield from self._inline(child, marks)
            yield _Run(_collapsed(child.tail), marks)

    def _inline(self, element: Element, marks: tuple[str, ...]) -> Iterator[_Run]:
        match element.tag:
            case "s" | "tab" | "line-break":
                yield _Run(
                    {"s": " " * _repeats(element, "c"), "tab": "\t", "line-break": "\n"}[element.tag], marks
                )
            case "a" if element.find("frame") is None:
                yield _Run(f"[{_marked(self._runs(element, 'text', marks))}]({element.get('href', '')})")
            case "note":
                citation = f"[^{element.findtext('note-citation', '')}]"
                self.asides.append(f"{citation}: {self._aside(element)}")
                yield _Run(citation)
            case "annotation":
                self.asides.append(f"[Comment by {element.findtext('creator', '')}] {self._aside(element)}")
            case "frame" | "custom-shape" | "rect" | "ellipse" | "g" | "a":
                if element.find("image") is not None:
                    yield _Run(self.block(element)[0])
                elif text := self._aside(element):
                    self.asides.append(f"[Frame {element.get('name', '')}] {text}")
            case tag if tag not in _UNSEEN:
                yield from self._runs(element, "text", marks)

    def _aside(self, holder: Element) -> str:
        return "\n".join(self.blocks(holder)).strip()


def _repeats(element: Element, attribute: str) -> int:
    return min(int(element.get(attribute, 1)), _MOST_REPEATS)


def _collapsed(text: str | None) -> str:
    """The file's own white space. That of the text is in elements."""
    return re.sub(r"[ \t]*\n[ \t\n]*", "", text or "")


def _marked(runs: Iterator[_Run]) -> str:
    pieces = []
    for marks, alike in itertools.groupby((run for run in runs if run.text), key=lambda run: run.marks):
        text = "".join(run.text for run in alike)
        words = text.strip()
        pieces.append(
            text.replace(words, f"{''.join(marks)}{words}{''.join(marks[::-1])}", 1) if words else text
        )
    return "".join(pieces)
