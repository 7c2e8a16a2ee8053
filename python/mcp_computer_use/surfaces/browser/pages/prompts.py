"""Dialogs that the browser draws itself, as lines like any others."""

import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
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
    "repost": ("Send the form again?", None, "Resend", "Cancel"),
}


@dataclass(frozen=True)
class Repost:
    url: str
    guard: str | None
    """What it repeats, if that needed the person's yes or may have."""
    send: Callable[[], Awaitable[None]]


class Prompt:
    def __init__(self, source: Dialog | FileChooser | Repost) -> None:
        self.number = next(part_numbers)
        self.source = source
        self.is_blocking = isinstance(source, Dialog)
        self.takes_files = isinstance(source, FileChooser)
        self.guard = source.guard if isinstance(source, Repost) else None
        self.text = source.default_value if isinstance(source, Dialog) else ""
        self.takes_several = isinstance(source, FileChooser) and source.is_multiple()
        self.is_untouched = True
        """Its text is still the default, which typing replaces."""

    def lines(self) -> list[dict[str, Any]]:
        """In the form that the page script gives."""
        kind, message = self._question()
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

    def _question(self) -> tuple[str, str]:
        match self.source:
            case Repost(url=url):
                address = url.partition("?")[0][:200]
                return "repost", f"{address} answered a form. Loading it again repeats what the form did."
            case Dialog(type="beforeunload"):
                return "beforeunload", "Changes that you made may not be saved."
            case Dialog(type=kind, message=message):
                return kind, message
        return "file", ""

    async def answer(self, accepts: bool, files: list[Path]) -> None:
        if isinstance(self.source, Dialog):
            await (self.source.accept(self.text) if accepts else self.source.dismiss())
        elif isinstance(self.source, Repost):
            if accepts:
                await self.source.send()
        elif accepts:
            await self.source.set_files(files)
        else:
            await self.source.element.dispatch_event("cancel")
