"""X11's keys as text and as chords."""

import contextlib
import unicodedata

from ...model.errors import ComputerError
from ...model.gestures import Gesture
from ...model.keys import is_modifier, parse_chords

_ACCENTS = {
    "acute": "\u0301",
    "grave": "\u0300",
    "circumflex": "\u0302",
    "diaeresis": "\u0308",
    "tilde": "\u0303",
}
_ACCENTS |= {"cedilla": "\u0327", "abovering": "\u030a", "caron": "\u030c"}
_KEY_NAMES = {" ": "space", "+": "plus", "ISO_Left_Tab": "tab"} | dict.fromkeys(
    ["Return", "KP_Enter", "Linefeed"], "enter"
)


def character_of(gesture: Gesture) -> str | None:
    """A dead key gives its combining accent."""
    if set(gesture.modifiers) - {"shift"}:
        return None
    return gesture.key if len(gesture.key) == 1 else _ACCENTS.get(gesture.key.removeprefix("dead_"))


def typed_on(text: str, character: str) -> str:
    if text[-1:] in _ACCENTS.values():
        return text[:-1] + unicodedata.normalize("NFC", character + text[-1])
    return text + character


def chord_of(gesture: Gesture) -> str | None:
    """None for a key that cannot be sent, and for the window manager's own."""
    key = _KEY_NAMES.get(gesture.key, gesture.key.removeprefix("KP_")).lower()
    chord = "+".join([*gesture.modifiers, key])
    with contextlib.suppress(ComputerError):
        if parse_chords(chord) and not (
            is_modifier(key) or key == "capslock" or (chord.startswith("alt+") and key == "tab")
        ):
            return chord
    return None
