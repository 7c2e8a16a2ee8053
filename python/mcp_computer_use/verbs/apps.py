"""Verbs of the desktop, its applications and its windows."""

import re
from typing import Annotated, Any

from pydantic import Field

from ..files import allowed_file
from ..model.elements import Rect
from ..model.errors import ComputerError, invalid
from ..model.lines import quote
from ..model.patterns import is_element
from ..model.results import Result
from ..session.paging import MAX_CHARS
from ..session.pipeline import Call
from .base import MOST_TEXT, Expecting, Pointed, Verb

_STARTING_S = 75
_BOUNDS = re.compile(r"\[?(-?\d{1,4}),(-?\d{1,4}),([1-9]\d{0,3}),([1-9]\d{0,3})\]?")


class Capabilities(Verb):
    """Probe what works on this computer, and how to fix what does not."""

    name = "capabilities"

    async def run(self, call: Call) -> Result:
        session = call.session
        if not session.settings.has_desktop:
            return Result(capabilities=[await session.browser.capability()])
        parts = await session.desktop.capabilities()
        if session.settings.has_browser:
            parts.append(await session.browser.capability())
        return Result(desktop=session.desktop.kind, capabilities=parts)


class Windows(Verb):
    """List the open windows, front to back."""

    name = "windows"
    needs = "desktop"

    async def run(self, call: Call) -> Result:
        desktop = call.session.desktop
        return Result(desktop=desktop.kind, windows=await desktop.windows())


class Launch(Expecting):
    """Find or start an installed application by name, optionally on the file open. Replies with its
    observation."""

    name = "launch"
    needs = "desktop"
    harmless = True

    app: Annotated[str, Field(min_length=1, max_length=200)]
    open: str | None = None

    def seconds(self) -> float:
        return super().seconds() + _STARTING_S

    async def run(self, call: Call) -> Result:
        file = str(allowed_file(self.open, call.session.settings.readable_folders)) if self.open else None
        expect = self.expected(call)
        outcome = await call.session.desktop.launch(self.app, file, expect, self.timeout_ms)
        return await call.conclude(f"launch {quote(self.app)}", outcome, expect)


class NamedAction(Pointed):
    """On an element: hover, focus, expand, collapse, menu, or an action that computer_resolve lists. On a
    window or page: activate, close, minimize, maximize, restore, or move to bounds "x,y,w,h"."""

    name = "action"
    needs_target = False

    action: Annotated[str, Field(pattern=r"^[^\n\r]+$", max_length=200)]
    bounds: str | None = None

    def check(self) -> None:
        super().check()
        if self._rect() and self.action.lower() != "move":
            raise invalid("bounds goes only with the action move")

    def _rect(self) -> Rect | None:
        if not self.bounds:
            return None
        if not (match := _BOUNDS.fullmatch(self.bounds.replace(" ", ""))):
            raise invalid(
                f"bounds {self.bounds!r} is not x,y,w,h", 'write four whole numbers, such as "0,0,800,600"'
            )
        return Rect(**dict(zip(Rect.model_fields, map(int, match.groups()), strict=True)))

    def only_looks(self) -> bool:
        return self.action.lower() == "activate" and not (
            is_element(self.within) or is_element(self.target) or self.query or self.x is not None
        )

    def label(self) -> str:
        return self.action

    def action_for(self, call: Call) -> dict[str, Any]:
        return {"do": "named", "name": self.action, "bounds": self._rect()}


class Clipboard(Verb):
    """Read the clipboard's text, or set it."""

    name = "clipboard"
    needs = "desktop"
    acts = True
    takes_no_secrets = ("text",)

    text: Annotated[str | None, Field(max_length=MOST_TEXT)] = None

    def only_looks(self) -> bool:
        return self.text is None

    async def run(self, call: Call) -> Result:
        held = await call.session.desktop.clipboard(self.text)
        if self.text is None:
            cut = [f"only the first {MAX_CHARS} of {len(held)} characters"] * (len(held) > MAX_CHARS)
            return Result(clipboard=held[:MAX_CHARS], notes=cut)
        if held != self.text:
            raise ComputerError("VALUE_MISMATCH", "the clipboard holds other text", "read it", "yes")
        return Result(effect="confirmed", action="set clipboard", evidence=call.session.new_evidence())
