"""Text documents. A part is `body`, `caret`, `table:NAME`, or `Header:` or `Footer:` and a page style."""

import contextlib

from . import markdown, offsets
from .base import Document, Json, Refusal, Services, Uno, emphasis_of, range_name

_FEW_TABLES = 10


class Writer(Document):
    def __init__(self, office: Services, view: Uno) -> None:
        super().__init__(office, view)
        # These last as long as the document, and each object that crosses the pipe takes milliseconds.
        model = self.model
        self._body, self._tables = model.Text, model.TextTables
        self._page_styles = model.StyleFamilies.getByName("PageStyles")
        self._extras = model.Footnotes, model.Endnotes, model.DrawPage

    def describe(self, in_view: list[int] | None, thorough: bool) -> Json | None:
        if not hasattr(self.view, "ViewCursor"):
            return None
        caret = self._caret()
        holder = caret and caret.Text
        style = (caret and caret.PageStyleName) or "Standard"
        page = self._page_styles.getByName(style)
        texts = {f"{kind}:{style}": _margin(kind, page) for kind in ("Header", "Footer")}
        fields = [
            _field(part, part.partition(":")[0], text, caret if text and text == holder else None)
            for part, text in texts.items()
        ]
        is_in_body = not holder or holder == self._body
        if not (is_in_body or any(each["focused"] for each in fields)):
            fields.append(_field("caret", _name_of(caret), holder, caret))
        names = self._tables.ElementNames
        is_sized = thorough or len(names) <= _FEW_TABLES
        tables = [
            {
                "part": f"table:{name}",
                "name": name,
                "filled": _size_of(self._tables.getByName(name)) if is_sized else None,
            }
            for name in names
        ]
        has_more = any(each.Count for each in self._extras) or self._has_other_margins(page)
        has_more = has_more or (names and offsets.starts_with_a_table(self._body))
        return {
            "part": "body",
            "selection": (is_in_body and caret and _selected(caret)) or None,
            **(_look_of(caret) if caret and is_in_body else {}),
            "value": self._body.String if self.view.PageCount == 1 else None,
            "is_elsewhere": not is_in_body,
            "is_partial": bool(has_more),
            "fields": fields,
            "tables": tables,
        }

    def _caret(self) -> Uno:
        """None while a picture or a shape is selected."""
        with contextlib.suppress(Exception):
            caret = self.view.ViewCursor
            return caret if caret.getText() else None
        return None

    def _has_other_margins(self, page: Uno) -> bool:
        is_shared = page.FirstIsShared and page.HeaderIsShared and page.FooterIsShared
        return bool(self.view.PageCount > 1 or (not is_shared and (page.HeaderIsOn or page.FooterIsOn)))

    def _text(self, part: str) -> Uno:
        kind, _, style = part.partition(":")
        if kind == "caret":
            return self.view.ViewCursor.Text
        return self._body if kind == "body" else _margin(kind, self._page_styles.getByName(style))

    def text(self, part: str) -> tuple[str, int, int]:
        """With the ends of its selection."""
        text, caret = self._text(part), self._caret()
        if not text:
            return "", 0, 0
        content, base = text.String, None
        if caret:
            is_own = caret.Text == text
            base = 0 if is_own else offsets.offset_of_cell(text, caret.Cell) if caret.Cell else None
        if base is None:
            return content, len(content), len(content)
        start = base + offsets.offset_in(caret.Text, caret.Start)
        return content, start, start + len(_selected(caret))

    def select(self, part: str, start: int, end: int) -> None:
        if text := self._text(part):
            self.view.select(offsets.range_at(text, start, end))
            super().focus(part)

    def focus(self, part: str) -> None:
        text, caret = self._text(part), self._caret()
        if text and not (caret and caret.Text == text):
            self.view.select(text.End)
        super().focus(part)

    def replace(self, part: str, edges: list[int] | None, content: str) -> None:
        with self._editing():
            if not self._text(part):
                kind, _, style = part.partition(":")
                setattr(self._page_styles.getByName(style), f"{kind}IsOn", True)
            text = self._text(part)
            place = offsets.range_at(text, *edges) if edges else _whole(text)
            _check_unprotected(place)
            _put(place if edges else text, content)

    def markdown(self, part: str) -> str | None:
        if part != "body":
            return None
        return markdown.of_text(self.office.export(self.model, "OpenDocument Text Flat XML"))

    def _table(self, part: str) -> Uno:
        name = part.partition(":")[2]
        if not self._tables.hasByName(name):
            raise Refusal("gone", f"there is no table {name!r}")
        return self._tables.getByName(name)

    def cells(self, part: str, edges: list[int]) -> list[Json]:
        table, (left, top, right, bottom), caret = self._table(part), edges, self._caret()
        _cell_at(table, left, top, must_be=True)
        cells = [_cell_at(table, x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        own = caret and caret.Cell
        return [
            {
                "text": cell.String if cell else "",
                "only_text": True,
                "states": ["focused"] * bool(cell and cell == own),
            }
            for cell in cells
        ]

    def select_cells(self, part: str, edges: list[int]) -> None:
        table = self._table(part)
        first, last = (_cell_at(table, x, y, must_be=True) for x, y in (edges[:2], edges[2:]))
        self.view.select(first.End if first == last else table.getCellRangeByPosition(*edges))
        super().focus(part)

    def write(self, part: str, edges: list[int], entries: list[Json]) -> None:
        """Rows are added as they are needed, as Tab adds them for a person."""
        table = self._table(part)
        rows = table.Rows.Count
        for entry in entries:
            cell = _cell_at(table, entry["column"], min(entry["row"], rows - 1), must_be=True)
            _check_unprotected(_whole(cell))
        with self._editing():
            if edges[3] >= rows:
                table.Rows.insertByIndex(rows, edges[3] + 1 - rows)
            for entry in entries:
                cell = table.getCellByPosition(entry["column"], entry["row"])
                if cell.String != entry["text"]:
                    _put(cell, entry["text"])


def _put(place: Uno, content: str) -> None:
    """Over a range or a whole text. A line feed would only break the line, and not start a paragraph."""
    text = place.Text
    if place == text:
        text.setString("")
        place = _whole(text)
    text.insertString(place, content.replace("\n", "\r"), True)


def _selected(caret: Uno) -> str:
    """The view's own cursor gives nothing until the toolbars have followed it."""
    with contextlib.suppress(Exception):
        return str(caret.Text.createTextCursorByRange(caret).String)
    return ""


def _whole(text: Uno) -> Uno:
    cursor = text.createTextCursor()
    cursor.gotoStart(False)
    cursor.gotoEnd(True)
    return cursor


def _check_unprotected(place: Uno) -> None:
    if any(holder and holder.IsProtected for holder in (place.TextSection, place.Cell)):
        raise Refusal("locked", "that part of the document is protected")


def _cell_at(table: Uno, column: int, row: int, must_be: bool = False) -> Uno:
    """A row with merged cells has fewer."""
    with contextlib.suppress(Exception):
        return table.getCellByPosition(column, row)
    if must_be:
        raise Refusal("absent", f"{table.Name} has no cell {range_name(column, row, column, row)}")
    return None


def _size_of(table: Uno) -> str:
    columns = {name.rstrip("0123456789") for name in table.CellNames if "." not in name}
    return range_name(0, 0, max(len(columns), 1) - 1, table.Rows.Count - 1)


def _name_of(caret: Uno) -> str:
    if caret.Cell:
        return f"{caret.TextTable.Name}.{caret.Cell.CellName}"
    return caret.TextFrame.Name if caret.TextFrame else "Note" if caret.Footnote or caret.Endnote else "Text"


def _look_of(caret: Uno) -> dict[str, str]:
    is_listed = caret.NumberingIsNumber and not caret.OutlineLevel
    return {
        "style": "" if caret.ParaStyleName == "Standard" else caret.ParaStyleName or "",
        "format": " ".join(filter(None, [emphasis_of(caret), "list" * bool(is_listed)])),
    }


def _margin(kind: str, page: Uno) -> Uno:
    return getattr(page, f"{kind}Text") if getattr(page, f"{kind}IsOn") else None


def _field(part: str, name: str, text: Uno, caret: Uno) -> Json:
    own = {"selection": _selected(caret) or None, **_look_of(caret)} if caret else {}
    return {"part": part, "name": name, "value": text.String if text else "", "focused": bool(caret), **own}
