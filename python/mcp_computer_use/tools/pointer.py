"""Verbs of the pointer."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ..model.errors import invalid
from ..session.pipeline import Call
from .base import Pointed, check_where, where

Modifiers = Annotated[list[str], Field(description="ctrl, shift, alt, super")]


class Click(Pointed):
    """Click one of: target, query, or x and y (pixels of capture, else of the scope or its last screenshot).
    The reply shows what changed, so there is no need to observe again. The query menuitem "File" > menuitem
    "Save" opens the menus on its way; cell "A1:D9" selects a range."""

    name = "click"

    button: Literal["left", "middle", "right"] = "left"
    count: Annotated[int, Field(ge=1, le=3)] = 1
    modifiers: Modifiers = []


class Scroll(Pointed):
    """Scroll by amount pages: the pane that holds the target, else the main one. With no direction, bring the
    target into view."""

    name = "scroll"
    harmless = True
    needs_target = False

    direction: Literal["up", "down", "left", "right"] | None = None
    amount: Annotated[float, Field(gt=0, le=100)] = 1

    def check(self) -> None:
        super().check()
        if not (self.direction or self.target or self.query):
            raise invalid("pass a direction, or a target or query to bring into view")

    def only_looks(self) -> bool:
        return True


class Drag(Pointed):
    """Drag from a target to to (a ref or pattern), or to to_x and to_y."""

    name = "drag"

    to: str | None = None
    to_x: int | None = None
    to_y: int | None = None
    modifiers: Modifiers = []

    def check(self) -> None:
        super().check()
        if (self.to is None) == (self.to_x is None and self.to_y is None):
            raise invalid("pass exactly one of to, or to_x and to_y")
        check_where(None, self.to, self.to_x, self.to_y, required=True)

    def action_for(self, call: Call) -> dict[str, Any]:
        to = where(call, None, self.to, self.to_x, self.to_y)
        if to is None:
            raise invalid("to must be an element, not a window or a page")
        return {"do": self.name, "to": to, "modifiers": self.modifiers}
