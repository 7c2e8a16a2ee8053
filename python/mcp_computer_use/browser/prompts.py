"""Dialogs that the browser draws itself, as lines like any others."""

import itertools
from pathlib import Path
from typing import Any

from playwright.async_api import Dialog, FileChooser

part_numbers = itertools.count(1)
"""For documents and prompts, each of which numbers its own lines."""

DIALOG, MESSAGE, FIELD, ACCEPT, DISMISS = range(1, 6)

# A title, a field and two buttons.
_WORDS = {
    "alert": ("Alert", None, "OK", None),
    "confirm": ("Confirm", None, "OK", "Cancel"),
    "prompt": ("Prompt", "Answer", "OK", "Cancel"),
    "beforeunload": ("Leave the page?", None, "Leave", "Stay"),
    "file": ("Choose a file", "File name", "Open", "Cancel"),
}


class Prompt:
    def __init__(self, source: Dialog | FileChooser) -> None:
        self.number = next(part_numbers)
        self.source = source
        self.is_blocking = isinstance(source, Dialog)
        self.text = source.default_value if isinstance(source, Dialog) else ""
        self.takes_several = isinstance(source, FileChooser) and source.is_multiple()
        self.is_untouched = True
        """Its text is still the default, which typing replaces."""

    def lines(self) -> list[dict[str, Any]]:
        """In the form that the page script gives."""
        kind, message = (
            (self.source.type, self.source.message) if isinstance(self.source, Dialog) else ("file", "")
        )
        if kind == "beforeunload":
            message = "Changes that you made may not be saved."
        title, field, accept, dismiss = _WORDS[kind]
        states = ["focused", "multiline"] if self.takes_several else ["focused"]
        lines = [
            {"id": DIALOG, "role": "dialog", "name": title, "states": ["modal"], "depth": 0},
            {"id": MESSAGE, "role": "text", "name": message, "has_ref": False},
            {
                "id": FIELD,
                "role": "textbox",
                "name": field,
                "value": self.text,
                "states": states,
                "kind": "text",
            },
            {"id": ACCEPT, "role": "button", "name": accept},
            {"id": DISMISS, "role": "button", "name": dismiss},
        ]
        return [{"depth": 1, "has_ref": True} | line for line in lines if line["name"]]

    async def answer(self, accepts: bool, files: list[Path]) -> None:
        if isinstance(self.source, Dialog):
            await (self.source.accept(self.text) if accepts else self.source.dismiss())
        elif accepts:
            await self.source.set_files(files)
        else:
            await self.source.element.dispatch_event("cancel")
