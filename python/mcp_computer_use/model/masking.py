"""Secrets' placeholders, and putting them back wherever a secret's value shows."""

import base64
import html
import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel

from .results import Excerpt

T = TypeVar("T")

PLACEHOLDER = re.compile(r"\{\{\s*secret\s*:\s*([^{}]*?)\s*\}\}", re.I)
SHORTEST, LONGEST = 4, 4_096

# These hold only words of our own.
_OURS = {"ref", "role", "states", "code", "sent", "effect", "route", "evidence", "cursor", "kind", "desktop"}
_OURS |= {"capture", "provider", "phase", "outcome"}
# These may hold a part of a secret with no mark of the cut.
_PIECES = {"value", "selection", "clipboard"}
_SPACE = r"(?:\s|\+|%20|%0[9AD]|\\[nrt])++"


class Mask:
    def __init__(self, values: Mapping[str, str]) -> None:
        longest_first = sorted(values.items(), key=lambda secret: -len(secret[1]))
        self._secrets = [(name, value, _spellings(value)) for name, value in longest_first]
        self.reach = 6 * max(map(len, values.values()), default=0)
        """How many characters a secret may take up, with each of its own escaped."""

    def text(self, text: str, is_piece: bool = False) -> str:
        for name, value, spellings in self._secrets:
            # What is already a placeholder is left alone, even if it spells another secret.
            parts = re.split(r"(\{\{(?:part of )?secret:\w+\}\})", text)
            parts[::2] = [spellings.sub(f"{{{{secret:{name}}}}}", part) for part in parts[::2]]
            text = _without_pieces("".join(parts), value, f"{{{{part of secret:{name}}}}}", is_piece)
        return text

    def end_of(self, text: str, end: int) -> int:
        """Where to cut a text near `end`, so that no secret is cut in two."""
        spans = (match.span() for *_, spellings in self._secrets for match in spellings.finditer(text))
        return max((stop for start, stop in spans if start < end < stop), default=end)

    def over(self, thing: T) -> T:
        masked: T = self._over(thing, "") if self._secrets else thing
        return masked

    def _over(self, thing: Any, key: str) -> Any:
        match thing:
            case _ if key in _OURS:
                return thing
            case str():
                return self.text(thing, key in _PIECES)
            case list():
                return [self._over(each, key) for each in thing]
            case dict():
                return {name: self._over(each, name) for name, each in thing.items()}
            case BaseModel():
                fields = self._over(dict(thing), key)
                if isinstance(thing, Excerpt):
                    fields["length"] += len(fields["text"]) - len(thing.text)
                return thing.model_copy(update=fields)
        return thing


def _spellings(value: str) -> re.Pattern[str]:
    """In any case, in groups like a card's number, and escaped for JSON, Markdown, HTML or an address."""

    def one(character: str) -> str:
        forms = [json.dumps(character)[1:-1], f"\\u{{{ord(character):x}}}", f"\\{character}"]
        forms += [html.escape(character), quote(character, safe=""), character]
        return f"(?:{'|'.join(map(re.escape, dict.fromkeys(forms)))})"

    words = ("[ -]?".join(map(one, word)) for word in value.split())
    encoded = base64.b64encode(value.encode()).decode().rstrip("=")
    return re.compile(f"{_SPACE.join(words)}|{re.escape(encoded)}", re.I)


def _without_pieces(text: str, value: str, note: str, is_piece: bool) -> str:
    """A text that was cut at a `*` or `…` may end, or begin, in the middle of a secret."""
    if is_piece and len(text) >= SHORTEST and text in value:
        return note
    marks = ("*", "…", *[""] * is_piece)
    text = _without_head(text, value, note, marks)
    return _without_head(text[::-1], value[::-1], note[::-1], marks[:2])[::-1]


def _without_head(text: str, value: str, note: str, marks: tuple[str, ...]) -> str:
    start = len(text)
    while (start := text.rfind(value[:SHORTEST], 0, start + SHORTEST - 1)) >= 0:
        pairs = zip(text[start : start + len(value)], value, strict=False)
        shared = next((at for at, (own, other) in enumerate(pairs) if own != other), len(value))
        end = min(start + shared, len(text))
        # The secret's next character may be the same as the mark.
        end -= text[end : end + 1] not in marks and text[end - 1] in marks and end - start > SHORTEST
        if text[end : end + 1] in marks:
            text = text[:start] + note + text[end:]
    return text
