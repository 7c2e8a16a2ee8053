"""What all kinds of document share. Each public method of one is a request that the runtime may make."""

import contextlib
from collections.abc import Iterator
from typing import Any, Protocol

Uno = Any
Json = dict[str, Any]

_BOLD = 150
_UNDO_TITLE = "Input"


class Refusal(Exception):
    """Its kind and its reason. Nothing has been changed."""


class Services(Protocol):
    def service(self, name: str) -> Uno: ...

    def dispatch(self, view: Uno, command: str) -> None: ...

    def context_of(self, view: Uno) -> str: ...

    def export(self, model: Uno, filter_name: str) -> bytes: ...


class Document:
    def __init__(self, office: Services, view: Uno) -> None:
        self.office, self.view, self.model, self.frame = office, view, view.Model, view.Frame

    def is_open(self) -> bool:
        """A reload or a print preview puts another view in its frame."""
        with contextlib.suppress(Exception):
            return bool(self.frame.Controller == self.view)
        return False

    def describe(self, in_view: list[int] | None, thorough: bool) -> Json | None:
        """The parts of the document. `in_view` has the edges of the cells on screen."""
        raise NotImplementedError

    def markdown(self, part: str) -> str | None:
        return None

    def press(self, part: str) -> None:
        raise Refusal("unsupported", "it cannot be pressed")

    def focus(self, part: str) -> None:
        self.frame.ComponentWindow.setFocus()

    def undo(self, part: str) -> None:
        self.model.UndoManager.undo()

    @contextlib.contextmanager
    def _editing(self) -> Iterator[None]:
        """One step of Undo. UNO would edit a document that a person cannot."""
        if self.model.isReadonly():
            raise Refusal("locked", "the document is open read-only")
        self.model.UndoManager.enterUndoContext(_UNDO_TITLE)
        try:
            yield
        finally:
            self.model.UndoManager.leaveUndoContext()


def emphasis_of(text: Uno) -> str:
    """Such as `bold italic`. What only a part of the text has is left out."""
    names = {"bold": "CharWeight", "italic": "CharPosture", "underline": "CharUnderline"}
    states = dict(zip(names, text.getPropertyStates(tuple(names.values())), strict=True))
    is_on = {
        "bold": (text.CharWeight or 0) >= _BOLD,
        "italic": getattr(text.CharPosture, "value", "NONE") != "NONE",
        "underline": bool(text.CharUnderline),
    }
    return " ".join(word for word in names if is_on[word] and states[word].value != "AMBIGUOUS_VALUE")


def column_name(column: int) -> str:
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def range_name(left: int, top: int, right: int, bottom: int) -> str:
    first, last = f"{column_name(left)}{top + 1}", f"{column_name(right)}{bottom + 1}"
    return first if first == last else f"{first}:{last}"
