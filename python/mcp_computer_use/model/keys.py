"""Key names and chords, in the many spellings that models and people use, as the DOM names them."""

import re
import sys

from .errors import invalid

MODIFIERS = ("Control", "Shift", "Alt", "Meta")
CHARACTER_KEY = re.compile(r"(?<!\S)(shift\s*\+\s*)?\S(?!\S)", re.I)
"""A chord that spells a character."""

_SPELLINGS = {
    "Control": "ctrl ctl controll",
    "Shift": "shiftl",
    "Alt": "option opt altl",
    "Meta": "super cmd command win",
    "Enter": "return kpenter",
    "Escape": "esc",
    "Delete": "del",
    "Insert": "ins",
    "PageUp": "pgup prior",
    "PageDown": "pgdn next",
    "ArrowUp": "up",
    "ArrowDown": "down",
    "ArrowLeft": "left",
    "ArrowRight": "right",
    "ContextMenu": "menu",
    "PrintScreen": "print",
    **dict.fromkeys(["Tab", "Backspace", "Home", "End", "CapsLock", *(f"F{n}" for n in range(1, 25))], ""),
    " ": "space",
    "+": "plus",
    "-": "minus",
    "=": "equal",
    ",": "comma",
    ".": "period",
    "/": "slash",
    "\\": "backslash",
    ";": "semicolon",
    "*": "asterisk",
    "[": "bracketleft",
    "]": "bracketright",
}
_KEYS = {word: key for key, words in _SPELLINGS.items() for word in (key.lower(), *words.split())}
_KEYS["mod"] = "Meta" if sys.platform == "darwin" else "Control"

Chord = list[str]
"""Keys pressed in order and released in reverse."""


def parse_chords(text: str) -> list[Chord]:
    """Reads `"ctrl+a delete"`. A `+` after a modifier joins two keys; anywhere else it is the plus key."""
    words = text.replace("+", " + ").split()[::-1]
    chords = []
    while words:
        chord = [_key(words.pop())]
        while chord[-1] in MODIFIERS and words[-1:] == ["+"]:
            words.pop()
            if not words:
                raise invalid(f'"{text}" ends before its key')
            # In a shortcut, `S` names the key and not a shifted letter.
            chord.append(_key(words.pop().lower()))
        chords.append(chord)
    if not chords:
        raise invalid("no key was named")
    return chords


def is_modifier(name: str) -> bool:
    return _KEYS.get(_plain(name)) in MODIFIERS


def parse_modifiers(names: list[str]) -> Chord:
    for name in names:
        if not is_modifier(name):
            raise invalid(f'unknown modifier "{name}"', "use ctrl, shift, alt or super")
    return list(map(_key, names))


def _plain(name: str) -> str:
    return re.sub("[-_]", "", name.lower())


def _key(name: str) -> str:
    if len(name) == 1:
        return name
    if _plain(name) not in _KEYS:
        advice = 'write chords such as "ctrl+s", "enter" or "pagedown"; text goes to computer_type'
        raise invalid(f'unknown key "{name}"', advice)
    return _KEYS[_plain(name)]
