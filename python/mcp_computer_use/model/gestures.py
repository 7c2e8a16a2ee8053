"""What a person does while a demonstration is recorded."""

from typing import Literal

from .elements import Model


class Gesture(Model):
    kind: Literal["press", "release", "key", "edit", "answer", "visit", "stop"]
    ids: list[int] = []
    """On a page, the element and those around it."""
    x: int = 0
    y: int = 0
    """Pixels of the screen, or of a page."""
    button: int = 1
    """As X11 numbers them."""
    modifiers: list[str] = []
    key: str = ""
    text: str | None = None
    """A field's value unless it is a password, a prompt's answer, or an address."""
