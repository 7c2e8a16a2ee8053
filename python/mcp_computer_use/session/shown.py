"""What the caller has been shown."""

from ..model.elements import View
from ..model.errors import ComputerError
from ..model.results import Changes, Result
from ..model.surface import Fingerprint


class Shown:
    def __init__(self) -> None:
        self._fingerprints: dict[str, Fingerprint] = {}
        self._views: dict[str, dict[object, View]] = {}

    def note(self, result: Result) -> None:
        for element in result.elements():
            if element.ref:
                self._fingerprints[element.ref] = Fingerprint(
                    role=element.role, name=element.name, row=element.row
                )
        for changes in result.changes:
            self._note_rows(changes)
        for scope in result.closed:
            self._views.pop(scope.ref, None)

    def _note_rows(self, changes: Changes) -> None:
        """A row that is shown with new text is shown as the row of all that it holds."""
        rows = {change.element.name for change in changes.lines if change.kind == "changed"}
        view = self.view(changes.scope.ref)
        for element in view.elements if view and not changes.late else []:
            if element.ref and element.row in rows and (was := self._fingerprints.get(element.ref)):
                self._fingerprints[element.ref] = was.model_copy(update={"row": element.row})

    def fingerprint(self, ref: str) -> Fingerprint:
        if ref not in self._fingerprints:
            raise ComputerError(
                "ELEMENT_NOT_FOUND", f"no reply has shown {ref}", "observe, then use a ref from there"
            )
        return self._fingerprints[ref]

    def view(self, scope: str, part: object = None) -> View | None:
        """`part` tells a narrowed or widened view from the plain one."""
        return self._views.get(scope, {}).get(part)

    def keep(self, view: View, part: object = None) -> None:
        self._views.setdefault(view.scope.ref, {})[part] = view
