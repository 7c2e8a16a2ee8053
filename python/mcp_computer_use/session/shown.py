"""What the caller has been shown."""

from collections import Counter, OrderedDict, defaultdict

from cachetools import LRUCache

from ..model.diff import facts_of, has_modal
from ..model.elements import Element, View
from ..model.errors import ComputerError
from ..model.matching import CELL_SEPARATOR
from ..model.results import Changes, Result
from ..model.roles import FIELDS
from ..model.surface import Fingerprint

_REFS_KEPT = 20_000
_VIEWS_KEPT = 16


class Shown:
    def __init__(self) -> None:
        self._fingerprints: OrderedDict[str, Fingerprint] = OrderedDict()
        self._lines = LRUCache[int, Element](_REFS_KEPT)
        """With or without a ref, each as the last reply to hold it has told it."""
        self._forgotten = Counter[str]()
        """The highest number of each kind of ref that has been dropped."""
        self._views: dict[str, dict[object, View]] = {}
        self._covered = LRUCache[str, list[Element]](_VIEWS_KEPT)
        """What lay behind a scope's modal dialog, before changes there that were only counted."""
        self._heirs: dict[str, str] = {}
        """For a ref whose element was drawn anew, that of the new one."""

    def note(self, result: Result) -> None:
        rows = {ref: row for changes in result.changes for ref, row in self._rows_after(changes).items()}
        for element in result.elements():
            self._lines[element.id] = element
            if element.ref:
                self._fingerprints[element.ref] = Fingerprint.of(element)
                self._fingerprints.move_to_end(element.ref)
                self._heirs.pop(element.ref, None)
        for ref, row in rows.items():
            self._fingerprints[ref] = self._fingerprints[ref].model_copy(update={"row": row})
        for scope in result.closed:
            self._views.pop(scope.ref, None)
        while len(self._fingerprints) > _REFS_KEPT:
            self._heirs.pop(oldest := self._fingerprints.popitem(last=False)[0], None)
            kind, _, number = oldest.partition("_")
            self._forgotten[kind] = max(self._forgotten[kind], int(number))

    def _rows_after(self, changes: Changes) -> dict[str, str | None]:
        """A changed line does not tell its row, so it keeps the old one, unless that is shown as edited."""
        known = self._fingerprints
        changed = [change.element for change in changes.lines if change.kind == "changed"]
        rows = {each.ref: known[each.ref].row for each in changed if each.ref and each.ref in known}
        entries = [change for change in changes.lines if change.element.role in ("row", "listitem")]
        edited = [change.element.name for change in entries if self._is_renamed(change.element)]
        # Where several change at once, or one leaves, entries may have moved up into the elements of others.
        is_edit = len(edited) == 1 and all(change.kind == "changed" for change in entries)
        view = self.view(changes.scope.ref)
        for element in view.elements if view and is_edit and not changes.late else []:
            if element.ref and element.ref in known and element.row in edited:
                rows[element.ref] = element.row
        return rows

    def note_edits(self, before: View, after: View, target: Element | None) -> None:
        """A row stays the same when only its fields change, if its other cells tell it from the rest.

        With no other cells, it does when only the action's target has changed.
        """
        if {each.row for each in before.elements} == {each.row for each in after.elements}:
            return
        was, now = _row_labels(before), _row_labels(after)
        if rows := _rows_of_the_only_edit(before, after, target):
            was[rows[0]] = now[rows[1]] = ()
        for element in after.elements:
            if element.ref and element.row in now and (known := self._fingerprints.get(element.ref)):
                row = element.row if was.get(known.row or "") == now[element.row] else known.row
                self._fingerprints[element.ref] = known.model_copy(update={"row": row})

    def _is_renamed(self, element: Element) -> bool:
        was = self._fingerprints.get(element.ref or "")
        return was is None or was.name != element.name

    def pass_on(self, old: Element, new: Element) -> None:
        """For an element that a reply gives as being the one that it has shown before."""
        if old.ref and new.ref and old.ref != new.ref:
            self._heirs.pop(new.ref, None)
            self._heirs[old.ref], self._fingerprints[new.ref] = new.ref, Fingerprint.of(new)
            self._fingerprints.move_to_end(old.ref)

    def note_present(self, view: View) -> None:
        """What was only hidden, as on another tab, has its ref back."""
        for element in view.elements if self._heirs else []:
            self._heirs.pop(element.ref or "", None)

    def current(self, ref: str) -> str:
        """The ref that its element has now."""
        if (heir := self._heirs.get(ref)) is None:
            return ref
        while heir in self._heirs:
            heir = self._heirs[heir]
        self._fingerprints.move_to_end(ref)
        return heir

    def is_news(self, element: Element) -> bool:
        return self._fingerprints.get(element.ref or "") != Fingerprint.of(element)

    def has_told(self, element: Element) -> bool:
        told = self._lines.get(element.id)
        return told is not None and facts_of(told) == facts_of(element)

    def last_seen(self, ref: str) -> Fingerprint | None:
        return self._fingerprints.get(ref)

    def fingerprint(self, ref: str) -> Fingerprint:
        if ref not in self._fingerprints:
            kind, _, number = ref.partition("_")
            if int(number) <= self._forgotten[kind]:
                raise ComputerError("STALE_ELEMENT", f"{ref} was shown too long ago", "observe again")
            raise ComputerError(
                "ELEMENT_NOT_FOUND", f"no reply has shown {ref}", "observe, then use a ref from there"
            )
        return self._fingerprints[ref]

    def view(self, scope: str, part: object = None) -> View | None:
        """`part` tells a narrowed or widened view from the plain one."""
        return self._views.get(scope, {}).get(part)

    def note_counted(self, old: View) -> None:
        covered = [each for each in old.elements if each.behind] or old.elements
        self._covered.setdefault(old.scope.ref, covered)

    def before_counting(self, view: View) -> View:
        """The view, with what is behind its modal dialog as it was last told."""
        if not (has_modal(view) and (covered := self._covered.pop(view.scope.ref, None))):
            return view
        front = [each for each in view.elements if not each.behind]
        return view.model_copy(update={"elements": covered + front})

    def keep(self, view: View, part: object = None) -> None:
        """A scope that ends by itself is never heard of again, so only the latest are kept."""
        if part is None and not has_modal(view):
            self._covered.pop(view.scope.ref, None)
        parts = self._views.pop(view.scope.ref, {}) | {part: view}
        if len(parts) > _VIEWS_KEPT:
            del parts[next(key for key in parts if key is not None)]
        self._views[view.scope.ref] = parts
        if len(self._views) > _VIEWS_KEPT:
            del self._views[next(iter(self._views))]


