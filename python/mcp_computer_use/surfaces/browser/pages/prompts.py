"""Dialogs that the browser draws itself, as lines like any others."""

import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Self

from playwright.async_api import Dialog, FileChooser

part_numbers = itertools.count(1)
"""For documents, prompts and whatever else numbers its own lines."""

DIALOG, MESSAGE, ACCEPT, DISMISS, FIRST_FIELD = range(1, 6)

# A title and two buttons.
_WORDS = {
    "alert": ("Alert", "OK", None),
    "confirm": ("Confirm", "OK", "Cancel"),
    "prompt": ("Prompt", "OK", "Cancel"),
    "beforeunload": ("Leave the page?", "Leave", "Stay"),
    "file": ("Choose a file", "Open", "Cancel"),
    "repost": ("Send the form again?", "Resend", "Cancel"),
    "login": ("Sign in", "Sign in", "Cancel"),
    "permission": ("Permission", "Allow", "Block"),
    "print": ("Print", "Save as PDF", "Cancel"),
    "save": ("Save file", "Save", "Cancel"),
}


@dataclass
class PromptField:
    name: str
    text: str = ""
    state: str | None = None
    is_untouched: bool = True
    """Its text is still the default, which typing replaces."""


@dataclass(eq=False)
class Prompt:
    kind: str
    message: str
    answer: Callable[[bool, list[str]], Awaitable[None]]
    """Takes whether it is accepted, and the text of each field."""
    fields: list[PromptField] = field(default_factory=list)
    guard: str | None = None
    """What accepting it does, as a predicate, if that needs the person's yes."""
    asker: str | None = None
    """The address that gets what is typed, if that is not the page's."""
    dialog: Dialog | None = None
    """The page stands still until this is answered."""
    chooser: FileChooser | None = None
    focus: int = FIRST_FIELD
    number: int = field(default_factory=lambda: next(part_numbers))

    @classmethod
    def of_dialog(cls, dialog: Dialog) -> Self:
        async def answer(accepts: bool, texts: list[str]) -> None:
            await (dialog.accept(*texts) if accepts else dialog.dismiss())

        is_leaving = dialog.type == "beforeunload"
        message = "Changes that you made may not be saved." if is_leaving else dialog.message
        fields = [PromptField("Answer", dialog.default_value)] * (dialog.type == "prompt")
        return cls(dialog.type, message, answer, fields, dialog=dialog)

    @classmethod
    def of_chooser(cls, chooser: FileChooser) -> Self:
        async def answer(accepts: bool, paths: list[str]) -> None:
            await (chooser.set_files(paths) if accepts else chooser.element.dispatch_event("cancel"))

        state = "multiline" if chooser.is_multiple() else None
        return cls("file", "", answer, [PromptField("File name", state=state)], chooser=chooser)

    def field_at(self, line_id: int | None) -> PromptField | None:
        return dict(enumerate(self.fields, FIRST_FIELD)).get(line_id or 0)

    def lines(self) -> list[dict[str, Any]]:
        """In the form that the page script gives."""
        title, accept, dismiss = _WORDS[self.kind]
        lines = [
            {"id": DIALOG, "role": "dialog", "name": title, "states": ["modal"], "depth": 0},
            {"id": MESSAGE, "role": "text", "name": self.message, "has_ref": False},
            *itertools.starmap(self._line_of, enumerate(self.fields, FIRST_FIELD)),
            {"id": ACCEPT, "role": "button", "name": accept},
            {"id": DISMISS, "role": "button", "name": dismiss},
        ]
        return [{"depth": 1, "has_ref": True} | line for line in lines if line["name"]]

    def _line_of(self, line_id: int, own: PromptField) -> dict[str, Any]:
        return {
            "id": line_id,
            "role": "textbox",
            "name": own.name,
            "value": None if own.state == "password" else own.text,
            "states": ["focused"] * (line_id == self.focus) + list(filter(None, [own.state])),
            "kind": "text",
        }
