"""Verbs of the desktop, its applications and its windows."""

import json
import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from ..model.errors import ComputerError, invalid
from ..model.geometry import Rect
from ..model.lines import quote
from ..model.literal import restored
from ..model.patterns import is_element
from ..model.results import Result
from ..session.expectation import Expectation
from ..session.pipeline import Call
from ..system.files import allowed_file
from .base import MOST_TEXT, Expecting, Pointed, Verb

_STARTING_S = 75
_FARTHEST = 9_999


class Capabilities(Verb):
    """Probe what works on this computer, and how to fix what does not."""

    name = "capabilities"

    async def run(self, call: Call) -> Result:
        session, settings = call.session, call.session.settings
        parts = await session.desktop.capabilities() if settings.has_desktop else []
        if settings.has_browser:
            parts.append(await session.browser.capability())
        if settings.has_pictures:
            parts.append(await session.sight.capability())
        return Result(desktop=session.desktop.kind if settings.has_desktop else None, capabilities=parts)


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

    def check(self) -> None:
        super().check()
        if re.match(r"https?://", self.open or "", re.I):
            raise invalid(
                "open takes a file, and not an address", "launch it, then type into its address bar"
            )

    async def run(self, call: Call) -> Result:
        file = str(allowed_file(self.open, call.session.settings.readable_folders)) if self.open else None
        expectation = Expectation(call.session, self.expected(call), self.timeout_ms)
        outcome = await call.session.desktop.launch(self.app, file, expectation.on_surface, self.timeout_ms)
        # A window with no tree has been waited for in vain, and only now can its pixels be read.
        if view := outcome.after or next(iter(outcome.opened), None):
            await expectation.watch_pixels(view.scope.ref, is_new=True)
        return await call.conclude(
            f"launch {quote(self.app)}", await expectation.awaited(outcome), expectation
        )


def _as_json(value: object) -> object:
    return json.dumps(value) if isinstance(value, dict) else value


class NamedAction(Pointed):
    """On an element: hover, focus, expand, collapse, menu, or an action that computer_resolve lists. On a
    window or page: activate, close, minimize, maximize, restore, or move to bounds "x,y,w,h" in screen
    pixels. print saves a page as PDF; call runs a page's tool on input (JSON)."""

    name = "action"
    takes_no_secrets = ("input",)
    needs_target = False

    action: Annotated[str, Field(pattern=r"^[^\n\r]+$", max_length=200)]
    bounds: str | None = None
    input: Annotated[str | None, Field(max_length=MOST_TEXT), BeforeValidator(_as_json)] = None

    def check(self) -> None:
        super().check()
        if self._input() and self.action.lower() != "call":
            raise invalid("input goes only with the action call")
        if self._rect() and self.action.lower() != "move":
            raise invalid("bounds goes only with the action move")

    def _rect(self) -> Rect | None:
        if not self.bounds:
            return None
        rect = Rect.parse(self.bounds)
        if not rect or max(abs(number) for _, number in rect) > _FARTHEST:
            raise invalid(
                f"bounds {self.bounds!r} is not x,y,w,h", 'write four whole numbers, such as "0,0,800,600"'
            )
        return rect

    def _input(self) -> dict[str, Any]:
        try:
            return TypeAdapter(dict[str, Any]).validate_json(self.input) if self.input else {}
        except ValidationError as error:
            raise invalid(f"input is not a JSON object: {error.errors()[0]['msg']}") from None

    def only_looks(self) -> bool:
        return self.action.lower() == "activate" and not (
            is_element(self.within) or is_element(self.target) or self.query or self.x is not None
        )

    def label(self) -> str:
        return self.action

    def action_for(self, call: Call) -> dict[str, Any]:
        return {
            "do": "named",
            "name": self.action,
            "bounds": self._rect(),
            **({"input": self._input()} if self.input else {}),
        }


class Clipboard(Verb):
    """Read the clipboard's text, or set it."""

    name = "clipboard"
    acts = True
    takes_no_secrets = ("text",)

    text: Annotated[str | None, Field(max_length=MOST_TEXT)] = None

    def only_looks(self) -> bool:
        return self.text is None

    async def run(self, call: Call) -> Result:
        text = self.text and restored(self.text)
        await call.session.await_page_copy()
        held = await call.session.clipboard.exchange(text)
        if text is None:
            cut = [f"the whole clipboard has {len(held)} characters"] * (len(held) > MOST_TEXT)
            return Result(clipboard=held[:MOST_TEXT], notes=cut)
        # Windows keeps its own line breaks.
        if held.replace("\r\n", "\n") != text.replace("\r\n", "\n"):
            raise ComputerError("VALUE_MISMATCH", "the clipboard holds other text", "read it", "yes")
        return call.session.confirm("set clipboard")