def _rows_of_the_only_edit(before: View, after: View, target: Element | None) -> tuple[str, str] | None:
    """The name that the target's row had, and has now."""
    was = {each.id: each for each in before.elements if each.role in FIELDS}
    edited = [each for each in after.elements if each.id in was and each.value != was[each.id].value]
    if not (target and [each.id for each in edited] == [target.id]):
        return None
    old, new = was[target.id], edited[0]
    return (old.row, new.row) if old.row and new.row and _other_cells(old) == _other_cells(new) else None


def _other_cells(field: Element) -> list[str]:
    return [cell for cell in (field.row or "").split(CELL_SEPARATOR) if cell not in ("", field.value)]


def _row_labels(view: View) -> dict[str, tuple[str, ...]]:
    """Each row's cells that are not its fields' values, if no other row has the same."""
    typed = defaultdict[str | None, set[str]](set)
    for field in (each for each in view.elements if each.role in FIELDS):
        typed[field.row].update((field.value or "").split())
    labels = [
        (row, tuple(cell for cell in row.split(CELL_SEPARATOR) if not set(cell.split()) <= typed[row]))
        for row in (each.name for each in view.elements if each.role == "row")
    ]
    counts = Counter(label for _, label in labels)
    return {row: label for row, label in labels if label and counts[label] == 1}
