"""The text that a step enters by any route, and keeping that of password fields out of what is written."""

import contextlib
import re
from collections.abc import Container, Iterator, Mapping
from typing import Any, TypeVar

from .errors import ComputerError
from .keys import CHARACTER_KEY, Chord, parse_chords
from .literal import restored
from .masking import LONGEST, PLACEHOLDER, SHORTEST, Mask
from .origins import without_login

T = TypeVar("T")

MOVES = "\t\n"
"""After one of these, another field may have the focus."""
ALL_PARTS = range(2**31)
_NAMED = {"Tab": "\t", "Enter": "\n", "Backspace": "\b"}
PASTES = (["Control", "v"], ["Meta", "v"], ["Control", "Shift", "v"], ["Shift", "Insert"])
_KEPT = 64


def text_of(chord: Chord, clipboard: str) -> str:
    """What a chord enters. A backspace is `\\b`."""
    *modifiers, key = chord
    if chord in PASTES:
        return re.sub(f"[\r{MOVES}]", "", clipboard)
    if set(modifiers) - {"Shift"}:
        return ""
    return _NAMED.get(key, "") if len(key) > 1 else key.upper() if modifiers else key


def edited(text: str) -> str:
    """With its backspaces carried out."""
    kept: list[str] = []
    for character in text:
        kept[len(kept) - (character == "\b") :] = character.strip("\b")
    return "".join(kept)


def _chords(keys: str) -> Iterator[Chord]:
    """The desktop knows a few names of keys that pages do not."""
    for chord in re.sub(r"(?<=\w\w)\s*\+\s*", "+", keys).split():
        with contextlib.suppress(ComputerError):
            yield from parse_chords(chord)


def parts_of(do: str, arguments: Mapping[str, Any], clipboard: str) -> list[str]:
    """What a step enters, cut wherever the focus may move. A click enters text only by pasting it."""
    if do == "key":
        text = "".join(text_of(chord, clipboard) for chord in _chords(arguments["keys"]))
    else:
        text = clipboard if do == "click" else arguments.get("text", arguments.get("value", ""))
    return re.split(f"[{MOVES}]", restored(text))


def without_typing(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """With a text's length in its place, and `•` for each key that is a character."""
    hidden = dict(arguments)
    for key in {"text", "value"} & hidden.keys():
        if not PLACEHOLDER.fullmatch(text := str(hidden[key])):
            hidden[key] = {"characters": len(text)}
    if "keys" in hidden:
        hidden["keys"] = CHARACTER_KEY.sub("•", hidden["keys"])
    return hidden


def without_logins(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Without the user and the password that its address, or that of one of its steps, may hold."""
    hidden = dict(arguments)
    if "url" in hidden:
        hidden["url"] = without_login(str(hidden["url"]))
    if isinstance(steps := hidden.get("steps"), list):
        hidden["steps"] = [without_logins(step) if isinstance(step, dict) else step for step in steps]
    return hidden


def _is_piece(text: str, texts: list[str]) -> bool:
    return len(text) < SHORTEST or any(other != text and other.startswith(text) for other in texts)


class Passwords:
    """Those that were entered openly, and not as secrets."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.clipboard = ""
        self._begun = ""
        """One may come in several steps, even a key at a time."""

    def note(self, do: str, arguments: Mapping[str, Any], hidden_parts: Container[int] = ()) -> None:
        """`hidden_parts` numbers those of `parts_of` that went into a password field."""
        if do == "clipboard":
            self.clipboard = arguments.get("text", self.clipboard)
        elif hidden_parts:
            for number, part in enumerate(parts_of(do, arguments, self.clipboard)):
                whole = self._begun * (number == 0 and do != "set_value") + part
                self._begun = whole * (number in hidden_parts)
                news = [edited(part), edited(whole)] * (number in hidden_parts)
                news = [text for text in news if text and not PLACEHOLDER.fullmatch(text)]
                self._keep(news)
        elif do in ("type", "set_value", "key", "click"):
            self._begun = ""

    def _keep(self, news: list[str]) -> None:
        """The pieces of one that comes key by key must not push out the earlier ones."""
        texts = [*dict.fromkeys([*self.texts, *news])]
        if len(texts) > _KEPT:
            texts = [own for own in texts if own in news or not _is_piece(own, texts)]
        self.texts = texts[-_KEPT:]

    def masked(self, thing: T) -> T:
        for text in sorted(self.texts, key=len, reverse=True):
            if SHORTEST <= len(text.strip()) <= LONGEST:
                thing = Mask({"TYPED": text}).over(thing)
        return thing
